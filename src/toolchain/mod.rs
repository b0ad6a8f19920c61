//! Turns sources into programs that can run: languages as data, and compilation in the sandbox, cached.

mod compile;
mod header;
mod installed;
mod java;
mod language;
mod program;
mod source;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use self::compile::{Compilation, Products};
use self::header::Headers;
pub use self::installed::Installed;
pub use self::language::{Language, Languages};
pub use self::program::{Program, Runnable, Use};
pub use self::source::{MOST_BYTES as MOST_SOURCE_BYTES, Source};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
use crate::compare::printable;
use crate::sandbox::{self, Limits, Sandbox};
use crate::store::Store;

const TRIAL_LIMITS: Limits =
    Limits { time: Millis::seconds(10), memory: Bytes::mib(256), output: Bytes::mib(1) };

/// A compiled program, or the compiler's message.
pub type Build = Result<Runnable, crate::Message>;

/// What the cache keeps of a compilation.
#[derive(Serialize, Deserialize)]
enum Compiled {
    Products(Vec<(String, Digest)>),
    Refused(String),
}

pub struct Toolchains {
    pub languages: Languages,
    store: Arc<Store>,
    sandbox: Arc<Sandbox>,
    installed: Vec<OnceLock<Result<Arc<Installed>>>>,
    trials: Vec<OnceLock<Result<()>>>,
    headers: Mutex<Headers>,
}

impl Toolchains {
    pub fn new(languages: Languages, store: Arc<Store>, sandbox: Arc<Sandbox>) -> Self {
        let installed = languages.0.iter().map(|_| OnceLock::new()).collect();
        let trials = languages.0.iter().map(|_| OnceLock::new()).collect();
        Self { languages, store, sandbox, installed, trials, headers: Mutex::default() }
    }

    /// One of a problem's own programs.
    pub fn read(&self, path: &Path) -> Result<Source> {
        Source::of_setter(path, &self.languages)
    }

    /// Fails if the language's compiler is not installed. Nothing is compiled yet.
    pub fn program(&self, source: Source, usage: Use) -> Result<Program> {
        let installed = self.installed(source.language)?;
        Ok(Program::new(source, installed, usage)?)
    }

    pub fn installed(&self, language: usize) -> Result<Arc<Installed>> {
        let find = || Installed::find(&self.languages.0[language], &self.store).map(Arc::new);
        self.installed[language].get_or_init(find).clone()
    }

    /// Compiles `program`, unless that has been done before.
    pub fn build<'a>(&self, program: &'a Program) -> Result<&'a Build> {
        let build = program.build.get_or_init(|| {
            let products = match self.cached(program) {
                Some(products) => products,
                None => {
                    let Compilation { products, doubt } = self.compile(program)?;
                    if products.is_err() {
                        // A broken compiler must not pass for the student's mistake.
                        self.trial(program.source.language)?;
                    }
                    if doubt.is_some() {
                        self.store.put(Digest::of(&("doubt", program.key)), &doubt)?;
                    }
                    self.remember(program, &products)?;
                    products
                }
            };
            match products {
                Ok(products) => runnable(program, products).map(Ok),
                Err(message) => Ok(Err(crate::Message::text(message))),
            }
        });
        build.as_ref().map_err(Clone::clone)
    }

    /// Compiles and runs the language's trial program.
    pub fn trial(&self, language: usize) -> Result<()> {
        let attempt = || {
            let described = &self.languages.0[language];
            let Some(text) = &described.trial else { return Ok(()) };
            let source = Source::single(Path::new("trial"), text.clone().into_bytes(), language, described);
            let program = self.program(source, Use::default())?;
            let broken = |cause: String| {
                let (name, tool) = (&described.name, shown(&program.installed.tool.path));
                english_fault!(
                    "{name} does not work with {tool}; mend it, or [languages.{}] in judge.toml:\n{cause}",
                    described.id
                )
            };
            let products = self.compile(&program)?.products.map_err(broken)?;
            let outcome = self.sandbox.run(&runnable(&program, products)?.request(TRIAL_LIMITS))?;
            if outcome.succeeded() {
                Ok(())
            } else {
                Err(broken(format!("{:?}: {}", outcome.ending, printable(&outcome.stderr_tail()?))))
            }
        };
        self.trials[language].get_or_init(attempt).clone()
    }

    /// Why a program that failed with `message` may be right on Windows, if anything suggests so.
    pub fn doubt(&self, program: &Program, message: &str) -> Option<crate::Message> {
        let refused = matches!(program.build.get(), Some(Ok(Err(_))));
        let source = program.source.files[0]
            .1
            .bytes()
            .ok()
            .filter(|_| refused)
            .unwrap_or_default()
            .to_ascii_lowercase();
        let uses = |sign: &&String| {
            message.contains(*sign) || memchr::memmem::find(&source, sign.as_bytes()).is_some()
        };
        match program.installed.language.windows_only.iter().find(uses) {
            Some(sign) => Some(crate::Message::text(format!("it uses `{sign}`"))),
            None => self.store.get(Digest::of(&("doubt", program.key))).filter(|_| !refused),
        }
    }

    fn is_built(&self, program: &Program) -> bool {
        self.store.get::<Compiled>(program.key).is_some()
    }

    fn cached(&self, program: &Program) -> Option<Products> {
        let load = |(name, digest)| Some((name, self.store.load(digest)?));
        match self.store.get(program.key)? {
            Compiled::Products(products) => products.into_iter().map(load).collect::<Option<_>>().map(Ok),
            Compiled::Refused(message) => Some(Err(message)),
        }
    }

    fn remember(&self, program: &Program, products: &Products) -> Result<()> {
        let save =
            |(name, file): &(String, Blob)| self.store.save(file).map(|()| (name.clone(), file.digest()));
        let record = match products {
            Ok(products) => Compiled::Products(products.iter().map(save).collect::<Result<_>>()?),
            Err(message) => Compiled::Refused(message.clone()),
        };
        self.store.put(program.key, &record)
    }
}

fn runnable(program: &Program, products: Vec<(String, Blob)>) -> Result<Runnable> {
    let language = &program.installed.language;
    let (native, files) = match products.first() {
        Some((_, executable)) if language.run.is_empty() => {
            (Some(sandbox::load_executable(executable)?), Vec::new())
        }
        Some(_) => (None, products),
        None => (None, program.source.files.clone()),
    };
    Ok(Runnable {
        installed: program.installed.clone(),
        main_file: program.main_file().into(),
        entry: program.entry.clone(),
        native,
        files,
    })
}
