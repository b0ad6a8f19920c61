//! Turns `problem.xml` into a problem.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use roxmltree::{Document, Node};

use super::command;
use super::elements::{PERCENT, all, points, unsupported_feature};
use crate::base::fault::{Fault, Result, fault};
use crate::base::lang::Translated;
use crate::base::message::{ToMessage, msg};
use crate::base::text;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict::{self, Ac, Mle, NoOutput, Ole, Partial, Re, Tle, Wa};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::shared::{
    check_xml_depth, inside, is_plain_name, unknown_language, unsupported, xml_mistake,
};
use crate::problem::model::{Format, Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::problem::solution::{Expected, Promise, Solution};
use crate::toolchain::{Languages, read_source};

struct Package<'a> {
    folder: &'a Path,
    path: PathBuf,
    root: Node<'a, 'a>,
}

pub fn read(folder: &Path, cases: PathBuf, languages: &Languages) -> Result<Problem> {
    let path = folder.join("problem.xml");
    let xml = text::read_string(&path, Bytes::mib(16), msg!("kind-settings"))?;
    check_xml_depth(&xml).map_err(|fault| fault.about(&path))?;
    let document = Document::parse(&xml).map_err(|error| xml_mistake(&xml, &error).about(&path))?;
    let package = Package { folder, path, root: document.root_element() };
    let judging = package.one(package.root, "judging")?;
    let testset = all(judging, "testset")
        .into_iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .ok_or_else(|| package.lacks(msg!("polygon-lacks-testset")))?;
    if let Some(feature) = unsupported_feature(package.root) {
        return Err(unsupported(&package.path, feature));
    }

    let file = |attribute| {
        judging.attribute(attribute).filter(|name| !["", "stdin", "stdout"].contains(name)).map(String::from)
    };
    let (input, output) = (file("input-file"), file("output-file"));
    if let Some(odd) = input.iter().chain(&output).find(|name| !is_plain_name(name)) {
        return Err(package.lacks(msg!("polygon-lacks-plain-name", name = odd)));
    }
    let number = |tag| {
        package
            .text(testset, tag)?
            .parse::<u64>()
            .ok()
            .filter(|number| (1..1 << 41).contains(number))
            .ok_or_else(|| package.lacks(msg!("polygon-lacks-number", tag)))
    };
    // Whether a file exists decides how a test is made, so a path that leads outside is refused before that is asked.
    for node in package.root.descendants() {
        let pattern = node.text().filter(|_| node.tag_name().name().ends_with("path-pattern"));
        for name in node.attribute("path").into_iter().chain(pattern) {
            inside(folder, name.trim(), &folder.join("problem.xml"))?;
        }
    }
    let sources = |path| {
        all(package.root, path)
            .into_iter()
            .filter_map(|source| Some(folder.join(source.attribute("path")?)))
            .collect::<Vec<_>>()
    };
    let testlib = |path: PathBuf| CheckerProgram {
        path,
        protocol: Protocol::Testlib,
        arguments: Vec::new(),
        time: None,
    };
    let checker =
        sources("assets/checker/source").pop().ok_or_else(|| package.lacks(msg!("polygon-lacks-checker")))?;
    let mut tests = package.tests(testset, &sources("files/executables/executable/source"))?;
    let groups = package.groups(testset, &tests)?;
    set_worths(&mut tests, &groups, judging.attribute(PERCENT) == Some("true"));
    if asks_for_group(&checker) {
        for (test, listed) in tests.iter_mut().zip(all(testset, "tests/test")) {
            test.checking.arguments = place_arguments(listed.attribute("group"));
        }
    }
    let mut problem = Problem {
        time: Millis(number("time-limit")?),
        memory: Bytes(number("memory-limit")?),
        io: Io { input, output, either: false, online_judge: true },
        checker: CheckerKind::Program(testlib(checker)),
        interactor: sources("assets/interactor/source").pop().map(testlib),
        validators: [sources("assets/validators/validator/source"), sources("assets/validator/source")]
            .concat(),
        groups,
        format: Format::Package,
        trusts_given_tests: true,
        tests,
        ..Problem::empty(folder, cases)
    };
    problem.title = package.title().unwrap_or(problem.title);
    package.add_solutions(&mut problem, languages);
    let names = all(judging, "testset").into_iter().filter_map(|set| set.attribute("name"));
    // Pretests are the first of the tests.
    for name in names.filter(|name| !["tests", "pretests"].contains(name)) {
        problem.warnings.push(msg!("polygon-other-testset", path = package.path, name));
    }
    Ok(problem)
}

