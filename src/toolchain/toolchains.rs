//! Finds compilers, tries them out, and builds programs with them through the cache.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::compile::{Compilation, Products, compile};
use super::header::Headers;
use super::installed::Installed;
use super::language::Languages;
use super::memo::{Expiring, RETRY_AFTER};
use super::program::{Build, Program, Usage};
use super::source::Source;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::units::{Bytes, Millis};
use crate::compare::printable;
use crate::sandbox::{Ending, Executable, Limit, Limits, Sandbox};
use crate::store::Store;

const TRIAL_LIMITS: Limits =
    Limits { time: Millis::seconds(10), memory: Bytes::mib(256), output: Bytes::mib(1) };

/// How long a compiler that has passed its trial is trusted.
const TRUST_TRIAL: Duration = Duration::from_secs(600);

/// The sanitizers print no longer a stack trace than this.
const MOST_ADDRESSES: usize = 256;

/// What the cache keeps of a compilation.
#[derive(Serialize, Deserialize)]
enum Compiled {
    Products(Vec<(String, Digest)>),
    Refused(Message),
}

/// The checking build of a language that works on this machine.
#[derive(Clone, Default)]
struct Checks {
    installed: Option<Arc<Installed>>,
    /// Whether a better one does not compile, as when a library is missing.
    lacks_better: bool,
}

pub struct Toolchains {
    pub languages: Languages,
    store: Arc<Store>,
    sandbox: Arc<Sandbox>,
    /// By language, as are the trials.
    installed: Vec<Expiring<Arc<Installed>>>,
    trials: Vec<Expiring<()>>,
    checking: Vec<Expiring<Checks>>,
    headers: Headers,
}

impl Toolchains {
    pub fn new(languages: Languages, store: Arc<Store>, sandbox: Arc<Sandbox>) -> Self {
        // Finding a compiler again is cheap, and notices one that has been replaced.
        let installed = languages.0.iter().map(|_| Expiring::new(RETRY_AFTER)).collect();
        let trials = languages.0.iter().map(|_| Expiring::new(TRUST_TRIAL)).collect();
        let checking = languages.0.iter().map(|_| Expiring::new(TRUST_TRIAL)).collect();
        Self { languages, store, sandbox, installed, trials, checking, headers: Headers::default() }
    }

    /// Reads one of a problem's own programs.
    pub fn read(&self, path: &Path) -> Result<Source> {
        Source::of_setter(path, &self.languages)
    }

    /// Fails if the language's compiler is not installed. Nothing is compiled yet.
    pub fn program(&self, source: Source, usage: Usage) -> Result<Program> {
        let installed = self.installed(source.language)?;
        Ok(Program::new(source, installed, usage)?)
    }

    /// The checking build of a source, not yet compiled. It is `None` if its language has none that works here.
    pub fn checking_program(&self, source: Source, usage: Usage) -> Result<Option<Program>> {
        let installed = self.checks(source.language)?.installed;
        Ok(installed.map(|installed| Program::new(source, installed, usage)).transpose()?)
    }

    /// Whether the language's best checking build does not compile here.
    pub fn lacks_checks(&self, language: usize) -> Result<bool> {
        Ok(self.checks(language)?.lacks_better)
    }

    /// A sanitizer may be missing, or unable to start in this sandbox, so each build is tried on the trial program.
    fn checks(&self, index: usize) -> Result<Checks> {
        self.checking[index].get_or_run(|| {
            let (language, mut checks) = (&self.languages.0[index], Checks::default());
            for build in &language.checking {
                let installed = Arc::new(Installed::find(&language.with_checks(build), &self.store)?);
                if let Some(text) = &language.trial {
                    let source =
                        Source::single(Path::new("trial"), text.clone().into_bytes(), index, language);
                    let program = Program::new(source, installed.clone(), Usage::default())?;
                    // A refusal is not cached, so that a library that is installed later is found.
                    let products = match self.cached(&program) {
                        Some(Ok(products)) => Ok(products),
                        _ => self.compile_and_store(&program)?,
                    };
                    checks.lacks_better |= products.is_err();
                    let Ok(products) = products else { continue };
                    if !self.sandbox.run(&program.runnable(products)?.request(TRIAL_LIMITS))?.succeeded() {
                        continue;
                    }
                }
                checks.installed = Some(installed);
                break;
            }
            Ok(checks)
        })
    }

    /// What the compiler prints about a program.
    pub fn warnings(&self, program: &Program) -> Result<String> {
        Ok(self.compile(program)?.printed)
    }

