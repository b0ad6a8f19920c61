//! `judge grade --watch`
//!
//! It polls, because change notices do not cross network shares or reach WSL from a Windows drive.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use walkdir::WalkDir;

use super::Status;
use super::job::Job;
use crate::base::blob::{Digest, Stamp};
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::locks::replace_file;
use crate::base::paths::child;
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::grading::{ContestProblem, Graded, Submission, Submitted};
use crate::roster::{self, Handed, RECEIVED};
use crate::{report, sandbox};

/// Work is graded once it has stayed the same for this long, and nobody has it open for writing.
const PAUSE: Duration = Duration::from_millis(1000);

/// The state of each entry of the class's folder.
type Snapshot = HashMap<PathBuf, Digest>;

fn files_at(path: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.file_name() != ".git")
        .flatten()
        .filter(|entry| entry.file_type().is_file())
}

fn state_of(path: &Path) -> Digest {
    let stamped = |file: walkdir::DirEntry| {
        Some((file.path().to_string_lossy().into_owned(), Stamp::from(&file.path().metadata().ok()?)))
    };
    Digest::of(&files_at(path).filter_map(stamped).collect::<Vec<_>>())
}

pub fn run(job: &Job) -> Result<Status> {
    let (class, problems) = (job.arguments.submissions.as_path(), &job.context.workspace.problems);
    if !class.is_dir() {
        return Err(english_fault!("--watch needs a folder, and {} is none", shown(class)));
    }
    report::note(format_args!("watching {}; press Ctrl-C to stop", shown(class)));
    let (mut before, mut graded, mut problems_graded) = (Snapshot::new(), Snapshot::new(), None);
    let mut problems_before = state_of(problems);
    loop {
        let now: Snapshot = roster::entries(class)?
            .into_iter()
            .map(|entry| (state_of(&entry), entry))
            .map(|(state, entry)| (entry, state))
            .collect();
        let problems_now = state_of(problems);
        if problems_now == problems_before && problems_graded.replace(problems_now) != Some(problems_now) {
            graded.clear();
        }
        let is_new = |entry: &PathBuf| now.get(entry) != graded.get(entry);
        let is_settled = |entry: &PathBuf| {
            now.get(entry).is_some_and(|state| before.get(entry) == Some(state) && state_of(entry) == *state)
                && !files_at(entry).any(|file| sandbox::is_being_written(file.path()))
        };
        let ready: Vec<_> = now
            .keys()
            .filter(|entry| problems_now == problems_before && is_new(entry) && is_settled(entry))
            .cloned()
            .collect();
        if !ready.is_empty() {
            let problems = job.problems();
            // Settled is asked again after reading, so that nothing changed in between.
            let mut roster = job.roster(&problems)?;
            roster.students.retain(|student| {
                student.entries.iter().any(is_new) && student.entries.iter().all(is_settled)
            });
            let (contest, _) = job.contest(problems);
            let done: Vec<_> = roster.students.iter().flat_map(|student| student.entries.clone()).collect();
            for entry in
                ready.iter().filter(|entry| entry.parent().is_some_and(|folder| !folder.ends_with(RECEIVED)))
            {
                serve_drop(job, &contest, entry, &|| is_settled(entry))?;
            }
            if !roster.students.is_empty() {
                job.grade(&contest, roster, true)?;
            }
            graded.extend(
                ready.into_iter().chain(done).filter_map(|entry| Some((entry.clone(), *now.get(&entry)?))),
            );
        }
        (before, problems_before) = (now, problems_now);
        std::thread::sleep(PAUSE);
    }
}

/// If `path` is a file in Themis's drop form, writes its log and moves it out of the queue.
fn serve_drop(
    job: &Job,
    contest: &[ContestProblem],
    path: &Path,
    is_settled: &dyn Fn() -> bool,
) -> Result<()> {
    let (folder, name) =
        (path.parent().unwrap_or(path), path.file_name().unwrap_or_default().to_string_lossy());
    let is_file = path.symlink_metadata().is_ok_and(|file| file.is_file());
    let Some((student, Some(file))) =
        roster::dropped(&name).filter(|_| is_file).map(|owner| (owner.name, owner.file))
    else {
        return Ok(());
    };
    let Ok(handed) = Handed::read(path) else { return Ok(()) };
    let task = file.rsplit_once('.').map_or("", |(task, _)| task);
    let problem = contest.iter().find(|problem| {
        roster::composed(&problem.id).to_lowercase() == roster::composed(task).to_lowercase()
    });
    let mut graded = match problem.map(|problem| &problem.exam) {
        Some(Ok(exam)) if is_settled() => job
            .context
            .grader
            .grade_all(&[Submission { exam, source: Submitted::ByStudent(&handed) }])
            .remove(0),
        _ => Graded::untested(task, 0.0, Verdict::Error, String::new()),
    };
    problem.and_then(|problem| problem.points).inspect(|&points| graded.rescale(points));
    if !is_settled() {
        return Ok(());
    }
    let logs = child(folder, "Logs").unwrap_or(folder.join("Logs"));
    files::create_dir_all(logs.join(RECEIVED))?;
    let log = report::themis_log::log(student, task, &file, &graded);
    replace_file(&logs.join(format!("{name}.log")), |file| file.write_all(log.as_bytes()))?;
    // Front ends reuse names, and no upload may replace an earlier one.
    let moment = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
    Ok(files::rename(
        path,
        logs.join(RECEIVED).join(format!("{moment}[{student}][{task}]{}", &file[task.len()..])),
    )?)
}
