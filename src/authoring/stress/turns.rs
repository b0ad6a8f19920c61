//! Shares a search's time among small cases, large cases and the climb, so that none starves the others.

use std::time::Duration;

use super::cases::CaseGenerator;

/// Large cases wait for the first small ones, which find most failures, but no longer than this.
const HEAD_START: Duration = Duration::from_secs(2);
/// The climb starts from the slowest of at least so many large cases.
const LARGE_BEFORE_CLIMBING: u32 = 4;

#[derive(Clone, Copy)]
pub enum Turn {
    Small(u64),
    Large(u64),
    Climb(u64),
}

/// One kind of turn: its next number, and the time that it has had.
#[derive(Default)]
struct Share {
    next: u64,
    spent: Duration,
}

pub struct Turns<'a> {
    generator: &'a CaseGenerator<'a>,
    small: Share,
    large: Share,
    climb: Share,
    large_done: u32,
    /// How many large cases and steps of the climb are being tried now.
    long_turns: usize,
    /// No case from this number on is wanted.
    pub end: u64,
    pub climbs: bool,
}

impl<'a> Turns<'a> {
    pub fn new(generator: &'a CaseGenerator, end: u64, climbs: bool) -> Self {
        let (small, climb) = Default::default();
        let large = Share { next: generator.first_large(), ..Share::default() };
        Self { generator, small, large, climb, large_done: 0, long_turns: 0, end, climbs }
    }

    /// The next turn of the kind that is furthest behind its share: two fifths each for small and large cases, and
    /// one fifth for the climb. The search ends with the numbered cases.
    pub fn take(&mut self) -> Option<Turn> {
        let (small, large) = (&mut self.small, &mut self.large);
        let has_small = small.next < self.end;
        let has_waited = small.next >= self.generator.first_large() || small.spent >= HEAD_START;
        let has_large = large.next < self.end && has_waited;
        // A turn is charged only when it ends, so long ones could otherwise take every core at once.
        let has_room = 2 * self.long_turns < rayon::current_num_threads();
        let takes_large = has_large && (!has_small || has_room && large.spent < small.spent);
        let share = match (takes_large, has_small) {
            (true, _) => large,
            (false, true) => small,
            (false, false) => return None,
        };
        if self.climbs
            && has_room
            && self.large_done >= LARGE_BEFORE_CLIMBING
            && 2 * self.climb.spent < share.spent
        {
            self.climb.next += 1;
            self.long_turns += 1;
            return Some(Turn::Climb(self.climb.next));
        }
        self.long_turns += usize::from(takes_large);
        let case = share.next;
        share.next += 1;
        while self.generator.is_large(share.next) != takes_large {
            share.next += 1;
        }
        Some(if takes_large { Turn::Large(case) } else { Turn::Small(case) })
    }

    pub fn charge(&mut self, turn: Turn, time: Duration) {
        self.large_done = self.large_done.saturating_add(matches!(turn, Turn::Large(_)).into());
        self.long_turns -= usize::from(!matches!(turn, Turn::Small(_)));
        match turn {
            Turn::Small(_) => self.small.spent += time,
            Turn::Large(_) => self.large.spent += time,
            Turn::Climb(_) => self.climb.spent += time,
        }
    }
}
