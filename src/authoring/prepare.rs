//! Brings a problem's tests up to date, redoing only what has changed.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use super::Unfit;
use super::cases::Cases;
use super::lock::{Lock, Locked, answer_file, input_file};
use super::maker::Maker;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::compare::Layout;
use crate::grading::{Event, Exam, Grader, MoreFiles, Referee, Test};
use crate::input::Reached;
use crate::problem::{CheckerKind, Origin, Problem, TestPlan};

/// An empty answer to an input this large is more likely an accident than right.
const LARGE_INPUT: u64 = 1000;

/// Why the tests are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run programs on. Tests that are all written by hand are used where they lie.
    Use,
    /// As for use, but a package's inputs are validated too.
    Verify,
    /// To write them out, accepting whatever the generators give.
    Write,
    /// To make every test again and report drift, writing nothing.
    Check,
}

pub struct Prepared {
    pub exam: Exam,
    /// How the tests differ from the lock file as it was.
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    pub reached: Reached,
    /// Whether any file was written.
    pub written: bool,
}

#[derive(Serialize)]
pub struct Change {
    pub test: String,
    pub reason: &'static str,
}

struct Made {
    test: Test,
    locked: Locked,
    change: Option<&'static str>,
    reached: Reached,
}

struct Job<'a> {
    maker: Maker<'a>,
    /// `None` when the tests are used where they lie.
    cases: Option<Cases<'a>>,
    purpose: Purpose,
}

impl Grader {
    pub(crate) fn prepare(&self, problem: Problem, purpose: Purpose) -> Result<Prepared, Unfit> {
        let referee = Referee::new(self, &problem, problem.tests.len())?;
        let by_hand =
            problem.tests.iter().all(|test| matches!(test.input, Origin::File(_)) && test.answer.is_some());
        let cases = (!by_hand || matches!(purpose, Purpose::Write | Purpose::Check))
            .then(|| Cases::open(&problem.cases, &self.store));
        let job = Job {
            maker: Maker::new(self, &problem, &referee, problem.tests.len())?,
            cases: cases.transpose()?,
            purpose,
        };

        (self.observer)(Event::Planned { job: "preparing tests", steps: problem.tests.len() });
        if job.has_much_to_make() {
            job.maker.build_helpers(None);
        }
        let make = |index: usize| {
            let made = job.make(index);
            (self.observer)(Event::Done { steps: 1 });
            made
        };
        let mut made = gathered(
            &problem.tests,
            (0..problem.tests.len()).into_par_iter().with_max_len(1).map(make).collect(),
        )?;
        let mut reached = Reached::default();
        made.iter_mut().for_each(|made| reached.merge(std::mem::take(&mut made.reached)));
        let (changes, written, tests) = job.finish(made)?;
        drop(job);

        let suspicious = |(plan, test): (&TestPlan, &Test)| {
            let path = plan.answer.as_ref().filter(|_| {
                problem.interactor.is_none()
                    && !problem.is_package
                    && test.answer.size() == 0
                    && test.input.size() > LARGE_INPUT
            })?;
            Some(format!("{} is empty, though its input is large; check that it is the answer", shown(path)))
        };
        let warnings = problem
            .warnings
            .iter()
            .map(ToString::to_string)
            .chain(problem.tests.iter().zip(&tests).filter_map(suspicious))
            .collect();
        let mut exam = Exam { problem, tests, referee };
        if let Some(derivation) =
            exam.problem.derived_time.take_if(|_| matches!(purpose, Purpose::Use | Purpose::Verify))
        {
            self.derive_time_limit(&mut exam, derivation)?;
        }
        Ok(Prepared { exam, changes, warnings, reached, written })
    }
}

