//! No route gives a secret away.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use super::served::{Client, RUNNING, Server, make_accounts};
use crate::support::{SUM_PY, Workspace, eventually, repository};

/// The routes that need no account.
const OPEN: [&str; 6] =
    ["/login", "/teacher/setup", "/assets/{name}", "/api/login", "/api/logout", "/api/setup"];
const STATEMENT: [&str; 3] = ["TITLE_MARK", "STATEMENT_MARK", "PDF_MARK"];
const TESTS: [&str; 3] = ["NAME_MARK", "INPUT_MARK", "ANSWER_MARK"];
const CHECKER: &str = "import sys
if 'INPUT' in open(sys.argv[1]).read():
    open(sys.argv[3] + 'judgemessage.txt', 'w').write('CHECKER_MARK')
if 'part' in sys.stdin.read():
    open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.7322')
    sys.exit(42)
sys.exit(43)
";
const ECHO: &str = "import sys # SOURCE_MARK\ntext = input()\nprint(text)\nprint(text, file=sys.stderr)\n";
const PRINTS_GRADER: &str = "import __main__\nprint(open(__main__.__file__).read())\n";

/// `sum` has a checker, and `func` a grader.
fn marked(rules: &str) -> Workspace {
    let workspace = Workspace::new();
    for (name, contents) in [
        ("sum/problem.toml", "title = 'TITLE_MARK'"),
        ("sum/statement.md", "STATEMENT_MARK"),
        ("sum/statement.pdf", "PDF_MARK"),
        ("sum/sample.in", "1 2\n"),
        ("sum/sample.ans", "3\n"),
        ("sum/NAME_MARK.in", "INPUT_MARK\n"),
        ("sum/NAME_MARK.ans", "ANSWER_MARK\n"),
        ("sum/checker.py", CHECKER),
        ("func/sample.in", "1\n"),
        ("func/sample.ans", "1\n"),
        ("func/include/python/main.py", "import func # GRADER_MARK\n"),
        ("func/include/c/grader.c", "long GRADER_MARK;\nint solve(void);\nint main() { return solve(); }\n"),
    ] {
        workspace.write(&format!("problems/{name}"), contents);
    }
    workspace.write("judge.toml", rules);
    workspace
}

/// The server, the teacher and the students.
fn serve<const COUNT: usize>(workspace: &Workspace) -> (Server, Client, [Client; COUNT]) {
    let (passwords, server) = (make_accounts(workspace, COUNT), Server::start(workspace));
    let students = std::array::from_fn(|index| {
        let id = format!("student-{:02}", index + 1);
        server.sign_in(&id, &passwords[&id])
    });
    let teacher = server.teacher();
    (server, teacher, students)
}

/// Each method and path. They are read from the server's source, so that a new route cannot be forgotten.
fn routes() -> Vec<(&'static str, String)> {
    let source = std::fs::read_to_string(repository().join("src/server/routes.rs")).unwrap();
    assert!(!source.contains(".nest") && !source.contains("_service("), "such routes are not read");
    let mut routes = Vec::new();
    for route in source.split(".route(").skip(1) {
        let (path, known) = (route.split('"').nth(1).unwrap(), routes.len());
        for (method, call) in [("GET", "get("), ("POST", "post(")] {
            routes.extend(route.contains(call).then(|| (method, path.to_owned())));
        }
        assert!(routes.len() > known, "{path} has another method");
    }
    assert!(routes.len() > 30, "{routes:?}");
    routes
}

/// The paths that a route stands for, where these `submissions` exist.
fn paths(route: &str, submissions: &[Value]) -> Vec<String> {
    let Some((start, _)) = route.split_once('{') else {
        return ["", "?all", "?student=student-01&problem=sum"].map(|query| format!("{route}{query}")).into();
    };
    let (place, values): (_, Vec<String>) = match start.trim_start_matches("/api") {
        "/submissions/" => ("{id}", submissions.iter().map(Value::to_string).chain(["1".into()]).collect()),
        "/problems/" | "/teacher/tests/" => ("{id}", ["sum", "func", "SUM"].map(String::from).into()),
        "/assets/" => ("{name}", ["live.js", "..%2Fproblems%2Fsum%2Fstatement.md"].map(String::from).into()),
        "/teacher/files/" => ("{*name}", ["report.html", "gradebook.csv"].map(String::from).into()),
        "/teacher/exports/" => ("{to}", vec!["themis".into()]),
        "/teacher/slips/" => ("{name}", ["slips.html", "ledger.sqlite"].map(String::from).into()),
        _ => panic!("say what {route} stands for"),
    };
    values.iter().map(|value| route.replace(place, value).replace("{script}", "1.js")).collect()
}

