//! Accounts, signing in, and bad requests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::served::{Client, RUNNING, Reply, Server, TEACHERS_PASSWORD, make_accounts};
use crate::classroom::contents;
use crate::support::{Ran, SUM_PY, Workspace, column, eventually};

fn running() -> Workspace {
    let workspace = Workspace::with_sum("");
    workspace.write("judge.toml", RUNNING);
    workspace
}

/// With a student who is signed in.
fn served() -> (Workspace, Server, Client) {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 1), Server::start(&workspace));
    let student = server.sign_in("student-01", &passwords["student-01"]);
    (workspace, server, student)
}

fn try_password(server: &Server, id: &str, password: &str) -> Reply {
    server.stranger().post("/api/login", json!({ "id": id, "password": password }))
}

#[test]
fn passwords_stay_unless_they_are_reset() {
    let workspace = running();
    let (first, server) = (make_accounts(&workspace, 2), Server::start(&workspace));
    let [one, two] = ["student-01", "student-02"].map(|id| server.sign_in(id, &first[id]));
    let added = make_accounts(&workspace, 3);
    assert_eq!(Vec::from_iter(added.keys()), ["student-03"]);
    server.sign_in("student-03", &added["student-03"]);
    server.sign_in(" STUDENT-01 ", &first["student-01"]);

    let reset = workspace.json("accounts list.csv --reset student-01", 0);
    let new = reset["accounts"][0]["password"].as_str().unwrap();
    assert_eq!(column(&reset["accounts"], "/password"), format!("{new} null null"));
    server.sign_in("student-01", new).get("/api/problems").is(200);
    try_password(&server, "student-01", &first["student-01"]).is(401);
    one.get("/api/problems").is(401);
    two.get("/api/problems").is(200);
    workspace.judge("accounts list.csv --reset student-09").exits(2).says("student-09");
}

#[test]
fn only_the_slips_hold_passwords() {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 2), Server::start(&workspace));
    let (teacher, slips) = (server.teacher(), workspace.path("marks/slips.html"));
    for (id, password) in &passwords {
        assert!([id, password].iter().all(|text| workspace.read("marks/slips.html").contains(*text)));
    }
    assert_eq!(slips.metadata().unwrap().permissions().mode() & 0o077, 0);
    for name in ["slips.html", "report/../slips.html", "report/..%2Fslips.html", ".server-key"] {
        teacher.get(&format!("/teacher/files/{name}")).is(404);
    }
    let reset = teacher.post("/api/teacher/reset-password", json!({ "student": "student-02" })).json();
    let reset = reset["password"].as_str().unwrap();
    server.sign_in("student-02", reset);
    drop(server);

    std::fs::remove_file(slips).unwrap();
    let stored = contents(&workspace.path("marks")).into_values().flatten().collect::<Vec<_>>().concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.matches("$argon2id$").count() >= 4);
    let history = workspace.judge("marks history --json").stdout;
    for password in passwords.values().map(String::as_str).chain([reset, TEACHERS_PASSWORD]) {
        assert!(!stored.contains(password) && !history.contains(password));
    }
}

#[test]
fn a_class_signs_in_at_once_and_guesses_lock_nobody_out() {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 40), Server::start(&workspace));
    std::thread::scope(|scope| {
        for (id, password) in &passwords {
            scope.spawn(|| server.sign_in(id, password).get("/api/contest").is(200).says(id));
        }
        for _ in 0..20 {
            scope.spawn(|| try_password(&server, "student-01", "wrong").is(401));
        }
    });
    server.sign_in("student-01", &passwords["student-01"]);
    assert_eq!(try_password(&server, "nobody", "wrong").body, try_password(&server, "student-02", "").body);
}

#[test]
fn a_flood_of_guesses_at_one_account_does_not_go_before_another_account() {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 2), Server::start(&workspace));
    // From now on this student's tries are slowed, like the guesses.
    (0..5).for_each(|_| drop(try_password(&server, "student-02", "wrong").is(401)));
    let guess = json!({ "id": "student-01", "password": "wrong" }).to_string();
    let send = |_| server.stranger().send("POST", "/api/login", "", guess.as_bytes()).unwrap();
    let guesses: Vec<_> = (0..300).map(send).collect();
    let is_answered = |guess: &&TcpStream| guess.set_nonblocking(true).and(guess.peek(&mut [0])).is_ok();
    let answered = || guesses.iter().filter(is_answered).count();
    // By now all the guesses stand in the queue.
    eventually("slowed guesses", || answered() > 15);
    server.sign_in("student-02", &passwords["student-02"]);
    assert!(answered() < 250);
}

