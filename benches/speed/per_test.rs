//! The cost of one more test: A+B in C, from 100 tests to 500, with the program already compiled.

use std::path::Path;
use std::time::Duration;

use crate::timing::{numbers, oj, row, shell, time, write};

const PROGRAM: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";
const LOOP: &str =
    "for input in test/*.in; do ../ab <$input >../out; cmp ../out ${input%.in}.out || exit; done";
const SIZES: [u32; 2] = [100, 500];

pub fn run(folder: &Path) {
    write(folder, "ab.c", PROGRAM);
    shell(folder, "gcc -O2 ab.c -o ab");
    for size in SIZES {
        let mut values = numbers(size.into(), 1_000_000_000);
        for test in 0..size {
            let (a, b) = (values.next().unwrap_or_default(), values.next().unwrap_or_default());
            write(folder, &format!("{size}/test/{test}.in"), format!("{a} {b}\n"));
            write(folder, &format!("{size}/test/{test}.out"), format!("{}\n", a + b));
        }
    }
    let slope = |script: &str| -> Duration {
        let [few, many] = SIZES.map(|size| time(&folder.join(size.to_string()), script, script));
        many.saturating_sub(few) / (SIZES[1] - SIZES[0])
    };
    let ours = slope("$JUDGE run ../ab.c --problems test --fresh -j2");
    row("Cost of a test", ours, "shell loop with `cmp`", slope(LOOP));
    if let Some(oj) = oj(folder) {
        row("Cost of a test", ours, "oj", slope(&format!("{oj} test -c ../ab -t 1 -j2")));
    }
}
