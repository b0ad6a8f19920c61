//! Keeps the files of a marks folder up to date while work keeps arriving.

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::runs::end_run;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::notice::{Notice, Notify};

/// The least time between two batches.
const PAUSE: Duration = Duration::from_secs(1);

/// The warnings and the errors that a batch of whole-class files records.
pub type Batch = (Vec<Message>, Vec<Message>);

/// Writes the whole-class files whenever they are due, in at most a third of the time.
pub fn write_batches(
    folder: &Path,
    write_all: impl Fn(&mut Ledger) -> Result<()>,
    due: Receiver<Batch>,
    notify: Notify,
) {
    let (mut ledger, mut last_fault) = (None, None);
    while let Ok((mut warnings, mut errors)) = due.recv() {
        loop {
            for (more, latest) in due.try_iter() {
                warnings.extend(more);
                errors = latest;
            }
            let started = Instant::now();
            let mut write = || -> Result<()> {
                let ledger = match &mut ledger {
                    Some(ledger) => ledger,
                    none => none.insert(Ledger::open(folder)?),
                };
                end_run(ledger, warnings.clone(), errors.clone())?;
                write_all(ledger)
            };
            let fault = write().err();
            if fault.is_some() && fault != last_fault {
                notify(Notice::Warning(msg!("will-try-again", fault = fault.to_message())));
            }
            last_fault = fault;
            std::thread::sleep(PAUSE.max(started.elapsed() * 2));
            if last_fault.is_none() {
                break;
            }
        }
    }
}
