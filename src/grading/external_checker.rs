//! How checkers and interactors are called, and how their answers are read.

mod fallbacks;

use std::fs::File;

use super::outcome::{CheckResult, Credit};
use super::reason::Cause;
use super::runner::Runner;
use super::task::{CheckerSource, Test};
use crate::base::blob::{Blob, Digest, read_range};
use crate::base::fault::{Result, fault};
use crate::base::lang::Translated;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::{Bytes, Millis};
use crate::compare::printable;
use crate::problem::{Checking, Protocol};
use crate::sandbox::{Ending, Limits, Outcome, Request};
use crate::toolchain::{Program, Runnable, Usage};

const LIMITS: Limits = Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(64) };
/// The exit statuses of the Kattis protocol.
const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;
const MESSAGE_BYTES: u64 = 1000;
/// How far from the end of its error output a testlib program's verdict may start.
const VERDICT_BYTES: u64 = 1 << 16;
/// How testlib's verdicts start.
const VERDICTS: [&str; 7] = [
    "ok ",
    "wrong answer",
    "wrong output format",
    "unexpected eof",
    "FAIL ",
    "points ",
    "partially correct (",
];
/// The runtimes of Python, Java and Go exit with 1 or 2 as a rejection does, after a line that starts so.
const CRASHES: [&str; 3] = ["Traceback", "Exception in", "panic: "];

/// A checker or an interactor program, which is compiled when it is first needed.
pub struct ExternalChecker {
    pub program: Program,
    fallbacks: Vec<Program>,
    pub key: Digest,
    protocol: Protocol,
    arguments: Vec<String>,
    limits: Limits,
}

/// The credit, or how the program broke its protocol. `Err(None)` means that its ending says it all.
type Answer = Result<Credit, Option<Message>>;

impl ExternalChecker {
    pub fn new(runner: &Runner, declared: &CheckerSource) -> Result<Self> {
        let CheckerSource { mut source, protocol, arguments, time } = declared.clone();
        let language = runner.toolchains.languages.0[source.language].id.as_str();
        // The testlib that is made for Themis speaks its protocol only under this name.
        if matches!(protocol, Protocol::Themis { .. }) && ["c", "cpp"].contains(&language) {
            let main = &mut source.files[0].1;
            *main = Blob::new([&b"#define THEMIS 1\n#line 1\n"[..], &main.bytes()?].concat());
        }
        let usage = Usage::default();
        let fallbacks = runner.fallbacks(&source, usage)?;
        let program = runner.toolchains.program(source, usage)?;
        let limits = Limits { time: time.unwrap_or(LIMITS.time), ..LIMITS };
        Ok(Self {
            key: Digest::of(&(program.key, &protocol, &arguments, limits)),
            program,
            fallbacks,
            protocol,
            arguments,
            limits,
        })
    }

    fn runnable(&self, runner: &Runner) -> Result<&Runnable> {
        runner.build_required(runner.form_that_builds(&self.program, &self.fallbacks)?)
    }

    /// `outputs` has one for each of the test's answers; an interactor gets none.
    pub fn request(&self, runner: &Runner, test: &Test, outputs: Option<Vec<Blob>>) -> Result<Request> {
        let mut request = self.runnable(runner)?.request(self.limits);
        // A testlib interactor would take a further argument for the name of a report.
        let takes_arguments = outputs.is_some() || !matches!(self.protocol, Protocol::Testlib);
        let of_test = test.checking.arguments.iter().filter(|_| takes_arguments);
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
                .chain(self.arguments.iter().chain(of_test).cloned()),
        );
        request.files.extend(named.into_iter().filter_map(|(name, contents)| Some((name.into(), contents?))));
        Ok(request)
    }

    /// Whether an interactor's ending may give any credit.
    pub fn accepts(&self, outcome: &Outcome) -> bool {
        match self.protocol {
            Protocol::Kattis => outcome.ending == Ending::Exited(ACCEPTS),
            _ => testlib_verdict(&outcome.stderr).is_ok_and(|said| {
                testlib(outcome.ending, &said, Some(f64::MAX)).is_ok_and(|credit| credit != Credit::Rejected)
            }),
        }
    }

    /// What a finished run of it says. A crash or a breach of the protocol is a fault.
    pub fn read(&self, runner: &Runner, test: &Test, outcome: &mut Outcome) -> Result<CheckResult> {
        let (worth, said) = (test.checking.worth, start_of(&outcome.stderr)?);
        let printed_share = |printed: &str| match outcome.ending {
            Ending::Exited(0) => share(printed, 1.0).map(Credit::of_share),
            _ => Err(None),
        };
        let (answer, message) = match self.protocol {
            Protocol::Kattis => kattis(outcome, &test.checking)?,
            Protocol::Testlib => {
                let verdict = testlib_verdict(&outcome.stderr)?;
                (testlib(outcome.ending, &verdict, worth), verdict.to_message())
            }
            Protocol::Cms => (printed_share(&start_of(&outcome.stdout)?), said.to_message()),
            Protocol::Themis { .. } => {
                let (last_line, message) = themis(&outcome.stdout)?;
                (printed_share(&last_line), message.to_message())
            }
        };
        let breach = match answer {
            Ok(credit) => return Ok(CheckResult::of_checker_program(credit, message)),
            Err(Some(breach)) => breach,
            Err(None) => match Cause::of_run(self.runnable(runner)?, outcome)? {
                Some(cause) => cause.to_message(),
                None => msg!("exited", status = 0),
            },
        };
        let rule = match self.protocol {
            Protocol::Kattis => msg!("protocol-kattis"),
            Protocol::Testlib => msg!("protocol-testlib"),
            Protocol::Cms => msg!("protocol-cms"),
            Protocol::Themis { .. } => msg!("protocol-themis"),
        };
        let fault = fault!("checker-failed", path = self.program.source.path, breach, rule);
        let errors = end_of(&outcome.stderr, MESSAGE_BYTES)?;
        let said = if errors.is_empty() { message } else { errors.to_message() };
        if said.is_empty() || breach.to_string().contains(&said.to_string()) {
            return Err(fault);
        }
        Err(fault!("checker-failed-saying", fault, said))
    }
}

