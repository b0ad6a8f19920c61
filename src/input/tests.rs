//! The language, tried on the formats of classic problems.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Reached, Recipe, Shape, Spec};
use crate::base::lang::Lang;
use crate::base::message::ToMessage;

pub fn spec(text: &str) -> Spec {
    Spec::parse(Path::new("input.spec"), text).unwrap_or_else(|fault| panic!("{fault}"))
}

/// The name and the spec of each format in `formats.spec`.
pub fn formats() -> Vec<(&'static str, Spec)> {
    let formats = include_str!("formats.spec").split("\n## ").skip(1);
    formats.map(|format| format.split_once('\n').unwrap()).map(|(name, text)| (name, spec(text))).collect()
}

fn generated(spec: &Spec, shape: Shape, seed: u64) -> String {
    String::from_utf8(spec.generate(Recipe::new(shape, seed, None)).unwrap_or_else(|fault| panic!("{fault}")))
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_generated_is_valid(seed: u64, scale in 0u64..40) {
        for (name, spec) in formats() {
            for shape in spec.all_shapes() {
                let input = spec.generate(Recipe::new(shape, seed, Some(scale))).unwrap_or_else(|fault| panic!("{name}: {fault}"));
                if let Err(invalid) = spec.validate(&input) {
                    panic!("{name}, {shape}: {invalid}\n{}", String::from_utf8_lossy(&input));
                }
            }
        }
    }
}

/// If this fails, stored tests would change under their owners: undo the change instead of updating the hash.
#[test]
fn generated_bytes_never_change() {
    let mut hasher = blake3::Hasher::new();
    for (_, spec) in formats().into_iter().take(32) {
        for (seed, (shape, _)) in (0..).zip(spec.shapes()) {
            hasher.update(&spec.generate(Recipe::new(shape, seed, Some(50))).unwrap());
        }
    }
    let unscaled = spec(
        "line n in 2..300, q in 1..300, k in 1..10^30\nline a[n] in -10^9..10^9\ntree n\nrepeat q: line l in 1..n, r in l..n",
    );
    for (shape, _) in unscaled.shapes() {
        for seed in 0..8 {
            hasher.update(generated(&unscaled, shape, seed).as_bytes());
        }
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "deae253b7332dbd0");
}

#[test]
fn each_shape_is_what_its_name_says() {
    let array = spec("line n in 2..5\nline a[n] in -7..900\ntree n");
    let line = |shape, number: usize| generated(&array, shape, 3).lines().nth(number).unwrap().to_string();
    let values = |shape| line(shape, 1).split(' ').map(|value| value.parse().unwrap()).collect::<Vec<i64>>();
    assert_eq!(
        (values(Shape::Smallest), values(Shape::Lowest), values(Shape::Highest)),
        (vec![-7; 2], vec![-7; 5], vec![900; 5])
    );
    assert!(values(Shape::Sorted).is_sorted() && values(Shape::Reversed).iter().rev().is_sorted());
    assert_eq!(values(Shape::Equal), [values(Shape::Equal)[0]; 5]);
    assert!(generated(&array, Shape::Path, 0).ends_with("\n1 2\n2 3\n3 4\n4 5\n"));
    assert!(generated(&array, Shape::Star, 0).ends_with("\n1 2\n1 3\n1 4\n1 5\n"));
}

#[test]
fn extremes_respect_what_later_values_need() {
    let first_line = |text: &str, shape| generated(&spec(text), shape, 0).lines().next().unwrap().to_string();
    assert_eq!(first_line("line n in 1..10^9, k in 5000..n", Shape::Smallest), "5000 5000");
    assert_eq!(first_line("line n in 1..10^9\nline a[n] in 1..300 distinct", Shape::Largest), "300");
    assert_eq!(
        first_line("line n in 1..10, m in 4..10^6\ngraph n, m simple connected", Shape::Smallest),
        "4 4"
    );
    assert_eq!(
        first_line("line n in 1..10, m in 4..10^6\ngraph n, m simple connected", Shape::Largest),
        "10 45"
    );
    assert_eq!(
        first_line("line n in 1..999, m in 7..999\nrequire n * m <= 1000, n % 5 == 0", Shape::Largest),
        "140 7"
    );
    let cases = "line t in 1..1000\nrepeat t:\n  line n in 4..200\n  line a[n] in 0..9\ntotal n <= 200";
    assert_eq!(first_line(cases, Shape::Many), "50");
    assert!(generated(&spec(cases), Shape::Largest, 0).starts_with("1\n200\n"));
}

#[test]
fn layout_is_lenient_about_spaces_and_line_ends() {
    let party =
        spec("line n in 1..9\nline lit[0..n] in 1..n until -1\nline s[0..3] of \"ab\"\nline x in 0.5..2.25");
    for input in ["3\n1 2 -1\nab\n1.5\n", " 3 \r\n\r\n1\t 2\r\n-1\r\n\r\n2", "3\n-1\nb\n0.50\n\n\n"] {
        assert!(party.validate(input.as_bytes()).is_ok(), "{input:?}");
    }
}

