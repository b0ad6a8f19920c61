//! Audits one problem: from its full-mark submissions to the tests that are proposed.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::cover::cover;
use super::differences::common_order;
use super::findings::{Dispute, Findings, NewTest, SameFailure, SpecOrigin, Trusted, source_key};
use super::programs::{Programs, Solver};
use super::ruling::{Camp, DisputeKind, Voters};
use super::search::{Catch, Search};
use super::vote::{QUORUM, copy_groups, votes_of};
use crate::authoring::error::ProblemError;
use crate::authoring::infer::spec_of;
use crate::authoring::maker::TestMaker;
use crate::authoring::prepare::Preparation;
use crate::authoring::stress::{CaseGenerator, own_inputs, place_test, with_tests, write_test};
use crate::base::blob::{Blob, Digest};
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::Millis;
use crate::grading::{
    Evaluation, PreparedProblem, Progress, Runner, Stage, SubmittedFile, Test, TestOutcome,
};
use crate::problem::{Group, Origin, Problem};
use crate::similarity;

/// How much is kept of an answer or an output.
const KEPT_BYTES: u64 = 1 << 20;

/// A submission with full marks on this version of the problem.
pub struct FullMarks<'a> {
    pub file: &'a SubmittedFile,
    /// Its time on its slowest test.
    pub slowest: Millis,
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    /// The most inputs to try.
    pub cases: u64,
    /// Compiling does not count.
    pub time: Duration,
}

pub struct Audit {
    pub findings: Findings,
    /// How much of the budget's time it took.
    pub spent: Duration,
    /// The proposed tests under their names, or why the problem cannot take them.
    new_tests: Result<Vec<Test>, Message>,
}

impl Audit {
    /// Adds the proposed tests to the problem.
    pub fn save(&mut self, problem: &Problem) -> Result<()> {
        let tests = self.new_tests.as_ref().map_err(|reason| reason.about(&problem.id))?;
        tests.iter().try_for_each(|test| write_test(problem, test).map(drop))?;
        self.findings.is_saved = !tests.is_empty();
        Ok(())
    }
}

pub fn audit_problem(
    runner: &Runner,
    preparation: &Preparation,
    submissions: &[FullMarks],
    budget: Budget,
) -> Result<Audit> {
    audit(runner, preparation, submissions, budget).map_err(|error| error.into_fault(&preparation.problem.id))
}

fn audit(
    runner: &Runner,
    preparation: &Preparation,
    submissions: &[FullMarks],
    budget: Budget,
) -> Result<Audit, ProblemError> {
    let Preparation { problem, prepared, .. } = preparation;
    let mut findings = nothing_found(prepared, submissions.len(), budget.seed);
    let mut keys = HashSet::new();
    let distinct: Vec<_> = submissions.iter().filter(|own| keys.insert(source_key(own.file))).collect();
    let copy_groups = copy_groups_of(&distinct);
    if let Some(reason) = obstacle(problem, votes_of(0..distinct.len(), &copy_groups)) {
        findings.notes.push(reason);
        return Ok(Audit { findings, spent: Duration::ZERO, new_tests: Ok(Vec::new()) });
    }

    let started = Instant::now();
    let group = bounds(runner, problem, &mut findings)?;
    let time = budget.time.saturating_sub(started.elapsed());
    let maker = TestMaker::new(runner, problem, &prepared.task, prepared.checker(runner)?)?;
    maker.compile_all(None);
    let mut programs = Programs::new(runner, prepared, solvers(runner, preparation, &distinct)?)?;
    let sources: Vec<_> = programs.solvers.iter().map(|solver| &solver.source).collect();
    let generator = CaseGenerator::new(&maker, &group, budget.seed, own_inputs(&maker, &group)?, &sources)?;
    let answers =
        prepared.tests.iter().map(|test| test.answer.head(KEPT_BYTES)).collect::<Result<Vec<_>, _>>()?;

    programs.deadline = Instant::now() + time;
    let steps = if budget.cases == u64::MAX { 0 } else { budget.cases as usize };
    (runner.progress)(Progress::Planned { stage: Stage::Auditing, steps });
    let voters = Voters {
        programs,
        copy_groups,
        reference: problem.trusted().map(|_| distinct.len()),
        has_own_spec: problem.spec.is_some() || !problem.validators.is_empty(),
        order_of_answers: common_order(answers.iter().map(Vec::as_slice)),
    };
    let mut search = Search::new(voters, &maker, &group);
    search.run(&generator, budget.cases)?;
    let spent = budget.time.saturating_sub(search.voters.programs.time_left());

    describe_search(&search, &mut findings)?;
    let keys: Vec<_> = distinct.iter().map(|own| source_key(own.file)).collect();
    let new_tests = propose(&maker, prepared, &cover(search.catches), &keys, &mut findings)?;
    Ok(Audit { findings, spent, new_tests })
}

