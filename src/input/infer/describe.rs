//! Writes the statements for a layout, from the values that the tests have in it.

use std::hash::BuildHasher;

use bstr::ByteSlice;
use foldhash::fast::FixedState;

use super::example::{Unread, integer};
use super::layout::{Length, Part, Size};
use super::names::Role;
use super::numbers::Seat;
use super::scope::{Draft, Known, Scope, plus, range};
use super::table::{Column, Data, Table, ends_within, runs};
use super::words::{Strings, Words, quoted};
use super::{graph, numbers, open, words};
use crate::base::message::msg;

/// What a further item adds to [`Draft::bits`], so that columns are split only where that explains the values.
const ITEM_BITS: f64 = 24.0;

/// The text of a spec, and about how many bits the tests take given that.
pub fn spec(parts: &[Part], tests: &Table) -> Result<(String, f64), Unread> {
    let mut draft = Draft::default();
    let mut lines = draft.block(parts, tests, &mut Scope::outermost(tests.rows))?;
    if !draft.rules.is_empty() {
        lines.push(format!("require {}", draft.rules.join(", ")));
    }
    if !draft.totals.is_empty() {
        lines.push(draft.totals.join(", "));
    }
    Ok((draft.names.fill_in(&(lines.join("\n") + "\n")), draft.bits))
}

