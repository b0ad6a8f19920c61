//! Times a slow program on growing inputs, and says how its time grows.

use std::time::{Duration, Instant};

use super::subject::Subject;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{Diagnosis, DiagnosisKind, TaskKind, Test};
use crate::input::{Dimension, Grown, Shape, Spec};
use crate::sandbox::Limits;

/// Shorter times than this, beyond the program's start, are mostly noise.
const MEASURABLE: f64 = 8.0;
/// A series ends once a run has taken this many milliseconds.
const ENOUGH: f64 = 100.0;
const LONGEST_RUN: Millis = Millis(600);
/// A program that needs longer than this for the least input of a series is slow for another reason.
const LONGEST_FIRST_RUN: Millis = Millis(200);
const MOST_TIME: Duration = Duration::from_secs(4);
/// How far a measured time may lie from the fitted curve, as a factor.
const TOLERANCE: f64 = 1.35;

/// One timed run.
#[derive(Clone, Copy)]
struct Point {
    value: f64,
    items: f64,
    /// In milliseconds, without the program's start.
    time: f64,
}

#[derive(Debug, PartialEq)]
enum Growth {
    /// The exponent.
    Power(f64),
    /// The natural logarithm of the factor for each step of 1.
    Exponential(f64),
}

/// A diagnosis only if the times lie on one curve, and that curve passes the limit by the largest input.
pub fn of_growth(
    subject: &Subject,
    spec: &Spec,
    is_valid: &dyn Fn(&Blob) -> bool,
) -> Result<Option<Diagnosis>> {
    if !matches!(subject.task.kind, TaskKind::Batch) {
        return Ok(None);
    }
    let program = subject.program()?;
    let limit = subject.task.time.times(program.installed.language.time_factor());
    subject.runner.get_or_run(
        Digest::of(&("growth", program.key, subject.task.digest(), spec.digest())),
        || {
            let (deadline, shapes) = (Instant::now() + MOST_TIME, spec.all_shapes());
            for shape in [Shape::Largest, Shape::Sorted, Shape::Path]
                .into_iter()
                .filter(|shape| shapes.contains(shape))
            {
                for dimension in spec.dimensions() {
                    let Some(largest) = spec.grown(&dimension, shape, None) else { continue };
                    let points = measure(subject, largest.value, deadline, |most| {
                        spec.grown(&dimension, shape, Some(most))
                            .filter(|grown| is_valid(&Blob::new(grown.input.clone())))
                    })?;
                    if let Some(message) = describe(&points, &dimension, &largest, limit) {
                        return Ok(Some(Diagnosis::new(DiagnosisKind::TooSlow, None, message)));
                    }
                }
            }
            Ok(None)
        },
    )
}

/// The runs that took a measurable time. The steps get shorter once they do.
fn measure(
    subject: &Subject,
    largest: u64,
    deadline: Instant,
    grown: impl Fn(u64) -> Option<Grown>,
) -> Result<Vec<Point>> {
    let (program, mut points) = (subject.program()?, Vec::<Point>::new());
    let (mut most, mut start, mut last_value) = (1, f64::MAX, 0);
    while most <= largest.saturating_mul(2) && Instant::now() < deadline {
        let mut time = 0.0;
        if let Some(Grown { input, value, items }) = grown(most).filter(|grown| grown.value > last_value) {
            let test = Test::new("growth", Blob::new(input), Blob::new([]));
            let limits = Limits {
                time: if points.is_empty() { LONGEST_FIRST_RUN } else { LONGEST_RUN },
                ..subject.task.limits(&test)
            };
            let Some(run) = subject.run(&program, &test, limits)? else { break };
            match run.result {
                Ok(_) => {}
                Err(Verdict::Tle) => break,
                // Its time says nothing of a run that ends well.
                Err(_) => return Ok(Vec::new()),
            }
            start = start.min(run.time.0 as f64);
            (time, last_value) = (run.time.0 as f64 - start, value);
            points.push(Point { value: value as f64, items: items as f64, time });
            if time >= ENOUGH && points.iter().filter(|point| point.time >= MEASURABLE).count() >= 3 {
                break;
            }
        }
        most = match most {
            ..32 if time >= MEASURABLE / 2.0 || most >= 8 && largest <= 100 => most + 1,
            ..32 => most + most.div_ceil(2),
            _ if time >= MEASURABLE / 2.0 => most + most / 2,
            _ => most.saturating_mul(2),
        };
    }
    // The first run's own work was taken for the start, which bends the curve most where the times are short.
    let least = MEASURABLE.max(points.last().map_or(0.0, |last| last.time / 6.0));
    let first_above = |least| points.iter().rposition(|point| point.time < least).map_or(0, |last| last + 1);
    let noisy = first_above(least).min(points.len().saturating_sub(3)).max(first_above(MEASURABLE));
    Ok(points.split_off(noisy))
}

