//! Scoring, from the credits on a problem's tests to a mark.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::class::{ProblemSummary, StudentResults};
use super::referee::Ruling;
use super::test_results::TestResults;
use super::waves::Waves;
use super::{Attempt, Cause, ClassResults, Graded, score};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict::{self, Skipped, Tle, Wa};
use crate::problem::Scoring::{self, All, Min, Sum};
use crate::problem::{Expected, Group, Origin, Problem, Promise, Solution, TestPlan};
use crate::roster::Handed;

/// Worth 30 points, and named after its first test.
fn group(rule: Scoring, tests: &[usize], depends: &[usize]) -> Group {
    let name = format!("g{}", tests[0]);
    Group { name, points: 30.0, rule, tests: tests.into(), depends: depends.into(), ..Group::default() }
}

fn problem(groups: &[Group], weights: &[f64]) -> Problem {
    let plan = |(number, &weight)| TestPlan {
        weight,
        ..TestPlan::new(format!("t{number}"), Origin::File(PathBuf::new()))
    };
    let tests = weights.iter().enumerate().map(plan).collect();
    Problem { groups: groups.into(), tests, ..Problem::empty(Path::new("p"), PathBuf::new()) }
}

fn earning(credit: f64) -> Attempt {
    Attempt::ruled(Ruling::of_program((credit, "why".into())), None, Millis(7), Bytes::mib(2))
}

/// The mark, and the tests that ran. One core makes the second repeatable.
fn sit(problem: &Problem, solution: Option<&Solution>, credits: &[f64]) -> (Graded, Vec<usize>) {
    let (ran, weights) = (Mutex::new(Vec::new()), &problem.weights());
    let waves =
        Waves { groups: &problem.groups, weights, ignores_dependencies: solution.is_some(), solution };
    let attempt = |test| {
        ran.lock().unwrap().push(test);
        earning(credits[test])
    };
    let attempts =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| waves.run(attempt));
    (Graded::of_attempts(problem, attempts), ran.into_inner().unwrap())
}

fn marked(groups: &[Group], credits: &[f64]) -> Graded {
    sit(&problem(groups, &vec![1.0; credits.len()]), None, credits).0
}

fn group_scores(graded: &Graded) -> Vec<f64> {
    graded.groups.iter().map(|group| group.score).collect()
}

fn test_scores(graded: &Graded) -> Vec<f64> {
    graded.tests.iter().map(|test| test.score).collect()
}

fn verdicts(graded: &Graded) -> Vec<Verdict> {
    graded.tests.iter().map(|test| test.verdict).collect()
}

#[test]
fn each_rule_scores_the_same_credits_its_own_way() {
    let groups = [All, Min, Sum].map(|rule| group(rule, &[0, 1, 2], &[]));
    assert_eq!(group_scores(&marked(&groups, &[1.0, 0.5, 0.6])), [0.0, 15.0, 21.0]);
    assert_eq!(group_scores(&marked(&groups, &[1.0, 1.0, 1.0])), [30.0, 30.0, 30.0]);
}

#[test]
fn the_tests_points_add_up_to_the_mark() {
    let groups = [group(Sum, &[0, 1, 2], &[]), group(Min, &[2, 3], &[]), group(Sum, &[4], &[])];
    let (graded, ran) = sit(&problem(&groups, &[2.0, 5.0, 3.0, 1.0, 1.0]), None, &[1.0, 0.0, 0.5, 0.8, 0.0]);
    assert_eq!((graded.score, graded.max_score), (Some(25.5), 90.0));
    assert_eq!(test_scores(&graded), [6.0, 0.0, 12.0, 7.5, 0.0]);
    assert_eq!(ran, [0, 1, 2, 3, 4]);
    assert_eq!((graded.verdict, &*graded.message), (Wa, "test t1: why"));
}

#[test]
fn a_group_without_weight_takes_nothing_from_a_test_that_it_shares() {
    let problem = problem(&[group(Sum, &[0], &[]), group(All, &[0], &[])], &[0.0]);
    assert_eq!(test_scores(&sit(&problem, None, &[1.0]).0), [30.0]);
}

#[test]
fn a_failed_group_locks_all_that_depend_on_it() {
    let groups = [group(Sum, &[0], &[]), group(All, &[1], &[0]), group(All, &[2], &[1])];
    let locked = marked(&groups, &[0.5, 1.0, 1.0]);
    assert_eq!(
        (group_scores(&locked), verdicts(&locked)),
        (vec![15.0, 0.0, 0.0], vec![Verdict::Partial, Skipped, Skipped])
    );
    assert_eq!(locked.tests.iter().last().unwrap().message(), "not run, because the group `g1` failed");
    assert_eq!(group_scores(&marked(&groups, &[1.0, 1.0, 0.0])), [30.0, 30.0, 0.0]);
}

#[test]
fn a_locked_group_earns_nothing_even_where_its_tests_have_passed() {
    let groups = [group(All, &[0], &[]), group(All, &[1], &[0]), group(All, &[1], &[1])];
    let scored = score::groups(&groups, &[1.0; 2], |test| test as f64);
    assert!(scored.iter().all(|group| group.score == 0.0 && !group.passed));
}

#[test]
fn partial_credit_passes_a_group_only_where_a_package_says_so() {
    let groups = [Group { passes_in_part: true, ..group(Min, &[0], &[]) }, group(All, &[1], &[0])];
    assert_eq!(group_scores(&marked(&groups, &[0.5, 1.0])), [15.0, 30.0]);
    assert_eq!(verdicts(&marked(&groups, &[0.0, 1.0])), [Wa, Skipped]);
}

