//! The marks as the teacher reports them: with names, absences, appeals and the chosen scale. The terminal, the
//! gradebook and the pages all show this one view.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::class_list::Listed;
use super::identity;
use super::ledger::{Change, Class, ColumnKey, Ledger, ProblemInRound, ProblemVersion, Round, StudentId};
use super::mark::{Basis, Mark, is_same_share};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::{is_same_name, name_of};
use crate::base::units::{points, tidy};
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, SubmittedFile};

/// What a problem is shown to be out of until it has once been readable.
const USUAL_WORTH: f64 = 100.0;

pub struct MarkSheet {
    /// Those that have a problem. A lone round has the weight 1.
    pub rounds: Vec<Round>,
    pub columns: Vec<Column>,
    /// In the order of the class list, if there is one.
    pub rows: Vec<Row>,
    pub max_total: f64,
    /// What full marks are scaled to, such as 10.
    pub scale: Option<f64>,
    pub has_class_list: bool,
}

/// A problem in a round.
pub struct Column {
    pub key: ColumnKey,
    /// The problem's id, with its round and that round's weight where those matter.
    pub heading: String,
    /// An index into the rounds.
    pub round: usize,
    pub problem: Arc<ProblemVersion>,
    /// What full marks are worth.
    pub max_score: f64,
}

pub struct Row {
    /// With the number that names the teacher's page. `None` for a student who is on the class list but absent.
    pub student: Option<(StudentId, usize)>,
    /// The candidate number, or the name of the student's folder.
    pub id: String,
    pub listed: Option<Listed>,
    /// One for each column; none for an absent student.
    pub cells: Vec<Cell>,
    /// The points in each round, before its weight.
    pub round_totals: Vec<Option<f64>>,
    /// `None` for an absent student, and while anything is not graded.
    pub total: Option<f64>,
    pub scaled: Option<f64>,
}

pub struct Cell {
    /// Of the submission that counts, on the column's scale.
    pub evaluation: Arc<Evaluation>,
    pub file: Option<SubmittedFile>,
    /// The mark that counts: the appeal's, or else the graded one.
    pub score: Option<f64>,
    pub appeal: Option<Box<AppealShown>>,
    pub is_out_of_date: bool,
    /// What else there is to know of the mark. The student may read it.
    pub notes: Vec<Message>,
    /// How the last run changed it.
    pub change: Option<Box<ChangeShown>>,
    /// Changes whenever the evaluation or the file does.
    pub digest: Digest,
}

pub struct AppealShown {
    /// Says from what to what the mark was changed, and why.
    pub note: Message,
    pub corrected: Option<SubmittedFile>,
    /// Whether the graded mark has changed since the appeal.
    pub is_overtaken: bool,
}

pub struct ChangeShown {
    pub from: Option<f64>,
    pub is_same_submission: bool,
}

impl Row {
    pub fn is_absent(&self) -> bool {
        self.student.is_none()
    }

    /// Changes whenever anything in the row does.
    pub fn digest(&self) -> Digest {
        let cell = |cell: &Cell| {
            let appeal = cell
                .appeal
                .as_ref()
                .map(|appeal| (&appeal.note, appeal.corrected.as_ref().map(SubmittedFile::digest)));
            Digest::quick(&(cell.digest, cell.score, appeal, &cell.notes, cell.change_in_words()))
        };
        Digest::quick(&(&self.id, self.name(), self.scaled, self.cells.iter().map(cell).collect::<Vec<_>>()))
    }

    /// From the class list.
    pub fn name(&self) -> Option<&str> {
        self.listed.as_ref()?.name.as_deref()
    }
}

