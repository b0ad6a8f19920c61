//! Reads a Themis task: a folder for each test, and perhaps a `Settings.cfg`.

use std::io::Read;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::pairs;
use super::shared::{check_xml_depth, is_plain_name, xml_mistake};
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{children, has_extension, is_called, name_of};
use crate::base::units::{Bytes, Millis};
use crate::base::{files, text};
use crate::compare::{Layout, Rule};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::model::{Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::toolchain::Languages;

const SETTINGS: &str = "Settings.cfg";
const MOST_SETTINGS: Bytes = Bytes::mib(16);

pub fn is_task(folder: &Path) -> bool {
    let input = format!("{}.inp", name_of(folder));
    let is_test = |inner: &Path| {
        let numbered = name_of(inner)
            .to_lowercase()
            .strip_prefix("test")
            .is_some_and(|rest| rest.trim().parse::<u32>().is_ok());
        children(inner).any(|file| is_called(&file, &input) || numbered && has_extension(&file, &["inp"]))
    };
    children(folder)
        .any(|child| is_called(&child, SETTINGS) || !is_called(&child, "tests") && is_test(&child))
}

/// An element of `Settings.cfg`, or nothing where there is none.
#[derive(Clone, Copy)]
struct Element<'a> {
    node: Option<Node<'a, 'a>>,
    path: &'a Path,
}

impl<'a> Element<'a> {
    /// An attribute's value. Themis's own versions disagree on the case of names.
    fn text(self, name: &str) -> Option<&'a str> {
        let found = self.node?.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value().trim()).filter(|value| !value.is_empty())
    }

    /// A numeric attribute. It is `None` for -1, by which a test takes its task's value.
    fn number(self, name: &str, least: f64, most: f64) -> Result<Option<f64>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.replace(',', ".").parse::<f64>() {
            Ok(-1.0) => Ok(None),
            Ok(number) if (least..=most).contains(&number) => Ok(Some(number)),
            _ => Err(self.mistake(msg!("themis-bad-number", name, text, least, most))),
        }
    }

    /// The mark, the time limit and the memory limit.
    fn figures(self) -> Result<(Option<f64>, Option<Millis>, Option<Bytes>)> {
        let time = self.number("TimeLimit", 0.001, 86400.0)?.map(|seconds| Millis::seconds(1).times(seconds));
        let memory =
            self.number("MemoryLimit", 1.0, 1e6)?.map(|mib| Bytes((mib * f64::from(1 << 20)) as u64));
        Ok((self.number("Mark", 0.0, 1e6)?, time, memory))
    }

    fn names(self, attribute: &str, default: String) -> Result<Vec<String>> {
        let names: Vec<_> =
            self.text(attribute).unwrap_or(&default).split('|').map(|name| name.trim().to_owned()).collect();
        match names.iter().find(|name| !is_plain_name(name)) {
            Some(odd) => Err(self.mistake(msg!("themis-bad-file-name", attribute, name = odd))),
            None => Ok(names),
        }
    }

    fn mistake(self, what: Message) -> Fault {
        fault!("themis-settings", path = self.path, what)
    }
}