#[test]
fn a_group_that_stops_runs_nothing_after_its_first_zero() {
    let groups = [Group { stops_at_failure: true, ..group(Sum, &[0, 1, 2], &[]) }, group(Sum, &[3, 4], &[])];
    let (graded, ran) = sit(&problem(&groups, &[1.0; 5]), None, &[0.5, 0.0, 1.0, 0.0, 1.0]);
    assert_eq!((group_scores(&graded), ran), (vec![5.0, 15.0], vec![0, 1, 3, 4]));
    assert_eq!(verdicts(&graded)[1..3], [Wa, Skipped]);
}

#[test]
fn a_setters_solution_runs_until_it_has_shown_its_label_but_earns_no_more() {
    let ran = |rule, required: Verdict| {
        let promise = Promise { tests: vec![1, 2], permitted: Vec::new(), required: vec![required] };
        let (path, name, score, accepted) = Default::default();
        let solution = Solution { path, name, score, accepted, expected: Expected::Promises(vec![promise]) };
        let groups =
            [Group { stops_at_failure: true, ..group(rule, &[0, 1, 2], &[]) }, group(All, &[3], &[0])];
        sit(&problem(&groups, &[1.0; 4]), Some(&solution), &[0.0; 4]).1
    };
    assert_eq!([ran(All, Tle), ran(All, Wa), ran(Sum, Tle)], [&[0, 1, 2, 3][..], &[0, 1, 3], &[0, 3]]);
}

#[test]
fn one_fault_leaves_no_mark_whatever_failed_before_it() {
    let problem = problem(&[group(Sum, &[0, 1], &[])], &[1.0; 2]);
    let graded =
        Graded::of_attempts(&problem, vec![earning(0.0), Attempt::prevented(Cause::Fault("broken".into()))]);
    assert_eq!((graded.verdict, graded.score, &*graded.message), (Verdict::Error, None, "test t1: broken"));
    assert!(graded.groups.is_empty());
}

#[test]
fn rescaling_keeps_every_share() {
    let mut graded = marked(&[group(Sum, &[0, 1], &[]), group(All, &[2], &[])], &[1.0, 0.0, 1.0]);
    graded.rescale(8.0);
    assert_eq!((graded.score, graded.max_score, graded.groups[0].max_score), (Some(6.0), 8.0, 4.0));
    assert_eq!((group_scores(&graded), test_scores(&graded)), (vec![2.0, 4.0], vec![2.0, 0.0, 4.0]));
    let mut worthless = marked(&[Group { points: 0.0, ..group(Sum, &[0], &[]) }], &[1.0]);
    worthless.rescale(8.0);
    assert_eq!(worthless.score, Some(0.0));
}

#[test]
fn packed_results_come_back_exactly() {
    let graded = marked(&[Group { points: 1e9, ..group(Sum, &[0, 1, 2], &[]) }], &[1.0, 0.123456, 0.0]);
    let stored: Graded = serde_json::from_str(&serde_json::to_string(&graded).unwrap()).unwrap();
    let figures: Vec<_> =
        stored.tests.iter().map(|test| (test.credit, test.time_ms, test.memory_kib)).collect();
    assert_eq!(figures, [(1.0, 7, 2048), (0.123456, 7, 2048), (0.0, 7, 2048)]);
    assert_eq!(test_scores(&stored), [333333333.333333, 41152000.0, 0.0]);
    assert_eq!((stored.tests.is_empty(), stored.tests.slowest_ms()), (false, Some(7)));
    assert!(TestResults::default().is_empty());
}

/// Each cell is a student, a problem, a source and its score.
fn class(cells: &[(&str, &str, &str, Option<f64>)]) -> ClassResults {
    let mut class = ClassResults::default();
    for &(student, id, source, score) in cells {
        let handed = Some(Handed::new("a.py".into(), source.into()));
        let graded = Graded { score, handed, ..Graded::untested(id, 100.0, Wa, String::new()) };
        let (title, tests) = Default::default();
        class.merge(ClassResults {
            problems: vec![ProblemSummary { id: id.into(), title, max_score: 100.0, time_ms: 0, tests }],
            students: vec![StudentResults::new(student.into(), vec![graded])],
            ..ClassResults::default()
        });
    }
    class
}

#[test]
fn merged_marks_keep_the_latest_and_a_gap_leaves_no_total() {
    let cells = [
        ("s10", "a", "", Some(5.0)),
        ("s9", "a", "", Some(0.1)),
        ("s9", "b", "", None),
        ("s9", "b", "", Some(0.2)),
    ];
    let merged = class(&cells);
    let totals: Vec<_> = merged.students.iter().map(|student| (&*student.name, student.total)).collect();
    assert_eq!(totals, [("s9", Some(0.3)), ("s10", None)]);
    assert!(!merged.is_complete() && class(&cells[1..]).is_complete());
    assert!(!ClassResults { errors: vec!["broken".into()], ..class(&cells[1..]) }.is_complete());
}

#[test]
fn a_change_is_another_mark_for_the_same_source() {
    let earlier = class(&["a", "b", "c"].map(|id| ("s", id, "old", Some(10.0))));
    let newer =
        class(&[("s", "a", "old", Some(10.0)), ("s", "b", "new", Some(20.0)), ("s", "c", "old", Some(30.0))]);
    assert_eq!(earlier.changes_in(&newer), ["s on c, from 10 to 30"]);
}

#[test]
fn a_submission_that_never_ran_scores_zero_unless_the_fault_is_ours() {
    let score = |verdict| Graded::untested("p", 100.0, verdict, String::new()).score;
    assert_eq!([score(Verdict::Ce), score(Verdict::Error)], [Some(0.0), None]);
}
