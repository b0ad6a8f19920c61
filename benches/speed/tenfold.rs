//! A setter's commands and the teacher's pages, at a usual size and at ten times that.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::per_test::{PROGRAM, write_sums};
use crate::served::{Client, Server};
use crate::timing::{Cost, joined, numbers, row, runs, time, write};

const TOTAL: &str = "#include <stdio.h>\nint main(void) { long n, a, sum = 0; scanf(\"%ld\", &n);\n\
                     while (n-- && scanf(\"%ld\", &a) == 1) sum += a;\nprintf(\"%ld\\n\", sum); }\n";
const FORMATS: [&str; 5] = ["themis", "icpc", "polygon", "dmoj", "cms"];
const PAGES: [&str; 6] =
    ["marks", "problems", "students", "files/gradebook.xlsx", "files/report.html", "files/feedback.zip"];

/// Each row's name, and its cost.
type Rows = Vec<(String, Cost)>;

pub fn run(folder: &Path) {
    for measure in [commands, pages] {
        let [usual, large] = [1, 10].map(|factor| {
            let own = folder.join(factor.to_string());
            let _ = std::fs::remove_dir_all(&own);
            write(&own, "judge.toml", "");
            measure(&own, factor)
        });
        for ((name, usual), (_, large)) in usual.into_iter().zip(large) {
            row(&name, usual, "ten times that", large);
        }
    }
}

fn commands(folder: &Path, factor: u64) -> Rows {
    for test in 0..20 * factor {
        let values: Vec<_> = numbers(test, 1_000_000_000).take(50_000 + test as usize).collect();
        write(folder, &format!("problems/total/{test}.ans"), format!("{}\n", values.iter().sum::<u64>()));
        write(
            folder,
            &format!("problems/total/{test}.in"),
            format!("{}\n{}\n", values.len(), joined(values, " ")),
        );
    }
    write(folder, "problems/total/solutions/accepted/total.c", TOTAL);
    let statement = "Add up $a_1, \\dots, a_n$, where $n \\le 2 \\cdot 10^5$.\n\n".repeat(20);
    for problem in 0..4 * factor {
        write_sums(&folder.join(format!("paper/p{problem}")), 20, problem);
        write(folder, &format!("paper/p{problem}/statement.md"), format!("# Sum\n\n{statement}"));
    }

    let mut rows = vec![("`infer`, 20 tests".into(), time(folder, "true", "$JUDGE infer total"))];
    for format in FORMATS {
        let export = format!("$JUDGE export total --to {format} --out out.zip -j2");
        rows.push((format!("`export --to {format}`, 20 tests"), time(folder, "rm -f out.zip", &export)));
    }
    let paper = time(folder, "rm -rf statements", "$JUDGE statement --paper --problems paper");
    rows.push(("`statement --paper`, 4 problems".into(), paper));
    rows
}

fn pages(folder: &Path, factor: u64) -> Rows {
    let students = 40 * factor as usize;
    for problem in 0..3 {
        write_sums(&folder.join(format!("problems/p{problem}")), 20, problem);
    }
    let (server, _) = Server::start(folder, students);
    let teacher = server.teacher();
    let cost = |time| Cost { time, memory_kib: server.peak_kib() };
    let mut rows = vec![("Uploading and grading the work of 40".into(), cost(grade(&teacher, students)))];
    for page in PAGES {
        let load = |_| {
            let start = Instant::now();
            teacher.request("GET", &format!("/teacher/{page}"), "");
            start.elapsed()
        };
        // The first load may have a report to write.
        let slowest = (0..runs()).map(load).max().expect("there is a run");
        rows.push((format!("`/teacher/{page}`, 40 students"), cost(slowest)));
    }
    rows
}

/// Uploads a folder file by file, as a browser does, and waits for the marks. Every fourth program is wrong.
fn grade(teacher: &Client, students: usize) -> Duration {
    let start = Instant::now();
    for (student, problem) in (0..students).flat_map(|student| (0..3).map(move |problem| (student, problem)))
    {
        let sum = format!("a + b + {} /* {student} {problem} */", u8::from(student % 4 == 0));
        let path = format!("/api/teacher/uploads?upload=1&path=class/s{student:02}/p{problem}.c");
        teacher.request("POST", &path, &PROGRAM.replace("a + b", &sum));
    }
    teacher.request("POST", "/api/teacher/work", r#"{"upload": "1"}"#);
    while !teacher.request("GET", "/teacher/marks", "").contains("data-ended") {
        sleep(Duration::from_millis(400));
    }
    let time = start.elapsed();
    let gradebook = teacher.request("GET", "/teacher/files/gradebook.csv", "");
    // Whole cells are compared, since a student may be called `s300`.
    let has_full_marks = |line: &&str| line.split(',').any(|cell| cell == "300");
    assert_eq!(gradebook.lines().filter(has_full_marks).count(), students / 4 * 3, "{gradebook}");
    time
}
