//! Remembers the strings of an input, so that later ones can repeat or resemble them.

use foldhash::{HashMap, HashSet};

use super::random::Random;
use crate::input::expr::Id;
use crate::input::model::{Form, Variable};

/// How many earlier words are tried before a new one is drawn.
const TRIES: usize = 20;

/// The different words of each pool. Strings that name no pool share the entry `None`.
#[derive(Default)]
pub struct Words(HashMap<Option<Id>, Pool>);

#[derive(Default)]
struct Pool {
    in_order: Vec<Vec<u8>>,
    known: HashSet<Vec<u8>>,
}

impl Words {
    pub fn count(&self, pool: Option<Id>) -> i64 {
        self.0.get(&pool).map_or(0, |pool| pool.in_order.len() as i64)
    }

    pub fn add(&mut self, pool: Option<Id>, word: &[u8]) {
        let pool = self.0.entry(pool).or_default();
        if pool.known.insert(word.into()) {
            pool.in_order.push(word.into());
        }
    }

    /// An earlier word that fits the alphabet of `letters` and the range of lengths, as indices into that alphabet.
    pub fn earlier(
        &self,
        letters: &Variable,
        (low, high): (i64, i64),
        random: &mut Random,
    ) -> Option<Vec<i64>> {
        let (words, Form::Letter { alphabet, .. }) = (&self.0.get(&letters.pool)?.in_order, &letters.form)
        else {
            return None;
        };
        let index = |letter| alphabet.iter().position(|other| other == letter).map(|index| index as i64);
        let from_any = words[random.below(words.len())..].iter().chain(words).take(TRIES.min(words.len()));
        from_any
            .filter(|word| (low..=high).contains(&(word.len() as i64)))
            .find_map(|word| word.iter().map(index).collect())
    }
}

/// Changes one letter, most often at an end, or drops the last.
pub fn alter(word: &mut Vec<i64>, (_, last_letter): (i64, i64), random: &mut Random) {
    let Some(last) = word.len().checked_sub(1) else { return };
    match [0, last, last, random.below(word.len())].get(random.below(5)) {
        Some(&place) => {
            word[place] = (word[place] + random.between(1, last_letter.max(1))) % (last_letter + 1)
        }
        None => word.truncate(last),
    }
}
