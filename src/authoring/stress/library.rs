//! Stressing for callers in Rust.

use std::path::Path;

use proptest::strategy::Strategy;

use super::run::{Subject, stress_program};
use super::search::{Stress, Stressed};
use crate::base::fault::{Result, fault};
use crate::grading::{Options, Runner};
use crate::input::{Inputs, Shape};
use crate::problem::Problem;
use crate::workspace::Workspace;

/// Compiles, runs and checks programs, in parallel on rayon's current pool.
pub struct Grader(Runner);

impl Grader {
    /// A grader with the languages of `workspace`.
    pub fn new(workspace: &Workspace, options: &Options) -> Result<Self> {
        Runner::new(workspace, options).map(Self)
    }

    /// Runs the program at `path` against the reference on fresh inputs, small ones first, and shrinks a failure.
    /// A reference or checker that fails is an error, and never a counterexample.
    pub fn stress(&self, problem: &Problem, path: &Path, stress: &Stress) -> Result<Stressed> {
        let subject = Subject { path, io: None, start: None };
        stress_program(&self.0, problem, subject, stress).map_err(|error| error.into_fault(&problem.id))
    }
}

impl Problem {
    /// Valid inputs for a `proptest!` of a solver written in Rust. They shrink as those of `judge stress` do.
    /// Sizes go at most `scale` above their least. Only `input.spec` is consulted, and no validator program.
    pub fn inputs(&self, scale: u64) -> Result<impl Strategy<Value = String> + use<>> {
        let spec = self.spec.clone().ok_or_else(|| fault!("no-spec", folder = self.folder))?;
        let inputs = Inputs { spec, shape: Shape::Small, scale: Some(scale) };
        Ok(inputs.prop_map(|input| String::from_utf8_lossy(input.text()).into_owned()))
    }
}