/// A stream of events, after its first.
fn listen(client: &Client) -> BufReader<TcpStream> {
    let mut stream = BufReader::new(client.send("GET", "/api/events", "", b"").unwrap());
    assert!((&mut stream).lines().any(|line| line.unwrap() == "data: changed"));
    stream
}

/// What every route answers. It asserts that those who may not ask are refused.
fn ask_everything(who: &str, client: &Client, submissions: &[Value]) -> BTreeMap<String, String> {
    // Every route that takes a body finds its fields here.
    let body = json!({
        "problem": "sum", "file": "sum.py", "source": "print(0)", "key": "once", "input": "1 2", "text": "Why?",
        "student": "student-01", "action": "stop", "minutes": 1, "disabled": true, "question": 1, "reason": "None",
        "id": "student-01", "password": "a wrong password", "token": "0".repeat(64),
    });
    let mut answers = BTreeMap::new();
    for (method, route) in routes() {
        let is_api = route.starts_with("/api/");
        let refusal = match who {
            _ if OPEN.contains(&&*route) => None,
            "stranger" | "disabled" => Some(if is_api { 401 } else { 303 }),
            "teacher" => None,
            _ => route.contains("/teacher").then_some(403),
        };
        // The teacher's changes would end the contest, and more wrong passwords would only be slow.
        if method == "POST" && (who == "teacher" || route == "/api/login" && who != "disabled") {
            continue;
        }
        if route == "/api/events" && refusal.is_none() {
            listen(client);
            continue;
        }
        let (body, most) = if method == "POST" { (body.to_string(), 1) } else { (String::new(), usize::MAX) };
        for path in paths(&route, submissions).into_iter().take(most) {
            let reply = client.request(method, &path, "", body.as_bytes()).expect(&path);
            assert!(reply.status < 500, "{who}: {method} {path}: {reply:?}");
            assert!(refusal.is_none_or(|status| status == reply.status), "{who}: {method} {path}: {reply:?}");
            answers.insert(format!("{method} {path}"), reply.body);
        }
    }
    answers
}

#[test]
fn at_each_stage_everybody_sees_what_is_theirs_and_nothing_else() {
    let rules = "[contest]\nduration = '9h'\ninterval = '0s'\nfeedback = 'marks'\nscoreboard = 'live'\n";
    let workspace = marked(rules);
    let (server, teacher, [owner, other, disabled]) = serve(&workspace);
    let press = |action| teacher.post("/api/teacher/clock", json!({ "action": action })).is(200);
    teacher.post("/api/teacher/disable", json!({ "student": "student-03", "disabled": true })).is(200);
    owner.post("/api/questions", json!({ "text": "QUESTION_MARK" })).is(201);
    // The lists hold what everybody who is signed in sees, what the owner sees too, and what only the teacher does.
    let check = |stage: &str, submissions: &[Value], [public, own, secret]: [&[&str]; 3]| {
        let all = [public, own, secret].concat();
        for (who, client, seen) in [
            ("stranger", &server.stranger(), 0),
            ("disabled", &disabled, 0),
            ("other", &other, public.len()),
            ("owner", &owner, public.len() + own.len()),
            ("teacher", &teacher, all.len()),
        ] {
            let answers = ask_everything(who, client, submissions);
            for (index, marker) in all.iter().enumerate() {
                let found = answers.iter().find(|(_, body)| body.contains(marker)).map(|(path, _)| path);
                assert_eq!(found.is_some(), index < seen, "{stage}: {who} and {marker}, in {found:?}");
            }
        }
    };
    check("before", &[], [&[], &["QUESTION_MARK"], &[STATEMENT, TESTS].concat()]);

    press("start");
    let mut ids = vec![owner.graded("sum.py", ECHO)["id"].clone()];
    ids.push(owner.graded("func.py", PRINTS_GRADER)["id"].clone());
    let (own, secret) = (["QUESTION_MARK", "SOURCE_MARK"], [&TESTS[..], &["CHECKER_MARK"]].concat());
    let with_grader = [&secret[..], &["GRADER_MARK"]].concat();
    check("during", &ids, [&STATEMENT, &own, &with_grader]);

    workspace.write("judge.toml", format!("{rules}freeze = '9h'\n"));
    eventually("the freeze", || other.get("/api/scoreboard").json()["frozen"] == true);
    let frozen = owner.graded("sum.py", "print('part')");
    let mark = frozen["score"].to_string();
    assert!(mark.len() >= 5, "{frozen}");
    ids.push(frozen["id"].clone());
    let with_mark = [&own[..], &[&*mark]].concat();
    check("frozen", &ids, [&STATEMENT, &with_mark, &with_grader]);
    press("stop");
    check("ended", &ids, [&STATEMENT, &with_mark, &with_grader]);

    // What a program printed on a sample is released, even if that is the grader.
    press("release");
    let (public, own) = ([&STATEMENT[..], &[&*mark]].concat(), [&own[..], &["GRADER_MARK"]].concat());
    check("released", &ids, [&public, &own, &secret]);
}

