//! Which round and which column a run's work goes into.

use super::request::{Intake, Selection, Taken};
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::paths::is_same_name;
use crate::course::hand_ins::HandIn;
use crate::course::ledger::{ColumnKey, Entry, ProblemInRound, Round, StudentId, Transaction};

impl Intake<'_> {
    /// Starts or continues the run's round.
    pub(super) fn enter_round(&self, ledger: &mut Transaction) -> Result<usize> {
        let class = ledger.class();
        let known = self.round.map_or(class.latest_round(), |name| class.round_called(name));
        let mut round = match known {
            Some(known) => class.rounds[known].clone(),
            None => {
                let mut numbers = (1..).map(|number: u32| number.to_string());
                let name = self
                    .round
                    .map(String::from)
                    .or_else(|| numbers.find(|name| class.round_called(name).is_none()));
                let is_default = self.round.is_none();
                Round {
                    name: name.unwrap_or_default(),
                    weight: 1.0,
                    count: self.count,
                    is_default,
                    is_dropped: false,
                }
            }
        };
        if round.is_dropped {
            return Err(fault!("dropped-round", round = round.name, folder = ledger.folder()));
        }
        round.weight = self.weight.unwrap_or(round.weight);
        // `judge.toml` describes the current round, and says nothing of an earlier one.
        if known == class.latest_round() {
            round.count = self.count;
        }
        let index = known.unwrap_or(class.rounds.len());
        if class.rounds.get(index) != Some(&round) {
            let Round { name, weight, count, is_default, .. } = round;
            ledger.add(Entry::Round { name, weight, count, is_default })?;
        }
        Ok(index)
    }

    /// The column that the problem's new work goes into; `None` if the problem has no part in the round.
    pub(super) fn enter_problem(
        &self,
        ledger: &mut Transaction,
        index: usize,
        round: usize,
        selected: &[(StudentId, &HandIn)],
        taken: &mut Taken,
    ) -> Result<Option<usize>> {
        let (class, problem) = (ledger.class(), &self.problems[index]);
        let files = selected
            .iter()
            .flat_map(|(student, hand_in)| hand_in.found[index].files().iter().map(|file| (*student, file)));
        let has_new_work = files
            .clone()
            .any(|(student, file)| self.known_submission(class, student, &problem.id, file).is_none());
        let other_rounds =
            (0..class.rounds.len()).rev().filter(|&other| other != round && !class.rounds[other].is_dropped);
        let elsewhere = other_rounds
            .filter_map(|other| class.column_of(other, &problem.id))
            .find(|&column| class.columns[column].has_work);
        let digest = problem.version.as_ref().and_then(|version| version.digest);
        let has_changed =
            elsewhere.is_some_and(|column| digest.is_some() && class.columns[column].digest() != digest);

        let mut known = class.column_of(round, &problem.id);
        // Late work, or a mended test, for an earlier round's problem does not bring that problem into this round.
        let is_where_earlier_work_was = files.clone().any(|(student, file)| {
            let at_path = class.students[&student].paths.get(&self.path_from_ledger(&file.path));
            at_path.is_some_and(|(submission, _)| Some(class.submissions[submission].column) == elsewhere)
        });
        let is_late = known.is_none() && self.selection != Selection::Contest
            || is_where_earlier_work_was && !known.is_some_and(|column| class.columns[column].has_work);
        if is_late && self.round.is_none() {
            known = elsewhere;
        }
        let is_named = self.selection != Selection::All;
        if known.is_none() && !(has_new_work || is_named || has_changed || class.rounds[round].is_default) {
            if elsewhere.is_none() {
                taken.notes.push(msg!(
                    "not-in-round",
                    problem = problem.id,
                    round = class.rounds[round].name
                ));
            }
            return Ok(None);
        }
        let old = known.map(|column| &class.columns[column]);
        if let Some(other) =
            elsewhere.filter(|&other| known != Some(other) && !old.is_some_and(|old| old.has_work))
        {
            let (problem, other, round) =
                (&problem.id, &class.columns[other].key.round, &class.rounds[round].name);
            if has_new_work {
                taken.notes.push(msg!("in-two-rounds", problem, other, round, folder = ledger.folder()));
            } else if has_changed {
                taken.warnings.push(msg!("other-round-not-regraded", problem, other));
            }
        }
        if old.is_some_and(|old| old.is_dropped) {
            taken.warnings.push(msg!("dropped-problem", problem = problem.id, folder = ledger.folder()));
        }

        let points = match old {
            // `[contest]` says what the problem is worth in this round, and not in the one that late work goes to.
            Some(old) if old.round != round && self.selection == Selection::Contest => old.points,
            Some(old) if class.latest_round() != Some(old.round) => problem.points.or(old.points),
            _ => problem.points,
        };
        let is_named = is_named || old.is_some_and(|old| old.is_named);
        // A broken problem keeps its last version, and with that its worth.
        let version = problem.version.as_ref().or(old.and_then(|old| old.version.as_deref()));
        let is_unchanged = |old: &ProblemInRound| {
            !old.is_left_out
                && (old.is_named, old.points, old.version.as_deref()) == (is_named, points, version)
        };
        let index = known.unwrap_or(class.columns.len());
        if !old.is_some_and(is_unchanged) {
            let new_key =
                || ColumnKey { round: class.rounds[round].name.clone(), problem: problem.id.clone() };
            let (column, version) =
                (old.map_or_else(new_key, |old| old.key.clone()), version.cloned().map(Box::new));
            ledger.add(Entry::Problem { column, is_named, points, version })?;
        }
        Ok(Some(index))
    }

    pub(super) fn leave_out_unlisted(
        &self,
        ledger: &mut Transaction,
        round: usize,
        taken: &mut Taken,
    ) -> Result<()> {
        for column in ledger.class().counted_columns() {
            let own = &ledger.class().columns[column];
            if own.round == round
                && !self.problems.iter().any(|problem| is_same_name(&problem.id, &own.key.problem))
            {
                if own.has_work {
                    taken.warnings.push(msg!("left-out", problem = own.key.problem, round = own.key.round));
                }
                ledger.add(Entry::LeftOut { column: own.key.clone() })?;
            }
        }
        Ok(())
    }
}