/// All of the tests, or every flaw once, with the first test that showed it.
fn gathered<T>(plans: &[TestPlan], results: Vec<Result<T, Unfit>>) -> Result<Vec<T>, Unfit> {
    let (mut made, mut flaws, mut seen) = (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for (plan, result) in plans.iter().zip(results) {
        match result {
            Ok(one) => made.push(one),
            Err(Unfit::Flaws(found)) => {
                let new = found.into_iter().filter(|flaw| seen.insert(flaw.clone()));
                flaws.extend(new.map(|flaw| format!("test {}: {flaw}", plan.name)));
            }
            Err(fault) => return Err(fault),
        }
    }
    if flaws.is_empty() { Ok(made) } else { Err(Unfit::Flaws(flaws)) }
}

impl Job<'_> {
    fn remakes_all(&self) -> bool {
        self.purpose == Purpose::Check || self.purpose == Purpose::Write && self.maker.grader.fresh
    }

    fn locked(&self, plan: &TestPlan) -> Option<&Locked> {
        self.cases.as_ref()?.lock.tests.get(&plan.name)
    }

    /// A quick guess, which only decides whether helpers are compiled together or as they are needed.
    fn has_much_to_make(&self) -> bool {
        let Some(cases) = &self.cases else { return false };
        let stale = |plan: &TestPlan| {
            let recipe = self.maker.recipe(&plan.input);
            !cases.folder.join(input_file(&plan.name)).exists()
                || self
                    .locked(plan)
                    .is_none_or(|locked| recipe.is_some_and(|recipe| recipe != locked.input_from))
        };
        self.remakes_all() || self.maker.problem.tests.iter().any(stale)
    }

    fn make(&self, index: usize) -> Result<Made, Unfit> {
        let plan = &self.maker.problem.tests[index];
        let (maker, old) = (&self.maker, self.locked(plan));
        let recipe = maker.recipe(&plan.input);
        let same_input = old.filter(|old| Some(old.input_from) == recipe).map(|old| old.input);
        let input = self.file(&input_file(&plan.name), same_input, || maker.input(&plan.input))?;
        let place = || match &plan.input {
            Origin::File(path) => shown(path),
            _ => input_file(&plan.name),
        };
        let reached = maker.validate(
            maker
                .problem
                .groups_of(index)
                .filter(|_| !maker.problem.is_package || self.purpose != Purpose::Use),
            &input,
            &place,
        )?;

        let solver =
            maker.reference.as_ref().filter(|_| plan.answer.is_none()).map(|reference| reference.digest);
        let same_answer = old.filter(|old| Some(old.answer_from) == solver && old.input == input.digest());
        let answer =
            self.file(&answer_file(&plan.name), same_answer.map(|old| old.answer), || match &plan.answer {
                Some(path) => Ok(self.given_answer(path, plan)?),
                None => maker.solve(&input),
            })?;

        let locked = Locked {
            input: input.digest(),
            input_from: recipe.unwrap_or(input.digest()),
            answer: answer.digest(),
            answer_from: solver.unwrap_or(answer.digest()),
        };
        let more = MoreFiles {
            inputs: plan
                .more_inputs
                .iter()
                .map(|(name, path)| Ok((name.clone(), maker.grader.store.clean_file(path)?)))
                .collect::<Result<_>>()?,
            answers: plan
                .more_answers
                .iter()
                .map(|(name, path)| Ok((name.clone(), self.given_answer(path, plan)?)))
                .collect::<Result<_>>()?,
        };
        let test = Test {
            more,
            checking: plan.checking.clone(),
            time: plan.time,
            memory: plan.memory,
            ..Test::new(&plan.name, input, answer)
        };
        if let Some(path) = &plan.answer {
            maker.cross_check(&test, path)?;
        }
        Ok(Made { change: self.change(plan, &locked), test, locked, reached })
    }

    /// One file of a test. `pinned` is its hash in the lock, if nothing that it is made from has changed.
    fn file(
        &self,
        name: &str,
        pinned: Option<Digest>,
        make: impl FnOnce() -> Result<Blob, Unfit>,
    ) -> Result<Blob, Unfit> {
        let Some(cases) = &self.cases else { return make() };
        if let Some(kept) =
            pinned.filter(|_| !self.remakes_all()).and_then(|digest| cases.intact(name, digest))
        {
            return Ok(kept);
        }
        let made = make()?;
        match self.purpose {
            Purpose::Use | Purpose::Verify if pinned.is_some_and(|digest| digest != made.digest()) => {
                Err(Unfit::flaw(format!(
                    "{name} came out differently from the lock file, though the program that writes it is unchanged; \
                 make that program deterministic, or accept the new test with `judge gen`"
                )))
            }
            Purpose::Check => Ok(made),
            _ => Ok(cases.stage(name, &made)?),
        }
    }

    fn given_answer(&self, path: &Path, plan: &TestPlan) -> Result<Blob> {
        let store = &self.maker.grader.store;
        match &self.maker.problem.checker {
            CheckerKind::Builtin(rule)
                if rule.layout == Layout::Exact || plan.checking.rule.unwrap_or(*rule).exact_spacing =>
            {
                store.file(path)
            }
            _ => store.clean_file(path),
        }
    }

    fn change(&self, plan: &TestPlan, new: &Locked) -> Option<&'static str> {
        let cases = self.cases.as_ref()?;
        let Some(old) = self.locked(plan) else { return Some("new") };
        let edited = |name: String, digest| cases.differs(&name, digest);
        Some(match (old.input != new.input, old.answer != new.answer) {
            (true, _) if matches!(plan.input, Origin::File(_)) => "the input written by hand changed",
            (true, _) if old.input_from != new.input_from => {
                "the spec or generator, or its arguments or seed, changed"
            }
            (true, _) => "the generator is not deterministic: it is unchanged, but the input differs",
            (_, true) if plan.answer.is_some() => "the answer written by hand changed",
            (_, true) if old.answer_from != new.answer_from => "the reference changed, and so did its answer",
            (_, true) => "the reference is not deterministic: it is unchanged, but the answer differs",
            _ if edited(input_file(&plan.name), new.input) => "the generated input file was edited",
            _ if edited(answer_file(&plan.name), new.answer) => "the generated answer file was edited",
            _ => return None,
        })
    }

    fn finish(&self, made: Vec<Made>) -> Result<(Vec<Change>, bool, Vec<Test>)> {
        let change = |made: &Made| Some(Change { test: made.test.name.to_string(), reason: made.change? });
        let mut changes: Vec<_> = made.iter().filter_map(change).collect();
        let locked: BTreeMap<_, _> =
            made.iter().map(|made| (made.test.name.to_string(), made.locked)).collect();
        let tests: Vec<_> = made.into_iter().map(|made| made.test).collect();
        let Some(cases) = &self.cases else { return Ok((changes, false, tests)) };
        let removed = cases.lock.tests.keys().filter(|name| !locked.contains_key(*name));
        changes.extend(removed.map(|name| Change { test: name.clone(), reason: "removed" }));
        if self.purpose == Purpose::Check || !cases.commit(&Lock::new(locked))? {
            return Ok((changes, false, tests));
        }
        let moved = |name: String, staged: Blob| {
            let lost = || {
                english_fault!(
                    "{} changed while in use; run the command again",
                    shown(&cases.folder.join(&name))
                )
            };
            cases.intact(&name, staged.digest()).ok_or_else(lost)
        };
        let in_place = |test: Test| {
            Ok(Test {
                input: moved(input_file(&test.name), test.input)?,
                answer: moved(answer_file(&test.name), test.answer)?,
                ..test
            })
        };
        Ok((changes, true, tests.into_par_iter().map(in_place).collect::<Result<_>>()?))
    }
}
