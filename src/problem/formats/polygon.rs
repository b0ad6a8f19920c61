//! Reads a Polygon package: `problem.xml`, testlib programs, and tests that may have to be generated.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::shared::{check_xml_depth, is_plain_name, unknown_language, unsupported, xml_mistake};
use crate::base::fault::{Fault, Result, fault};
use crate::base::lang::Translated;
use crate::base::message::{ToMessage, msg};
use crate::base::text;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict::{self, Ac, Mle, NoOutput, Ole, Partial, Re, Tle, Wa};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::model::{Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::problem::solution::{Expected, Promise, Solution};
use crate::toolchain::Languages;

struct Package<'a> {
    folder: &'a Path,
    path: PathBuf,
    root: Node<'a, 'a>,
}

/// The elements at a path of tag names.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(tag)).collect()
    })
}

fn points(node: Node) -> Option<f64> {
    node.attribute("points")?.parse().ok().filter(|points| (0.0..=1e9).contains(points))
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
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(unsupported(&package.path, msg!("polygon-feature-run-count")));
    }
    if all(package.root, "files/resources/file/assets/asset")
        .iter()
        .any(|asset| asset.attribute("name") == Some("solution"))
    {
        return Err(unsupported(&package.path, msg!("polygon-feature-resource")));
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
    let tests = package.tests(testset, &sources("files/executables/executable/source"))?;
    let mut problem = Problem {
        time: Millis(number("time-limit")?),
        memory: Bytes(number("memory-limit")?),
        io: Io { input, output, either: false, online_judge: true },
        checker: CheckerKind::Program(
            sources("assets/checker/source")
                .pop()
                .map(testlib)
                .ok_or_else(|| package.lacks(msg!("polygon-lacks-checker")))?,
        ),
        interactor: sources("assets/interactor/source").pop().map(testlib),
        validators: sources("assets/validators/validator/source"),
        groups: package.groups(testset, &tests)?,
        is_package: true,
        tests,
        ..Problem::empty(folder, cases)
    };
    problem.title = package.title().unwrap_or(problem.title);
    package.add_solutions(&mut problem, languages);
    Ok(problem)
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
        let in_percent = all(testset, "treat-points-from-checker-as-percent")
            .iter()
            .any(|flag| flag.text() == Some("true"));
        let plan = |(number, test): (usize, Node)| {
            let (file, answer) = (
                self.numbered(testset, "input-path-pattern", number)?,
                self.numbered(testset, "answer-path-pattern", number)?,
            );
            let mut words = test.attribute("cmd").unwrap_or_default().split_whitespace();
            let input = match words.next() {
                Some(_) if !file.exists() && test.has_attribute("from-file") => {
                    return Err(unsupported(&self.path, msg!("polygon-feature-multi-generator")));
                }
                Some(name) if !file.exists() => {
                    let path = generators
                        .iter()
                        .find(|source| source.file_stem().is_some_and(|stem| stem == name))
                        .ok_or_else(|| self.lacks(msg!("polygon-lacks-generator", name)))?;
                    Origin::Program {
                        path: path.clone(),
                        arguments: words.map(String::from).collect(),
                        seed: 0,
                    }
                }
                _ => Origin::File(file),
            };
            let weight = points(test).unwrap_or(0.0);
            let mut plan = TestPlan {
                answer: answer.exists().then_some(answer),
                sample: test.attribute("sample") == Some("true"),
                weight,
                ..TestPlan::new(format!("{number:02}"), input)
            };
            plan.checking.worth = Some(if in_percent { 100.0 } else { weight });
            Ok(plan)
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
                (if complete { Scoring::Min } else { Scoring::Sum }, vec!["--group".into(), name.into()]);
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
            if tag == "main"
                && problem.interactor.is_none()
                && problem.tests.iter().any(|test| test.answer.is_none())
            {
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
