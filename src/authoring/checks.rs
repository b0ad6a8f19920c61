//! The checks of `verify` that go beyond running the solutions. Each returns warnings, and fails with findings.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use rayon::prelude::*;

use super::draws::{easier_groups, objection};
use super::error::ProblemError;
use super::maker::TestMaker;
use super::prepare::Preparation;
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::compare::printable;
use crate::grading::{CachedRuns, Evaluation, Job, Output, PreparedProblem, Runner, Test};
use crate::problem::{Expected, Format, Origin, Solution};
use crate::sandbox::Limits;

/// The checker gets damaged answers on this many tests, the smallest.
const JUNK_TESTS: usize = 4;
/// An accepted solution should fit this often into the time limit.
const ACCEPTED_MARGIN: f64 = 2.0;
/// A slow solution should need this many time limits.
const SLOW_MARGIN: f64 = 1.5;
/// So many tests with one answer are suspect, if they are three in four.
const ALIKE_ANSWERS: usize = 4;

type Warnings = Result<Vec<Message>, ProblemError>;

pub struct Checks<'a> {
    prepared: &'a Arc<PreparedProblem>,
    maker: TestMaker<'a>,
}

/// Tests that repeat each other or each other's answers, and declared bounds that no test lies on.
pub fn weak_tests(Preparation { problem, prepared, reached, .. }: &Preparation) -> Vec<Message> {
    let mut warnings = Vec::new();
    if problem.spec.is_none() && problem.validators.is_empty() {
        warnings.push(msg!("no-validation"));
    }
    let mut first_with = HashMap::new();
    for (index, test) in prepared.tests.iter().enumerate() {
        // Separately scored groups may each need the same edge case.
        let twin = problem
            .groups_of(index)
            .map(|group| *first_with.entry((&group.name, test.input.digest())).or_insert(index))
            .min();
        if let Some(twin) = twin.filter(|&twin| twin != index) {
            warnings.push(msg!("same-input", first = prepared.tests[twin].name, second = test.name));
        }
    }
    warnings.extend(
        reached.0.iter().filter(|(_, reached)| !**reached).map(|(bound, _)| msg!("bound-unreached", bound)),
    );
    if problem.interactor.is_none() {
        let all: Vec<_> = (0..prepared.tests.len()).collect();
        let in_groups = problem.groups.iter().filter(|group| group.points > 0.0).filter_map(|group| {
            let name = group.name.as_ref()?;
            alike_answers(prepared, &group.tests, Some(msg!("in-group", name)))
        });
        match alike_answers(prepared, &all, None) {
            Some(warning) => warnings.push(warning),
            None => warnings.extend(in_groups),
        }
    }
    warnings
}

/// A warning if a program that always prints the same would pass most of these tests.
fn alike_answers(
    prepared: &PreparedProblem,
    tests: &[usize],
    group_note: Option<Message>,
) -> Option<Message> {
    // A checker program that needs no answers often has empty ones.
    let has_answer = |test: &usize| prepared.tests[*test].answer.size() > 0;
    if !tests.iter().any(has_answer) {
        return None;
    }
    let mut by_answer: HashMap<_, Vec<_>> = HashMap::new();
    for test in tests.iter().map(|&test| &prepared.tests[test]) {
        by_answer.entry(test.answer.digest()).or_default().push(test);
    }
    let alike = by_answer.into_values().max_by_key(Vec::len)?;
    let (count, total) = (alike.len(), tests.len());
    if count < ALIKE_ANSWERS || 4 * count < 3 * total {
        return None;
    }
    let start = printable(&alike[0].answer.head(40).ok()?).split_whitespace().collect::<Vec<_>>().join(" ");
    Some(msg!("alike-answers", count, total, group_note, test = alike[0].name, start))
}

impl<'a> Checks<'a> {
    pub fn new(
        runner: &'a Runner,
        Preparation { problem, prepared, .. }: &'a Preparation,
    ) -> Result<Self, ProblemError> {
        let maker = TestMaker::new(runner, problem, &prepared.task, prepared.checker(runner)?)?;
        Ok(Self { prepared, maker })
    }

    /// The problem's own examples of invalid inputs, and of right and wrong outputs.
    pub fn examples(&self) -> Warnings {
        let findings = super::examples::check(&self.maker, self.prepared)?;
        if findings.is_empty() { Ok(Vec::new()) } else { Err(ProblemError::Findings(findings)) }
    }

