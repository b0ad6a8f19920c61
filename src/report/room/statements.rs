//! Finds each problem's statement, and keeps it ready as HTML.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::authoring::Preparation;
use crate::base::blob::Digest;
use crate::base::fault::Fault;
use crate::base::lang::Lang;
use crate::course::room::views::ProblemShown;
use crate::report::statement::content;

#[derive(Default)]
pub struct Statement {
    /// The title, the limits, any text and the samples. It is empty while the problem has never been readable.
    pub html: String,
    pub has_text: bool,
    pub pdf: Option<PathBuf>,
    /// Why its text cannot be shown.
    pub fault: Option<Fault>,
    pub version: String,
}

/// By the problem's id and the language's code, each with the preparation that it was made from.
#[derive(Default)]
pub struct Statements(Mutex<HashMap<(String, &'static str), Made>>);

type Made = (Arc<Preparation>, Arc<Statement>);

impl Statements {
    /// The statement, if it needs no work.
    pub fn known(&self, problem: &ProblemShown, lang: Lang) -> Option<Arc<Statement>> {
        let known = self.0.lock().unwrap();
        let (source, statement) = known.get(&(problem.id.clone(), lang.code()))?;
        Arc::ptr_eq(source, problem.preparation.as_ref()?).then(|| statement.clone())
    }

    pub fn of(&self, problem: &ProblemShown, lang: Lang) -> Arc<Statement> {
        let Some(preparation) = &problem.preparation else { return Arc::default() };
        self.known(problem, lang).unwrap_or_else(|| {
            let statement = Arc::new(make(preparation, problem.max_score, lang));
            self.0
                .lock()
                .unwrap()
                .insert((problem.id.clone(), lang.code()), (preparation.clone(), statement.clone()));
            statement
        })
    }
}

fn make(preparation: &Preparation, worth: f64, lang: Lang) -> Statement {
    let folder = &preparation.problem.folder;
    let text = find(folder, lang, "md");
    let (html, fault) = match content(preparation, text.as_deref(), worth, lang) {
        Ok(html) => (html, None),
        Err(fault) => (content(preparation, None, worth, lang).unwrap_or_default(), Some(fault)),
    };
    let version = Digest::quick(&html).to_string();
    Statement {
        html,
        has_text: text.is_some() && fault.is_none(),
        pdf: find(folder, lang, "pdf"),
        fault,
        version,
    }
}

/// Only these names are looked for, since another document in the folder may be the solution.
fn find(folder: &Path, lang: Lang, extension: &str) -> Option<PathBuf> {
    let codes =
        [lang].into_iter().chain(Lang::ALL).map(|lang| format!(".{}", lang.code())).chain([String::new()]);
    let stems = ["statement", "statement/problem", "problem_statement/problem"];
    codes
        .flat_map(|code| stems.map(|stem| folder.join(format!("{stem}{code}.{extension}"))))
        .find(|path| path.is_file())
}
