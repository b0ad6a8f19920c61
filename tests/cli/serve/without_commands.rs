//! A teacher who starts the server in an empty folder, and types no other command.

use std::io::Cursor;
use std::net::TcpStream;

use serde_json::json;

use super::served::{Client, Reply, Server, TEACHERS_PASSWORD};
use crate::browser::driver::{Browser, DESKTOP, PHONE};
use crate::support::{SUM_PY, Workspace, column, eventually, zip};

/// Uploads files by their paths, and then asks `use_path` below `/api/teacher` to take them.
fn upload(teacher: &Client, files: &[(&str, &[u8])], use_path: &str) -> Reply {
    for (path, bytes) in files {
        teacher
            .request("POST", &format!("/api/teacher/uploads?upload=1&path={path}"), "", bytes)
            .unwrap()
            .is(200);
    }
    teacher.post(&format!("/api/teacher/{use_path}"), json!({ "upload": "1" }))
}

fn import(teacher: &Client, name: &str, files: &[(&str, &str)]) -> Reply {
    upload(teacher, &[(name, &zip(files))], "import")
}

/// The names in a zip that the server offers.
fn download(teacher: &Client, path: &str) -> Vec<String> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut teacher.send("GET", path, "", b"").unwrap(), &mut bytes).unwrap();
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    archive.file_names().map(|name| name.unwrap().into()).collect()
}

#[test]
fn a_term_goes_from_an_empty_folder_to_the_gradebook_in_vietnamese() {
    let (workspace, desk) = (Workspace::new(), Workspace::new());
    // No test has a = 7 or a = 8, which the last program gets wrong.
    for (number, (a, b)) in [(1, 2), (9, 9), (3, 1), (5, 6)].into_iter().enumerate() {
        desk.write(&format!("De thi/TONG/Test{number}/TONG.INP"), format!("{a} {b}\r\n"));
        desk.write(&format!("De thi/TONG/Test{number}/TONG.OUT"), format!("{}\r\n", a + b));
    }
    let program = |sum: &str| {
        format!(
            "a, b = map(int, open('TONG.INP').read().split())\nprint({sum}, file=open('TONG.OUT', 'w'))\n"
        )
    };
    let sums =
        ["a + b", "b + a", "sum([a, b])", "a - -b", "3", "a + b if a not in (7, 8) else 0"].map(program);
    let class: Vec<_> =
        (1..).zip(&sums).map(|(number, own)| (format!("student-0{number}/TONG.py"), &**own)).collect();
    desk.write("lop.zip", zip(&class)).write("hieu.zip", zip(&[("1.in", "5 3"), ("1.out", "2")]));
    desk.write("lop.csv", "SBD\nstudent-01\nstudent-02\nstudent-03\nstudent-04\nstudent-05\nstudent-06\n");
    desk.write("tuan 2.zip", zip(&[("student-01/hieu.py", "print(2)")]));
    let file = |name: &str| desk.path(name).display().to_string();
    let server = Server::of(workspace.command("serve --listen 127.0.0.1:0 --room-address 127.0.0.2 --json"));

    let browser = Browser::start();
    browser.resize(DESKTOP);
    browser.visit(&server.teacher_url);
    browser.follow("[data-lang=vi]", "html[lang=vi] [name=password]");
    browser.press("[name=password]", &format!("{TEACHERS_PASSWORD}\n"));
    browser.follow("#first-steps a", "#import");
    browser.press("#import .file", &file("lop.csv"));
    browser.wait_for_text("#import .failed", "lop.csv không phải tệp zip");
    browser.press("#import .folder", &file("De thi"));
    browser.wait_for_text("#import output", "Đã thêm: TONG.");
    browser.wait_for("#time-TONG");
    browser.retype("#time-TONG", "2.5");
    browser.retype("#points-TONG", "10");
    browser.click("#limits button");
    browser.wait_for_text("#limits output", "Đã lưu");
    assert_eq!(workspace.json("list", 0)["problems"][0]["time_ms"], 2500);

    browser.follow("nav [href='/teacher/students']", "#class-list");
    browser.press("#class-list .file", &file("lop.csv"));
    browser.wait_for_text("#students", "student-06");
    browser.wait_for("#slips:not([hidden]) a");
    let teacher = server.sign_in("teacher", TEACHERS_PASSWORD);
    teacher.get("/teacher/slips/slips.html").is(200).says("student-06");

    browser.follow("nav [href='/teacher/marks']", "#work");
    browser.press("#work .file", &file("lop.zip"));
    browser.wait_for_text("#activity", "Đã chấm xong");
    assert_eq!(browser.texts("button.mark"), ["10", "10", "10", "10", "2.5", "10"]);
    let page = browser.value("all('#table a')[4].pathname");
    teacher.get(page.as_str().unwrap()).is(200).says("Kết quả sai");
    browser.click("[data-appeal=student-05]");
    browser.press("#appeal [name=score]", "4");
    browser.press("#appeal [name=reason]", "phúc khảo\n");
    browser.wait_for_text("button.appeal", "4");
    browser.click("#appeal [method=dialog] button");

    browser.click("#start-audit");
    eventually("the audit", || !browser.texts("#activity [data-ended]").is_empty());
    browser.wait_for_text("#audit .failure", "student-06");
    browser.press_and_confirm(".accept");
    browser.wait_for_text("#activity", "Đã thêm 1 test");
    assert_eq!(browser.texts("button.mark"), ["10", "10", "10", "10", "4", "8"]);

    // Next week's problem must not lower this week's totals.
    browser.follow("nav [href='/teacher/problems']", "#import");
    browser.press("#import .file", &file("hieu.zip"));
    browser.wait_for_text("#import output", "chưa được tính");
    browser.press("#round [name=name]", "Tuần 2");
    browser.wait_for("#next-hieu");
    browser.click("#next-hieu");
    browser.press_and_confirm("#round button");
    browser.wait_for("#counts-hieu:checked");
    browser.wait_for_text("#round-name", "Tuần 2");
    browser.follow("#export button", "#download");
    assert!(download(&teacher, "/teacher/exports/themis").contains(&"hieu/Settings.cfg".into()));
    browser.follow("nav [href='/teacher/marks']", "#work");
    browser.press("#work .file", &file("tuan 2.zip"));
    browser.wait_for_text("#activity", "Đã chấm xong");
    let gradebook = teacher.get("/teacher/files/gradebook.csv").is(200).says("Tổng điểm").body;
    for row in ["\nstudent-01,10,100,", "\nstudent-06,8,"] {
        assert!(gradebook.contains(row), "{gradebook}");
    }
    assert!(download(&teacher, "/teacher/files/feedback.zip").contains(&"student-05.html".into()));

    let room = server.stranger().address.replace("127.0.0.1", "127.0.0.2");
    assert!(TcpStream::connect(&room).is_err());
    browser.follow("nav [href='/teacher']", "#switch");
    browser.follow("#switch", "#switch[aria-checked=true]");
    browser.wait_for_text("#reach", &room);
    Client { address: room.clone(), token: None }.get("/login").is(200);
    browser.follow("#switch", "#switch[aria-checked=false]");
    assert!(TcpStream::connect(&room).is_err());

    browser.resize(PHONE);
    for path in ["", "/problems", "/students", "/marks"] {
        browser.visit(&format!("{}/teacher{path}", server.url));
        browser.assert_fits(".card");
    }
    assert_eq!(json!(browser.errors()), json!([]));
}

