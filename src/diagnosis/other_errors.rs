//! The errors that students most often get from the compilers of Pascal, Python and Java.

use super::patterns::Rule;
use crate::base::message::msg;
use crate::grading::DiagnosisKind::*;

pub const PASCAL: &[Rule] = &[
    (&["Syntax error, \";\" expected but \"ELSE\""], Syntax, |_| msg!("compile-pascal-else")),
    (&["Unexpected end of file", "Syntax error, \";\" expected but \".\" found"], Brackets, |_| {
        msg!("compile-unclosed-begin")
    }),
    (
        &["Syntax error, \";\" expected but \"identifier {}\"", "Syntax error, \";\" expected but \"{}\""],
        MissingSemicolon,
        |found| msg!("compile-semicolon", next = format!("`{}`", found[0])),
    ),
    (
        &["Syntax error, \"{}\" expected but \"identifier {}\"", "Syntax error, \"{}\" expected but \"{}\""],
        Syntax,
        |found| msg!("compile-expected", wanted = found[0], next = format!("`{}`", found[1])),
    ),
    (&["Identifier not found \"{}\""], UnknownName, |found| msg!("compile-undeclared", name = found[0])),
    (&["Can't find unit {} used"], UnknownName, |found| msg!("compile-no-library", name = found[0])),
    (&["Duplicate identifier \"{}\""], Redeclared, |found| msg!("compile-redeclared", name = found[0])),
    (&["Incompatible types: got \"{}\" expected \"{}\""], WrongType, |found| {
        msg!("compile-types", found = found[0], wanted = found[1])
    }),
    (&["Operator is not overloaded"], WrongType, |_| msg!("compile-operator")),
    (&["Illegal qualifier"], WrongType, |_| msg!("compile-not-array")),
    (&["Wrong number of parameters specified for call to \"{}\""], WrongCall, |found| {
        msg!("compile-arguments", name = found[0])
    }),
    (&["Illegal assignment to for-loop variable"], Syntax, |_| msg!("compile-loop-variable")),
    (&["String exceeds line"], Brackets, |_| msg!("compile-quote")),
    (&["illegal character"], Syntax, |_| msg!("compile-stray")),
];

pub const PYTHON: &[Rule] = &[
    (&["expected an indented block"], Indentation, |_| msg!("compile-indent-missing")),
    (&["unexpected indent", "unindent does not match", "inconsistent use of tabs"], Indentation, |_| {
        msg!("compile-indent")
    }),
    (&["expected '{}'"], Syntax, |found| msg!("compile-expected-here", wanted = found[0])),
    (&["'{}' was never closed", "unmatched '{}'", "closing parenthesis '{}'"], Brackets, |found| {
        msg!("compile-unmatched", bracket = found[0])
    }),
    (&["unterminated", "EOL while scanning"], Brackets, |_| msg!("compile-quote")),
    (&["Missing parentheses in call to 'print'"], WrongCall, |_| msg!("compile-print")),
    (&["invalid syntax. Maybe you meant '=='"], Syntax, |_| msg!("compile-expected-here", wanted = "==")),
    (&["cannot assign to"], Syntax, |_| msg!("compile-not-assignable")),
    (&["invalid character", "invalid non-printable character"], Syntax, |_| msg!("compile-stray")),
    (&["invalid syntax"], Syntax, |_| msg!("kind-syntax")),
];

pub const JAVA: &[Rule] = &[
    (&["';' expected"], MissingSemicolon, |_| msg!("compile-semicolon-here")),
    (&["'{}' expected"], Brackets, |found| msg!("compile-expected-here", wanted = found[0])),
    (&["reached end of file while parsing"], Brackets, |_| msg!("compile-unclosed-block")),
    (&["unclosed string literal", "unclosed character literal"], Brackets, |_| msg!("compile-quote")),
    (&["cannot find symbol"], UnknownName, |_| msg!("compile-undeclared-symbol")),
    (&["package {} does not exist"], UnknownName, |found| msg!("compile-no-library", name = found[0])),
    (&["variable {} is already defined"], Redeclared, |found| msg!("compile-redeclared", name = found[0])),
    (&["variable {} might not have been initialized"], Uninitialised, |found| {
        msg!("uninitialised-named", name = found[0])
    }),
    (&["missing return statement"], MissingReturn, |_| msg!("compile-return")),
    (
        &[
            "incompatible types: possible lossy conversion from {} to {}",
            "incompatible types: {} cannot be converted to {}",
        ],
        WrongType,
        |found| msg!("compile-types", found = found[0], wanted = found[1]),
    ),
    (&["bad operand types for binary operator '{}'"], WrongType, |found| {
        msg!("compile-operands", operator = found[0])
    }),
    (&["'else' without 'if'"], Syntax, |_| msg!("compile-else")),
];
