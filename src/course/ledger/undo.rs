//! Which entries have been taken back.

use std::collections::HashSet;

use super::entry::{Entry, Recorded};
use super::ids::EntryId;

/// The entries that no longer count. An undo that has itself been undone has no effect.
pub fn undone(entries: &[Recorded]) -> HashSet<EntryId> {
    let mut undone = HashSet::new();
    for recorded in entries.iter().rev() {
        if let Entry::Undo(target) = recorded.entry
            && !undone.contains(&recorded.id)
        {
            undone.insert(target);
            let before = &entries[..target.0 as usize - 1];
            if matches!(entries[before.len()].entry, Entry::Run(_)) {
                undone.extend(entries_of_run(before));
            }
        }
    }
    undone
}

/// What has been stored by grading since the last run ended. That includes the work of a run that was interrupted.
pub fn entries_of_run(entries: &[Recorded]) -> impl Iterator<Item = EntryId> {
    let since_last_run = entries.iter().rev().take_while(|recorded| !matches!(recorded.entry, Entry::Run(_)));
    since_last_run.filter(|recorded| recorded.entry.is_part_of_a_run()).map(|recorded| recorded.id)
}
