//! Reads the reports of GCC's sanitizers and of the C++ library's own checks.

use super::code::Code;
use super::patterns::{Rule, apply, fields, last_fields};
use crate::base::message::{Message, msg};
use crate::grading::Diagnosis;
use crate::grading::DiagnosisKind::{self, *};

type Finding = (DiagnosisKind, Message);

/// A trace of an overflowing stack has at least so many frames if recursion is the cause.
const DEEP: usize = 100;

const UNDEFINED: &[Rule] = &[
    (&["signed integer overflow: {} cannot be represented in type 'long"], Overflow, |found| {
        msg!("overflow-long", sum = found[0])
    }),
    (&["signed integer overflow: {} cannot be represented in type '{}'"], Overflow, |found| {
        msg!("overflow-int", sum = found[0], kind = found[1])
    }),
    (&["negation of {} cannot be represented in type '{}'"], Overflow, |found| {
        msg!("overflow-cast", value = format!("-({})", found[0]), kind = found[1])
    }),
    (&["{} is outside the range of representable values of type '{}'"], Overflow, |found| {
        msg!("overflow-cast", value = found[0], kind = found[1])
    }),
    (&["shift exponent {} is too large for {} type '{}'"], Overflow, |found| {
        msg!("overflow-shift", places = found[0], kind = found[2])
    }),
    (&["division by zero"], DivisionByZero, |_| msg!("kind-division")),
    (&["execution reached the end of a value-returning function"], MissingReturn, |_| msg!("return-missing")),
    (&["{} null pointer"], BadPointer, |_| msg!("pointer-null")),
];

/// These may start anywhere in the report.
const LIBRARY: &[Rule] = &[
    (
        &[
            "attempt to access an element in an empty container",
            "Assertion '!this->empty()'",
            "Assertion '!empty()'",
        ],
        EmptyContainer,
        |_| msg!("empty-taken"),
    ),
    (
        &[
            "attempt to dereference a past-the-end iterator",
            "attempt to increment a past-the-end iterator",
            "attempt to erase from container with a past-the-end iterator",
        ],
        EmptyContainer,
        |_| msg!("empty-end"),
    ),
    (&[" a singular iterator"], BadPointer, |_| msg!("pointer-stale")),
    (&["comparison doesn't meet irreflexive requirements"], Exception, |_| msg!("pointer-comparison")),
    (&["what(): map::at", "what(): _Map_base::at", "what(): unordered_map::at"], IndexOutOfRange, |_| {
        msg!("index-no-key")
    }),
    (&["what(): sto"], BadInput, |_| msg!("reading-wrong-kind")),
    (&["instance of 'std::length_error'", "instance of 'std::bad_array_new_length'"], Exception, |_| {
        msg!("exception-size")
    }),
    (&["Assertion `"], Exception, |_| msg!("exception-assertion")),
    (&["terminate called after throwing an instance of '{}'"], Exception, |found| {
        msg!("exception-other", text = found[0])
    }),
];

/// The addresses of the first stack trace in a report, innermost first.
pub fn addresses(errors: &str) -> Vec<u64> {
    let report = ["ERROR: AddressSanitizer", "ERROR: UndefinedBehaviorSanitizer", "runtime error: "]
        .iter()
        .find_map(|start| Some(&errors[errors.rfind(start)?..]));
    let address = |line: &str| u64::from_str_radix(fields(line.trim_start(), "#{} 0x{} ")?[1], 16).ok();
    report.unwrap_or_default().lines().map(address).skip_while(Option::is_none).map_while(|own| own).collect()
}

