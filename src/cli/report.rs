//! `judge report`, and the options that it shares with `judge grade --out`.

use std::path::PathBuf;

use serde_json::json;

use super::{Common, Status};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::class_list;
use crate::record::Record;
use crate::report::board::Board;
use crate::report::wording::Lang;
use crate::report::{self, folder};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `judge grade --out` wrote
    #[arg(id = "out", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (each is remembered for the folder)")]
pub struct Presentation {
    /// The language of the gradebook and the pages
    #[arg(long, requires = "out")]
    lang: Option<Lang>,
    /// An .xlsx or CSV file of candidate numbers and names
    #[arg(long, value_name = "FILE", requires = "out")]
    class_list: Option<PathBuf>,
    /// Also give totals out of N, such as 10 or 20; 0 turns that off
    #[arg(long, value_name = "N", requires = "out")]
    scale: Option<u16>,
}

impl Presentation {
    /// Returns a warning about a newly given class list, if it deserves one.
    pub fn apply(&self, record: &mut Record) -> Result<Option<String>> {
        let settings = &mut record.results.settings;
        settings.lang = self.lang.unwrap_or(settings.lang);
        settings.scale = self.scale.map(f64::from).or(settings.scale).filter(|&scale| scale > 0.0);
        let Some(path) = &self.class_list else { return Ok(None) };
        settings.class_list = class_list::read(path)?;
        let has_no_names = settings.class_list.iter().all(|listed| listed.name.is_none());
        Ok(has_no_names
            .then(|| format!("{} gives no names; head their column `Name` or `Họ và tên`", shown(path))))
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let mut record = Record::open_existing(&arguments.folder)?;
    arguments.presentation.apply(&mut record)?.iter().for_each(report::warning);
    let warnings = publish(&mut record)?;
    common.show(&json!({ "folder": shown(&record.folder), "warnings": warnings }), String::new)?;
    Ok(Status::Fine)
}

/// Saves the results, writes every report from them, and returns the warnings that it printed.
pub fn publish(record: &mut Record) -> Result<Vec<String>> {
    record.save()?;
    let board = Board::new(&record.results);
    let mut warnings = folder::publish(&board, &record.folder)?;
    let names: Vec<_> = record.results.class.students.iter().map(|student| student.name.as_str()).collect();
    let list = &record.results.settings.class_list;
    let unlisted = class_list::line_up(list, &names)
        .into_iter()
        .filter(|(listed, _)| listed.is_none() && !list.is_empty());
    warnings.extend(unlisted.filter_map(|(_, work)| {
        Some(format!("{} matches nobody on the class list, or nobody alone; name the folder after the candidate number", names[work?]))
    }));
    for (row, cell) in board.rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell))) {
        if cell.appeal.is_some_and(|appeal| appeal.graded_score != cell.graded.score) {
            warnings.push(format!(
                "the graded mark of {} on {} has changed since its appeal, which still holds",
                row.id, cell.graded.problem
            ));
        }
    }
    warnings.iter().for_each(report::warning);
    report::note(format_args!("wrote the gradebook, report.html and feedback/ to {}", shown(&record.folder)));
    Ok(warnings)
}