#[test]
fn with_samples_only_a_failed_secret_test_changes_no_answer() {
    for count in ["last", "best"] {
        let workspace = Workspace::with_sum("");
        workspace.write("problems/sum/sample.in", "2 2\n").write("problems/sum/sample.ans", "4\n");
        workspace.write("judge.toml", format!("{RUNNING}count = '{count}'\n"));
        let (_server, teacher, students) = serve::<2>(&workspace);
        // The sources differ only in a digit.
        let seen = [(&students[0], 3, "AC"), (&students[1], 5, "WA")].map(|(student, answer, verdict)| {
            let source = format!("print(4 if input() == '2 2' else {answer})");
            let id = student.graded("sum.py", &source)["id"].clone();
            assert_eq!(teacher.result(&id)["verdict"], verdict);
            let own =
                routes().into_iter().filter(|(method, route)| *method == "GET" && route != "/api/events");
            let own = own.flat_map(|(_, route)| paths(&route, std::slice::from_ref(&id)));
            let pages: Vec<_> = own.map(|path| without_measures(&student.get(&path).body)).collect();
            let mut result = student.result(&id);
            assert_eq!([&result["verdict"], &result["score"]], [&Value::Null; 2]);
            for own in ["id", "student", "received", "source"] {
                result[own].take();
            }
            (result, pages)
        });
        assert_eq!(seen[0].0, seen[1].0);
        seen[0].1.iter().zip(&seen[1].1).for_each(|(right, wrong)| assert_eq!(right, wrong));
    }
}

/// Each number becomes a zero, since times, sizes and ids differ from run to run.
fn without_measures(text: &str) -> String {
    let words = text.split(|own: char| own.is_ascii_digit() || own == '.');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("0")
}

#[test]
fn a_submission_in_a_freeze_sends_the_others_no_event() {
    let workspace = Workspace::with_sum("");
    let rules = "[contest]\nduration = '9h'\nscoreboard = 'live'\nfeedback = 'marks'\nfreeze = '9h'\n";
    workspace.write("judge.toml", rules);
    let (_server, teacher, [owner, other, third]) = serve(&workspace);
    let press = |action| teacher.post("/api/teacher/clock", json!({ "action": action })).is(200);
    press("start");
    let board = other.get("/api/scoreboard").is(200).body;
    let (mut quiet, control) = (listen(&other), listen(&third));
    assert_eq!(owner.graded("sum.py", SUM_PY)["verdict"], "AC");
    // The scoreboard is worked out once a second.
    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(other.get("/api/scoreboard").body, board);
    // This ends the stream.
    teacher.post("/api/teacher/disable", json!({ "student": "student-02", "disabled": true })).is(200);
    let mut rest = String::new();
    quiet.read_to_string(&mut rest).unwrap();
    assert!(!rest.contains("data:"), "{rest}");

    press("stop");
    press("release");
    assert!(control.lines().take(100).any(|line| line.unwrap() == "data: scoreboard"));
}

