//! The cost of one more test: A+B in C, from 100 tests to 500, with the program already compiled.

use std::path::Path;

use crate::peers::oj;
use crate::task_maker::Task;
use crate::timing::{numbers, row, shell, time, write};

pub const PROGRAM: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";
const LOOP: &str =
    "for input in test/*.in; do ../ab <$input >../out; cmp ../out ${input%.in}.out || exit; done";
const RUN: &str = "$JUDGE run ../ab.c --problems test --fresh -j2";
const SIZES: [u32; 2] = [100, 500];

/// Writes so many tests of A+B into `folder`.
pub fn write_sums(folder: &Path, count: u32, seed: u64) {
    let mut values = numbers(seed, 1_000_000_000);
    for test in 0..count {
        let (a, b) = (values.next().unwrap_or_default(), values.next().unwrap_or_default());
        write(folder, &format!("{test}.in"), format!("{a} {b}\n"));
        write(folder, &format!("{test}.out"), format!("{}\n", a + b));
    }
}

pub fn run(folder: &Path) {
    write(folder, "ab.c", PROGRAM);
    shell(folder, "gcc -O2 ab.c -o ab");
    for size in SIZES {
        write_sums(&folder.join(format!("{size}/test")), size, size.into());
    }
    let slope = |script: &str| {
        let [few, many] = SIZES.map(|size| time(&folder.join(size.to_string()), script, script));
        many.slope(few, SIZES[1] - SIZES[0])
    };
    let ours = slope(RUN);
    row("Cost of a test", ours, "shell loop with `cmp`", slope(LOOP));
    let task_maker = SIZES.map(|size| {
        let folder = folder.join(size.to_string());
        let task = Task::write(&folder, "test", 1)?;
        write(&folder, "task/sol/ab.c", PROGRAM);
        Some(task.timed(&task.command(""), "--no-cache=evaluation,checking"))
    });
    if let [Some(few), Some(many)] = task_maker {
        row("Cost of a test", ours, "task-maker", many.slope(few, SIZES[1] - SIZES[0]));
    }
    if let Some(oj) = oj(folder) {
        let theirs = slope(&format!("{oj} test -c ../ab -t 1 -j2"));
        row("Cost of a test", ours, "oj", theirs);
        row("Cost of a test under Landlock", slope(&format!("{RUN} --sandbox landlock")), "oj", theirs);
    }
}
