//! The contest's clock, which follows from the rules and from what the teacher has pressed. Times are in milliseconds.

use serde::Serialize;

use crate::course::ledger::{ClockAction, ClockEvent, RoundRecords};
use crate::workspace::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Waiting,
    Running,
    Paused,
    Ended,
}

/// The clock as it stands at one moment.
#[derive(Default)]
pub struct Clock {
    now: i64,
    start: Option<i64>,
    /// When each pause began and ended.
    pauses: Vec<(i64, Option<i64>)>,
    /// On the contest's own clock, as are the following. It includes extensions.
    planned_end: Option<i64>,
    stopped: Option<i64>,
    /// A stop after the end, which ends extra time too.
    stopped_for_all: Option<i64>,
    freeze: Option<i64>,
    most_extra_time: i64,
    has_been_released: bool,
}

impl Clock {
    pub fn at(now: i64, rules: &Rules, records: Option<&RoundRecords>) -> Self {
        let mut clock = Self {
            start: rules.start,
            planned_end: rules.duration,
            // An extension does not move it, which would show marks that were frozen.
            freeze: rules.duration.zip(rules.freeze).map(|(duration, freeze)| (duration - freeze).max(0)),
            most_extra_time: records.and_then(|own| own.extra_time.values().copied().max()).unwrap_or(0),
            ..Self::default()
        };
        // Setting a new start after a trial run begins afresh, so that the statements are hidden again.
        let is_outdated = |event: &ClockEvent| event.scheduled != rules.start && rules.start > Some(event.at);
        for event in records.iter().flat_map(|own| &own.clock).filter(|event| !is_outdated(event)) {
            // What happened after `now` has not happened for an upload that arrived then.
            if event.at <= now {
                clock.now = event.at;
                clock.apply(event.action);
            }
        }
        Self { now, ..clock }
    }

    fn apply(&mut self, action: ClockAction) {
        let (now, is_paused) = (self.now, self.pauses.last().is_some_and(|(_, end)| end.is_none()));
        if matches!(action, ClockAction::Resume | ClockAction::Stop)
            && let Some((_, end @ None)) = self.pauses.last_mut()
        {
            *end = Some(now);
        }
        self.has_been_released = action == ClockAction::Release;
        match action {
            ClockAction::Start => self.start = Some(self.start.map_or(now, |start| start.min(now))),
            ClockAction::Pause => self.pauses.push((now, None)),
            // The end of a pause in somebody's extra time does not take back the stop for the others.
            ClockAction::Resume if is_paused => {}
            ClockAction::Resume => (self.stopped, self.stopped_for_all) = (None, None),
            // After the end, the time that is added starts now.
            ClockAction::Extend(time) => {
                self.planned_end = self.planned_end.map(|end| end.max(self.elapsed()) + time)
            }
            ClockAction::Stop if self.phase(0) == Phase::Ended => self.stopped_for_all = Some(self.elapsed()),
            ClockAction::Stop => self.stopped = Some(self.elapsed()),
            ClockAction::Release | ClockAction::Withhold => {}
        }
    }

    /// Whether the teacher can do this now.
    pub fn allows(&self, action: ClockAction) -> bool {
        let (phase, is_stopped) = (self.last_phase(), self.stopped.or(self.stopped_for_all).is_some());
        match action {
            ClockAction::Start => phase == Phase::Waiting,
            ClockAction::Pause => phase == Phase::Running,
            ClockAction::Resume => phase == Phase::Paused || is_stopped && !self.is_released(),
            ClockAction::Extend(_) => self.planned_end.is_some() && !is_stopped && !self.is_released(),
            ClockAction::Stop => matches!(phase, Phase::Running | Phase::Paused),
            ClockAction::Release => phase == Phase::Ended && !self.has_been_released,
            ClockAction::Withhold => self.is_released(),
        }
    }

    /// The time since the start, without pauses.
    pub fn elapsed(&self) -> i64 {
        let paused: i64 = self.pauses.iter().map(|(from, to)| to.unwrap_or(self.now) - from).sum();
        self.start.map_or(0, |start| (self.now - start - paused).max(0))
    }

