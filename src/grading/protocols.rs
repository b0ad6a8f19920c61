//! How checkers and interactors are called, and how their answers are read.

use std::fs::File;

use super::Grader;
use super::attempt::Test;
use super::reason::Cause;
use crate::base::blob::{Blob, Digest, read_range};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
use crate::compare::printable;
use crate::problem::{CheckerProgram, Protocol};
use crate::sandbox::{Ending, Limits, Outcome, Request};
use crate::toolchain::{Program, Source, Usage};

const LIMITS: Limits = Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(64) };
/// The exit statuses of the Kattis protocol.
const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;
const MESSAGE_BYTES: u64 = 1000;

/// A checker or an interactor that is ready to be asked.
pub struct Arbiter {
    pub program: Program,
    pub key: Digest,
    protocol: Protocol,
    arguments: Vec<String>,
    limits: Limits,
}

/// The credit; or how the program broke its protocol, if it did more than end badly.
type Credit = Result<f64, Option<String>>;

impl Arbiter {
    pub fn new(grader: &Grader, declared: &CheckerProgram, source: Source, runs: usize) -> Result<Self> {
        let CheckerProgram { protocol, arguments, time, .. } = declared.clone();
        let program = grader.toolchains.program(source, Usage { online_judge: false, runs })?;
        let limits = Limits { time: time.unwrap_or(LIMITS.time), ..LIMITS };
        Ok(Self {
            key: Digest::of(&(program.key, &protocol, &arguments, limits)),
            program,
            protocol,
            arguments,
            limits,
        })
    }

    /// `outputs` has one for each of the test's answers; an interactor gets none.
    pub fn request(&self, grader: &Grader, test: &Test, outputs: Option<Vec<Blob>>) -> Result<Request> {
        let mut request = grader.needed(&self.program)?.request(self.limits);
        let (input, answer) =
            (("test.in", Some(test.input.clone())), ("test.ans", Some(test.answer.clone())));
        let output = ("test.out", outputs.as_ref().map(|outputs| outputs[0].clone()));
        let named = match &self.protocol {
            Protocol::Kattis => {
                (request.stdin, request.collect) = (output.1, vec!["feedback/*".into()]);
                vec![input, answer, ("feedback/", Some(Blob::new([])))]
            }
            Protocol::Testlib => {
                request.collect = vec![output.0.into()];
                vec![input, output, answer]
            }
            Protocol::Cms => vec![input, answer, output],
            Protocol::Themis { input, output } => {
                let inputs =
                    [(input.clone(), test.input.clone())].into_iter().chain(test.more.inputs.clone());
                let answers =
                    [(output.clone(), test.answer.clone())].into_iter().chain(test.more.answers.clone());
                let written = answers.clone().map(|(name, _)| name).zip(outputs.unwrap_or_default());
                let given = inputs.clone().chain(answers).map(|(name, file)| (format!("test/{name}"), file));
                request.files.extend(
                    given.chain(inputs.chain(written).map(|(name, file)| (format!("work/{name}"), file))),
                );
                request.case_blind = request.files.iter().map(|(name, _)| name.clone()).collect();
                request.stdin = Some(Blob::new("test/\nwork/\n"));
                Vec::new()
            }
        };
        request.arguments.extend(
            named
                .iter()
                .map(|(name, _)| name.to_string())
                .chain(self.arguments.iter().chain(&test.checking.arguments).cloned()),
        );
        request.files.extend(named.into_iter().filter_map(|(name, contents)| Some((name.into(), contents?))));
        Ok(request)
    }

    /// Whether an interactor's ending may give any credit.
    pub fn accepts(&self, outcome: &Outcome) -> bool {
        match self.protocol {
            Protocol::Kattis => outcome.ending == Ending::Exited(ACCEPTS),
            _ => start_of(&outcome.stderr).is_ok_and(|said| {
                testlib(outcome.ending, &said, Some(f64::MAX)).is_ok_and(|credit| credit > 0.0)
            }),
        }
    }

    /// The credit from 0 to 1, and the message.
    pub fn read(&self, grader: &Grader, test: &Test, outcome: &mut Outcome) -> Result<(f64, String)> {
        let (worth, said) = (test.checking.worth, start_of(&outcome.stderr)?);
        let if_succeeded = |credit: Credit| if outcome.succeeded() { credit } else { Err(None) };
        let ((credit, message), rule) = match self.protocol {
            Protocol::Kattis => {
                (kattis(outcome, worth)?, "a checker exits with 42 to accept and 43 to reject")
            }
            Protocol::Testlib => (
                (testlib(outcome.ending, &said, worth), said),
                "testlib's statuses are 0 to accept, 1 or 2 to reject, and 7 for points",
            ),
            Protocol::Cms => (
                (if_succeeded(share(&start_of(&outcome.stdout)?, 1.0)), said),
                "it prints a number from 0 to 1",
            ),
            Protocol::Themis { .. } => {
                let (last, message) = themis(&outcome.stdout)?;
                (
                    (if_succeeded(share(&last, 1.0)), message),
                    "its last line of output is a number from 0 to 1",
                )
            }
        };
        credit.map(|credit| (credit, message)).or_else(|breach| {
            let ending = Cause::of_run(grader.needed(&self.program)?, outcome)?
                .map_or("exited with status 0".into(), |cause| cause.to_string());
            Err(english_fault!(
                "the checker {} {} ({rule}); mend it and run again",
                shown(&self.program.source.path),
                breach.unwrap_or(ending)
            ))
        })
    }
}

