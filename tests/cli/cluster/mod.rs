//! Grading through a real NATS server.

mod nats;

use serde_json::Value;

use self::nats::{Nats, Running, Worker};
use crate::manual::{blocks, shell};
use crate::serve::served::{RUNNING, Server, make_accounts};
use crate::support::{SUM_PY, Workspace, c, column, eventually, repository};

/// Students whose programs take a while. Every other one is right.
fn slow_class(count: usize) -> Workspace {
    let workspace = Workspace::with_sum("time = '5s'").with_own_cache();
    for student in 0..count {
        let program = format!("import time\ntime.sleep(0.4)\nprint({}) # {student}", 3 + student % 2);
        workspace.write(&format!("class/student-{student:02}/sum.py"), program);
    }
    workspace
}

fn grading(workspace: &Workspace, nats: &Nats) -> Running {
    Running::start(&mut workspace.command(&format!("grade class --json {}", nats.queue())), workspace)
}

#[track_caller]
fn finish(mut grading: Running, workspace: &Workspace, status: i32) -> Value {
    assert_eq!(grading.0.wait().unwrap().code(), Some(status), "{}", workspace.read("log"));
    serde_json::from_str::<Value>(&workspace.read("out")).unwrap()["students"].take()
}

#[track_caller]
fn assert_alternating(students: &Value, count: usize) {
    assert_eq!(column(students, "/total"), vec!["100 0"; count / 2].join(" "));
    assert_eq!(machines(students), vec!["lab"; count].join(" "));
}

/// The first part of the name of each student's machine.
fn machines(students: &Value) -> String {
    let name = |student: &Value| {
        let machine = student["results"][0]["environment"]["machine"].as_str().unwrap_or("none");
        machine.split(['-', ' ']).next().unwrap().to_owned()
    };
    students.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
}

fn by_worker(students: &Value) -> Vec<bool> {
    machines(students).split(' ').map(|name| name == "lab").collect()
}

fn without_measurements(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_measurements),
        Value::Object(fields) => {
            fields.retain(|key, _| !["time_ms", "memory_kib", "machine", "reused"].contains(&key.as_str()));
            fields.values_mut().for_each(without_measurements);
        }
        _ => {}
    }
}

#[test]
fn the_results_are_those_of_one_machine_and_the_server_is_left_empty() {
    let (nats, workspace) = (Nats::start(""), Workspace::new());
    let _workers = ["lab-1", "lab-2"].map(|name| nats.worker(name, ""));
    workspace.judge("init").exits(0);
    let talker = workspace.read("problems/lamp-search/solutions/wrong_answer/last_lit.c");
    workspace.write("testdata/class/student-01/lamp-search.c", talker);
    let grade = "grade testdata/class -p party -p hanoi -p lamp-search --fresh";
    let mut results = [workspace.json(&format!("{grade} {}", nats.queue()), 0), workspace.json(grade, 0)];
    // On a machine whose speed wavers, one of the workers may be let in only when the jobs are gone.
    assert!(results[0].to_string().contains("lab-"));
    results.iter_mut().for_each(without_measurements);
    assert_eq!(results[0], results[1]);
    assert!(nats.is_empty());
}

#[test]
fn a_worker_fetches_each_file_once_and_an_unchanged_class_needs_no_worker() {
    let (nats, workspace) = (Nats::start(""), slow_class(4));
    let (mut worker, mut reads) = (nats.worker("lab", ""), nats.listen("$JS.API.CONSUMER.CREATE.>"));
    workspace.write("problems/sum/1.in", "1 2\n".repeat(100_000));
    for change in ["", "#"] {
        workspace.write("class/student-00/sum.py", format!("{SUM_PY}{change}"));
        assert_alternating(&finish(grading(&workspace, &nats), &workspace, 0), 4);
    }
    // The input, and the description of the problem.
    assert_eq!(reads.heard().iter().filter(|read| read.to_string().contains("$O.")).count(), 2);
    worker.kill();
    assert_alternating(&finish(grading(&workspace, &nats), &workspace, 0), 4);
}