fn nothing_found(problem: &PreparedProblem, programs: usize, seed: u64) -> Findings {
    let (tests, shares, disputes, notes) = Default::default();
    Findings {
        problem: problem.task.id.clone(),
        version: problem.digest(),
        seed,
        programs,
        cases: 0,
        trusted: None,
        spec: None,
        inferred_spec: None,
        is_saved: false,
        max_score: problem.max_score(),
        tests,
        shares,
        disputes,
        notes,
    }
}

/// Why the problem cannot be audited with so many votes, if it cannot.
fn obstacle(problem: &Problem, votes: usize) -> Option<Message> {
    if problem.output_only {
        Some(msg!("audit-output-only"))
    } else if problem.interactor.is_some() {
        Some(msg!("audit-interactive"))
    } else if problem.tests.iter().any(|test| !test.more_inputs.is_empty() || !test.more_answers.is_empty()) {
        Some(msg!("audit-several-files"))
    } else if votes == 0 {
        Some(msg!("audit-no-full-marks"))
    } else if votes < QUORUM && problem.trusted().is_none() {
        Some(msg!("audit-too-few", count = votes))
    } else {
        None
    }
}

/// Copies are the pairs that `judge similar` lists, and sources that differ only in their blanks.
fn copy_groups_of(submissions: &[&FullMarks]) -> Vec<usize> {
    let texts: Vec<_> = submissions.iter().map(|own| own.file.text()).collect();
    let sources: Vec<_> =
        submissions.iter().zip(&texts).map(|(own, text)| (own.file.path.as_path(), text.as_str())).collect();
    let mut first_with = HashMap::new();
    let twins = texts.iter().enumerate().map(|(index, text)| {
        [*first_with.entry(text.split_whitespace().collect::<String>()).or_insert(index), index]
    });
    copy_groups(texts.len(), similarity::find(&sources).iter().map(|pair| pair.sources).chain(twins))
}

/// What new inputs must meet: the problem's spec, or else one that is as narrow as its tests.
fn bounds(runner: &Runner, problem: &Problem, findings: &mut Findings) -> Result<Group, ProblemError> {
    if problem.spec.is_some() {
        findings.spec = Some(SpecOrigin::Given);
        return Ok(Group { spec: problem.spec.clone(), ..Group::default() });
    }
    let has_generator = problem.tests.iter().any(|test| matches!(test.input, Origin::Program { .. }));
    match spec_of(runner, problem) {
        Ok(inferred) => {
            (findings.spec, findings.inferred_spec) = (Some(SpecOrigin::Inferred), Some(inferred.text));
            Ok(Group { spec: Some(inferred.spec.into()), ..Group::default() })
        }
        Err(ProblemError::Findings(_)) if has_generator && !problem.validators.is_empty() => {
            Ok(Group::default())
        }
        Err(error) => Err(error),
    }
}

/// The class's programs, and after them the reference.
fn solvers(runner: &Runner, preparation: &Preparation, submissions: &[&FullMarks]) -> Result<Vec<Solver>> {
    let Preparation { problem, prepared, .. } = preparation;
    let (task, languages) = (&prepared.task, &runner.toolchains.languages);
    let of_class = submissions
        .iter()
        .map(|own| Solver::new(runner, task.student_source(own.file, languages)?, &task.io, own.slowest));
    let reference = problem
        .trusted()
        .map(|path| Solver::new(runner, task.setter_source(path, languages)?, &problem.io, problem.time));
    of_class.chain(reference).collect()
}