fn kattis(outcome: &mut Outcome, checking: &Checking) -> Result<(Answer, Message)> {
    let (ending, worth) = (outcome.ending, checking.worth);
    let mut feedback = |name: &str| {
        outcome.take_file(&format!("feedback/{name}")).flatten().map(|file| start_of(&file)).transpose()
    };
    // Only in a package, whose tests have a worth, is an acceptance with no points not a rejection.
    let credit = |share| if worth.is_some() { Credit::Accepted(share) } else { Credit::of_share(share) };
    let answer = match (ending, feedback("score_multiplier.txt")?, feedback("score.txt")?, worth) {
        (Ending::Exited(REJECTS), ..) => Ok(Credit::Rejected),
        (Ending::Exited(ACCEPTS), _, _, Some(0.0)) => Ok(Credit::FULL),
        (Ending::Exited(ACCEPTS), None, None, _) => Ok(credit(
            checking.default_points.zip(worth).map_or(1.0, |(points, worth)| (points / worth).min(1.0)),
        )),
        (Ending::Exited(ACCEPTS), Some(written), ..) => share(&written, 1.0).map(credit),
        (Ending::Exited(ACCEPTS), _, Some(written), Some(worth)) => share(&written, worth).map(credit),
        (Ending::Exited(ACCEPTS), ..) => Err(Some(msg!("checker-wrote-score"))),
        _ => Err(None),
    };
    let english = feedback("judgemessage.txt")?.or(feedback("teammessage.txt")?).unwrap_or_default();
    let vietnamese = feedback("judgemessage.vi.txt")?.unwrap_or_default();
    Ok((answer, Translated::new(&english, &vietnamese).to_message()))
}

/// A testlib program's error output from its verdict on, without what it printed for debugging before that.
fn testlib_verdict(stderr: &File) -> Result<String> {
    let said = end_of(stderr, VERDICT_BYTES)?;
    let lines = || said.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let starting =
        |starts: &[&str]| lines().find(|&at| starts.iter().any(|start| said[at..].starts_with(start)));
    let (verdict, crash) = (starting(&VERDICTS), starting(&CRASHES));
    // A rejection may quote the output, and so anything at all.
    let start = verdict.filter(|&at| said[at..].starts_with("wrong ")).or(verdict.max(crash));
    // What was printed before may lack its newline.
    let within_line = || said.rfind("partially correct (").or(said.find("points "));
    let start = start
        .or_else(|| within_line().filter(|_| !said.contains(VERDICTS[1]) && !said.contains(VERDICTS[2])));
    Ok(said[start.unwrap_or(0)..].chars().take(MESSAGE_BYTES as usize).collect())
}

/// Points are out of the test's worth if it has one; else `quitp` gives a share, and `_pc` a percentage.
fn testlib(ending: Ending, said: &str, worth: Option<f64>) -> Answer {
    let Ending::Exited(status) = ending else { return Err(None) };
    let number_after = |start: &str| said.strip_prefix(start)?.split([' ', ')', '\n']).next();
    // Node starts with no such line, but prints a stack.
    let crashed = CRASHES.iter().any(|start| said.starts_with(start)) || said.contains("\n    at ");
    // `_pc(n)` exits with n, so only its message tells it from the other statuses.
    match (number_after("partially correct ("), number_after("points ").filter(|_| status == 7), status) {
        (Some(points), ..) => {
            share(points, worth.filter(|worth| *worth > 0.0).unwrap_or(100.0)).map(Credit::of_share)
        }
        // A test without points gives nothing to measure by, so only 0 fails it.
        (_, Some(points), _) if worth == Some(0.0) => {
            share(points, 1e9).map(|share| Credit::of_share(share.ceil()))
        }
        (_, Some(points), _) => share(points, worth.unwrap_or(1.0)).map(Credit::of_share),
        (.., 0) => Ok(Credit::FULL),
        (.., 1 | 2 | 4 | 8) if !crashed => Ok(Credit::Rejected),
        (.., 3) => Err(Some(msg!("checker-said-fail", said))),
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
fn share(written: &str, most: f64) -> Result<f64, Option<Message>> {
    let credit = written
        .parse()
        .ok()
        .map(|number: f64| number / most)
        .filter(|credit| (0.0..=1.000_001).contains(credit));
    credit.map(|credit| credit.min(1.0)).ok_or_else(|| Some(msg!("checker-bad-credit", written, most)))
}

fn start_of(file: &File) -> Result<String> {
    Ok(printable(read_range(file, 0, file.metadata()?.len().min(MESSAGE_BYTES))?.trim_ascii()))
}

fn end_of(file: &File, most: u64) -> Result<String> {
    let size = file.metadata()?.len();
    Ok(printable(read_range(file, size - size.min(most), size.min(most))?.trim_ascii()))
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
            assert_eq!(
                testlib(Ending::Exited(status), said, worth).ok().map(Credit::share),
                credit,
                "{status} {said}"
            );
        }
        assert_eq!(
            testlib(Ending::Exited(3), "FAIL", None),
            Err(Some(msg!("checker-said-fail", said = "FAIL")))
        );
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
