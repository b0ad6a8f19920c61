//! Lists and repetitions that no count gives. They fit anything, so each is checked for a rule that it would lose.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::example::{Line, Unread, is_number};
use super::layout::Size;
use super::numbers::first_different;
use super::scope::{Draft, Scope, plus, range};
use super::table::{Table, extent, runs};
use super::words::nesting;
use crate::base::message::msg;

/// So many different lengths that rise with a value are not chance.
const ENOUGH: usize = 6;

/// The range of an open length. It is refused if it probably follows from a count that a test falls short of, or by
/// an unknown formula.
pub fn checked_range(table: &Table, scope: &Scope, draft: &mut Draft) -> Result<String, Unread> {
    let lengths = table.lengths();
    for (index, known) in scope.known.iter().enumerate() {
        // Tests that were typed by hand sometimes have a few values more than their count says.
        let surplus: Vec<_> =
            known.by_row().zip(&lengths).map(|(count, length)| length.saturating_sub(count)).collect();
        let (least, most) = extent(&surplus);
        let exact = surplus.iter().filter(|&&surplus| surplus == 0).count();
        if least == 0 && known.extent.0 < known.extent.1 && 3 * exact >= 2 * lengths.len() {
            let count = scope.size(Size::Plus(index, 0), draft);
            return Ok(format!("{count}..{}", plus(&count, most)));
        }
    }
    let mut counts: Vec<Vec<i64>> = scope.known.iter().map(|known| known.by_row().collect()).collect();
    counts.retain(|count| count.len() == lengths.len());
    // The count may have been taken for the first row.
    for column in table.columns() {
        let with_itself = |run: std::ops::Range<usize>| {
            column.integers[run].first().map_or(0, |count| count.saturating_add(1))
        };
        counts.push(runs(&table.ends).map(with_itself).collect());
    }
    for count in &counts {
        let (right, wrong): (Vec<_>, Vec<_>) =
            (0..lengths.len()).partition(|&run| count[run] == lengths[run]);
        let explained: Vec<_> = right.iter().map(|&run| lengths[run]).collect();
        if let Some(&run) = wrong.first()
            && right.len() >= 2 * wrong.len()
            && first_different(&explained, 1).len() > 1
        {
            return Err(Unread { place: table.starts[run].0, reason: msg!("infer-wrong-count") });
        }
    }
    for count in &counts {
        let mut pairs: Vec<_> = count.iter().zip(&lengths).collect();
        pairs.sort_unstable();
        pairs.dedup();
        if pairs.len() >= ENOUGH && pairs.windows(2).all(|two| two[0].0 < two[1].0 && two[0].1 < two[1].1) {
            return Err(Unread { place: table.starts[0].0, reason: msg!("infer-unknown-count") });
        }
    }
    if are_even(&lengths, scope.runs) {
        return Err(Unread { place: table.starts[0].0, reason: msg!("infer-even-rows") });
    }
    Ok(range(&lengths))
}

/// Whether lengths differ between tables, but never between the rows of one.
pub fn are_even(lengths: &[i64], ends: &[usize]) -> bool {
    let tables: Vec<_> = runs(ends).map(|run| &lengths[run]).filter(|rows| rows.len() > 1).collect();
    tables.iter().all(|rows| rows.iter().all(|&length| length == rows[0]))
        && tables.iter().any(|rows| rows[0] != tables[0][0])
}

/// The lines of an open list that is text. It refuses those whose words have an order that a spec would lose.
pub fn text_lines<'a>(table: &Table<'a>) -> Result<Option<Vec<Cow<'a, [u8]>>>, Unread> {
    if table.columns()[0].others.iter().all(|(_, word)| is_number(word)) {
        return Ok(None);
    }
    let lines: Vec<_> = table.starts.iter().map(|&(_, text)| Cow::Borrowed(text)).collect();
    let ends_in_number = |text: &Cow<[u8]>| {
        let words = Line { text, number: 0, width: 0 }.words();
        words.clone().next().map(is_number) == Some(false) && words.last().is_some_and(is_number)
    };
    let reason =
        nesting(&lines).or_else(|| lines.iter().all(ends_in_number).then(|| msg!("infer-text-and-number")));
    match (reason, table.starts.iter().max_by_key(|start| start.1.len())) {
        (Some(reason), Some(&(place, _))) => Err(Unread { place, reason }),
        _ => Ok(Some(lines)),
    }
}

/// Whether spaces are letters like any other, and do not just stand between words.
pub fn has_free_spaces(lines: &[Cow<[u8]>]) -> bool {
    lines.iter().any(|line| line.starts_with(b" ") || line.contains_str("  "))
}
