//! What a supervisor knows of its launcher's templates, and when one is worth starting.

use std::collections::VecDeque;

use super::wire::Start;

/// A class's problems may each have other limits, and each template takes a few megabytes.
const MOST_TEMPLATES: usize = 8;
/// A template's own CPU time counts against the limit that its copies inherit, so it is replaced in time.
const MOST_COPIES: u32 = 1000;

#[derive(Default)]
pub struct Templates {
    slots: Vec<Slot>,
    /// The slot that is replaced next.
    next: usize,
    /// The latest commands that ran without one. A generator's arguments never recur, so it never gets one.
    seen: VecDeque<Start>,
}

struct Slot {
    /// The command and the limits that its copies have.
    start: Start,
    /// `None` if it did not work.
    numbers: Option<Numbers>,
    copies: u32,
}

/// A template's process id, as programs and as the supervisor see it.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub inside: i32,
    pub outside: i32,
}

pub enum Choice {
    Fork(usize),
    StartIn(usize),
    Without,
}

impl Templates {
    pub fn choose(&mut self, start: &Start) -> Choice {
        if let Some((index, slot)) = self.slots.iter_mut().enumerate().find(|(_, slot)| slot.start == *start)
        {
            slot.copies += 1;
            return match slot.numbers {
                _ if slot.copies > MOST_COPIES => Choice::StartIn(index),
                Some(_) => Choice::Fork(index),
                None => Choice::Without,
            };
        }
        if !self.seen.contains(start) {
            self.seen.truncate(MOST_TEMPLATES - 1);
            self.seen.push_front(start.clone());
            return Choice::Without;
        }
        let index = self.next;
        self.next = (index + 1) % MOST_TEMPLATES;
        Choice::StartIn(index)
    }

    pub fn set(&mut self, index: usize, start: &Start, numbers: Option<Numbers>) {
        let slot = Slot { start: start.clone(), numbers, copies: 0 };
        match self.slots.get_mut(index) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
    }

    fn numbers(&self) -> impl Iterator<Item = Numbers> {
        self.slots.iter().filter_map(|slot| slot.numbers)
    }

    /// Whether programs know a template by this number.
    pub fn has_number(&self, inside: i32) -> bool {
        self.numbers().any(|own| own.inside == inside)
    }

    pub fn has_process(&self, outside: i32) -> bool {
        self.numbers().any(|own| own.outside == outside)
    }
}
