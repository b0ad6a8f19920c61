//! A class in each language, from a generator that is not part of the project, beside the script that comes with it.

use std::path::Path;

use crate::timing::{checked, in_turns, lone_row, row, shell, write};

const GENERATOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/tools/classes.py");
const COLD: &str = "rm -rf cache built";
/// Prints the programs with full marks, as the script does.
const GRADE: &str = r#"$JUDGE grade class --problems problem -j2 | awk '$3 == "AC" { print $1 }'"#;
const STRESS_CASES: u32 = 3000;

pub fn run(folder: &Path) {
    if !Path::new(GENERATOR).exists() {
        return lone_row("Classes by language", "not run, since their generator is absent");
    }
    let seed = std::env::var("BENCH_SEED").unwrap_or("1".into());
    shell(folder, &format!("python3 {GENERATOR} . {seed}"));
    for (kind, name, right) in
        [("cpp", "C++", 30), ("c", "C", 150), ("python", "Python", 20), ("java", "Java", 20)]
    {
        let folder = &folder.join(kind);
        let check = |passed: &str| assert_eq!(passed.lines().count(), right, "{passed}");
        let [ours, script] = in_turns(folder, COLD, [GRADE, "bash baseline.sh"], check);
        row(&format!("Class in {name}, cold"), ours, "`xargs -P2` script", script);
        if kind == "python" {
            write(folder, "problem/input.spec", "line n in 1..20\nline a[n] in 0..1000");
            write(folder, "problem/problem.toml", "generate = []");
            let programs = "class/student-000.py --against class/student-001.py";
            let stress =
                format!("$JUDGE stress {programs} --problems problem --seed 1 --cases {STRESS_CASES} -j2");
            let cases = f64::from(STRESS_CASES) / checked(folder, COLD, &stress, |_| ()).time.as_secs_f64();
            // The script runs 20 programs on 30 tests.
            let tests = 600.0 / script.time.as_secs_f64();
            let ratio = cases / tests;
            println!(
                "| Stress, two Python programs | {cases:.0} cases a second | that script | {tests:.0} tests a second | {ratio:.1}x |"
            );
        }
    }
}

/// What `--explain` adds to grading the example class.
pub fn explained(folder: &Path) {
    shell(folder, "$JUDGE init example && $JUDGE -C example gen party hanoi fifteen");
    let scripts = [
        "$JUDGE -C example grade testdata/class -j2 --explain",
        "$JUDGE -C example grade testdata/class -j2",
    ];
    let [explained, plain] = in_turns(folder, COLD, scripts, |_| ());
    row("The example class with `--explain`, cold", explained, "without it", plain);
}
