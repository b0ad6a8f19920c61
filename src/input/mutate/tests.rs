//! Changes must be valid, varied and able to reach what a bug needs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Constants, Mutation};
use crate::input::generate::{Recipe, Shape};
use crate::input::shrink::Parsed;
use crate::input::tests::{formats, spec};

fn changes(input: &Parsed, source: &str, sweeping: bool, count: u64) -> Vec<String> {
    let constants = Constants::of([source.as_bytes()]);
    let change = |seed| Mutation { seed, constants: &constants, donor: Some(input), sweeping }.of(input);
    (0..count)
        .filter_map(change)
        .map(|changed| String::from_utf8_lossy(changed.text()).into_owned())
        .collect()
}

fn parsed(format: &str, text: &str) -> Parsed {
    Parsed::new(spec(format).into(), Arc::new(text.into())).unwrap()
}

#[test]
fn every_format_has_many_valid_changes() {
    for (name, spec) in formats() {
        let text = spec.generate(Recipe::new(Shape::Largest, 1, Some(6))).unwrap();
        let input = Parsed::new(spec.into(), text.into()).unwrap();
        for sweeping in [false, true] {
            let found: BTreeSet<_> = changes(&input, "7 'a' 1e9", sweeping, 100).into_iter().collect();
            assert!(found.len() >= 3, "{name}: {found:?}");
        }
    }
}

#[test]
fn counts_follow_their_rows_and_trees_stay_trees() {
    let input = parsed("line n in 1..100\ntree n\nline a[n] in 0..9", "4\n1 2\n2 3\n2 4\n5 6 7 8\n");
    let found = changes(&input, "", false, 200);
    assert!(found.len() > 190);
    for size in ["3\n", "5\n"] {
        assert!(found.iter().any(|text| text.starts_with(size)));
    }
}

#[test]
fn constants_become_values_words_and_sizes() {
    let (format, source) = ("line n in 1..9999, x in 0..10^9\nline s[n] of \"a-z\"", "a[500]; 31337 \"end\"");
    let found = changes(&parsed(format, "2 5\nab\n"), source, false, 400);
    assert!(
        found.iter().any(|text| text.contains(" 31337\n")) && found.iter().any(|text| text.contains("end"))
    );
    let (constants, format) = (Constants::of([source.as_bytes()]), spec(format));
    let sized = (0..40).filter_map(|seed| constants.as_size(&format, Shape::Small, (10, 2000), seed));
    let sizes: BTreeSet<_> = sized.map(|text| String::from_utf8_lossy(&text[..3]).into_owned()).collect();
    assert_eq!(Vec::from_iter(sizes), ["499", "500", "501"]);
}
