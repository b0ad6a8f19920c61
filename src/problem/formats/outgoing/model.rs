//! A problem with all of its data, and the files that a writer makes of it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::base::blob::Blob;
use crate::base::fault::{Fault, fault};
use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::input::Spec;
use crate::problem::checker::Protocol;
use crate::problem::model::Problem;
use crate::toolchain::Languages;

/// A problem that is being exported.
pub struct Outgoing<'a> {
    pub problem: &'a Problem,
    pub languages: &'a Languages,
    /// One for each of the problem's.
    pub tests: Vec<OutgoingTest>,
    /// The problem's own, or else one that all of its tests meet.
    pub spec: Option<&'a Spec>,
    pub solutions: Vec<OutgoingSolution>,
    /// Each language's code, and the statement's path and Markdown.
    pub statements: Vec<(String, PathBuf, String)>,
}

pub struct OutgoingTest {
    pub input: Blob,
    pub answer: Blob,
}

/// A solution, and how it does on the problem as it is.
pub struct OutgoingSolution {
    /// Unique among the solutions, with its extension.
    pub name: String,
    pub text: String,
    pub is_reference: bool,
    /// Its different verdicts other than `AC`, in the order of the tests.
    pub failures: Vec<Verdict>,
    /// Of the problem's points, from 0 to 1.
    pub share: f64,
}

/// A checker or an interactor in one file.
#[derive(Clone)]
pub struct Program {
    pub text: String,
    pub extension: String,
    pub protocol: Protocol,
}

/// The files of an exported problem.
#[derive(Default)]
pub struct Package {
    /// The name of its folder.
    pub name: String,
    pub files: BTreeMap<String, Blob>,
    /// What the format cannot hold.
    pub losses: Vec<Message>,
    /// What is left for the user to do.
    pub notes: Vec<Message>,
    /// The checker that was written or adapted, which has yet to be tried.
    pub checker: Option<Program>,
    /// Where the format wants that checker compiled.
    pub compiled_checker: Option<&'static str>,
}

impl Package {
    /// Its losses and its notes, as they are told to the user.
    pub fn remarks(&self) -> impl Iterator<Item = Message> {
        let losses = self.losses.iter().map(|loss| msg!("export-loss", loss));
        losses.chain(self.notes.iter().map(|note| msg!("export-to-do", note)))
    }

    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn add(&mut self, path: impl Into<String>, text: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), Blob::new(text));
    }

    pub fn add_test(&mut self, [input, answer]: [String; 2], test: &OutgoingTest) {
        self.files.extend([(input, test.input.clone()), (answer, test.answer.clone())]);
    }

    pub fn lose(&mut self, has: bool, loss: Message) {
        if has && !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }
}

impl Outgoing<'_> {
    /// The refusal of a problem that has this feature.
    pub fn refusal(&self, feature: Message) -> Fault {
        fault!("export-refused", id = self.problem.id, feature)
    }

    /// For the formats that have one time limit and one memory limit.
    pub fn lose_own_limits(&self, package: &mut Package) {
        let problem = self.problem;
        let differs = problem.tests.iter().any(|test| {
            test.time.is_some_and(|time| time != problem.time)
                || test.memory.is_some_and(|memory| memory != problem.memory)
        });
        package.lose(differs, msg!("loss-test-limits", time = problem.time, memory = problem.memory));
    }

    /// For the formats that have no validators.
    pub fn lose_validation(&self, package: &mut Package) {
        package.lose(
            self.problem.spec.is_some() || !self.problem.validators.is_empty(),
            msg!("loss-validation"),
        );
    }

    /// The spec as a program, which knows the constraints of these groups by their names there.
    pub fn validator(
        &self,
        groups: &[(&str, usize)],
        statuses: [i32; 2],
        package: &mut Package,
    ) -> Option<String> {
        package.lose(!self.problem.validators.is_empty(), msg!("loss-validator-program"));
        let narrowed = groups
            .iter()
            .filter_map(|&(name, group)| Some((name, &**self.problem.groups[group].spec.as_ref()?)));
        let narrowed: Vec<_> = narrowed.filter(|(_, spec)| !spec.constraints().is_empty()).collect();
        let validator = self.spec?.as_cpp(&narrowed, statuses);
        package.notes.extend(self.problem.spec.is_none().then(|| msg!("export-inferred-validator")));
        Some(validator)
    }

    pub fn memory_in_mib(&self) -> u64 {
        self.problem.memory.0.div_ceil(1 << 20)
    }

    pub fn seconds(&self) -> f64 {
        self.problem.time.0 as f64 / 1000.0
    }

    /// The first names of the files that programs use, if the problem names any.
    pub fn file_names(&self) -> [Option<&str>; 2] {
        [self.problem.io.input_names().next(), self.problem.io.output_names().next()]
    }

    /// Adds the pictures that lie beside the statements and are named in them.
    pub fn add_pictures(&self, folder: &str, package: &mut Package) {
        for (_, path, markdown) in &self.statements {
            let root = path.parent().and_then(|root| root.canonicalize().ok()).unwrap_or_default();
            for name in super::latex::pictures(markdown).into_iter().filter(|name| !name.contains("..")) {
                let file = root.join(&name).canonicalize().ok().filter(|file| file.starts_with(&root));
                if let Some(bytes) = file.and_then(|file| std::fs::read(file).ok()) {
                    package.add(format!("{folder}/{name}"), bytes);
                }
            }
        }
    }
}
