//! The ways to simplify an input whose structure is known.

use super::chunk::Chunk;
use super::cuts::{self, Cut};
use super::lowering::magnitude;
use super::parsed::Parsed;
use super::rewrite::rewrite;
use super::shrinker::Subject;
use super::values::{self, Change};
use crate::base::units::Bytes;
use crate::input::generate::{Recipe, Shape};

/// How many fresh small inputs are tried once nothing more can be cut.
const FRESH_TRIES: u64 = 240;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    Cut(Chunk, Cut),
    /// An overflow may need fewer values if they are all extreme.
    CutAtExtreme(Chunk, i64),
    /// A new small input. It helps when no edit leads to a shorter counterexample, as with a wrong greedy choice.
    Fresh(u64),
    Change(Change),
}

impl Parsed {
    fn is_simpler_than(&self, other: &Self) -> bool {
        let magnitudes =
            |input: &Self| input.cells.iter().map(|cell| magnitude(cell.value)).collect::<Vec<_>>();
        self.simplicity()
            .cmp(&other.simplicity())
            .then_with(|| magnitudes(self).cmp(&magnitudes(other)))
            .is_lt()
    }

    fn fresh(&self, number: u64) -> Option<Vec<u8>> {
        let edges = [Shape::Highest, Shape::Lowest, Shape::Equal, Shape::Path];
        let usual =
            [Shape::Small, Shape::Small, Shape::Tiny, Shape::Small, Shape::Uneven][(number % 5) as usize];
        let shape = edges.get((number % 30) as usize).copied().unwrap_or(usual);
        // One that has fewer values can still be longer, though not by much.
        let most_bytes = Bytes(self.text().len() as u64 * 20 + 100);
        self.spec.generate_at_most(Recipe::new(shape, number, Some(number / 30)), most_bytes).ok()
    }
}

impl Subject for Parsed {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        let chunks = cuts::chunks(self);
        let cuts =
            chunks.iter().flat_map(|&chunk| [Cut::Renumbering, Cut::Plain].map(|cut| Move::Cut(chunk, cut)));
        let at_ends = chunks.iter().filter(|chunk| !chunk.inner);
        let extremes =
            at_ends.flat_map(|&chunk| [i64::MAX, i64::MIN].map(|extreme| Move::CutAtExtreme(chunk, extreme)));
        let fresh = (0..FRESH_TRIES).map(Move::Fresh);
        cuts.chain(extremes).chain(fresh).chain(values::changes(self).into_iter().map(Move::Change)).collect()
    }

    fn apply(&self, step: &Move) -> Option<Self> {
        let unchanged = || self.cells.iter().map(|cell| cell.value).collect();
        let text = match step {
            Move::Cut(chunk, cut) => rewrite(self, unchanged(), Some((*chunk, *cut))),
            Move::CutAtExtreme(chunk, extreme) => {
                rewrite(self, values::all_at(self, *extreme), Some((*chunk, Cut::Renumbering)))
            }
            Move::Fresh(number) => self.fresh(*number)?,
            Move::Change(change) => rewrite(self, values::changed(self, unchanged(), change), None),
        };
        let result = Self::new(self.spec.clone(), text.into()).ok()?;
        let worthwhile = !matches!(step, Move::Fresh(_)) || result.cells.len() < self.cells.len();
        (worthwhile && result.is_simpler_than(self)).then_some(result)
    }

    fn identity(&self) -> blake3::Hash {
        blake3::hash(self.text())
    }
}
