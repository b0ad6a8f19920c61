//! A progress bar on standard error, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

use crate::grading::Event;

#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")
            .expect("the template is valid");
        Self(ProgressBar::new(0).with_style(style))
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Planned { job, steps } => {
                if self.0.is_finished() || self.0.message() != job {
                    self.0.reset();
                    self.0.set_length(0);
                }
                self.0.inc_length(steps as u64);
                self.0.set_message(job.to_owned());
            }
            Event::Done { steps } => self.0.inc(steps as u64),
        }
    }

    /// Takes the bar off the screen until more work is planned.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
