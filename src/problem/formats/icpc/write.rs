//! Writes an ICPC package: all but its tests, which are in `write_data`.

use super::write_data::{DataWriter, Version};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::base::paths::name_of;
use crate::base::verdict::Verdict;
use crate::compare::{Layout, Rule};
use crate::problem::checker::Protocol;
use crate::problem::formats::outgoing::{Outgoing, OutgoingSolution, Package, Target, escaped, to_latex};
use crate::problem::formats::shared::yaml_quoted;
use crate::problem::plan::Scoring;
use crate::toolchain::read_source;

pub fn write(outgoing: &Outgoing, version: Version) -> Result<Package> {
    let problem = outgoing.problem;
    // The format allows only these letters in a package's name.
    let name: String = problem.id.chars().filter(char::is_ascii_alphanumeric).collect();
    let mut package =
        Package::named(&if name.is_empty() { "problem".into() } else { name.to_ascii_lowercase() });
    let scored: Vec<_> = problem.groups.iter().filter(|group| group.points > 0.0).collect();
    let is_all_or_nothing =
        matches!(&scored[..], [only] if only.rule == Scoring::All && only.points == 100.0);
    let is_scored =
        version != Version::Domjudge && !is_all_or_nothing && scored.iter().any(|group| group.name.is_some());
    package.lose(!is_scored && !is_all_or_nothing, msg!("loss-pass-fail"));

    let is_legacy = version != Version::Newer;
    let target = if is_scored {
        let target = outgoing.target(Protocol::Kattis, &mut package);
        Target { writes_score: is_legacy && target.partial_credit, ..target }
    } else {
        Target { protocol: Protocol::Kattis, partial_credit: false, writes_score: false }
    };
    let flags = outgoing.rule()?.and_then(default_flags);
    if flags.is_none() {
        let checker = outgoing.checker_for(&target, &mut package)?;
        let folder = if is_legacy { "output_validators/checker" } else { "output_validator" };
        package.add(format!("{folder}/main.{}", checker.extension), checker.text);
    }
    let data = DataWriter {
        outgoing,
        version,
        is_scored,
        writes_score: target.writes_score,
        flags: flags.as_deref(),
    };
    let groups = data.write(&mut package);
    let groups: Vec<_> = groups.iter().map(|(name, group)| (name.as_str(), *group)).collect();
    match outgoing.validator(&groups, [42, 43], &mut package) {
        Some(validator) => package.add("input_validators/validator.cpp", validator),
        None => package.notes.push(msg!("export-no-validator")),
    }
    package.add("problem.yaml", metadata(&data));
    if is_legacy {
        package.add(".timelimit", format!("{}\n", outgoing.seconds()));
        package.lose(version == Version::Legacy, msg!("loss-time-limit", time = problem.time));
    }
    if version == Version::Domjudge {
        package.add("domjudge-problem.ini", format!("timelimit = {}\n", outgoing.seconds()));
    }
    add_statements(outgoing, is_legacy, &mut package);
    add_solutions(&data, &mut package);
    for (language, path) in
        problem.included.iter().flat_map(|(language, paths)| paths.iter().map(move |path| (language, path)))
    {
        package.add(format!("include/{language}/{}", name_of(path)), read_source(path)?);
    }
    package.lose(problem.io.has_files(), msg!("loss-files"));
    outgoing.lose_own_limits(&mut package);
    Ok(package)
}

/// The flags under which the format's own checker follows this rule, if it can.
fn default_flags(rule: Rule) -> Option<Vec<String>> {
    let switches = [("case_sensitive", !rule.ignore_case), ("space_change_sensitive", rule.exact_spacing)];
    let errors = [("float_absolute_tolerance", rule.absolute), ("float_relative_tolerance", rule.relative)];
    let switches = switches.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into());
    let errors = errors.into_iter().filter_map(|(flag, error)| Some([flag.into(), format!("{:e}", error?)]));
    (rule.layout == Layout::Tokens).then(|| switches.chain(errors.flatten()).collect())
}

