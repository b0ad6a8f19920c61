//! The errors that GCC most often finds in students' C and C++.

use super::patterns::Rule;
use crate::base::message::msg;
use crate::grading::DiagnosisKind::*;

/// The first that fits is taken, so a special case stands before the general one.
pub const RULES: &[Rule] = &[
    (&["expected ';' before ')'"], Brackets, |_| msg!("compile-semicolon-or-bracket")),
    (&["expected ';' before '{'"], Syntax, |_| msg!("compile-semicolon-or-operator", next = "`{`")),
    (&["expected ';' before {}", "expected ',' or ';' before {}"], MissingSemicolon, |found| {
        msg!("compile-semicolon", next = quoted(found[0]))
    }),
    (
        &["expected ';' a", "expected ',' or ';' at", "expected '=', ',', ';', 'asm' or '__attribute__' at"],
        MissingSemicolon,
        |_| msg!("compile-semicolon-here"),
    ),
    (
        &[
            "expected initializer before {}",
            "expected '=', ',', ';', 'asm' or '__attribute__' before {}",
            "expected constructor, destructor, or type conversion before {}",
            "expected ';', ',' or ')' before {}",
        ],
        Syntax,
        |found| msg!("compile-declaration", next = quoted(found[0])),
    ),
    (
        &["expected declaration or statement at end of input", "expected '}' at end of input"],
        Brackets,
        |_| msg!("compile-unclosed-block"),
    ),
    (&["expected declaration before '}'", "expected identifier or '(' before '}'"], Brackets, |_| {
        msg!("compile-unmatched", bracket = "}")
    }),
    (&["expected statement before '{}'"], Brackets, |found| msg!("compile-unmatched", bracket = found[0])),
    (&["expected identifier or '(' before {}", "expected unqualified-id before {}"], Syntax, |found| {
        msg!("compile-outside-function", next = quoted(found[0]))
    }),
    (&["expected expression before {}", "expected primary-expression before {}"], Syntax, |found| {
        msg!("compile-value-missing", next = quoted(found[0]))
    }),
    (&["expected identifier before {}"], Syntax, |found| {
        msg!("compile-name-missing", next = quoted(found[0]))
    }),
    (
        &["expected declaration specifiers or '...' before {}", "expected declaration specifiers before {}"],
        Syntax,
        |found| msg!("compile-parameter", next = quoted(found[0])),
    ),
    (&["expected 'while' before {}"], Syntax, |found| {
        msg!("compile-expected", wanted = "while", next = quoted(found[0]))
    }),
    (&["expected '}' before 'else'", "'else' without a previous 'if'"], Syntax, |_| msg!("compile-else")),
    (&["expected ')' before {}"], Brackets, |found| {
        msg!("compile-expected", wanted = ")", next = quoted(found[0]))
    }),
    (&["expected '(' before {}"], Brackets, |found| {
        msg!("compile-expected", wanted = "(", next = quoted(found[0]))
    }),
    (&["expected ']' before {}"], Brackets, |found| {
        msg!("compile-expected", wanted = "]", next = quoted(found[0]))
    }),
    (&["expected '}' before {}"], Brackets, |found| {
        msg!("compile-expected", wanted = "}", next = quoted(found[0]))
    }),
    (
        &[
            "'{}' undeclared",
            "'{}' was not declared in this scope",
            "'{}' has not been declared",
            "'{}' is not a member of",
        ],
        UnknownName,
        |found| msg!("compile-undeclared", name = found[0]),
    ),
    (&["unknown type name '{}'", "'{}' does not name a type"], UnknownName, |found| {
        msg!("compile-unknown-type", name = found[0])
    }),
    (&["{}: No such file or directory"], UnknownName, |found| msg!("compile-no-library", name = found[0])),
    (&["#include expects", "missing terminating > character"], Syntax, |_| msg!("compile-include")),
    (&["invalid preprocessing directive #{};", "invalid preprocessing directive #{}"], Syntax, |found| {
        msg!("compile-directive", name = found[0])
    }),
    (
        &[
            "redeclaration of '{}'",
            "redefinition of '{}'",
            "redefinition of parameter '{}'",
            "'{}' redeclared as",
            "conflicting declaration '{}'",
            "declaration of '{}' shadows",
        ],
        Redeclared,
        |found| msg!("compile-redeclared", name = found[0]),
    ),
    (&["conflicting types for '{}'"], Redeclared, |found| msg!("compile-conflicting", name = found[0])),
    (&["reference to '{}' is ambiguous"], Redeclared, |found| msg!("compile-ambiguous", name = found[0])),
    (&["lvalue required as left operand"], Syntax, |_| msg!("compile-not-assignable")),
    (&["lvalue required as"], Syntax, |_| msg!("compile-needs-variable")),
    (&["assignment of read-only", "increment of read-only", "decrement of read-only"], WrongType, |_| {
        msg!("compile-constant")
    }),
    (&["missing terminating"], Brackets, |_| msg!("compile-quote")),
    (&["unterminated comment"], Brackets, |_| msg!("compile-comment")),
    (&["empty character constant"], Syntax, |_| msg!("compile-empty-character")),
    (&["stray '", "extended character"], Syntax, |_| msg!("compile-stray")),
    (
        &["invalid suffix \"{}\"", "unable to find numeric literal operator 'operator\"\"{}'"],
        Syntax,
        |found| msg!("compile-suffix", letters = found[0]),
    ),
    (&["too few arguments to function '{}'"], WrongCall, |found| {
        msg!("compile-few-arguments", name = found[0])
    }),
    (&["too many arguments to function '{}'"], WrongCall, |found| {
        msg!("compile-many-arguments", name = found[0])
    }),
    (&["no matching function for call to '{}("], WrongCall, |found| {
        msg!("compile-arguments", name = found[0])
    }),
    (&["called object", "{} cannot be used as a function"], WrongCall, |_| msg!("compile-not-function")),
    (&["void value not ignored", "invalid use of void expression"], WrongCall, |_| msg!("compile-void")),
    (&["incompatible type for argument {} of '{}'"], WrongCall, |found| {
        msg!("compile-argument-type", number = found[0], name = found[1])
    }),
    (&["undefined reference to 'main'", "undefined reference to `main'"], UnknownName, |_| {
        msg!("compile-no-main")
    }),
    (&["undefined reference to '{}'", "undefined reference to `{}'"], UnknownName, |found| {
        msg!("compile-undefined", name = found[0])
    }),
    (&["'::main' must return 'int'"], WrongType, |_| msg!("compile-main-type")),
    (
        &["invalid operands to binary % ", "invalid operands of types {} to binary 'operator%'"],
        WrongType,
        |_| msg!("compile-remainder"),
    ),
    (&["invalid operands to binary {} ", "no match for 'operator{}'"], WrongType, |found| {
        msg!("compile-operands", operator = found[0])
    }),
    (&["invalid operands of types", "invalid type argument of", "wrong type argument to"], WrongType, |_| {
        msg!("compile-operator")
    }),
    (
        &[
            "subscripted value is neither",
            "array subscript is not an integer",
            "invalid types '{}' for array subscript",
        ],
        WrongType,
        |_| msg!("compile-not-array"),
    ),
    (&["assignment to expression with array type", "invalid array assignment"], WrongType, |_| {
        msg!("compile-whole-array")
    }),
    (
        &[
            "array size missing",
            "size of array '{}' has non-",
            "array bound is not an integer constant",
            "variably modified",
        ],
        WrongType,
        |_| msg!("compile-array-size"),
    ),
    (&["variable-sized object"], WrongType, |_| msg!("compile-variable-array")),
    (&["invalid conversion from '{}' to '{}'"], WrongType, |found| {
        msg!("compile-types", found = found[0], wanted = found[1])
    }),
    (&["incompatible types when assigning to type '{}' from type '{}'"], WrongType, |found| {
        msg!("compile-types", found = found[1], wanted = found[0])
    }),
    (&["request for member '{}'"], UnknownName, |found| msg!("compile-no-member", name = found[0])),
    (&["{} has no member named '{}'"], UnknownName, |found| msg!("compile-no-member", name = found[1])),
    (&["{} statement not within"], Syntax, |found| msg!("compile-outside-loop", word = found[0])),
    (&["case label"], Syntax, |_| msg!("compile-case")),
];

/// The token that GCC says it has met, such as `'}' token`, as our messages quote code.
fn quoted(token: &str) -> String {
    match token.strip_prefix('\'').and_then(|rest| rest.rsplit_once('\'')) {
        Some((inside, _)) => format!("`{inside}`"),
        None if token.starts_with("string") => "`\"...\"`".into(),
        None => format!("“{token}”"),
    }
}
