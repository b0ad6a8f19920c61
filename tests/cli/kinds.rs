//! The kinds of input that a spec gives, and the parts of its language that they need.

use std::collections::HashSet;

use crate::support::{Workspace, c};

/// A problem with this spec and these settings, whose tests have been made.
fn generated(spec: &str, settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/input.spec", spec)
        .write("problems/p/problem.toml", settings)
        .write("problems/p/solutions/accepted/p.c", c("puts(\"0\");"));
    workspace.judge("gen").exits(0);
    workspace
}

/// Eight inputs of one shape, each as its lines of words.
fn drawn(spec: &str, shape: &str) -> Vec<Vec<Vec<String>>> {
    let workspace = generated(spec, &format!("generate = [{{ name = 't', shape = '{shape}', count = 8 }}]"));
    let words = |line: &str| line.split(' ').map(String::from).collect();
    let input = |number| workspace.read(&format!("testdata/cases/p/t-{number:02}.in"));
    (1..=8).map(|number| input(number).lines().map(words).collect()).collect()
}

fn numbers(words: &[String]) -> Vec<i64> {
    words.iter().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn tiny_makes_every_value_tiny_at_once() {
    let spec = "line n in 1..10^5, k in 0..10^8\nrepeat n: line x in -10^8..10^8, y in 0..10^30";
    for input in drawn(spec, "tiny") {
        assert!(numbers(&input.concat()).iter().all(|value| value.abs() <= 5), "{input:?}");
    }
}

#[test]
fn uneven_has_one_or_two_middling_values() {
    let middling = |input: &Vec<Vec<String>>| numbers(&input[0]).iter().filter(|&&value| value > 2).count();
    let counts: Vec<_> = drawn("line a[6] in 0..10^9", "uneven").iter().map(middling).collect();
    assert!(counts.iter().all(|&count| count <= 2) && counts.iter().sum::<usize>() >= 8, "{counts:?}");
}

#[test]
fn runs_have_few_letters_and_skewed_lists_a_dominant_value() {
    for input in drawn("line s[1..60] of \"a-z\"", "runs") {
        let letters = input[0][0].as_bytes();
        assert!(letters.iter().collect::<HashSet<_>>().len() <= 3);
        assert!(letters.chunk_by(|a, b| a == b).count() < 30, "{input:?}");
    }
    for input in drawn("line a[40] in 1..10^9", "skewed") {
        let count = |word| input[0].iter().filter(|other| *other == word).count();
        assert!(input[0].iter().map(count).max() >= Some(20), "{input:?}");
    }
}

#[test]
fn words_that_share_a_total_can_be_two_long_similar_ones() {
    let spec = "line n in 1..1000\nrepeat n distinct: line w[1..1000] of \"a-z\"\ntotal len(w) <= 1000";
    for input in drawn(spec, "similar") {
        let agreeing = input[1][0].bytes().zip(input[2][0].bytes()).filter(|(a, b)| a == b).count();
        assert!(input.len() == 3 && agreeing >= 499, "{input:?}");
    }
}

#[test]
fn collinear_points_lie_on_one_line() {
    for input in drawn("repeat 9 distinct: line x in -999..999, y in 0..10^6", "collinear") {
        let points: Vec<_> = input.iter().map(|line| numbers(line)).collect();
        let from_first = |point: &Vec<i64>| [point[0] - points[0][0], point[1] - points[0][1]];
        let [dx, dy] = from_first(&points[1]);
        assert!(points.iter().map(from_first).all(|[x, y]| x * dy == y * dx), "{input:?}");
    }
}

#[test]
fn powers_lie_beside_the_border_of_32_bits() {
    let values = numbers(&drawn("line a[50] in 0..10^18", "powers").concat().concat());
    assert!([(1 << 31) - 1, 1 << 31, 1 << 32].iter().all(|border| values.contains(border)));
}

#[test]
fn wide_reaches_both_bounds_of_a_list_and_leaves_a_threshold_low() {
    for input in drawn("line n in 1..30, most in 1..10^9, k in 1..most\nline a[n] in 1..most", "wide") {
        assert_eq!(numbers(&input[0]), [30, 1_000_000_000, 1]);
        assert!([1, 1_000_000_000].iter().all(|bound| numbers(&input[1]).contains(bound)));
    }
}

#[test]
fn a_pool_makes_words_recur_across_items() {
    let spec = "pool facts[4]
repeat 30: line given[0..3][5] of \"A-Z\" from facts, \"->\", fact[5] of \"A-Z\" from facts";
    for input in drawn(spec, "random") {
        let words: HashSet<_> = input.concat().into_iter().filter(|word| word != "->").collect();
        assert!((2..=4).contains(&words.len()), "{input:?}");
    }
}

#[test]
fn the_largest_input_keeps_its_size_under_a_rule_on_its_sum() {
    for input in drawn("line n in 1..500\nline a[n] in 1..10^9\nrequire sum(a) == 1000", "largest") {
        assert_eq!((input[1].len(), numbers(&input[1]).iter().sum()), (500, 1000));
    }
}

#[test]
fn a_failure_is_shrunk_within_the_elements_of_an_earlier_array() {
    let spec = "line n in 1..50\nline m[n] in 1..1000\nline x[n] in 0..1000\nrequire x[i] < m[i]";
    let workspace = generated(spec, "generate = [{ name = 't', shape = 'smallest' }]");
    let wrong = "int n, x, bad = 0; scanf(\"%d\", &n);
        for (int i = 0; i < 2 * n; i++) { scanf(\"%d\", &x); bad |= i >= n && x >= 7; }
        printf(\"%d\\n\", bad);";
    workspace.write("p.c", c(wrong));
    assert_eq!(workspace.json("stress p.c --seed 1", 1)["input"], "1\n8\n7\n");
}