    /// A checker program must accept every answer, and survive anything else.
    pub fn checker(&self) -> Warnings {
        // A package's answer files may hold anything that its checker likes, and are then no outputs.
        let is_output = self.maker.problem.interactor.is_none()
            && (self.maker.problem.format != Format::Package || self.maker.problem.reference.is_some());
        let (true, Some(program)) = (is_output, self.maker.checker.program()) else { return Ok(Vec::new()) };
        let checker = &program.source.path;
        self.maker.runner.toolchains.build(program)?;
        let complaint = |test: &Test, what: &Message, output: &Blob| {
            self.maker.runner.get_or_run::<_, ProblemError>(
                Digest::of(&("checked", self.maker.checker.key, &test.input, &test.answer, output)),
                || {
                    let checked = self.maker.checker.check(self.maker.runner, test, Output::Blob(output));
                    Ok(checked
                        .map_err(|fault| {
                            ProblemError::finding(msg!("checker-failed-on", test = test.name, what, fault))
                        })?
                        .cause)
                },
            )
        };
        let complaints: Vec<_> = self
            .prepared
            .tests
            .par_iter()
            .map(|test| complaint(test, &msg!("junk-none"), &test.answer))
            .collect();
        for (test, complaint) in self.prepared.tests.iter().zip(complaints) {
            if let Some(cause) = complaint? {
                return Err(ProblemError::finding(msg!(
                    "checker-rejects-answer",
                    test = test.name,
                    checker,
                    cause
                )));
            }
        }

        let mut tests: Vec<_> = self.prepared.tests.iter().filter(|test| test.answer.size() > 0).collect();
        tests.sort_by_key(|test| test.answer.size());
        tests.dedup_by_key(|test| test.answer.digest());
        let mut lenient = BTreeMap::new();
        for test in tests.into_iter().take(JUNK_TESTS) {
            for (what, output, is_wrong) in junk(&test.answer.bytes()?) {
                if complaint(test, &what, &Blob::new(output))?.is_none() && is_wrong {
                    let warning = msg!("checker-accepts-junk", checker, what, test = test.name);
                    lenient.entry(what).or_insert(warning);
                }
            }
        }
        Ok(lenient.into_values().collect())
    }

