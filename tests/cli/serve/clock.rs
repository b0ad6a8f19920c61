//! When an upload is taken.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use super::contest::{Contest, slow};
use super::served::Reply;
use crate::classroom::{RIGHT, WRONG};
use crate::support::{column, eventually};

const BY_HAND: &str = "[contest]\ninterval = '0s'\nfeedback = 'marks'\n";

/// What each student is answered for an upload now.
fn answers(contest: &Contest) -> Vec<u16> {
    contest.students.iter().map(|student| student.submit("a.py", RIGHT).status).collect()
}

fn give_extra_time(contest: &Contest, minutes: u32) {
    let body = json!({ "student": "student-02", "minutes": minutes });
    contest.teacher.post("/api/teacher/extra-time", body).is(200);
}

#[test]
fn the_time_of_receipt_decides_however_long_the_queue() {
    let contest = Contest::new(&format!("{BY_HAND}duration = '1h'"), 4);
    contest.press("start").is(200);
    let receipts: Vec<_> = std::thread::scope(|scope| {
        let uploads = contest.students.iter().enumerate().map(|(number, student)| {
            let body = json!({ "problem": "a", "file": "a.py", "source": slow(RIGHT, number), "key": "k" });
            scope.spawn(move || (student.post("/api/submissions", body.clone()).is(201).json(), body))
        });
        uploads.collect::<Vec<_>>().into_iter().map(|upload| upload.join().unwrap()).collect()
    });
    // An upload that is begun in time and finished too late is late.
    let (first, body) = (&contest.students[0], json!({ "problem": "a", "file": "a.py", "source": WRONG }));
    let (mut begun, body) = (TcpStream::connect(&first.address).unwrap(), body.to_string());
    let head = format!("Host: {}\r\nAuthorization: Bearer {}", first.address, first.token.as_ref().unwrap());
    let length = body.len();
    write!(
        begun,
        "POST /api/submissions HTTP/1.1\r\n{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
    )
    .unwrap();
    contest.press("stop").is(200);
    begun.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    begun.write_all(body.as_bytes()).unwrap();
    Reply::read(begun).unwrap().is(403).says("has ended");

    for (student, (receipt, body)) in contest.students.iter().zip(receipts) {
        student.submit("a.py", WRONG).is(403);
        assert_eq!(student.post("/api/submissions", body).is(201).json(), receipt);
    }
    contest.wait_until_idle();
    assert_eq!(column(&contest.board(), "/total"), "100 100 100 100");
}

#[test]
fn the_contest_ends_by_itself_and_extra_time_or_an_extension_opens_it_again() {
    let contest = Contest::new(&format!("{BY_HAND}duration = '1s'"), 2);
    assert_eq!(answers(&contest), [403, 403]);
    contest.press("start").is(200);
    eventually("the end", || contest.students[0].get("/api/contest").json()["phase"] == "ended");
    assert_eq!(answers(&contest), [403, 403]);
    give_extra_time(&contest, 30);
    assert_eq!(answers(&contest), [403, 201]);
    give_extra_time(&contest, 0);
    assert_eq!(answers(&contest), [403, 403]);
    contest.press("extend").is(200);
    assert_eq!(answers(&contest), [201, 201]);
}

#[test]
fn a_pause_holds_the_clock_across_a_restart() {
    let mut contest = Contest::new(&format!("{BY_HAND}duration = '1h'"), 1);
    let left =
        |contest: &Contest| contest.students[0].get("/api/contest").json()["time_left"].as_i64().unwrap();
    contest.press("pause").is(403);
    contest.press("start").is(200);
    contest.press("pause").is(200);
    let before = left(&contest);
    contest.restart();
    contest.students[0].submit("a.py", RIGHT).is(403).says("is paused");
    contest.press("extend").is(200);
    assert_eq!(left(&contest), before + 3_600_000);
    contest.press("resume").is(200);
    assert_eq!(answers(&contest), [201]);
}

#[test]
fn extra_time_outlasts_a_stop_and_a_pause_in_it_lets_nobody_else_back_in() {
    let contest = Contest::new(BY_HAND, 2);
    give_extra_time(&contest, 30);
    for (action, expected) in [
        ("start", [201, 201]),
        ("stop", [403, 201]),
        ("pause", [403, 403]),
        ("resume", [403, 201]),
        ("stop", [403, 403]),
        ("resume", [201, 201]),
    ] {
        contest.press(action).is(200);
        assert_eq!(answers(&contest), expected, "after {action}");
    }
}
