//! Turns sources into programs that can run: languages as data, and compilation in the sandbox, cached.

mod header;
mod installed;
mod language;
mod program;
mod source;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use self::header::Headers;
pub use self::installed::Installed;
pub use self::language::{Language, Languages};
use self::program::COMPILE_LIMITS;
pub use self::program::{Program, Runnable, Use};
pub use self::source::{Author, Source};
use crate::blob::{Blob, Digest, read_range};
use crate::compare::printable;
use crate::fault::{Result, fault, shown};
use crate::sandbox::{self, Ending, Limit, Outcome, Request, Sandbox};
use crate::store::Store;

/// How much of a compiler's message is kept.
const MESSAGE_BYTES: u64 = 4096;

/// A compiled program, or the compiler's message.
pub type Build = Result<Runnable, String>;

/// What the cache keeps of a compilation.
#[derive(Serialize, Deserialize)]
enum Compiled {
    Products(Vec<(String, Digest)>),
    Refused(String),
}

type Products = Result<Vec<(String, Blob)>, String>;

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

    pub fn read(&self, path: &Path, author: Author) -> Result<Source> {
        Source::read(path, author, &self.languages)
    }

    /// Fails if the language's compiler is not installed. Nothing is compiled yet.
    pub fn program(&self, source: Source, usage: Use) -> Result<Program> {
        let installed = self.installed(source.language)?;
        Ok(Program::new(source, installed, usage))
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
                    let products = self.compile(program)?;
                    if products.is_err() {
                        // A broken compiler must not pass for the student's mistake.
                        self.trial(program.source.language)?;
                    }
                    self.remember(program, &products)?;
                    products
                }
            };
            match products {
                Ok(products) => runnable(program, products).map(Ok),
                Err(message) => Ok(Err(message)),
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
                fault!(
                    "{name} does not work with {tool}; mend it, or [languages.{}] in judge.toml:\n{cause}",
                    described.id
                )
            };
            let products = self.compile(&program)?.map_err(broken)?;
            let outcome = self.sandbox.run(&runnable(&program, products)?.request(COMPILE_LIMITS))?;
            if outcome.succeeded() { Ok(()) } else { Err(broken(printable(&outcome.stderr_tail()?))) }
        };
        self.trials[language].get_or_init(attempt).clone()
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

    fn compile(&self, program: &Program) -> Result<Products> {
        if program.installed.language.compile.is_empty() {
            return Ok(Ok(Vec::new()));
        }
        let plain = program.compile_request(&[program.main()], &program.flags);
        if let Some(folder) = self.header_folder(program)? {
            let mut quick = plain.clone();
            quick.arguments.push(format!("-I{}", folder.display()));
            quick.readable.push(self.store.headers());
            let outcome = self.sandbox.run(&quick)?;
            // Any other failure is repeated without the header, which therefore never causes one.
            if outcome.succeeded() || outcome.ending == Ending::Exceeded(Limit::Time) {
                return products(program, &quick, outcome);
            }
        }
        products(program, &plain, self.sandbox.run(&plain)?)
    }
}

fn products(program: &Program, request: &Request, outcome: Outcome) -> Result<Products> {
    let limits = request.limits;
    let refusal = match outcome.ending {
        Ending::Exceeded(Limit::Time | Limit::Idle | Limit::Wall) => {
            format!("compiling took longer than its limit of {}", limits.time)
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("compiling took more memory than its limit of {}", limits.memory)
        }
        Ending::Exceeded(Limit::Output | Limit::Files) => {
            format!("compiling wrote more than its limit of {}", limits.output)
        }
        Ending::Exited(0) if outcome.files.is_empty() && program.installed.language.run.is_empty() => {
            "the compiler made no program from this source".into()
        }
        Ending::Exited(0) => {
            let files = outcome.files.into_iter().filter_map(|(name, file)| Some((name, file?)));
            return files
                .map(|(name, file)| Ok((name, Blob::from_file(file)?)))
                .collect::<Result<_>>()
                .map(Ok);
        }
        Ending::Exited(_) | Ending::Signalled(_) => compiler_message(&outcome)?,
    };
    Ok(Err(refusal))
}

fn compiler_message(outcome: &Outcome) -> Result<String> {
    let mut message = String::new();
    for stream in [&outcome.stdout, &outcome.stderr] {
        let size = stream.metadata()?.len();
        message += &printable(&read_range(stream, 0, size.min(MESSAGE_BYTES))?);
        if size > MESSAGE_BYTES {
            message += "\n(the rest of the message is cut)\n";
        }
    }
    Ok(message.trim_end().into())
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
    Ok(Runnable { installed: program.installed.clone(), main: program.main().into(), native, files })
}
