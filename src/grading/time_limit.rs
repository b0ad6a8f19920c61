//! A time limit that follows from the problem's own solutions.

use rayon::prelude::*;

use super::{Event, Exam, Grader, Sitting, Submission, Submitted};
use crate::base::fault::{Result, english_fault};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::problem::Derivation;
use crate::sandbox::Limits;

/// What a solution gets while the limit is not known.
const AMPLE: Millis = Millis::seconds(60);

impl Grader {
    /// Sets the least multiple of the step that gives the slowest of the fast solutions its margin.
    pub(crate) fn derive_time_limit(
        &self,
        exam: &mut Exam,
        Derivation { factor, step, from_accepted_only }: Derivation,
    ) -> Result<()> {
        let fast = exam
            .problem
            .solutions
            .iter()
            .filter(|solution| solution.accepted || !from_accepted_only && solution.must_be_fast());
        let programs = fast
            .map(|solution| {
                self.program_of(&Submission { exam, source: Submitted::BySetter(&solution.path) })
            })
            .collect::<Result<Vec<_>>>()?;
        (self.observer)(Event::Planned {
            job: "timing the solutions",
            steps: programs.len() * exam.tests.len(),
        });
        for program in &programs {
            self.toolchains.announce(program, 1);
        }
        let built: Vec<_> = programs
            .par_iter()
            .with_max_len(1)
            .map(|program| self.toolchains.build(program).map(|build| build.is_ok().then_some(program)))
            .collect::<Result<_>>()?;
        let sittings: Vec<_> = built
            .into_iter()
            .flatten()
            .map(|program| (Sitting::new(self, exam, program), program.installed.language.time_factor()))
            .collect();
        let runs: Vec<_> = sittings
            .iter()
            .flat_map(|(sitting, factor)| exam.tests.iter().map(move |test| (sitting, *factor, test)))
            .collect();
        let timed = |&(sitting, _, test): &(&Sitting, f64, _)| {
            let attempt = sitting.attempt(test, Limits { time: AMPLE, ..exam.problem.limits(test) });
            (self.observer)(Event::Done { steps: 1 });
            attempt
        };
        let attempts: Vec<_> = runs.par_iter().with_max_len(1).map(timed).collect::<Result<_>>()?;
        let finished = || runs.iter().zip(&attempts).filter(|(_, attempt)| attempt.verdict != Verdict::Tle);
        let slowest = finished().map(|((_, factor, _), attempt)| attempt.time.times(1.0 / factor)).max();
        let slowest = slowest.ok_or_else(|| english_fault!("no accepted solution can be timed to derive the time limit; put it, in seconds, in a file .timelimit"))?;
        let limit = Millis(slowest.times(factor.max(1.0)).0.div_ceil(step.0).max(1) * step.0);
        // A run that finished within the limit would have gone the same way under it.
        for ((sitting, _, test), attempt) in finished().filter(|(_, attempt)| !attempt.reused) {
            sitting.remember(test, Limits { time: limit, ..exam.problem.limits(test) }, attempt)?;
        }
        exam.problem.time = limit;
        Ok(())
    }
}
