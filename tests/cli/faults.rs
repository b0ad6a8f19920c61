//! The grader's own troubles: kills, a full disk, a damaged or crowded cache, oversized files.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::containment::is_running;
use crate::support::{Ran, Workspace, c, column};

const MARKS: &str = "100 50 0";

/// Three students on twelve generated tests, whose contents depend on `version`.
fn contest(version: usize) -> Workspace {
    let workspace = Workspace::new().with_own_cache();
    let solving =
        |shown: &str| c(&format!("long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\", {shown});"));
    workspace.write("problems/sum/gen.c", c("printf(\"%s %s %9999s\", argv[1], argv[2], \"\");"));
    workspace
        .write("problems/sum/solutions/accepted/sum.c", solving("a + b"))
        .write("class/a/sum.c", solving("b + a"));
    workspace.write("class/b/sum.c", solving("a % 2 ? a + b : 0")).write("class/c/sum.c", "broken");
    set_version(&workspace, version);
    workspace
}

fn set_version(workspace: &Workspace, version: usize) {
    let entry = |name: &str, first: usize| {
        format!("[[generate]]\nname = '{name}'\ncount = 6\nprogram = 'gen.c'\nargs = [{first}]\n")
    };
    workspace.write(
        "problems/sum/problem.toml",
        entry("odd", 2 * version + 1) + &entry(&format!("even{version}"), 2),
    );
}

fn marks(workspace: &Workspace) -> String {
    column(&workspace.json("grade class", 0)["students"], "/total")
}