fn metadata(data: &DataWriter) -> String {
    let (outgoing, problem) = (data.outgoing, data.outgoing.problem);
    let (kind, is_interactive) =
        (if data.is_scored { "scoring" } else { "pass-fail" }, problem.interactor.is_some());
    let id = Digest::of(&(&problem.id, problem.title.get(Lang::En))).to_string();
    let uuid = format!("{}-{}-4{}-8{}-{}", &id[..8], &id[8..12], &id[12..15], &id[15..18], &id[18..30]);
    let largest = outgoing.tests.iter().map(|test| test.answer.size()).max().unwrap_or(0);
    let output = problem.output.map_or(64.max(largest >> 19), |limit| limit.0.div_ceil(1 << 20));
    let limits =
        format!("uuid: {uuid}\nlimits:\n  memory: {}\n  output: {output}\n", outgoing.memory_in_mib());
    if data.version == Version::Newer {
        let codes = outgoing.statements.iter().map(|(code, ..)| code.as_str());
        let codes = codes.chain(outgoing.statements.is_empty().then_some("en"));
        let names: String = codes
            .map(|code| format!("  {}: {}\n", yaml_quoted(code), yaml_quoted(title(outgoing, code))))
            .collect();
        let (interactive, seconds) = (if is_interactive { ", interactive" } else { "" }, outgoing.seconds());
        return format!(
            "problem_format_version: 2025-09\ntype: [{kind}{interactive}]\nname:\n{names}{limits}  time_limit: {seconds}\n"
        );
    }
    let validation = match data.flags {
        Some(flags) => format!("default\nvalidator_flags: {}", yaml_quoted(&flags.join(" "))),
        None => format!(
            "custom{}{}",
            if is_interactive { " interactive" } else { "" },
            if data.writes_score { " score" } else { "" }
        ),
    };
    format!("name: {}\ntype: {kind}\nvalidation: {validation}\n{limits}", yaml_quoted(title(outgoing, "en")))
}

fn title<'a>(outgoing: &Outgoing<'a>, code: &str) -> &'a str {
    outgoing.problem.title.get(if code == "vi" { Lang::Vi } else { Lang::En })
}

fn add_statements(outgoing: &Outgoing, is_legacy: bool, package: &mut Package) {
    let folder = if is_legacy { "problem_statement" } else { "statement" };
    let texts = outgoing.statements.iter().map(|(code, _, markdown)| (code.as_str(), markdown.as_str()));
    // A package must have a statement, even an empty one.
    for (code, markdown) in texts.chain(outgoing.statements.is_empty().then_some(("en", ""))) {
        if is_legacy {
            let latex =
                format!("\\problemname{{{}}}\n\n{}", escaped(title(outgoing, code)), to_latex(markdown));
            package.add(format!("{folder}/problem.{code}.tex"), latex);
        } else {
            let body = markdown
                .strip_prefix("# ")
                .map_or(markdown, |rest| rest.split_once('\n').map_or("", |(_, body)| body));
            package.add(format!("{folder}/problem.{code}.md"), body.trim_start());
        }
    }
    package.notes.extend(outgoing.statements.is_empty().then(|| msg!("export-no-statement")));
    outgoing.add_pictures(folder, package);
}

fn add_solutions(data: &DataWriter, package: &mut Package) {
    for solution in &data.outgoing.solutions {
        let mut text = solution.text.clone();
        // The format has only the streams, which Linux lets a program open by these names.
        for (name, stream) in data.outgoing.file_names().into_iter().zip(["/dev/stdin", "/dev/stdout"]) {
            for spelt in
                name.into_iter().flat_map(|name| [name.into(), name.to_lowercase(), name.to_uppercase()])
            {
                text = text
                    .replace(&format!("\"{spelt}\""), &format!("\"{stream}\""))
                    .replace(&format!("'{spelt}'"), &format!("'{stream}'"));
            }
        }
        match folder_of(solution, data) {
            Some(folder) => package.add(format!("submissions/{folder}/{}", solution.name), text),
            None => package.lose(true, msg!("loss-solution", name = solution.name)),
        }
    }
}

/// The folder whose promise the solution keeps in the package, if there is one.
fn folder_of(solution: &OutgoingSolution, data: &DataWriter) -> Option<&'static str> {
    let folder = |verdict: &Verdict| match verdict {
        Verdict::Wa => Some("wrong_answer"),
        Verdict::Partial if !data.is_scored => Some("wrong_answer"),
        Verdict::Tle => Some("time_limit_exceeded"),
        Verdict::Re | Verdict::Mle => Some("run_time_error"),
        // The format has no verdict for these, or judges differ on it.
        _ => None,
    };
    let folders: Option<Vec<_>> = solution.failures.iter().map(folder).collect();
    match folders.as_deref() {
        Some([]) => Some("accepted"),
        _ if data.is_scored && data.version != Version::Newer && solution.share > 0.0 => {
            (solution.share < 1.0).then_some("partially_accepted")
        }
        Some([first, others @ ..]) if others.iter().all(|other| other == first) => Some(first),
        Some(_) if data.version == Version::Newer => Some("rejected"),
        Some([first, ..]) if !data.is_scored => Some(first),
        _ => None,
    }
}