/// `lines` has the student's lines among those of the stack trace, innermost first.
pub fn of_report(code: &Code, errors: &str, lines: &[usize]) -> Option<Diagnosis> {
    let innermost = lines.first().copied();
    if let Some((before, error)) = errors.rsplit_once(": runtime error: ") {
        let mut place = before.lines().last()?.rsplitn(3, ':');
        let (column, number, file) = (place.next()?, place.next()?, place.next()?);
        let own = code.place(file, number);
        let (line, error) = (own.or(innermost), error.lines().next()?);
        let finding = match fields(error, "index {} out of bounds for type '{}[{}]") {
            Some(found) => index_outside(
                found[0],
                found[2],
                array_or(code.indexed(own, column.parse().ok()), msg!("index-the-array")),
            ),
            None => apply(UNDEFINED, error)?,
        };
        return Some(code.diagnosis(line, finding));
    }
    if errors.contains("Sanitizer: stack-overflow") {
        // The innermost frame is only where the stack happened to end.
        let line = lines.get(1).copied().filter(|_| lines.len() >= DEEP)?;
        return Some(code.diagnosis(Some(line), (DeepRecursion, msg!("recursion-deep"))));
    }
    // The library wraps its messages.
    let report = errors.split_whitespace().collect::<Vec<_>>().join(" ");
    let finding = of_library(code, &report, innermost).or_else(|| of_memory(code, &report, innermost))?;
    Some(code.diagnosis(innermost, finding))
}

fn of_library(code: &Code, report: &str, line: Option<usize>) -> Option<Finding> {
    let named = |otherwise| array_or(code.indexed(line, None), otherwise);
    if let Some(found) = last_fields(report, "out-of-bounds index {}, but container only holds {} ") {
        return Some(index_outside(found[0], found[1], named(msg!("index-the-array"))));
    }
    if let Some(found) = last_fields(report, "(which is {}) >{} (which is {})") {
        // An index is unsigned there, so -1 is printed as a huge number.
        let index = found[0].parse::<u64>().map_or(found[0].into(), |index| index.cast_signed().to_string());
        let array = if report.contains("basic_string::") {
            msg!("index-the-string")
        } else {
            msg!("index-the-array")
        };
        return Some(index_outside(&index, found[2], array));
    }
    if report.contains("Assertion '__pos <= size()'") {
        return Some((IndexOutOfRange, msg!("index-past-end", array = named(msg!("index-the-string")))));
    }
    LIBRARY.iter().find_map(|(patterns, kind, wording)| {
        Some((*kind, wording(&patterns.iter().find_map(|pattern| last_fields(report, pattern))?)))
    })
}

fn of_memory(code: &Code, report: &str, line: Option<usize>) -> Option<Finding> {
    let error = last_fields(report, "ERROR: {}Sanitizer: {} ")?[1];
    if error.contains("buffer-overflow") || error.contains("buffer-underflow") {
        let global = last_fields(report, "to the right of global variable '{}'").map(|found| found[0]);
        let local = report.split_once("<== Memory access").and_then(|(before, _)| before.rsplit('\'').nth(1));
        // A wild index may land beside any variable, so the line has to name it too.
        let array =
            array_or(global.or(local).filter(|name| code.mentions(line, name)), msg!("index-its-memory"));
        let is_write = report.contains("WRITE of size");
        return Some((
            IndexOutOfRange,
            if is_write { msg!("index-writes-outside", array) } else { msg!("index-reads-outside", array) },
        ));
    }
    let is_in_library = report.contains("#0 0x7") || report.contains("#0 0xf");
    Some(match error {
        "SEGV" if is_in_library && code.mentions(line, "scanf") && report.contains("by a WRITE") => {
            (BadPointer, msg!("pointer-scanf"))
        }
        "SEGV" if is_in_library && code.mentions(line, "printf") => (BadPointer, msg!("pointer-printf")),
        "SEGV" | "BUS" => (BadPointer, msg!("pointer-wild")),
        "heap-use-after-free" | "stack-use-after-scope" | "stack-use-after-return" => {
            (BadPointer, msg!("pointer-freed"))
        }
        _ => return None,
    })
}

/// The array's name as code, or else the words that stand for it.
pub fn array_or(name: Option<&str>, otherwise: Message) -> Message {
    name.map_or(otherwise, |name| Message::text(format!("`{name}`")))
}

/// `length` is not a number for an array whose size is a variable.
pub fn index_outside(index: &str, length: &str, array: Message) -> Finding {
    let message = match length.parse::<u64>() {
        Ok(0) => msg!("index-of-empty", index, array),
        Ok(length) => msg!("index-outside", index, array, last = (length - 1).to_string()),
        Err(_) => msg!("index-outside-unsized", index, array),
    };
    (IndexOutOfRange, message)
}