    /// The file and the line of each address in a checking build. It is empty without `addr2line`, which comes with
    /// the linker. That reads a file that a student's source made, so it runs in the sandbox.
    pub fn places(&self, program: &Program, addresses: &[u64]) -> Result<Vec<(String, String)>> {
        let tool = which::which_in("addr2line", Some(program.installed.search_path()), "/");
        let executable = self.build(program)?.as_ref().ok().and_then(|runnable| runnable.executable());
        let (Ok(tool), Some(executable), false) = (tool, executable, addresses.is_empty()) else {
            return Ok(Vec::new());
        };
        let mut request = program.tool_request(&["-e", "program"]);
        request.executable = Executable::Installed(tool);
        request
            .arguments
            .extend(addresses.iter().take(MOST_ADDRESSES).map(|address| format!("{address:#x}")));
        request.files = vec![("program".into(), executable.clone())];
        let printed = printable(&Blob::from_file(self.sandbox.run(&request)?.stdout)?.bytes()?);
        let places = printed.lines().filter_map(|line| line.split(" (").next()?.rsplit_once(':'));
        Ok(places.map(|(file, line)| (file.into(), line.into())).collect())
    }

    /// The language's compiler as it is now, give or take two seconds.
    pub fn installed(&self, language: usize) -> Result<Arc<Installed>> {
        let find = || Installed::find(&self.languages.0[language], &self.store).map(Arc::new);
        self.installed[language].get_or_run(find)
    }

    /// Says that `count` programs like this are about to be built, and returns whether they can use a precompiled
    /// header.
    pub fn announce(&self, program: &Program, count: u32) -> bool {
        self.headers.announce(program, count, || self.store.get::<Compiled>(program.key).is_some())
    }

    /// The same for the checking build of one source. A fault shows when that is built.
    pub fn announce_checking(&self, source: Source, usage: Usage) {
        if self.languages.0[source.language].precompile.is_some()
            && let Ok(Some(program)) = self.checking_program(source, usage)
        {
            self.announce(&program, 1);
        }
    }

    /// Finds the compilers and builds their precompiled headers now, so that the first student need not wait for that.
    /// A language that is not installed is passed over.
    pub fn warm_up(&self) {
        for (index, language) in self.languages.0.iter().enumerate() {
            let text =
                language.precompile.iter().map(|header| format!("#include <{header}>\n")).collect::<String>();
            let source = Source::single(Path::new("trial"), text.into_bytes(), index, language);
            if let Ok(program) = self.program(source, Usage::default())
                && self.headers.announce(&program, u32::MAX, || false)
            {
                // If this fails, programs are compiled without the header.
                let _ = self.headers.folder_for(&program, &self.store, &self.sandbox);
            }
        }
    }

