//! Reads a Polygon package: `problem.xml`, testlib programs, and tests that may have to be generated.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::{
    Checker, CheckerProgram, Expected, Group, Io, Origin, Problem, Promise, Protocol, Scoring, Solution,
    TestPlan, unsupported,
};
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::paths::shown;
use crate::base::text;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict::{self, Ac, Mle, NoOutput, Ole, Partial, Re, Tle, Wa};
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
    let xml = text::read_string(&path, Bytes::mib(16), "a settings file")?;
    let document = super::shallow_xml(&xml)
        .and_then(|xml| Document::parse(xml).map_err(Fault::new))
        .map_err(|fault| fault.about(shown(&path)))?;
    let package = Package { folder, path, root: document.root_element() };
    let judging = package.one(package.root, "judging")?;
    let testset = all(judging, "testset")
        .into_iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .ok_or_else(|| package.lacks("a testset called `tests`"))?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(unsupported(&package.path, "running a solution more than once (`run-count`)"));
    }
    if all(package.root, "files/resources/file/assets/asset")
        .iter()
        .any(|asset| asset.attribute("name") == Some("solution"))
    {
        return Err(unsupported(&package.path, "a resource that is linked with solutions"));
    }

    let file = |attribute| {
        judging.attribute(attribute).filter(|name| !["", "stdin", "stdout"].contains(name)).map(String::from)
    };
    let (input, output) = (file("input-file"), file("output-file"));
    if let Some(odd) = input.iter().chain(&output).find(|name| !super::is_plain_name(name)) {
        return Err(package.lacks(&format!("a plain file name in place of `{odd}`")));
    }
    let number = |tag| {
        package
            .text(testset, tag)?
            .parse::<u64>()
            .ok()
            .filter(|number| (1..1 << 41).contains(number))
            .ok_or_else(|| package.lacks(&format!("a number in <{tag}>")))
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
        checker: Checker::Program(
            sources("assets/checker/source")
                .pop()
                .map(testlib)
                .ok_or_else(|| package.lacks("a checker's source"))?,
        ),
        interactor: sources("assets/interactor/source").pop().map(testlib),
        validators: sources("assets/validators/validator/source"),
        groups: package.groups(testset, &tests)?,
        is_package: true,
        tests,
        ..Problem::empty(folder, cases)
    };
    let names = all(package.root, "names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    problem.title = name.and_then(|name| name.attribute("value")).map_or(problem.title, Into::into);
    package.add_solutions(&mut problem, languages);
    Ok(problem)
}

impl<'a> Package<'a> {
    fn lacks(&self, what: &str) -> Fault {
        english_fault!("{} lacks {what}; download the package again", shown(&self.path))
    }

    fn one(&self, node: Node<'a, 'a>, tag: &str) -> Result<Node<'a, 'a>> {
        all(node, tag).pop().ok_or_else(|| self.lacks(&format!("<{tag}>")))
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
        let (before, (width, after)) = parts.ok_or_else(|| self.lacks(&format!("a `%d` in <{tag}>")))?;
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
                    return Err(unsupported(
                        &self.path,
                        "a generator that writes several tests, without those tests,",
                    ));
                }
                Some(name) if !file.exists() => {
                    let path = generators
                        .iter()
                        .find(|source| source.file_stem().is_some_and(|stem| stem == name))
                        .ok_or_else(|| self.lacks(&format!("the generator `{name}`")))?;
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
        if tests.is_empty() { Err(self.lacks("tests")) } else { Ok(tests) }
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
            named.map(|name| groups.iter().position(|group| group.name == name)).collect::<Option<Vec<_>>>()
        };
        while !waiting.is_empty() {
            let ready =
                waiting.iter().enumerate().find_map(|(index, group)| Some((index, needs(*group, &groups)?)));
            let (index, depends) = ready.ok_or_else(|| {
                self.lacks("an order of its groups in which each follows those that it depends on")
            })?;
            let group = waiting.remove(index);
            let (name, complete) = (
                group.attribute("name").unwrap_or_default(),
                group.attribute("points-policy") == Some("complete-group"),
            );
            let tests = members(Some(name));
            // A complete group's points may stand on the group, on its first test, or on both.
            let points = points(group).filter(|points| complete && *points > 0.0).unwrap_or(sum(&tests));
            let (rule, validator_arguments) =
                (if complete { Scoring::Min } else { Scoring::Sum }, vec!["--group".into(), name.into()]);
            groups.extend((!tests.is_empty()).then(|| Group {
                name: name.into(),
                points,
                rule,
                depends,
                tests,
                validator_arguments,
                stops_at_failure: complete,
                ..Group::default()
            }));
        }
        let others: Vec<_> =
            everything.into_iter().filter(|test| groups.iter().all(|group| !group.has(*test))).collect();
        let name = if groups.is_empty() { "" } else { "others" }.into();
        groups.extend((!others.is_empty()).then(|| Group {
            name,
            points: sum(&others),
            rule: Scoring::Sum,
            tests: others,
            ..Group::default()
        }));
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
            let (permitted, required): (&[Verdict], &[Verdict]) = match tag {
                _ if !languages.knows(&path)
                    || source
                        .attribute("type")
                        .is_some_and(|kind| kind.starts_with("python.") && kind.ends_with('2')) =>
                {
                    problem.notes.push(crate::Message::text(format!(
                        "{} is not run: it is in no configured language",
                        shown(&path)
                    )));
                    continue;
                }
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
