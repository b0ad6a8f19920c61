//! The teacher's pages of problems and of marks, and what they offer for download.

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{Html, IntoResponse};

use super::api::Shared;
use super::app::blocking;
use super::pages::Page;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::paths::name_of;
use crate::course::MarkSheet;
use crate::course::ledger::Ledger;
use crate::course::manage::{export_path, settings};
use crate::course::room::Refusal;
use crate::problem::Destination;
use crate::report::room::{self, Frame};
use crate::report::slips;

pub async fn problems(State(app): Shared, frame: Frame) -> Page {
    let listed = app.do_heavy_work(|| app.manager.workspace().map(|own| settings::problems(&own))).await?;
    Ok(Html(room::problems(&frame, &listed, app.manager.activity())))
}

pub async fn marks(State(app): Shared, frame: Frame) -> Page {
    // The job is read first, so that a page which calls it done has all of its marks.
    let (activity, proposals) = (app.manager.activity(), app.manager.proposals());
    let render = || -> Result<_> {
        let ledger = Ledger::open(&app.folder)?;
        Ok(room::marks(&frame, &MarkSheet::new(&ledger, None)?, ledger.class(), activity, &proposals))
    };
    Ok(Html(app.do_heavy_work(render).await?))
}

pub async fn export(State(app): Shared, Path(to): Path<Destination>) -> Result<impl IntoResponse, Refusal> {
    let path = blocking(|| app.manager.workspace().map(|own| export_path(own.root(), to)))?;
    let bytes = blocking(|| files::read(&path)).map_err(|_| Refusal::not_found())?;
    let saved_as = format!("attachment; filename={}", name_of(&path));
    Ok((
        [(header::CONTENT_TYPE, "application/zip".to_owned()), (header::CONTENT_DISPOSITION, saved_as)],
        bytes,
    ))
}

pub async fn slips(State(app): Shared, Path(name): Path<String>) -> Result<Html<Vec<u8>>, Refusal> {
    let read = || files::read(slips::written(&app.folder).iter().find(|path| name_of(path) == name)?).ok();
    blocking(read).map(Html).ok_or_else(Refusal::not_found)
}
