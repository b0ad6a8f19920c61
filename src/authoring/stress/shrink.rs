//! Shrinks a failure: by the spec if there is one, else by the generator's arguments and then by lines.

use std::time::{Duration, Instant};

use super::cases::Case;
use super::escape::escape;
use super::runs::{Failing, Runs};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::Blob;
use crate::base::message::Message;
use crate::input::{Lines, Parsed};
use crate::problem::Group;

pub struct Shrunk<F> {
    pub input: Blob,
    /// What `fails` returned for that input.
    pub failure: F,
    /// Whether shrinking ran to its end, and was not stopped by its budget.
    pub finished: bool,
    /// Whether every simpler valid input was tried.
    pub minimal: bool,
    /// The first time that the reference or the checker failed on a candidate.
    pub warning: Option<Message>,
}

/// How long shrinking may take.
#[derive(Clone, Copy)]
pub struct Patience {
    pub deadline: Instant,
    /// The time for getting further once no single step helps. A slow program gets fewer runs, and not a longer wait.
    pub polish: Duration,
}

impl Patience {
    pub const POLISH: Duration = Duration::from_secs(4);
}

/// Shrinks `start`, whose failure is `failure`. `fails` gets only valid inputs, and returns the failure of one that
/// still fails in the same way. Where it returns findings, the input is passed over with a warning.
pub fn shrink<F>(
    maker: &TestMaker,
    group: &Group,
    start: Case,
    mut failure: F,
    Patience { deadline, polish }: Patience,
    mut fails: impl FnMut(&Blob) -> Result<Option<F>, ProblemError>,
) -> Result<Shrunk<F>, ProblemError> {
    let Case { mut input, call } = start;
    let mut runs = Runs::new(maker, group, deadline, &mut fails);
    let (finished, mut minimal);
    if let Some(spec) = &group.spec {
        let subject = Parsed::new(spec.clone(), input.bytes()?).map_err(ProblemError::finding)?;
        let mut best = runs.descend_parsed(Failing { subject, input, failure });
        (finished, minimal) = (!runs.is_spent(), false);
        if finished {
            runs.deadline = deadline.min(Instant::now() + polish);
            (best, minimal) = escape(&mut runs, spec, best);
        }
        Failing { input, failure, .. } = best;
    } else {
        if let Some(subject) = call {
            Failing { input, failure, .. } = runs
                .descend(Failing { subject, input, failure }, |call, best| {
                    Ok(call.run(maker, group)?.filter(|input| input.size() <= best))
                });
        }
        if !maker.validators.is_empty() {
            let start = Failing { subject: Lines(input.bytes()?), input, failure };
            Failing { input, failure, .. } =
                runs.descend(start, |lines, _| Ok(Some(Blob::shared(lines.0.clone()))));
        }
        (finished, minimal) = (!runs.is_spent(), false);
    }
    runs.fault.map_or(Ok(Shrunk { input, failure, finished, minimal, warning: runs.finding }), Err)
}
