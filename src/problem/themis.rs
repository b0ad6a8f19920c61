//! Reads a Themis task: a folder for each test, and perhaps a `Settings.cfg`.

use std::io::Read;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::{Checker, CheckerProgram, Group, Io, Origin, Problem, Protocol, Scoring, TestPlan, pairs};
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::files;
use crate::base::paths::shown;
use crate::base::paths::{children, has_extension, is_called, name_of};
use crate::base::text;
use crate::base::units::{Bytes, Millis};
use crate::compare::{Layout, Rule};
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
    /// Themis's own versions disagree on the case of names.
    fn text(self, name: &str) -> Option<&'a str> {
        let found = self.node?.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value().trim()).filter(|value| !value.is_empty())
    }

    /// `None` for -1, which inherits.
    fn number(self, name: &str, least: f64, most: f64) -> Result<Option<f64>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.replace(',', ".").parse::<f64>() {
            Ok(-1.0) => Ok(None),
            Ok(number) if (least..=most).contains(&number) => Ok(Some(number)),
            _ => {
                Err(self.mistake(&format!("{name} is `{text}`, but must be a number from {least} to {most}")))
            }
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
        match names.iter().find(|name| !super::is_plain_name(name)) {
            Some(odd) => {
                Err(self.mistake(&format!("{attribute} holds `{odd}`, which is not a plain file name")))
            }
            None => Ok(names),
        }
    }

    fn mistake(self, what: &str) -> Fault {
        english_fault!(
            "{}: {what}; set it again in Themis, or delete the file to get the defaults",
            shown(self.path)
        )
    }
}

pub fn read(folder: &Path, cases: PathBuf, languages: &Languages) -> Result<Problem> {
    let (id, mut entries) = (name_of(folder), children(folder).collect::<Vec<_>>());
    entries
        .sort_by(|a, b| alphanumeric_sort::compare_str(name_of(a).to_lowercase(), name_of(b).to_lowercase()));
    let path = entries.iter().find(|entry| is_called(entry, SETTINGS));
    let mut task = Element { node: None, path: path.map_or(folder, PathBuf::as_path) };
    let xml = path
        .map(|path| inflated(path).map_err(|error| task.mistake(&format!("cannot be read ({error})"))))
        .transpose()?;
    let document =
        xml.as_deref().map(Document::parse).transpose().map_err(|error| task.mistake(&error.to_string()))?;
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
            warnings.push(crate::Message::text(format!("{} holds no test, and is passed over", shown(test))));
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
        return Err(task.mistake(&format!("it lists the test `{absent}`, which has no folder")));
    }
    if tests.is_empty() {
        return Err(english_fault!(
            "{} has no tests; each is a folder with {} and {}",
            shown(folder),
            inputs[0],
            outputs[0]
        ));
    }

    let checkers: Vec<_> = entries
        .iter()
        .filter(|entry| entry.file_stem().is_some_and(|stem| is_called(stem.as_ref(), &format!("Check{id}"))))
        .collect();
    let checker = checker(task, &checkers, languages, [&inputs[0], &outputs[0]])?;
    if let (None, Some(unused)) = (path, checkers.first()) {
        warnings.push(crate::Message::text(format!(
            "{} is not used: without {SETTINGS}, Themis compares words line by line",
            shown(unused)
        )));
    }
    let file_unless = |switch: &str, names: &[String]| {
        (!task.text(switch).is_some_and(|on| on.eq_ignore_ascii_case("true"))).then(|| names[0].clone())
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

fn inflated(path: &Path) -> Result<String> {
    let mut xml = String::new();
    text::decoded(flate2::read::ZlibDecoder::new(files::open(path)?))
        .take(MOST_SETTINGS.0)
        .read_to_string(&mut xml)?;
    super::shallow_xml(&xml)?;
    Ok(xml)
}

/// The file with this name in any case or, failing that, the only one with its extension.
fn file_in(test: &Path, files: &[PathBuf], name: &str) -> Result<PathBuf> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    let named: Vec<_> = files.iter().filter(|file| is_called(file, name)).collect();
    let alike: Vec<_> = files.iter().filter(|file| has_extension(file, extension.as_slice())).collect();
    match (&named[..], &alike[..]) {
        ([only], _) | ([], [only]) => Ok((*only).clone()),
        ([], _) => Err(english_fault!("{} has no {name}; add it, or remove the test", shown(test))),
        _ => Err(english_fault!("{} has {name} in several spellings; remove all but one", shown(test))),
    }
}

fn checker(
    task: Element,
    checkers: &[&PathBuf],
    languages: &Languages,
    [input, output]: [&String; 2],
) -> Result<Checker> {
    let evaluator = task.text("EvaluatorName").unwrap_or("C1");
    let words = |layout, ignore_case| Ok(Checker::Builtin(Rule { layout, ignore_case, ..Rule::default() }));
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
        Some("C5") => Ok(Checker::Builtin(Rule { exact_spacing: true, ..Rule::default() })),
        Some("C7") => match checkers.iter().filter(|file| languages.knows(file)).collect::<Vec<_>>()[..] {
            [source] => {
                let protocol = Protocol::Themis { input: input.clone(), output: output.clone() };
                Ok(Checker::Program(CheckerProgram {
                    path: (*source).clone(),
                    protocol,
                    arguments: Vec::new(),
                    time: None,
                }))
            }
            _ => {
                let folder = task.path.parent().unwrap_or(task.path);
                let (place, id) = (shown(folder), name_of(folder));
                Err(english_fault!(
                    "{place} has an external checker, and a Windows program cannot run here; put its one source there as Check{id}.cpp or Check{id}.pas"
                ))
            }
        },
        _ => Err(task.mistake(&format!("the evaluator {evaluator} is not supported, only C1 to C5 and C7"))),
    }
}
