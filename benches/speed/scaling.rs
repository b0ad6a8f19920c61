//! How time grows with the work and falls with the jobs, and how soon small commands answer.

use std::path::Path;

use crate::class::{self, COLD, Class};
use crate::large::write_course;
use crate::per_test::{PROGRAM, write_sums};
use crate::timing::{lone_row, row, shell, time, write};

pub fn run(folder: &Path) {
    let tests = &folder.join("tests");
    write(tests, "ab.c", PROGRAM);
    let [few, many] = [1000, 10_000].map(|count| {
        write_sums(&tests.join(format!("sum{count}")), count, 1);
        let run = format!("$JUDGE run ab.c --problems sum{count} --fresh -j2");
        time(tests, &run, &run)
    });
    row("1,000 tests", few, "10,000 tests", many);
    let one_job = time(tests, "true", "$JUDGE run ab.c --problems sum10000 --fresh -j1");
    row("10,000 tests, two jobs", many, "one job", one_job);

    let course = &folder.join("course");
    write(course, "judge.toml", "");
    let [few, many] = [100, 1000].map(|students| {
        write_course(course, &format!("class{students}"), students);
        let grade = format!("$JUDGE grade class{students} -j2");
        time(course, &format!("rm -rf marks; {grade}"), &format!("{grade} --out marks"))
    });
    row("100 students with reports, unchanged", few, "1,000 students", many);

    let class = Class::write(folder, 36, class::program);
    row(
        "Class, cold, two jobs",
        class.graded(folder, COLD, "-j2"),
        "one job",
        class.graded(folder, COLD, "-j1"),
    );

    shell(folder, "$JUDGE init bundled");
    lone_row("`judge list`, 11 problems", time(folder, "true", "$JUDGE -C bundled list"));
    lone_row("`judge --help`", time(folder, "true", "$JUDGE --help"));
}