#[test]
fn the_teachers_link_works_once_and_a_new_one_resets_the_password() {
    let (workspace, server, _) = served();
    let (link, stranger) =
        (server.teacher_url.strip_prefix(&server.url).unwrap().to_owned(), server.stranger());
    let set = |server: &Server, link: &str, password: &str| {
        let token = link.split_once("token=").unwrap().1;
        server.stranger().post("/api/setup", json!({ "token": token, "password": password }))
    };
    try_password(&server, "teacher", "").is(401);
    set(&server, "token=", "another password").is(403);
    stranger.get(&link).is(200);
    set(&server, &link, "short").is(400);
    let token = server.teacher().token;
    stranger.get(&link).is(403);
    set(&server, &link, "another password").is(403);
    drop(server);

    let server = Server::start(&workspace);
    let earlier = Client { token, ..server.stranger() };
    earlier.get("/teacher").is(200);
    server.sign_in("teacher", TEACHERS_PASSWORD);
    set(&server, &link, "another password").is(403);
    set(&server, &server.teacher_url, "another password").is(200);
    earlier.get("/api/teacher/overview").is(401);
    try_password(&server, "teacher", TEACHERS_PASSWORD).is(401);
    server.sign_in("teacher", "another password").get("/teacher").is(200);
}

#[test]
fn a_cookie_changes_things_only_from_the_servers_own_pages() {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 1), Server::start(&workspace));
    let signed_in = try_password(&server, "student-01", &passwords["student-01"]).is(200);
    let set = signed_in.head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap();
    assert!(
        set.contains("httponly") && set.contains("samesite=strict") && !set.contains("; secure"),
        "{set}"
    );
    let (name, token) = (set.split('=').next().unwrap(), signed_in.json()["token"].clone());
    let cookie = format!("Cookie: {name}={}\r\n", token.as_str().unwrap());
    let ask = |method, path, headers: &str| {
        server
            .stranger()
            .request(method, path, &format!("{cookie}{headers}"), br#"{"text": "Why?"}"#)
            .unwrap()
    };
    for origin in
        ["", "Origin: null\r\n", "Origin: http://elsewhere.invalid\r\n", "Origin: http://127.0.0.1\r\n"]
    {
        ask("POST", "/api/questions", origin).is(403);
    }
    ask("POST", "/api/questions", &format!("Origin: {}\r\n", server.url)).is(201);
    assert_eq!(column(&ask("GET", "/api/questions", "").json()["questions"], "/text"), "Why?");
    ask("GET", "/api/logout", "").is(405);

    for path in ["/", "/login", "/problems/sum", "/nowhere"] {
        let head = ask("GET", path, "").head;
        let policy = head.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
        assert!(
            policy.contains("default-src 'none'") && policy.contains("frame-ancestors 'none'"),
            "{policy}"
        );
        for (rule, sources) in policy.split("; ").map(|rule| rule.split_once(' ').unwrap()) {
            assert!(sources.split(' ').all(|own| own.starts_with('\'') || own == "data:"), "{policy}");
            assert!(rule == "style-src" || !sources.contains("unsafe-inline"), "{policy}");
        }
        assert!(head.contains("cache-control: no-store"), "{head}");
    }
}

#[test]
fn a_missing_or_altered_token_is_refused() {
    let (_workspace, server, student) = served();
    let own = student.token.unwrap();
    // The first part is the account in Base64, and the second the expiry.
    let as_teacher = format!("dGVhY2hlcg.{}", own.split_once('.').unwrap().1);
    server.teacher();
    for token in [None, Some("..".into()), Some(as_teacher), Some(own.replacen('.', ".9", 1))] {
        let reply = Client { token, ..server.stranger() }.get("/api/problems").is(401);
        assert!(reply.head.contains("www-authenticate: bearer") && reply.json()["error"].is_string());
    }
    assert!(server.stranger().get("/").is(303).head.contains("location: /login"));
}

#[test]
fn bad_uploads_are_refused_in_the_students_language() {
    let (_workspace, _server, student) = served();
    let program =
        |file, source: &str| json!({ "problem": "sum", "file": file, "source": source }).to_string();
    for (body, status, words) in [
        (program("sum.docx", "text"), 400, ["is not a source file", "không phải tệp mã nguồn"]),
        (program("sum.py", " "), 400, ["is empty", "đang trống"]),
        (program("sum.py", &"#".repeat((1 << 20) + 1)), 413, ["too large", "quá lớn"]),
        (program("sum.py", &"#".repeat(5 << 20)), 413, ["too large", "quá lớn"]),
        ("{\"problem\": ".into(), 400, ["not valid JSON", "không phải JSON"]),
        ("{\"problem\": 1}".into(), 400, ["wrong type", "sai kiểu"]),
    ] {
        for (lang, words) in ["en-GB,en", "vi-VN,vi;q=0.9"].into_iter().zip(words) {
            let headers = format!("Accept-Language: {lang}\r\n");
            student
                .request("POST", "/api/submissions", &headers, body.as_bytes())
                .unwrap()
                .is(status)
                .says(words);
        }
    }
    // The refusal does not wait for the terabyte.
    Reply::read(half_sent(&student, 1 << 40)).unwrap().is(413);
    assert_eq!(student.get("/api/submissions").json()["submissions"], json!([]));
}