#[test]
fn a_result_too_large_for_a_message_arrives_whole() {
    let (nats, workspace) = (Nats::start("max_payload: 140KB"), Workspace::with_sum("").with_own_cache());
    let _worker = nats.worker("lab", "");
    for test in 2..=1000 {
        workspace
            .write(&format!("problems/sum/{test}.in"), "")
            .write(&format!("problems/sum/{test}.ans"), (test % 4).to_string());
    }
    workspace.write("class/student-01/sum.c", c(r#"puts("3");"#));
    let students = finish(grading(&workspace, &nats), &workspace, 0);
    assert_eq!((column(&students, "/total"), machines(&students)), ("25.1".into(), "lab".into()));
}

#[test]
fn a_killed_worker_a_restarted_server_and_a_restarted_grade_lose_nothing() {
    let (mut nats, workspace) = (Nats::start(""), slow_class(24));
    let [mut first, _second] = ["lab-1", "lab-2"].map(|name| nats.worker(name, ""));
    let mut replies = nats.listen("judge.*.replies.*");
    let interrupted = grading(&workspace, &nats);
    replies.next();
    first.kill();
    replies.next();
    nats.kill();
    nats.resume();
    let mut replies = nats.listen("judge.*.replies.*");
    (0..12).for_each(|_| drop(replies.next()));
    drop(interrupted);
    replies.next();
    assert_alternating(&finish(grading(&workspace, &nats), &workspace, 0), 24);
    // Only what was in flight at a stop is answered twice.
    assert!(replies.heard().len() < 20, "finished work was done again");
    assert!(nats.is_empty());
}

#[test]
fn a_server_that_comes_back_empty_gets_the_jobs_again() {
    let (mut nats, workspace) = (Nats::start(""), slow_class(8));
    let (_worker, mut replies) = (nats.worker("lab", ""), nats.listen("judge.*.replies.*"));
    let running = grading(&workspace, &nats);
    replies.next();
    nats.kill();
    std::fs::remove_dir_all(nats.home.path("data")).unwrap();
    nats.resume();
    assert_alternating(&finish(running, &workspace, 0), 8);
}

#[test]
fn a_job_that_keeps_killing_workers_is_an_error_and_takes_no_other_with_it() {
    let (nats, workspace) = (Nats::start(""), slow_class(4));
    let sign = format!("fatal-{}", nats.port);
    workspace.write("class/fatal/sum.c", c(&format!(r#"prctl(PR_SET_NAME, "{sign}"); sleep(5);"#)));
    let is_running = || {
        let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
        processes.any(|process| {
            std::fs::read_to_string(process.path().join("comm")).is_ok_and(|name| name.trim() == sign)
        })
    };
    let running = grading(&workspace, &nats);
    for _ in 0..3 {
        let mut worker = nats.worker("lab", "");
        eventually("the fatal job", is_running);
        worker.kill();
        eventually("its end", || !is_running());
    }
    let _worker = nats.worker("lab", "");
    let students = finish(running, &workspace, 2);
    assert_eq!(column(&students, "/total"), "null 100 0 100 0");
    assert!(workspace.read("log").contains("3 workers in turn stopped while they had class/fatal/sum.c"));
}

#[test]
fn two_contests_share_a_server() {
    let nats = Nats::start("");
    let (_worker, [one, other]) = (nats.worker("lab", ""), [slow_class(4), slow_class(4)]);
    other.write("problems/sum/1.ans", "4");
    let [first, second] = [&one, &other].map(|workspace| grading(workspace, &nats));
    assert_alternating(&finish(first, &one, 0), 4);
    assert_eq!(column(&finish(second, &other, 0), "/total"), "0 100 0 100");
    assert!(nats.is_empty());
}

#[test]
fn a_worker_with_another_compiler_gets_only_the_other_languages() {
    let (nats, workspace) = (Nats::start(""), slow_class(1));
    let settings =
        "[languages.python]\nversion = ['-c', 'print(\"Python 0\")']\n[languages.pascal]\nreads = []";
    let worker = nats.worker("lab", settings);
    workspace.write("class/student-02/sum.pas", "begin writeln(3) end.");
    workspace.write("class/student-01/sum.c", c(r#"puts("3");"#));
    let ran = workspace.judge(&format!("grade class --json --wait 8s {}", nats.queue())).exits(0);
    assert_eq!(column(&ran.json()["students"], "/total"), "100 100 100");
    assert_eq!(by_worker(&ran.json()["students"]), [false, true, false]);
    ran.says("is kept out: its Python is `Python 0`, not `Python 3")
        .says("gives Pascal other `reads`")
        .says("need Python `Python 3")
        .says("after 8 s they will be graded here");
    assert!(worker.home.read("log").contains("kept out of a contest"));
}

#[test]
fn a_worker_of_another_pace_or_release_is_kept_out() {
    let (nats, workspace) = (Nats::start(""), slow_class(1));
    let (mut calls, running) = (nats.listen("judge.call"), grading(&workspace, &nats));
    let mut call = calls.next();
    call["number"] = 9.into();
    drop(running);
    let _worker = nats.worker("lab", "");
    let micros = call["pace"]["micros"].as_u64().unwrap();
    for (key, value, objection) in [
        ("/pace/micros", Value::from(micros / 3), "times slower"),
        ("/pace/micros", Value::from(micros * 3), "times faster"),
        ("/release", Value::from("0.0.1"), "not 0.0.1"),
    ] {
        let mut call = call.clone();
        *call.pointer_mut(key).unwrap() = value;
        let answer = nats.ask("judge.call", &call.to_string());
        assert!(
            answer["lanes"] == Value::Array(Vec::new())
                && answer["objections"].to_string().contains(objection),
            "{answer}"
        );
    }
}

#[test]
fn a_time_near_the_limit_and_a_workers_fault_are_settled_on_the_grading_machine() {
    let (nats, workspace) = (Nats::start(""), Workspace::with_sum("").with_own_cache());
    let version = crate::support::Ran::of(workspace.program("fpc").arg("-iW")).stdout;
    let mut worker =
        nats.worker("lab", &format!("[languages.pascal]\ntool = 'echo'\nversion = [{version:?}]"));
    workspace.write("class/far/sum.c", c(r#"puts("3");"#));
    workspace.write("class/near/sum.c", c(r#"while (clock() < CLOCKS_PER_SEC * 0.85); puts("3");"#));
    workspace.write("class/pascal/sum.pas", "begin writeln(3) end.");
    let students = finish(grading(&workspace, &nats), &workspace, 0);
    assert_eq!(
        (column(&students, "/total"), by_worker(&students)),
        ("100 100 100".into(), vec![true, false, false])
    );
    assert!(workspace.read("log").contains("sum.pas is graded here, since the worker lab"));
    worker.kill();
    std::fs::remove_dir_all(workspace.path("class/pascal")).unwrap();
    assert_eq!(workspace.judge(&format!("grade class {}", nats.queue())).exits(0).stderr, "");
}

#[test]
fn a_library_that_only_one_machine_has_changes_no_mark() {
    let (nats, workspace) = (Nats::start(""), Workspace::with_sum("").with_own_cache());
    let (library, home) = (Workspace::new(), Workspace::new().with_own_cache());
    library.write("rare.py", "").write("rare.h", "");
    let folder = library.path("").display().to_string();
    let language = |id, variable| {
        format!("[languages.{id}]\nenvironment = ['{variable}={folder}']\nreads = ['{folder}']\n")
    };
    for place in [&workspace, &home] {
        place.write("judge.toml", language("python", "PYTHONPATH") + &language("c", "CPATH"));
    }
    home.write("other/atcoder.py", "");
    let _worker = Worker::start(
        home,
        &format!("hostname lab; mount --bind other {folder}; exec $JUDGE worker {}", nats.queue()),
    );
    for name in ["atcoder", "math", "rare"] {
        workspace.write(&format!("class/{name}/sum.py"), format!("import {name}\nprint(3)"));
    }
    workspace.write("class/with-header/sum.c", "#include <rare.h>\n".to_owned() + &c(r#"puts("3");"#));
    let students = finish(grading(&workspace, &nats), &workspace, 0);
    assert_eq!(column(&students, "/total"), "0 100 100 100");
    assert_eq!(by_worker(&students), [false, true, false, false]);
}

#[test]
fn a_source_is_adapted_once() {
    let (nats, workspace) = (Nats::start(""), Workspace::with_sum("").with_own_cache());
    let _worker = nats.worker("lab", "");
    workspace.write("judge.toml", "[languages.python]\nreplace = { '2' = '2 + 1' }");
    workspace.write("class/student-00/sum.py", "print(2)").write("class/student-01/sum.py", "print(1)");
    assert_alternating(&finish(grading(&workspace, &nats), &workspace, 0), 2);
}

#[test]
fn a_worker_asks_nothing_of_a_contest_that_is_over() {
    let (nats, [long, short]) = (Nats::start(""), [slow_class(16), slow_class(2)]);
    let (_worker, mut replies) = (nats.worker("lab", ""), nats.listen("judge.*.replies.*"));
    let running = grading(&long, &nats);
    replies.next();
    assert_alternating(&finish(grading(&short, &nats), &short, 0), 2);
    let stream = nats.ask("$JS.API.STREAM.NAMES", "")["streams"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .find(|name| name.starts_with("judge-"))
        .map(String::from);
    let stream = stream.unwrap_or("none".into());
    let [mut own, mut all] =
        [&stream, "*"].map(|stream| nats.listen(&format!("$JS.API.CONSUMER.MSG.NEXT.{stream}.*")));
    assert_alternating(&finish(running, &long, 0), 16);
    assert!(all.heard().len() <= own.heard().len());
}

#[test]
fn without_the_server_the_rest_is_graded_here() {
    let (mut nats, workspace) = (Nats::start(""), slow_class(2));
    let mut calls = nats.listen("judge.call");
    let mut command = workspace.command(&format!("grade class --json --wait 2s {}", nats.queue()));
    let running = Running::start(&mut command, &workspace);
    calls.next();
    nats.kill();
    assert_eq!(column(&finish(running, &workspace, 0), "/total"), "100 0");
    assert!(workspace.read("log").contains("graded here"));
}

#[test]
fn the_documented_set_up_works_and_keeps_its_password() {
    let mut nats = Nats::reserve();
    let local = |block: &String| {
        block
            .replace("judge-server", "localhost")
            .replace("0.0.0.0", "127.0.0.1")
            .replace("4222", &nats.port.to_string())
    };
    let steps: Vec<_> = blocks(&repository().join("docs/cluster.md"), "sh").iter().map(local).collect();
    let [_, configure, serve, work, grade] = &steps[..] else { panic!("the page has other steps") };
    shell(&nats.home, configure);
    assert_eq!(serve, "nats-server --config nats.conf\n");
    nats.resume();
    let (workspace, home, password) =
        (slow_class(2), Workspace::new().with_own_cache(), nats.home.read("password"));
    for place in [&workspace, &home] {
        place.write("password", &password).write("server.pem", nats.home.read("server.pem"));
    }
    let worker = Worker::start(home, &work.replace("judge worker", "hostname lab; exec $JUDGE worker"));
    workspace.write(
        "class/student-01/sum.py",
        "import os\nraise KeyError([v for k, v in os.environ.items() if 'NATS' in k] or 'none')",
    );
    shell(&workspace, &format!("set +x; {grade}")).says("KeyError: 'none'");
    let stored = workspace.read("marks/results.json");
    assert!(stored.contains("\"lab (") && !(stored + &worker.home.read("log")).contains(password.trim()));

    let attempt = |credentials: &str, certificate: &str| {
        let mut command =
            workspace.command(&format!("grade class --queue nats://{credentials}@localhost:{}", nats.port));
        let ran = crate::support::Ran::of(command.env("NATS_CA", certificate));
        assert!(!format!("{ran:?}").contains(credentials.trim_start_matches("judge:")), "{ran:?}");
        ran
    };
    let right = format!("judge:{}", password.trim());
    attempt(&right, "server.pem").exits(0);
    attempt("judge:mistyped", "server.pem").exits(2).says("refuses these credentials");
    attempt("judge:9876/mistyped", "server.pem").exits(2).says("NATS_PASSWORD");
    attempt(&right, "").exits(2).says("NATS_CA");
}

#[test]
fn a_served_upload_is_graded_by_a_worker() {
    let (nats, workspace) = (Nats::start(""), Workspace::with_sum("").with_own_cache());
    let _worker = nats.worker("lab", "");
    workspace.write("judge.toml", format!("{RUNNING}feedback = 'marks'"));
    let passwords = make_accounts(&workspace, 2);
    let server =
        Server::of(workspace.command(&format!("serve --listen 127.0.0.1:0 --json {}", nats.queue())));
    for (id, program, score) in [("student-01", SUM_PY, 100.0), ("student-02", "print(4)", 0.0)] {
        assert_eq!(server.sign_in(id, &passwords[id]).graded("sum.py", program)["score"], score);
    }
    assert_alternating(&workspace.json("marks marks", 0)["students"], 2);
}
