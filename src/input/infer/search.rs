//! A cheapest-first search for the layouts that fit some tests, reading all of them side by side.
//!
//! The body of a repetition is built on its first row in each test, and tried on the other rows when it is left.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::example::{Example, is_number};
use super::layout::{Length, Part, Size};
use super::moves::{self, Move};
use super::walk::{Position, Walker};

/// Layouts that cost this much more than the cheapest are returned too, for their values to decide.
const SLACK: u32 = 4;
const MOST_LAYOUTS: usize = 12;
/// The most statements of a layout, and of a body at each depth.
const MOST_PARTS: [usize; 3] = [12, 6, 2];
const MOST_STATES: usize = 6000;
/// The search looks at this many lines, and at each line of the tests so many times more.
const MOST_WORK: (usize, usize) = (5_000_000, 60);
/// How many ways of reaching the same lines are followed further.
const MOST_WAYS: u8 = 4;

/// A block that is being built.
struct State<'a> {
    parts: Vec<Part>,
    positions: Vec<Position<'a>>,
    /// The repetition whose body this is, and the block in which that stands.
    outer: Option<(Length, Rc<State<'a>>)>,
}

/// The cheapest layouts with their costs, cheapest first.
pub fn layouts<'a>(examples: &[&'a Example<'a>]) -> Vec<(u32, Vec<Part>)> {
    let positions = examples.iter().map(|example| Position::start(example)).collect();
    let start = Rc::new(State { parts: Vec::new(), positions, outer: None });
    let mut work_left = MOST_WORK.0 + MOST_WORK.1 * examples.iter().map(|own| own.lines.len()).sum::<usize>();
    let (mut queue, mut added, mut states) = (BTreeMap::new(), 0, 0);
    let mut expand = |queue: &mut BTreeMap<_, _>, cost: u32, state: Rc<State<'a>>| {
        for (more, step) in state.moves() {
            added += 1;
            queue.insert((cost + more, added), (state.clone(), step));
        }
    };
    expand(&mut queue, 0, start);
    let (mut found, mut ways) = (Vec::<(u32, Vec<Part>)>::new(), HashMap::<_, u8>::default());
    while let Some(((cost, _), (state, step))) = queue.pop_first() {
        let has_enough =
            found.len() == MOST_LAYOUTS || found.first().is_some_and(|best| cost > best.0 + SLACK);
        if has_enough || work_left == 0 {
            break;
        }
        let mut walker = Walker::default();
        let next = state.after(step, &mut walker);
        work_left = work_left.saturating_sub(walker.work);
        let Some(next) = next else { continue };
        if next.outer.is_none() && next.positions.iter().all(|position| position.line().is_none()) {
            if !fits_anything(&next.parts, examples) {
                found.push((cost, next.parts));
            }
            continue;
        }
        let ways = ways.entry(next.progress()).or_default();
        // Past the limit only the moves that wait are tried, among them the open lengths.
        let is_affordable = states < MOST_STATES || next.is_in_open_repetition();
        if *ways < MOST_WAYS && is_affordable {
            (*ways, states) = (*ways + 1, states + 1);
            expand(&mut queue, cost, next.into());
        }
    }
    found
}

impl<'a> State<'a> {
    fn depth(&self) -> usize {
        self.outer.as_ref().map_or(0, |(_, outer)| outer.depth() + 1)
    }

    fn is_in_open_repetition(&self) -> bool {
        matches!(self.outer, Some((Length::Open, _))) && self.parts.len() <= 1
    }

    /// What decides how the search can go on from here.
    fn progress(&self) -> Vec<(Option<Length>, Vec<usize>)> {
        let mut progress = self.outer.as_ref().map_or_else(Vec::new, |(_, outer)| outer.progress());
        let lines = self.positions.iter().map(|position| position.at).collect();
        progress.push((self.outer.as_ref().map(|(length, _)| length.clone()), lines));
        progress
    }

    fn moves(&self) -> Vec<(u32, Move)> {
        let (depth, mut found) = (self.depth(), Vec::new());
        if depth > 0 && !self.parts.is_empty() {
            found.push((0, Move::Leave));
        }
        // Only a plain count has a body of several statements, and such a body starts with a line.
        let has_plain_count = match &self.outer {
            Some((Length::Given(size), _)) => matches!(size, Size::Plus(_, 0)),
            _ => true,
        };
        if self.parts.len() < if has_plain_count { MOST_PARTS[depth] } else { 1 } {
            found.extend(moves::lines(&self.positions));
            if depth == 0 || depth + 1 < MOST_PARTS.len() && !self.parts.is_empty() {
                found.extend(moves::repetitions(&self.positions, depth == 0));
            }
        }
        found
    }

    fn after(self: &Rc<Self>, step: Move, walker: &mut Walker<'a>) -> Option<Self> {
        match step {
            Move::Add(part) => self.with(part, walker),
            Move::Leave => {
                let (length, outer) = self.outer.as_ref()?;
                outer.with(Part::Repeat(length.clone(), self.parts.clone()), walker)
            }
            Move::Enter(length) => {
                let mut positions = Vec::new();
                for position in &self.positions {
                    if position.has_row(&length, 0)? {
                        let scope = [&position.scope[..], &[Some(1)]].concat();
                        positions.push(Position { scope, ..*position });
                    }
                }
                let outer = Some((length, self.clone()));
                (!positions.is_empty()).then_some(Self { parts: Vec::new(), positions, outer })
            }
        }
    }

    fn with(&self, part: Part, walker: &mut Walker<'a>) -> Option<Self> {
        let (mut positions, mut has_moved) = (Vec::new(), false);
        for before in &self.positions {
            let mut position = before.clone();
            walker.part(&part, &mut position, None)?;
            has_moved |= position.at > before.at;
            positions.push(position);
        }
        let is_likely = self.outer.is_some() || walker.has_likely_kinds();
        (has_moved && is_likely).then(|| Self {
            parts: [&self.parts[..], &[part]].concat(),
            positions,
            outer: self.outer.clone(),
        })
    }
}

/// Whether a layout only says "any lines of any words", for tests whose first line looks like the counts of a format.
fn fits_anything(parts: &[Part], examples: &[&Example]) -> bool {
    let is_loose = |part: &Part| matches!(part, Part::Kinds | Part::Line { list: Some(Length::Open), .. });
    let Some(Part::Repeat(Length::Open, body)) = parts.last() else { return false };
    let first_lines: Vec<_> = examples.iter().filter_map(|example| example.lines.first()).collect();
    let has_header =
        first_lines.iter().all(|line| line.width == first_lines[0].width && line.words().all(is_number));
    let is_whole = parts.len() == 1;
    body.iter().any(|part| is_loose(part) && (*part != Part::Kinds || is_whole)) && has_header
}
