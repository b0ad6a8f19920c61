//! Chromium, driven over WebDriver through a chromedriver of the test's own on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::eventually;

pub const DESKTOP: u32 = 1280;
pub const PHONE: u32 = 390;

pub struct Browser {
    driver: Child,
    port: u16,
    /// The path that commands go below.
    session: String,
    profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("TMPDIR", profile.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut driver = command.process_group(0).spawn().expect("chromedriver is on PATH");
        let said = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port = said
            .map_while(Result::ok)
            .find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        let port = port.expect("chromedriver names its port");
        let mut browser = Self { driver, port, session: "/session".into(), profile };

        let folder = format!("--user-data-dir={}", browser.profile.path().join("profile").display());
        let flags =
            "--headless --disable-gpu --disable-quic --disable-component-update --disable-dev-shm-usage";
        let mut flags: Vec<_> = flags.split(' ').chain([&*folder]).collect();
        flags.extend(geteuid().is_root().then_some("--no-sandbox"));
        let wanted = json!({ "goog:chromeOptions": { "args": flags } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        match self.try_post(path, &body) {
            Ok(answer) => answer,
            Err(fault) => panic!("{path} {body}: {}", fault["message"]),
        }
    }

    fn try_post(&self, path: &str, body: &Value) -> Result<Value, Value> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
        let (body, port, session) = (body.to_string(), self.port, &self.session);
        let head = format!(
            "POST {session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {}",
            body.len()
        );
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();

        let mut reply = BufReader::new(stream);
        let head: Vec<_> =
            reply.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head
            .iter()
            .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
        let mut answer: Value = serde_json::from_reader(reply.take(length.unwrap())).unwrap();
        let value = answer["value"].take();
        if head[0].contains(" 200 ") { Ok(value) } else { Err(value) }
    }

    pub fn open(&self, page: &Path, width: u32) {
        self.resize(width);
        self.visit(&format!("file://{}", page.display()));
    }

    pub fn resize(&self, width: u32) {
        let screen = json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.post(
            "/goog/cdp/execute",
            json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": screen }),
        );
    }

    #[track_caller]
    pub fn visit(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Opens a further tab, to which the commands go from now on.
    pub fn new_tab(&self) {
        let tab = self.post("/window/new", json!({ "type": "tab" }));
        self.post("/window", json!({ "handle": tab["handle"] }));
    }

    /// Says yes to the question that the page asks.
    #[track_caller]
    pub fn confirm(&self) {
        self.post("/alert/accept", json!({}));
    }

    /// The errors in the console since the last call, apart from requests that failed.
    pub fn errors(&self) -> Vec<Value> {
        let entries = self.post("/se/log", json!({ "type": "browser" }));
        let is_error = |entry: &&Value| entry["level"] == "SEVERE" && entry["source"] != "network";
        entries.as_array().unwrap().iter().filter(is_error).cloned().collect()
    }

    pub fn back(&self) {
        self.post("/back", json!({}));
    }

    #[track_caller]
    fn element(&self, selector: &str) -> String {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        // A live page may swap the element between finding it and clicking it.
        for _ in 0..5 {
            match self.try_post(&format!("{}/click", self.element(selector)), &json!({})) {
                Err(fault) if fault["error"] == "stale element reference" => {}
                Err(fault) => panic!("{selector}: {}", fault["message"]),
                Ok(_) => return,
            }
        }
        panic!("{selector} is swapped all the time");
    }

    #[track_caller]
    pub fn press(&self, selector: &str, keys: &str) {
        self.post(&format!("{}/value", self.element(selector)), json!({ "text": keys }));
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn retype(&self, selector: &str, keys: &str) {
        self.press(selector, &format!("\u{e009}a\u{e000}{keys}"));
    }

    /// Clicks once the link is there, and waits for what it leads `to`.
    #[track_caller]
    pub fn follow(&self, link: &str, to: &str) {
        self.wait_for(link);
        self.click(link);
        self.wait_for(to);
    }

    #[track_caller]
    pub fn press_and_confirm(&self, button: &str) {
        self.wait_for(button);
        self.click(button);
        self.confirm();
    }

    /// The value of a JavaScript expression, in which `all` lists the elements that fit a selector.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        let script = format!(
            "const all = (selector) => [...document.querySelectorAll(selector)]; return {expression}"
        );
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    /// The text of each element that fits.
    #[track_caller]
    pub fn texts(&self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.value(&format!("all({selector:?}).map((own) => own.textContent)")))
            .unwrap()
    }

    pub fn wait_for(&self, selector: &str) {
        eventually(selector, || !self.texts(selector).is_empty());
    }

    pub fn wait_for_text(&self, selector: &str, text: &str) {
        let is_there = || self.texts(selector).iter().any(|own| own.contains(text));
        eventually(&format!("`{text}` in {selector}"), is_there);
    }

    /// Asserts that the page does not scroll sideways, and that these elements lie within its width.
    #[track_caller]
    pub fn assert_fits(&self, selector: &str) {
        let edges = format!("all({selector:?}).map((own) => own.getBoundingClientRect().right)");
        assert_ne!(self.value(&edges), json!([]), "no {selector}");
        let widest =
            self.value(&format!("Math.max(document.documentElement.scrollWidth, ...{edges}) - innerWidth"));
        assert!(widest.as_f64().unwrap() <= 0.0, "{selector} or the page is {widest} px too wide");
    }

    /// Presses a copy button, and pastes what it gave.
    pub fn copied_by(&self, button: &str) -> Value {
        self.click(button);
        self.value("void document.body.append(document.createElement('textarea'))");
        self.press("textarea", "\u{e009}v");
        self.value("all('textarea').map((own) => (own.remove(), own.value))[0]")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // The group holds the browser too.
        let _ = kill_process_group(Pid::from_child(&self.driver), Signal::KILL);
        let _ = self.driver.wait();
    }
}
