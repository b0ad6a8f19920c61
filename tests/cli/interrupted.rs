//! A command that is killed at any moment loses nothing, and the next one finishes its work.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Instant;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::classroom::{
    HALF, RIGHT, WRONG, contents, gradebook, history, names_in, released, rows, rows_of, with_problems,
};
use crate::support::Workspace;

const GRADE: &str = "grade class --out marks";

/// What a killed command has left.
struct Left {
    marks: Value,
    /// Whether it had printed its result, which says that the result is stored.
    was_reported: bool,
}

/// Kills a command `kills` times, each on the marks folder as it is now. After each, `check` sees what is left, and
/// running the command again must give what an uninterrupted run gives.
fn kill_repeatedly(workspace: &Workspace, arguments: &str, kills: u32, check: impl Fn(&Left)) {
    let (folder, arguments) = (workspace.path("marks"), format!("{arguments} --json"));
    let original = contents(&folder);
    let restore = || {
        std::fs::remove_dir_all(&folder).unwrap();
        for (path, bytes) in &original {
            if let Some(bytes) = bytes {
                workspace.write(&format!("marks/{}", path.display()), bytes);
            }
        }
    };
    let run = || {
        workspace.judge(&arguments).exits(0);
        // The notes are left out, because they tell what the latest run changed.
        let results: Value = serde_json::from_str(&workspace.read("marks/results.json")).unwrap();
        let book = gradebook(workspace);
        let width = book.lines().next().unwrap().split(',').take_while(|heading| *heading != "Notes").count();
        let book: Vec<_> =
            book.lines().map(|line| line.split(',').take(width).collect::<Vec<_>>().join(",")).collect();
        (book, rows_of(&results["class"]), results["sources"].clone(), names_in(&folder))
    };
    // The first run fills the cache, so the second shows how long the others take.
    let expected = run();
    restore();
    let started = Instant::now();
    run();
    let whole = started.elapsed();

    let is_killed_after = |delay| {
        restore();
        let printed = std::fs::File::create(workspace.path("printed")).unwrap();
        let mut process =
            workspace.command(&arguments).stdout(printed).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(delay);
        process.kill().unwrap();
        process.wait().unwrap().signal() == Some(libc::SIGKILL)
    };
    let mut random = ChaCha8Rng::seed_from_u64(kills.into());
    for kill in 0..kills {
        // Each kill has a slice of the run to itself, so that no part is missed.
        let share = (f64::from(kill) + f64::from(random.next_u32()) / f64::from(u32::MAX)) / f64::from(kills);
        // A run that ends before its kill does not count, and the kill is tried again a little earlier.
        let delays = std::iter::successors(Some(whole.mul_f64(share)), |delay| Some(delay.mul_f64(0.85)));
        let delay = delays.take(100).find(|&delay| is_killed_after(delay)).expect("no kill came in time");
        eprintln!("`{arguments}` was killed after {delay:?} of {whole:?}");

        let was_reported = std::fs::metadata(workspace.path("printed")).unwrap().len() > 0;
        check(&Left { marks: workspace.json("marks marks", 0), was_reported });
        assert_eq!(run(), expected);
    }
    restore();
}

fn graded() -> Workspace {
    let workspace = with_problems(&["a"]).with_own_cache();
    for (student, source) in [(1, RIGHT), (2, HALF), (3, WRONG)] {
        workspace.write(&format!("class/student-0{student}/a.py"), source);
    }
    workspace.judge(GRADE).exits(0);
    workspace.judge("appeal marks student-03 a 30 --reason typo").exits(0);
    workspace
}

#[test]
fn killing_grade_loses_no_mark() {
    let workspace = graded();
    let (before, entries) = (rows(&workspace), history(&workspace));
    workspace.write("class/student-02/a.py", RIGHT).write("class/student-04/a.py", HALF);
    let check = |left: &Left| {
        assert!(history(&workspace).starts_with(&entries));
        let rows = rows_of(&left.marks);
        if rows == before && !left.was_reported {
            return;
        }
        // The hand-ins are stored together, and then each result as it comes.
        assert_eq!((rows.len(), &rows[0], &rows[2]), (4, &before[0], &before[2]));
        let is_waiting = |row: usize| !left.was_reported && rows[row].ends_with(": null = null");
        assert!(rows[1] == "student-02: 100 = 100" || is_waiting(1), "{rows:?}");
        assert!(rows[3] == "student-04: 50 = 50" || is_waiting(3), "{rows:?}");
        let notes = left.marks["students"][1]["results"][0]["notes"].to_string();
        assert_eq!(notes.contains("the earlier mark was 50"), is_waiting(1), "{notes}");
    };
    kill_repeatedly(&workspace, GRADE, 70, check);
    // Without the cache, most kills come while programs run.
    kill_repeatedly(&workspace, &format!("{GRADE} --fresh"), 10, check);
}

#[test]
fn a_killed_appeal_is_stored_whole_or_not_at_all() {
    let workspace = graded();
    let (before, entries) = (rows(&workspace), history(&workspace));
    let after = [&before[0], "student-02: 80 = 80", &before[2]];
    workspace.write("fixed.py", RIGHT);
    // A corrected file is three entries: the file, its result and the appeal.
    for (remedy, added) in [("80 --reason typo", 1), ("--file fixed.py --penalty 20%", 3)] {
        kill_repeatedly(&workspace, &format!("appeal marks student-02 a {remedy}"), 30, |left| {
            let now = history(&workspace);
            assert!(now.starts_with(&entries));
            if now == entries && !left.was_reported {
                assert_eq!(rows_of(&left.marks), before);
            } else {
                assert_eq!(rows_of(&left.marks), after);
                assert_eq!(now.len(), entries.len() + added);
            }
        });
    }
}

#[test]
fn a_killed_migration_is_made_again_and_keeps_the_old_file() {
    let workspace = released("0.2.0").with_own_cache();
    let old = workspace.read("marks/results.json");
    let whole = released("0.2.0").json("marks marks", 0);
    // The first only migrates, and the second goes on to replace the old reports.
    for (command, kills) in [("marks marks", 30), ("report marks", 30)] {
        kill_repeatedly(&workspace, command, kills, |left| {
            assert_eq!(left.marks, whole);
            assert_eq!(workspace.read("marks/results.v1.json"), old);
        });
    }
}

#[test]
fn after_ctrl_c_the_next_command_mends_the_gradebook_and_leaves_no_litter() {
    let workspace = with_problems(&["a"]);
    for student in 1..=60 {
        workspace.write(&format!("class/student-{student:02}/a.py"), HALF);
    }
    workspace.judge(GRADE).exits(0);
    let names = names_in(&workspace.path("marks"));
    let inode = || workspace.path("marks/gradebook.csv").metadata().unwrap().ino();
    for mark in [61, 62, 63] {
        let (old, mut command) = (inode(), workspace.command("appeal marks student-01 a 60 --reason first"));
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // The worst moment is when the gradebook is new and the other reports are not.
        while process.try_wait().unwrap().is_none() {
            if inode() != old {
                kill_process(Pid::from_child(&process), Signal::INT).unwrap();
                break;
            }
            std::thread::yield_now();
        }
        process.wait().unwrap();
        let next = workspace.judge(&format!("appeal marks student-01 a {mark} --reason second")).exits(0);
        assert!(!next.stderr.contains("edited"), "{}", next.stderr);
        assert!(gradebook(&workspace).contains(&format!("student-01,{mark},{mark},")));
        assert_eq!(names_in(&workspace.path("marks")), names);
    }
}
