//! Writes a Polygon package with all of its tests.

use super::elements::PERCENT;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::base::verdict::Verdict;
use crate::problem::checker::{CheckerKind, Protocol};
use crate::problem::formats::outgoing::{Outgoing, OutgoingSolution, Package, to_latex};
use crate::problem::formats::shared::xml_escaped;
use crate::problem::plan::Scoring;

/// Polygon's names for the languages of statements.
const LANGUAGES: [(&str, &str); 8] = [
    ("en", "english"),
    ("vi", "vietnamese"),
    ("ru", "russian"),
    ("fr", "french"),
    ("de", "german"),
    ("es", "spanish"),
    ("zh", "chinese"),
    ("ja", "japanese"),
];

pub fn write(outgoing: &Outgoing) -> Result<Package> {
    let problem = outgoing.problem;
    let mut package = Package::named(&problem.id);
    let names: Vec<_> = (1..)
        .zip(&problem.groups)
        .map(|(number, group)| group.name.clone().unwrap_or(format!("{number}")))
        .collect();
    let testset = testset(outgoing, &names, &mut package);
    let assets = assets(outgoing, &names, &mut package)?;

    let mut titles = vec![("english", problem.title.get(Lang::En))];
    for (code, _, markdown) in &outgoing.statements {
        let language = LANGUAGES.iter().find(|(own, _)| own == code).map_or(code.as_str(), |(_, name)| name);
        let title = problem.title.get(if code == "vi" { Lang::Vi } else { Lang::En });
        titles.extend((code != "en").then_some((language, title)));
        package.add(format!("statement-sections/{language}/name.tex"), title);
        package.add(format!("statement-sections/{language}/legend.tex"), to_latex(markdown));
        outgoing.add_pictures(&format!("statement-sections/{language}"), &mut package);
    }
    let title = |(language, title): &(&str, &str)| {
        format!("    <name language=\"{language}\" value=\"{}\"/>\n", xml_escaped(title))
    };
    let [input, output] = outgoing.file_names().map(|name| xml_escaped(name.unwrap_or_default()));
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<problem revision=\"1\" short-name=\"{}\">\n  <names>\n{}  </names>\n  \
         <judging input-file=\"{input}\" output-file=\"{output}\" {PERCENT}=\"true\">\n{testset}  </judging>\n  \
         <assets>\n{assets}  </assets>\n</problem>\n",
        xml_escaped(&problem.id),
        titles.iter().map(title).collect::<String>(),
    );
    package.add("problem.xml", xml);
    package.lose(problem.io.either, msg!("loss-streams"));
    package.lose(!problem.io.online_judge, msg!("loss-defines-online-judge"));
    outgoing.lose_own_limits(&mut package);
    Ok(package)
}

/// A test is in one group here, so one that several groups share is written for each.
fn testset(outgoing: &Outgoing, names: &[String], package: &mut Package) -> String {
    let (problem, mut tests, mut groups, mut count) = (outgoing.problem, String::new(), String::new(), 0);
    let mut shown = std::collections::HashSet::new();
    for (group, name) in problem.groups.iter().zip(names) {
        let (name, is_summed) = (xml_escaped(name), group.rule == Scoring::Sum);
        for (place, (test, share)) in outgoing.shares(group).into_iter().enumerate() {
            count += 1;
            package.add_test(
                [format!("tests/{count:02}"), format!("tests/{count:02}.a")],
                &outgoing.tests[test],
            );
            let points = if is_summed {
                share
            } else if place == 0 {
                group.points
            } else {
                0.0
            };
            let sample =
                if problem.tests[test].sample && shown.insert(test) { " sample=\"true\"" } else { "" };
            tests +=
                &format!("        <test method=\"manual\" group=\"{name}\" points=\"{points}\"{sample}/>\n");
        }
        let needed = |earlier: &usize| format!("<dependency group=\"{}\"/>", xml_escaped(&names[*earlier]));
        let needed: String = outgoing.needed_by(group).iter().map(needed).collect();
        let policy = if is_summed {
            "points-policy=\"each-test\"".into()
        } else {
            format!("points=\"{}\" points-policy=\"complete-group\"", group.points)
        };
        groups += &format!(
            "        <group name=\"{name}\" feedback-policy=\"complete\" {policy}><dependencies>{needed}</dependencies></group>\n"
        );
    }
    format!(
        "    <testset name=\"tests\">\n      <time-limit>{}</time-limit>\n      <memory-limit>{}</memory-limit>\n      \
         <test-count>{count}</test-count>\n      <input-path-pattern>tests/%02d</input-path-pattern>\n      \
         <answer-path-pattern>tests/%02d.a</answer-path-pattern>\n      <tests>\n{tests}      </tests>\n      \
         <groups>\n{groups}      </groups>\n    </testset>\n",
        problem.time.0, problem.memory.0
    )
}

fn assets(outgoing: &Outgoing, names: &[String], package: &mut Package) -> Result<String> {
    let target = outgoing.target(Protocol::Testlib, package);
    let program = outgoing.checker_for(&target, package)?;
    let role = if outgoing.problem.interactor.is_some() { "interactor" } else { "checker" };
    let mut assets = format!(
        "    <{role} type=\"testlib\">{}</{role}>\n",
        source(&format!("files/{role}.{}", program.extension), program.text, package)
    );
    if outgoing.problem.interactor.is_some() {
        let (extension, text) = match &outgoing.problem.checker {
            CheckerKind::Program(checker) => {
                outgoing.own_program(checker).map(|(own, _)| (own.extension, own.text))?
            }
            CheckerKind::Builtin(_) => ("cpp".into(), "// The interactor decides.\nint main() {}\n".into()),
        };
        assets += &format!(
            "    <checker type=\"testlib\">{}</checker>\n",
            source(&format!("files/checker.{extension}"), text, package)
        );
    }
    let groups: Vec<_> = names.iter().map(String::as_str).zip(0..).collect();
    if let Some(validator) = outgoing.validator(&groups, [0, 3], package) {
        assets += &format!(
            "    <validators><validator>{}</validator></validators>\n",
            source("files/validator.cpp", validator, package)
        );
    }
    let solution = |own: &OutgoingSolution| {
        format!(
            "      <solution tag=\"{}\">{}</solution>\n",
            tag(own),
            source(&format!("solutions/{}", own.name), own.text.clone(), package)
        )
    };
    Ok(format!(
        "{assets}    <solutions>\n{}    </solutions>\n",
        outgoing.solutions.iter().map(solution).collect::<String>()
    ))
}

/// Adds a program, and returns the element that names it.
fn source(path: &str, text: String, package: &mut Package) -> String {
    package.add(path, text);
    let kind = match path.rsplit('.').next().unwrap_or_default() {
        "c" => "c.gcc",
        "py" => "python.3",
        "pas" | "pp" => "pas.fpc",
        "java" => "java11",
        "rs" => "rust",
        "go" => "go",
        _ => "cpp.g++17",
    };
    format!("<source path=\"{}\" type=\"{kind}\"/>", xml_escaped(path))
}

fn tag(solution: &OutgoingSolution) -> &'static str {
    match solution.failures[..] {
        [] if solution.is_reference => "main",
        [] => "accepted",
        [Verdict::Wa] => "wrong-answer",
        [Verdict::Tle] => "time-limit-exceeded",
        [Verdict::Mle] => "memory-limit-exceeded",
        _ => "rejected",
    }
}
