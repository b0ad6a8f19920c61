//! The teacher's JSON API.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::json;

use super::api::{Answer, Shared};
use super::app::{App, blocking};
use super::body::Body;
use crate::base::message::msg;
use crate::course::ledger::ClockAction;
use crate::course::room::accounts::TEACHER;
use crate::course::room::overview::{ACTIONS, Overview};
use crate::course::room::{Kind, Refusal, Room, controls, overview, passwords, posts};

#[derive(Deserialize)]
pub struct Press {
    action: String,
    minutes: Option<f64>,
}

#[derive(Deserialize)]
pub struct Student {
    student: String,
}

#[derive(Deserialize)]
pub struct ExtraTime {
    student: String,
    minutes: f64,
}

#[derive(Deserialize)]
pub struct Disable {
    student: String,
    disabled: bool,
}

#[derive(Deserialize)]
pub struct Reply {
    question: u32,
    text: String,
}

#[derive(Deserialize)]
pub struct Appeal {
    student: String,
    problem: String,
    round: Option<String>,
    score: Option<f64>,
    reason: String,
}

/// The answer comes once the change is in force for everybody.
pub async fn change(
    app: &App,
    change: impl FnOnce(&mut Room) -> Result<(), Refusal> + Send + 'static,
) -> Answer {
    app.ask(change).await?;
    app.settle().await;
    Ok(Json(json!({})))
}

pub async fn with_addresses(app: &App) -> Overview {
    let mut overview = app.ask(|room| overview::overview(room)).await;
    for student in &mut overview.students {
        student.addresses = app.events.addresses_of(&student.id);
    }
    overview
}

pub async fn overview(State(app): Shared) -> Json<Overview> {
    Json(with_addresses(&app).await)
}

pub async fn clock(State(app): Shared, Body(press): Body<Press>) -> Answer {
    let action = match ACTIONS.into_iter().find(|(name, _)| *name == press.action) {
        Some((_, ClockAction::Extend(_))) => {
            ClockAction::Extend(controls::minutes(press.minutes.unwrap_or(f64::NAN))?)
        }
        Some((_, action)) => action,
        None => {
            return Err(Kind::BadInput
                .because(msg!("room-no-such-action", actions = ACTIONS.map(|own| own.0).join(", "))));
        }
    };
    change(&app, move |room| controls::press(room, action)).await
}

pub async fn extra_time(State(app): Shared, Body(ExtraTime { student, minutes }): Body<ExtraTime>) -> Answer {
    change(&app, move |room| controls::give_extra_time(room, student, controls::minutes(minutes)?)).await
}

pub async fn reset_password(State(app): Shared, Body(Student { student }): Body<Student>) -> Answer {
    if student == TEACHER {
        return Err(Refusal::not_found());
    }
    let password = passwords::generate();
    let hash = blocking(|| passwords::hash(&password));
    let _ = change(&app, |room| controls::set_password(room, student, hash)).await?;
    Ok(Json(json!({ "password": password })))
}

pub async fn disable(State(app): Shared, Body(Disable { student, disabled }): Body<Disable>) -> Answer {
    change(&app, move |room| controls::disable(room, student, disabled)).await
}

pub async fn answer(State(app): Shared, Body(Reply { question, text }): Body<Reply>) -> Answer {
    change(&app, move |room| posts::answer(room, question, &text)).await
}

pub async fn regrade(State(app): Shared) -> Answer {
    app.ask(|room| controls::grade_again(room)).await;
    Ok(Json(json!({})))
}

pub async fn appeal(
    State(app): Shared,
    Body(Appeal { student, problem, round, score, reason }): Body<Appeal>,
) -> Answer {
    change(&app, move |room| {
        controls::change_mark(room, &student, (&problem, round.as_deref()), score, &reason)
    })
    .await
}
