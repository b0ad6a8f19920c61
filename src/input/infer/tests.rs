//! Formats as their tests show them, and specs that are inferred again from their own inputs.

use std::path::Path;

use super::infer;
use crate::base::lang::Lang;
use crate::input::{Recipe, Shape, Spec};

fn inferred(inputs: &[impl AsRef<[u8]>]) -> Result<String, String> {
    let names: Vec<_> = (1..=inputs.len()).map(|number| number.to_string()).collect();
    let tests: Vec<_> =
        names.iter().zip(inputs).map(|(name, input)| (name.as_str(), input.as_ref())).collect();
    infer(&tests).map_err(|reason| reason.in_lang(Lang::En))
}

/// Tests are separated by `|`, and their lines by `/`.
fn inputs(tests: &str, line_end: &str) -> Vec<String> {
    tests.split('|').map(|test| test.replace('/', line_end) + line_end).collect()
}

#[test]
fn small_formats_are_read_with_or_without_trailing_blanks() {
    let mut wrong = Vec::new();
    for (tests, spec) in [
        ("1 2 3|6 2 1|-1 3 1", "line a in -1..6, b in 2..3, c in 1..3"),
        ("1 5|7 9|3 3", "line a in 1..7, b in max(a, 3)..9"),
        ("3/1 4 9|2/2 7|4/1 2 3 8", "line n in 2..4/line a[n] in 1..9 sorted distinct"),
        ("3/2 3 1|2/1 2|4/4 1 2 3", "line n in 2..4/line a[n] permutation"),
        ("3 1.5 2.25 1.5|2 -1 0", "line n in 2..3, a[n] in -1.00..2.25"),
        ("3/1 2/3 2|5/2 1/1 3/4 3/3 5|2/1 2", "line n in 2..5/tree n"),
        (
            "2 3/S../.#E|3 2/.E/#./S.|2 2/ES/..",
            "line n in 2..3, m in 2..3/grid g[n][m] of \"#.\" once \"ES\"/require n * m <= 6",
        ),
        ("4/0110|2/00|5/10100", "line n in 2..5/line s[n] of \"01\""),
        ("5 5/7 6/5 5/0 0|9 8/0 0|6 9/8 5/0 0", "repeat 1..3 until 0 0: line x in 5..9, y in 5..9"),
        ("5 5/7 6/5 5|9 8|6 9/8 5", "repeat 1..3: line x in 5..9, y in 5..9"),
        ("4/7 9/7 8|3/9 7 8|5/8 8 7/7 9", "line n in 3..5/line a[n] in 7..9 wrapped"),
        ("3/7 9 7|2/9 8|4/8 7 9 9|2/7 8 7", "line n in 2..4/line a[n..n+1] in 7..9"),
        ("100000000000000000000000|25", "line a in 25..10^23"),
        ("10:30|07:05|23:59", "line a in 07:05..23:59"),
        ("UP|DOWN|UP|DOWN", "line a in {DOWN, UP}"),
        ("a  'b'|\"aba\"|ab", "line s[2..6] of \" 'ab\" '\"'"),
        (
            "2/ab ba 7/a 7|3/b b b 5/b b b 5/aa 9|2/a 6/b a 8",
            "line n in 2..3/repeat n: line a[1..3] in {a, aa, ab, b, ba}, x in 5..9 sorted",
        ),
    ] {
        for line_end in ["\n", "  \n"] {
            let found = inferred(&inputs(tests, line_end));
            if found != Ok(spec.replace('/', "\n") + "\n") {
                wrong.push(format!("{tests}: {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_cannot_be_stated_is_refused_at_its_place() {
    for (tests, reason) in [
        ("3/7 9 7|2/9 8|4/8 7 9 9|5/7 8", "test 4, line 2 (`7 8`): in most tests a count"),
        ("8 + 1|9 - 3 + 2|1 + 10 + 100", "test 3, line 1 (`1 + 10 + 100`): numbers and operators"),
        ("(a (b c))|(a)|(b c)", "brackets or quotes"),
        ("xin  chào|a b c|d", "printable ASCII"),
        (
            "2/1 2/3/4 5 6|3/1/2 3 4 5/6 7/8/9 9|1/4 4 4/5/6 6/7|2/1/2/3 3 3/4 4/5|3/9 1 8 2 7 3/5|1/7/7 1/2/9 4 1 1/3/8 2",
            "cannot read the format of test",
        ),
        ("|", "no test has any input"),
    ] {
        let found = inferred(&inputs(tests, "\n"));
        assert!(found.as_ref().is_err_and(|found| found.contains(reason)), "{tests}: {found:?}");
    }
}

/// The inferred spec must make only inputs that the true one allows, or else it could accuse a right program.
#[test]
fn a_spec_inferred_from_generated_tests_stays_within_the_true_one() {
    let mut wrong = Vec::new();
    for text in [
        "line n in 1..50, k in 1..n\nline a[n] in -100..100 distinct",
        "line n in 2..30, q in 1..30\ntree n, w in 1..1000\nrepeat q: line u in 1..n, v in 1..n",
        "line n in 2..30, q in 1..30\ntree n\nrepeat q: line l in 1..n, r in l..n",
        "line n in 2..20, m in 1..40\ngraph n, m simple connected\nline s in 1..n, t in 1..n\nrequire s != t",
        "line n in 2..20, m in 1..40\ngraph n, m from 0 directed acyclic",
        "line t in 1..9\nrepeat t:\n line n in 1..40\n line a[n] in 1..99 sorted\ntotal n <= 60",
        "line t in 1..5\nrepeat t:\n line n in 1..6, m in 1..6\n grid g[n][m] in 0..9",
        "line n in 1..30, q in 1..30\nline a[n] in 1..999\nrepeat q: one of:\n line 1, i in 1..n, x in 1..999\n line 2, l in 1..n, r in l..n",
        "line q in 1..30\nrepeat q: one of:\n line \"PUSH\", x in 1..99\n line \"POP\"",
        "line n in 1..9\nrepeat i in 1..n: line a[i] in 10..99",
        "line n in 1..9\nrepeat n: line k in 1..7, a[k] in 1..n",
        "line n in 1..9, m in 1..9\nline a[n*m] in 1..99\nline b[2*n] in 1..99\nline c[n+m] in 1..99",
        "line n in 2..30\nline p[i in 2..n] in 1..i-1",
        "line n in 1..20\nline a[n] in 1..99\nline b[n] in 1..99\nrequire a[i] <= b[i]",
        "repeat 1..6 until 0:\n line n in 1..9\n line a[n] in 1..99",
        "line a[1..20] in -9..99 until -1\nrequire a != -1",
        "line s[1..30] of \"a-c\"\nline t[len(s)] of \"a-c\"",
        "line n in 1..30\nrepeat n distinct: line x in 0..5, y in 0..5",
    ] {
        let parse = |text: &str| Spec::parse(Path::new("input.spec"), text).unwrap();
        let draw = |spec: &Spec, seed: u64| {
            let shape =
                [Shape::Random, Shape::Small, Shape::Random, Shape::Largest, Shape::Many][seed as usize % 5];
            spec.generate(Recipe::new(shape, seed, None)).unwrap()
        };
        let truth = parse(text);
        let found = inferred(&(0..20).map(|seed| draw(&truth, seed)).collect::<Vec<_>>());
        let is_within =
            |found: &String| (100..160).all(|seed| truth.validate(&draw(&parse(found), seed)).is_ok());
        if !found.as_ref().is_ok_and(is_within) {
            wrong.push(format!("{text}\n=> {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
