//! What every request passes: who asks, in what language, and whether the request may come from where it does. It also
//! words every refusal.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use axum_extra::extract::CookieJar;
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

use super::app::App;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::course::room::{Kind, Refusal, Viewer};
use crate::report::room::{self, POLICY};

#[derive(Clone)]
pub struct Visitor {
    pub lang: Lang,
    pub address: IpAddr,
    /// With the token that showed it.
    pub signed_in: Option<(Viewer, String)>,
}

/// A response's bytes, which hold their account's turn until they have been sent.
struct Unsent {
    bytes: Bytes,
    _turn: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.kind {
            Kind::BadInput => StatusCode::BAD_REQUEST,
            Kind::NotSignedIn => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::Unconfirmed => StatusCode::CONFLICT,
            Kind::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, Extension(self)).into_response()
    }
}

pub async fn guard(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    let (headers, is_api) = (request.headers(), request.uri().path().starts_with("/api/"));
    let cookies = CookieJar::from_headers(headers);
    let lang = language(headers, &cookies, is_api).unwrap_or(app.lang);
    let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let bearer =
        bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    let cookie = cookies.get(&app.sessions.name).map(|cookie| cookie.value());
    let signed_in = bearer.or(cookie).and_then(|token| {
        Some((Viewer::of(&app.sessions.account_of(token, &app.room.hashes())?), token.to_owned()))
    });
    let is_teacher = matches!(signed_in, Some((Viewer::Teacher, _)));

    let is_change = !matches!(*request.method(), Method::GET | Method::HEAD);
    let is_from_browser = bearer.is_none() && (cookie.is_some() || headers.contains_key(header::ORIGIN));
    let response = if is_change && is_from_browser && !is_from_own_origin(headers) {
        Kind::Forbidden.because(msg!("room-other-origin")).into_response()
    } else {
        let address = *request.extensions().get().expect("each connection adds its address");
        request.extensions_mut().insert(Visitor { lang, address, signed_in });
        next.run(request).await
    };
    let mut response = worded(response, lang, is_api, is_teacher);
    for (name, value) in [
        (
            header::CONTENT_SECURITY_POLICY,
            format!("default-src 'none'; style-src 'unsafe-inline'; {}; frame-ancestors 'none'", *POLICY),
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
        (header::REFERRER_POLICY, "same-origin".into()),
        // The next student at the same machine must not find these pages by going back.
        (header::CACHE_CONTROL, "no-store".into()),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::try_from(value).expect("it is plain text"));
    }
    response
}

/// Lets only those pass who are signed in, and gives the handlers their [`Viewer`].
pub async fn signed_in(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let Some((viewer, token)) = visitor.signed_in else {
        return Err(Kind::NotSignedIn.because(msg!("room-sign-in-first")));
    };
    let turn = app.throttle.turn_of(viewer.account()).await;
    // The account may have been disabled while the request waited.
    if app.sessions.account_of(&token, &app.room.hashes()).is_none() {
        return Err(Kind::NotSignedIn.because(msg!("room-sign-in-first")));
    }
    app.events.saw(viewer.account(), visitor.address);
    request.extensions_mut().insert(viewer);
    let (head, body) = next.run(request).await.into_parts();
    // A stream of events has no size, and gives its turn back at once.
    if body.size_hint().exact().is_none() {
        return Ok(Response::from_parts(head, body));
    }
    let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Unsent { bytes, _turn: turn }))))
}

pub async fn teacher_only(
    Extension(viewer): Extension<Viewer>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    match viewer {
        Viewer::Teacher => Ok(next.run(request).await),
        Viewer::Student(_) => Err(Kind::Forbidden.because(msg!("room-teacher-only"))),
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn is_from_own_origin(headers: &HeaderMap) -> bool {
    let origin = text(headers, header::ORIGIN).and_then(|origin| origin.split_once("://"));
    origin.is_some_and(|(_, host)| {
        text(headers, header::HOST).is_some_and(|own| own.eq_ignore_ascii_case(host))
    })
}

/// School computers often ask for English whoever sits at them, so for a page that is no choice.
fn language(headers: &HeaderMap, cookies: &CookieJar, is_api: bool) -> Option<Lang> {
    let called = |code: &str| {
        Lang::ALL
            .into_iter()
            .find(|lang| code.get(..2).is_some_and(|own| own.eq_ignore_ascii_case(lang.code())))
    };
    let asked = text(headers, header::ACCEPT_LANGUAGE).and_then(called);
    let chosen = cookies.get("lang").and_then(|cookie| called(cookie.value()));
    chosen.or(asked.filter(|&lang| is_api || lang != Lang::En))
}

/// Gives a refusal its words, as JSON or as a page.
fn worded(mut response: Response, lang: Lang, is_api: bool, is_teacher: bool) -> Response {
    let status = response.status();
    let message = match response.extensions_mut().remove::<Refusal>() {
        Some(Refusal { fault: Some(fault), .. }) if is_teacher => msg!("room-failed", fault),
        Some(refusal) => refusal.message,
        // The router itself has refused a path, a query or a method.
        None if status.is_client_error() => msg!("room-not-found"),
        None => return response,
    };
    match status {
        StatusCode::UNAUTHORIZED if is_api => {
            (status, [(header::WWW_AUTHENTICATE, "Bearer")], Json(json!({ "error": message.in_lang(lang) })))
                .into_response()
        }
        _ if is_api => (status, Json(json!({ "error": message.in_lang(lang) }))).into_response(),
        StatusCode::UNAUTHORIZED => Redirect::to("/login").into_response(),
        _ => (status, Html(room::refusal(lang, &message))).into_response(),
    }
}
