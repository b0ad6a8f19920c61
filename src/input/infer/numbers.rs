//! States what a column of numbers has in common: its bounds, its order and its relations to earlier values.
//!
//! A rule that is kept can only hide a bug, but one that is dropped can accuse a right program. So a rule that
//! statements often make is kept whenever the tests have it, and an unusual one once there are enough values.

use std::collections::BTreeSet;

use super::names::{Name, Role};
use super::scope::{Draft, Known, Scope, plus, written};
use super::table::{Table, extent, runs};

/// From so many values on, an unusual relation is not taken for chance.
const ENOUGH: usize = 6;
/// From so many different values on, it is not by chance that all are even or all are odd.
const ENOUGH_FOR_PARITY: usize = 10;
const LARGEST_SET: usize = 6;

/// One side of a range: an earlier value, plus a number.
struct Limit<'s, 'a> {
    known: &'s Known<'a>,
    offset: i64,
}

/// Where a value stands among the single values of its line.
#[derive(Clone, Copy)]
pub struct Seat {
    pub before: usize,
    pub of: usize,
}

impl Seat {
    pub const ALONE: Self = Self { before: 0, of: 1 };
}

/// What follows the name of an integer, such as `in 1..n distinct`.
pub fn integers(own: &mut Known, seat: Seat, scope: &Scope, draft: &mut Draft) -> String {
    let (values, (least, greatest)) = (own.values.clone(), own.extent);
    let [lows, highs] = [false, true].map(|upper| limits(own, upper, seat, scope, draft));
    own.over = lows.iter().flat_map(|low| low.known.over.iter().chain([&low.known.name])).copied().collect();
    own.under =
        highs.iter().flat_map(|high| high.known.under.iter().chain([&high.known.name])).copied().collect();
    draft.bits += bits(own, lows.first(), highs.first());

    let kind = format!("in {}..{}", side(least, &lows, false), side(greatest, &highs, true));
    if least == greatest {
        return kind;
    }
    exclude_equals(own, seat, scope, draft);
    let different = first_different(&values, ENOUGH_FOR_PARITY);
    if !own.is_size
        && different.len() >= ENOUGH_FOR_PARITY
        && least >= 0
        && values.iter().all(|value| value % 2 == least % 2)
    {
        draft.rules.push(format!("{} % 2 == {}", own.text, least % 2));
    }
    // Either zero had many chances to come up, or the other values are few and each came up often.
    let range = greatest.abs_diff(least);
    if least < 0 && greatest > 0 && values.len() as u64 / 3 > range && !values.contains(&0) {
        draft.rules.push(format!("{} != 0", own.text));
    } else if different.len() <= LARGEST_SET
        && values.len() >= 10 * different.len()
        && !scope.runs.is_empty()
        && !own.is_size
    {
        let gaps = (least..greatest).filter(|value| !different.contains(value));
        if range <= 2 * LARGEST_SET as u64 {
            draft.rules.extend(gaps.map(|gap| format!("{} != {gap}", own.text)));
        } else if lows.is_empty() && highs.is_empty() {
            *own = Known::opaque(own.name);
            let members: Vec<_> = different.iter().map(i64::to_string).collect();
            return format!("in {{{}}}{}", members.join(", "), order(&values, scope.runs));
        }
    }
    kind + &order(&values, scope.runs)
}