/// An upload of which only the first byte is sent.
fn half_sent(client: &Client, length: u64) -> TcpStream {
    let (mut stream, token) = (TcpStream::connect(&client.address).unwrap(), client.token.as_ref().unwrap());
    stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    let head = format!("Host: here\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}");
    write!(stream, "POST /api/submissions HTTP/1.1\r\n{head}\r\n\r\n{{").unwrap();
    stream
}

#[test]
fn stalled_connections_hold_nobody_up_and_are_ended() {
    let workspace = running();
    let (passwords, server) = (make_accounts(&workspace, 2), Server::start(&workspace));
    let [slow, other] = ["student-01", "student-02"].map(|id| server.sign_in(id, &passwords[id]));
    let upload = half_sent(&slow, 100);
    let more: Vec<_> = (0..20).map(|_| half_sent(&slow, 100)).collect();
    let mut silent: Vec<_> = (0..50).map(|_| TcpStream::connect(&slow.address).unwrap()).collect();
    silent[0].write_all(b"GET / HT").unwrap();
    other.graded("sum.py", SUM_PY);
    for mut stream in silent {
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    drop(more);
    Reply::read(upload).unwrap().is(408);
}

#[test]
fn a_mistake_in_the_contest_is_named_before_anything_is_made() {
    for (line, words) in [
        ("durration = '1h'", "did you mean `duration`?"),
        ("feedback = 'sample'", "samples"),
        ("duration = 'soon'", "soon"),
        ("freeze = '1h'", "duration"),
    ] {
        let workspace = Workspace::with_sum("");
        workspace.write("judge.toml", format!("[contest]\n{line}\n"));
        workspace.judge("serve --listen 127.0.0.1:0").exits(2).says("judge.toml:2").says(words);
        assert!(!workspace.path("marks").exists());
    }
}

#[test]
fn it_serves_https() {
    let workspace = running();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem \
        -subj /CN=room -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    Ran::of(workspace.program("openssl").args(request.split_whitespace())).exits(0);
    let serve = |files: &str| format!("serve --listen 127.0.0.1:0 {files}");
    workspace.judge(&serve("--tls-cert key.pem --tls-key key.pem")).exits(2).says("no certificate");
    workspace.judge(&serve("--tls-cert cert.pem --tls-key cert.pem")).exits(2).says("no private key");
    let passwords = make_accounts(&workspace, 1);
    let server = Server::of(workspace.command(&serve("--tls-cert cert.pem --tls-key key.pem --json")));
    assert!(server.url.starts_with("https://") && server.teacher_url.starts_with("https://"));
    assert!(server.stranger().request("GET", "/login", "", b"").is_none());

    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(workspace.read("cert.pem").as_bytes()).unwrap()).unwrap();
    #[expect(deprecated, reason = "only one provider is built, so there is no other to choose")]
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let connection = ClientConnection::new(Arc::new(config), "127.0.0.1".try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(connection, TcpStream::connect(server.stranger().address).unwrap());
    let body = json!({ "id": "student-01", "password": passwords["student-01"] }).to_string();
    let head = format!("Host: here\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(stream, "POST /api/login HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("; Secure"), "{answer}");
}

#[test]
fn the_demo_needs_no_files_and_leaves_none() {
    let workspace = Workspace::new();
    std::fs::create_dir(workspace.path("tmp")).unwrap();
    let mut command = workspace.command("serve --demo --listen 127.0.0.1:0 --json");
    let process = command.env("TMPDIR", workspace.path("tmp")).stdout(Stdio::piped()).spawn().unwrap();
    let (mut server, mut line) =
        (Server { process, url: String::new(), teacher_url: String::new() }, String::new());
    BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let said: Value = serde_json::from_str(&line).unwrap();
    server.url = said["url"].as_str().unwrap().into();
    let student = server.sign_in("student-01", said["accounts"][0]["password"].as_str().unwrap());
    let problems = student.get("/api/problems").is(200).json();
    let problem = problems["problems"][0]["id"].as_str().unwrap();
    student.get(&format!("/problems/{problem}")).is(200);
    assert_eq!(student.graded(&format!("{problem}.py"), "exit(3)")["verdict"], "RE");
    student.get("/api/scoreboard").is(200).says("student-03");

    let id = rustix::process::Pid::from_child(&server.process);
    rustix::process::kill_process(id, rustix::process::Signal::TERM).unwrap();
    assert!(server.process.wait().unwrap().success());
    let left = std::fs::read_dir(workspace.path("tmp")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!left.into_iter().any(|name| name.to_string_lossy().starts_with("judge-demo-")));
    assert!(!workspace.path("marks").exists());
}
