//! Markdown with TeX mathematics, as HTML that needs no script and no network.

use std::ops::Range;
use std::path::Path;

use base64::Engine;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::base::fault::{Fault, Result};
use crate::base::message::{Message, msg};
use crate::base::paths::has_extension;

const PICTURES: [(&str, &str); 6] =
    [("png", "png"), ("jpg", "jpeg"), ("jpeg", "jpeg"), ("gif", "gif"), ("webp", "webp"), ("svg", "svg+xml")];
const MOST_BRACES: usize = 200;

/// The opening heading, if there is one, and the rest.
pub fn to_html(path: &Path, text: &str) -> Result<(Option<String>, String)> {
    let tex = LatexToMathML::new(MathCoreConfig::default()).expect("the default configuration has no macros");
    let safe = |(event, span): (Event<'_>, Range<usize>)| {
        let mistake = |message: Message| Fault::at(path, text, span.clone(), message);
        let formula = |source: &str, display| match source.matches(['{', '\\']).count() {
            ..=MOST_BRACES => match tex.convert_with_local_state(source, display) {
                Ok(formula) => Ok(Event::InlineHtml(formula.mathml.into())),
                Err(error) => Err(mistake(msg!("bad-formula", cause = error.to_string()))),
            },
            _ => Err(mistake(msg!("long-formula", most = MOST_BRACES))),
        };
        Ok(match event.into_static() {
            Event::InlineMath(source) => formula(&source, MathDisplay::Inline)?,
            Event::DisplayMath(source) => formula(&source, MathDisplay::Block)?,
            // `vector<int>` is likelier than markup, and a statement brings no script of its own.
            Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                let runs = dest_url
                    .split_once(':')
                    .is_some_and(|(scheme, _)| !["http", "https", "mailto"].contains(&scheme));
                Event::Start(Tag::Link {
                    link_type,
                    dest_url: if runs { "".into() } else { dest_url },
                    title,
                    id,
                })
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let embedded = picture(path, &dest_url).ok_or_else(|| mistake(msg!("bad-picture")))?;
                Event::Start(Tag::Image { link_type, dest_url: embedded.into(), title, id })
            }
            other => other,
        })
    };
    let parser = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH);
    let mut events = parser.into_offset_iter().map(safe).collect::<Result<Vec<_>>>()?;
    let opens_with_title =
        matches!(events.first(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })));
    let title_end = events
        .iter()
        .position(|event| matches!(event, Event::End(TagEnd::Heading(_))))
        .filter(|_| opens_with_title);
    let title = title_end.map(|end| html(events.drain(..=end)));
    Ok((title, html(events.into_iter())))
}

fn html<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

fn picture(statement: &Path, name: &str) -> Option<String> {
    let folder = statement.parent()?.canonicalize().ok()?;
    let file = folder.join(name).canonicalize().ok().filter(|file| file.starts_with(&folder))?;
    let (_, kind) = PICTURES.iter().find(|(extension, _)| has_extension(&file, &[extension]))?;
    Some(format!(
        "data:image/{kind};base64,{}",
        base64::engine::general_purpose::STANDARD.encode(std::fs::read(file).ok()?)
    ))
}
