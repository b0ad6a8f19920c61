//! Reads candidate numbers and names from a workbook or a CSV file.

use std::collections::HashMap;
use std::path::Path;

use calamine::Reader;

use unicode_normalization::UnicodeNormalization;

use super::matching::{Listed, number_key};
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::base::message::msg;
use crate::base::paths::has_extension;
use crate::base::text;
use crate::base::units::Bytes;

const MOST_BYTES: Bytes = Bytes::mib(16);
/// Headings, as [`number_key`] spells them. An earlier one is preferred.
const ID_HEADINGS: [&str; 17] = [
    "sbd",
    "sobaodanh",
    "mathisinh",
    "candidate",
    "candidatenumber",
    "candidateno",
    "mahocsinh",
    "mahs",
    "masinhvien",
    "masv",
    "mssv",
    "maso",
    "studentid",
    "idnumber",
    "username",
    "id",
    "student",
];
const NAME_HEADINGS: [&str; 13] = [
    "hovaten",
    "hoten",
    "hovatenhocsinh",
    "hotenhocsinh",
    "hovatenthisinh",
    "hotenthisinh",
    "hovatensinhvien",
    "hotensinhvien",
    "tenhocsinh",
    "tenthisinh",
    "fullname",
    "studentname",
    "name",
];
/// A name in two columns, in the order in which they are joined.
const NAME_PARTS: [(&[&str], &[&str]); 2] = [
    (&["ho", "hodem", "holot", "hovatendem", "hovachulot"], &["ten"]),
    (&["firstname", "givenname"], &["lastname", "surname", "familyname"]),
];

pub fn read(path: &Path) -> Result<Vec<Listed>> {
    let is_workbook = has_extension(path, &["xlsx", "xlsm"]);
    let tables = if is_workbook { sheets(path)? } else { splittings(path)? };
    let mut headed = tables.iter().filter_map(|rows| Some((rows, Columns::find(rows)?)));
    let Some((rows, columns)) = headed.next() else {
        return Err(fault!("list-without-headings", path));
    };
    if is_workbook && headed.next().is_some() {
        return Err(fault!("list-on-several-sheets", path));
    }
    let (mut listed, mut seen) = (Vec::new(), HashMap::new());
    for (number, row) in rows.range(columns.row + 1..) {
        let cell = |column: &usize| row.get(column).map_or("", String::as_str);
        let name = Some(columns.name.iter().map(cell).collect::<Vec<_>>().join(" ").trim().to_owned())
            .filter(|name| !name.is_empty());
        let id = columns.id.as_ref().map(cell).filter(|id| !id.is_empty()).map(String::from);
        // Below a list there may be a date, a signature or the headings again.
        let is_student = *row != rows[&columns.row]
            && (columns.name.is_empty()
                || name.is_some()
                || id.as_ref().is_some_and(|id| id.contains(char::is_numeric) && !id.contains(' ')));
        let Some(id) = (if columns.id.is_some() { id } else { name.clone() }).filter(|_| is_student) else {
            continue;
        };
        if let Some(first) = seen.insert(id.to_lowercase(), number) {
            return Err(fault!("list-repeats-number", path, id, first = first + 1, second = *number + 1));
        }
        listed.push(Listed { id, name });
    }
    if listed.is_empty() { Err(fault!("list-empty", path)) } else { Ok(listed) }
}

/// The cells that are not empty, by row and column.
type Table = std::collections::BTreeMap<usize, std::collections::BTreeMap<usize, String>>;

fn add(table: &mut Table, row: usize, column: usize, text: &str) {
    let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if !text.is_empty() {
        table.entry(row).or_default().insert(column, text);
    }
}

fn sheets(path: &Path) -> Result<Vec<Table>> {
    let file = std::io::BufReader::new(files::open(path)?);
    let unpacked: u64 = crate::base::archive::Archive::open(file, path, MOST_BYTES)?
        .entries
        .iter()
        .map(|entry| entry.size.min(1 << 40))
        .sum();
    if unpacked > MOST_BYTES.0 * 8 {
        return Err(fault!("list-too-large", path));
    }
    let unreadable = |error: calamine::XlsxError| fault!("list-unreadable", path, cause = error.to_string());
    let mut workbook: calamine::Xlsx<_> = calamine::open_workbook(path).map_err(unreadable)?;
    let shown_sheets = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    let mut tables = Vec::new();
    for name in shown_sheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        // Cell by cell, since one stray cell far away would make a whole range huge.
        let (mut cells, mut table) =
            (workbook.worksheet_cells_reader(&name).map_err(unreadable)?, Table::new());
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            add(
                &mut table,
                row as usize,
                column as usize,
                &calamine::Data::from(cell.get_value().clone()).to_string(),
            );
        }
        tables.push(table);
    }
    Ok(tables)
}

/// The file under each delimiter that spreadsheets use; the right one shows by its headings.
fn splittings(path: &Path) -> Result<Vec<Table>> {
    let remedy = |fault: Fault| fault!("list-not-utf8", fault);
    let text = text::read_string(path, MOST_BYTES, msg!("kind-class-list"))
        .map_err(|fault| if path.is_file() { remedy(fault) } else { fault })?;
    let split = |delimiter: u8| {
        let (mut reader, mut table) = (
            csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(text.as_bytes()),
            Table::new(),
        );
        for record in reader.records().flatten() {
            let row = record.position().map_or(0, |position| position.line() as usize - 1);
            record
                .iter()
                .enumerate()
                .for_each(|(column, cell)| add(&mut table, row, column, cell.trim().trim_matches('"')));
        }
        table
    };
    let mut tables = b",;\t|".map(split).to_vec();
    tables.sort_by_key(|table| {
        std::cmp::Reverse(Columns::find(table).map(|columns| table[&columns.row].len()))
    });
    Ok(tables)
}

struct Columns {
    row: usize,
    id: Option<usize>,
    name: Vec<usize>,
}

impl Columns {
    /// The first row with the most headings, since a title may stand above them.
    fn find(table: &Table) -> Option<Self> {
        let in_row = |(&row, cells): (&usize, &std::collections::BTreeMap<usize, String>)| {
            // A unit or a note in brackets, as in `Họ và tên (*)`, is no part of a heading.
            let headings: Vec<_> = cells
                .iter()
                .map(|(&column, cell)| (column, number_key(cell.split('(').next().unwrap_or_default())))
                .collect();
            let column = |wanted: &[&str]| {
                wanted
                    .iter()
                    .find_map(|wanted| headings.iter().find(|(_, heading)| heading == wanted))
                    .map(|(column, _)| *column)
            };
            let in_parts =
                NAME_PARTS.iter().find_map(|(first, second)| Some(vec![column(first)?, column(second)?]));
            let below =
                |column: usize| table.range(row + 1..).take(5).any(|(_, cells)| cells.contains_key(&column));
            // Vietnamese lists often merge one heading over a column of family names and one of given names.
            let whole = column(&NAME_HEADINGS).or(column(&["ten"])).map(|first| {
                (first..=first + usize::from(!cells.contains_key(&(first + 1)) && below(first + 1))).collect()
            });
            let columns =
                Self { row, id: column(&ID_HEADINGS), name: in_parts.or(whole).unwrap_or_default() };
            (columns.id.is_some() || !columns.name.is_empty()).then_some(columns)
        };
        table
            .iter()
            .take(50)
            .filter_map(in_row)
            .min_by_key(|columns| (columns.id.is_none(), columns.name.is_empty()))
    }
}