impl Draft {
    fn block<'a>(
        &mut self,
        parts: &[Part],
        table: &'a Table,
        scope: &mut Scope<'a>,
    ) -> Result<Vec<String>, Unread> {
        let mut lines = Vec::new();
        for (index, (part, data)) in parts.iter().zip(&table.parts).enumerate() {
            match (part, data) {
                (Part::Line { values: count, list, wraps }, Data::Line(columns, values)) => {
                    let (columns, last) = columns.split_at(*count);
                    let mut items = self.values(columns, &parts[index..], scope)?;
                    if let Some(length) = list {
                        items.push(self.list(length, values, columns.is_empty(), scope)?);
                    }
                    items.extend(self.values(last, &parts[index + 1..], scope)?);
                    if *wraps {
                        let skipped = usize::from(!columns.is_empty());
                        items.iter_mut().skip(skipped).for_each(|item| *item += " wrapped");
                    }
                    lines.push(format!("line {}", items.join(", ")));
                }
                (Part::Repeat(length, body), Data::Repeat(rows)) => {
                    lines.extend(self.repeat(length, body, rows, scope)?)
                }
                (_, Data::Kinds(kinds)) => lines.extend(self.kinds(kinds, scope)?),
                _ => unreachable!("a table is made for its layout"),
            }
        }
        Ok(lines)
    }

    /// The single values of a line. `later` holds the parts that may use them as counts.
    fn values<'a>(
        &mut self,
        columns: &'a [Column],
        later: &[Part],
        scope: &mut Scope<'a>,
    ) -> Result<Vec<String>, Unread> {
        let mut items = Vec::new();
        for (before, column) in columns.iter().enumerate() {
            let index = scope.known.len();
            let is_size = later.iter().any(|part| part.counts_by(index));
            let counts_cases = |part: &Part| match part {
                Part::Repeat(Length::Given(Size::Plus(count, 0)), body) => *count == index && body.len() > 1,
                _ => false,
            };
            let role = if columns.len() == 1 && later.iter().any(counts_cases) {
                Role::Cases
            } else if is_size {
                Role::Size
            } else if scope.runs.is_empty() {
                Role::Value
            } else {
                Role::InRow
            };
            let (item, known) = self.item(column, role, "", Seat { before, of: columns.len() }, scope)?;
            if is_size && !scope.runs.is_empty() {
                scope.limit_total(&known.text, &known.values, self);
            }
            items.push(item);
            scope.known.push(known);
        }
        Ok(items)
    }

    /// One item, with `brackets` after its name if it is a list.
    fn item<'a>(
        &mut self,
        column: &'a Column,
        role: Role,
        brackets: &str,
        seat: Seat,
        scope: &Scope<'a>,
    ) -> Result<(String, Known<'a>), Unread> {
        self.bits += ITEM_BITS;
        let is_size = matches!(role, Role::Size | Role::Cases);
        if let Some(values) = column.as_integers()
            && (is_size || !words::are_digit_strings(values, scope, self))
        {
            let mut known = Known::new(self.names.add(role), values);
            known.is_size = is_size;
            let kind = numbers::integers(&mut known, seat, scope, self);
            return Ok((format!("{}{brackets} {kind}", known.name), known));
        }
        match words::describe(column, scope, self)? {
            Words::Value(kind) => {
                let name = self.names.add(role);
                Ok((format!("{name}{brackets} {kind}"), Known::opaque(name)))
            }
            Words::Strings(strings)
                if brackets.is_empty()
                    && open::are_even(&strings.lengths, scope.runs)
                    && strings.size.is_none() =>
            {
                Err(Unread { place: column.place, reason: msg!("infer-even-rows") })
            }
            Words::Strings(strings) => Ok(self.string(strings, brackets, scope)),
        }
    }

    fn string<'a>(&mut self, strings: Strings, brackets: &str, scope: &Scope) -> (String, Known<'a>) {
        let (name, kind) = (self.names.add(Role::Text), strings.kind(false));
        if strings.size == Some(Size::Fixed(1)) && brackets.is_empty() {
            return (format!("{name} {kind}"), Known::opaque(name));
        }
        let item = format!("{name}{brackets}[{}] {kind}", strings.length(scope, self));
        if strings.size.is_some() {
            return (item, Known::opaque(name));
        }
        let has_spaces = strings.has_spaces();
        let mut known = Known::new(name, strings.lengths);
        known.text = format!("len({name})");
        if !brackets.is_empty() {
            // Each word takes a space too, and a program's buffer may hold no longer line than the tests have.
            let with_space: Vec<_> = known.values.iter().map(|length| length + 1).collect();
            scope.limit_total(&plus(&known.text, 1), &with_space, self);
        } else if !has_spaces {
            scope.limit_total(&known.text, &known.values, self);
        }
        (item, known)
    }

    fn list<'a>(
        &mut self,
        length: &Length,
        table: &'a Table,
        is_alone: bool,
        scope: &mut Scope<'a>,
    ) -> Result<String, Unread> {
        if *length == Length::Open
            && is_alone
            && let Some(lines) = open::text_lines(table)?
            && open::has_free_spaces(&lines)
        {
            let strings = Strings::of(&lines, scope, self);
            if !strings.is_plain() {
                return Err(Unread { place: table.columns()[0].place, reason: msg!("infer-odd-letters") });
            }
            self.bits += strings.bits();
            return Ok(self.string(strings, "", scope).0);
        }
        let (column, count) = (&table.columns()[0], self.length(length, table, scope)?);
        let (mut inner, index) = scope.numbered_inside(table, self);
        if !matches!(length, Length::Given(_)) {
            inner.known.pop();
        } else if let Some(kind) = column.as_integers().and_then(|values| permutation(values, &table.ends)) {
            self.bits += 0.8
                * runs(&table.ends)
                    .map(|run| run.len() as f64 * (run.len().max(1) as f64).log2())
                    .sum::<f64>();
            return Ok(format!("{}[{count}] {kind}", self.names.add(Role::List)));
        }
        let (mut item, known) = self.item(column, Role::List, &format!("[{count}]"), Seat::ALONE, &inner)?;
        if index.is_in(&item) {
            item = item.replacen('[', &format!("[{index} in 1.."), 1);
        }
        if matches!(length, Length::Given(_))
            && !known.values.is_empty()
            && column.as_integers().is_some_and(|values| values == &known.values[..])
        {
            numbers::relate_list(known.name, table, scope, self);
        }
        if let Length::Until(end) = length {
            self.exclude_end(&[known], end);
            item += &format!(" until {}", literals(end));
        }
        Ok(item)
    }

    fn length(&mut self, length: &Length, table: &Table, scope: &Scope) -> Result<String, Unread> {
        match length {
            Length::Given(size) => Ok(scope.size(*size, self)),
            Length::Open => open::checked_range(table, scope, self),
            _ => Ok(range(&table.lengths())),
        }
    }

    /// Keeps a row from looking like the words that close its repetition.
    fn exclude_end(&mut self, row: &[Known], end: &[String]) {
        let Some(end) = end.iter().map(|word| integer(word.as_bytes())).collect::<Option<Vec<_>>>() else {
            return;
        };
        let may_be = |(known, end): (&Known, &i64)| {
            !known.values.is_empty() && (known.extent.0..=known.extent.1).contains(end)
        };
        if row.len() < end.len() || !row.iter().zip(&end).all(may_be) {
            return;
        }
        let differences: Vec<_> = row.iter().zip(&end).map(|(known, &end)| plus(&known.text, -end)).collect();
        let rule = match &end[..] {
            [only] => format!("{} != {only}", row[0].text),
            _ => {
                differences.iter().map(|term| format!("({term})^2")).collect::<Vec<_>>().join(" + ") + " != 0"
            }
        };
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
    }

    fn repeat<'a>(
        &mut self,
        length: &Length,
        body: &[Part],
        table: &'a Table,
        scope: &Scope<'a>,
    ) -> Result<Vec<String>, Unread> {
        let (mut inner, index) = scope.numbered_inside(table, self);
        let is_row = matches!(body, [Part::Line { list: None, wraps: false, .. }]);
        if let Length::Given(count) = *length {
            if is_row && let Some(start) = graph::statement(table, count, scope, self) {
                inner.known.pop();
                self.bits += 2.0 * ITEM_BITS;
                let items = self.values(&table.columns()[2..], &[], &mut inner)?;
                return Ok(vec![[vec![start], items].concat().join(", ")]);
            }
            if let Some(grid) = self.grid(count, body, table, scope, &inner)? {
                return Ok(vec![grid]);
            }
        } else {
            // Only a counted repetition can name its rows, so no bound may use the number.
            inner.known[scope.known.len()] = Known::opaque(index);
        }
        let (mut head, rules) = (self.length(length, table, scope)?, self.rules.len());
        let lines = self.block(body, table, &mut inner)?;
        if lines.iter().chain(&self.rules[rules..]).any(|line| index.is_in(line)) {
            head = format!("{index} in 1..{head}");
        }
        if is_row
            && !lines[0].replace(" distinct letters", "").contains(" distinct")
            && has_distinct_rows(table)
        {
            head += " distinct";
        }
        if let Length::Until(end) = length {
            self.exclude_end(&inner.known[scope.known.len() + 1..], end);
            head += &format!(" until {}", literals(end));
        }
        Ok(match &lines[..] {
            [first, rest @ ..] if body.len() == 1 => [&[format!("repeat {head}: {first}")], rest].concat(),
            _ => [format!("repeat {head}:")]
                .into_iter()
                .chain(lines.iter().map(|line| format!("    {line}")))
                .collect(),
        })
    }

    /// A `grid` statement, if the rows are lists or strings of one length, with no rule for a single row.
    fn grid<'a>(
        &mut self,
        count: Size,
        body: &[Part],
        table: &'a Table,
        scope: &Scope<'a>,
        inner: &Scope<'a>,
    ) -> Result<Option<String>, Unread> {
        let (bits, is_outer) =
            (self.bits, |size: &Size| size.operands().iter().all(|&at| at < scope.known.len()));
        let (width, kind) = match (body, &table.parts[0]) {
            (
                [Part::Line { values: 0, list: Some(Length::Given(width)), wraps: false }],
                Data::Line(_, cells),
            ) if is_outer(width) => {
                let Some(values) = cells.columns()[0].as_integers() else { return Ok(None) };
                let grids = ends_within(&table.ends, &cells.ends);
                self.limit_cells(count, *width, scope);
                if numbers::order(values, &cells.ends) != numbers::order(values, &grids) {
                    return Ok(None);
                }
                let mut within = inner.inside(cells);
                within.known.pop();
                let within = Scope { runs: &grids, ..within };
                let mut known = Known::new(self.names.add(Role::Grid), values);
                let kind = numbers::integers(&mut known, Seat::ALONE, &within, self);
                (*width, (known.name, permutation(values, &grids).unwrap_or(kind)))
            }
            ([Part::Line { values: 1, list: None, .. }], Data::Line(columns, _))
                if columns[0]
                    .as_integers()
                    .is_none_or(|values| words::are_digit_strings(values, inner, self)) =>
            {
                match words::describe(&columns[0], inner, self)? {
                    Words::Strings(strings)
                        if strings.suit_a_grid()
                            && let Some(width) = strings.size.filter(is_outer) =>
                    {
                        self.limit_cells(count, width, scope);
                        (width, (self.names.add(Role::Grid), strings.kind(true)))
                    }
                    _ => {
                        self.bits = bits;
                        return Ok(None);
                    }
                }
            }
            _ => return Ok(None),
        };
        self.bits += ITEM_BITS;
        Ok(Some(format!(
            "grid {}[{}][{}] {}",
            kind.0,
            scope.size(count, self),
            scope.size(width, self),
            kind.1
        )))
    }

    fn limit_cells(&mut self, rows: Size, width: Size, scope: &Scope) {
        if let (Size::Plus(rows, _), Size::Plus(width, _)) = (rows, width) {
            scope.limit_product(rows, width, self);
        }
    }

    fn kinds<'a>(&mut self, kinds: &'a [(&[u8], Table)], scope: &Scope<'a>) -> Result<Vec<String>, Unread> {
        let mut sorted: Vec<_> = kinds.iter().collect();
        sorted.sort_by_key(|kind| kind.0);
        let mut lines = vec!["one of:".to_string()];
        for (word, table) in sorted {
            self.bits += ITEM_BITS + table.rows as f64 * (kinds.len() as f64).log2();
            let items = self.values(table.columns(), &[], &mut scope.inside(table))?;
            let word = literals(&[word.to_str_lossy().into_owned()]);
            lines.push(format!("    line {}", [vec![word], items].concat().join(", ")));
        }
        Ok(lines)
    }
}

