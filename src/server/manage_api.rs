//! The part of the teacher's API that stands in for commands.

use std::collections::BTreeMap;

use axum::extract::{Query, State};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::api::{Answer, Shared};
use super::app::{App, blocking};
use super::body::Body;
use super::guard::Visitor;
use super::teacher_api::change;
use super::uploads::Part;
use crate::base::fault::Fault;
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::course::SettingsChange;
use crate::course::ledger::Ledger;
use crate::course::manage::settings::{self, ProblemChange, RulesChange};
use crate::course::manage::{self, Incoming, Job};
use crate::course::room::accounts::{self, Reset};
use crate::course::room::views::{self, RoundShown};
use crate::course::room::{Audience, Kind, Refusal, controls};
use crate::problem::Destination;
use crate::report::slips;

/// Room for a change to each of some thousand problems.
const MANY_ROWS: usize = 1 << 20;

#[derive(Deserialize)]
pub struct Uploaded {
    upload: String,
    /// Whether the teacher has said yes to the question of the last refusal.
    #[serde(default)]
    confirmed: bool,
}

#[derive(Deserialize)]
pub struct Named {
    id: String,
}

#[derive(Deserialize)]
pub struct Rows {
    #[serde(default)]
    name: String,
    #[serde(default)]
    rows: BTreeMap<String, ProblemChange>,
}

#[derive(Deserialize)]
pub struct Export {
    to: Destination,
}

#[derive(Deserialize)]
pub struct Scale {
    scale: Option<u16>,
}

#[derive(Deserialize)]
pub struct Switch {
    open: bool,
}

fn done() -> Answer {
    Ok(Json(json!({})))
}

fn bad_input(fault: Fault) -> Refusal {
    Kind::BadInput.because(fault)
}

async fn round(app: &App) -> RoundShown {
    app.ask(|room| views::round(room)).await
}

/// Uses an upload up, unless the teacher must first be asked something.
fn with_upload(
    app: &App,
    key: &str,
    lang: Lang,
    take: impl FnOnce(&Incoming) -> Result<Vec<Message>, Refusal>,
) -> Answer {
    let incoming = app.uploads.get(key)?;
    let taken = blocking(|| take(&incoming));
    if !taken.as_ref().is_err_and(|refusal| refusal.kind == Kind::Unconfirmed) {
        app.uploads.forget(key);
    }
    match taken {
        Ok(said) => Ok(Json(json!({ "message": incoming.worded(&Message::join("\n", said), lang) }))),
        Err(refusal) => {
            Err(Refusal { message: Message::text(incoming.worded(&refusal.message, lang)), ..refusal })
        }
    }
}

pub async fn upload(State(app): Shared, Query(part): Query<Part>, body: axum::body::Body) -> Answer {
    app.uploads.receive(&app.manager, &part, body).await?;
    done()
}

pub async fn import(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Body(asked): Body<Uploaded>,
) -> Answer {
    let round = round(&app).await;
    with_upload(&app, &asked.upload, visitor.lang, |incoming| {
        manage::import(&app.manager.turn_to_edit()?.workspace, &round, incoming, asked.confirmed)
    })
}

pub async fn bundled(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Body(Named { id }): Body<Named>,
) -> Answer {
    let round = round(&app).await;
    let said = blocking(|| manage::add_bundled(&app.manager.turn_to_edit()?.workspace, &round, &id))?;
    Ok(Json(json!({ "message": said.in_lang(visitor.lang) })))
}

pub async fn problems(State(app): Shared, Body(asked): Body<Rows, MANY_ROWS>) -> Answer {
    blocking(|| {
        settings::change_problems(&app.manager.turn_to_edit()?.workspace, &asked.rows).map_err(bad_input)
    })?;
    done()
}

pub async fn rules(State(app): Shared, Body(asked): Body<RulesChange>) -> Answer {
    blocking(|| settings::change_rules(&app.manager.turn()?.workspace, &asked).map_err(bad_input))?;
    done()
}