#[test]
fn an_invalid_input_is_named_with_its_place_variable_and_bound() {
    for (text, input, message) in [
        (
            "line n in 1..5\nline a[n] in 1..n",
            "3\n1 4 2",
            "2:3: a = 4 breaks `a in 1..n`: here it must be at most 3",
        ),
        ("line n in 1..5\nline a[n] in 1..9", "3\n1 4\n2", "2:4: expected a, but the line ends"),
        ("line n in 1..5", "3 4", "1:3: expected the end of the line, but found `4`"),
        ("line n in 1..5", "3\n4", "2:1: expected the end of the input, but found `4`"),
        (
            "line n in 0..10^18",
            "007",
            "1:1: n must be an integer, without a plus sign or leading zeros, not `007`",
        ),
        ("line n in 0..10^18", "18446744073709551617", "1:1: n must be within `n in 0..10^18`"),
        ("line n in -5..10^40-1", &format!("1{}", "0".repeat(40)), "breaks `n in -5..10^40-1`"),
        ("line x in 0..1 decimals 2", "0.125", "x must be a number with at most 2 digits after its point"),
        ("line w in {YES, NO}", "yes", "w must be one of YES, NO"),
        ("line s[1..5] of \"a-c\"", "abd", "1:3: `d` is not among the letters"),
        ("line s[1..2] of \"a-c\"", "abc", "len(s) = 3 breaks `len(s) in 1..2`"),
        ("line a[3] in 1..9 sorted", "1 5 4", "1:5: a = 4 follows 5, but the values are `sorted`"),
        ("line p[3] permutation", "1 3 1", "1:5: p = 1 has stood before"),
        ("line a[0..5] in 1..9 until 0", "1 2", "expected the closing `0`, but the input ends"),
        ("grid g[2][2] of \".\" once \"S\"", "S.\n.S", "g must hold `S` once, not 2 times"),
        ("repeat 2 distinct: line x in 1..2, y in 1..2", "1 2\n1  2", "2:1: this repeats an earlier line"),
        ("one of:\n  line \"ADD\", x in 1..2\n  line 2", "DEL 1", "expected `ADD` or `2`, but found `DEL`"),
        (
            "repeat 3: line n in 1..9\ntotal n <= 10",
            "4\n5\n2",
            "3:1: n = 2 breaks `total n <= 10`: the total is now 11",
        ),
        ("repeat 2 distinct: line x in 0..1 decimals 2", "0.5\n0.50", "repeats an earlier line"),
        (
            "line m[2] in 1..9\nline x[2] in 0..9\nrequire x[i] < m[i]",
            "5 3\n4 3",
            "2:3: x = 3 breaks `x[i] < m[i]`",
        ),
        ("line m[i in 0..1] in 1..9\nline x in 1..m[1]", "5 3\n4", "here it must be at most 3"),
        ("line a[2] in 1..9\nline k in 1..sum(a)", "5 3\n9", "here it must be at most 8"),
        ("repeat 2: line a[2] in 1..9\nrequire sum(a) == 8", "5 3\n4 3", "2:1: sum(a) = 7 breaks"),
        ("line p[3] permutation from 0", "1 2 3", "1:5: p = 3 breaks `p permutation from 0`"),
        ("line t in 00:00..23:59", "07:60", "t must be a time written hh:mm, not `07:60`"),
        ("line t in 00:00:00..23:59:59", "24:00:00", "t = 24:00:00 breaks"),
        ("line a[1..2] in 1..9, \"->\", b in 1..9", "1 2 3 -> 4", "len(a) = 3 breaks"),
        ("pool p[2]\nline w[4][1] of \"a-z\" from p", "a b a c", "1:7: `c` is one different word more"),
        ("tree 2 ordered", "2 1", "lower end first"),
        ("tree 4", "1 2\n2 3\n3 1", "3:1: the edge 3 1 closes a cycle"),
        ("tree 2 from 0", "0 2", "1:3: a vertex is 2, but must be at most 1"),
        ("graph 3, 2 simple", "1 2\n2 1", "2:1: the edge 2 1 stands twice"),
        ("graph 4, 3 connected", "1 2\n2 1\n3 4", "no path joins the vertices 1 and 3"),
        ("graph 10^15, 3 directed acyclic", "1 2\n2 3\n3 2", "lies on a cycle"),
        ("line n in 0..10^18\nrepeat n: line a[0] in 1..2", "1000000000000000000", "expected a further row"),
    ] {
        let invalid = spec(text).validate(input.as_bytes()).unwrap_err().to_string();
        assert!(invalid.contains(message), "{invalid}");
    }
}

#[test]
fn values_without_a_name_are_described_in_either_language() {
    for (text, input, english, vietnamese) in [
        (
            "tree 2",
            "1 3",
            "1:3: a vertex is 3, but must be at most 2",
            "1:3: đỉnh là 3, nhưng phải không vượt quá 2",
        ),
        (
            "repeat 2..3: line x in 1..9",
            "1",
            "1:1: the number of repetitions = 1 breaks `the number of repetitions in 2..3`",
            "1:1: số lần lặp = 1 vi phạm `số lần lặp trong đoạn 2..3`",
        ),
    ] {
        let invalid = spec(text).validate(input.as_bytes()).unwrap_err().to_message();
        assert_eq!([Lang::En, Lang::Vi].map(|lang| invalid.in_lang(lang)), [english, vietnamese]);
    }
}

