//! The tests that a spec generates unasked, and the versions of that set.

use crate::support::{Workspace, c, column, repository};

const CASES: &str = "testdata/cases/sum";
const LIST: &str = "line n in 1..300\nline a[n] in 1..100";
const READ_LIST: &str = "int n, a, sum = 0, most = 0; scanf(\"%d\", &n);
    for (int i = 0; i < n; i++) { scanf(\"%d\", &a); sum += a; if (a > most) most = a; }";

fn problem(spec: &str, settings: &str, solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/sum/input.spec", spec)
        .write("problems/sum/problem.toml", settings)
        .write("problems/sum/solutions/accepted/sum.c", c(solution));
    workspace
}

/// Sums a list if `condition` holds, and gives up otherwise.
fn sums_if(condition: &str) -> String {
    format!("{READ_LIST} printf(\"%d\\n\", {condition} ? sum : 0);")
}

fn group(name: &str, points: u32, more: &str) -> String {
    format!("[[groups]]\nname = '{name}'\npoints = {points}\nrule = 'sum'\n{more}\n")
}

fn score_if(workspace: &Workspace, condition: &str) -> f64 {
    workspace.expect("sum.c", c(&sums_if(condition)), "WA", "")["score"].as_f64().unwrap()
}

/// The workspace in `testdata/released` with this name, which holds lock files and no generated tests.
fn cloned(name: &str) -> Workspace {
    let (workspace, root) =
        (Workspace::new().with_own_cache(), repository().join("testdata/released").join(name));
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let inside = entry.path().strip_prefix(&root).unwrap();
            workspace.write(inside.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }
    workspace
}

#[test]
fn solving_only_an_easier_group_earns_only_its_points() {
    let (small, large) = (group("small", 40, "constraints = 'n <= 50'"), group("large", 60, ""));
    let entries = "generate = [{ name = 'small' }, { name = 'large-any', count = 9 }]\n";
    for settings in [format!("{small}{large}"), format!("{large}{small}"), format!("{entries}{small}{large}")]
    {
        assert_eq!(score_if(&problem(LIST, &settings, &sums_if("1")), "n <= 50"), 40.0, "{settings}");
    }
}

#[test]
fn an_easier_group_may_bound_values_or_a_product_or_have_its_own_validator_arguments() {
    let validator = c(&format!("{READ_LIST} return argc > 1 && most > 9 ? 43 : 42;"));
    for (rule, condition) in [
        ("constraints = 'a <= 9'", "most <= 9"),
        ("constraints = 'n * n <= 900'", "n <= 30"),
        ("constraints = 'total a <= 200'", "sum <= 200"),
        ("validator_args = ['digits']", "most <= 9"),
    ] {
        let settings = group("easy", 40, rule) + &group("hard", 60, "");
        let workspace = problem(LIST, &settings, &sums_if("1"));
        if rule.starts_with("validator") {
            workspace.write("problems/sum/validator.c", &validator);
        }
        assert_eq!(score_if(&workspace, condition), 40.0, "{rule}");
    }
}

#[test]
fn a_group_that_is_all_or_nothing_keeps_its_edge_cases_and_so_does_an_entry_that_asks_for_them() {
    let small = group("small", 40, "constraints = 'n <= 50'");
    let entries = "generate = [{ name = 'small' }, \
        { name = 'large-smallest', shape = 'smallest', constraints = 'n <= 5' }]\n";
    for settings in [
        format!("{small}[[groups]]\nname = 'large'\npoints = 60"),
        format!("{entries}{small}{}", group("large", 60, "")),
    ] {
        let workspace = problem(LIST, &settings, &sums_if("1"));
        workspace.judge("gen").exits(0);
        assert_eq!(workspace.read(&format!("{CASES}/large-smallest.in")), "1\n1\n");
    }
}

#[test]
fn a_generator_program_whose_test_fits_an_easier_group_gets_a_warning() {
    let settings = "generate = [{ name = 'small' }, { name = 'large-1', program = 'gen.py' }]\n".to_owned()
        + &group("small", 40, "constraints = 'n <= 50'")
        + &group("large", 60, "");
    let workspace = problem(LIST, &settings, &sums_if("1"));
    workspace.write("problems/sum/gen.py", "print('1\\n7')");
    workspace.judge("verify").exits(0).says("large-1 also fits the easier group `small`");
}

#[test]
fn a_group_worth_nothing_gets_no_standard_set() {
    let settings = group("sample", 0, "") + &group("main", 100, "depends = ['sample']");
    let workspace = problem(LIST, &settings, &sums_if("1"));
    workspace.judge("gen").exits(0).says("37 tests").says("the group `sample` is left out");
    workspace.write("problems/sum/tests/sample-1.in", "1\n7\n");
    let result = workspace.expect("sum.c", c(&sums_if("1")), "AC", "");
    assert!(column(&result["tests"], "/name").starts_with("sample-1 main-smallest"));
    assert_eq!(column(&workspace.json("list", 0)["problems"], "/tests"), "38");
}

#[test]
fn each_version_of_the_lock_gives_its_own_tests_from_a_fresh_clone() {
    for name in ["lock-1", "lock-2", "lock-3"] {
        let workspace = cloned(name);
        let lock = workspace.read(&format!("{CASES}/tests.lock"));
        workspace.judge("gen --check").exits(0).says("no drift");
        workspace.judge("gen").exits(0).says("as locked");
        assert_eq!(workspace.read(&format!("{CASES}/tests.lock")), lock);
    }
}

#[test]
fn the_third_set_adds_tests_and_changes_none() {
    let (workspace, lock) = (cloned("lock-2"), format!("{CASES}/tests.lock"));
    let old = workspace.read(&lock);
    workspace.judge("gen").exits(0);
    assert!(!workspace.path(&format!("{CASES}/small-tiny-01.in")).exists());
    workspace.judge("gen --upgrade").exits(0);
    let new = workspace.read(&lock);
    assert!(old.split("\n\n").skip(1).all(|test| new.contains(test)));
    assert!(new.contains("[tests.small-tiny-01]"));
}

#[test]
fn further_shapes_give_way_to_the_names_and_groups_that_a_problem_has() {
    let settings = "generate = [{ name = 'a' }, { name = 'a-tiny', shape = 'largest', count = 2 }]
        groups = [{ name = 'all', points = 100, tests = ['a-sm*', 'a-r*', '*est', 'a-equal', 'a-sorted', 'a-tiny*'] }]";
    let workspace = problem(LIST, settings, &sums_if("1"));
    workspace.judge("gen").exits(0);
    assert!(workspace.read(&format!("{CASES}/a-tiny-01.in")).starts_with("300\n"));
    assert!(workspace.read(&format!("{CASES}/a-tiny-03.in")).len() < 20);
    assert!(!workspace.path(&format!("{CASES}/a-skewed-01.in")).exists());
}

#[test]
fn a_format_whose_inputs_are_all_large_gets_no_further_small_tests() {
    let workspace = problem("line a[40000] in 1..9", "", "puts(\"0\");");
    workspace.judge("gen").exits(0);
    let has = |name: &str| workspace.path(&format!("{CASES}/{name}.in")).exists();
    assert!(has("similar-long") && !has("tiny-01"));
}

#[test]
fn an_old_set_stays_through_edits_with_advice_until_it_is_upgraded() {
    let (workspace, advice) = (cloned("lock-1"), "judge gen --upgrade sum");
    let settings = workspace.read("problems/sum/problem.toml");
    workspace.write("problems/sum/problem.toml", settings.replace("50", "60"));
    workspace.judge("verify").exits(0).says(advice);
    assert!(workspace.read(&format!("{CASES}/small-largest.in")).starts_with("60\n"));
    workspace
        .write("problems/sum/problem.toml", settings)
        .write("class/student-01/sum.c", c(&sums_if("n <= 50")));
    let score = |class: serde_json::Value| class["students"][0]["total"].as_f64().unwrap();
    assert!(score(workspace.judge("grade class --json").exits(0).says(advice).json()) > 40.0);

    workspace.judge("gen --upgrade --json").exits(0).says("the standard set was upgraded");
    let lock = format!("{CASES}/tests.lock");
    assert_eq!(workspace.read(&lock), cloned("lock-3").read(&lock));
    let ran = workspace.judge("grade class --json").exits(0);
    assert!(!ran.stderr.contains(advice) && score(ran.json()) == 40.0, "{ran:#?}");

    workspace.write(&lock, workspace.read(&lock).replace("standard_set = 3", "standard_set = 4"));
    workspace.judge("gen --upgrade").exits(2).says("written by a newer judge");
}

#[test]
fn a_rejected_draw_is_drawn_again_and_an_impossible_shape_is_left_out() {
    let workspace = problem("line n in 2..1000", "", "puts(\"0\");");
    let primes = "int n; scanf(\"%d\", &n);
        for (int d = 2; d < n; d++) if (n % d == 0) return puts(\"not prime\"), 43;
        return 42;";
    workspace.write("problems/sum/validator.c", c(primes));
    workspace.judge("gen").exits(0).says("22 tests").says("does without the test largest").says("not prime");
    workspace.judge("gen --check --fresh").exits(0);
    workspace.write("problems/sum/validator.c", c("return puts(\"never\"), 43;"));
    workspace.judge("gen").exits(2).says("never; no other draw");
    workspace.write("problems/sum/validator.c", "int main(").judge("gen").exits(2).says("does not compile");
}

#[test]
fn a_spec_whose_inputs_are_too_large_is_refused_before_any_is_made() {
    for spec in [
        "line n in 1..10^9\nline a[n] in 1..10^9",
        "line n in 1..2*10^8\nline a[n] in 1..10^9",
        "line n in 1..10^8\nline a[n] in 1..10^8\nline b[n] in 1..10^8",
        "line n in 1..10^8\ntree n",
        "line n in 1..20000\ngrid a[n][n] in 1..10^9",
        "line t in 1..2000\nrepeat t:\n  line n in 1..10^5\n  line a[n] in 1..10^9",
    ] {
        let workspace = problem(spec, "", "");
        workspace.judge("gen").exits(2).says("this makes an input of more than");
        assert!(!workspace.path("testdata").exists(), "{spec}");
    }
}

#[test]
fn an_old_set_shows_none_of_its_generated_tests_as_samples() {
    let workspace = cloned("lock-1");
    workspace.write("problems/sum/statement.en.md", "# Sum").judge("statement").exits(0);
    assert!(workspace.path(&format!("{CASES}/sample-largest.in")).exists());
    assert_eq!(workspace.read("statements/sum.en.html").matches("<pre").count(), 2);
}
