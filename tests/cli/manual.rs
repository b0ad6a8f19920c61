//! The manual tells the truth: its commands run, and its tables and copies match the source.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Ran, SUM_PY, Workspace, repository, zip};

/// `run`, `stress` and `audit` are shown on wrong programs. Of Cargo's commands, only `cargo run` is one of ours. A server
/// listens on loopback, and is stopped once it has started.
const PRELUDE: &str = r#"
serve() { coproc { exec "$JUDGE" $(sed 's/--lan\b//' <<<"$*") --listen 127.0.0.1:0; }; read <&$COPROC && kill $! && wait $!; }
judge() { if [ $1 = serve ]; then serve "$@" || exit; return; fi; "$JUDGE" "$@" && return; status=$?; [[ $status = 1 && $1 =~ ^(run|stress|audit)$ ]] || exit $status; }
cargo() { if [ $1 = run ]; then judge "${@:4}"; fi; }
set -ex
"#;

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let files = repository().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = files.filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect();
    pages.sort();
    pages
}

fn pages() -> Vec<PathBuf> {
    [vec![repository().join("README.md")], pages_in("docs")].concat()
}

fn guides() -> Vec<PathBuf> {
    [pages_in("docs/guides/en"), pages_in("docs/guides/vi")].concat()
}

/// A page's code blocks in order, each with its language.
fn all_blocks(page: &Path) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(page).unwrap();
    let events: Vec<_> = Parser::new(&text).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))), Event::Text(code)] => {
            Some((kind.to_string(), code.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

/// A page's code blocks in one language.
#[cfg(feature = "cluster")]
pub fn blocks(page: &Path, language: &str) -> Vec<String> {
    all_blocks(page).into_iter().filter(|(kind, _)| kind == language).map(|(_, code)| code).collect()
}

/// Runs a page's commands in order, holds them to any output that it shows, and returns their number.
fn follow(workspace: &Workspace, page: &Path) -> usize {
    let mut count = 0;
    for (kind, block) in all_blocks(page) {
        match &*kind {
            "sh" => drop(shell(workspace, &block.replace("~/", "home/"))),
            "console" => {
                let (command, printed) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                assert_eq!(shell(workspace, command).stdout, printed, "{page:?}");
            }
            _ => continue,
        }
        count += block.matches("judge ").count();
    }
    count
}

#[track_caller]
pub fn shell(workspace: &Workspace, script: &str) -> Ran {
    let mut bash = workspace.program("bash");
    bash.args(["-c", &format!("{PRELUDE}{script}")]).env("JUDGE", env!("CARGO_BIN_EXE_judge"));
    Ran::of(&mut bash).exits(0)
}

/// The files that the examples name.
fn reader_s_files() -> Workspace {
    let workspace = Workspace::new();
    workspace.judge("init").exits(0);
    let party = workspace.read("testdata/class/student-09/party.cpp");
    workspace
        .write("class/student-09/party.cpp", &party)
        .write("class.zip", zip(&[("student-09/party.cpp", &party)]));

    let themis = [
        ("Tasks/TONG/Test1/TONG.INP", "1 2"),
        ("Tasks/TONG/Test1/TONG.OUT", "3"),
        ("Contestants/student-01/TONG.py", "open('TONG.OUT', 'w').write('3')"),
    ];
    let package = [
        ("problem.yaml", "limits: {time_limit: 1}"),
        ("data/secret/1.in", "1 2"),
        ("data/secret/1.ans", "3"),
        ("submissions/accepted/sum.py", SUM_PY),
    ];
    workspace.write("thi-thu.contest", zip(&themis)).write("sum.zip", zip(&package));
    workspace.write("sum.cpp", "int main() {}");
    for (folder, files) in
        [("", &themis[..]), ("contest/problems/sum/", &package), ("packages/sum/", &package)]
    {
        for (name, contents) in files {
            workspace.write(&format!("{folder}{name}"), contents);
        }
    }
    let mut list = rust_xlsxwriter::Workbook::new();
    list.add_worksheet().write_column(0, 0, ["SBD", "student-01", "student-09"]).unwrap();
    list.save(workspace.path("lop.xlsx")).unwrap();
    workspace
}

#[test]
fn every_command_in_the_manual_runs() {
    let (workspace, mut count) = (reader_s_files(), 0);
    // The tests of the cluster run its page.
    for page in pages().into_iter().filter(|page| !page.ends_with("cluster.md")) {
        count += follow(&workspace, &page);
    }
    assert!(count > 20, "only {count} commands were found");
    assert!(workspace.read("home/.local/share/man/man1/judge.1").contains("\\-\\-class\\-list"));
    let complete = "source home/.local/share/bash-completion/completions/judge
        COMP_WORDS=(judge grade --wat) COMP_CWORD=2; _judge judge --wat grade; echo $COMPREPLY";
    assert_eq!(shell(&workspace, complete).stdout, "--watch\n");
}

#[test]
fn each_guide_works_from_an_empty_folder_in_both_languages() {
    let counts: Vec<_> = guides().iter().map(|guide| follow(&Workspace::new(), guide)).collect();
    let (english, vietnamese) = counts.split_at(5);
    assert!(english == vietnamese && !counts.contains(&0), "{counts:?}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for page in [pages(), guides()].concat() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(page.with_file_name(file).exists(), "{dest_url} in {page:?}");
            }
        }
    }
}

#[test]
fn the_copies_of_the_schemas_are_current() {
    for file in ["judge", "problem"] {
        let copy =
            std::fs::read_to_string(repository().join(format!("docs/schemas/{file}.schema.json"))).unwrap();
        let current = Workspace::new().judge(&format!("schema {file}")).exits(0).stdout;
        assert!(copy == current, "write it again with `judge schema {file}`");
    }
}