    /// Compiles `program`, unless that has been done before. After a fault, the next call tries again.
    pub fn build<'a>(&self, program: &'a Program) -> Result<&'a Build> {
        program.build.get_or_run(|| {
            let products = match self.cached(program) {
                Some(products) => products,
                None => self.compile_and_store(program)?,
            };
            match products {
                Ok(products) => program.runnable(products).map(Ok),
                Err(refusal) => Ok(Err(refusal)),
            }
        })
    }

    /// Compiles and runs the language's trial program, which shows whether its compiler works.
    pub fn trial(&self, language: usize) -> Result<()> {
        self.trials[language].get_or_run(|| self.run_trial(language))
    }

    fn run_trial(&self, index: usize) -> Result<()> {
        let language = &self.languages.0[index];
        let Some(text) = &language.trial else { return Ok(()) };
        let source = Source::single(Path::new("trial"), text.clone().into_bytes(), index, language);
        let program = self.program(source, Usage::default())?;
        let tool = &program.installed.tool.path;
        let broken =
            |cause: Message| fault!("trial-failed", name = language.name, tool, id = language.id, cause);
        let products = self.compile(&program)?.products.map_err(broken)?;
        let outcome = self.sandbox.run(&program.runnable(products)?.request(TRIAL_LIMITS))?;
        let ending = match outcome.ending {
            Ending::Exited(0) => return Ok(()),
            Ending::Exited(status) => msg!("trial-exited", status),
            Ending::Signalled(signal) => msg!("trial-signalled", signal),
            Ending::Exceeded(limit) => msg!("trial-exceeded", limit = format!("{limit:?}")),
        };
        Err(broken(Message::text(printable(&outcome.stderr_tail()?)).about(ending)))
    }

    /// Why a program that failed with `message` may be right on Windows, if anything suggests so.
    pub fn windows_hint(&self, program: &Program, message: &str) -> Option<Message> {
        let refused = matches!(program.build.get(), Some(Err(_)));
        let source = if refused {
            program.source.files[0].1.bytes().unwrap_or_default().to_ascii_lowercase()
        } else {
            Vec::new()
        };
        for sign in &program.installed.language.windows_only {
            if message.contains(sign) || memchr::memmem::find(&source, sign.as_bytes()).is_some() {
                return Some(msg!("compile-uses-windows-only", sign));
            }
        }
        if refused {
            return None;
        }
        self.store.get::<String>(warning_key(program)).map(Message::text)
    }

    fn compile(&self, program: &Program) -> Result<Compilation> {
        compile(program, &self.headers, &self.store, &self.sandbox)
    }

    fn compile_and_store(&self, program: &Program) -> Result<Products> {
        let Compilation { products, warning, exceeded, .. } = self.compile(program)?;
        if products.is_err() {
            // A broken compiler must not pass for the student's mistake.
            self.trial(program.source.language)?;
        }
        if let Some(warning) = warning {
            self.store.put(warning_key(program), &warning)?;
        }
        // CPU time varies with the machine's load, so the next run may do better.
        if exceeded != Some(Limit::Time) {
            self.remember(program, &products)?;
        }
        Ok(products)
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

/// Where the cache keeps a compilation's [`warning`](Compilation::warning).
fn warning_key(program: &Program) -> Digest {
    Digest::of(&("doubt", program.key))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::base::lang::Lang;

    fn toolchains(folder: &Path, changes: &str, cache_limit: Bytes) -> Toolchains {
        let mut store = Store::open(&folder.join("cache")).unwrap();
        store.limit = cache_limit;
        let languages = Languages::with_changes(changes.parse().unwrap()).unwrap();
        Toolchains::new(languages, store.into(), Sandbox::new(None, folder).into())
    }

    /// A program in the language that was changed, which comes first.
    fn program(toolchains: &Toolchains, text: &str) -> Program {
        let source = Source::single(Path::new("a"), text.into(), 0, &toolchains.languages.0[0]);
        toolchains.program(source, Usage::default()).unwrap()
    }

    #[test]
    fn a_compiler_that_is_installed_or_mended_later_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let tool = folder.path().join("tool");
        let changes =
            format!("[new]\ntool = {tool:?}\ncompile = ['{{tool}}']\nrun = ['{{tool}}']\ntrial = ''");
        let toolchains = toolchains(folder.path(), &changes, Bytes::mib(64));
        let missing = toolchains.installed(0).unwrap_err();

        symlink("/bin/false", &tool).unwrap();
        assert_eq!(toolchains.installed(0).unwrap_err(), missing);
        std::thread::sleep(RETRY_AFTER);
        assert!(toolchains.installed(0).is_ok());
        assert!(toolchains.build(&program(&toolchains, "")).is_err());

        std::fs::remove_file(&tool).unwrap();
        symlink("/bin/true", &tool).unwrap();
        std::thread::sleep(RETRY_AFTER);
        assert_eq!(toolchains.trial(0), Ok(()));
        assert!(toolchains.build(&program(&toolchains, "")).unwrap().is_ok());
    }

    #[test]
    fn a_header_that_was_trimmed_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let toolchains = toolchains(folder.path(), "[c]\nprecompile = 'stdio.h'", Bytes(1));
        let program = program(&toolchains, "#include <stdio.h>\nint main() {}");
        assert!(toolchains.announce(&program, 10));
        for _ in 0..2 {
            let header = toolchains.headers.folder_for(&program, &toolchains.store, &toolchains.sandbox);
            let header = header.unwrap().unwrap().join("stdio.h.gch");
            assert!(header.exists());
            assert!(toolchains.store.trim().unwrap());
            assert!(!header.exists());
        }
    }

    #[test]
    fn a_cached_refusal_can_be_worded_in_either_language() {
        let folder = tempfile::tempdir().unwrap();
        let toolchains =
            toolchains(folder.path(), "[new]\ntool = 'true'\ncompile = ['{tool}']", Bytes::mib(64));
        let program = program(&toolchains, "");
        toolchains.build(&program).unwrap();
        let refusal = toolchains.cached(&program).unwrap().unwrap_err();
        assert_eq!(refusal.in_lang(Lang::En), "the compiler made no program from this source");
        assert!(refusal.in_lang(Lang::Vi).starts_with("trình dịch"));
    }
}