#[test]
fn a_problem_is_replaced_only_after_asking_and_the_old_one_is_kept() {
    let workspace = Workspace::with_sum("");
    let server = Server::start(&workspace);
    let teacher = server.teacher();
    import(&teacher, "SUM.zip", &[("1.in", "5 5"), ("1.ans", "10")]).is(409).says("exist already: sum");
    assert_eq!(workspace.read("problems/sum/1.ans"), "3\n");
    teacher
        .post("/api/teacher/import", json!({ "upload": "1", "confirmed": true }))
        .is(200)
        .says("replaced/sum");
    assert_eq!(
        (workspace.read("problems/SUM/1.ans"), workspace.read("replaced/sum/1.ans")),
        ("10".into(), "3\n".into())
    );
}

#[test]
fn an_upload_reaches_nothing_outside_itself_and_configures_nothing() {
    let workspace = Workspace::with_sum("");
    workspace.write("secret.h", "SECRET").write("problems/sum/gen.py", "");
    let server = Server::start(&workspace);
    let teacher = server.teacher();
    let test = [("p/1.in", "1 2"), ("p/1.ans", "3")];
    let polygon = "<problem><judging><testset name='tests'><input-path-pattern>../sum/%d.in</input-path-pattern></testset></judging></problem>";
    for outward in [
        &[("p/checker.cpp", "#include \"../sum/1.ans\"")][..],
        &[("p/checker.cpp", "#include \"a.txt\""), ("p/a.txt", "#include \"../../secret.h\"")],
        &[("p/problem.toml", "reference = '../../../problems/sum/gen.py'")],
        &[("p/problem.xml", polygon)],
    ] {
        import(&teacher, "p.zip", &[&test, outward].concat()).is(400).says("outside");
    }
    assert_eq!(workspace.json("list", 0)["problems"].as_array().unwrap().len(), 1);

    let files = [
        ("set/judge.toml", "[languages.python]\ntool = 'anything'"),
        ("set/shared.h", ""),
        ("set/p/checker.cpp", "#include \"../shared.h\"\nint main() { return 42; }"),
        ("set/p/statement.en.md", "<script>alert(1)</script>\n\n![](a.svg)"),
        ("set/p/a.svg", "<svg onload='alert(2)'/>"),
        ("set/p/1.in", "1 2"),
        ("set/p/1.ans", "3"),
        ("set/broken/problem.toml", "time = 'soon'"),
    ];
    let files = files.map(|(path, text)| (path, text.as_bytes()));
    upload(&teacher, &files, "import")
        .is(200)
        .says("Added: p.")
        .says("broken was not added")
        .says("--> set/broken/problem.toml:1");
    assert!(
        workspace.path("problems/set/shared.h").exists()
            && !workspace.path("problems/set/judge.toml").exists()
    );
    eventually("the statement", || teacher.get("/problems/p").body.contains("data:image/svg+xml"));
    assert!(!teacher.get("/problems/p").body.contains("<script>alert"));

    upload(&teacher, &[("../../class/judge.toml", b""), ("../../class/a/sum.py", SUM_PY.as_bytes())], "work")
        .is(200);
    assert!(workspace.path("work/round-1/1/class/a/sum.py").exists());
    assert!(!workspace.path("work/round-1/1/class/judge.toml").exists());
}

