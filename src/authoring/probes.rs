//! The checks of `verify` that go beyond running the solutions. Each returns warnings, and fails with findings.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use rayon::prelude::*;

use super::Unfit;
use super::maker::Maker;
use crate::base::blob::{Blob, Digest};
use crate::base::paths::shown;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{Exam, Graded, Grader, Output, Sitting, Test};
use crate::input::Reached;
use crate::problem::{Expected, Origin, Solution};
use crate::sandbox::Limits;

/// The checker gets damaged answers on this many tests, the smallest.
const JUNK_TESTS: usize = 4;
/// An accepted solution should fit this often into the time limit.
const ACCEPTED_MARGIN: f64 = 2.0;
/// A slow solution should need this many time limits.
const SLOW_MARGIN: f64 = 1.5;

type Warnings = Result<Vec<String>, Unfit>;

pub struct Probe<'a> {
    exam: &'a Exam,
    maker: Maker<'a>,
}

/// Tests that repeat each other, and declared bounds that no test lies on.
pub fn weak_tests(exam: &Exam, reached: &Reached) -> Vec<String> {
    let mut warnings = Vec::new();
    if exam.problem.spec.is_none() && exam.problem.validators.is_empty() {
        warnings.push("nothing checks the inputs; add an input.spec or a validator program".into());
    }
    let mut first_with = HashMap::new();
    for (index, test) in exam.tests.iter().enumerate() {
        // Separately scored groups may each need the same edge case.
        let twin = exam
            .problem
            .groups_of(index)
            .map(|group| *first_with.entry((&group.name, test.input.digest())).or_insert(index))
            .min();
        if let Some(twin) = twin.filter(|&twin| twin != index) {
            warnings
                .push(format!("the tests {} and {} have the same input", exam.tests[twin].name, test.name));
        }
    }
    warnings.extend(
        reached
            .0
            .iter()
            .filter(|(_, reached)| !**reached)
            .map(|(bound, _)| format!("no test reaches {bound}")),
    );
    warnings
}

impl<'a> Probe<'a> {
    pub fn new(grader: &'a Grader, exam: &'a Exam) -> Result<Self, Unfit> {
        Ok(Self { exam, maker: Maker::new(grader, &exam.problem, &exam.referee, exam.tests.len())? })
    }

