//! The classroom server under load, with its clients on the same machine.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::class::{COLD, Class, SCRIPT, cpp_program};
use crate::peers::is_left_out;
use crate::served::{Client, Server};
use crate::timing::{Cost, lone_row, numbers, row, runs, write};

const STUDENTS: usize = 500;
const BATCH: usize = 200;
/// The students arrive over this time, and the last seconds of a contest are as long.
const RUSH: Duration = Duration::from_secs(5);
const LESSON: Duration = Duration::from_secs(40);
const API: [&str; 4] = ["/api/contest", "/api/problems", "/api/submissions", "/api/scoreboard"];
const PAGES: [&str; 5] = ["/problems/distinct", "/submissions", "/problems/distinct", "/", "/scoreboard"];

/// Students and their teacher keep live pages open, while more is handed in than two cores can grade.
pub fn pages(folder: &Path) {
    Class::write(folder, 0, cpp_program);
    let paragraph =
        "Count the *distinct* numbers among $a_1, \\dots, a_n$, where $n \\le 2 \\cdot 10^5$.\n\n";
    write(folder, "problems/distinct/statement.md", format!("# Distinct\n\n{}", paragraph.repeat(20)));
    let (server, students) = Server::start(folder, STUDENTS);
    let (teacher, start) = (server.teacher(), Instant::now());
    let visits = scope(|scope| {
        scope.spawn(|| visit(&teacher, "/teacher", 0, None, start + LESSON));
        together(&students, |number, student| {
            sleep(share(RUSH, number));
            let hand_in = (start + share(LESSON - RUSH, number), cpp_program(number).1);
            visit(student, PAGES[number % PAGES.len()], number as u64, Some(hand_in), start + LESSON)
        })
    });
    let latest = students[STUDENTS - 1].json("GET", "/api/submissions", "");
    assert_eq!(latest["submissions"][0]["state"], "queued", "both cores must have had work to the end");
    let (pages, api): (Vec<_>, Vec<_>) = visits.into_iter().unzip();
    for (name, times) in [("pages", pages), ("API", api)] {
        let mut times = times.concat();
        times.sort();
        let cost = Cost { time: times[times.len() * 99 / 100], memory_kib: server.peak_kib() };
        let workload = format!("Serve, {STUDENTS} live students: {name}, 99th percentile of {}", times.len());
        lone_row(&workload, cost);
    }
}

/// Follows the events as the page's script does, and every 10 s or so loads the page and asks the API unprompted.
/// Returns the times of the pages and those of the API.
fn visit(
    client: &Client,
    page: &str,
    seed: u64,
    mut hand_in: Option<(Instant, String)>,
    end: Instant,
) -> (Vec<Duration>, Vec<Duration>) {
    let mut random = numbers(seed, 1000).map(|number| number as u32);
    let mut within = |millis| Instant::now() + Duration::from_millis(millis) * random.next().unwrap() / 1000;
    let (mut pages, mut api) = (Vec::new(), Vec::new());
    let mut events = client.send("GET", "/api/events", "");
    let (mut reload, mut unprompted, mut rested) = (end, within(20_000), Instant::now());
    let mut heard = [0; 4096];
    while Instant::now() < end {
        let next = reload.max(rested).min(unprompted).min(hand_in.as_ref().map_or(end, |(time, _)| *time));
        let wait = next.saturating_duration_since(Instant::now()).max(Duration::from_millis(1));
        events.set_read_timeout(Some(wait)).expect("the limit is set");
        match events.read(&mut heard) {
            Ok(length) => {
                assert!(length > 0, "the stream of events has ended");
                let heard = String::from_utf8_lossy(&heard[..length]);
                if heard.contains("data: changed") {
                    reload = Instant::now();
                } else if heard.contains("data: scoreboard") && page == "/scoreboard" {
                    reload = reload.min(within(2000));
                }
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::WouldBlock),
        }
        if let Some((_, source)) = hand_in.take_if(|(time, _)| *time <= Instant::now()) {
            api.push(timed(|| client.submit(&source)));
        }
        if unprompted <= Instant::now() {
            let path = API[(seed as usize + api.len()) % API.len()];
            api.push(timed(|| client.request("GET", path, "")));
            (reload, unprompted) = (Instant::now(), within(20_000));
        }
        if reload.max(rested) <= Instant::now() {
            pages.push(timed(|| client.request("GET", page, "")));
            (reload, rested) = (end, Instant::now() + Duration::from_millis(500));
        }
    }
    (pages, api)
}

