//! The changes that are made to an input whose structure is known.

use bstr::ByteSlice;

use super::constants::Constants;
use super::draft::{Draft, List, Part, Wish, variables_in};
use super::patterns;
use super::writer::DraftWriter;
use crate::input::expr::{Expr, Id};
use crate::input::generate::Random;
use crate::input::model::{Form, Variable, each_repeat};
use crate::input::shrink::Parsed;

/// How often to start again when the result is invalid or unchanged.
const ATTEMPTS: usize = 4;
/// A draft takes some 60 bytes for each cell, so larger inputs are left as they are.
const MOST_CELLS: usize = 3_000_000;

/// One random change to an input, made of a few edits.
#[derive(Clone, Copy)]
pub struct Mutation<'a> {
    pub seed: u64,
    pub constants: &'a Constants,
    /// Another input of the same spec, to take rows and columns from.
    pub donor: Option<&'a Parsed>,
    /// Whether edits change whole columns and long runs of rows, as suits a large input, and not single ones.
    pub sweeping: bool,
}

struct Editor<'a> {
    mutation: Mutation<'a>,
    variables: &'a [Variable],
    /// The input's variables that are not sizes, and the lengths of the lists that can change.
    contents: Vec<Id>,
    lengths: Vec<Id>,
    random: Random,
}

impl Mutation<'_> {
    /// A valid input that differs from `input`, if a few attempts find one.
    pub fn of(self, input: &Parsed) -> Option<Parsed> {
        if input.size().max(self.donor.map_or(0, Parsed::size)) > MOST_CELLS {
            return None;
        }
        let mut editor = Editor::new(self, input);
        let most_bytes = 4 * input.text().len() + self.donor.map_or(0, |donor| donor.text().len()) + 1000;
        (0..ATTEMPTS).find_map(|_| {
            let mut draft = Draft::of(input);
            for _ in 0..=editor.random.magnitude(if self.sweeping { 2 } else { 5 }) {
                editor.edit(&mut draft);
            }
            draft.mend_counts(editor.variables.len());
            let text = DraftWriter::new(&input.spec, self.constants, &mut editor.random, most_bytes)
                .write(&draft)?;
            let changed = Parsed::new(input.spec.clone(), text.into()).ok()?;
            (changed.text() != input.text()).then_some(changed)
        })
    }
}

impl<'a> Editor<'a> {
    fn new(mutation: Mutation<'a>, input: &'a Parsed) -> Self {
        let (variables, mut contents, mut lengths) = (&input.spec.variables, variables_in(input), Vec::new());
        each_repeat(&input.spec.root, &mut |repeat| {
            lengths.extend(contents.contains(&repeat.length).then_some(repeat.length));
        });
        contents.retain(|&id| variables[id].is_content());
        Self { mutation, variables, contents, lengths, random: Random::new(mutation.seed) }
    }

    fn edit(&mut self, draft: &mut Draft<'a>) -> Option<()> {
        if !self.lengths.is_empty() && self.random.one_in(if self.mutation.sweeping { 5 } else { 2 }) {
            let length = *self.random.pick(&self.lengths)?;
            if self.random.one_in(8) {
                // One list becomes a copy of another, as when a word recurs.
                let rows = any_list(draft, length, &mut self.random)?.rows.clone();
                any_list(draft, length, &mut self.random)?.rows = rows;
                return Some(());
            }
            let list = any_list(draft, length, &mut self.random)?;
            return self.edit_rows(list);
        }
        let id = *self.random.pick(&self.contents)?;
        if self.mutation.sweeping || self.random.one_in(8) {
            self.edit_column(draft, id)
        } else {
            self.edit_value(draft, id)
        }
    }

    fn edit_column(&mut self, draft: &mut Draft, id: Id) -> Option<()> {
        let mut column = Some(draft.column(id)).filter(|column| !column.is_empty())?;
        match self.mutation.donor.filter(|_| self.random.one_in(6)) {
            Some(donor) => {
                let given = donor.cells.iter().filter(|cell| cell.variable == id);
                column.into_iter().zip(given).for_each(|(wish, cell)| *wish = Wish::Exactly(cell.value));
            }
            None => patterns::apply(&self.variables[id], &mut column, &mut self.random),
        }
        Some(())
    }

