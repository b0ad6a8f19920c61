//! Every path, and who may ask for it.

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};

use super::app::App;
use super::{api, assets, guard, manage_api, manage_pages, pages, sign_in, teacher_api, teacher_pages};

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
        .route("/teacher/problems", get(manage_pages::problems))
        .route("/teacher/marks", get(manage_pages::marks))
        .route("/teacher/exports/{to}", get(manage_pages::export))
        .route("/teacher/slips/{name}", get(manage_pages::slips))
        .route("/api/teacher/uploads", post(manage_api::upload))
        .route("/api/teacher/import", post(manage_api::import))
        .route("/api/teacher/bundled", post(manage_api::bundled))
        .route("/api/teacher/problems", post(manage_api::problems))
        .route("/api/teacher/rules", post(manage_api::rules))
        .route("/api/teacher/rounds", post(manage_api::new_round))
        .route("/api/teacher/class-list", post(manage_api::class_list))
        .route("/api/teacher/delete-slips", post(manage_api::delete_slips))
        .route("/api/teacher/work", post(manage_api::work))
        .route("/api/teacher/grade-again", post(manage_api::grade_again))
        .route("/api/teacher/audit", post(manage_api::audit))
        .route("/api/teacher/accept-tests", post(manage_api::accept_tests))
        .route("/api/teacher/export", post(manage_api::export))
        .route("/api/teacher/scale", post(manage_api::scale))
        .route("/api/teacher/switch", post(manage_api::switch))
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
