//! Gives the students of a class list their accounts. An account's id is the student's id on that list.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::Serialize;

use super::passwords;
use crate::base::fault::{Result, fault};
use crate::base::message::Message;
use crate::base::paths::is_same_name;
use crate::base::spelling::did_you_mean;
use crate::course::class_list::is_same_person;
use crate::course::ledger::{Class, Entry, Ledger, RoomEntry};
use crate::course::settings::SettingsChange;

/// The id of the teacher's account.
pub const TEACHER: &str = "teacher";

#[derive(Serialize)]
pub struct Issued {
    pub id: String,
    pub name: Option<String>,
    /// `None` for a password that stays, since only its hash is known.
    pub password: Option<String>,
}

/// Whose passwords are replaced.
pub enum Reset<'a> {
    Named(&'a [String]),
    All,
}

/// The account that somebody means, who may type an id without its accents, capitals or leading zeros.
pub fn find<'a>(ids: impl Iterator<Item = &'a String> + Clone, typed: &str) -> Option<&'a String> {
    let fits: [fn(&str, &str) -> bool; 3] = [|a, b| a == b, is_same_name, is_same_person];
    let mut found =
        fits.into_iter().map(|fits| ids.clone().filter(|id| fits(id, typed.trim())).collect::<Vec<_>>());
    match found.find(|found| !found.is_empty())?[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Adds the list's students to the class, and gives a password to each who has none or whose password is `reset`.
/// Nothing is stored unless `hand_out` succeeds, since a password that was never written down is lost.
pub fn issue(
    ledger: &mut Ledger,
    mut settings: SettingsChange,
    reset: &Reset,
    hand_out: impl FnOnce(&[Issued]) -> Result<()>,
) -> Result<(Vec<Issued>, Option<Message>)> {
    settings.check(ledger.class())?;
    let listed = settings.add_to_stored_list(ledger.class());
    if let Some(clash) = listed.iter().find(|listed| is_same_person(&listed.id, TEACHER)) {
        return Err(fault!("account-is-teachers", id = clash.id));
    }
    let ids = || listed.iter().map(|listed| &listed.id);
    let to_reset = match reset {
        Reset::All => ids().collect(),
        Reset::Named(named) => {
            let unknown = |id: &String| {
                fault!("no-such-account", id, hint = did_you_mean(id, ids().map(String::as_str)))
            };
            named.iter().map(|id| find(ids(), id).ok_or_else(|| unknown(id))).collect::<Result<Vec<_>>>()?
        }
    };
    let needs_password =
        |class: &Class, id: &String| to_reset.contains(&id) || !class.room.accounts.contains_key(id);

    // Hashing takes seconds, for which a running server must not be kept from the ledger.
    let wanted: Vec<_> = ids().filter(|id| needs_password(ledger.class(), id)).collect();
    let with_password = |id| {
        let password = passwords::generate();
        (id, (passwords::hash(&password), password))
    };
    let mut made: HashMap<_, _> = wanted.into_par_iter().map(with_password).collect();
    ledger.write(|ledger| {
        let (warning, mut issued) = (settings.store(ledger)?, Vec::new());
        for student in &listed {
            let mut password = None;
            if needs_password(ledger.class(), &student.id)
                && let Some((hash, new)) = made.remove(&student.id)
            {
                ledger.add(Entry::Room(RoomEntry::Password { account: student.id.clone(), hash }))?;
                password = Some(new);
            }
            issued.push(Issued { id: student.id.clone(), name: student.name.clone(), password });
        }
        hand_out(&issued)?;
        Ok((issued, warning))
    })
}
