//! Reads candidate numbers and names from a workbook or a CSV file.

use std::collections::{BTreeMap, HashMap, HashSet};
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
/// How the lines below a list begin: a total, or the title of whoever signs.
const CLOSINGS: [&str; 14] = [
    "giaovien",
    "gvcn",
    "gvbm",
    "hieutruong",
    "nguoilap",
    "giamthi",
    "giamkhao",
    "tongso",
    "tongcong",
    "danhsach",
    "teacher",
    "signature",
    "signed",
    "total",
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
    let id_and_name = |row: &Row| {
        let name: Vec<_> = columns.name.iter().filter_map(|column| row.get(column).cloned()).collect();
        (columns.id.and_then(|column| row.get(&column).cloned()), (!name.is_empty()).then(|| name.join(" ")))
    };
    // The headings may come again on each printed page.
    let below = rows.range(columns.row + 1..).filter(|(_, row)| **row != rows[&columns.row]);
    let below: Vec<_> = below.map(|(number, row)| (number, id_and_name(row))).collect();
    let words = |text: &str| text.split(' ').count();
    let id_lengths: HashSet<_> =
        below.iter().filter_map(|(_, (id, name))| name.as_ref().and(id.as_deref()).map(words)).collect();
    let (mut listed, mut seen, mut is_closed) = (Vec::new(), HashMap::new(), false);
    for (number, (id, name)) in below {
        let is_whole = id.is_some() && name.is_some();
        // A title across the table stands in the column of numbers, but does not look like them.
        let is_title = name.is_none()
            && !id_lengths.is_empty()
            && id.as_deref().is_some_and(|id| words(id) > 1 && !id_lengths.contains(&words(id)));
        let has_number = id.is_some();
        let Some(id) = id.or(name.clone()) else { continue };
        // Under a closing line stands the name of whoever signs.
        is_closed = !is_whole && (is_closing(&id) || is_closed && !has_number && columns.id.is_some());
        if is_closed || is_title {
            continue;
        }
        if let Some(first) = seen.insert(id.to_lowercase(), number) {
            return Err(fault!("list-repeats-number", path, id, first = first + 1, second = *number + 1));
        }
        listed.push(Listed { id, name });
    }
    if listed.is_empty() { Err(fault!("list-empty", path)) } else { Ok(listed) }
}

fn is_closing(text: &str) -> bool {
    let keys: Vec<_> = text.split(' ').map(number_key).collect();
    let is_date = keys.iter().any(|key| key == "ngay")
        && (keys.iter().any(|key| key == "thang") || text.contains(char::is_numeric));
    is_date || (1..=keys.len().min(2)).any(|count| CLOSINGS.contains(&keys[..count].concat().as_str()))
}

/// The cells that are not empty, by row and column.
type Table = BTreeMap<usize, Row>;
type Row = BTreeMap<usize, String>;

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
        let mut long_cells = Vec::new();
        for record in reader.records().flatten() {
            let (row, start) =
                record.position().map_or((0, 0), |at| (at.line() as usize - 1, at.byte() as usize));
            for (column, cell) in record.iter().enumerate() {
                add(&mut table, row, column, cell.trim().trim_matches('"'));
                if cell.trim_end().contains('\n') {
                    let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
                    let is_closed = text.get(start..).is_some_and(|rest| rest.contains(&quoted));
                    long_cells.push((row, column, is_closed, cell.contains(char::from(delimiter))));
                }
            }
        }
        // A cell may run over several lines, but one whose quote is left open swallows the rows below it.
        let columns = Columns::find(&table);
        let swallowing = long_cells.into_iter().find(|&(row, column, is_closed, has_delimiter)| {
            let is_read =
                |own: &Columns| row > own.row && (own.id == Some(column) || own.name.contains(&column));
            !is_closed || has_delimiter && columns.as_ref().is_some_and(is_read)
        });
        (columns.map(|columns| table[&columns.row].len()), table, swallowing.map(|(row, ..)| row + 1))
    };
    let mut tables = b",;\t|".map(split);
    tables.sort_by_key(|(headings, ..)| std::cmp::Reverse(*headings));
    if let (_, _, Some(line)) = tables[0] {
        return Err(fault!("list-open-quote", path, line));
    }
    Ok(tables.into_iter().map(|(_, table, _)| table).collect())
}

struct Columns {
    row: usize,
    id: Option<usize>,
    name: Vec<usize>,
}

impl Columns {
    /// The first row with the most headings, since a title may stand above them.
    fn find(table: &Table) -> Option<Self> {
        let in_row = |(&row, cells): (&usize, &Row)| {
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
            // A class or a date of birth is no given name.
            let below = |column: usize| {
                table
                    .range(row + 1..)
                    .take(5)
                    .find_map(|(_, row)| row.get(&column))
                    .is_some_and(|cell| !cell.contains(char::is_numeric))
            };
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
