//! The teacher's pages, and the reports of the marks folder.

use std::sync::LazyLock;

use axum::extract::{Path, RawQuery, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};

use super::api::{Shared, board_for};
use super::app::blocking;
use super::pages::Page;
use super::teacher_api::with_addresses;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::message::Message;
use crate::course::ledger::Ledger;
use crate::course::room::{Refusal, Viewer, views};
use crate::grading::host;
use crate::report::room::{self, Frame, Reach};
use crate::report::{marks_folder, slips};

/// The reports are written to be opened as files too, so their scripts are inline.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/// WSL must be restarted before its network changes.
static WSL_ADVICE: LazyLock<Option<Message>> = LazyLock::new(host::wsl_advice);

pub async fn contest(State(app): Shared, frame: Frame) -> Html<String> {
    let (problems, rules) =
        app.ask(|room| (views::problems(room, &Viewer::Teacher), views::workspace(room).rules)).await;
    let statements: Vec<_> =
        app.do_heavy_work(|| problems.iter().map(|own| app.statements.of(own, frame.lang)).collect()).await;
    let (has_switch, urls) = (app.addresses.has_switch(), app.addresses.urls_for_others());
    let advice = if urls.is_empty() { None } else { blocking(|| WSL_ADVICE.clone()) };
    let reach = Reach { has_switch, urls, advice };
    Html(room::contest(&frame, &with_addresses(&app).await, &problems, &statements, rules, reach))
}

pub async fn students(State(app): Shared, frame: Frame) -> Html<String> {
    let slips = blocking(|| slips::written(&app.folder));
    Html(room::students(&frame, &with_addresses(&app).await, &slips))
}

/// The room can read the projector, so it shows only what students may see unless the teacher asks for `?all`.
pub async fn projector(State(app): Shared, frame: Frame, RawQuery(query): RawQuery) -> Page {
    let board = match query.as_deref() {
        Some("all") => Some(board_for(&app, &Viewer::Teacher).await?),
        _ => app.room.students_board(),
    };
    Ok(Html(room::projector(&frame, board.as_deref(), &app.addresses.url())))
}

/// The tests that a submission's page opens.
pub async fn tests(
    State(app): Shared,
    frame: Frame,
    Path((id, _)): Path<(String, String)>,
) -> Result<Response, Refusal> {
    let problem = app.ask(move |room| views::problem(room, &Viewer::Teacher, &id)).await?;
    Ok(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], room::tests_script(&problem, frame.lang))
        .into_response())
}

/// A report, which is first brought up to date. Nothing else in the marks folder is served here.
pub async fn file(State(app): Shared, Path(name): Path<String>) -> Result<Response, Refusal> {
    let inner = name.strip_prefix("report/").filter(|inner| !inner.contains(['/', '\\', '\0']));
    let kind = match (&*name, inner.and_then(|inner| inner.rsplit_once('.'))) {
        ("gradebook.xlsx", _) => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        ("feedback.zip", _) => "application/zip",
        ("gradebook.csv", _) => "text/csv; charset=utf-8",
        ("report.html", _) | (_, Some((_, "html"))) => "text/html; charset=utf-8",
        (_, Some((_, "js"))) => "text/javascript; charset=utf-8",
        _ => return Err(Refusal::not_found()),
    };
    let bytes = blocking(|| -> Result<_> {
        if inner.is_none() {
            marks_folder::write_all(&mut Ledger::open(&app.folder)?, app.lang)?;
        }
        if name == "feedback.zip" {
            return marks_folder::feedback_zip(&app.folder).map(Some);
        }
        Ok(files::read(app.folder.join(&name)).ok())
    })?;
    let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, REPORT_POLICY)];
    Ok((headers, bytes.ok_or_else(Refusal::not_found)?).into_response())
}