pub fn read(folder: &Path, cases: PathBuf, languages: &Languages) -> Result<Problem> {
    let (id, mut entries) = (name_of(folder), children(folder).collect::<Vec<_>>());
    entries
        .sort_by(|a, b| alphanumeric_sort::compare_str(name_of(a).to_lowercase(), name_of(b).to_lowercase()));
    let path = entries.iter().find(|entry| is_called(entry, SETTINGS));
    let mut task = Element { node: None, path: path.map_or(folder, PathBuf::as_path) };
    let xml = path
        .map(|path| inflated(path).map_err(|error| task.mistake(msg!("themis-unreadable", cause = error))))
        .transpose()?;
    let parse = |xml| Document::parse(xml).map_err(|error| task.mistake(xml_mistake(xml, &error)));
    let document = xml.as_deref().map(parse).transpose()?;
    task.node = document.as_ref().map(Document::root_element);

    let (inputs, outputs) =
        (task.names("InputFile", format!("{id}.INP"))?, task.names("OutputFile", format!("{id}.OUT"))?);
    let (mark, time, memory) = task.figures()?;
    let listed: Vec<_> = task
        .node
        .iter()
        .flat_map(Node::children)
        .filter(Node::is_element)
        .map(|node| Element { node: Some(node), ..task })
        .collect();
    let (mut tests, mut warnings) = (Vec::new(), Vec::new());
    for test in entries.iter().filter(|entry| entry.is_dir()) {
        let own =
            listed.iter().find(|element| element.text("Name").is_some_and(|name| is_called(test, name)));
        let files = pairs::files_in(test, 0)?;
        if own.is_none() && inputs.iter().chain(&outputs).all(|name| file_in(test, &files, name).is_err()) {
            warnings.push(msg!("themis-not-a-test", folder = test));
            continue;
        }
        let found = |names: &[String]| {
            names
                .iter()
                .map(|name| Ok((name.clone(), file_in(test, &files, name)?)))
                .collect::<Result<Vec<_>>>()
        };
        let (mut more_inputs, mut more_answers) = (found(&inputs)?, found(&outputs)?);
        let (input, answer) = (Origin::File(more_inputs.remove(0).1), Some(more_answers.remove(0).1));
        let (weight, time, memory) = own.map(|own| own.figures()).transpose()?.unwrap_or_default();
        tests.push(TestPlan {
            answer,
            weight: weight.or(mark).unwrap_or(1.0),
            time,
            memory,
            more_inputs,
            more_answers,
            ..TestPlan::new(name_of(test), input)
        });
    }
    if let Some(absent) = listed
        .iter()
        .filter_map(|element| element.text("Name"))
        .find(|name| !entries.iter().any(|entry| is_called(entry, name)))
    {
        return Err(task.mistake(msg!("themis-test-without-folder", name = absent)));
    }
    if tests.is_empty() {
        return Err(fault!("themis-no-tests", folder, input = inputs[0], output = outputs[0]));
    }

    let checkers: Vec<_> = entries
        .iter()
        .filter(|entry| entry.file_stem().is_some_and(|stem| is_called(stem.as_ref(), &format!("Check{id}"))))
        .collect();
    let checker = checker(task, &checkers, languages, [&inputs[0], &outputs[0]])?;
    if let (None, Some(unused)) = (path, checkers.first()) {
        warnings.push(msg!("themis-checker-unused", path = unused));
    }
    let file_unless = |switch: &str, names: &[String]| {
        let uses_stream = task.text(switch).is_some_and(|on| on.eq_ignore_ascii_case("true"));
        if uses_stream { None } else { Some(names[0].clone()) }
    };
    let points = crate::base::units::tidy(tests.iter().map(|test| test.weight).sum());
    Ok(Problem {
        io: Io {
            input: file_unless("UseStdIn", &inputs),
            output: file_unless("UseStdOut", &outputs),
            ..Io::default()
        },
        groups: vec![Group {
            points,
            rule: Scoring::Sum,
            tests: (0..tests.len()).collect(),
            ..Group::default()
        }],
        time: time.unwrap_or(Millis::seconds(1)),
        memory: memory.unwrap_or(Bytes::mib(1024)),
        tests,
        checker,
        warnings,
        ..Problem::empty(folder, cases)
    })
}

/// The XML in `Settings.cfg`, which Themis compresses with zlib.
fn inflated(path: &Path) -> Result<String> {
    let mut xml = String::new();
    text::decoded(flate2::read::ZlibDecoder::new(files::open(path)?))
        .take(MOST_SETTINGS.0)
        .read_to_string(&mut xml)
        .map_err(|error| fault!("themis-not-compressed", error = error.to_string()))?;
    check_xml_depth(&xml)?;
    Ok(xml)
}

/// The file with this name in any case or, failing that, the only one with its extension.
fn file_in(test: &Path, files: &[PathBuf], name: &str) -> Result<PathBuf> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    let named: Vec<_> = files.iter().filter(|file| is_called(file, name)).collect();
    let alike: Vec<_> = files.iter().filter(|file| has_extension(file, extension.as_slice())).collect();
    match (&named[..], &alike[..]) {
        ([only], _) | ([], [only]) => Ok((*only).clone()),
        ([], _) => Err(fault!("themis-file-missing", test, name)),
        _ => Err(fault!("themis-file-twice", test, name)),
    }
}

fn checker(
    task: Element,
    checkers: &[&PathBuf],
    languages: &Languages,
    [input, output]: [&String; 2],
) -> Result<CheckerKind> {
    let evaluator = task.text("EvaluatorName").unwrap_or("C1");
    let words =
        |layout, ignore_case| Ok(CheckerKind::Builtin(Rule { layout, ignore_case, ..Rule::default() }));
    match evaluator
        .to_uppercase()
        .split_at_checked(2)
        .filter(|(_, rest)| !rest.starts_with(char::is_numeric))
        .map(|(code, _)| code)
    {
        Some("C1") => words(Layout::Lines, true),
        Some("C2") => words(Layout::Lines, false),
        Some("C3") => words(Layout::Tokens, true),
        Some("C4") => words(Layout::Tokens, false),
        // The same program ends its lines with CRLF on Windows, so only that may differ.
        Some("C5") => Ok(CheckerKind::Builtin(Rule { exact_spacing: true, ..Rule::default() })),
        Some("C7") => match checkers.iter().filter(|file| languages.knows(file)).collect::<Vec<_>>()[..] {
            [source] => {
                let protocol = Protocol::Themis { input: input.clone(), output: output.clone() };
                Ok(CheckerKind::Program(CheckerProgram {
                    path: (*source).clone(),
                    protocol,
                    arguments: Vec::new(),
                    time: None,
                }))
            }
            _ => {
                let folder = task.path.parent().unwrap_or(task.path);

                Err(fault!("themis-external-checker", folder, id = name_of(folder)))
            }
        },
        _ => Err(task.mistake(msg!("themis-evaluator", evaluator))),
    }
}
