//! A whole contest in a real browser.

use serde_json::json;

use super::served::{Server, TEACHERS_PASSWORD, make_accounts};
use crate::browser::driver::{Browser, DESKTOP, PHONE};
use crate::support::{SUM_PY, Workspace};

/// Each person has a browser of their own, since tabs share their cookies.
fn browser_at(url: &str, width: u32) -> Browser {
    let browser = Browser::start();
    browser.resize(width);
    browser.visit(url);
    browser
}

fn signed_in(server: &Server, id: &str, password: &str, width: u32) -> Browser {
    let browser = browser_at(&server.url, width);
    browser.press("[name=id]", id);
    browser.press("[name=password]", &format!("{password}\n"));
    browser.wait_for_text("#problems", "when the contest starts");
    browser
}

#[test]
fn a_contest_goes_from_the_teachers_link_to_the_gradebook() {
    // The secret test's answer is wrong at first, and student-02's program agrees with it.
    let workspace = Workspace::with_sum("samples = ['1']\n");
    workspace.write("problems/sum/2.in", "20 22\n").write("problems/sum/2.ans", "3\n");
    workspace.write("judge.toml", "[contest]\nduration = '1h'\ninterval = '0s'\nscoreboard = 'live'\n");
    workspace.write("notes.docx", "PK").write("mine.py", "print(3)\n");
    let passwords = make_accounts(&workspace, 2);
    let server = Server::start(&workspace);
    let at = |path: &str| format!("{}{path}", server.url);
    let file = |name: &str| workspace.path(name).display().to_string();

    let teacher = browser_at(&server.teacher_url, DESKTOP);
    teacher.press("[name=password]", &format!("{TEACHERS_PASSWORD}\n"));
    teacher.wait_for("#start");
    let first = signed_in(&server, "student-01", &passwords["student-01"], DESKTOP);
    let second = signed_in(&server, "student-02", &passwords["student-02"], PHONE);
    teacher.click("#start");

    // One student types a program, and loses it neither to a reload nor to a wrong file.
    first.follow("#problem1", "#source");
    first.click("#language option[value^=py]");
    first.press("#source", SUM_PY);
    first.reload();
    first.press("#file", &file("notes.docx"));
    first.wait_for_text("#receipt.failed", "notes.docx: this is not a source file");
    assert_eq!(first.value("all('#source')[0].value"), SUM_PY);
    first.click("#own summary");
    first.press("#input", "100 23");
    first.click("#run");
    first.wait_for_text("#output", "123");
    first.click("#submit");
    first.wait_for_text("#receipt", "received and stored");
    first.wait_for_text("#submissions", "Passes the samples");

    // The other chooses a file.
    second.follow("#problem1", "#source");
    second.press("#file", &file("mine.py"));
    second.wait_for_text(".editor pre", "print(3)");
    second.click("#submit");
    second.wait_for_text("#submissions", "mine.py");
    second.wait_for_text("#submissions", "Passes the samples");

    // An answer and an announcement arrive in pages that stay open.
    first.follow("nav [href='/questions']", "#text");
    first.press("#text", "Is <b>0</b> allowed?");
    first.click("main button.main");
    teacher.wait_for_text("nav .count", "1");
    teacher.follow("nav [href='/questions']", "#questions");
    teacher.wait_for_text("#questions", "Is <b>0</b> allowed?");
    second.value("window.stayed = true");
    teacher.press("#questions [name=text]", "It is.\n");
    first.wait_for_text("#questions .note", "It is.");
    teacher.press("#text", "A test will be corrected.");
    teacher.click("main button.main");
    second.wait_for_text("#announcements", "A test will be corrected.");
    assert_eq!(second.value("window.stayed"), true);

    teacher.follow("nav [href='/teacher']", "#regrade");
    workspace.write("problems/sum/2.ans", "42\n");
    teacher.click("#regrade");
    teacher.wait_for_text("#changes tbody tr", "student-01");
    teacher.wait_for_text("#changes tbody tr", "student-02");
    let changes = teacher.texts("#changes tbody tr");
    let change = |id: &str| changes.iter().find(|row| row.contains(id)).unwrap();
    assert!(
        change("student-01").contains("50 → 100") && change("student-02").contains("100 → 50"),
        "{changes:?}"
    );

    first.follow("nav [href='/']", "#problems");
    teacher.press_and_confirm("#stop");
    second.wait_for("#submit:disabled");
    teacher.press_and_confirm("#release");
    first.wait_for_text("#problems .tag", "100");
    second.wait_for_text("#submissions", "Wrong answer");

    let gradebook =
        server.sign_in("teacher", TEACHERS_PASSWORD).get("/teacher/files/gradebook.csv").is(200).body;
    for row in ["\nstudent-01,100,100,", "\nstudent-02,50,50,"] {
        assert!(gradebook.contains(row), "{gradebook}");
    }

    second.assert_fits("#statement, #source, #submit, #submissions td");
    second.follow("#submissions a", "#p1");
    second.assert_fits(".card");
    for path in ["/", "/submissions", "/questions", "/scoreboard"] {
        second.visit(&at(path));
        second.assert_fits(".bar a, .bar button, .card");
    }
    for browser in [&teacher, &first, &second] {
        assert_eq!(json!(browser.errors()), json!([]));
    }

    // A browser opens only six connections to a server, so its tabs must share their stream of events.
    for _ in 1..8 {
        first.new_tab();
        first.visit(&at("/questions"));
        first.wait_for_text("#questions", "It is.");
    }
    teacher.follow("nav [href='/questions']", "#text");
    teacher.press("#text", "Go home.");
    teacher.click("main button.main");
    first.wait_for_text("#announcements", "Go home.");
}