/// Adds the rules for a whole list: on its sum, and between it and an earlier list of the same length.
pub fn relate_list<'a>(name: Name, table: &'a Table, scope: &mut Scope<'a>, draft: &mut Draft) {
    let Some(values) = table.columns()[0].as_integers() else { return };
    let (least, greatest) = extent(values);
    let sums: Vec<_> = runs(&table.ends)
        .map(|run| values[run].iter().fold(0i64, |sum, &value| sum.saturating_add(value)))
        .collect();
    let (least_sum, most) = extent(&sums);
    let longest = extent(&table.lengths()).1;
    let is_sum = |known: &&Known| known.always(&sums, |own, sum| own == sum);
    if least < greatest && longest > 1 && sums.len() > 2 {
        // No random test happens to have a round sum as large as this.
        let is_round = most >= 1000 && most.to_string().trim_end_matches('0').len() == 1;
        if let Some(known) = scope.known.iter().find(is_sum) {
            draft.rules.push(format!("sum({name}) == {}", known.text));
        } else if least_sum == most {
            draft.rules.push(format!("sum({name}) == {}", written(most)));
        } else if is_round && most < greatest.saturating_mul(longest) {
            draft.rules.push(format!("sum({name}) <= {}", written(most)));
        }
    }
    for (other, earlier) in
        scope.lists.iter().filter(|list| list.1.ends == table.ends && values.len() >= ENOUGH)
    {
        let earlier = &earlier.columns()[0].integers;
        let always = |holds: fn(&i64, &i64) -> bool| earlier.iter().zip(values).all(|(a, b)| holds(a, b));
        let signs = [
            ("<", always(i64::lt)),
            (">", always(i64::gt)),
            ("<=", always(i64::le)),
            (">=", always(i64::ge)),
        ];
        let overlap = extent(earlier).1 >= least && extent(earlier).0 <= greatest;
        if let Some((sign, _)) = signs.into_iter().find(|sign| sign.1 && overlap) {
            let index = draft.names.add(Role::Index);
            draft.rules.push(format!("{other}[{index}] {sign} {name}[{index}]"));
        }
    }
    scope.lists.push((name, table));
}

/// The words for an order that each run has, such as ` sorted distinct`.
pub fn order<T: Ord + Copy>(values: &[T], ends: &[usize]) -> String {
    let mut runs = runs(ends).map(|run| &values[run]).filter(|run| run.len() > 1);
    if runs.clone().next().is_none() {
        return String::new();
    }
    let direction = if runs.clone().all(<[T]>::is_sorted) {
        " sorted"
    } else if runs.clone().all(|run| run.iter().rev().is_sorted()) {
        " descending"
    } else {
        ""
    };
    format!("{direction}{}", if runs.all(is_distinct) { " distinct" } else { "" })
}

