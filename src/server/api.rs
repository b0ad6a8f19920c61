//! The JSON API of everybody who is signed in.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response, Sse};
use axum::{Extension, Json};
use base64::Engine;
use serde::Deserialize;
use serde_json::{Value, json};

use super::app::{App, answer};
use super::body::{Body, UPLOAD};
use super::guard::Visitor;
use crate::base::message::msg;
use crate::course::room::scoreboard::Board;
use crate::course::room::submissions::Filter;
use crate::course::room::uploads::{self, Upload};
use crate::course::room::{Kind, Refusal, Viewer, now, posts, scoreboard, submissions, views};
use crate::report::room;

pub type Shared = State<Arc<App>>;
pub type Answer = Result<Json<Value>, Refusal>;

#[derive(Deserialize)]
pub struct Program {
    problem: String,
    file: String,
    source: Option<String>,
    /// For a file that is not UTF-8, which must reach the compiler byte for byte.
    source_base64: Option<String>,
    key: Option<String>,
    /// Only for a run on the student's own input.
    #[serde(default)]
    input: String,
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

impl Program {
    fn into_upload(self, viewer: &Viewer) -> Result<(Upload, String), Refusal> {
        let source = match (self.source, self.source_base64) {
            (Some(text), None) => Some(text.into_bytes()),
            (None, Some(encoded)) => base64::engine::general_purpose::STANDARD.decode(encoded).ok(),
            _ => None,
        };
        let source = source.ok_or_else(|| Kind::BadInput.because(msg!("room-no-source")))?;
        let (account, key) = (viewer.account().into(), self.key.filter(|key| !key.is_empty()));
        Ok((
            Upload { account, problem: self.problem, file: self.file, source, key, received: now() },
            self.input,
        ))
    }
}

pub async fn contest(State(app): Shared, Extension(viewer): Extension<Viewer>) -> Json<views::Status> {
    Json(app.ask(move |room| views::status(room, &viewer)).await)
}

pub async fn problems(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Extension(visitor): Extension<Visitor>,
) -> Json<Value> {
    let problems = app.ask(move |room| views::problems(room, &viewer)).await;
    Json(
        json!({ "problems": problems.iter().map(|own| room::problem_json(own, visitor.lang)).collect::<Vec<_>>() }),
    )
}

pub async fn problem(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Answer {
    let problem = app.ask(move |room| views::problem(room, &viewer, &id)).await?;
    let mut shown = room::problem_json(&problem, visitor.lang);
    shown["statement"] =
        super::app::blocking(|| app.statements.of(&problem, visitor.lang)).html.as_str().into();
    Ok(Json(shown))
}

pub async fn submit(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Body(program): Body<Program, UPLOAD>,
) -> Result<impl IntoResponse, Refusal> {
    if viewer == Viewer::Teacher {
        return Err(Kind::Forbidden.because(msg!("room-students-only")));
    }
    let (upload, _) = program.into_upload(&viewer)?;
    let receipt = answer(|reply| app.room.upload(upload, reply)).await?;
    let received = jiff::Timestamp::from_millisecond(receipt.received).unwrap_or_default().to_string();
    Ok((StatusCode::CREATED, Json(json!({ "id": receipt.number, "received": received }))))
}

pub async fn run(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Extension(visitor): Extension<Visitor>,
    Body(program): Body<Program, UPLOAD>,
) -> Answer {
    let (upload, input) = program.into_upload(&viewer)?;
    let (sender, ran) = tokio::sync::oneshot::channel();
    app.ask(|room| uploads::run_own(room, upload, input.into_bytes(), |run| drop(sender.send(run)))).await?;
    Ok(Json(room::own_run_json(&ran.await.expect("a run that was queued ends")?, visitor.lang)))
}

pub async fn submissions(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Query(filter): Query<Filter>,
) -> Answer {
    Ok(Json(json!({ "submissions": app.ask(move |room| submissions::list(room, &viewer, &filter)).await? })))
}

pub async fn submission(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Path(id): Path<String>,
) -> Answer {
    let number = id.parse().map_err(|_| Refusal::not_found())?;
    let detail = app.ask(move |room| submissions::detail(room, &viewer, number)).await?;
    let mut shown = json!(detail.summary);
    shown["source"] = detail.cell.source_text().into();
    if let Some(found) = &detail.cell.evaluation.counterexample {
        shown["counterexample"] = json!(found);
    }
    if let Some(found) = &detail.cell.evaluation.diagnosis {
        shown["diagnosis"] = json!(found);
    }
    Ok(Json(shown))
}

pub async fn questions(State(app): Shared, Extension(viewer): Extension<Viewer>) -> Json<Value> {
    let mut questions = app.ask(move |room| posts::list(room, &viewer)).await;
    questions.retain(|post| post.student.is_some());
    Json(json!({ "questions": questions }))
}

/// A student's question, or the teacher's announcement.
pub async fn post(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    Body(Text { text }): Body<Text>,
) -> Result<impl IntoResponse, Refusal> {
    app.ask(move |room| posts::post(room, &viewer, &text)).await?;
    Ok((StatusCode::CREATED, Json(json!({}))))
}

pub async fn board_for(app: &App, viewer: &Viewer) -> Result<Arc<Board>, Refusal> {
    match viewer {
        Viewer::Teacher => Ok(app.ask(|room| scoreboard::whole(room)).await.into()),
        Viewer::Student(_) => {
            app.room.students_board().ok_or_else(|| Kind::Forbidden.because(msg!("room-no-scoreboard")))
        }
    }
}

pub async fn scoreboard(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
) -> Result<Json<Arc<Board>>, Refusal> {
    board_for(&app, &viewer).await.map(Json)
}

pub async fn events(State(app): Shared, Extension(visitor): Extension<Visitor>) -> Result<Response, Refusal> {
    let (viewer, token) = visitor.signed_in.expect("the route is for those who are signed in");
    let shared = app.clone();
    let is_signed_in = move || shared.sessions.account_of(&token, &shared.room.hashes()).is_some();
    Ok(Sse::new(app.events.stream(viewer.account().into(), visitor.address, is_signed_in)?).into_response())
}
