//! Puts the errors with which Python, Java, Rust and Pascal stop a program into plain words.

use super::code::Code;
use super::patterns::{Rule, apply, fields, last_fields};
use super::sanitizers::{array_or, index_outside};
use crate::base::message::{Message, msg};
use crate::grading::Diagnosis;
use crate::grading::DiagnosisKind::{self, *};

const PYTHON: &[Rule] = &[
    (
        &[
            "IndexError: pop from empty",
            "IndexError: pop from an empty",
            "KeyError: 'pop from an empty",
            "ValueError: {} arg is an empty sequence",
            "ValueError: {} iterable argument is empty",
        ],
        EmptyContainer,
        |_| msg!("empty-taken"),
    ),
    (&["IndexError"], IndexOutOfRange, |_| msg!("kind-index")),
    (&["KeyError: {}"], IndexOutOfRange, |found| msg!("index-key", key = found[0])),
    (&["ZeroDivisionError"], DivisionByZero, |_| msg!("kind-division")),
    (&["RecursionError"], DeepRecursion, |_| msg!("recursion-python")),
    (
        &[
            "ValueError: invalid literal for int() with base 10: {}",
            "ValueError: could not convert string to float: {}",
        ],
        BadInput,
        |found| msg!("reading-not-number", text = found[0]),
    ),
    (&["ValueError: not enough values to unpack (expected {}, got {})"], BadInput, |found| {
        msg!("reading-count", wanted = found[0], found = found[1])
    }),
    (
        &[
            "ValueError: too many values to unpack (expected {},",
            "ValueError: too many values to unpack (expected {})",
        ],
        BadInput,
        |found| msg!("reading-too-many", wanted = found[0]),
    ),
    (&["EOFError"], BadInput, |_| msg!("reading-past-end")),
    (&["FileNotFoundError"], BadInput, |_| msg!("reading-no-file")),
    (&["ValueError: math domain error"], Exception, |_| msg!("exception-domain")),
    (&["OverflowError"], Overflow, |_| msg!("kind-overflow")),
    (&["NameError: name '{}'"], UnknownName, |found| msg!("exception-unknown-name", name = found[0])),
    (
        &["UnboundLocalError: cannot access local variable '{}'", "UnboundLocalError: local variable '{}'"],
        Uninitialised,
        |found| msg!("exception-local", name = found[0]),
    ),
    (&["ModuleNotFoundError: No module named '{}'"], UnknownName, |found| {
        msg!("compile-no-library", name = found[0])
    }),
    (&["AttributeError: '{}' object has no attribute '{}'"], UnknownName, |found| {
        msg!("exception-attribute", kind = found[0], name = found[1])
    }),
    (
        &[
            "TypeError: unsupported operand type(s) for {}: '{}' and '{}'",
            "TypeError: '{}' not supported between instances of '{}' and '{}'",
        ],
        WrongType,
        |found| msg!("exception-operands", operator = found[0], left = found[1], right = found[2]),
    ),
    (
        &[
            "TypeError: '{}' object cannot be interpreted as an integer",
            "TypeError: list indices must be integers or slices, not {}",
        ],
        WrongType,
        |found| msg!("exception-needs-integer", kind = found[0]),
    ),
    (&["TypeError: {}"], WrongType, |found| msg!("exception-type", text = found[0])),
    (&["AssertionError"], Exception, |_| msg!("exception-assertion")),
];

/// These start after the exception's package.
const JAVA: &[Rule] = &[
    (&["ArrayIndexOutOfBounds", "StringIndexOutOfBounds", "IndexOutOfBounds"], IndexOutOfRange, |_| {
        msg!("kind-index")
    }),
    (
        &["ArithmeticException: / by zero", "ArithmeticException: BigInteger divide by zero"],
        DivisionByZero,
        |_| msg!("kind-division"),
    ),
    (&["ArithmeticException: {} overflow"], Overflow, |_| msg!("kind-overflow")),
    (&["NullPointerException"], BadPointer, |_| msg!("pointer-null")),
    (&["StackOverflowError"], DeepRecursion, |_| msg!("recursion-deep")),
    (&["NumberFormatException: For input string: {}"], BadInput, |found| {
        msg!("reading-not-number", text = found[0])
    }),
    (&["InputMismatchException"], BadInput, |_| msg!("reading-wrong-kind")),
    (&["FileNotFoundException", "NoSuchFileException"], BadInput, |_| msg!("reading-no-file")),
    (&["EmptyStackException", "NoSuchElementException"], EmptyContainer, |_| msg!("empty-taken")),
    (&["NegativeArraySizeException"], Exception, |_| msg!("exception-size")),
    (&["ConcurrentModificationException"], BadPointer, |_| msg!("pointer-stale")),
];

const RUST: &[Rule] = &[
    (
        &["attempt to divide by zero", "attempt to calculate the remainder with a divisor of zero"],
        DivisionByZero,
        |_| msg!("kind-division"),
    ),
    (&["attempt to {} with overflow"], Overflow, |_| msg!("kind-overflow")),
    (&["assertion"], Exception, |_| msg!("exception-assertion")),
];

