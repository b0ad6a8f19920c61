//! Finds an input on which a program fails, and makes it as small as it can.

mod draw;
mod explain;
mod save;
mod search;
mod shrink;
mod trial;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use std::time::{Duration, Instant};

use proptest::strategy::Strategy;

use serde::Serialize;

use self::trial::Trial;
use super::Unfit;
use crate::base::blob::Blob;
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::spelling::did_you_mean;
use crate::grading::{Counterexample, Grader, Referee, Submitted};
use crate::input::{Inputs, Shape};
use crate::problem::{Group, Problem};
use crate::roster::Handed;
use crate::toolchain::Source;

const DEFAULT_CASES: u64 = 5000;

const SHRINKING_TIME: Duration = Duration::from_secs(30);

/// What to stress a program with. Without `cases` and `time`, the search ends after 5,000 cases or 20 seconds.
#[derive(Clone, Debug, Default)]
pub struct Stress {
    /// The same seed gives the same result with any number of jobs. By default it is random.
    pub seed: Option<u64>,
    /// The most cases to try.
    pub cases: Option<u64>,
    /// The longest time to search.
    pub time: Option<Duration>,
    /// A program to trust instead of the reference. Inputs that it is too slow for are passed over.
    pub against: Option<PathBuf>,
    /// A group whose bounds the inputs keep to.
    pub group: Option<String>,
}

/// What stressing a program found.
#[derive(Debug, Serialize)]
pub struct Stressed {
    /// The seed that repeats this result.
    pub seed: u64,
    /// How many cases were tried, the failing one included.
    pub cases: u64,
    /// The smallest failing input that was found, if any was.
    pub counterexample: Option<Counterexample>,
    /// What limited the search.
    pub warnings: Vec<String>,
}

impl Problem {
    /// Valid inputs for a `proptest!` of a solver written in Rust. They shrink as those of `judge stress` do.
    /// Sizes go at most `scale` above their least. Only `input.spec` is consulted, and no validator program.
    pub fn inputs(&self, scale: u64) -> Result<impl Strategy<Value = String> + use<>> {
        let spec =
            self.spec.clone().ok_or_else(|| english_fault!("{} has no input.spec", shown(&self.folder)))?;
        let inputs = Inputs { spec, shape: Shape::Small, scale: Some(scale) };
        Ok(inputs.prop_map(|input| String::from_utf8_lossy(input.text()).into_owned()))
    }

    fn group(&self, name: &str) -> Result<&Group> {
        self.groups.iter().find(|group| group.name.as_deref() == Some(name)).ok_or_else(|| {
            english_fault!(
                "{} has no group `{name}`{}",
                self.id,
                did_you_mean(name, self.groups.iter().filter_map(|group| group.name.as_deref()))
            )
        })
    }
}

impl Grader {
    /// Runs the program at `path` against the reference on fresh inputs, small ones first, and shrinks a failure.
    /// A reference or checker that fails is an error, and never a counterexample.
    pub fn stress(&self, problem: &Problem, path: &Path, stress: &Stress) -> Result<Stressed> {
        self.stress_from(problem, path, stress, None).map_err(|unfit| unfit.into_fault(&problem.id))
    }

    fn source_at(&self, problem: &Problem, path: &Path) -> Result<Source> {
        self.source_of(problem, Submitted::of(problem, &Handed::read(path)?))
    }

    /// With `start`, that input is the only case.
    pub(crate) fn stress_from(
        &self,
        problem: &Problem,
        path: &Path,
        stress: &Stress,
        start: Option<Blob>,
    ) -> Result<Stressed, Unfit> {
        let runs = DEFAULT_CASES as usize;
        let referee = Referee::new(self, problem, runs)?;
        let group = stress.group.as_deref().map(|name| problem.group(name)).transpose()?;
        let trial = Trial::new(
            self,
            problem,
            &referee,
            self.source_at(problem, path)?,
            stress.against.as_deref(),
            group,
            runs,
        )?;
        let seed = stress.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut stressed = Stressed { seed, cases: 1, counterexample: None, warnings: Vec::new() };
        if trial.group.spec.is_none() && problem.validators.is_empty() {
            stressed.warnings.push(
                "nothing checks that inputs are valid, so they shrink little; add an input.spec".into(),
            );
        }
        let found = match start {
            None => search::search(&trial, stress, &mut stressed)?,
            Some(input) => trial.on_given(&input)?.map(|failure| (failure, None)),
        };
        if let Some((failure, call)) = found {
            let shrunk = shrink::shrink(&trial, failure, call, Instant::now() + SHRINKING_TIME)?;
            stressed.warnings.extend(shrunk.warning);
            stressed.counterexample = Some(shrunk.counterexample);
        }
        Ok(stressed)
    }
}
