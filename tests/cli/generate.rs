//! `judge gen`: the lock file, drift, and changes that are all or nothing.

use crate::support::{SUM_PY, Workspace, column};

const GENERATOR: &str = "import sys\nprint(sys.argv[1], sys.argv[2])\n";
const CASES: &str = "testdata/cases/sum";

fn generating(count: u32) -> String {
    format!("[[generate]]\nname = 'g'\ncount = {count}\nprogram = 'gen.py'\nargs = [5]\n")
}

fn generated_sum(count: u32) -> Workspace {
    let workspace = Workspace::with_sum(&generating(count));
    workspace.write("problems/sum/gen.py", GENERATOR).write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    workspace
}

fn changes(workspace: &Workspace, command: &str, status: i32) -> String {
    let changes = &workspace.json(command, status)["problems"][0]["changes"];
    format!("{}: {}", column(changes, "/test"), column(changes, "/reason"))
}

#[test]
fn a_spec_and_a_solution_are_a_whole_problem() {
    let workspace = Workspace::new();
    workspace.write("problems/sum/input.spec", "line n in 1..1000\nline a[n] in -10^9..10^9");
    workspace.write("problems/sum/solutions/accepted/sum.py", format!("input()\n{SUM_PY}"));
    let overflowing = crate::support::c(
        "int n, a, s = 0; scanf(\"%d\", &n); while (n--) scanf(\"%d\", &a), s += a; printf(\"%d\", s);",
    );
    let result = workspace.expect("sum.c", overflowing, "WA", "");
    assert!(column(&result["tests"], "/name").contains("largest lowest highest equal sorted reversed"));
    assert_eq!(workspace.read(&format!("{CASES}/smallest.in")), "1\n-1000000000\n");
}

#[test]
fn tests_depend_on_their_names_alone() {
    let (few, more) = (generated_sum(2), generated_sum(5));
    few.judge("gen -j1").exits(0);
    more.judge("gen -j8").exits(0);
    for test in ["g-01.in", "g-02.in", "g-02.ans"] {
        assert_eq!(few.read(&format!("{CASES}/{test}")), more.read(&format!("{CASES}/{test}")));
    }
    // Stored tests rest on this seed.
    assert_eq!(few.read(&format!("{CASES}/g-01.in")), "5 579501870\n");
}

#[test]
fn only_what_changed_is_written_and_only_our_files_are_deleted() {
    use std::os::unix::fs::MetadataExt;
    let workspace = generated_sum(31);
    workspace.write(&format!("{CASES}/notes.in"), "mine").judge("gen").exits(0).says("32 tests");
    let inode = || workspace.path(&format!("{CASES}/g-02.in")).metadata().unwrap().ino();
    let before = inode();
    workspace
        .write("problems/sum/problem.toml", generating(9))
        .write(&format!("{CASES}/g-01.ans"), "tampered");
    let result = workspace.expect("sum.py", SUM_PY, "AC", "");
    assert_eq!(result["tests"].as_array().unwrap().len(), 10);
    assert_eq!((inode(), workspace.read(&format!("{CASES}/notes.in"))), (before, "mine".into()));
    assert_eq!(std::fs::read_dir(workspace.path(CASES)).unwrap().count(), 22);
    assert_eq!(std::fs::read_dir(workspace.path("testdata/cases")).unwrap().count(), 1);
}

#[test]
fn a_file_in_the_way_of_a_new_test_is_kept() {
    let workspace = generated_sum(1);
    workspace
        .write(&format!("{CASES}/g-01.in"), "mine")
        .judge("gen")
        .exits(2)
        .says("g-01.in is not in the lock file");
    assert_eq!(workspace.read(&format!("{CASES}/g-01.in")), "mine");
}

#[test]
fn check_names_each_test_that_drifted_and_why() {
    let workspace = generated_sum(1);
    workspace.judge("gen").exits(0);
    let lock = workspace.read(&format!("{CASES}/tests.lock"));
    std::fs::remove_file(workspace.path(&format!("{CASES}/g-01.ans"))).unwrap();
    workspace.judge("gen --check").exits(0).says("no drift");
    for (file, contents, expected) in [
        ("testdata/cases/sum/g-01.in", "0 0\n", "g-01: the generated input file was edited"),
        (
            "problems/sum/solutions/accepted/sum.py",
            "print(3)",
            "g-01: the reference changed, and so did its answer",
        ),
        (
            "problems/sum/gen.py",
            "print(1, 1)",
            "g-01: the spec or generator, or its arguments or seed, changed",
        ),
        ("problems/sum/problem.toml", "", "g-01: removed"),
        ("problems/sum/1.in", "2 1", "1 g-01: the input written by hand changed removed"),
    ] {
        assert_eq!(changes(workspace.write(file, contents), "gen --check", 1), expected);
    }
    assert_eq!(workspace.read(&format!("{CASES}/tests.lock")), lock);
}

#[test]
fn a_generator_that_fails_half_way_leaves_the_old_tests_and_nothing_is_graded() {
    let workspace = generated_sum(6);
    workspace.judge("gen").exits(0);
    let snapshot =
        || (1..=6).map(|test| workspace.read(&format!("{CASES}/g-0{test}.in"))).collect::<Vec<_>>();
    let before = snapshot();
    workspace.write("problems/sum/gen.py", "import sys\nassert int(sys.argv[2]) % 2\nprint(7, 7)");
    workspace.judge("gen").exits(2).says("gen.py 5").says("AssertionError");
    workspace.write("sum.py", SUM_PY).judge("run sum.py").exits(2);
    assert_eq!(snapshot(), before);
}

#[test]
fn a_test_that_cannot_be_made_again_as_locked_is_not_graded_on() {
    let workspace = generated_sum(1);
    workspace
        .write("problems/sum/gen.py", "import random\nprint(random.getrandbits(60), 1)")
        .judge("gen")
        .exits(0);
    assert!(changes(&workspace, "gen --check", 1).contains("not deterministic"));
    std::fs::remove_file(workspace.path(&format!("{CASES}/g-01.in"))).unwrap();
    workspace
        .write("sum.py", SUM_PY)
        .judge("run sum.py")
        .exits(2)
        .says("came out differently from the lock file");
    workspace.judge("gen").exits(0);
    workspace.judge("run sum.py").exits(0);
}

#[test]
fn a_groups_constraints_shape_its_tests_and_bind_those_written_by_hand() {
    let groups = "[[groups]]\nname = 'low'\npoints = 1\ntests = ['1']\nconstraints = 'a <= 5, b <= 7'";
    let workspace = Workspace::with_sum(groups);
    workspace
        .write("problems/sum/input.spec", "line a in 1..99, b in 1..99")
        .write("problems/sum/solutions/accepted/a.py", SUM_PY);
    workspace.judge("gen").exits(0);
    assert_eq!(workspace.read(&format!("{CASES}/low-largest.in")), "5 7\n");
    workspace
        .write("problems/sum/1.in", "1 8")
        .judge("gen")
        .exits(2)
        .says("problems/sum/1.in:1:3: b = 8 breaks `b <= 7` (group `low`)");
    workspace.write("problems/sum/problem.toml", groups.replace("b <=", "c <="));
    workspace.judge("gen").exits(2).says("problem.toml:5:24").says("`c` has not been declared");
}