/// Says what the checker's points are out of on each test, and what they mean for other groups.
fn set_worths(tests: &mut [TestPlan], groups: &[Group], in_percent: bool) {
    for (index, group) in groups.iter().enumerate() {
        let largest = group.tests.iter().map(|&test| tests[test].weight).fold(0.0, f64::max);
        let is_needed = groups.iter().any(|later| later.depends.contains(&index));
        for &test in &group.tests {
            let TestPlan { weight, checking, .. } = &mut tests[test];
            checking.caps_dependents = is_needed;
            checking.worth = Some(match group.rule {
                _ if in_percent => 100.0,
                // A complete group's points may stand on one of its tests, or on none.
                Scoring::Min if *weight == 0.0 && largest > 0.0 => largest,
                Scoring::Min if *weight == 0.0 => group.points,
                _ => *weight,
            });
        }
    }
}

/// Older versions of testlib fail on the arguments that name the group, so only a checker that asks gets them.
fn asks_for_group(checker: &Path) -> bool {
    let signs = ["checker.group", "checker.testset", "--group", "--testset"];
    read_source(checker).is_ok_and(|source| signs.iter().any(|sign| source.contains_str(sign)))
}

fn place_arguments(group: Option<&str>) -> Vec<String> {
    let group = group.into_iter().flat_map(|name| ["--group", name]);
    group.chain(["--testset", "tests"]).map(String::from).collect()
}

impl<'a> Package<'a> {
    fn lacks(&self, what: impl ToMessage) -> Fault {
        fault!("polygon-lacks", path = self.path, what)
    }

    /// The English name, or else the first, with the Vietnamese one.
    fn title(&self) -> Option<Translated> {
        let names = all(self.root, "names/name");
        let name_in = |language| names.iter().find(|name| name.attribute("language") == Some(language));
        let en = name_in("english").or(names.first())?.attribute("value")?;
        let vi = name_in("vietnamese").and_then(|name| name.attribute("value"));
        Some(Translated::new(en, vi.unwrap_or_default()))
    }

    fn one(&self, node: Node<'a, 'a>, tag: &str) -> Result<Node<'a, 'a>> {
        all(node, tag).pop().ok_or_else(|| self.lacks(format!("<{tag}>")))
    }

