//! Writes a CMS task.

use super::read::SETTINGS;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::compare::{Layout, Rule};
use crate::problem::checker::Protocol;
use crate::problem::formats::outgoing::{Outgoing, Package, Subtask};
use crate::problem::formats::shared::yaml_quoted;
use crate::problem::plan::Scoring;

pub fn write(outgoing: &Outgoing) -> Result<Package> {
    let problem = outgoing.problem;
    if problem.interactor.is_some() {
        return Err(outgoing.refusal(msg!("export-interactive")));
    }
    let mut package = Package::named(&problem.id);
    if outgoing.rule()? != Some(Rule { layout: Layout::Lines, ..Rule::default() }) {
        let target = outgoing.target(Protocol::Cms, &mut package);
        let checker = outgoing.checker_for(&target, &mut package)?;
        package.add(format!("check/checker.{}", checker.extension), checker.text);
        // Without this file CMS would compare the outputs itself, and say nothing.
        package.compiled_checker = Some("check/checker");
    }
    let (tests, scoring) = scoring(outgoing, &mut package);
    for (number, &test) in tests.iter().enumerate() {
        package.add_test(
            [format!("input/input{number}.txt"), format!("output/output{number}.txt")],
            &outgoing.tests[test],
        );
    }
    let public: Vec<_> = (0..tests.len())
        .filter(|&number| problem.tests[tests[number]].sample)
        .map(|number| number.to_string())
        .collect();
    for (number, (_, sample)) in
        problem.tests.iter().zip(&outgoing.tests).filter(|(test, _)| test.sample).enumerate()
    {
        package.add_test([format!("att/input{number}.txt"), format!("att/output{number}.txt")], sample);
    }
    let [input, output] = outgoing.file_names().map(|name| yaml_quoted(name.unwrap_or_default()));
    let language = outgoing.statements.first().map_or("en", |(code, ..)| code);
    let task = format!(
        "name: {}\ntitle: {}\nprimary_language: {}\ntime_limit: {}\nmemory_limit: {}\ninfile: {input}\noutfile: {output}\n\
         token_mode: disabled\nn_input: {}\npublic_testcases: \"{}\"\n{scoring}",
        yaml_quoted(&problem.id),
        yaml_quoted(problem.title.get(Lang::En)),
        yaml_quoted(language),
        outgoing.seconds(),
        outgoing.memory_in_mib(),
        tests.len(),
        public.join(", "),
    );
    package.add(SETTINGS, task);

    for (code, _, markdown) in &outgoing.statements {
        package.add(format!("statement/statement.{code}.md"), markdown.as_str());
    }
    outgoing.add_pictures("statement", &mut package);
    package.notes.push(msg!("export-cms-statement"));
    for solution in &outgoing.solutions {
        let extension = solution.name.rsplit('.').next().unwrap_or_default();
        let label = if solution.failures.is_empty() { "accepted" } else { "rejected" };
        let name = if solution.is_reference {
            format!("solution.{extension}")
        } else {
            format!("{label}-{}", solution.name)
        };
        package.add(format!("sol/{name}"), solution.text.as_str());
    }
    package.lose(problem.io.either, msg!("loss-streams"));
    package.lose(problem.io.online_judge, msg!("loss-online-judge"));
    outgoing.lose_own_limits(&mut package);
    outgoing.lose_validation(&mut package);
    Ok(package)
}

/// The tests in the order of their numbers, and the keys that score them.
fn scoring(outgoing: &Outgoing, package: &mut Package) -> (Vec<usize>, String) {
    let subtasks = outgoing.independent_subtasks(package);
    if let [only] = &subtasks[..]
        && only.rule == Scoring::Sum
        && outgoing.is_even(only)
    {
        return (only.tests.clone(), format!("total_value: {}\n", only.points));
    }
    let split = |subtask: Subtask| {
        if subtask.rule == Scoring::Sum { outgoing.one_by_one(&subtask) } else { vec![subtask] }
    };
    let subtasks: Vec<_> = subtasks.into_iter().flat_map(split).collect();
    let tests = subtasks.iter().flat_map(|subtask| subtask.tests.clone()).collect();
    // Every version of CMS reads `gen/GEN`, but only whole points that add up to 100.
    if outgoing.problem.max_score() == 100.0 && subtasks.iter().all(|subtask| subtask.points.fract() == 0.0) {
        let (mut numbers, mut text) = (0.., String::new());
        for subtask in &subtasks {
            text += &format!("#ST: {}\n", subtask.points);
            text.extend(
                numbers
                    .by_ref()
                    .take(subtask.tests.len())
                    .map(|number: usize| format!("#COPY: input/input{number}.txt\n")),
            );
        }
        package.add("gen/GEN", text);
        return (tests, String::new());
    }
    package.notes.push(msg!("export-cms-version"));
    let listed: Vec<_> =
        subtasks.iter().map(|subtask| format!("[{}, {}]", subtask.points, subtask.tests.len())).collect();
    (tests, format!("score_type: GroupMin\nscore_type_parameters: [{}]\n", listed.join(", ")))
}
