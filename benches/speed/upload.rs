//! What one upload to a watched folder costs, with few and with many students stored.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::large::write_course;
use crate::timing::{judge, lone_row, prepared, shell};

const UPLOADS: usize = 9;

pub fn run(folder: &Path) {
    for students in [40, 2000] {
        let (class, marks) = (format!("class{students}"), format!("marks{students}"));
        write_course(folder, &class, students);
        shell(folder, &format!("$JUDGE grade {class} -j2 --out {marks}"));
        let drop_folder = folder.join(format!("uploads{students}"));
        std::fs::create_dir(&drop_folder).expect("the folder is made");
        let mut command = prepared(Command::new(judge()), folder);
        command.arg("grade").arg(&drop_folder).args(["-j2", "--watch", "--out", &marks]);
        let mut watcher = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("judge starts");
        let source = std::fs::read_to_string(folder.join(&class).join("s5/p0.c")).expect("it was written");
        let upload =
            |number| time_upload(&drop_folder, number, &format!("{source}/* {students} {number} */\n"));
        let mut times: Vec<_> = (0..UPLOADS).map(upload).collect();
        watcher.kill().and_then(|()| watcher.wait()).expect("judge ends");
        times.sort();
        let median = times[UPLOADS / 2].as_millis();
        lone_row(&format!("One upload, {students} students stored"), format!("{median} ms"));
    }
}

/// From the moment at which the watcher takes the file to that at which the student's log is there.
fn time_upload(drop_folder: &Path, student: usize, source: &str) -> Duration {
    let name = format!("1[s{student}][p0].c");
    let (upload, log) = (drop_folder.join(&name), drop_folder.join(format!("Logs/{name}.log")));
    std::fs::write(&upload, source).expect("the file is written");
    let taken = wait_until(|| !upload.exists());
    wait_until(|| log.exists()) - taken
}

fn wait_until(holds: impl Fn() -> bool) -> Instant {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "the watcher does not answer");
        std::thread::sleep(Duration::from_millis(1));
    }
    Instant::now()
}
