//! The setter's side: making a problem's tests, checking that it is sound, and stressing programs.

mod cases;
mod lock;
mod maker;
mod prepare;
mod probes;
mod promises;
mod stress;
mod validate;
mod verify;

pub use self::prepare::{Change, Prepared, Purpose};
pub use self::stress::{Stress, Stressed};
pub use self::verify::Verified;
use crate::base::fault::{Fault, english_fault};

/// Why a problem's tests could not be had.
#[derive(Debug)]
pub enum Unfit {
    /// Mistakes in the problem, which `verify` reports as its findings.
    Flaws(Vec<String>),
    /// The grader or the machine failed.
    Fault(Fault),
}

impl Unfit {
    fn flaw(flaw: impl ToString) -> Self {
        Self::Flaws(vec![flaw.to_string()])
    }
}

impl<T: Into<Fault>> From<T> for Unfit {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

impl Unfit {
    pub fn into_fault(self, problem: &str) -> Fault {
        const SHOWN: usize = 5;
        match self {
            Self::Fault(fault) => fault.about(problem),
            Self::Flaws(flaws) => {
                let more = flaws.len().saturating_sub(SHOWN);
                let more = if more > 0 {
                    format!("\nand {more} more, which `judge verify` lists")
                } else {
                    String::new()
                };
                english_fault!("{problem}: {}{more}", flaws[..flaws.len().min(SHOWN)].join("\n"))
            }
        }
    }
}
