//! The pages' scripts, which the binary carries.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use crate::course::room::Refusal;
use crate::report::room::SCRIPTS;

pub async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let (_, script) = SCRIPTS.iter().find(|(own, _)| *own == name).ok_or_else(Refusal::not_found)?;
    Ok(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], *script))
}
