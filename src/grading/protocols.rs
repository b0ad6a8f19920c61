//! How checker programs are called, and how their answers are read.

use std::fs::File;

use super::Grader;
use super::attempt::Test;
use super::reason::Cause;
use crate::blob::{Blob, read_range};
use crate::compare::printable;
use crate::fault::{Result, fault, shown};
use crate::problem::Protocol;
use crate::sandbox::{Ending, Limits, Outcome, Request};
use crate::toolchain::Program;

/// The exit statuses of the Kattis protocol.
const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;
const MESSAGE_BYTES: u64 = 1000;

pub struct CheckerProgram {
    pub program: Program,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub limits: Limits,
}

/// The credit and the message; or how the checker broke its protocol, if it did more than end badly.
type Said = Result<(f64, String), Option<String>>;

impl CheckerProgram {
    /// The credit from 0 to 1, and the checker's message. `outputs` has one for each of the test's answers.
    pub fn ask(&self, grader: &Grader, test: &Test, outputs: Vec<Blob>) -> Result<(f64, String)> {
        let checker = grader.needed(&self.program)?;
        let mut request = checker.request(self.limits);
        self.prepare(&mut request, test, outputs);
        request.arguments.extend(self.arguments.iter().cloned());
        let mut outcome = grader.sandbox.run(&request)?;
        let (said, rule) = match self.protocol {
            Protocol::Kattis => (kattis(&mut outcome)?, "a checker exits with 42 to accept and 43 to reject"),
            Protocol::Themis { .. } => (themis(&outcome)?, "its last line of output is a number from 0 to 1"),
        };
        said.or_else(|breach| {
            let ending = Cause::of_run(checker, &outcome)?
                .map_or("exited with status 0".into(), |cause| cause.to_string());
            Err(fault!(
                "the checker {} {} ({rule}); mend it and run again",
                shown(&self.program.source.path),
                breach.unwrap_or(ending)
            ))
        })
    }

    fn prepare(&self, request: &mut Request, test: &Test, mut outputs: Vec<Blob>) {
        match &self.protocol {
            Protocol::Kattis => {
                let files = [
                    ("test.in", test.input.clone()),
                    ("test.ans", test.answer.clone()),
                    ("feedback/", Blob::new([])),
                ];
                request.arguments.extend(files.iter().map(|(name, _)| name.to_string()));
                request.files.extend(files.map(|(name, contents)| (name.into(), contents)));
                request.stdin = Some(outputs.remove(0));
                request.collect = vec!["feedback/*".into()];
            }
            Protocol::Themis { input, output } => {
                let inputs =
                    [(input.clone(), test.input.clone())].into_iter().chain(test.more.inputs.clone());
                let answers =
                    [(output.clone(), test.answer.clone())].into_iter().chain(test.more.answers.clone());
                let written = answers.clone().map(|(name, _)| name).zip(outputs);
                let given = inputs.clone().chain(answers).map(|(name, file)| (format!("test/{name}"), file));
                let files: Vec<_> = given
                    .chain(inputs.chain(written).map(|(name, file)| (format!("work/{name}"), file)))
                    .collect();
                request.case_blind = files.iter().map(|(name, _)| name.clone()).collect();
                request.files.extend(files);
                request.stdin = Some(Blob::new("test/\nwork/\n"));
            }
        }
    }
}

fn kattis(outcome: &mut Outcome) -> Result<Said> {
    let ending = outcome.ending;
    let mut feedback = |name: &str| {
        outcome.take_file(&format!("feedback/{name}")).flatten().map(|file| start_of(&file)).transpose()
    };
    let credit = match (ending, feedback("score_multiplier.txt")?, feedback("score.txt")?) {
        (Ending::Exited(REJECTS), ..) => Ok(0.0),
        (Ending::Exited(ACCEPTS), Some(written), _) => factor(&written),
        (Ending::Exited(ACCEPTS), None, Some(_)) => {
            Err(Some("wrote score.txt, but partial credit goes into score_multiplier.txt".into()))
        }
        (Ending::Exited(ACCEPTS), None, None) => Ok(1.0),
        _ => Err(None),
    };
    let message = feedback("judgemessage.txt")?.or(feedback("teammessage.txt")?).unwrap_or_default();
    Ok(credit.map(|credit| (credit, message)))
}

fn themis(outcome: &Outcome) -> Result<Said> {
    let size = outcome.stdout.metadata()?.len();
    let tail = read_range(&outcome.stdout, size - size.min(MESSAGE_BYTES), size.min(MESSAGE_BYTES))?;
    let text = printable(&bstr::ByteSlice::replace(tail.trim_ascii(), "\r", ""));
    let (message, last) = text.rsplit_once('\n').unwrap_or(("", &text));
    Ok(if outcome.succeeded() {
        factor(&last.trim().replace(',', ".")).map(|credit| (credit, message.trim().into()))
    } else {
        Err(None)
    })
}

fn factor(written: &str) -> Result<f64, Option<String>> {
    let credit = written.parse().ok().filter(|credit| (0.0..=1.0).contains(credit));
    credit.ok_or_else(|| Some(format!("gave the credit `{written}`, which is not a number from 0 to 1")))
}

fn start_of(file: &File) -> Result<String> {
    Ok(printable(read_range(file, 0, file.metadata()?.len().min(MESSAGE_BYTES))?.trim_ascii()))
}