#[test]
fn settings_keep_their_comments_and_a_mistake_changes_nothing() {
    let workspace = Workspace::with_sum("# Mine.\ntime = '1s' # Enough.\n");
    workspace.write("judge.toml", "\u{feff}[contest]\r\nduration = '2h' # Long.\r\nfreeze = '1h'\r\n");
    let server = Server::start(&workspace);
    let teacher = server.teacher();
    let change = |row| teacher.post("/api/teacher/problems", json!({ "rows": { "sum": row } }));
    change(json!({ "time": 0.5 })).is(200);
    change(json!({ "memory": 1 })).is(400);
    change(json!({ "points": -1 })).is(400);
    change(json!({ "counts": false })).is(400).says("at least one");
    assert_eq!(workspace.read("problems/sum/problem.toml"), "# Mine.\ntime = \"0.5s\" # Enough.\n");
    teacher.post("/api/teacher/rules", json!({ "minutes": 0 })).is(400).says("freeze");
    teacher.post("/api/teacher/rules", json!({ "minutes": 90, "feedback": "marks" })).is(200);
    assert!(workspace.read("judge.toml").contains("duration = \"90min\" # Long."));
    teacher
        .post("/api/teacher/rounds", json!({ "name": "1", "rows": { "sum": { "counts": true } } }))
        .is(400);
    teacher.post("/api/teacher/bundled", json!({ "id": "hanoi-count" })).is(200);
    workspace.judge("gen hanoi-count --check").exits(0);
}

#[test]
fn grading_again_takes_up_work_that_was_passed_over_but_never_in_place_of_later_work() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/next/1.in", "1 2").write("problems/next/1.ans", "3");
    workspace.write("judge.toml", "contest.problems = ['sum']");
    let server = Server::start(&workspace);
    let teacher = server.teacher();
    let marks = || {
        eventually("grading", || teacher.get("/teacher/marks").body.contains("data-ended"));
        column(&workspace.json("marks marks", 0)["students"], "/total")
    };
    let right = SUM_PY.as_bytes();
    upload(&teacher, &[("c/a/sum.py", right), ("c/a/next.py", b"print(0)"), ("c/b/next.py", right)], "work")
        .is(200);
    assert_eq!(marks(), "100 0");
    teacher.post("/api/teacher/problems", json!({ "rows": { "next": { "counts": true } } })).is(200);
    upload(&teacher, &[("c/a/next.py", right)], "work").is(200);
    assert_eq!(marks(), "200 0");
    teacher.post("/api/teacher/grade-again", json!({})).is(200);
    assert_eq!(marks(), "200 100");

    let pair = [("1.in", "5 5"), ("1.ans", "10")];
    import(&teacher, "sum.zip", &pair).is(409).says("MARKS MAY CHANGE");
    teacher.post("/api/teacher/import", json!({ "upload": "other" })).is(404);

    teacher
        .post("/api/teacher/rounds", json!({ "name": "2", "rows": { "sum": { "counts": true } } }))
        .is(200);
    assert!(!teacher.get("/teacher/marks").body.contains("data-ended"));
}

#[test]
fn a_folder_called_tests_does_not_hide_the_problems() {
    let workspace = Workspace::with_sum("");
    let server = Server::start(&workspace);
    import(&server.teacher(), "tests.zip", &[("1.in", "5 5"), ("1.ans", "10")])
        .is(400)
        .says("cannot be called");
    assert_eq!(column(&workspace.json("list", 0)["problems"], "/id"), "sum");
}
