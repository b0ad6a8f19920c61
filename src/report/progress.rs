//! A progress bar on standard error, drawn only on a terminal.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex};

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::lang::Lang;
use crate::grading::{Progress, Stage};

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")
        .expect("the template is valid");
    ProgressBar::new(0).with_style(style)
});
/// What the bar shows, while it is on the screen.
static STAGE: Mutex<Option<Stage>> = Mutex::new(None);

pub fn show(progress: Progress, lang: Lang) {
    let (stage, steps) = match progress {
        Progress::Planned { stage, steps } => (stage, steps),
        Progress::Done { steps } => return BAR.inc(steps as u64),
    };
    if STAGE.lock().unwrap().replace(stage) != Some(stage) {
        BAR.reset();
        BAR.set_length(0);
        BAR.set_message(stage_words(stage, lang));
    }
    BAR.inc_length(steps as u64);
}

pub fn stage_words(stage: Stage, lang: Lang) -> Cow<'static, str> {
    match stage {
        Stage::Preparing => lang.word("stage-preparing"),
        Stage::Timing => lang.word("stage-timing"),
        Stage::Grading => lang.word("stage-grading"),
        Stage::Stressing => lang.word("stage-stressing"),
        Stage::Shrinking => lang.word("stage-shrinking"),
        Stage::Compiling => lang.word("stage-compiling"),
        Stage::Auditing => lang.word("stage-auditing"),
    }
}

/// Takes the bar off the screen until more work is planned.
pub fn clear() {
    if STAGE.lock().unwrap().take().is_some() {
        BAR.finish_and_clear();
    }
}

pub fn hidden_during(print: impl FnOnce()) {
    let is_shown = STAGE.lock().unwrap().is_some();
    if is_shown { BAR.suspend(print) } else { print() }
}
