//! The order of jobs and of tests, and the scoring from the credits on a problem's tests to a mark.

use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};

use super::outcome::{CheckResult, Credit, TestOutcome};
use super::scheduler::Event;
use super::test_order::{Author, TestOrder};
use super::test_results::TestResults;
use super::{
    Cause, Evaluation, Job, Listener, Options, PreparedProblem, Priority, Runner, Scheduler, Submitted,
    SubmittedFile, Task, Test, score,
};
use crate::base::blob::Blob;
use crate::base::message::{Message, ToMessage};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict::{self, Skipped, Tle, Wa};
use crate::problem::Scoring::{self, All, Min, Sum};
use crate::problem::{Expected, Group, Problem, Promise, Solution};
use crate::toolchain::Languages;

/// Worth 30 points, and named after its first test.
fn group(rule: Scoring, tests: &[usize], depends: &[usize]) -> Group {
    let name = Some(format!("g{}", tests[0]));
    Group { name, points: 30.0, rule, tests: tests.into(), depends: depends.into(), ..Group::default() }
}

fn problem(groups: &[Group], weights: &[f64]) -> Arc<PreparedProblem> {
    let empty = || Blob::new(Vec::new());
    let test = |(number, &weight)| Test { weight, ..Test::new(&format!("t{number}"), empty(), empty()) };
    let tests = weights.iter().enumerate().map(test).collect();
    let task = Task::read(&Problem::empty(Path::new("p"), PathBuf::new()), &Languages(Vec::new())).unwrap();
    PreparedProblem::new(Message::default(), task, tests, groups.into()).into()
}

fn earning(share: f64) -> TestOutcome {
    let checked = CheckResult::of_checker_program(Credit::of_share(share), "why".to_message());
    TestOutcome::new(checked, None, Millis(7), Bytes::mib(2))
}

/// The evaluation, and the tests that ran, when they run one at a time.
fn sit(
    problem: &Arc<PreparedProblem>,
    solution: Option<&Solution>,
    credits: &[f64],
) -> (Evaluation, Vec<usize>) {
    let author = solution.map_or(Author::Student, |solution| Author::Setter(Some(solution.clone())));
    let (mut order, mut ran) = (TestOrder::new(problem.clone(), author), Vec::new());
    while let Some(test) = order.take() {
        ran.push(test);
        order.record(test, earning(credits[test]));
    }
    (Evaluation::of_outcomes(problem, order.into_outcomes()), ran)
}

fn marked(groups: &[Group], credits: &[f64]) -> Evaluation {
    sit(&problem(groups, &vec![1.0; credits.len()]), None, credits).0
}

fn group_scores(graded: &Evaluation) -> Vec<f64> {
    graded.groups.iter().map(|group| group.score).collect()
}

fn test_scores(graded: &Evaluation) -> Vec<f64> {
    graded.tests.iter().map(|test| test.score).collect()
}

fn verdicts(graded: &Evaluation) -> Vec<Verdict> {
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
    assert_eq!((graded.verdict, &*graded.message.to_string()), (Wa, "test t1: why"));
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
    assert_eq!(
        locked.tests.iter().last().unwrap().message().to_string(),
        "not run, because the group `g1` failed"
    );
    assert_eq!(group_scores(&marked(&groups, &[1.0, 1.0, 0.0])), [30.0, 30.0, 0.0]);
}

