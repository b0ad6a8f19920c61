//! Brings a problem's tests up to date, redoing only what has changed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::case_folder::CaseFolder;
use super::draws::choose_draws;
use super::error::{ProblemError, gathered};
use super::lock::{Lock, Locked, answer_file, input_file};
use super::maker::TestMaker;
use super::standard_set::StandardSet;
use super::time_limit::derive_time_limit;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::notice::Notice;
use crate::compare::Layout;
use crate::grading::{Checker, MoreFiles, PreparedProblem, Progress, Runner, Stage, Task, Test};
use crate::input::Reached;
use crate::problem::{CheckerKind, Format, IoMode, Origin, Problem, TestPlan};

/// An empty answer to an input this large is more likely an accident than right.
const LARGE_INPUT: u64 = 1000;

/// Why the tests are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run programs on. Tests that are all written by hand are used where they lie.
    Use,
    /// As for use, but for so long that the files may be edited meanwhile. They are copied into the cache.
    Keep,
    /// As for use, but a package's inputs are validated too.
    Verify,
    /// To write them out, accepting whatever the generators give.
    Write,
    /// As for writing, and with the latest standard set.
    Upgrade,
    /// To make every test again and report drift, writing nothing.
    Check,
}

/// A problem as it was read and as it is graded, with what came up in between.
pub struct Preparation {
    pub problem: Problem,
    pub prepared: Arc<PreparedProblem>,
    /// How the tests differ from the lock file as it was.
    pub changes: Vec<Change>,
    pub warnings: Vec<Message>,
    pub reached: Reached,
    /// Whether any file was written.
    pub written: bool,
}

#[derive(Serialize)]
pub struct Change {
    pub test: String,
    pub reason: Message,
    #[serde(skip)]
    pub is_new: bool,
}

struct MadeTest {
    test: Test,
    locked: Locked,
    change: Option<Message>,
    reached: Reached,
}

/// The work of bringing one problem's tests up to date.
struct TestUpdate<'a> {
    maker: TestMaker<'a>,
    /// `None` when the tests are used where they lie.
    cases: Option<CaseFolder<'a>>,
    purpose: Purpose,
    set: StandardSet,
}

impl Preparation {
    /// What the user should hear before any program is judged.
    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        let written = self.written.then(|| {
            Notice::Note(msg!("wrote-tests", problem = self.problem.id, folder = self.problem.cases))
        });
        self.warnings.iter().cloned().map(Notice::Warning).chain(written)
    }
}

/// `io` says where the graded programs read and write, if not where the problem says.
pub fn prepare(
    runner: &Runner,
    mut problem: Problem,
    purpose: Purpose,
    io: Option<IoMode>,
) -> Result<Preparation, ProblemError> {
    let mut task = Task::read(&problem, &runner.toolchains.languages)?;
    let checker = Checker::new(runner, &task)?;
    let only_writes = matches!(purpose, Purpose::Write | Purpose::Upgrade | Purpose::Check);
    let by_hand =
        problem.tests.iter().all(|test| matches!(test.input, Origin::File(_)) && test.answer.is_some());
    let cases =
        if by_hand && !only_writes { None } else { Some(CaseFolder::open(&problem.cases, &runner.store)?) };
    let set = match &cases {
        Some(cases) if purpose != Purpose::Upgrade => cases.lock.standard_set,
        _ => StandardSet::LATEST,
    };
    choose_draws(runner, &mut problem, (&task, &checker), set)?;
    let update =
        TestUpdate { maker: TestMaker::new(runner, &problem, &task, &checker)?, cases, purpose, set };
    let mut made = update.make_all()?;
    let mut reached = Reached::default();
    made.iter_mut().for_each(|made| reached.merge(std::mem::take(&mut made.reached)));
    let (changes, written, tests) = update.finish(made)?;
    drop(update);

    let title = problem.title.to_message();
    if !only_writes && let Some(derivation) = problem.derived_time.take() {
        let untimed =
            PreparedProblem::new(title.clone(), task.clone(), tests.clone(), problem.groups.clone());
        problem.time = derive_time_limit(runner, &untimed.into(), &problem.solutions, derivation)?;
        task.time = problem.time;
    }
    task.io = problem.io_under(io);
    let warnings = problem.warnings.iter().cloned().chain(empty_answers(&problem, &tests)).collect();
    let mut prepared = PreparedProblem::new(title, task, tests, problem.groups.clone()).with_checker(checker);
    if purpose == Purpose::Keep {
        prepared.snapshot(&runner.store)?;
    }
    Ok(Preparation { problem, prepared: prepared.into(), changes, warnings, reached, written })
}

