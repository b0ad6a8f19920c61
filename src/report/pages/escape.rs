//! Keeps names, sources and outputs text, in HTML and in embedded JSON.

use std::fmt::{self, Write};

use askama::Template;
use askama::filters::{Escaper, Html};
use serde::Serialize;

use crate::report::style::lines_of_text;

/// The escaper of every template, named in `askama.toml`.
#[derive(Clone, Copy)]
pub struct Inert;

impl Escaper for Inert {
    fn write_escaped_str<W: Write>(&self, page: W, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Html.write_escaped_str(page, text);
        }
        Html.write_escaped_str(page, &lines_of_text(text))
    }
}

pub fn render(page: &impl Template) -> String {
    page.render().expect("writing to memory cannot fail")
}

/// JSON for a script element, which without `<` can neither end it nor open a comment in it.
pub fn embedded_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is valid JSON").replace('<', "\\u003c")
}