/// Fixed words, as a spec writes them.
fn literals(words: &[String]) -> String {
    let literal =
        |word: &String| if integer(word.as_bytes()).is_some() { Some(word.clone()) } else { quoted(word) };
    words.iter().filter_map(literal).collect::<Vec<_>>().join(" ")
}

fn permutation(values: &[i64], ends: &[usize]) -> Option<String> {
    let first = i64::from(!values.contains(&0));
    let fills = |run: std::ops::Range<usize>| {
        values[run.clone()].iter().all(|value| (first..first + run.len() as i64).contains(value))
    };
    if !runs(ends).all(fills) {
        return None;
    }
    numbers::order(values, ends)
        .strip_suffix(" distinct")
        .map(|order| format!("permutation{}{order}", if first == 0 { " from 0" } else { "" }))
}

/// Whether the rows of each run differ.
fn has_distinct_rows(table: &Table) -> bool {
    let mut hashes = vec![0; table.rows];
    for column in table.columns() {
        hashes
            .iter_mut()
            .zip(&column.integers)
            .for_each(|(hash, value)| *hash = FixedState::default().hash_one((*hash, value)));
        column
            .others
            .iter()
            .for_each(|&(row, word)| hashes[row] = FixedState::default().hash_one((hashes[row], word)));
    }
    numbers::order(&hashes, &table.ends).ends_with("distinct")
}