/// Everybody hands in during the last seconds.
pub fn receipts(folder: &Path) {
    Class::write(folder, 0, cpp_program);
    let (server, students) = Server::start(folder, STUDENTS);
    let start = Instant::now() + Duration::from_secs(1);
    let times = together(&students, |number, student| {
        let source = cpp_program(number).1;
        sleep((start + share(RUSH, number)).saturating_duration_since(Instant::now()));
        timed(|| student.submit(&source))
    });
    let cost = Cost { time: times.into_iter().max().expect("there are some"), memory_kib: server.peak_kib() };
    lone_row(&format!("Serve, {STUDENTS} submissions in 5 s: slowest receipt"), cost);
}

/// From the request to the final mark, on an idle server.
pub fn one(folder: &Path) {
    Class::write(folder, 0, cpp_program);
    let (server, students) = Server::start(folder, 1);
    let mark = |number| {
        // The reports on the submission before are written meanwhile.
        sleep(Duration::from_secs(1));
        let (student, (_, source, verdict)) = (&students[0], cpp_program(number));
        timed(|| assert_eq!(student.verdict(&student.submit(&source), Duration::from_millis(10)), verdict))
    };
    let mut times: Vec<_> = (0..10).map(mark).collect();
    let first = times.remove(0);
    times.sort();
    for (name, time) in [("the first, empty cache", first), ("median", times[4]), ("slowest", times[8])] {
        lone_row(&format!("Serve, one C++ submission: {name}"), Cost { time, memory_kib: server.peak_kib() });
    }
}

/// A large class hands in at one moment.
pub fn batch(folder: &Path) {
    let class = Class::write(folder, BATCH, cpp_program);
    let serve = |_| {
        let (server, students) = Server::start(folder, BATCH);
        let time = timed(|| {
            let paths = together(&students, |number, student| student.submit(&cpp_program(number).1));
            for (number, (student, path)) in students.iter().zip(paths).enumerate() {
                assert_eq!(
                    student.verdict(&path, Duration::from_millis(100)),
                    cpp_program(number).2,
                    "{path}"
                );
            }
        });
        Cost { time, memory_kib: server.peak_kib() }
    };
    let mut costs: Vec<_> = (0..runs()).map(serve).collect();
    costs.sort();
    let (workload, served) = (format!("Serve, {BATCH} C++ submissions at once"), costs[costs.len() / 2]);
    write(folder, "judge.toml", "");
    let graded = class.graded(folder, COLD, "-j2");
    // One decimal would hide the difference that matters here.
    let ratio = graded.time.as_secs_f64() / served.time.as_secs_f64();
    println!("| {workload} | {served} | `judge grade` | {graded} | {ratio:.2}x |");
    if !is_left_out("script") {
        row(&workload, served, SCRIPT, class.scripted(folder));
    }
}

/// Each student acts on a thread of their own, so that nobody waits for another's answer.
fn together<T: Send>(students: &[Client], act: impl Fn(usize, &Client) -> T + Sync) -> Vec<T> {
    scope(|scope| {
        let act = &act;
        let threads: Vec<_> =
            students.iter().enumerate().map(|(number, own)| scope.spawn(move || act(number, own))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the student was served")).collect()
    })
}

/// A student's moment, when all are spread evenly over `span`.
fn share(span: Duration, number: usize) -> Duration {
    span * number as u32 / STUDENTS as u32
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