/// How many tests a problem plans in its version of the standard set. No program is run to find that out.
pub fn count_tests(problem: &Problem) -> usize {
    let set = Lock::read(&problem.cases).map_or(StandardSet::LATEST, |lock| lock.standard_set);
    problem.tests.iter().filter(|test| set.has(test)).count()
}

/// A warning for each answer written by hand that is empty though its input is large.
fn empty_answers(problem: &Problem, tests: &[Test]) -> Vec<Message> {
    if problem.interactor.is_some() || problem.format == Format::Package {
        return Vec::new();
    }
    let empty = problem
        .tests
        .iter()
        .zip(tests)
        .filter(|(_, test)| test.answer.size() == 0 && test.input.size() > LARGE_INPUT);
    empty.filter_map(|(plan, _)| plan.answer.as_ref()).map(|path| msg!("empty-answer", path)).collect()
}

impl TestUpdate<'_> {
    fn make_all(&self) -> Result<Vec<MadeTest>, ProblemError> {
        let TestMaker { runner, problem, .. } = self.maker;
        (runner.progress)(Progress::Planned { stage: Stage::Preparing, steps: problem.tests.len() });
        if self.has_much_to_make() {
            self.maker.compile_all(None);
        }
        let make = |index: usize| {
            let made = self.make(index);
            (runner.progress)(Progress::Done { steps: 1 });
            made
        };
        gathered(&problem.tests, (0..problem.tests.len()).into_par_iter().with_max_len(1).map(make).collect())
    }

    fn remakes_all(&self) -> bool {
        self.purpose == Purpose::Check
            || matches!(self.purpose, Purpose::Write | Purpose::Upgrade) && self.maker.runner.fresh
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

    fn make(&self, index: usize) -> Result<MadeTest, ProblemError> {
        let plan = &self.maker.problem.tests[index];
        let (maker, old) = (&self.maker, self.locked(plan));
        let recipe = maker.recipe(&plan.input);
        let same_input = old.filter(|old| Some(old.input_from) == recipe).map(|old| old.input);
        let mut added_newlines = Vec::new();
        let mut given_input = |number: usize, path: &Path| -> Result<Blob> {
            let (input, has_added) = maker.runner.store.clean_input(path)?;
            added_newlines.extend(has_added.then_some(number));
            Ok(input)
        };
        let input = self.file(&input_file(&plan.name), same_input, || match &plan.input {
            Origin::File(path) => Ok(given_input(0, path)?),
            generated => maker.input(generated),
        })?;
        let place = || match &plan.input {
            Origin::File(path) => path.to_message(),
            _ => input_file(&plan.name).to_message(),
        };
        let is_trusted =
            maker.problem.trusts_given_tests && matches!(self.purpose, Purpose::Use | Purpose::Keep);
        let reached = if is_trusted {
            Reached::default()
        } else {
            maker.validate(maker.problem.groups_of(index), &input, &place)?
        };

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
                .zip(1..)
                .map(|((name, path), number)| Ok((name.clone(), given_input(number, path)?)))
                .collect::<Result<_>>()?,
            answers: plan
                .more_answers
                .iter()
                .map(|(name, path)| Ok((name.clone(), self.given_answer(path, plan)?)))
                .collect::<Result<_>>()?,
        };
        let test = Test {
            sample: plan.sample,
            weight: plan.weight,
            more,
            added_newlines,
            checking: plan.checking.clone(),
            time: plan.time,
            memory: plan.memory,
            ..Test::new(&plan.name, input, answer)
        };
        if let Some(path) = &plan.answer {
            maker.cross_check(&test, path)?;
        }
        Ok(MadeTest { change: self.change(plan, &locked), test, locked, reached })
    }

    /// One file of a test. `pinned` is its hash in the lock, if nothing that it is made from has changed.
    fn file(
        &self,
        name: &str,
        pinned: Option<Digest>,
        make: impl FnOnce() -> Result<Blob, ProblemError>,
    ) -> Result<Blob, ProblemError> {
        let Some(cases) = &self.cases else { return make() };
        if let Some(kept) =
            pinned.filter(|_| !self.remakes_all()).and_then(|digest| cases.intact(name, digest))
        {
            return Ok(kept);
        }
        let made = make()?;
        match self.purpose {
            Purpose::Use | Purpose::Keep | Purpose::Verify
                if pinned.is_some_and(|digest| digest != made.digest()) =>
            {
                Err(ProblemError::finding(msg!("differs-from-lock", name)))
            }
            Purpose::Check => Ok(made),
            _ => Ok(cases.stage(name, &made)?),
        }
    }

    fn given_answer(&self, path: &Path, plan: &TestPlan) -> Result<Blob> {
        let store = &self.maker.runner.store;
        match &self.maker.problem.checker {
            CheckerKind::Builtin(rule)
                if rule.layout == Layout::Exact || plan.checking.rule.unwrap_or(*rule).exact_spacing =>
            {
                store.file(path)
            }
            _ => store.clean_file(path),
        }
    }

    fn change(&self, plan: &TestPlan, new: &Locked) -> Option<Message> {
        let cases = self.cases.as_ref()?;
        let Some(old) = self.locked(plan) else { return Some(msg!("change-new")) };
        let edited = |name: String, digest| cases.differs(&name, digest);
        Some(match (old.input != new.input, old.answer != new.answer) {
            (true, _) if matches!(plan.input, Origin::File(_)) => msg!("change-given-input"),
            (true, _) if old.input_from != new.input_from && self.set != cases.lock.standard_set => {
                msg!("change-standard-set")
            }
            (true, _) if old.input_from != new.input_from => {
                msg!("change-generator")
            }
            (true, _) => msg!("change-random-generator"),
            (_, true) if plan.answer.is_some() => msg!("change-given-answer"),
            (_, true) if old.answer_from != new.answer_from => msg!("change-reference"),
            (_, true) => msg!("change-random-reference"),
            _ if edited(input_file(&plan.name), new.input) => msg!("change-edited-input"),
            _ if edited(answer_file(&plan.name), new.answer) => msg!("change-edited-answer"),
            _ => return None,
        })
    }

    fn finish(&self, made: Vec<MadeTest>) -> Result<(Vec<Change>, bool, Vec<Test>)> {
        let change = |made: &MadeTest| {
            let is_new =
                self.cases.as_ref().is_some_and(|cases| !cases.lock.tests.contains_key(&*made.test.name));
            Some(Change { test: made.test.name.to_string(), reason: made.change.clone()?, is_new })
        };
        let mut changes: Vec<_> = made.iter().filter_map(change).collect();
        let locked: BTreeMap<_, _> =
            made.iter().map(|made| (made.test.name.to_string(), made.locked)).collect();
        let tests: Vec<_> = made.into_iter().map(|made| made.test).collect();
        let Some(cases) = &self.cases else { return Ok((changes, false, tests)) };
        let removed = cases.lock.tests.keys().filter(|name| !locked.contains_key(*name));
        changes.extend(removed.map(|name| Change {
            test: name.clone(),
            reason: msg!("change-removed"),
            is_new: false,
        }));
        if self.purpose == Purpose::Check || !cases.commit(&Lock::new(self.set, locked))? {
            return Ok((changes, false, tests));
        }
        let moved = |name: String, staged: Blob| {
            let lost = || fault!("changed-in-use", path = cases.folder.join(&name));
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