impl MarkSheet {
    /// With `only`, it has just those students' rows.
    pub fn new(ledger: &Ledger, only: Option<&HashSet<StudentId>>) -> Result<Self> {
        let (class, counted) = (ledger.class(), ledger.class().counted_columns());
        let mut sheet = Self::without_rows(class, &counted);
        let is_worth_known = counted.iter().all(|&column| class.columns[column].worth().is_some());
        let changes: HashMap<_, _> =
            class.last_run.changes.iter().map(|change| ((change.student, &change.column), change)).collect();
        let only: Option<HashSet<_>> =
            only.map(|only| only.iter().map(|&student| class.row_of(student)).collect());
        let is_wanted = |student: Option<StudentId>| {
            only.as_ref().is_none_or(|only| student.is_some_and(|id| only.contains(&id)))
        };
        ledger.read(|| {
            for (listed, student) in
                identity::rows(class).into_iter().filter(|(_, student)| is_wanted(*student))
            {
                let mut cells = Vec::new();
                if let Some(student) = student {
                    for (&column, shown) in counted.iter().zip(&sheet.columns) {
                        let change = changes.get(&(student, &shown.key)).copied();
                        cells.push(Cell::new(ledger, &Mark::of(class, student, column), shown, change)?);
                    }
                }
                let mut row = sheet.row(class, listed, student, cells);
                if let (Some(total), Some(scale), true) = (row.total, sheet.scale, is_worth_known) {
                    row.scaled =
                        Some(if sheet.max_total > 0.0 { tidy(total * scale / sheet.max_total) } else { 0.0 });
                }
                sheet.rows.push(row);
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    fn without_rows(class: &Class, counted: &[usize]) -> Self {
        let problems = || counted.iter().map(|&column| &class.columns[column]);
        let mut in_use: Vec<_> = problems().map(|problem| problem.round).collect();
        in_use.dedup();
        let mut rounds: Vec<_> = in_use.iter().map(|&round| class.rounds[round].clone()).collect();
        if let [only] = &mut rounds[..] {
            only.weight = 1.0;
        }
        let column = |problem: &ProblemInRound| {
            let mut column = Column::new(problem);
            column.round = in_use.partition_point(|&earlier| earlier < problem.round);
            if problems().filter(|other| is_same_name(&other.key.problem, &problem.key.problem)).count() > 1 {
                column.heading += &format!(" ({})", problem.key.round);
            }
            column.heading += &weight_suffix(&rounds[column.round]);
            column
        };
        let columns: Vec<_> = problems().map(column).collect();
        let max_total =
            tidy(columns.iter().map(|column| column.max_score * rounds[column.round].weight).sum());
        let (scale, has_class_list) = (class.settings.scale, !class.class_list.is_empty());
        Self { rounds, columns, rows: Vec::new(), max_total, scale, has_class_list }
    }

    fn row(
        &self,
        class: &Class,
        listed: Option<&Listed>,
        student: Option<StudentId>,
        cells: Vec<Cell>,
    ) -> Row {
        let own = student.map(|id| &class.students[&id]);
        let of_round = |round: usize| {
            let scores = self.columns.iter().zip(&cells).filter(|(column, _)| column.round == round);
            own.and(scores.map(|(_, cell)| cell.score).sum::<Option<f64>>()).map(tidy)
        };
        let round_totals: Vec<_> = (0..self.rounds.len()).map(of_round).collect();
        let weighted =
            round_totals.iter().zip(&self.rounds).map(|(total, round)| Some((*total)? * round.weight));
        Row {
            student: student.zip(own.map(|own| own.number)),
            id: own.map(|own| &own.label).or(listed.map(|listed| &listed.id)).cloned().unwrap_or_default(),
            listed: listed.cloned(),
            total: own.and(weighted.sum::<Option<f64>>()).map(tidy),
            scaled: None,
            round_totals,
            cells,
        }
    }

    /// Whether rounds are in use. If not, nothing mentions them.
    pub fn has_named_rounds(&self) -> bool {
        self.rounds.iter().any(|round| !round.is_default)
    }

    /// Each round's name, with its weight unless that is 1.
    pub fn round_headings(&self) -> Vec<String> {
        self.rounds.iter().map(|round| format!("{}{}", round.name, weight_suffix(round))).collect()
    }

    /// The problem's title, with its round if there are several.
    pub fn title_of(&self, column: &Column, lang: Lang) -> String {
        let title = column.problem.title.in_lang(lang);
        if self.rounds.len() > 1 { format!("{title} ({})", column.key.round) } else { title }
    }

    /// Every cell, with its row and its column.
    pub fn cells(&self) -> impl Iterator<Item = (&Row, &Column, &Cell)> {
        self.rows.iter().flat_map(|row| {
            self.columns.iter().zip(&row.cells).map(move |(column, cell)| (row, column, cell))
        })
    }

    /// What the teacher should look into before handing out these marks.
    pub fn warnings(&self) -> Vec<Message> {
        let unlisted = self.rows.iter().filter(|row| self.has_class_list && row.listed.is_none());
        let mut warnings: Vec<_> = unlisted.map(|row| msg!("not-on-list", student = row.id)).collect();
        let listed = || self.rows.iter().filter_map(|row| row.listed.as_ref());
        if listed().any(Listed::has_number) {
            let unnumbered = listed().filter(|listed| !listed.has_number());
            warnings.extend(unnumbered.map(|listed| msg!("listed-without-number", student = listed.id)));
        }
        for (row, column, cell) in self.cells() {
            if cell.appeal.as_ref().is_some_and(|appeal| appeal.is_overtaken) {
                warnings.push(msg!("appeal-overtaken", student = row.id, problem = column.heading));
            }
        }
        warnings
    }
}

fn weight_suffix(round: &Round) -> String {
    if round.weight == 1.0 { String::new() } else { format!(" ×{}", round.weight) }
}

impl Column {
    pub(super) fn new(problem: &ProblemInRound) -> Self {
        let unknown = || {
            let title = problem.key.problem.to_message();
            ProblemVersion { digest: None, title, max_score: USUAL_WORTH, time_ms: 0, tests: Vec::new() }
                .into()
        };
        Self {
            key: problem.key.clone(),
            heading: problem.key.problem.clone(),
            round: 0,
            problem: problem.version.clone().unwrap_or_else(unknown),
            max_score: problem.worth().unwrap_or(USUAL_WORTH),
        }
    }

    /// A share of the problem in points.
    pub fn points(&self, share: Option<f64>) -> Option<f64> {
        share.map(|share| tidy(share * self.max_score))
    }

    /// The evaluation on this column's scale.
    pub(super) fn scaled(&self, mut evaluation: Arc<Evaluation>) -> Arc<Evaluation> {
        if evaluation.max_score != self.max_score {
            Arc::make_mut(&mut evaluation).rescale(self.max_score);
        }
        evaluation
    }
}

impl Cell {
    pub(super) fn new(
        ledger: &Ledger,
        mark: &Mark,
        column: &Column,
        change: Option<&Change>,
    ) -> Result<Self> {
        let file = mark.submission().map(|id| ledger.file(id)).transpose()?;
        Ok(Self { file, ..Self::without_file(ledger, mark, column, change)? })
    }

    pub(super) fn without_file(
        ledger: &Ledger,
        mark: &Mark,
        column: &Column,
        change: Option<&Change>,
    ) -> Result<Self> {
        let untested = |verdict, message| {
            Arc::new(Evaluation::untested(&column.key.problem, column.max_score, verdict, message))
        };
        let mut evaluation = match &mark.basis {
            Basis::Missing(note) => {
                untested(Verdict::Missing, note.clone().unwrap_or(Evaluation::nothing_handed_in()))
            }
            Basis::NotTaken(why) => untested(Verdict::Error, why.clone()),
            Basis::Submission(_, None) => untested(Verdict::Error, msg!("not-graded-yet")),
            Basis::Submission(_, Some(entry)) => column.scaled(ledger.evaluation(*entry)?),
        };
        let mut notes = Vec::from_iter(mark.about_files.cloned());
        if let Some(best) = &mark.best_groups {
            let combined = Arc::make_mut(&mut evaluation);
            combined.score = column.points(mark.graded);
            for (group, &share) in combined.groups.iter_mut().zip(best) {
                group.score = tidy(share * column.max_score);
            }
            notes.push(msg!("note-best-groups"));
        }
        if mark.is_out_of_date {
            notes.push(msg!("note-out-of-date"));
        }
        if mark.earlier.is_some() {
            notes.push(msg!("note-earlier-mark", mark = points(column.points(mark.earlier))));
        }
        if mark.ungraded > 0 {
            notes.push(msg!("note-ungraded", count = mark.ungraded));
        }
        let stored = mark.submission().map(|id| &ledger.class().submissions[&id]);
        let digest = match stored.and_then(|stored| Some((stored.digest, stored.evaluation.as_ref()?))) {
            Some((file, (_, score))) => {
                Digest::quick(&(file, score.fingerprint, &evaluation.source, evaluation.score))
            }
            None => Digest::quick(&(stored.map(|stored| stored.digest), evaluation.fingerprint())),
        };
        // A decision since the run may have changed the mark again.
        let change = change.filter(|change| is_same_share(change.to, mark.share()));
        Ok(Self {
            file: None,
            score: column.points(mark.share()),
            appeal: AppealShown::new(ledger, mark, column)?.map(Box::new),
            is_out_of_date: mark.is_out_of_date,
            change: change.map(|change| {
                ChangeShown {
                    from: column.points(change.from),
                    is_same_submission: change.is_same_submission,
                }
                .into()
            }),
            evaluation,
            notes,
            digest,
        })
    }

    /// The source as text; empty if there is none.
    pub fn source_text(&self) -> String {
        self.file.as_ref().map(SubmittedFile::text).unwrap_or_default()
    }

    /// How the last run changed the mark, as in "from 50 to 100".
    pub fn change_in_words(&self) -> Option<Message> {
        let worded = |score: Option<f64>| {
            if score.is_some() { points(score).to_message() } else { msg!("mark-not-graded") }
        };
        Some(msg!("from-to", from = worded(self.change.as_ref()?.from), to = worded(self.score)))
    }
}

impl AppealShown {
    fn new(ledger: &Ledger, mark: &Mark, column: &Column) -> Result<Option<Self>> {
        let Some((appeal, share)) = mark.appeal else { return Ok(None) };
        let (mut reason, mut corrected) = (appeal.reason.to_message(), None);
        if let Some((submission, penalty)) = appeal.correction {
            let file = ledger.file(submission)?;
            let how = msg!("appeal-corrected", file = name_of(&file.path), penalty = points(penalty * 100.0));
            (reason, corrected) = (Message::join("; ", [reason, how]), Some(file));
        }
        let (from, to) = (points(column.points(mark.graded)), points(column.points(Some(share))));
        let is_overtaken = !is_same_share(appeal.graded_share, mark.graded);
        let note = if reason.is_empty() {
            msg!("note-appeal-without-reason", from, to)
        } else {
            msg!("note-appeal", from, to, reason)
        };
        Ok(Some(Self { note, corrected, is_overtaken }))
    }
}
