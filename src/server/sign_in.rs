//! Signing in and out, and the teacher's first password.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::response::{Html, IntoResponse};
use axum::{Extension, Json};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use serde::Deserialize;
use serde_json::json;

use super::app::{App, blocking};
use super::body::Body;
use super::guard::Visitor;
use crate::base::message::msg;
use crate::base::paths::composed;
use crate::course::room::accounts::{self, TEACHER};
use crate::course::room::{Kind, Refusal, controls, passwords};
use crate::report::room;

const SHORTEST_PASSWORD: usize = 8;
/// No class list has longer ids, and comparing a long one with every account would be slow.
const LONGEST_ID: usize = 200;

#[derive(Deserialize)]
pub struct Login {
    id: String,
    password: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    token: String,
    password: String,
}

pub async fn login_page(Extension(visitor): Extension<Visitor>) -> Html<String> {
    Html(room::login(visitor.lang, None))
}

/// Only setting the password uses the link up, since a chat program may open it for a preview.
pub async fn setup_page(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Query(link): Query<Setup>,
) -> Result<Html<String>, Refusal> {
    check_link(&app.setup.lock().unwrap(), &link.token)?;
    Ok(Html(room::login(visitor.lang, Some(&link.token))))
}

pub async fn login(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Body(login): Body<Login>,
) -> Result<impl IntoResponse, Refusal> {
    // `judge accounts` may have ended a moment ago.
    app.settle().await;
    let hashes = app.room.hashes();
    let typed = &login.id[..login.id.floor_char_boundary(LONGEST_ID)];
    let account = match hashes.get_key_value(typed) {
        Some((exact, _)) => Some(exact),
        None => {
            app.throttle.search(visitor.address, || blocking(|| accounts::find(hashes.keys(), typed))).await
        }
    };
    let password = composed(login.password.trim());
    let check =
        || account.is_some_and(|account| blocking(|| passwords::is_right(&password, &hashes[account])));
    let is_right =
        app.throttle.try_password(account.map_or("", String::as_str), visitor.address, check).await;
    match account {
        Some(account) if is_right => Ok(start_session(&app, account, &hashes[account])),
        _ => Err(Kind::NotSignedIn.because(msg!("room-wrong-password"))),
    }
}

pub async fn logout(State(app): State<Arc<App>>) -> impl IntoResponse {
    let mut cookie = cookie(&app, String::new());
    cookie.make_removal();
    (CookieJar::new().add(cookie), Json(json!({})))
}

pub async fn setup(
    State(app): State<Arc<App>>,
    Body(setup): Body<Setup>,
) -> Result<impl IntoResponse, Refusal> {
    let password = composed(setup.password.trim());
    let link = {
        let mut link = app.setup.lock().unwrap();
        check_link(&link, &setup.token)?;
        if password.chars().count() < SHORTEST_PASSWORD {
            return Err(Kind::BadInput.because(msg!("room-short-password", least = SHORTEST_PASSWORD)));
        }
        link.take()
    };
    let hash = blocking(|| passwords::hash(&password));
    let stored = hash.clone();
    if let Err(refusal) = app.ask(|room| controls::set_password(room, TEACHER.into(), stored)).await {
        *app.setup.lock().unwrap() = link;
        return Err(refusal);
    }
    app.settle().await;
    Ok(start_session(&app, TEACHER, &hash))
}

fn check_link(link: &Option<blake3::Hash>, token: &str) -> Result<(), Refusal> {
    match blake3::Hash::from_hex(token) {
        Ok(given) if Some(given) == *link => Ok(()),
        _ => Err(Kind::Forbidden.because(msg!("room-link-used"))),
    }
}

fn start_session(app: &App, account: &str, hash: &str) -> impl IntoResponse + use<> {
    let token = app.sessions.token(account, hash);
    (CookieJar::new().add(cookie(app, token.clone())), Json(json!({ "token": token })))
}

/// It has no age, so it ends with the browser.
fn cookie(app: &App, token: String) -> Cookie<'static> {
    let cookie = Cookie::build((app.sessions.name.clone(), token)).path("/").http_only(true);
    cookie.same_site(SameSite::Strict).secure(app.addresses.is_secure()).build()
}