pub fn is_distinct<T: Ord + Copy>(values: &[T]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

/// The different values, as far as one more than `most`.
pub fn first_different<T: Ord + Clone>(values: &[T], most: usize) -> BTreeSet<T> {
    let mut different = BTreeSet::new();
    for value in values {
        if !different.contains(value) && different.insert(value.clone()) && different.len() > most {
            break;
        }
    }
    different
}

/// The earlier values that bound a column on one side, without those that its other bounds imply.
fn limits<'s, 'a>(
    own: &Known,
    upper: bool,
    seat: Seat,
    scope: &'s Scope<'a>,
    draft: &Draft,
) -> Vec<Limit<'s, 'a>> {
    let (values, sign) = (&own.values[..], if upper { 1 } else { -1 });
    let mut found: Vec<Limit> = Vec::new();
    for (distance, known) in scope.known.iter().rev().enumerate() {
        let role = draft.names.role(known.name);
        let is_size = known.is_size || role == Role::Text;
        let is_enough = known.values.len() >= ENOUGH;
        let is_likely = match (role, known.is_in_same_row()) {
            (Role::Index, _) => upper && is_enough && known.is_in_same_row() && !own.is_size,
            (Role::Cases, _) => false,
            (_, false) if is_size => upper,
            (_, false) => is_enough || upper && known.values.len() > 2,
            (_, true) if own.is_size && is_size => is_enough,
            (_, true) if own.is_size || is_size => is_enough || upper == is_size,
            (_, true) => is_enough || distance == 0 && (!upper || seat.of <= 2 || descends(scope, seat, own)),
        };
        let holds = |offset: i64| {
            known.always(values, |limit, value| (limit + i128::from(offset) - value) * i128::from(sign) >= 0)
        };
        if !is_likely || !holds(0) {
            continue;
        }
        let is_strict = (is_enough || is_size && upper && !known.is_in_same_row()) && holds(-sign);
        let limit = Limit { known, offset: if is_strict { -sign } else { 0 } };
        let follows_from_numbers = if upper {
            own.extent.1 <= known.extent.0.saturating_add(limit.offset)
        } else {
            own.extent.0 >= known.extent.1.saturating_add(limit.offset)
        };
        let implies = |other: &Limit| {
            (other.offset != 0 || !is_strict || other.known.extent != known.extent)
                && if upper { &other.known.under } else { &other.known.over }.contains(&known.name)
        };
        // A row's number never exceeds the count of rows.
        let follows_from_index = found.iter().any(|other| {
            draft.names.role(other.known.name) == Role::Index
                && known.always(&other.known.values, |own, index| {
                    index + i128::from(other.offset) <= own + i128::from(limit.offset)
                })
        });
        if !follows_from_numbers && !follows_from_index && !found.iter().any(implies) {
            found.push(limit);
        }
    }
    found
}

/// Whether the values of the line so far have never risen.
fn descends(scope: &Scope, seat: Seat, own: &Known) -> bool {
    let earlier = &scope.known[scope.known.len() - seat.before..];
    earlier.len() > 1 && earlier.iter().all(|known| known.always(&own.values, |limit, value| value <= limit))
}

/// One side of a range. The number is left out where a limit implies it.
fn side(number: i64, limits: &[Limit], upper: bool) -> String {
    let implies = |limit: &Limit| {
        let (least, greatest) = limit.known.extent;
        if upper {
            greatest.saturating_add(limit.offset) <= number
        } else {
            least.saturating_add(limit.offset) >= number
        }
    };
    let mut terms: Vec<_> = limits.iter().rev().map(|limit| plus(&limit.known.text, limit.offset)).collect();
    if !limits.iter().any(implies) {
        terms.push(written(number));
    }
    match &terms[..] {
        [only] => only.clone(),
        _ => format!("{}({})", if upper { "min" } else { "max" }, terms.join(", ")),
    }
}

/// Requires `a != b` of two values of a row that are never equal, though they lie in much the same range.
fn exclude_equals(own: &Known, seat: Seat, scope: &Scope, draft: &mut Draft) {
    for (distance, known) in scope.known.iter().rev().enumerate() {
        if !known.is_in_same_row() || known.is_size || own.is_size {
            continue;
        }
        let is_near = distance < seat.before || distance == 0 && seat.of == 1;
        let is_related = own.under.contains(&known.name) || own.over.contains(&known.name);
        let share_a_size = own.under.iter().any(|size| known.under.contains(size));
        let width = |(least, greatest): (i64, i64)| greatest as f64 - least as f64;
        let overlap = width((own.extent.0.max(known.extent.0), own.extent.1.min(known.extent.1)));
        if matches!(draft.names.role(known.name), Role::Value | Role::InRow)
            && !is_related
            && (share_a_size || is_near && own.values.len() >= ENOUGH)
            && 2.0 * overlap >= width(own.extent).max(width(known.extent))
            && known.always(&own.values, |other, value| other != value)
        {
            draft.rules.push(format!("{} != {}", known.text, own.text));
        }
    }
}

fn bits(own: &Known, low: Option<&Limit>, high: Option<&Limit>) -> f64 {
    let (least, greatest) = extent(&own.values);
    let (mut lows, mut highs) = (low.map(|low| low.known.by_row()), high.map(|high| high.known.by_row()));
    let of_row = |_| {
        let low = lows.as_mut().and_then(Iterator::next).map_or(least, |low| low.max(least));
        let high = highs.as_mut().and_then(Iterator::next).map_or(greatest, |high| high.min(greatest));
        (high.abs_diff(low) as f64 + 1.0).log2()
    };
    (0..own.values.len()).map(of_row).sum()
}
