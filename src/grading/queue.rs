//! The order in which waiting jobs start.

use std::collections::{BTreeMap, HashMap};

/// Names a job for as long as its scheduler lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A student has just handed it in. It leaves a slot free for the next student, so that a program that loops
    /// holds up nobody else.
    Live,
    /// Somebody is waiting for the result. It takes the next free slot, even from a job that has started.
    First,
    Normal,
}

/// Less goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    priority: Priority,
    /// Each student gets one job in a turn, so that nobody waits behind all of another's.
    turn: u64,
    id: JobId,
}

pub struct Queue<T> {
    /// The jobs that do not use the precompiled header, and those that do.
    waiting: [BTreeMap<Rank, T>; 2],
    places: HashMap<JobId, (usize, Rank)>,
    /// The turn of the job that started last.
    turn: u64,
    /// The turn of each student's next job.
    next_turns: HashMap<u64, u64>,
}

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self { waiting: Default::default(), places: HashMap::new(), turn: 0, next_turns: HashMap::new() }
    }

    pub fn push(&mut self, id: JobId, priority: Priority, student: u64, uses_header: bool, job: T) {
        let next_turn = self.next_turns.entry(student).or_default();
        let turn = self.turn.max(*next_turn);
        *next_turn = turn + 1;
        self.insert(uses_header.into(), Rank { priority, turn, id }, job);
    }

    /// The priority of the job that would start next.
    pub fn best_priority(&self) -> Option<Priority> {
        self.waiting.iter().filter_map(|jobs| Some(jobs.first_key_value()?.0.priority)).min()
    }

    /// Takes the next job, and says whether it uses the header. While the header is being built, the jobs that do
    /// not use it go first among equals.
    pub fn pop(&mut self, is_header_pending: bool) -> Option<(JobId, Priority, bool, T)> {
        let heads = (0..2).filter_map(|lane| Some((lane, *self.waiting[lane].first_key_value()?.0)));
        let (lane, rank) =
            heads.min_by_key(|&(lane, rank)| (rank.priority, is_header_pending && lane == 1, rank))?;
        self.turn = rank.turn;
        let job = self.remove(rank.id)?;
        if self.places.is_empty() {
            self.next_turns.clear();
        }
        Some((rank.id, rank.priority, lane == 1, job))
    }

    pub fn remove(&mut self, id: JobId) -> Option<T> {
        let (lane, rank) = self.places.remove(&id)?;
        self.waiting[lane].remove(&rank)
    }

    pub fn put_first(&mut self, id: JobId) {
        if let Some(&(lane, rank)) = self.places.get(&id)
            && let Some(job) = self.remove(id)
        {
            self.insert(lane, Rank { priority: rank.priority.min(Priority::First), ..rank }, job);
        }
    }

    fn insert(&mut self, lane: usize, rank: Rank, job: T) {
        self.places.insert(rank.id, (lane, rank));
        self.waiting[lane].insert(rank, job);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each job is its student's letter, in upper case if it uses the header.
    fn queue(jobs: &str) -> Queue<char> {
        let mut queue = Queue::new();
        for (id, job) in (0..).zip(jobs.chars()) {
            queue.push(JobId(id), Priority::Normal, job.to_ascii_lowercase().into(), job.is_uppercase(), job);
        }
        queue
    }

    fn order(mut queue: Queue<char>, is_header_pending: bool) -> String {
        std::iter::from_fn(|| queue.pop(is_header_pending).map(|(.., job)| job)).collect()
    }

    #[test]
    fn students_take_turns_and_a_latecomer_waits_for_one_turn_at_most() {
        assert_eq!(order(queue("aaabbc"), false), "abcaba");
        let mut busy = queue("aaaaa");
        busy.pop(false);
        busy.pop(false);
        busy.push(JobId(9), Priority::Normal, 0, false, 'z');
        assert_eq!(order(busy, false), "zaaa");
    }

    #[test]
    fn a_job_can_be_put_first_or_removed() {
        let mut queue = queue("abcD");
        queue.put_first(JobId(3));
        assert_eq!((queue.remove(JobId(1)), queue.best_priority()), (Some('b'), Some(Priority::First)));
        assert_eq!(order(queue, true), "Dac");
    }

    #[test]
    fn other_languages_go_first_only_while_the_header_is_built() {
        assert_eq!([order(queue("ABcD"), true), order(queue("ABcD"), false)], ["cABD", "ABcD"]);
    }
}