/// The round begins before the list of problems changes, which would otherwise empty the last round.
pub async fn new_round(State(app): Shared, Body(Rows { name, mut rows }): Body<Rows, MANY_ROWS>) -> Answer {
    let turn = blocking(|| app.manager.turn_to_edit())?;
    rows.retain(|_, change| change.counts == Some(true));
    if rows.is_empty() {
        return Err(Kind::BadInput.because(msg!("manage-no-problem-chosen")));
    }
    let ids: Vec<_> = rows.into_keys().collect();
    turn.workspace.select(&ids).map_err(bad_input)?;
    let started = change(&app, move |room| controls::start_round(room, name.trim())).await?;
    turn.forget_last_job();
    blocking(|| settings::list_problems(&turn.workspace, &ids))?;
    Ok(started)
}

pub async fn class_list(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Body(asked): Body<Uploaded>,
) -> Answer {
    let lang = visitor.lang;
    let answer = with_upload(&app, &asked.upload, lang, |incoming| {
        let change = SettingsChange::new(Some(lang), None, Some(&incoming.top()?), asked.confirmed)
            .map_err(bad_input)?;
        let mut ledger = Ledger::open(&app.folder)?;
        if let (all @ [[number, name, stored], ..], false) =
            (&change.other_names(ledger.class())[..], asked.confirmed)
        {
            return Err(Kind::Unconfirmed.because(msg!(
                "upload-other-names",
                number,
                name,
                stored,
                count = all.len()
            )));
        }
        let hand_out = |issued: &_| slips::write(&app.folder, issued, lang).map(drop);
        let (issued, warning) =
            accounts::issue(&mut ledger, change, &Reset::Named(&[]), hand_out).map_err(bad_input)?;
        let count = issued.iter().filter(|account| account.password.is_some()).count();
        Ok([msg!("upload-accounts", count, listed = issued.len())].into_iter().chain(warning).collect())
    });
    app.settle().await;
    answer
}

pub async fn delete_slips(State(app): Shared) -> Answer {
    blocking(|| slips::written(&app.folder).iter().try_for_each(files::remove_file)).map_err(Fault::from)?;
    app.events.tell(Audience::Teacher);
    done()
}

pub async fn work(
    State(app): Shared,
    Extension(Visitor { lang, .. }): Extension<Visitor>,
    Body(asked): Body<Uploaded>,
) -> Answer {
    let round = round(&app).await;
    with_upload(&app, &asked.upload, lang, |incoming| {
        let turn = app.manager.turn()?;
        let path = manage::keep_work(&turn, &round, incoming).map_err(bad_input)?;
        turn.start(Job::Grading, move |turn, graders| {
            manage::grade(turn, graders, &round, Some(path), lang)
        })?;
        Ok(Vec::new())
    })
}

pub async fn grade_again(State(app): Shared, Extension(Visitor { lang, .. }): Extension<Visitor>) -> Answer {
    let (round, turn) = (round(&app).await, blocking(|| app.manager.turn())?);
    turn.start(Job::Grading, move |turn, graders| manage::grade(turn, graders, &round, None, lang))?;
    done()
}

pub async fn audit(State(app): Shared) -> Answer {
    blocking(|| app.manager.turn())?.start(Job::Auditing, manage::audit)?;
    done()
}

pub async fn accept_tests(
    State(app): Shared,
    Extension(Visitor { lang, .. }): Extension<Visitor>,
    Body(Named { id }): Body<Named>,
) -> Answer {
    let (round, turn) = (round(&app).await, blocking(|| app.manager.turn())?);
    turn.start(Job::Grading, move |turn, graders| {
        let added = manage::accept_tests(turn, graders, &id)?;
        Ok([vec![added], manage::grade(turn, graders, &round, None, lang)?].concat())
    })?;
    done()
}

pub async fn export(State(app): Shared, Body(Export { to }): Body<Export>) -> Answer {
    blocking(|| app.manager.turn())?
        .start(Job::Exporting(to), move |turn, graders| manage::export(turn, graders, to))?;
    done()
}

pub async fn scale(State(app): Shared, Body(Scale { scale }): Body<Scale>) -> Answer {
    change(&app, move |room| controls::set_scale(room, scale.unwrap_or(0))).await
}

pub async fn switch(State(app): Shared, Body(Switch { open }): Body<Switch>) -> Answer {
    let switched = app.addresses.switch(open).await;
    app.events.tell(Audience::Teacher);
    switched.map_err(bad_input)?;
    Ok(Json(json!({ "urls": app.addresses.urls_for_others() })))
}
