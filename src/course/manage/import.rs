//! Adds uploaded and bundled problems to the workspace.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::incoming::{Incoming, MOST_BYTES, is_kept};
use super::settings::{counted, list_problems};
use crate::authoring::scaffold;
use crate::base::archive::{Archive, is_archive};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::locks::TempFolder;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::{child, children, is_same_name, name_of, unused};
use crate::course::room::views::RoundShown;
use crate::course::room::{Kind, Refusal};
use crate::problem::{DEEPEST, check_contained, discover, is_problem};
use crate::workspace::{Entry, Workspace};

/// Returns what there is to tell. A problem of the same name is moved aside, and only if that `is_confirmed`.
pub fn import(
    workspace: &Workspace,
    round: &RoundShown,
    incoming: &Incoming,
    is_confirmed: bool,
) -> Result<Vec<Message>, Refusal> {
    let bad = |fault| Kind::BadInput.because(fault);
    let (root, had_work) = unwrapped(unpacked(incoming.top().map_err(bad)?).map_err(bad)?)?;
    let (sound, broken) = read_all(workspace, &root).map_err(bad)?;
    let mut said: Vec<_> = broken.iter().map(|(_, why)| why.clone()).collect();
    if sound.is_empty() {
        said.extend(broken.is_empty().then(|| msg!("upload-no-problems", path = root)));
        return Err(Kind::BadInput.because(Message::join("\n", said)));
    }
    let ids: Vec<_> = sound.iter().map(|folder| name_of(folder)).collect();
    let mut replaced = workspace.entries().to_vec();
    replaced.retain(|entry| ids.iter().any(|id| is_same_name(id, &entry.id)));
    if !replaced.is_empty() && !is_confirmed {
        let ids = Message::join(", ", replaced.iter().map(|entry| &entry.id));
        let is_counted = |entry: &Entry| counted(workspace).iter().any(|id| is_same_name(id, &entry.id));
        let changes_marks = round.has_work && replaced.iter().any(is_counted);
        let warning = changes_marks.then(|| msg!("upload-replace-changes-marks", round = round.name));
        let question = warning.into_iter().chain([msg!("upload-replace", ids)]);
        return Err(Kind::Unconfirmed.because(Message::join("\n\n", question)));
    }

    let mut place = || -> Result<()> {
        broken.iter().try_for_each(|(folder, _)| files::remove_dir_all(folder))?;
        for entry in &replaced {
            let aside = unused(&workspace.root().join("replaced"), &entry.id);
            move_to(&entry.folder, &aside)?;
            said.push(msg!("upload-replaced", id = entry.id, path = aside));
        }
        // The upload stays whole, since its problems may share code or a Themis contest's settings.
        let (name, mut home) = (name_of(&root), workspace.problems.clone());
        if home.join(&name).exists() {
            home = unused(&home, &name);
        }
        let placed = home.join(&name);
        move_to(&root, &placed)?;
        // With a folder such as `tests` in it, the folder of all problems would pass for one problem.
        if is_problem(&home) {
            move_to(&placed, &root)?;
            return Err(fault!("upload-bad-name", name));
        }
        Ok(())
    };
    place().map_err(bad)?;
    said.insert(0, join_round(workspace, round, &ids)?);
    said.extend(had_work.then(|| msg!("upload-has-work")));
    Ok(said)
}

pub fn add_bundled(workspace: &Workspace, round: &RoundShown, id: &str) -> Result<Message, Refusal> {
    if workspace.entry(id).is_ok() || scaffold::bundled_problems().iter().all(|(own, _)| *own != id) {
        return Err(Refusal::not_found());
    }
    scaffold::write_bundled_problem(workspace, id)?;
    Ok(join_round(workspace, round, &[id.into()])?)
}

/// New problems join a round only until it has work, since they would then lower everybody's total.
fn join_round(workspace: &Workspace, round: &RoundShown, ids: &[String]) -> Result<Message> {
    let mut listed = counted(workspace);
    let new: Vec<_> =
        ids.iter().filter(|id| !listed.iter().any(|own| is_same_name(own, id))).cloned().collect();
    let (ids, waits) = (Message::join(", ", ids), round.has_work && !new.is_empty());
    if !waits {
        listed.extend(new);
    }
    list_problems(workspace, &listed)?;
    Ok(if waits { msg!("upload-added-for-later", ids) } else { msg!("upload-added", ids) })
}

/// Replaces an archive by a folder of its contents.
fn unpacked(top: PathBuf) -> Result<PathBuf> {
    if top.is_dir() {
        return Ok(top);
    }
    if !is_archive(&top) {
        return Err(fault!("upload-not-problems", path = top));
    }
    let folder = top.with_extension("");
    let mut archive = Archive::open(BufReader::new(files::open(&top)?), &top, MOST_BYTES)?;
    files::create_dir_all(&folder)?;
    archive.unpack(&folder, |entry| is_kept(&entry.parts))?;
    files::remove_file(top)?;
    Ok(folder)
}

/// Goes into folders that only wrap another, and removes the students' work of a Themis contest. It says if there was any.
fn unwrapped(mut folder: PathBuf) -> Result<(PathBuf, bool)> {
    let mut had_work = false;
    while !is_problem(&folder) {
        if let Some(work) = child(&folder, "Contestants").filter(|work| work.is_dir()) {
            files::remove_dir_all(work)?;
            had_work = true;
        }
        match &children(&folder).collect::<Vec<_>>()[..] {
            [only] if only.is_dir() => folder = only.clone(),
            _ => break,
        }
    }
    Ok((folder, had_work))
}

/// A problem's folder, and why it is not taken.
type Broken = (PathBuf, Message);

/// The folders of the problems that can be taken, and the others.
fn read_all(workspace: &Workspace, root: &Path) -> Result<(Vec<PathBuf>, Vec<Broken>)> {
    let cases = TempFolder::new(workspace.root(), ".unpacked-")?;
    let (mut sound, mut broken) = (Vec::<PathBuf>::new(), Vec::new());
    for folder in discover(root) {
        let id = name_of(&folder);
        let checked = match sound.iter().find(|other| is_same_name(&name_of(other), &id)) {
            Some(other) => Err(fault!("workspace-same-id", one = folder, other)),
            // In the workspace it lies up to two levels deeper.
            None if folder.components().count() - root.components().count() + 2 > DEEPEST => {
                Err(fault!("upload-too-deep", folder))
            }
            None => workspace
                .load_from(&folder, cases.path().join(&id))
                .and_then(|problem| check_contained(&problem, root, &workspace.languages)),
        };
        match checked {
            Ok(()) => sound.push(folder),
            Err(fault) => broken.push((folder, msg!("upload-not-taken", id, fault = fault.to_message()))),
        }
    }
    Ok((sound, broken))
}

pub(super) fn move_to(from: &Path, to: &Path) -> Result<()> {
    files::create_dir_all(to.parent().unwrap_or(to))?;
    Ok(files::rename(from, to)?)
}
