//! The jobs of the teacher's pages. Each returns what there is to tell of it.

use std::path::{Path, PathBuf};

use super::import::move_to;
use super::incoming::Incoming;
use super::manager::Turn;
use crate::authoring::explain::Effort;
use crate::authoring::export::{package, save};
use crate::authoring::{Purpose, prepare};
use crate::base::fault::{Result, fault};
use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::{children, name_of, shown};
use crate::course::audit::{audit_sheet, store_findings};
use crate::course::contest::{Contest, Graders};
use crate::course::grade::{GradeRequest, Grading};
use crate::course::ledger::Ledger;
use crate::course::room::views::RoundShown;
use crate::course::settings::SettingsChange;
use crate::course::sheet::MarkSheet;
use crate::problem::{Destination, IcpcVersion};

/// The numbered folders of a round's uploads of finished work, in the order of arrival.
fn uploads_of(root: &Path, round: &RoundShown) -> (PathBuf, Vec<u32>) {
    let folder = root.join(format!("work/round-{}", round.number));
    let mut numbers: Vec<_> = children(&folder).filter_map(|path| name_of(&path).parse().ok()).collect();
    numbers.sort();
    (folder, numbers)
}

/// Moves finished work into the workspace, from where it can be graded again. Returns its path.
pub fn keep_work(turn: &Turn, round: &RoundShown, incoming: &Incoming) -> Result<PathBuf> {
    if turn.workspace.entries().is_empty() {
        return Err(fault!("manage-problems-first"));
    }
    let (top, (folder, numbers)) = (incoming.top()?, uploads_of(turn.workspace.root(), round));
    let path = folder.join(numbers.last().map_or(1, |last| last + 1).to_string()).join(name_of(&top));
    move_to(&top, &path)?;
    Ok(path)
}

/// Grades one upload or else all of the round's, as `judge grade --explain` does.
pub fn grade(
    turn: &Turn,
    graders: Graders,
    round: &RoundShown,
    only: Option<PathBuf>,
    lang: Lang,
) -> Result<Vec<Message>> {
    let (tools, (folder, numbers)) = (&turn.manager.tools, uploads_of(turn.workspace.root(), round));
    let all = numbers.iter().flat_map(|number| children(&folder.join(number.to_string())));
    let (mut ledger, mut said) = (Ledger::open(&tools.marks)?, Vec::new());
    for class in only.clone().map_or_else(|| all.collect(), |only| vec![only]) {
        let request = GradeRequest {
            class: shown(&class).into(),
            problems: tools.sources.ids.clone(),
            students: Vec::new(),
            round: Some(round.name.clone()),
            weight: None,
            explain: Some(Effort::Quick),
            settings: SettingsChange::of_lang(Some(lang)),
            is_repeat: only.is_none(),
        };
        let mut grading = Grading::new(graders, ledger, request, tools.notify)?;
        let (entries, graded) = (grading.ledger.entries().len(), grading.run());
        ledger = grading.ledger;
        if graded.is_err() && only.is_some() && ledger.entries().len() == entries {
            // It was refused whole, and must not stop every later regrading.
            let _ = std::fs::remove_dir_all(class.parent().expect("it lies in a numbered folder"));
        }
        said.extend(graded?.faults);
        said.extend(ledger.class().last_run.warnings.iter().cloned());
    }
    (tools.write_reports)(&mut ledger)?;
    Ok(said)
}

/// Audits the stored full marks, from the room and from uploads alike.
pub fn audit(turn: &Turn, graders: Graders) -> Result<Vec<Message>> {
    let (tools, workspace) = (&turn.manager.tools, &turn.workspace);
    let entries = workspace.contest(&tools.sources.ids)?;
    let loaded = entries.iter().map(|entry| workspace.load(entry)).collect();
    let (contest, mut ledger) =
        (Contest::prepare(graders, &entries, loaded, Purpose::Use), Ledger::open(&tools.marks)?);
    let (audits, mut said) =
        audit_sheet(graders.runner, &MarkSheet::new(&ledger, None)?, &contest, (None, None, None));
    let findings: Vec<_> = audits.iter().map(|(_, audit)| audit.findings.clone()).collect();
    said.extend(store_findings(&mut ledger, &findings)?);
    *turn.manager.audits.lock().unwrap() = audits.into_iter().map(|(_, audit)| audit).collect();
    (tools.write_reports)(&mut ledger)?;
    Ok(said)
}

/// Adds the tests that the last audit proposed for a problem, unless the problem has changed since.
pub fn accept_tests(turn: &Turn, graders: Graders, id: &str) -> Result<Message> {
    let problem = turn.workspace.load(turn.workspace.entry(id)?)?;
    let preparation =
        prepare(graders.runner, problem, Purpose::Use, graders.io).map_err(|error| error.into_fault(id))?;
    let mut audits = turn.manager.audits.lock().unwrap();
    let index = audits.iter().position(|audit| {
        audit.findings.problem == id && audit.findings.version == preparation.prepared.digest()
    });
    let index = index.ok_or_else(|| fault!("manage-audit-again", id))?;
    audits[index].save(&preparation.problem)?;
    Ok(msg!("manage-tests-added", id, count = audits.remove(index).findings.tests.len()))
}

pub fn export_path(root: &Path, to: Destination) -> PathBuf {
    root.join(format!("exports/{}.zip", to.name()))
}

/// Exports the round's problems to one zip.
pub fn export(turn: &Turn, graders: Graders, to: Destination) -> Result<Vec<Message>> {
    let (workspace, mut packages, mut said) = (&turn.workspace, Vec::new(), Vec::new());
    for entry in workspace.contest(&turn.manager.tools.sources.ids)? {
        let packed = workspace.load(entry).and_then(|problem| {
            let own = prepare(graders.runner, problem, Purpose::Use, None)
                .map_err(|error| error.into_fault(&entry.id))?;
            package(graders.runner, graders.scheduler, &own, (to, IcpcVersion::Legacy))
        });
        match packed {
            Ok(package) => {
                said.extend(package.remarks().map(|remark| remark.about(&entry.id)));
                packages.push(package);
            }
            Err(fault) => said.push(fault.to_message()),
        }
    }
    if packages.is_empty() {
        return Err(Message::join("\n", said).into());
    }
    save(&packages, &export_path(workspace.root(), to), to)?;
    Ok(said)
}