    fn end(&self, extra_time: i64) -> Option<i64> {
        let own = self.planned_end.into_iter().chain(self.stopped).min().map(|end| end + extra_time);
        own.into_iter().chain(self.stopped_for_all).min()
    }

    /// For a student with this extra time.
    pub fn phase(&self, extra_time: i64) -> Phase {
        if self.start.is_none_or(|start| self.now < start) {
            Phase::Waiting
        } else if self.end(extra_time).is_some_and(|end| self.elapsed() >= end) {
            Phase::Ended
        } else if self.pauses.last().is_some_and(|(_, end)| end.is_none()) {
            Phase::Paused
        } else {
            Phase::Running
        }
    }

    /// For the student who finishes last.
    pub fn last_phase(&self) -> Phase {
        self.phase(self.most_extra_time)
    }

    /// Until the start or, after that, until the end; `None` if that is not set, or has passed.
    pub fn time_left(&self, extra_time: i64) -> Option<i64> {
        match self.phase(extra_time) {
            Phase::Waiting => self.start.map(|start| start - self.now),
            Phase::Running | Phase::Paused => self.end(extra_time).map(|end| end - self.elapsed()),
            Phase::Ended => None,
        }
    }

    pub fn is_released(&self) -> bool {
        self.has_been_released && self.last_phase() == Phase::Ended
    }

    /// The moment at which the students' scoreboard froze, while it is frozen.
    pub fn frozen_since(&self) -> Option<i64> {
        let mut moment = self.start? + self.freeze?;
        for &(from, to) in &self.pauses {
            if from < moment {
                moment += to.unwrap_or(self.now) - from;
            }
        }
        (moment <= self.now && !self.is_released()).then_some(moment)
    }
}

#[cfg(test)]
mod tests {
    use ClockAction::*;
    use Phase::*;

    use super::*;
    use crate::workspace::{Feedback, Scoreboard};

    /// A contest of 100 ms whose last 30 are frozen, and in which somebody has 10 more.
    fn clock(start: Option<i64>, events: &[(i64, ClockAction)], now: i64) -> Clock {
        let (feedback, scoreboard) = (Feedback::Marks, Scoreboard::Live);
        let rules = Rules {
            start,
            duration: Some(100),
            feedback,
            scoreboard,
            freeze: Some(30),
            submissions: 1,
            interval: 0,
        };
        let clock = events.iter().map(|&(at, action)| ClockEvent { at, action, scheduled: None }).collect();
        let records =
            RoundRecords { clock, extra_time: [("a".into(), 10)].into(), ..RoundRecords::default() };
        Clock::at(now, &rules, Some(&records))
    }

    #[test]
    fn a_pause_moves_the_end_and_the_freeze_but_an_extension_only_the_end() {
        let events = [(1000, Start), (1020, Pause), (1070, Resume), (1130, Extend(50))];
        let phases = [999, 1000, 1030, 1199, 1200].map(|now| clock(None, &events, now).phase(0));
        assert_eq!(phases, [Waiting, Running, Paused, Running, Ended]);
        let frozen = [1060, 1119, 1120, 1300].map(|now| clock(None, &events, now).frozen_since());
        assert_eq!(frozen, [None, None, Some(1120), Some(1120)]);
    }

    #[test]
    fn an_extension_after_the_end_is_given_in_full() {
        assert_eq!(clock(Some(0), &[(300, Extend(50))], 310).time_left(0), Some(40));
    }

    #[test]
    fn extra_time_outlasts_one_stop_and_holds_back_the_release() {
        let stopped = clock(Some(0), &[(50, Stop)], 55);
        assert_eq!((stopped.phase(0), stopped.phase(10), stopped.allows(Release)), (Ended, Running, false));
        assert!(clock(Some(0), &[(50, Stop), (52, Stop), (53, Release)], 55).is_released());
        assert_eq!(clock(Some(0), &[(50, Stop), (52, Resume)], 55).time_left(0), Some(45));
    }

    #[test]
    fn a_new_start_after_a_trial_run_begins_afresh() {
        let trial = [(0, Start), (5, Stop), (50, Release)];
        assert_eq!(clock(Some(500), &trial, 400).phase(0), Waiting);
        assert!(!clock(Some(500), &trial, 700).is_released());
    }
}
