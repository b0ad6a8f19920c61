//! The pages of everybody who is signed in.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::api::{Shared, board_for};
use super::app::{App, blocking};
use super::guard::Visitor;
use crate::base::fault::Fault;
use crate::base::files;
use crate::course::room::submissions::Filter;
use crate::course::room::{Refusal, Viewer, posts, submissions, views};
use crate::report::room::{self, Frame};

pub type Page = Result<Html<String>, Refusal>;

/// A source of this size takes a millisecond or so to show.
const LARGE_SOURCE: usize = 32 << 10;

impl FromRequestParts<Arc<App>> for Frame {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let visitor: &Visitor = request.extensions.get().expect("every request passes the guard");
        let viewer: Viewer =
            request.extensions.get().cloned().expect("the route is for those who are signed in");
        let known = request.headers.get("known-statement").and_then(|value| value.to_str().ok());
        Ok(Self {
            lang: visitor.lang,
            path: request.uri.path().into(),
            class: app.sessions.name.clone(),
            known_statement: known.map(String::from),
            status: app.ask(move |room| views::status(room, &viewer)).await,
        })
    }
}

pub async fn home(State(app): Shared, Extension(viewer): Extension<Viewer>, frame: Frame) -> Response {
    if viewer == Viewer::Teacher {
        return Redirect::to("/teacher").into_response();
    }
    Html(room::home(&frame, &app.ask(move |room| views::problems(room, &viewer)).await)).into_response()
}

pub async fn problem(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    frame: Frame,
    Path(id): Path<String>,
) -> Page {
    let (problem, own, workspace) = app
        .ask(move |room| -> Result<_, Refusal> {
            let problem = views::problem(room, &viewer, &id)?;
            let filter = Filter { problem: Some(id), student: Some(viewer.account().into()), skip: 0 };
            Ok((problem, submissions::list(room, &viewer, &filter)?, views::workspace(room)))
        })
        .await?;
    let statement = app
        .statements
        .known(&problem, frame.lang)
        .unwrap_or_else(|| blocking(|| app.statements.of(&problem, frame.lang)));
    Ok(Html(room::problem(&frame, &problem, &statement, &own, &workspace.runner.toolchains.languages)))
}

pub async fn statement_pdf(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    frame: Frame,
    Path(id): Path<String>,
) -> Result<Response, Refusal> {
    let problem = app.ask(move |room| views::problem(room, &viewer, &id)).await?;
    let pdf = blocking(|| app.statements.of(&problem, frame.lang).pdf.as_ref().map(files::read));
    Ok((
        [(header::CONTENT_TYPE, "application/pdf")],
        pdf.ok_or_else(Refusal::not_found)?.map_err(Fault::from)?,
    )
        .into_response())
}

pub async fn submissions(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    frame: Frame,
    Query(filter): Query<Filter>,
) -> Page {
    let (listed, filter) = app.ask(move |room| (submissions::list(room, &viewer, &filter), filter)).await;
    Ok(Html(room::submissions(&frame, &listed?, &filter)))
}

pub async fn submission(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    frame: Frame,
    Path(id): Path<String>,
) -> Page {
    let number = id.parse().map_err(|_| Refusal::not_found())?;
    let detail = app.ask(move |room| submissions::detail(room, &viewer, number)).await?;
    let render = || room::submission(&frame, &detail);
    let is_large = detail.cell.file.as_ref().is_some_and(|file| file.bytes.len() > LARGE_SOURCE);
    Ok(Html(if is_large { app.do_heavy_work(render).await } else { render() }))
}

pub async fn questions(
    State(app): Shared,
    Extension(viewer): Extension<Viewer>,
    frame: Frame,
) -> Html<String> {
    Html(room::questions(&frame, app.ask(move |room| posts::list(room, &viewer)).await))
}

pub async fn scoreboard(State(app): Shared, Extension(viewer): Extension<Viewer>, frame: Frame) -> Page {
    Ok(Html(room::scoreboard(&frame, &*board_for(&app, &viewer).await?)))
}