/// Every file below `folder`, hidden ones included.
fn files(workspace: &Workspace, folder: &str) -> Vec<std::path::PathBuf> {
    let entries =
        walkdir::WalkDir::new(workspace.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

#[test]
fn after_a_kill_at_any_moment_the_next_run_gives_the_same_marks_and_tests() {
    let tests = |workspace: &Workspace| {
        let named = files(workspace, "testdata").into_iter().map(|path| {
            (path.strip_prefix(workspace.path("")).unwrap().to_owned(), std::fs::read(path).unwrap())
        });
        named.collect::<Vec<_>>()
    };
    let started = Instant::now();
    let undisturbed = [0, 1].map(|version| {
        Some(contest(version)).filter(|clean| marks(clean) == MARKS).map(|clean| tests(&clean)).unwrap()
    });
    let (cold, workspace, mut random) = (started.elapsed() / 2, contest(0), ChaCha8Rng::seed_from_u64(1));
    let (mut interrupted, mut round) = (0, 0);
    while interrupted < 100 {
        round += 1;
        set_version(&workspace, round % 2);
        let from_nothing = round % 10 == 0 && std::fs::remove_dir_all(workspace.path("cache")).is_ok();
        let mut command = workspace
            .command(["gen", "grade class --fresh", "grade class --fresh --sandbox landlock"][round % 3]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(
            cold.mul_f64(f64::from(random.next_u32() % 1000) / if from_nothing { 1e3 } else { 8e3 }),
        );
        child.kill().unwrap();
        interrupted += usize::from(child.wait().unwrap().code().is_none());
        assert_eq!(marks(&workspace), MARKS, "round {round}");
        assert!(
            tests(&workspace) == undisturbed[round % 2],
            "round {round}: {:#?}",
            files(&workspace, "testdata")
        );
    }
}

#[test]
fn no_program_outlives_an_interrupted_grader() {
    let (workspace, name) = (Workspace::with_sum("time = '20s'"), format!("spin-{}", std::process::id()));
    workspace.write("sum.c", c(&format!("prctl(PR_SET_NAME, \"{name}\"); fork(); sleep(30);")));
    let eventually = |running: bool| {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_running(&name) == running
        })
    };
    for signal in [rustix::process::Signal::KILL, rustix::process::Signal::TERM] {
        for mut command in workspace.in_every_sandbox("run sum.c") {
            let mut child = command.spawn().unwrap();
            assert!(eventually(true));
            rustix::process::kill_process(rustix::process::Pid::from_child(&child), signal).unwrap();
            child.wait().unwrap();
            assert!(eventually(false));
        }
    }
}

#[test]
fn two_graders_share_a_cache_and_a_workspace() {
    let workspace = contest(0);
    for version in 0..4 {
        set_version(&workspace, version);
        std::thread::scope(|scope| {
            let graders = [(); 2].map(|()| scope.spawn(|| marks(&workspace)));
            assert_eq!(graders.map(|grader| grader.join().unwrap()), [MARKS; 2]);
        });
    }
}

#[test]
fn a_damaged_cache_changes_no_mark() {
    let workspace = contest(0);
    let damages: [fn(Vec<u8>) -> Vec<u8>; 4] = [
        |bytes| bytes[..bytes.len() / 2].into(),
        |bytes| bytes.iter().map(|byte| byte ^ 0x55).collect(),
        |bytes| {
            bytes
                .iter()
                .enumerate()
                .map(|(at, byte)| if at > 4096 && at % 97 == 0 { !byte } else { *byte })
                .collect()
        },
        |bytes| bstr::ByteSlice::replace(&bytes[..], b"credit\xcb\0\0", b"credit\xcb\x3f\xf0"),
    ];
    for damage in damages {
        assert_eq!(marks(&workspace), MARKS);
        for file in files(&workspace, "cache") {
            std::fs::write(&file, damage(std::fs::read(&file).unwrap())).unwrap();
        }
        assert_eq!(marks(&workspace), MARKS);
        assert_eq!(column(&workspace.json("grade class --fresh", 0)["students"], "/total"), MARKS);
    }
}

#[test]
fn a_full_disk_is_an_error_and_never_a_zero() {
    for (folder, size, mode) in [
        ("cache", "16k", "namespaces"),
        ("cache", "300k", "namespaces"),
        ("cache", "2m", "landlock"),
        ("testdata", "40k", "namespaces"),
    ] {
        let workspace = contest(0);
        // The small disk exists only inside this command's own mount namespace.
        let script = format!(
            "mkdir {folder} && mount -t tmpfs -o size={size} none {folder} && exec \"$0\" grade class --json --sandbox {mode}"
        );
        let mut command = Command::new("unshare");
        command.args(["-Urm", "sh", "-c", &script, env!("CARGO_BIN_EXE_judge")]);
        let ran = Ran::of(command.current_dir(workspace.path("")).env("JUDGE_CACHE_DIR", "cache"))
            .exits(2)
            .says("free some space");
        for (student, mark) in ran.json()["students"].as_array().into_iter().flatten().zip([100.0, 50.0, 0.0])
        {
            assert!(student["total"].is_null() || student["total"] == mark, "{student:#}");
        }
        assert_eq!(marks(&workspace), MARKS);
    }
}

#[test]
fn the_shells_cap_on_files_is_an_error_and_never_a_zero() {
    let workspace = Workspace::with_sum("").with_own_cache();
    workspace.write("sum.py", "print(' ' * 9_000_000, 3)");
    let mut capped = workspace.program("prlimit");
    capped.args(["--fsize=8000000", env!("CARGO_BIN_EXE_judge"), "run", "sum.py"]);
    Ran::of(&mut capped).exits(2).says("without `ulimit -f`");
    workspace.judge("run sum.py").exits(0);
}

#[test]
fn a_killed_compiler_is_an_error_and_never_a_zero() {
    let workspace = Workspace::with_sum("");
    // This gcc runs its compiler proper through a shell that dies as it would for lack of memory.
    let dies = "-wrapper', 'sh,-c,grep -q fatal main.c && kill -9 $$; exec \"$0\" \"$@\"";
    workspace.write(
        "judge.toml",
        format!("[languages.c]\ncompile = ['{{tool}}', '{dies}', '{{source}}', '-o', 'program']"),
    );
    workspace.expect("sum.c", c("int fatal;"), "ERROR", "the compiler was killed");
}

#[test]
fn the_cache_keeps_to_its_limit_and_clearing_it_spares_other_files() {
    let mut workspace = contest(0);
    workspace.write("cache/files/mine.txt", "mine");
    workspace.environment.push(("JUDGE_CACHE_LIMIT".into(), "1MiB".into()));
    let size = || workspace.json("cache", 0)["bytes"].as_u64().unwrap();
    assert_eq!(marks(&workspace), MARKS);
    assert!((100_000..=1 << 20).contains(&size()));
    workspace.judge("cache clear").exits(0).says("removed");
    assert!(size() < 50_000);
    assert_eq!((workspace.read("cache/files/mine.txt"), marks(&workspace)), ("mine".into(), MARKS.into()));
}

#[test]
fn oversized_and_deeply_nested_files_are_refused() {
    for (name, contents, message) in [
        ("problems/sum/problem.toml", "#".repeat(17 << 20), "may be at most 16 MiB"),
        ("problems/sum/problem.toml", format!("a = {}", "[".repeat(100_000)), "problem.toml:1:"),
        ("problems/sum/input.spec", "line 1\n".repeat(50_000), "may be at most 256 KiB"),
        (
            "problems/sum/problem.toml",
            "generate = [{ name = 'g', count = 4000000000 }]".into(),
            "at most 100000 tests",
        ),
    ] {
        let ran = Workspace::with_sum("").write(name, contents).judge("list").exits(2).says(message);
        assert!(ran.stderr.len() < 2000);
    }
}
