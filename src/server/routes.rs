//! Every path, and who may ask for it.

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};

use super::app::App;
use super::{api, assets, guard, pages, sign_in, teacher_api, teacher_pages};

pub fn all(app: Arc<App>) -> Router {
    let for_teacher = Router::new()
        .route("/teacher", get(teacher_pages::contest))
        .route("/teacher/students", get(teacher_pages::students))
        .route("/teacher/projector", get(teacher_pages::projector))
        .route("/teacher/tests/{id}/{script}", get(teacher_pages::tests))
        .route("/teacher/files/{*name}", get(teacher_pages::file))
        .route("/api/teacher/overview", get(teacher_api::overview))
        .route("/api/teacher/clock", post(teacher_api::clock))
        .route("/api/teacher/extra-time", post(teacher_api::extra_time))
        .route("/api/teacher/reset-password", post(teacher_api::reset_password))
        .route("/api/teacher/disable", post(teacher_api::disable))
        .route("/api/teacher/announcements", post(api::post))
        .route("/api/teacher/answers", post(teacher_api::answer))
        .route("/api/teacher/regrade", post(teacher_api::regrade))
        .route("/api/teacher/appeals", post(teacher_api::appeal))
        .route_layer(from_fn(guard::teacher_only));
    let for_signed_in = Router::new()
        .route("/", get(pages::home))
        .route("/problems/{id}", get(pages::problem))
        .route("/problems/{id}/statement.pdf", get(pages::statement_pdf))
        .route("/submissions", get(pages::submissions))
        .route("/submissions/{id}", get(pages::submission))
        .route("/questions", get(pages::questions))
        .route("/scoreboard", get(pages::scoreboard))
        .route("/api/contest", get(api::contest))
        .route("/api/problems", get(api::problems))
        .route("/api/problems/{id}", get(api::problem))
        .route("/api/submissions", get(api::submissions).post(api::submit))
        .route("/api/submissions/{id}", get(api::submission))
        .route("/api/runs", post(api::run))
        .route("/api/questions", get(api::questions).post(api::post))
        .route("/api/scoreboard", get(api::scoreboard))
        .route("/api/events", get(api::events))
        .merge(for_teacher)
        .route_layer(from_fn_with_state(app.clone(), guard::signed_in));
    Router::new()
        .route("/login", get(sign_in::login_page))
        .route("/teacher/setup", get(sign_in::setup_page))
        .route("/assets/{name}", get(assets::asset))
        .route("/api/login", post(sign_in::login))
        .route("/api/logout", post(sign_in::logout))
        .route("/api/setup", post(sign_in::setup))
        .merge(for_signed_in)
        .fallback(async || axum::http::StatusCode::NOT_FOUND)
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}