    fn edit_value(&mut self, draft: &mut Draft, id: Id) -> Option<()> {
        let random = &mut self.random;
        // Values of different variables are often compared, as an item is with a target.
        let source = if random.one_in(3) { *random.pick(&self.contents)? } else { id };
        let other = **random.pick(&draft.column(source))?;
        let mut column = Some(draft.column(id)).filter(|column| !column.is_empty())?;
        let (place, second) = (random.below(column.len()), random.below(column.len()));
        let number = |wish| if let Wish::Exactly(value) = wish { value } else { 0 };
        let (old, sign) = (number(*column[place]), if random.one_in(2) { 1 } else { -1 });
        *column[place] = match random.below(16) {
            0 | 1 => Wish::Exactly(old.saturating_add(sign)),
            2 => {
                Wish::Exactly(old.saturating_add(sign * random.magnitude(old.unsigned_abs() / 2 + 8) as i64))
            }
            3 => Wish::Exactly([old / 2, old.saturating_mul(2), old.saturating_neg()][random.below(3)]),
            4 => Wish::Exactly(random.between(-1, 3)),
            5 => Wish::AboveLowest(random.between(0, 2) / 2),
            6 => Wish::BelowHighest(random.between(0, 2) / 2),
            7 | 8 => Wish::Fraction(random.word()),
            9 => Wish::AboveLowest(random.magnitude(1000) as i64),
            10 | 11 => Wish::Constant(old),
            12 | 13 => other,
            14 => Wish::Exactly(number(other).saturating_add(sign)),
            _ => std::mem::replace(column[second], Wish::Exactly(old)),
        };
        Some(())
    }

    fn edit_rows(&mut self, list: &mut List<'a>) -> Option<()> {
        let (random, rows) = (&mut self.random, &mut list.rows);
        let longest = if self.mutation.sweeping || random.one_in(4) { rows.len() } else { 1 };
        let size = (1 + random.below(longest.max(1))).min(rows.len());
        let start = random.below(rows.len() - size + 1);
        let (run, place) = (start..start + size, random.below(rows.len() + 1));
        // A list of a fixed length can only have its rows replaced or moved.
        let is_fixed = matches!(list.repeat.count, Some(Expr::Number(_)));
        match random.below(10) {
            0..3 if !is_fixed => drop(rows.drain(run)),
            3 if rows.is_empty() => rows.push(Draft::default()),
            3 => drop(rows.splice(start..start, rows[run].to_vec())),
            4 => drop(rows.splice(place..place, rows[run].to_vec())),
            5 => {
                let mut fresh = rows[run].to_vec();
                let mut redraw = |id: Id, wish: &mut Wish| {
                    if self.variables[id].is_content() {
                        *wish = Wish::Fraction(random.word());
                    }
                };
                fresh.iter_mut().for_each(|row| row.each_value(&mut redraw));
                rows.splice(place..place, fresh);
            }
            6 => {
                let mut donor = Draft::of(self.mutation.donor?);
                let given = &any_list(&mut donor, list.repeat.length, random)?.rows;
                rows.splice(place.., given[random.below(given.len() + 1)..].iter().cloned());
            }
            7 => {
                // A string of the source becomes the word, or a part of it.
                let id = list.repeat.only_field()?;
                let Form::Letter { alphabet, .. } = &self.variables[id].form else { return None };
                let letter = |&byte: &u8| {
                    Some(Draft(vec![Part::Value(id, Wish::Exactly(alphabet.find_byte(byte)? as i64))]))
                };
                let word: Vec<_> =
                    self.mutation.constants.string(random)?.iter().map(letter).collect::<Option<_>>()?;
                rows.splice(if random.one_in(2) { 0..rows.len() } else { place..place }, word);
            }
            8 => rows[start.min(place)..start.max(place)].reverse(),
            _ if place < rows.len() => rows.swap(start, place),
            _ => {}
        }
        Some(())
    }
}

fn any_list<'d, 'a>(draft: &'d mut Draft<'a>, length: Id, random: &mut Random) -> Option<&'d mut List<'a>> {
    let mut lists = Vec::new();
    draft.lists(length, &mut lists);
    (!lists.is_empty()).then(|| lists.swap_remove(random.below(lists.len())))
}