#[test]
fn a_locked_group_earns_nothing_even_where_its_tests_have_passed() {
    let groups = [group(All, &[0], &[]), group(All, &[1], &[0]), group(All, &[1], &[1])];
    let scored = score::groups(&problem(&groups, &[1.0; 2]), |test| Credit::of_share(test as f64));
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
fn the_mark_is_the_same_when_later_tests_finish_first() {
    let groups = [Group { stops_at_failure: true, ..group(Sum, &[0, 1, 2], &[]) }];
    let (problem, credits) = (problem(&groups, &[1.0; 3]), [1.0, 0.0, 1.0]);
    let mut order = TestOrder::new(problem.clone(), Author::Student);
    let running: Vec<_> = std::iter::from_fn(|| order.take()).collect();
    for &test in running.iter().rev() {
        order.record(test, earning(credits[test]));
    }
    let graded = Evaluation::of_outcomes(&problem, order.into_outcomes());
    assert_eq!((graded.score, verdicts(&graded)), (Some(10.0), vec![Verdict::Ac, Wa, Skipped]));
}

#[test]
fn a_setters_solution_runs_until_it_has_shown_its_label_but_earns_no_more() {
    let ran = |rule, required: Verdict| {
        let promise = Promise { tests: vec![1, 2], permitted: Vec::new(), required: vec![required] };
        let (path, name, score, accepted, timed_tests) = Default::default();
        let solution = Solution {
            in_groups: Vec::new(),
            path,
            name,
            score,
            accepted,
            timed_tests,
            expected: Expected::Promises(vec![promise]),
        };
        let groups =
            [Group { stops_at_failure: true, ..group(rule, &[0, 1, 2], &[]) }, group(All, &[3], &[0])];
        sit(&problem(&groups, &[1.0; 4]), Some(&solution), &[0.0; 4]).1
    };
    assert_eq!([ran(All, Tle), ran(All, Wa), ran(Sum, Tle)], [&[0, 1, 2, 3][..], &[0, 1, 3], &[0, 3]]);
}

#[test]
fn one_fault_leaves_no_mark_whatever_failed_before_it() {
    let problem = problem(&[group(Sum, &[0, 1], &[])], &[1.0; 2]);
    let graded = Evaluation::of_outcomes(
        &problem,
        vec![earning(0.0), TestOutcome::not_run(Cause::Fault("broken".to_message()))],
    );
    assert_eq!(
        (graded.verdict, graded.score, &*graded.message.to_string()),
        (Verdict::Error, None, "test t1: broken")
    );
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
    let stored: Evaluation = serde_json::from_str(&serde_json::to_string(&graded).unwrap()).unwrap();
    let figures: Vec<_> =
        stored.tests.iter().map(|test| (test.credit, test.time_ms, test.memory_kib)).collect();
    assert_eq!(figures, [(1.0, 7, 2048), (0.123456, 7, 2048), (0.0, 7, 2048)]);
    assert_eq!(test_scores(&stored), [333333333.333333, 41152000.0, 0.0]);
    assert_eq!((stored.tests.is_empty(), stored.tests.slowest_ms()), (false, Some(7)));
    assert!(TestResults::default().is_empty());
}

#[test]
fn a_submission_that_never_ran_scores_zero_unless_the_fault_is_ours() {
    let score = |verdict| Evaluation::untested("p", 100.0, verdict, Message::default()).score;
    assert_eq!([score(Verdict::Ce), score(Verdict::Error)], [Some(0.0), None]);
}

#[test]
fn a_waiting_job_can_be_put_first_or_cancelled() {
    let cache = tempfile::tempdir().unwrap();
    let options = Options { cache: Some(cache.path().into()), ..Options::default() };
    let runner = Arc::new(Runner::with_languages(Languages(Vec::new()), &options).unwrap());
    let problem = problem(&[group(Sum, &[0], &[])], &[1.0]);
    let submitted = Submitted::ByStudent(SubmittedFile::new("a.unknown".into(), Vec::new()));
    let job = Job { problem, submitted, student: 0 };

    // The only slot tells of each end, and then waits here until the test lets it go on.
    let ((ended, ends), gate) = (channel(), Arc::new(Mutex::new(())));
    let closed = gate.lock().unwrap();
    let own_gate = gate.clone();
    let listener: Listener = Arc::new(move |id, event| match event {
        Event::Finished(_) => {
            ended.send((id, "finished")).unwrap();
            drop(own_gate.lock());
        }
        Event::Cancelled => ended.send((id, "cancelled")).unwrap(),
        _ => {}
    });
    let scheduler = Scheduler::new(1, None).unwrap();
    let ids = scheduler.submit(&runner, vec![job; 4], Priority::Normal, &listener);
    assert_eq!(ends.recv().unwrap(), (ids[0], "finished"));
    scheduler.put_first(ids[3]);
    scheduler.cancel(ids[1]);
    drop(closed);
    let rest: Vec<_> = ends.iter().take(3).collect();
    assert_eq!(rest, [(ids[1], "cancelled"), (ids[3], "finished"), (ids[2], "finished")]);
}
