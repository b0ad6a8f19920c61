//! The pages that need no account.

use askama::Template;

use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::report::pages::escape::render;

#[derive(Template)]
#[template(path = "login.html")]
struct Login<'a> {
    lang: Lang,
    token: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct Refused {
    lang: Lang,
    message: String,
}

/// With the `token` of the teacher's link, it sets the teacher's password instead.
pub fn login(lang: Lang, token: Option<&str>) -> String {
    render(&Login { lang, token })
}

pub fn refusal(lang: Lang, message: &Message) -> String {
    render(&Refused { lang, message: message.in_lang(lang) })
}
