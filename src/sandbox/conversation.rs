//! Runs a program and an interactor against each other, joined by two pipes.
//!
//! The supervisors keep both ends of each pipe. So neither side sees the other's end before it has been recorded,
//! which makes their order exact, and neither is killed or blocked for writing to one that has gone.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::pool::Sandbox;
use super::request::{Ending, Outcome, Request};
use super::side::Side;
use crate::base::fault::Result;

/// How much of a conversation a transcript keeps.
const TRANSCRIPT_BYTES: usize = 16 << 10;

pub struct Conversation {
    pub program: Outcome,
    pub interactor: Outcome,
    pub interactor_ended_first: bool,
    /// The pieces that were sent, in order. The flag is true for those that the program sent.
    pub transcript: Vec<(bool, Vec<u8>)>,
}

fn pipe() -> io::Result<(File, File)> {
    let (read, write) = rustix::pipe::pipe_with(rustix::pipe::PipeFlags::CLOEXEC)?;
    Ok((read.into(), write.into()))
}

impl Sandbox {
    /// `accepts` says whether the interactor's ending leaves the verdict open. Recording a transcript slows the talk.
    pub fn converse(
        &self,
        requests: [&Request; 2],
        accepts: &(dyn Fn(&Outcome) -> bool + Sync),
        record: bool,
    ) -> Result<Conversation> {
        self.rerun_alone_if_in_doubt(
            requests[0],
            || self.converse_once(requests, accepts, record),
            |talk| &talk.program,
        )
    }

    fn converse_once(
        &self,
        requests: [&Request; 2],
        accepts: &(dyn Fn(&Outcome) -> bool + Sync),
        record: bool,
    ) -> Result<Conversation> {
        let (activity, aborted, one_ended, transcript) =
            (AtomicU64::new(0), AtomicBool::new(false), AtomicBool::new(false), Mutex::default());
        // `unread` is the far end of this side's output.
        let run_side = |index: usize, stdin: File, stdout: File, unread: Option<File>| {
            let (is_interactor, partner_time) = (index == 1, requests[1 - index].limits.time);
            let side = Side {
                stdin: &stdin,
                stdout: &stdout,
                is_interactor,
                activity: &activity,
                aborted: &aborted,
                partner_time,
            };
            let outcome = self.run_once(requests[index], Some(side));
            let first = !one_ended.swap(true, Ordering::SeqCst);
            if outcome.as_ref().map_or(true, |outcome| is_interactor && first && !accepts(outcome)) {
                aborted.store(true, Ordering::SeqCst);
            }
            drop(stdout);
            // The verdict on a program that has passed a limit stands, and a slow interactor need not catch up.
            let has_exceeded = matches!(outcome, Ok(Outcome { ending: Ending::Exceeded(_), .. }));
            if let Some(mut unread) = unread.filter(|_| first && has_exceeded) {
                let _ = io::copy(&mut unread, &mut io::sink());
            }
            let _ = io::copy(&mut &stdin, &mut io::sink());
            outcome.map(|outcome| (outcome, first))
        };
        let ((program, _), (interactor, interactor_ended_first)) = std::thread::scope(|scope| {
            let channel = |from_program: bool| {
                let (read, write) = pipe()?;
                if !record {
                    return io::Result::Ok((read, write));
                }
                let ((onward_read, onward_write), transcript) = (pipe()?, &transcript);
                scope.spawn(move || relay(read, onward_write, from_program, transcript));
                Ok((onward_read, write))
            };
            let ((to_interactor, from_program), (to_program, from_interactor)) =
                (channel(true)?, channel(false)?);
            let unread = to_interactor.try_clone()?;
            let interactor = scope.spawn(|| run_side(1, to_interactor, from_interactor, None));
            let program = run_side(0, to_program, from_program, Some(unread));
            let interactor = interactor.join().expect("a supervisor does not panic")?;
            Result::<_>::Ok((program?, interactor))
        })?;
        let (transcript, _) = transcript.into_inner().unwrap();
        Ok(Conversation { program, interactor, interactor_ended_first, transcript })
    }
}

/// The transcript so far, and its size.
type Transcript = Mutex<(Vec<(bool, Vec<u8>)>, usize)>;

fn relay(mut from: File, mut to: File, from_program: bool, transcript: &Transcript) {
    let mut buffer = [0; 4096];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        let mut transcript = transcript.lock().unwrap();
        if transcript.1 < TRANSCRIPT_BYTES {
            transcript.1 += count;
            transcript.0.push((from_program, buffer[..count].into()));
        }
        drop(transcript);
        if to.write_all(&buffer[..count]).is_err() {
            return;
        }
    }
}
