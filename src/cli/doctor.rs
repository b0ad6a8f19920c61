//! `judge doctor`

use super::common::{Common, Status};
use super::context::Context;
use crate::base::fault::Result;
use crate::grading::Checkup;
use crate::report::{doctor, terminal};

pub fn run(common: &Common) -> Result<Status> {
    let checkup = Checkup::of(&Context::new(common)?.runner);
    common.show(&checkup, || doctor::checkup(&checkup))?;
    let faults = checkup.faults();
    faults.iter().for_each(terminal::error);
    checkup.advice.iter().for_each(terminal::note);
    Ok(Status::of(checkup.error.is_some(), !faults.is_empty()))
}
