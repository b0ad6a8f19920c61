//! A task's settings: its element of the contest's `Tasks.config`, or its own `Settings.cfg`.

use std::io::Read;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{child, children, is_called, is_same_name, name_of};
use crate::base::units::{Bytes, Millis};
use crate::base::{files, text};
use crate::problem::formats::shared::{check_xml_depth, is_plain_name, xml_mistake};

pub const OWN_FILE: &str = "Settings.cfg";
const MOST_SETTINGS: Bytes = Bytes::mib(16);
const TEST_ATTRIBUTES: [&str; 4] = ["Name", "Mark", "TimeLimit", "MemoryLimit"];
/// A task has these as well.
const TASK_ATTRIBUTES: [&str; 5] = ["InputFile", "OutputFile", "UseStdIn", "UseStdOut", "EvaluatorName"];

/// Calls `read` with the settings of the task in `folder`, and the warnings about them.
pub fn with_settings<T>(folder: &Path, read: impl FnOnce(Element, Vec<Message>) -> Result<T>) -> Result<T> {
    with_root(contest_file(folder), |contest| {
        with_root(child(folder, OWN_FILE), |own| {
            let mut warnings = tasks_without_folder(contest, folder);
            let listed = contest.children().find(|task| task.is_for(folder));
            match listed {
                Some(listed) if own.exists() && !listed.agrees_with(own) => {
                    warnings.push(msg!("themis-two-settings", used = contest.path, unused = own.path));
                }
                None if contest.exists() => {
                    warnings.push(msg!("themis-task-unlisted", path = contest.path, folder))
                }
                _ => {}
            }
            let task = listed.unwrap_or(own);
            task.refuse_unknown()?;
            read(task, warnings)
        })
    })
}

/// Whether a contest lists this folder as a task. One that cannot be read may, and reading the task says what is wrong.
pub fn is_listed(folder: &Path) -> bool {
    with_root(contest_file(folder), |contest| Ok(contest.children().any(|task| task.is_for(folder))))
        .unwrap_or(true)
}

fn contest_file(task: &Path) -> Option<PathBuf> {
    child(task.parent().filter(|tasks| is_called(tasks, "Tasks"))?.parent()?, "Tasks.config")
}

/// A warning for each of the contest's tasks that is gone. Its first remaining task gives them, so each comes once.
fn tasks_without_folder(contest: Element, folder: &Path) -> Vec<Message> {
    let beside: Vec<_> =
        folder.parent().filter(|_| contest.exists()).into_iter().flat_map(children).collect();
    let (present, absent): (Vec<_>, Vec<_>) =
        contest.children().partition(|task| beside.iter().any(|own| task.is_for(own)));
    let names = absent.iter().filter_map(|task| task.text("Name"));
    let speaks = present.first().is_some_and(|first| first.is_for(folder));
    names
        .filter(|_| speaks)
        .map(|name| msg!("themis-task-without-folder", path = contest.path, name))
        .collect()
}

/// Calls `read` with the root of a settings file, which borrows from the file's text.
fn with_root<T>(path: Option<PathBuf>, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    let absent = Element { node: None, path: path.as_deref().unwrap_or(Path::new(OWN_FILE)) };
    let Some(path) = &path else { return read(absent) };
    let xml = inflated(path).map_err(|cause| absent.mistake(msg!("themis-unreadable", cause)))?;
    let document = Document::parse(&xml).map_err(|error| absent.mistake(xml_mistake(&xml, &error)))?;
    read(Element { node: Some(document.root_element()), path })
}

/// The XML in a settings file, which Themis compresses with zlib.
fn inflated(path: &Path) -> Result<String> {
    let mut xml = String::new();
    text::decoded(flate2::read::ZlibDecoder::new(files::open(path)?))
        .take(MOST_SETTINGS.0)
        .read_to_string(&mut xml)
        .map_err(|error| fault!("themis-not-compressed", error = error.to_string()))?;
    check_xml_depth(&xml)?;
    Ok(xml)
}

/// An element of the settings, or nothing where there is none.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Option<Node<'a, 'a>>,
    pub path: &'a Path,
}

impl<'a> Element<'a> {
    /// An attribute's value. Themis's own versions disagree on the case of names.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let found = self.node?.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value().trim()).filter(|value| !value.is_empty())
    }

    pub fn exists(self) -> bool {
        self.node.is_some()
    }

    /// The elements inside: a contest's tasks, or a task's tests.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let nodes = self.node.into_iter().flat_map(|node| node.children()).filter(Node::is_element);
        nodes.map(move |node| Self { node: Some(node), ..self })
    }

    pub fn is_for(self, folder: &Path) -> bool {
        self.text("Name").is_some_and(|name| is_same_name(&name_of(folder), name))
    }

    pub fn switch(self, name: &str) -> Result<bool> {
        match self.text(name) {
            Some(text) if text.eq_ignore_ascii_case("true") => Ok(true),
            Some(text) if !text.eq_ignore_ascii_case("false") => {
                Err(self.mistake(msg!("themis-bad-switch", name, text)))
            }
            _ => Ok(false),
        }
    }

    /// Refuses what a task's settings hold beyond those that are read, since it may bear on a mark.
    fn refuse_unknown(self) -> Result<()> {
        let attribute = |element: Self, further: &[&str]| {
            let mut set =
                element.node?.attributes().filter(|own| !own.value().trim().is_empty()).map(|own| own.name());
            set.find(|name| {
                !TEST_ATTRIBUTES.iter().chain(further).any(|known| known.eq_ignore_ascii_case(name))
            })
        };
        let tag = |element: Self| element.node.map(|node| node.tag_name().name());
        let in_test = |test: Self| {
            let odd_tag = tag(test).filter(|tag| !tag.eq_ignore_ascii_case("TestCase"));
            odd_tag.or(attribute(test, &[])).or(test.children().find_map(tag))
        };
        match attribute(self, &TASK_ATTRIBUTES).or(self.children().find_map(in_test)) {
            Some(name) => Err(self.mistake(msg!("themis-unknown-setting", name))),
            None => Ok(()),
        }
    }

    /// Whether two accounts of a task agree.
    fn agrees_with(self, other: Element) -> bool {
        fn values(element: Element) -> Vec<Option<String>> {
            let names = TEST_ATTRIBUTES.iter().chain(&TASK_ATTRIBUTES);
            names.map(|name| element.text(name).map(str::to_lowercase)).collect()
        }
        values(self) == values(other) && self.children().map(values).eq(other.children().map(values))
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
    pub fn figures(self) -> Result<(Option<f64>, Option<Millis>, Option<Bytes>)> {
        let time = self.number("TimeLimit", 0.001, 86400.0)?.map(|seconds| Millis::seconds(1).times(seconds));
        let memory =
            self.number("MemoryLimit", 1.0, 1e6)?.map(|mib| Bytes((mib * f64::from(1 << 20)) as u64));
        Ok((self.number("Mark", 0.0, 1e6)?, time, memory))
    }

    pub fn names(self, attribute: &str, default: String) -> Result<Vec<String>> {
        let names: Vec<_> =
            self.text(attribute).unwrap_or(&default).split('|').map(|name| name.trim().to_owned()).collect();
        match names.iter().find(|name| !is_plain_name(name)) {
            Some(odd) => Err(self.mistake(msg!("themis-bad-file-name", attribute, name = odd))),
            None => Ok(names),
        }
    }

    pub fn mistake(self, what: Message) -> Fault {
        fault!("themis-settings", path = self.path, what)
    }
}
