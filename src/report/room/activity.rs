//! The teacher's job that runs or ran last, as the pages show it.

use std::borrow::Cow;

use crate::base::lang::Lang;
use crate::course::manage::{Activity, Job};
use crate::report::progress::stage_words;

pub struct ActivityShown {
    pub heading: Cow<'static, str>,
    /// While it runs: what it is doing, and how many steps of how many are done.
    pub progress: Option<(Cow<'static, str>, usize, usize)>,
    pub has_failed: bool,
    pub messages: Vec<String>,
    /// The path of what it has made.
    pub download: Option<String>,
}

impl ActivityShown {
    pub fn new(Activity { job, stage, done, planned, outcome }: Activity, lang: Lang) -> Self {
        let heading = match (job, &outcome) {
            (_, Some(Err(_))) => lang.word("manage-failed"),
            (Job::Grading, None) => lang.word("manage-grading"),
            (Job::Grading, _) => lang.word("manage-graded"),
            (Job::Auditing, None) => lang.word("manage-auditing"),
            (Job::Auditing, _) => lang.word("manage-audited"),
            (Job::Exporting(_), None) => lang.word("manage-exporting"),
            (Job::Exporting(_), _) => lang.word("manage-exported"),
        };
        let download = match (job, &outcome) {
            (Job::Exporting(to), Some(Ok(_))) => Some(format!("/teacher/exports/{}", to.name())),
            _ => None,
        };
        let stage = stage.map(|stage| stage_words(stage, lang)).unwrap_or_default();
        let (progress, has_failed) =
            (outcome.is_none().then_some((stage, done, planned)), matches!(outcome, Some(Err(_))));
        let messages = outcome.into_iter().flat_map(|outcome| outcome.unwrap_or_else(|why| vec![why]));
        Self {
            heading,
            progress,
            has_failed,
            messages: messages.map(|own| own.in_lang(lang)).collect(),
            download,
        }
    }
}
