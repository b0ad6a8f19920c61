//! Grading through a NATS server on loopback, beside grading alone.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::class::{self, COLD, Class};
use crate::per_test::PROGRAM;
use crate::timing::{checked, in_turns, lone_row, row, shell, write};

struct Background(Child);

impl Background {
    fn start(folder: &Path, script: &str) -> Self {
        let mut command = crate::timing::prepared(Command::new("bash"), folder);
        let child = command.args(["-c", &format!("exec env {script}")]).stderr(Stdio::null()).spawn();
        std::thread::sleep(Duration::from_secs(1));
        Self(child.expect("bash starts"))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn run(folder: &Path) {
    let port =
        TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr()).expect("a free port").port();
    let _server = Background::start(
        folder,
        &format!("PATH=$PATH:/usr/sbin nats-server -js -sd data -a 127.0.0.1 -p {port}"),
    );
    let queue = format!("-j2 --queue nats://127.0.0.1:{port}");
    let _worker = Background::start(folder, &format!("JUDGE_CACHE_DIR=worker-cache $JUDGE worker {queue}"));
    let class = Class::write(folder, 36, class::program);
    // The worker lets go of its cache a moment after a contest.
    let cold = format!("{COLD}; until JUDGE_CACHE_DIR=worker-cache $JUDGE cache clear; do sleep 1; done");
    let scripts = [&format!("$JUDGE grade class {queue}"), "$JUDGE grade class -j2"];
    let [queued, alone] = in_turns(folder, &cold, scripts, |output| class.check(output));
    row("Class, cold, through a worker", queued, "alone", alone);

    // The worker has every result in its cache, so nearly all that is left is the queue's own cost.
    const JOBS: usize = 5000;
    shell(folder, "mkdir many");
    crate::per_test::write_sums(&folder.join("many/sum"), 20, 1);
    (0..JOBS).for_each(|student| write(folder, &format!("crowd/s{student}/sum.c"), PROGRAM));
    let grade = format!("$JUDGE grade crowd --problems many {queue}");
    let cost = checked(folder, COLD, &grade, |output| assert_eq!(output.matches("100 AC").count(), JOBS));
    lone_row(
        "5,000 jobs with nothing to run",
        format!("{cost}: {:.0} jobs/s", JOBS as f64 / cost.time.as_secs_f64()),
    );
}
