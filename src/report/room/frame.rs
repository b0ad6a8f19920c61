//! What stands round every page of somebody who is signed in.

use std::borrow::Cow;
use std::sync::LazyLock;

use jiff::tz::TimeZone;

use crate::base::lang::Lang;
use crate::course::room::Phase;
use crate::course::room::views::Status;
use crate::report::pages::file::COPY_POLICY;

/// What the pages may load beyond their styles, which is nothing from elsewhere.
pub static POLICY: LazyLock<String> = LazyLock::new(|| {
    format!(
        "{COPY_POLICY} 'self'; connect-src 'self'; worker-src 'self'; img-src data:; form-action 'self'; base-uri 'none'"
    )
});

pub struct Frame {
    pub lang: Lang,
    pub path: String,
    /// Tells this class's drafts from another's in the same browser.
    pub class: String,
    /// The version of the statement that an open page has already.
    pub known_statement: Option<String>,
    pub status: Status,
}

impl Frame {
    /// Each link's path and words.
    pub(super) fn links(&self) -> Vec<(&'static str, Cow<'static, str>)> {
        let lang = self.lang;
        let mut links = if self.status.teacher {
            vec![
                ("/teacher/problems", lang.word("room-problems")),
                ("/teacher/students", lang.word("room-students")),
                ("/teacher", lang.word("room-contest")),
                ("/teacher/marks", lang.word("manage-marks")),
            ]
        } else {
            vec![("/", lang.word("room-problems"))]
        };
        links.extend([
            ("/submissions", lang.word("room-submissions")),
            ("/questions", lang.word("room-questions")),
        ]);
        links.extend(self.status.scoreboard.then(|| ("/scoreboard", lang.word("room-scoreboard"))));
        links
    }

    pub(super) fn is_at(&self, path: &str) -> bool {
        match path {
            "/" => self.path == "/" || self.path.starts_with("/problems/"),
            "/teacher" => self.path == path,
            _ => self.path.starts_with(path),
        }
    }

    pub(super) fn who(&self) -> Cow<'_, str> {
        if self.status.teacher {
            self.lang.word("room-teacher")
        } else {
            self.status.name.as_ref().unwrap_or(&self.status.id).into()
        }
    }

    /// What the clock's figures mean.
    pub(super) fn phase(&self) -> Cow<'static, str> {
        let lang = self.lang;
        match (self.status.phase, self.status.time_left) {
            (Phase::Waiting, None) => lang.word("room-not-started"),
            (Phase::Waiting, Some(_)) => lang.word("room-starts-in"),
            (Phase::Running, None) => lang.word("room-time-used"),
            (Phase::Running, Some(_)) => lang.word("room-time-left"),
            (Phase::Paused, _) => lang.word("room-paused"),
            (Phase::Ended, _) => lang.word("room-ended"),
        }
    }

    /// The milliseconds on the clock, and how they change as time passes.
    pub(super) fn clock(&self) -> Option<(i64, i8)> {
        match (self.status.phase, self.status.time_left) {
            (Phase::Paused, left) => Some((left.unwrap_or(self.status.elapsed), 0)),
            (_, Some(left)) => Some((left, -1)),
            (Phase::Running, None) => Some((self.status.elapsed, 1)),
            (Phase::Waiting | Phase::Ended, None) => None,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.status.phase == Phase::Running
    }

    /// A moment by the server's clock, with its date unless that is today's.
    pub(super) fn time(&self, moment: &i64) -> String {
        static ZONE: LazyLock<TimeZone> = LazyLock::new(TimeZone::system);
        let time = ZONE.to_datetime(jiff::Timestamp::from_millisecond(*moment).unwrap_or_default());
        let is_today = time.date() == ZONE.to_datetime(jiff::Timestamp::now()).date();
        time.strftime(if is_today { "%T" } else { "%F %T" }).to_string()
    }
}
