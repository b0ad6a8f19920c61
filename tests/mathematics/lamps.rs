//! lamps and party, against simulations that follow their statements word for word.

#[allow(dead_code)]
#[path = "../../problems/lamps/solutions/partially_accepted/factorise.rs"]
mod factorise;
#[allow(dead_code)]
#[path = "../../problems/lamps/solutions/accepted/pairs.rs"]
mod pairs;
#[allow(dead_code)]
#[path = "../../problems/party/solutions/accepted/party.rs"]
mod party;
#[allow(dead_code)]
#[path = "../../problems/lamps/solutions/accepted/sieve.rs"]
mod sieve;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::config;

/// The numbers of the lamps that changed. There is no lamp 0.
fn numbers(changed: Vec<bool>) -> Vec<usize> {
    (1..changed.len()).filter(|&lamp| changed[lamp]).collect()
}

fn make_every_step(lamps: usize, steps: usize) -> Vec<usize> {
    let mut changed = vec![false; lamps + 1];
    for step in 1..=steps {
        for (lamp, changed) in changed.iter_mut().enumerate() {
            *changed ^= lamp.is_multiple_of(step);
        }
    }
    numbers(changed)
}

/// The states after each of the 4^presses sequences.
fn press_every_sequence(lamps: usize, presses: u32) -> BTreeSet<String> {
    let toggles =
        |button: usize, lamp: usize| [true, lamp % 2 == 1, lamp.is_multiple_of(2), lamp % 3 == 1][button];
    let state = |sequence: usize| {
        let buttons = (0..presses).map(|press| sequence / 4usize.pow(press) % 4);
        let is_lit = |lamp| buttons.clone().fold(true, |lit, button| lit ^ toggles(button, lamp));
        (1..=lamps).map(|lamp| if is_lit(lamp) { '1' } else { '0' }).collect()
    };
    (0..4usize.pow(presses)).map(state).collect()
}

/// The reference's lines, sorted, with any repeats kept.
fn party_states(lamps: usize, presses: u32, lit: &[usize], dark: &[usize]) -> Vec<String> {
    let list = |known: &[usize]| known.iter().fold("-1".to_string(), |rest, lamp| format!("{lamp} {rest}"));
    let output = party::solve(&format!("{lamps}\n{presses}\n{}\n{}\n", list(lit), list(dark)));
    let mut states: Vec<String> = output.lines().map(String::from).collect();
    states.sort();
    states
}

/// N, and the lamps known to end lit and dark.
fn parties() -> impl Strategy<Value = (usize, Vec<usize>, Vec<usize>)> {
    (1..=20usize).prop_flat_map(|lamps| {
        let known = subsequence(Vec::from_iter(1..=lamps), 0..=lamps.min(3));
        (Just(lamps), known.clone(), known)
    })
}

#[test]
fn party_finds_the_states_of_every_small_hall() {
    for lamps in 1..=12 {
        for presses in 0..=6 {
            let states = Vec::from_iter(press_every_sequence(lamps, presses));
            assert_eq!(party_states(lamps, presses, &[], &[]), states, "N = {lamps}, C = {presses}");
        }
    }
}

#[test]
fn three_lamps_or_more_have_one_four_seven_and_then_eight_states() {
    for lamps in 3..=12 {
        let counts =
            [0, 1, 2, 3, 4, 5, 1_000_000_000].map(|presses| party_states(lamps, presses, &[], &[]).len());
        assert_eq!(counts, [1, 4, 7, 8, 8, 8, 8], "N = {lamps}");
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn with_a_step_for_every_lamp_exactly_the_squares_change(
        lamps in 1..=5000usize,
        spare_steps in prop_oneof![0..3usize, 0..1_000_000_000usize],
    ) {
        let squares: Vec<usize> = (1..=lamps.isqrt()).map(|root| root * root).collect();
        for changes in [sieve::changes, pairs::changes, factorise::changes] {
            prop_assert_eq!(&numbers(changes(lamps, lamps + spare_steps)), &squares);
        }
    }

    #[test]
    fn the_accepted_lamps_solutions_match_making_every_step(lamps in 1..=200usize, steps in 0..=200usize) {
        for changes in [sieve::changes, pairs::changes] {
            prop_assert_eq!(numbers(changes(lamps, steps)), make_every_step(lamps, steps));
        }
    }

    #[test]
    fn party_matches_pressing_every_sequence((lamps, lit, dark) in parties(), presses in 0..=6u32) {
        let mut fitting = press_every_sequence(lamps, presses);
        fitting.retain(|state| lit.iter().all(|lamp| state.as_bytes()[lamp - 1] == b'1'));
        fitting.retain(|state| dark.iter().all(|lamp| state.as_bytes()[lamp - 1] == b'0'));
        prop_assert_eq!(party_states(lamps, presses, &lit, &dark), Vec::from_iter(fitting));
    }
}