fn kattis(outcome: &mut Outcome, worth: Option<f64>) -> Result<(Credit, String)> {
    let ending = outcome.ending;
    let mut feedback = |name: &str| {
        outcome.take_file(&format!("feedback/{name}")).flatten().map(|file| start_of(&file)).transpose()
    };
    let credit = match (ending, feedback("score_multiplier.txt")?, feedback("score.txt")?, worth) {
        (Ending::Exited(REJECTS), ..) => Ok(0.0),
        (Ending::Exited(ACCEPTS), None, None, _) | (Ending::Exited(ACCEPTS), _, _, Some(0.0)) => Ok(1.0),
        (Ending::Exited(ACCEPTS), Some(written), ..) => share(&written, 1.0),
        (Ending::Exited(ACCEPTS), _, Some(written), Some(worth)) => share(&written, worth),
        (Ending::Exited(ACCEPTS), ..) => {
            Err(Some("wrote score.txt, but partial credit goes into score_multiplier.txt".into()))
        }
        _ => Err(None),
    };
    // A package's validator may accept with no points. That is no rejection: it neither stops nor locks a group.
    let least = if worth.is_some() && ending == Ending::Exited(ACCEPTS) { f64::MIN_POSITIVE } else { 0.0 };
    let credit = credit.map(|credit| credit.max(least));
    Ok((credit, feedback("judgemessage.txt")?.or(feedback("teammessage.txt")?).unwrap_or_default()))
}

/// Points are out of the test's worth if it has one; else `quitp` gives a share, and `_pc` a percentage.
fn testlib(ending: Ending, said: &str, worth: Option<f64>) -> Credit {
    let Ending::Exited(status) = ending else { return Err(None) };
    let number_after = |start: &str| said.strip_prefix(start)?.split([' ', ')', '\n']).next();
    // The runtimes of Python, Java, Go and Node exit with 1 or 2 as well.
    let crashed = ["Traceback", "Exception in", "panic: "].iter().any(|start| said.starts_with(start))
        || said.contains("\n    at ");
    // `_pc(n)` exits with n, so only its message tells it from the other statuses.
    match (number_after("partially correct ("), number_after("points ").filter(|_| status == 7), status) {
        (Some(_), ..) | (_, Some(_), _) if worth == Some(0.0) => Ok(1.0),
        (Some(points), ..) => share(points, worth.unwrap_or(100.0)),
        (_, Some(points), _) => share(points, worth.unwrap_or(1.0)),
        (.., 0) => Ok(1.0),
        (.., 1 | 2 | 4 | 8) if !crashed => Ok(0.0),
        (.., 3) => Err(Some(format!("failed: {said}"))),
        _ => Err(None),
    }
}

/// The last line, and those before it.
fn themis(stdout: &File) -> Result<(String, String)> {
    let size = stdout.metadata()?.len();
    let tail = read_range(stdout, size - size.min(MESSAGE_BYTES), size.min(MESSAGE_BYTES))?;
    let text = printable(&bstr::ByteSlice::replace(tail.trim_ascii(), "\r", ""));
    let (message, last) = text.rsplit_once('\n').unwrap_or(("", &text));
    Ok((last.trim().replace(',', "."), message.trim().into()))
}

/// What share of `most` a written number is. A checker that prints few digits may round past the end.
fn share(written: &str, most: f64) -> Credit {
    let credit = written
        .parse()
        .ok()
        .map(|number: f64| number / most)
        .filter(|credit| (0.0..=1.000_001).contains(credit));
    credit
        .map(|credit| credit.min(1.0))
        .ok_or_else(|| Some(format!("gave the credit `{written}`, which is not a number from 0 to {most}")))
}

fn start_of(file: &File) -> Result<String> {
    Ok(printable(read_range(file, 0, file.metadata()?.len().min(MESSAGE_BYTES))?.trim_ascii()))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn testlib_s_statuses_and_messages_become_credit() {
        for (status, said, worth, credit) in [
            (0, "ok", None, Some(1.0)),
            (0, "points 0.5", None, Some(1.0)),
            (1, "wrong answer", None, Some(0.0)),
            (8, "unexpected eof", None, Some(0.0)),
            (7, "points 0.25 well", None, Some(0.25)),
            (7, "points 5", Some(20.0), Some(0.25)),
            (7, "points 5", Some(0.0), Some(1.0)),
            (7, "points 5", None, None),
            (1, "partially correct (1) nearly", None, Some(0.01)),
            (1, "Traceback (most recent call last)", None, None),
            (1, "Exception in thread", None, None),
            (2, "panic: runtime error", None, None),
            (1, "TypeError: x\n    at main.js:1:1", None, None),
            (5, "", None, None),
        ] {
            assert_eq!(testlib(Ending::Exited(status), said, worth).ok(), credit, "{status} {said}");
        }
        assert_eq!(testlib(Ending::Exited(3), "FAIL", None), Err(Some("failed: FAIL".into())));
        assert_eq!(testlib(Ending::Signalled(11), "points 1", None), Err(None));
    }

    #[test]
    fn a_share_may_be_rounded_past_full_but_no_further() {
        assert_eq!(
            [share("3.0000001", 3.0), share("0", 3.0), share("1.5", 3.0)],
            [Ok(1.0), Ok(0.0), Ok(0.5)]
        );
        assert!(["3.1", "-1", "nan", ""].iter().all(|written| share(written, 3.0).is_err()));
    }

    #[test]
    fn themis_s_credit_is_the_last_line_of_however_long_an_output() {
        let mut printed = tempfile::tempfile().unwrap();
        write!(printed, "{}\r\nnearly\r\n0,5\r\n", "x".repeat(5000)).unwrap();
        let (credit, message) = themis(&printed).unwrap();
        assert!(
            credit == "0.5" && message.ends_with("x\nnearly") && message.len() < 1000,
            "{credit} {message}"
        );
    }
}