    /// A checker program must accept every answer, and survive anything else.
    pub fn checker(&self) -> Warnings {
        // A package's answer files may hold anything that its checker likes, and are then no outputs.
        let is_output = self.exam.problem.interactor.is_none()
            && (!self.exam.problem.is_package || self.exam.problem.reference.is_some());
        let Some(program) = self.exam.referee.program().filter(|_| is_output) else { return Ok(Vec::new()) };
        let checker = shown(&program.source.path);
        self.maker.grader.toolchains.build(program)?;
        let complaint = |test: &Test, what: &str, output: &Blob| {
            self.maker.once(
                Digest::of(&("ruling", self.exam.referee.key, &test.input, &test.answer, output)),
                || {
                    let ruling = self.exam.referee.rule(self.maker.grader, test, Output::Blob(output));
                    Ok(ruling
                        .map_err(|fault| Unfit::flaw(format!("test {}, given {what}: {fault}", test.name)))?
                        .cause)
                },
            )
        };
        let complaints: Vec<_> =
            self.exam.tests.par_iter().map(|test| complaint(test, "the answer", &test.answer)).collect();
        for (test, complaint) in self.exam.tests.iter().zip(complaints) {
            if let Some(cause) = complaint? {
                return Err(Unfit::flaw(format!(
                    "test {}: the checker {checker} rejects the reference's answer: {cause}",
                    test.name
                )));
            }
        }

        let mut tests: Vec<_> = self.exam.tests.iter().filter(|test| test.answer.size() > 0).collect();
        tests.sort_by_key(|test| test.answer.size());
        tests.dedup_by_key(|test| test.answer.digest());
        let mut lenient = BTreeMap::new();
        for test in tests.into_iter().take(JUNK_TESTS) {
            for (what, output, is_wrong) in junk(&test.answer.bytes()?) {
                if complaint(test, what, &Blob::new(output))?.is_none() && is_wrong {
                    lenient.entry(what).or_insert_with(|| {
                        format!("the checker {checker} accepts {what} on test {}", test.name)
                    });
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
            let heeds = self.maker.once(key, || {
                // A generator that takes its seed from the clock repeats itself within one second.
                std::thread::sleep(Duration::from_secs(1).saturating_sub(made_by.elapsed()));
                let same = |seed: u32| {
                    let origin = Origin::Program { path: path.clone(), arguments: arguments.clone(), seed };
                    self.maker.input(&origin).map(|input| input.digest() == test.input.digest())
                };
                if !same(*seed)? {
                    let remedy = "take all randomness from the seed in its arguments";
                    return Err(Unfit::flaw(format!(
                        "the generator {} is not deterministic; {remedy}",
                        shown(path)
                    )));
                }
                Ok(!arguments.iter().any(|argument| argument.contains("{seed}"))
                    || !same(seed ^ 0x5555_5555)?)
            })?;
            Ok(Some((path, heeds)))
        };
        let plans = self.exam.problem.tests.par_iter().zip(&self.exam.tests);
        let mut programs = BTreeMap::new();
        for probed in
            plans.map(|(plan, test)| heeds_seed(&plan.input, test)).collect::<Vec<Result<_, Unfit>>>()
        {
            if let Some((path, heeds)) = probed? {
                *programs.entry(path).or_insert(false) |= heeds;
            }
        }
        let ignoring = programs.into_iter().filter(|(_, heeds)| !heeds);
        Ok(ignoring
            .map(|(path, _)| {
                format!("the generator {} ignores its seed, which is its last argument", shown(path))
            })
            .collect())
    }

    /// The time limit should lie well between the accepted solutions and the slow ones.
    pub fn time_limit(&self, results: &[Graded]) -> Warnings {
        let limit = self.exam.problem.time;
        let solutions = || self.exam.problem.solutions.iter().zip(results);
        let slowest = |graded: &Graded| Millis(graded.tests.slowest_ms().unwrap_or(0));
        let accepted = solutions().filter(|(solution, _)| solution.accepted);
        let accepted = accepted.map(|(solution, graded)| (slowest(graded), &solution.name)).max();
        let mut slow = Vec::new();
        for (solution, graded) in
            solutions().filter(|(solution, _)| solution.expected == Expected::Verdict(&[Verdict::Tle]))
        {
            slow.extend(self.time_needed(solution, graded)?.map(|time| (time, &solution.name)));
        }
        let slow = slow.into_iter().min();

        let at_least = accepted.map_or(Millis(0), |(time, _)| time.times(ACCEPTED_MARGIN));
        let tenths = |time: Millis| Millis(time.0.div_ceil(100).max(1) * 100);
        let advice = match slow.map(|(time, _)| Millis(time.times(1.0 / SLOW_MARGIN).0 / 10 * 10)) {
            None => format!("try time = \"{}\"", tenths(at_least.times(1.5))),
            Some(at_most) if at_least < at_most => {
                format!("try time = \"{}\"", Millis(at_least.0.midpoint(at_most.0) / 10 * 10).max(at_least))
            }
            Some(_) => format!(
                "no limit parts them well, so add larger tests and try time = \"{}\"",
                tenths(at_least)
            ),
        };
        let near = accepted
            .filter(|_| at_least > limit)
            .map(|found| ("accepted", found))
            .into_iter()
            .chain(slow.map(|found| ("slow", found)));
        Ok(near.map(|(kind, (time, name))| format!("the time limit of {limit} is near the {time} that the {kind} solution {name} needs; {advice}")).collect())
    }

    /// What a slow solution needs for its hardest test; `None` if that is well past the limit.
    fn time_needed(&self, solution: &Solution, graded: &Graded) -> Result<Option<Millis>, Unfit> {
        if graded.tests.is_empty() {
            return Ok(None);
        }
        let program = self.maker.grader.program_of(&self.exam.submission(solution))?;
        let (sitting, mut needed) = (Sitting::new(self.maker.grader, self.exam, &program), None);
        for (test, _) in self
            .exam
            .tests
            .iter()
            .zip(graded.tests.iter())
            .filter(|(_, result)| result.verdict == Verdict::Tle)
        {
            let own = self.exam.problem.limits(test);
            let attempt = sitting.attempt(test, Limits { time: own.time.times(SLOW_MARGIN), ..own })?;
            if attempt.verdict == Verdict::Tle {
                return Ok(None);
            }
            needed = needed.max(Some(attempt.time));
        }
        Ok(needed)
    }
}

/// Outputs to try a checker on: what each is, its bytes, and whether accepting it is suspect.
fn junk(answer: &[u8]) -> Vec<(&'static str, Vec<u8>, bool)> {
    let answer = answer.trim_ascii();
    let last_token = answer.rfind_byteset(b" \t\r\n").unwrap_or(0);
    let after_first = &answer[answer.find_byteset(b" \t\r\n").unwrap_or(answer.len())..];
    vec![
        ("the answer with its last token removed", answer[..last_token].into(), true),
        ("bytes that are not text", b"\xff\xfe\0junk \x80\n".repeat(20), true),
        ("an empty output", Vec::new(), false),
        ("the answer cut off in the middle", answer[..answer.len() / 2].into(), false),
        ("the answer with a huge first number", [b"1000000000000000000", after_first].concat(), false),
        ("the answer with a first number past 64 bits", [&b"9".repeat(40), after_first].concat(), false),
        ("the answer with a negative first number", [b"-1000000007", after_first].concat(), false),
    ]
}