/// The curve through the first point and the last, if the others lie near it.
fn fit(points: &[Point]) -> Option<Growth> {
    let [first, _, .., last] = points else { return None };
    let rise = (last.time / first.time).ln();
    let exponent = rise / (last.value / first.value).ln();
    let growth = if exponent > 4.5 {
        Growth::Exponential(rise / (last.value - first.value))
    } else {
        Growth::Power(exponent)
    };
    let is_near =
        |point: &Point| (growth.time_at(point.value, last) / point.time).ln().abs() < TOLERANCE.ln();
    (last.time >= 3.0 * first.time && exponent > 0.3 && points.iter().all(is_near)).then_some(growth)
}

impl Growth {
    fn time_at(&self, value: f64, known: &Point) -> f64 {
        known.time
            * match self {
                Self::Power(exponent) => (value / known.value).powf(*exponent),
                Self::Exponential(rate) => (rate * (value - known.value)).exp(),
            }
    }
}

fn describe(points: &[Point], dimension: &Dimension, largest: &Grown, limit: Millis) -> Option<Message> {
    let (first, last) = (points.first()?, points.last()?);
    let growth = match fit(points)? {
        // A small error in the exponent would be a large one in the estimate.
        Growth::Power(exponent) => Growth::Power((exponent * 2.0).round() / 2.0),
        exponential => exponential,
    };
    // Under a rule such as `n * m <= 10^6`, the largest input is not the small ones grown further.
    let scale = largest.value as f64 / last.value;
    let items = last.items * scale.powf((last.items / first.items).ln() / (last.value / first.value).ln());
    let estimate = growth.time_at(largest.value as f64, last);
    if estimate < limit.0 as f64 || items > 4.0 * largest.items as f64 {
        return None;
    }
    let name = if dimension.name.is_empty() { msg!("growth-length") } else { dimension.name.to_message() };
    let (time, size) = (Millis(last.time as u64), last.value);
    let estimate = msg!(
        "growth-estimate",
        time,
        name,
        size,
        largest = largest.value.to_string(),
        long = roughly(estimate / 1000.0),
        limit
    );
    let rounded = |factor: f64| (factor * 10.0).round() / 10.0;
    Some(match growth {
        Growth::Exponential(rate) => msg!("growth-exponential", name, factor = rounded(rate.exp()), estimate),
        Growth::Power(exponent) => {
            let power = if exponent == 1.0 {
                name.clone()
            } else {
                Message::join("^", [&name, &exponent.to_message()])
            };
            msg!("growth-power", power, name, factor = rounded(exponent.exp2()), estimate)
        }
    })
}

fn roughly(seconds: f64) -> Message {
    let in_units = |unit: f64| {
        let step = 10f64.powf((seconds / unit).log10().floor() - 1.0).max(1.0);
        ((seconds / unit / step).round() * step).max(1.0)
    };
    match seconds {
        ..120.0 => msg!("growth-seconds", count = in_units(1.0)),
        ..7200.0 => msg!("growth-minutes", count = in_units(60.0)),
        ..172_800.0 => msg!("growth-hours", count = in_units(3600.0)),
        ..31_536_000.0 => msg!("growth-days", count = in_units(86_400.0)),
        _ => msg!("growth-years"),
    }
}

#[test]
fn only_times_that_lie_on_one_curve_are_fitted() {
    let fitted = |points: &[(f64, f64)]| {
        fit(&points.iter().map(|&(value, time)| Point { value, items: value, time }).collect::<Vec<_>>())
    };
    assert_eq!(fitted(&[(1000.0, 10.0), (2000.0, 42.0), (4000.0, 160.0)]), Some(Growth::Power(2.0)));
    assert_eq!(fitted(&[(20.0, 10.0), (21.0, 20.0), (22.0, 40.0)]), Some(Growth::Exponential(2f64.ln())));
    assert_eq!(fitted(&[(1000.0, 10.0), (2000.0, 150.0), (4000.0, 160.0)]), None);
    assert_eq!(fitted(&[(1000.0, 10.0), (4000.0, 160.0)]), None);
}
