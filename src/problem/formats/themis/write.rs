//! Writes a Themis task.

use std::io::Write;

use super::settings::OWN_FILE;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::compare::{Layout, Rule};
use crate::problem::checker::Protocol;
use crate::problem::formats::outgoing::{Outgoing, Package};
use crate::problem::formats::shared::xml_escaped;
use crate::problem::plan::Scoring;

pub fn write(outgoing: &Outgoing) -> Result<Package> {
    let (problem, id) = (outgoing.problem, &outgoing.problem.id);
    if problem.interactor.is_some() {
        return Err(outgoing.refusal(msg!("export-interactive")));
    }
    let mut package = Package::named(id);
    let [reads, writes] = outgoing.file_names();
    let (input, output) =
        (reads.map_or(format!("{id}.INP"), String::from), writes.map_or(format!("{id}.OUT"), String::from));
    let evaluator = match outgoing.rule()?.and_then(evaluator) {
        Some(name) => name,
        None => {
            let target = outgoing
                .target(Protocol::Themis { input: input.clone(), output: output.clone() }, &mut package);
            let checker = outgoing.checker_for(&target, &mut package)?;
            let source = format!("Check{id}.{}", checker.extension);
            package.notes.push(msg!("export-themis-checker", source, id));
            package.add(source, checker.text);
            "C7External"
        }
    };

    let mut marks = vec![0.0; problem.tests.len()];
    for group in &problem.groups {
        outgoing.shares(group).into_iter().for_each(|(test, points)| marks[test] += points);
        let is_joint = group.rule != Scoring::Sum && group.tests.len() > 1 && group.points > 0.0;
        package.lose(is_joint, msg!("loss-all-or-nothing", group = outgoing.name_of(group)));
        package.lose(!group.depends.is_empty(), msg!("loss-dependency", group = outgoing.name_of(group)));
    }
    let (mut cases, width) = (String::new(), problem.tests.len().to_string().len().max(2));
    for (index, (plan, test)) in problem.tests.iter().zip(&outgoing.tests).enumerate() {
        let name = format!("Test{:0width$}", index + 1);
        package.add_test([format!("{name}/{input}"), format!("{name}/{output}")], test);
        let (time, memory) = (
            plan.time.map_or(-1.0, |time| time.0 as f64 / 1000.0),
            plan.memory.map_or(-1, |own| (own.0 >> 20) as i64),
        );
        cases += &format!(
            "  <TestCase Name=\"{name}\" Mark=\"{}\" TimeLimit=\"{time}\" MemoryLimit=\"{memory}\"/>\n",
            marks[index]
        );
    }
    let xml = format!(
        "<ExamInformation Name=\"{}\" InputFile=\"{}\" UseStdIn=\"{}\" OutputFile=\"{}\" UseStdOut=\"{}\" \
         EvaluatorName=\"{evaluator}\" Mark=\"1\" TimeLimit=\"{}\" MemoryLimit=\"{}\">\n{cases}</ExamInformation>\n",
        xml_escaped(id),
        xml_escaped(&input),
        reads.is_none(),
        xml_escaped(&output),
        writes.is_none(),
        outgoing.seconds(),
        outgoing.memory_in_mib(),
    );
    let mut compressed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    compressed.write_all(xml.as_bytes())?;
    package.add(OWN_FILE, compressed.finish()?);

    package.lose(problem.io.either, msg!("loss-streams"));
    package.lose(problem.io.online_judge, msg!("loss-online-judge"));
    package.lose(problem.tests.iter().any(|test| test.sample), msg!("loss-samples"));
    package.lose(!outgoing.statements.is_empty(), msg!("loss-statement"));
    package.lose(!problem.solutions.is_empty(), msg!("loss-solutions"));
    outgoing.lose_validation(&mut package);
    Ok(package)
}

/// Themis's own checker for this rule, if it has one.
fn evaluator(rule: Rule) -> Option<&'static str> {
    match (rule.layout, rule.ignore_case, rule.exact_spacing) {
        _ if rule.absolute.or(rule.relative).is_some() => None,
        (Layout::Lines, true, false) => Some("C1LinesWordsIgnoreCase"),
        (Layout::Lines, false, false) => Some("C2LinesWordsCase"),
        (Layout::Tokens, true, false) => Some("C3WordsIgnoreCase"),
        (Layout::Tokens, false, false) => Some("C4WordsCase"),
        _ => None,
    }
}