#[test]
fn a_run_on_an_own_input_reveals_nothing_of_the_teachers() {
    let workspace = marked(RUNNING);
    workspace.write("problems/sum/solutions/accepted/right.py", "print('REFERENCE_MARK')");
    workspace.write("problems/sum/checker.py", "exit(42) # CHECKER_MARK");
    workspace.write("problems/talk/1.in", "1\n");
    workspace.write("problems/talk/interactor.py", "print('INTERACTOR_MARK')\nexit(42)");
    let (_server, _, [student]) = serve(&workspace);
    let run = |file: &str, source: &str| {
        let problem = file.split('.').next();
        let program = json!({ "problem": problem, "file": file, "source": source, "input": "INPUT 5\n" });
        let reply = student.post("/api/runs", program);
        assert!(!reply.body.contains("_MARK"), "{reply:?}");
        reply
    };
    let echoed = run("sum.py", "print(input())").is(200).json();
    assert_eq!((&echoed["output"], &echoed["verdict"]), (&json!("INPUT 5\n"), &Value::Null));
    for name in ["checker.py", "solutions/accepted/right.py"] {
        let path = workspace.path(&format!("problems/sum/{name}"));
        assert_eq!(run("sum.py", &format!("print(open({path:?}).read())")).is(200).json()["verdict"], "RE");
        assert_eq!(run("sum.c", &format!("#include {path:?}")).is(200).json()["verdict"], "CE");
    }
    run("func.py", PRINTS_GRADER).is(403);
    run("talk.py", "print(input())").is(403);
}

#[test]
fn a_compilers_message_does_not_quote_the_grader() {
    let workspace = marked(RUNNING);
    let (_server, teacher, [student]) = serve(&workspace);
    for source in [
        "#include \"grader.c\"\nint solve(void) { return GRADER_MARL; }",
        "#define long +\n#include \"grader.c\"",
        "__asm__(\".include \\\"grader.c\\\"\");",
    ] {
        let result = student.graded("func.c", source);
        assert_eq!(result["verdict"], "CE", "{result}");
        for path in [format!("/api/submissions/{}", result["id"]), format!("/submissions/{}", result["id"])] {
            teacher.get(&path).says("GRADER_MARK");
            assert!(!student.get(&path).is(200).body.contains("GRADER_MARK"), "{result}");
        }
    }
    let result = student.graded("func.c", "int solve(void) { return missing; }");
    assert!(result["message"].as_str().unwrap().contains("missing"), "{result}");
}

#[test]
fn html_stays_text() {
    const HTML: &str = "\"'><xss onx=1>";
    let workspace = Workspace::with_sum("samples = ['1']");
    workspace.write("judge.toml", format!("{RUNNING}feedback = 'practice'\nscoreboard = 'live'\n"));
    workspace.write("list.csv", format!("id,name\nstudent-01,\"{}\"\n", HTML.replace('"', "\"\"")));
    let made = workspace.json("accounts list.csv", 0);
    let server = Server::start(&workspace);
    let student = server.sign_in("student-01", made["accounts"][0]["password"].as_str().unwrap());
    let teacher = server.teacher();
    let ids = [("c", format!("#error {HTML}")), ("py", format!("print('''</script>{HTML}''')"))].map(
        |(ending, source)| {
            let program = json!({ "problem": "sum", "file": format!("{HTML}.{ending}"), "source": source });
            student.result(&student.post("/api/submissions", program).is(201).json()["id"])["id"].clone()
        },
    );
    student.post("/api/questions", json!({ "text": HTML })).is(201);
    let question = teacher.get("/api/questions").json()["questions"][0]["id"].clone();
    teacher.post("/api/teacher/answers", json!({ "question": question, "text": HTML })).is(200);
    teacher.post("/api/teacher/announcements", json!({ "text": HTML })).is(201);
    let appeal = json!({ "student": "student-01", "problem": "sum", "score": 1, "reason": HTML });
    teacher.post("/api/teacher/appeals", appeal).is(200);

    let pages = routes().into_iter().filter(|(method, route)| *method == "GET" && route != "/api/events");
    let reflected = "/submissions?student=%22%3E%3Cxss%3E&problem=%3Cxss%3E".to_owned();
    for path in pages.flat_map(|(_, route)| paths(&route, &ids)).chain([reflected]) {
        for reply in [student.get(&path), teacher.get(&path)] {
            assert!(reply.head.contains("x-content-type-options: nosniff"), "{path}");
            assert!(
                !reply.head.contains("text/html") || !reply.body.contains("<xss"),
                "{path}: {}",
                reply.body
            );
        }
    }
    for path in ["/questions", "/submissions", "/teacher/students", "/teacher/files/report.html"] {
        teacher.get(path).says("xss onx=1");
    }
    assert!(!workspace.read("marks/slips.html").contains("<xss"));
}
