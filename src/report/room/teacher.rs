//! The teacher's own pages.

use std::path::PathBuf;
use std::sync::Arc;

use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;

use super::frame::Frame;
use super::statements::Statement;
use super::submissions::tone_of;
use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage};
use crate::base::paths::name_of;
use crate::base::units::points;
use crate::course::room::overview::Overview;
use crate::course::room::scoreboard::Board;
use crate::course::room::views::ProblemShown;
use crate::report::pages::escape::render;
use crate::workspace::{CountRule, Feedback, Rules, Scoreboard};

#[derive(Template)]
#[template(path = "contest.html")]
struct Contest<'a> {
    lang: Lang,
    frame: &'a Frame,
    overview: &'a Overview,
    problems: &'a [ProblemShown],
    notices: Vec<String>,
    signed_in: usize,
    rules: Rules,
    reach: Reach,
}

/// Whether other computers can reach the server.
pub struct Reach {
    pub has_switch: bool,
    /// Empty while they cannot.
    pub urls: Vec<String>,
    /// What else this computer needs for that.
    pub advice: Option<Message>,
}

#[derive(Template)]
#[template(path = "students.html")]
struct Students<'a> {
    lang: Lang,
    frame: &'a Frame,
    overview: &'a Overview,
    /// The names of the pages of slips.
    slips: Vec<String>,
}

#[derive(Template)]
#[template(path = "projector.html")]
struct Projector<'a> {
    lang: Lang,
    frame: &'a Frame,
    board: Option<&'a Board>,
    url: &'a str,
    /// The address as a QR code, in SVG.
    code: String,
}

impl Contest<'_> {
    fn allows(&self, action: &str) -> bool {
        self.overview.actions.contains(&action)
    }
}

pub fn contest(
    frame: &Frame,
    overview: &Overview,
    problems: &[ProblemShown],
    statements: &[Arc<Statement>],
    rules: Rules,
    reach: Reach,
) -> String {
    let unreadable = statements.iter().filter_map(|statement| Some(statement.fault.as_ref()?.to_message()));
    let notices =
        overview.notices.iter().cloned().chain(unreadable).map(|notice| notice.in_lang(frame.lang)).collect();
    let signed_in = overview.students.iter().filter(|student| !student.addresses.is_empty()).count();
    render(&Contest { lang: frame.lang, frame, overview, problems, notices, signed_in, rules, reach })
}

pub fn students(frame: &Frame, overview: &Overview, slips: &[PathBuf]) -> String {
    render(&Students {
        lang: frame.lang,
        frame,
        overview,
        slips: slips.iter().map(|path| name_of(path)).collect(),
    })
}

pub fn projector(frame: &Frame, board: Option<&Board>, url: &str) -> String {
    let document = QrCode::new(url).expect("an address is short").render::<svg::Color>().build();
    let code = document[document.find("<svg").unwrap_or(0)..].to_owned();
    render(&Projector { lang: frame.lang, frame, board, url, code })
}
