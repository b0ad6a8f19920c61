//! An input without a spec: lines of words. Only a validator program can tell which results are valid.

use std::fmt;
use std::sync::Arc;

use bstr::ByteSlice;

use super::chunk::Chunk;
use super::lowering::{Lowering, magnitude};
use super::shrinker::Subject;

/// Words are cut in only this many lines, and only this many numbers are lowered.
const MOST_TRIED: usize = 40;
/// How many earlier numbers are tried as the count of what is cut.
const MOST_COUNTS: usize = 4;

#[derive(Clone)]
pub struct Lines(pub Arc<Vec<u8>>);

/// A line, and a word in it.
type Place = (usize, usize);

/// A cut may come with the place of a count to lower by as much.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    Lines(Chunk, Option<Place>),
    /// The chunk's list is a line; with `true`, every line of as many words is cut alike.
    Words(Chunk, bool, Option<Place>),
    /// Letters of a line's last word.
    Letters(Chunk, Option<Place>),
    Lower(Place, Lowering),
}

impl Lines {
    pub fn of_words(lines: &[Vec<impl AsRef<[u8]>>]) -> Self {
        Self(Arc::new(
            lines.iter().flat_map(|words| bstr::join(" ", words).into_iter().chain(*b"\n")).collect(),
        ))
    }

    fn words(&self) -> Vec<Vec<&[u8]>> {
        self.0.lines().map(|line| line.fields().collect()).collect()
    }

    fn weight(&self) -> (usize, u128) {
        (self.0.len(), self.0.fields().filter_map(number).map(magnitude).sum())
    }
}

pub fn number(word: &[u8]) -> Option<i64> {
    word.to_str().ok()?.parse().ok()
}

fn numbers<'a>(lines: &'a [Vec<&[u8]>]) -> impl Iterator<Item = (Place, i64)> + 'a {
    let words = lines
        .iter()
        .enumerate()
        .flat_map(|(line, words)| words.iter().enumerate().map(move |(at, word)| ((line, at), word)));
    words.filter_map(|(place, word)| Some((place, number(word)?)))
}

impl Subject for Lines {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        let lines = self.words();
        let counts = |fits: &dyn Fn(i64) -> bool| {
            let places = numbers(&lines)
                .take(10 * MOST_TRIED)
                .filter(|(_, value)| fits(*value))
                .map(|(place, _)| Some(place));
            places.take(MOST_COUNTS).chain([None]).collect::<Vec<_>>()
        };
        let mut moves = Vec::new();
        let total = lines.len() as i64;
        for count in counts(&|value| (1..=total).contains(&value)) {
            moves.extend(Chunk::all(0, total).into_iter().map(|chunk| Move::Lines(chunk, count)));
        }
        for (line, words) in lines.iter().enumerate().take(MOST_TRIED) {
            let (length, letters) = (words.len() as i64, words.last().map_or(0, |word| word.len() as i64));
            for count in counts(&|value| value == length || value == length - 1) {
                let chunks = Chunk::all(line, length).into_iter();
                moves.extend(
                    chunks.flat_map(|chunk| [false, true].map(|alike| Move::Words(chunk, alike, count))),
                );
            }
            for count in counts(&|value| value == letters) {
                moves.extend(Chunk::all(line, letters).into_iter().map(|chunk| Move::Letters(chunk, count)));
            }
        }
        for (place, value) in numbers(&lines).take(MOST_TRIED) {
            moves.extend(Lowering::all(value).map(|lowering| Move::Lower(place, lowering)));
        }
        moves
    }

    fn apply(&self, step: &Move) -> Option<Self> {
        let (lowered, shortened);
        let mut lines = self.words();
        let (place, lowering): (_, &dyn Fn(i64) -> i64) = match step {
            Move::Lines(chunk, count) | Move::Words(chunk, _, count) | Move::Letters(chunk, count) => {
                (*count, &|value| value - chunk.size.0)
            }
            Move::Lower(place, lowering) => (Some(*place), &|value| lowering.apply(value)),
        };
        if let Some((line, at)) = place {
            lowered = lowering(number(lines[line][at])?).to_string();
            lines[line][at] = lowered.as_bytes();
        }
        let range = |chunk: &Chunk| chunk.range().start as usize..chunk.range().end as usize;
        match step {
            Move::Lines(chunk, _) => drop(lines.drain(range(chunk))),
            Move::Words(chunk, alike, _) => {
                let length = lines[chunk.list].len();
                let cut = lines[chunk.list..].iter_mut().filter(|words| words.len() == length);
                cut.take(if *alike { usize::MAX } else { 1 })
                    .for_each(|words| drop(words.drain(range(chunk))));
            }
            Move::Letters(chunk, _) => {
                let word = lines[chunk.list].last_mut()?;
                shortened = [word.get(..range(chunk).start)?, word.get(range(chunk).end..)?].concat();
                *word = &shortened;
            }
            Move::Lower(..) => {}
        }
        let result = Self::of_words(&lines);
        (result.weight() < self.weight()).then_some(result)
    }

    fn identity(&self) -> blake3::Hash {
        blake3::hash(&self.0)
    }
}

impl fmt::Debug for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_bstr().fmt(f)
    }
}
