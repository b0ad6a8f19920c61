//! Changes to an input without a spec. Only a validator program can tell which results are valid.

use bstr::ByteSlice;

use super::edits::Mutation;
use crate::input::generate::Random;
use crate::input::model::Variable;
use crate::input::shrink::{Lines, number};

type Word = Vec<u8>;

impl Mutation<'_> {
    pub fn of_lines(self, input: &Lines) -> Lines {
        let mut random = Random::new(self.seed);
        let mut lines: Vec<Vec<Word>> =
            input.0.lines().map(|line| line.fields().map(Vec::from).collect()).collect();
        for _ in 0..=random.magnitude(3) {
            self.edit_lines(&mut lines, &mut random);
        }
        Lines::of_words(&lines)
    }

    fn edit_lines(self, lines: &mut Vec<Vec<Word>>, random: &mut Random) -> Option<()> {
        let other_line = random.pick(lines)?;
        let other = random.pick(other_line)?.clone();
        let line = random.below(lines.len());
        let word = lines[line].len().checked_sub(1).map(|last| random.below(last + 1))?;
        let change = match (random.below(8), number(&lines[line][word])) {
            (0, _) => {
                let width = lines[line].len();
                let alike = |lines: &mut dyn Iterator<Item = &Vec<Word>>| {
                    lines.take_while(|words| words.len() == width).count()
                };
                let run = alike(&mut lines[..line].iter().rev()) + alike(&mut lines[line..].iter());
                Some((run, copy_or_drop(lines, line, random)))
            }
            (1, _) => Some((lines[line].len(), copy_or_drop(&mut lines[line], word, random))),
            (2, _) => {
                lines[line][word] = other;
                None
            }
            (_, Some(old)) => {
                let constant = self.constants.value(&Variable::default(), (i64::MIN, i64::MAX), random);
                let near = [old.saturating_add(1), old.saturating_sub(1), old / 2, old.saturating_mul(2)];
                let far =
                    [0, 1, random.magnitude(old.unsigned_abs().max(100) / 2) as i64, constant.unwrap_or(2)];
                lines[line][word] = random.pick(&[near, far].concat())?.to_string().into();
                None
            }
            (choice, None) => {
                let letters = &mut lines[line][word];
                let place = random.below(letters.len().max(1));
                *letters.get_mut(place)? = *random.pick(&other)?;
                (choice < 6).then(|| (letters.len(), copy_or_drop(letters, place, random)))
            }
        };
        // The nearest earlier number that equals the old length is taken for its count.
        let (length, growth) = change?;
        let mut earlier = lines.iter_mut().take(line + 1).rev().flatten();
        *earlier.find(|word| number(word) == Some(length as i64))? =
            (length as i64 + growth).to_string().into();
        Some(())
    }
}

/// Returns by how much the list grew.
fn copy_or_drop<T: Clone>(items: &mut Vec<T>, place: usize, random: &mut Random) -> i64 {
    if random.one_in(2) {
        items.insert(place, items[place].clone());
        1
    } else {
        items.remove(place);
        -1
    }
}