fn describe_search(search: &Search, findings: &mut Findings) -> Result<()> {
    let Voters { reference, .. } = search.voters;
    findings.trusted = Some(if reference.is_some() { Trusted::Reference } else { Trusted::Vote });
    findings.cases = search.cases;
    let side = |camp: &Camp| -> Result<_> {
        let count = camp.members.iter().filter(|&&own| Some(own) != reference).count();
        let whose = if count < camp.members.len() {
            msg!("audit-answer-of-reference")
        } else {
            msg!("audit-answer-of-programs", count)
        };
        Ok((whose, kept(&camp.answer)?))
    };
    for (kind, (test, [first, second])) in &search.disputes {
        findings.disputes.push(Dispute {
            reason: match kind {
                DisputeKind::Outvoted => msg!("audit-outvoted"),
                DisputeKind::Split => msg!("audit-split"),
                DisputeKind::Reordering => msg!("audit-reordering"),
                DisputeKind::Rounding => msg!("audit-rounding"),
            },
            doubts_reference: *kind == DisputeKind::Outvoted,
            input: saved_input(test)?,
            answers: [side(first)?, side(second)?],
        });
    }
    if search.unclear > 0 {
        findings.notes.push(msg!("audit-unclear"));
    }
    if search.has_unconfirmed {
        findings.notes.push(msg!("audit-unconfirmed"));
    }
    if search.reference_failures > 0 {
        findings.notes.push(msg!("audit-reference-failed", count = search.reference_failures));
    }
    if search.cases == 0 {
        findings.notes.push(if search.voters.programs.is_late() {
            msg!("audit-no-time")
        } else {
            msg!("audit-no-inputs")
        });
    }
    Ok(())
}

/// Names the tests, groups the programs that fail alike, and scores them as the problem would once it has those tests.
fn propose(
    maker: &TestMaker,
    prepared: &PreparedProblem,
    catches: &[Catch],
    keys: &[Digest],
    findings: &mut Findings,
) -> Result<Result<Vec<Test>, Message>> {
    let placed = placed(maker, catches)?;
    let mut doubted = Vec::new();
    for (index, catch) in catches.iter().enumerate() {
        let mut failures = Vec::<SameFailure>::new();
        for failure in &catch.failures {
            if doubted.contains(&failure.program) {
                continue;
            }
            doubted.push(failure.program);
            let (verdict, output) = (failure.outcome.verdict, failure.output.as_ref().map(kept).transpose()?);
            let (message, source) = (failure.outcome.reason.as_deref().to_message(), keys[failure.program]);
            match failures.iter_mut().find(|same| (same.verdict, &same.output) == (verdict, &output)) {
                Some(same) => same.sources.push(source),
                None => failures.push(SameFailure { verdict, message, output, sources: vec![source] }),
            }
        }
        let name =
            placed.as_ref().map_or(format!("audit-{}", index + 1), |tests| tests[index].name.to_string());
        findings.tests.push(NewTest {
            name,
            input: saved_input(&catch.test)?,
            answer: kept(&catch.test.answer)?,
            failures,
        });
    }
    match &placed {
        Err(reason) => findings.notes.push(reason.clone()),
        Ok(tests) => {
            let after = with_tests(maker.problem, prepared, tests);
            findings.max_score = after.max_score();
            findings.shares =
                doubted.iter().map(|&program| (keys[program], share(&after, catches, program))).collect();
        }
    }
    Ok(placed)
}

/// The tests under the names that they would be saved by, or why they cannot be saved.
fn placed(maker: &TestMaker, catches: &[Catch]) -> Result<Result<Vec<Test>, Message>> {
    let problem = maker.problem;
    // Where nothing gives the groups' bounds, only the last can be assumed to take any input.
    let last = problem.groups.last().and_then(|group| group.name.as_deref());
    let group = last.filter(|_| problem.spec.is_none() && problem.validators.is_empty());
    let mut tests = Vec::new();
    for catch in catches {
        match place_test(maker, &catch.test, group, "audit", &tests) {
            Ok((test, _)) => tests.push(test),
            Err(ProblemError::Findings(reasons)) => return Ok(Err(Message::join("; ", reasons))),
            Err(ProblemError::Fault(fault)) => return Err(fault),
        }
    }
    Ok(Ok(tests))
}

/// What a program would earn on the problem `after` the catches have been added as its last tests.
fn share(after: &PreparedProblem, catches: &[Catch], program: usize) -> f64 {
    let on_new = catches.iter().map(|catch| {
        let failure = catch.failures.iter().find(|failure| failure.program == program);
        failure.map_or_else(TestOutcome::passed, |failure| failure.outcome.clone())
    });
    let on_old = std::iter::repeat_n(TestOutcome::passed(), after.tests.len() - catches.len());
    Evaluation::of_outcomes(after, on_old.chain(on_new).collect()).share().unwrap_or_default()
}

fn kept(file: &Blob) -> Result<Excerpt> {
    Ok(Excerpt::of_blob(file, KEPT_BYTES)?)
}

fn saved_input(test: &Test) -> Result<Excerpt> {
    Ok(Excerpt::of_blob(&test.without_added_newlines()?.input, u64::MAX)?)
}
