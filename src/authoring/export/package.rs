//! Gathers what a writer needs of a problem, and tries the checker that it writes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::authoring::infer::spec_of;
use crate::authoring::prepare::Preparation;
use crate::base::blob::Blob;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::name_of;
use crate::base::text;
use crate::base::units::Bytes;
use crate::base::verdict::Verdict;
use crate::grading::{Checker, CheckerSource, Comparison, Job, Output, Runner, Scheduler, Task, Test};
use crate::input::Spec;
use crate::problem::{
    self, Checking, Destination, IcpcVersion, Outgoing, OutgoingProgram, OutgoingSolution, OutgoingTest,
    Package, Protocol,
};
use crate::toolchain::Source;

pub fn package(
    runner: &Arc<Runner>,
    scheduler: &Scheduler,
    preparation: &Preparation,
    (to, version): (Destination, IcpcVersion),
) -> Result<Package> {
    let Preparation { problem, prepared, .. } = preparation;
    let has_validators = matches!(to, Destination::Icpc | Destination::Polygon);
    let inferred =
        (has_validators && problem.spec.is_none()).then(|| spec_of(runner, problem).ok()).flatten();
    let spec = problem.spec.as_deref().or(inferred.as_ref().map(|own| &own.spec));
    let test = |test: &Test| {
        Ok(OutgoingTest {
            input: tidied(&test.input, spec.filter(|_| has_validators))?,
            answer: test.answer.clone(),
        })
    };
    let statement = |(code, path): (String, std::path::PathBuf)| {
        text::read_string(&path, Bytes::mib(1), msg!("kind-statement")).map(|markdown| (code, path, markdown))
    };
    let mut left_out = Vec::new();
    let outgoing = Outgoing {
        problem,
        languages: &runner.toolchains.languages,
        tests: prepared.tests.par_iter().map(test).collect::<Result<_>>()?,
        spec,
        solutions: match to {
            Destination::Themis | Destination::Dmoj => Vec::new(),
            _ => solutions(runner, scheduler, preparation, &mut left_out)?,
        },
        statements: problem.statements().into_iter().map(statement).collect::<Result<_>>()?,
    };
    let mut package = problem::write(&outgoing, to, version)?;
    package.losses.extend(left_out);
    let has_other_statement = ["problem_statement", "statement", "statements", "statement-sections", "testo"]
        .iter()
        .any(|name| problem.folder.join(name).is_dir());
    package.lose(has_other_statement && outgoing.statements.is_empty(), msg!("loss-other-statement"));
    if let Some(checker) = package.checker.take() {
        let compiled = try_checker(runner, preparation, checker)
            .map_err(|fault| fault!("export-checker-failed", id = problem.id, fault))?;
        if let Some(path) = package.compiled_checker {
            let compiled = compiled.ok_or_else(|| outgoing.refusal(msg!("export-checker-not-compiled")))?;
            package.files.insert(path.into(), compiled);
        }
    }
    Ok(package)
}

fn tidied(input: &Blob, spec: Option<&Spec>) -> Result<Blob> {
    let Some(spec) = spec else { return Ok(input.clone()) };
    let bytes = input.bytes()?;
    let tidy = spec.tidied(&bytes);
    Ok(if tidy == *bytes { input.clone() } else { Blob::new(tidy) })
}

/// Other formats label a solution by what it does, so each is run.
fn solutions(
    runner: &Arc<Runner>,
    scheduler: &Scheduler,
    preparation: &Preparation,
    left_out: &mut Vec<Message>,
) -> Result<Vec<OutgoingSolution>> {
    let Preparation { problem, prepared, .. } = preparation;
    let jobs = problem.solutions.iter().map(|solution| Job::of_solution(prepared, solution)).collect();
    let (mut solutions, mut names, languages) = (Vec::new(), HashSet::new(), &runner.toolchains.languages);
    for (solution, evaluation) in problem.solutions.iter().zip(scheduler.grade_all(runner, jobs)) {
        let source = Source::of_setter(&solution.path, languages)?;
        let language = &languages.0[source.language];
        let (Some(text), Some(share), false) =
            (source.as_one_file(language), evaluation.share(), evaluation.tests.is_empty())
        else {
            left_out.push(msg!("loss-solution", name = solution.name));
            continue;
        };
        let mut failures = Vec::new();
        for verdict in evaluation.tests.iter().map(|test| test.verdict) {
            failures.extend(
                (!matches!(verdict, Verdict::Ac | Verdict::Skipped) && !failures.contains(&verdict))
                    .then_some(verdict),
            );
        }
        let own = name_of(&solution.path.with_extension(""));
        let mut name = format!("{own}.{}", language.extensions[0]);
        if !names.insert(name.to_lowercase()) {
            name = format!("{own}_{}.{}", solutions.len(), language.extensions[0]);
        }
        let is_reference = problem.trusted() == Some(&solution.path);
        solutions.push(OutgoingSolution { name, text, is_reference, failures, share });
    }
    Ok(solutions)
}

/// A checker that does not compile, or fails on an answer, must not leave. Returns its executable, if it has one.
fn try_checker(runner: &Runner, preparation: &Preparation, program: OutgoingProgram) -> Result<Option<Blob>> {
    let (prepared, languages) = (&preparation.prepared, &runner.toolchains.languages);
    let path = Path::new("checker").with_extension(&program.extension);
    let language = languages.required_for(&path)?;
    let source = Source::single(&path, program.text.into_bytes(), language, &languages.0[language]);
    // Only a checker for Polygon gives points, and those are a percentage.
    let worth = matches!(program.protocol, Protocol::Testlib).then_some(100.0);
    let comparison = Comparison::Program(CheckerSource {
        source,
        protocol: program.protocol,
        arguments: Vec::new(),
        time: None,
    });
    let checker = Checker::new(runner, &Task { comparison, ..prepared.task.clone() })?;
    if let Some(own) = prepared.tests.iter().min_by_key(|test| test.input.size() + test.answer.size()) {
        let accepts = |checker: &Checker, test: &Test| {
            checker.check(runner, test, Output::Blob(&test.answer)).map(|result| result.cause)
        };
        let plain = Test { checking: Checking { worth, ..Checking::default() }, ..own.clone() };
        // A package's answer files need not be outputs.
        if let (Ok(None), Some(cause)) = (accepts(prepared.checker(runner)?, own), accepts(&checker, &plain)?)
        {
            return Err(fault!("checker-rejects-answer", test = own.name, checker = path, cause));
        }
    }
    let built = checker.program().map(|program| runner.build_required(program)).transpose()?;
    Ok(built.and_then(|runnable| runnable.executable().cloned()))
}
