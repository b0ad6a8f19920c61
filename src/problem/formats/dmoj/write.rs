//! Writes a DMOJ problem.

use super::checker::RUNNER;
use super::read::SETTINGS;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::compare::{Layout, Rule};
use crate::problem::checker::Protocol;
use crate::problem::formats::outgoing::{Outgoing, Package};
use crate::problem::formats::shared::yaml_quoted;
use crate::problem::plan::Scoring;

pub fn write(outgoing: &Outgoing) -> Result<Package> {
    let problem = outgoing.problem;
    let mut package = Package::named(&problem.id);
    let mut init = format!("time_limit: {}\nmemory_limit: {}\n", outgoing.seconds(), problem.memory.0 >> 10);
    package.notes.push(msg!("export-dmoj-limits", time = problem.time, memory = problem.memory));
    let largest = outgoing.tests.iter().map(|test| test.answer.size()).max().unwrap_or(0);
    init += &format!(
        "output_limit_length: {}\n",
        problem.output.map_or((64 << 20).max(2 * largest), |limit| limit.0)
    );
    // DMOJ's sandbox lets a program write no file, not even through a link to its output.
    if problem.io.has_files() && !problem.io.either {
        let entry = |(name, key): (Option<&str>, &str)| Some(format!("{key}: {}", yaml_quoted(name?)));
        let entries: Vec<_> =
            outgoing.file_names().into_iter().zip(["input", "output"]).filter_map(entry).collect();
        init += &format!("file_io: {{{}}}\n", entries.join(", "));
        package.lose(true, msg!("loss-files-except-vnoj"));
    }
    package.lose(problem.io.has_files() && problem.io.either, msg!("loss-either"));
    init += &checking(outgoing, &mut package)?;
    init += &format!("test_cases:\n{}", cases(outgoing, &mut package));
    package.add(SETTINGS, init);

    for (code, _, markdown) in &outgoing.statements {
        package.add(format!("statement.{code}.md"), markdown.as_str());
    }
    package.lose(!problem.io.online_judge, msg!("loss-defines-online-judge"));
    package.lose(problem.tests.iter().any(|test| test.sample), msg!("loss-samples"));
    package.lose(!problem.solutions.is_empty(), msg!("loss-solutions"));
    outgoing.lose_own_limits(&mut package);
    outgoing.lose_validation(&mut package);
    Ok(package)
}

/// The keys for the checker or the interactor.
fn checking(outgoing: &Outgoing, package: &mut Package) -> Result<String> {
    if outgoing.rule()? == Some(Rule { layout: Layout::NonblankLines, ..Rule::default() }) {
        return Ok(String::new());
    }
    // DMOJ runs testlib's programs itself, but takes only whole points from them.
    let is_bridged = outgoing
        .program()
        .is_none_or(|own| matches!(own.protocol, Protocol::Testlib) && own.arguments.is_empty())
        && !outgoing.has_partial_credit();
    if outgoing.problem.interactor.is_some() && !is_bridged {
        return Err(outgoing.refusal(msg!("export-dmoj-interactor")));
    }
    let target = outgoing.target(if is_bridged { Protocol::Testlib } else { Protocol::Cms }, package);
    let program = outgoing.checker_for(&target, package)?;
    let source = format!("checker.{}", program.extension);
    if !["c", "cpp", "rs"].contains(&program.extension.as_str()) {
        return Err(
            outgoing.refusal(msg!("export-checker-language", path = outgoing.program().map(|own| &own.path)))
        );
    }
    package.add(&source, program.text);
    if outgoing.problem.interactor.is_some() {
        return Ok(format!("unbuffered: true\ninteractive: {{files: {source}, type: testlib}}\n"));
    }
    if is_bridged {
        let language = if program.extension == "c" { "C" } else { "CPP17" };
        return Ok(format!(
            "checker:\n  name: bridged\n  args: {{files: {source}, lang: {language}, type: testlib}}\n"
        ));
    }
    package.add(RUNNER.0, RUNNER.1);
    package.notes.push(msg!("export-dmoj-checker", source));
    Ok(format!("checker:\n  name: {}\n  args: {{source: {source}}}\n", RUNNER.0))
}

fn cases(outgoing: &Outgoing, package: &mut Package) -> String {
    let groups = &outgoing.problem.groups;
    let case = |test: usize| format!("in: {0}.in, out: {0}.out", test + 1);
    for (index, test) in outgoing.tests.iter().enumerate() {
        package.add_test([format!("{}.in", index + 1), format!("{}.out", index + 1)], test);
    }
    // A failed case without points stops all that follow it, so such cases go last.
    let (mut listed, mut last, mut batches) = (String::new(), String::new(), Vec::<usize>::new());
    for (index, group) in groups.iter().enumerate() {
        let is_needed = groups.iter().any(|later| later.depends.contains(&index));
        let needed = outgoing.needed_by(group);
        let numbers: Vec<_> = (1..)
            .zip(&batches)
            .filter(|(_, own)| needed.contains(own))
            .map(|(number, _): (usize, _)| number)
            .collect();
        let parts = match group.rule {
            Scoring::Sum => {
                outgoing.shares(group).into_iter().map(|(test, points)| (vec![test], points)).collect()
            }
            Scoring::All | Scoring::Min => vec![(group.tests.clone(), group.points)],
        };
        for (tests, points) in parts {
            if points == 0.0 && !is_needed {
                last.extend(tests.iter().map(|&test| format!("- {{{}, points: 0}}\n", case(test))));
            } else if group.rule == Scoring::Sum && !is_needed && needed.is_empty() {
                listed += &format!("- {{{}, points: {points}}}\n", case(tests[0]));
            } else {
                let stops_others =
                    groups[index + 1..].iter().any(|later| !outgoing.needed_by(later).contains(&index));
                package.lose(
                    points == 0.0 && stops_others,
                    msg!("loss-zero-points", group = outgoing.name_of(group)),
                );
                let batched: String = tests.iter().map(|&test| format!("  - {{{}}}\n", case(test))).collect();
                listed += &format!("- points: {points}\n  dependencies: {numbers:?}\n  batched:\n{batched}");
                batches.push(index);
            }
        }
    }
    listed + &last
}
