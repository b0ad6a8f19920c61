//! What may come next in a layout, and what each choice costs. The usual formats are the cheap ones.

use super::example::{Line, is_number};
use super::layout::{Length, Part, Size};
use super::walk::Position;

const LINE: u32 = 10;
const REPEAT: u32 = 4;
const KINDS: u32 = 5;
const UNTIL: u32 = 8;
const WRAPS: u32 = 25;
/// An open length fits anything, so several more statements are better if they explain it.
const OPEN: u32 = 45;
/// A line with more values than this is a list.
const MOST_VALUES: usize = 8;
/// The most values that stand before a list on its line.
const MOST_BEFORE_LIST: usize = 3;
/// The most words of a line that holds a name and then numbers.
const LONGEST_NAMED_LINE: usize = 30;
/// Counts are looked for among so many of the first values, and as many of the latest.
const OPERANDS: usize = 5;

pub enum Move {
    Add(Part),
    /// Starts the body of a repetition.
    Enter(Length),
    Leave,
}

/// The lines that could stand at all of these positions.
pub fn lines(positions: &[Position]) -> Vec<(u32, Move)> {
    let next: Vec<_> = positions.iter().filter_map(Position::line).collect();
    let Some(&first) = next.first() else { return Vec::new() };
    let (width, scope) = (first.width as usize, positions[0].scope.len());
    let is_even = next.iter().all(|line| line.width == first.width);
    let mut found = vec![(KINDS, Part::Kinds), (OPEN, Part::list(0, Length::Open))];
    if is_even && width <= MOST_VALUES {
        found.push((width as u32, Part::values(width)));
    } else if is_even {
        found.push((MOST_VALUES as u32, Part::list(0, Length::Given(Size::Fixed(width)))));
    }
    if next.iter().all(|&line| is_labelled_list(line)) {
        found.push((OPEN - KINDS, Part::list(1, Length::Open)));
    }
    if let Some(last) = numbers_after_text(first)
        && next.iter().all(|&line| numbers_after_text(line) == Some(last))
    {
        found.push((OPEN - 2 * KINDS, Part::list(0, Length::Before(last))));
    }
    for values in 0..=MOST_BEFORE_LIST {
        for (cost, size) in sizes(scope + values) {
            // A value before a list is usually its count. Any other might be split off the list by chance.
            let is_split = values > 0 && size.operands().iter().all(|&at| at < scope);
            let (cost, list) =
                (2 + cost + values as u32 + if is_split { 3 } else { 0 }, Some(Length::Given(size)));
            if matches!(size, Size::Plus(_, 0)) || matches!(size, Size::Product(..) | Size::Twice(_)) {
                // A count stays on a line of its own where every test has it so.
                let cost = cost + WRAPS + LINE * values.min(1) as u32 * 2;
                found.push((cost, Part::Line { values, list: list.clone(), wraps: true }));
            }
            found.push((cost, Part::Line { values, list, wraps: false }));
        }
    }
    if !is_even {
        let wrapped = |values| (WRAPS + values as u32, Part::Line { values, list: None, wraps: true });
        found.extend((2..=MOST_VALUES).map(wrapped));
        if let Some(end) = first.words().last().filter(|word| closes_lists(word)) {
            let end = vec![String::from_utf8_lossy(end).into_owned()];
            found.push((UNTIL, Part::list(0, Length::Until(end))));
        }
    }
    found.into_iter().map(|(cost, part)| (LINE + cost, Move::Add(part))).collect()
}

/// The repetitions that could start at all of these positions. Only an `outermost` one may run to the end.
pub fn repetitions(positions: &[Position], outermost: bool) -> Vec<(u32, Move)> {
    let mut found = Vec::new();
    for (cost, size) in sizes(positions[0].scope.len()) {
        let fits = |at: &Position| size.value(&at.scope).is_some_and(|count| count <= at.rest().len() + 1);
        // Rows for a sum are two repetitions, each with bounds of its own.
        if !matches!(size, Size::Sum(..)) && positions.iter().all(fits) {
            found.push((cost, Length::Given(size)));
        }
    }
    let alike = |at: &Position| at.rest().iter().take_while(|line| line.width == at.rest()[0].width).count();
    if let Some(count) = shared(positions, alike).filter(|&count| count >= 3) {
        found.push((2 * LINE, Length::Given(Size::Fixed(count))));
    }
    if outermost {
        if let Some(count) = shared(positions, |at| at.rest().len()).filter(|&count| count >= 3) {
            found.push((2 * LINE + 1, Length::Given(Size::Fixed(count))));
        }
        found.push((OPEN, Length::Open));
    }
    let last = shared(positions, |at| {
        at.rest().last().map(|line| line.words().take(MOST_VALUES).collect::<Vec<_>>())
    });
    if let Some(Some(words)) = last
        && words.iter().all(|word| closes_lists(word) || word.iter().all(u8::is_ascii_alphabetic))
    {
        let words = words.iter().map(|word| String::from_utf8_lossy(word).into_owned());
        found.push((UNTIL + LINE, Length::Until(words.collect())));
    }
    found.into_iter().map(|(cost, length)| (REPEAT + cost, Move::Enter(length))).collect()
}

/// The counts that a scope of this size can give.
fn sizes(scope: usize) -> Vec<(u32, Size)> {
    let operands: Vec<_> =
        (0..scope).filter(|&index| index < OPERANDS || index + OPERANDS >= scope).collect();
    let mut sizes = Vec::new();
    for &a in &operands {
        sizes.extend([(0, Size::Plus(a, 0)), (2, Size::Plus(a, -1)), (10, Size::Plus(a, 1))]);
        sizes.extend([(5, Size::Twice(a)), (7, Size::Product(a, a))]);
        for &b in operands.iter().filter(|&&b| b > a) {
            sizes.extend([(6, Size::Product(a, b)), (7, Size::Sum(a, b))]);
            sizes.extend([(9, Size::Difference(a, b, 0)), (10, Size::Difference(a, b, 1))]);
        }
    }
    sizes
}

/// What all positions have in common, if they do.
fn shared<'a, T: PartialEq>(positions: &[Position<'a>], of: impl Fn(&Position<'a>) -> T) -> Option<T> {
    let first = of(&positions[0]);
    positions[1..].iter().all(|position| of(position) == first).then_some(first)
}

fn closes_lists(word: &[u8]) -> bool {
    matches!(word, b"0" | b"-1" | b"#" | b"*" | b"." | b"$" | b"-999" | b"-9999")
}

/// How many numbers end a line that starts with text, such as a name.
fn numbers_after_text(line: Line) -> Option<usize> {
    let words: Vec<_> = line.words().take(LONGEST_NAMED_LINE + 1).collect();
    let numbers = words.iter().rev().take_while(|word| is_number(word)).count();
    ((1..words.len().min(MOST_VALUES)).contains(&numbers)
        && words.len() <= LONGEST_NAMED_LINE
        && !is_number(words[0]))
    .then_some(numbers)
}

fn is_labelled_list(line: Line) -> bool {
    line.width > 1 && line.words().take(MOST_VALUES).enumerate().all(|(at, word)| is_number(word) == (at > 0))
}