    fn text(&self, node: Node<'a, 'a>, tag: &str) -> Result<&'a str> {
        Ok(self.one(node, tag)?.text().unwrap_or_default().trim())
    }

    /// The file for a test's number, from a pattern such as `tests/%02d.a`.
    fn numbered(&self, testset: Node<'a, 'a>, tag: &str, number: usize) -> Result<PathBuf> {
        let parts = self
            .text(testset, tag)?
            .split_once('%')
            .and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
        let (before, (width, after)) =
            parts.ok_or_else(|| self.lacks(msg!("polygon-lacks-placeholder", tag)))?;
        Ok(self.folder.join(format!(
            "{before}{number:0width$}{after}",
            width = width.parse::<u8>().unwrap_or(0).into()
        )))
    }

    fn tests(&self, testset: Node<'a, 'a>, generators: &[PathBuf]) -> Result<Vec<TestPlan>> {
        let plan = |(number, test): (usize, Node)| {
            let (file, answer) = (
                self.numbered(testset, "input-path-pattern", number)?,
                self.numbered(testset, "answer-path-pattern", number)?,
            );
            let command = test.attribute("cmd").filter(|_| !file.exists()).unwrap_or_default();
            let words =
                command::words(command).ok_or_else(|| self.lacks(msg!("polygon-lacks-quote", command)))?;
            let mut words = words.iter().map(String::as_str);
            let input = match words.next() {
                Some(_) if test.has_attribute("from-file") => {
                    return Err(unsupported(&self.path, msg!("polygon-feature-multi-generator")));
                }
                Some(name) => {
                    let path = generators
                        .iter()
                        .find(|source| {
                            [source.file_stem(), source.file_name()].contains(&Some(name.as_ref()))
                        })
                        .ok_or_else(|| self.lacks(msg!("polygon-lacks-generator", name)))?;
                    Origin::Program {
                        path: path.clone(),
                        arguments: words.map(String::from).collect(),
                        seed: 0,
                    }
                }
                _ => Origin::File(file),
            };
            Ok(TestPlan {
                answer: answer.exists().then_some(answer),
                sample: test.attribute("sample") == Some("true"),
                weight: points(test).unwrap_or(0.0),
                ..TestPlan::new(format!("{number:02}"), input)
            })
        };
        let tests: Vec<_> = (1..).zip(all(testset, "tests/test")).map(plan).collect::<Result<_>>()?;
        if tests.is_empty() { Err(self.lacks(msg!("polygon-lacks-tests"))) } else { Ok(tests) }
    }

    fn groups(&self, testset: Node<'a, 'a>, tests: &[TestPlan]) -> Result<Vec<Group>> {
        let (mut waiting, listed) = (all(testset, "groups/group"), all(testset, "tests/test"));
        let members = |name: Option<&str>| {
            (0..tests.len()).filter(|&test| listed[test].attribute("group") == name).collect::<Vec<_>>()
        };
        let sum = |members: &[usize]| members.iter().map(|&test| tests[test].weight).sum::<f64>();
        let everything: Vec<_> = (0..tests.len()).collect();
        if sum(&everything) == 0.0 && waiting.iter().all(|group| points(*group).unwrap_or(0.0) == 0.0) {
            return Ok(vec![Group {
                points: 100.0,
                tests: everything,
                stops_at_failure: true,
                ..Group::default()
            }]);
        }
        let mut groups: Vec<Group> = Vec::new();
        let needs = |group: Node<'a, 'a>, groups: &[Group]| {
            let named = all(group, "dependencies/dependency")
                .into_iter()
                .filter_map(|needed| needed.attribute("group"))
                .filter(|name| !members(Some(name)).is_empty());
            named
                .map(|name| groups.iter().position(|group| group.name.as_deref() == Some(name)))
                .collect::<Option<Vec<_>>>()
        };
        while !waiting.is_empty() {
            let ready =
                waiting.iter().enumerate().find_map(|(index, group)| Some((index, needs(*group, &groups)?)));
            let (index, depends) = ready.ok_or_else(|| self.lacks(msg!("polygon-lacks-group-order")))?;
            let group = waiting.remove(index);
            let (name, complete) = (
                group.attribute("name").unwrap_or_default(),
                group.attribute("points-policy") == Some("complete-group"),
            );
            let tests = members(Some(name));
            if tests.is_empty() {
                continue;
            }
            // A complete group's points may stand on the group, on its first test, or on both.
            let points = points(group).filter(|points| complete && *points > 0.0).unwrap_or(sum(&tests));
            let (rule, validator_arguments) =
                (if complete { Scoring::Min } else { Scoring::Sum }, place_arguments(Some(name)));
            groups.push(Group {
                name: if name.is_empty() { None } else { Some(name.into()) },
                points,
                rule,
                depends,
                tests,
                validator_arguments,
                stops_at_failure: complete,
                ..Group::default()
            });
        }
        for needed in groups.iter().flat_map(|group| group.depends.clone()).collect::<Vec<_>>() {
            groups[needed].passes_in_part = true;
        }
        let others: Vec<_> =
            everything.into_iter().filter(|test| groups.iter().all(|group| !group.has(*test))).collect();
        if !others.is_empty() {
            let name = if groups.is_empty() { None } else { Some("others".into()) };
            groups.push(Group {
                name,
                points: sum(&others),
                rule: Scoring::Sum,
                tests: others,
                ..Group::default()
            });
        }
        Ok(groups)
    }

    fn add_solutions(&self, problem: &mut Problem, languages: &Languages) {
        for solution in all(self.root, "assets/solutions/solution") {
            let (Some(source), tag) =
                (all(solution, "source").pop(), solution.attribute("tag").unwrap_or_default())
            else {
                continue;
            };
            let name = source.attribute("path").unwrap_or_default();
            let path = self.folder.join(name);
            let is_python_2 = source
                .attribute("type")
                .is_some_and(|kind| kind.starts_with("python.") && kind.ends_with('2'));
            if !languages.knows(&path) || is_python_2 {
                problem.notes.push(unknown_language(&path));
                continue;
            }
            let (permitted, required): (&[Verdict], &[Verdict]) = match tag {
                "main" | "accepted" => (&[Ac], &[]),
                "wrong-answer" | "presentation-error" => (&[], &[Wa, Partial, NoOutput]),
                "time-limit-exceeded" => (&[], &[Tle]),
                "memory-limit-exceeded" => (&[], &[Mle]),
                "time-limit-exceeded-or-accepted" => (&[Ac, Tle], &[]),
                "time-limit-exceeded-or-memory-limit-exceeded" => (&[], &[Tle, Mle]),
                "rejected" => (&[], &[Wa, Partial, Tle, Mle, Ole, Re, NoOutput]),
                _ => continue,
            };
            if tag == "main" && problem.tests.iter().any(|test| test.answer.is_none()) {
                problem.reference = Some(path.clone());
            }
            let promise = Promise {
                tests: (0..problem.tests.len()).collect(),
                permitted: permitted.into(),
                required: required.into(),
            };
            let accepted = matches!(tag, "main" | "accepted");
            problem.solutions.push(Solution {
                accepted,
                ..Solution::new(
                    path,
                    name.trim_start_matches("solutions/").into(),
                    Expected::Promises(vec![promise]),
                )
            });
        }
    }
}
