//! One page that prints as an exam paper.

use std::borrow::Cow;

use askama::Template;

use super::parts::{content, facts, words_for};
use crate::authoring::Preparation;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::report::pages::escape::render;
use crate::report::pages::file::COPY_POLICY;

#[derive(Template)]
#[template(path = "../statement/paper.html")]
struct Paper<'a> {
    lang: Lang,
    code: &'a str,
    title: Cow<'a, str>,
    problems: Vec<Entry<'a>>,
    policy: &'static str,
}

struct Entry<'a> {
    id: &'a str,
    title: &'a str,
    facts: [(Cow<'static, str>, String); 5],
    content: String,
}

/// The page, and a warning for each problem that has no statement in the language with this code.
pub fn page(
    problems: &[(Preparation, f64)],
    code: &str,
    title: Option<&str>,
) -> Result<(String, Vec<Message>)> {
    let (lang, mut entries, mut warnings) = (words_for(code), Vec::new(), Vec::new());
    for (preparation @ Preparation { problem, .. }, worth) in problems {
        let statements = problem.statements();
        let own = statements.iter().find(|(own, _)| own == code);
        warnings.extend(own.is_none().then(|| msg!("no-statement", folder = problem.folder, code)));
        let path = own.or(statements.first()).map(|(_, path)| path.as_path());
        let (facts, content) = (facts(preparation, *worth, lang), content(preparation, path, *worth, lang)?);
        entries.push(Entry { id: &problem.id, title: problem.title.get(lang), facts, content });
    }
    let title = title.map_or_else(|| lang.word("paper-title"), Cow::from);
    Ok((render(&Paper { lang, code, title, problems: entries, policy: COPY_POLICY }), warnings))
}