/// With `uses sysutils`, an exception stands in place of each number.
const PASCAL: &[Rule] = &[
    (&["201 ", "ERangeError"], IndexOutOfRange, |_| msg!("range-pascal")),
    (&["215 ", "EIntOverflow"], Overflow, |_| msg!("overflow-pascal")),
    (&["200 ", "208 ", "EDivByZero", "EZeroDivide"], DivisionByZero, |_| msg!("kind-division")),
    (&["205 ", "207 ", "EOverflow", "EInvalidOp"], Overflow, |_| msg!("overflow-real")),
    (&["106 ", "EInOutError: Invalid input", "EConvertError"], BadInput, |_| msg!("reading-wrong-kind")),
    (&["100 "], BadInput, |_| msg!("reading-past-end")),
    (&["2 ", "3 ", "EInOutError: File not found"], BadInput, |_| msg!("reading-no-file")),
    (&["102 ", "103 ", "104 ", "105 ", "EInOutError: File not"], BadInput, |_| msg!("reading-not-open")),
    (&["204 ", "216 ", "EAccessViolation", "EInvalidPointer"], BadPointer, |_| msg!("pointer-wild")),
];

pub fn of_python(code: &Code, errors: &str) -> Option<Diagnosis> {
    let traceback = &errors[errors.rfind("Traceback (most recent call last):")?..];
    let place =
        |line| fields(line, "  File \"{}\", line {},").and_then(|place| code.place(place[0], place[1]));
    let line = traceback.lines().rev().find_map(place);
    let error = traceback.lines().skip(1).find(|line| !line.starts_with(' '))?;
    if error.starts_with("MemoryError") {
        return None;
    }
    // A slice or a key on the same line would not raise this, so one name in brackets is the one.
    let finding =
        match (fields(error, "IndexError: {} index out of range").as_deref(), code.indexed(line, None)) {
            (Some(["list" | "list assignment" | "string" | "tuple"]), Some(name)) => {
                (IndexOutOfRange, msg!("index-past-end", array = array_or(Some(name), Message::default())))
            }
            _ => in_words(PYTHON, error),
        };
    Some(code.diagnosis(line, finding))
}

/// `is_only_file` says that each frame outside the JDK is the student's.
pub fn of_java(code: &Code, errors: &str, is_only_file: bool) -> Option<Diagnosis> {
    let trace = &errors[errors.rfind("Exception in thread \"")?..];
    let thrown = trace.lines().next()?.split_once("\" ")?.1;
    let error = &thrown[thrown.split(':').next()?.rfind('.').map_or(0, |dot| dot + 1)..];
    let frames = trace.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let line = frames.filter(|frame| !frame.contains('/')).find_map(|frame| {
        let (file, line) = frame.rsplit_once('(')?.1.trim_end_matches(')').split_once(':')?;
        code.place(if is_only_file { &code.name } else { file }, line)
    });
    let finding = match fields(error, "{}: Index {} out of bounds for length {}") {
        Some(found) => index_outside(
            found[1],
            found[2],
            array_or(code.indexed(line, None).filter(|_| error.starts_with("Array")), msg!("index-the-list")),
        ),
        None if error.starts_with("OutOfMemoryError") => return None,
        None if error.starts_with("NoSuchElement")
            && (trace.contains("java.util.Scanner.") || trace.contains("StringTokenizer.")) =>
        {
            (BadInput, msg!("reading-past-end"))
        }
        None => in_words(JAVA, error),
    };
    Some(code.diagnosis(line, finding))
}

pub fn of_rust(code: &Code, errors: &str) -> Option<Diagnosis> {
    let Some(panic) = last_fields(errors, "panicked at {}:{}:{}:\n{}") else {
        return errors
            .contains("has overflowed its stack")
            .then(|| code.diagnosis(None, (DeepRecursion, msg!("recursion-deep"))));
    };
    let line = code.place(panic[0], panic[1]);
    let finding = match fields(panic[3], "index out of bounds: the len is {} but the index is {}") {
        Some(found) => {
            index_outside(found[1], found[0], array_or(code.indexed(line, None), msg!("index-the-array")))
        }
        None => in_words(RUST, panic[3]),
    };
    Some(code.diagnosis(line, finding))
}

/// The text of Pascal's last report, from its number or its exception on.
pub fn pascal_report(errors: &str) -> Option<&str> {
    let exception = || Some(errors[errors.rfind("An unhandled exception occurred")?..].split_once('\n')?.1);
    errors.rsplit_once("Runtime error ").map(|(_, report)| report).or_else(exception)
}

/// The calls that led to the error, innermost first. Each is listed by the address after it.
pub fn pascal_addresses(report: &str) -> Vec<u64> {
    let address =
        |line: &str| u64::from_str_radix(line.trim_start().strip_prefix('$')?.split(' ').next()?, 16).ok();
    report.lines().filter_map(address).map(|address| address.saturating_sub(1)).collect()
}

pub fn of_pascal(code: &Code, report: &str, line: Option<usize>) -> Option<Diagnosis> {
    let has_index = line.and_then(|line| code.line(line)).is_none_or(|text| text.contains('['));
    let finding = match apply(PASCAL, report)? {
        // A range check also guards each assignment.
        (IndexOutOfRange, _) if !has_index => (Overflow, msg!("overflow-pascal")),
        finding => finding,
    };
    Some(code.diagnosis(line, finding))
}

/// An error that no rule knows is quoted.
fn in_words(rules: &[Rule], error: &str) -> (DiagnosisKind, Message) {
    apply(rules, error).unwrap_or_else(|| {
        (Exception, msg!("exception-other", text = &error[..error.floor_char_boundary(120)]))
    })
}