#[test]
fn reached_bounds_can_be_translated_after_they_are_cached() {
    let stored = rmp_serde::to_vec(&spec("line n in 1..5").validate(b"5").unwrap()).unwrap();
    let Reached(bounds) = rmp_serde::from_slice(&stored).unwrap();
    let worded: Vec<_> = bounds.iter().map(|(bound, reached)| (bound.in_lang(Lang::Vi), *reached)).collect();
    assert_eq!(
        worded,
        [("cận dưới của `n in 1..5`".into(), false), ("cận trên của `n in 1..5`".into(), true)]
    );
}

#[test]
fn constraints_narrow_validation_and_generation_alike() {
    let wide = spec("line n in 1..100, m in 0..100\nline s[1..n] of \"a-z\"");
    let narrow = wide.narrowed("n <= 4, m >= n, m < 7, len(s) in 2..3, s of \"xy\"").unwrap();
    assert_eq!(generated(&narrow, Shape::Smallest, 0), "2 2\nxx\n");
    assert_eq!(generated(&narrow, Shape::Highest, 0), "4 6\nyyy\n");
    assert!(wide.validate(b"3 2\nxx").is_ok());
    assert!(narrow.validate(b"3 2\nxx").unwrap_err().to_string().contains("m = 2 breaks `m >= n`"));
    assert!(wide.narrowed("k <= 4").unwrap_err().message.to_string().contains("`k` has not been declared"));
}

#[test]
fn a_mistake_in_a_spec_is_pointed_at() {
    for (text, place, message) in [
        ("lien n in 1..5", "1:1", "did you mean `line`?"),
        ("line n in 1..5\nline a[m] in 1..2", "2:8", "`m` has not been declared"),
        ("line n in 5..1", "1:8", "no value lies in this range"),
        ("line n in 1..5 m in 1..5", "1:16", "is a comma missing?"),
        ("line a[3] in 1..5 sortd", "1:19", "did you mean `sorted`?"),
        ("line a[3] in 1..5\nline b in 1..a", "2:14", "`a` has no single value here"),
        ("line n in 1..5, n in 1..5", "1:17", "declared already"),
        ("line 1 ≤ n", "1:8", "has no meaning here"),
        ("repeat 3:\nline x in 1..2", "1:9", "nothing is repeated"),
        ("line n in 1..100,000", "1:18", "without commas"),
        ("repeat 2: line s[3] of \"ab\" distinct", "1:29", "repeat n distinct:"),
        ("line s[1..9] of \"a z\", n in 1..2", "1:6", "a line of its own"),
        ("line a[1..9] in 1..2, 2, b[1..9] in 1..2", "1:6", "must come last"),
        ("line n in 1..5, k in 1..sum(n)", "1:29", "`n` is not an array"),
        ("line a[3] in 1..5\nrequire a[i] > a[i - 1]", "2:16", "`a` is not an array"),
        ("line a[3] in 1..5\ntotal sum(a) <= 9", "2:1", "write `total a`"),
        ("line p[3] permutation from 2", "1:28", "0 or 1"),
        ("line t in 0:00..23:59", "1:11", "two digits"),
        ("line t in 00:00..23:59:59", "1:8", "in one way"),
        ("line t in 00:00:00..23:59:59\nrequire t < 12:00", "2:9", "in one way"),
        ("line w[3] of \"ab\" from names", "1:24", "`pool names[100]`"),
        ("repeat 2:\n pool names[3]", "2:2", "outside any block"),
        ("repeat 1..9: line 1\nline 2", "2:1", "runs to the end of the file"),
        ("# nothing", "1:1", "declares no input"),
        (&format!("line n in 1..{}5", "(".repeat(200)), "1:", "nested at most"),
        (&format!("{}line 1", "repeat 2: ".repeat(50)), "1:", "nested at most"),
    ] {
        let fault = Spec::parse(Path::new("input.spec"), text).unwrap_err().to_string();
        assert!(fault.contains(&format!("input.spec:{place}")) && fault.contains(message), "{fault}");
    }
}

#[test]
fn bounds_that_nothing_satisfies_are_an_error_and_not_a_hang() {
    for (text, line, message) in [
        ("line n in 1..5\nline k in 6..n", 2, "no value was found"),
        ("line n in 10..20\nline a[n] in 1..5 distinct", 2, "no value was found"),
        ("line n in 1..4, m in 7..9\ngraph n, m simple", 1, "no value was found"),
        ("repeat 9 distinct: line x in 1..2, y in 1..2", 1, "no value was found"),
        ("line t in 1..10^6\nrepeat t:\n line n in 1..10^6\n line a[n] in 0..1", 4, "bound a sum"),
    ] {
        let fault = spec(text).generate(Recipe::new(Shape::Largest, 0, None)).unwrap_err().to_string();
        assert!(fault.contains(&format!("input.spec:{line}:")) && fault.contains(message), "{fault}");
    }
}