    /// A generator program must repeat itself, and should heed its seed. The tests were made before `made_by`.
    pub fn generators(&self, made_by: Instant) -> Warnings {
        let heeds_seed = |origin: &'a Origin, test: &Test| {
            let Origin::Program { path, arguments, seed } = origin else { return Ok(None) };
            let key = Digest::of(&("repeatable", self.maker.recipe(origin), &test.input));
            let heeds = self.maker.runner.get_or_run(key, || {
                // A generator that takes its seed from the clock repeats itself within one second.
                std::thread::sleep(Duration::from_secs(1).saturating_sub(made_by.elapsed()));
                let same = |seed: u32| {
                    let origin = Origin::Program { path: path.clone(), arguments: arguments.clone(), seed };
                    self.maker.input(&origin).map(|input| input.digest() == test.input.digest())
                };
                if !same(*seed)? {
                    return Err(ProblemError::finding(msg!("generator-random", path)));
                }
                Ok(!arguments.iter().any(|argument| argument.contains("{seed}"))
                    || !same(seed ^ 0x5555_5555)?)
            })?;
            Ok(Some((path, heeds)))
        };
        let plans = self.maker.problem.tests.par_iter().zip(&self.prepared.tests);
        let mut programs = BTreeMap::new();
        for checked in
            plans.map(|(plan, test)| heeds_seed(&plan.input, test)).collect::<Vec<Result<_, ProblemError>>>()
        {
            if let Some((path, heeds)) = checked? {
                *programs.entry(path).or_insert(false) |= heeds;
            }
        }
        let ignoring = programs.into_iter().filter(|(_, heeds)| !heeds);
        Ok(ignoring.map(|(path, _)| msg!("generator-ignores-seed", path)).collect())
    }

    /// Nothing can steer a generator program away from an easier group, as the spec's draws are.
    pub fn easy_tests(&self) -> Warnings {
        let (problem, mut warnings) = (self.maker.problem, Vec::new());
        for (group, easier) in problem.groups.iter().zip(easier_groups(&problem.groups)) {
            for &index in &group.tests {
                let (Origin::Program { .. }, test) =
                    (&problem.tests[index].input, &self.prepared.tests[index])
                else {
                    continue;
                };
                for other in
                    easier.iter().map(|&other| &problem.groups[other]).filter(|other| !other.has(index))
                {
                    if objection(&self.maker, std::iter::once(other), &test.input, &test.name)?.is_none() {
                        let (own, other) = (&group.name, &other.name);
                        warnings.push(msg!("fits-easier-group", test = test.name, own, other));
                        break;
                    }
                }
            }
        }
        Ok(warnings)
    }

    /// The time limit should lie well between the accepted solutions and the slow ones.
    pub fn time_limit(&self, results: &[Evaluation]) -> Warnings {
        let limit = self.maker.problem.time;
        let solutions = || self.maker.problem.solutions.iter().zip(results);
        let slowest = |evaluation: &Evaluation| Millis(evaluation.tests.slowest_ms().unwrap_or(0));
        let accepted = solutions().filter(|(solution, _)| solution.accepted);
        // The time at which a program was stopped says nothing of the time that it needs.
        let gets = |evaluation: &Evaluation, wanted: fn(Verdict) -> bool| {
            evaluation.tests.iter().any(|test| wanted(test.verdict))
        };
        let timed_out =
            accepted.clone().filter(|(_, evaluation)| gets(evaluation, |got| got == Verdict::Tle));
        let stopped: Vec<_> =
            timed_out.map(|(solution, _)| msg!("limit-stops-accepted", name = solution.name)).collect();
        if !stopped.is_empty() {
            return Ok(stopped);
        }
        let accepted = accepted.filter(|(_, evaluation)| !gets(evaluation, is_cut_short));
        let accepted = accepted.map(|(solution, evaluation)| (slowest(evaluation), &solution.name)).max();
        let mut slow = Vec::new();
        for (solution, evaluation) in
            solutions().filter(|(solution, _)| solution.expected == Expected::Verdict(&[Verdict::Tle]))
        {
            slow.extend(self.time_needed(solution, evaluation)?.map(|time| (time, &solution.name)));
        }
        let slow = slow.into_iter().min();

        let at_least = accepted.map_or(Millis(0), |(time, _)| time.times(ACCEPTED_MARGIN));
        let tenths = |time: Millis| Millis(time.0.div_ceil(100).max(1) * 100);
        let advice = match slow.map(|(time, _)| Millis(time.times(1.0 / SLOW_MARGIN).0 / 10 * 10)) {
            None => msg!("try-time", time = tenths(at_least.times(1.5))),
            Some(at_most) if at_least < at_most => {
                msg!("try-time", time = Millis(at_least.0.midpoint(at_most.0) / 10 * 10).max(at_least))
            }
            Some(_) => msg!("try-larger-tests", time = tenths(at_least)),
        };
        let mut warnings = Vec::new();
        if let Some((time, name)) = accepted
            && at_least > limit
        {
            warnings.push(msg!("limit-near-accepted", limit, time, name, advice));
        }
        if let Some((time, name)) = slow {
            warnings.push(msg!("limit-near-slow", limit, time, name, advice));
        }
        Ok(warnings)
    }

    /// What a slow solution needs for its hardest test; `None` if it does not finish that near the limit.
    fn time_needed(
        &self,
        solution: &Solution,
        evaluation: &Evaluation,
    ) -> Result<Option<Millis>, ProblemError> {
        if evaluation.tests.is_empty() {
            return Ok(None);
        }
        let runner = self.maker.runner;
        let program = Job::of_solution(self.prepared, solution).program(runner)?;
        let (runs, mut needed) = (CachedRuns::new(runner, self.prepared.clone(), program)?, None);
        for (test, _) in self
            .prepared
            .tests
            .iter()
            .zip(evaluation.tests.iter())
            .filter(|(_, result)| result.verdict == Verdict::Tle)
        {
            let own = self.prepared.task.limits(test);
            let outcome = runs.run(runner, test, Limits { time: own.time.times(SLOW_MARGIN), ..own })?;
            if is_cut_short(outcome.verdict) {
                return Ok(None);
            }
            needed = needed.max(Some(outcome.time));
        }
        Ok(needed)
    }
}

fn is_cut_short(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole | Verdict::Re)
}

/// Outputs to try a checker on: what each is, its bytes, and whether accepting it is suspect.
fn junk(answer: &[u8]) -> Vec<(Message, Vec<u8>, bool)> {
    let answer = answer.trim_ascii();
    let last_token = answer.rfind_byteset(b" \t\r\n").unwrap_or(0);
    let after_first = &answer[answer.find_byteset(b" \t\r\n").unwrap_or(answer.len())..];
    vec![
        (msg!("junk-last-token"), answer[..last_token].into(), true),
        (msg!("junk-bytes"), b"\xff\xfe\0junk \x80\n".repeat(20), true),
        (msg!("junk-empty"), Vec::new(), false),
        (msg!("junk-cut"), answer[..answer.len() / 2].into(), false),
        (msg!("junk-huge"), [b"1000000000000000000", after_first].concat(), false),
        (msg!("junk-overflow"), [&b"9".repeat(40), after_first].concat(), false),
        (msg!("junk-negative"), [b"-1000000007", after_first].concat(), false),
    ]
}
