//! hanoi, hanoi-count and fifteen-parity.

#[allow(dead_code)]
#[path = "../../problems/hanoi/solutions/accepted/binary.rs"]
mod binary;
#[allow(dead_code)]
#[path = "../../problems/hanoi/checker.rs"]
mod checker;
#[allow(dead_code)]
#[path = "../../problems/hanoi-count/solutions/accepted/doubling.rs"]
mod doubling;
#[allow(dead_code)]
#[path = "../../problems/fifteen-parity/solutions/accepted/snake.rs"]
mod snake;

use std::collections::HashSet;

use proptest::prelude::*;

use crate::config;
use crate::sliding::{Board, FLAT};

fn replay(disks: usize, moves: &str) -> Result<usize, String> {
    checker::replay(disks, &mut checker::kit::Output::of(moves.as_bytes())).map_err(|reason| reason.en)
}

/// The rules once more, on each disk's peg, smallest disk first. `None` for an illegal move.
fn after_move(pegs: &[u8], from: u8, to: u8) -> Option<Vec<u8>> {
    let smallest = pegs.iter().position(|&peg| peg == from || peg == to)?;
    (from != to && pegs[smallest] == from).then(|| [&pegs[..smallest], &[to], &pegs[smallest + 1..]].concat())
}

fn boards() -> impl Strategy<Value = Board> {
    Just((0..16).collect::<Vec<u8>>()).prop_shuffle().prop_map(|cells| Board { size: [1, 4, 4], cells })
}

#[test]
fn hanoi_takes_two_to_the_n_minus_one_moves_and_they_replay() {
    assert_eq!(binary::solve(2), "1 2\n1 3\n2 3\n");
    for disks in 1..=20 {
        assert_eq!(replay(disks, &binary::solve(disks)), Ok((1 << disks) - 1));
    }
}

#[test]
fn a_search_of_all_positions_finds_no_shorter_way() {
    for disks in 1..=7 {
        let (mut level, mut moves) = (vec![vec![1; disks]], 0);
        let mut seen: HashSet<_> = level.iter().cloned().collect();
        while !seen.contains(&vec![3; disks]) {
            level = level
                .iter()
                .flat_map(|pegs| (0..9).filter_map(|pair| after_move(pegs, pair / 3 + 1, pair % 3 + 1)))
                .filter(|pegs| seen.insert(pegs.clone()))
                .collect();
            moves += 1;
        }
        assert_eq!(doubling::least_moves(disks), moves.to_string());
    }
}

#[test]
fn the_checker_refuses_junk_and_unfinished_towers() {
    for (moves, reason) in [
        ("", "the moves are legal, but leave 0 of the 2 disks on peg 3"),
        ("1 2 1 3", "the moves are legal, but leave 1 of the 2 disks on peg 3"),
        ("1 2 1 3 2 3 3 1", "the moves are legal, but leave 1 of the 2 disks on peg 3"),
        ("1 2 1 3 2", "the output ends where the second peg of move 3 should stand"),
        ("1 2 A C", "the first peg of move 2 must be from 1 to 3, not \"A\""),
        ("1 0", "the second peg of move 1 must be from 1 to 3, not \"0\""),
    ] {
        assert_eq!(replay(2, moves), Err(reason.into()));
    }
}

#[test]
fn the_count_of_moves_is_exact_up_to_128_bits_and_has_3011_digits_at_the_limit() {
    for disks in 1..=128 {
        assert_eq!(doubling::least_moves(disks), (u128::MAX >> (128 - disks)).to_string());
    }
    assert_eq!(doubling::least_moves(10_000).len(), 3011);
}

#[test]
fn the_goal_has_nine_inversions_and_loyds_board_eight() {
    let mut board = Board::goal([1, 4, 4]);
    assert_eq!(snake::solve(&board.cells), "9 YES");
    board.cells.swap(13, 14);
    assert_eq!(snake::solve(&board.cells), "8 NO");
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn the_count_of_moves_is_n_ones_in_binary(disks in prop_oneof![1..10_000usize, Just(10_000)]) {
        let mut digits: Vec<u8> = doubling::least_moves(disks).bytes().map(|digit| digit - b'0').collect();
        prop_assert_ne!(digits[0], 0);
        for _ in 0..disks {
            let mut remainder = 0;
            for digit in &mut digits {
                (remainder, *digit) = (*digit % 2, (10 * remainder + *digit) / 2);
            }
            prop_assert_eq!(remainder, 1);
            if digits[0] == 0 {
                digits.remove(0);
            }
        }
        prop_assert!(digits.is_empty());
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_checker_names_the_first_illegal_move(
        disks in 1..=5usize,
        attempts in prop::collection::vec((1..=3u8, 1..=3u8), 0..100),
        (last_from, last_to) in (1..=3u8, 1..=3u8),
    ) {
        let (mut pegs, mut moves) = (vec![1; disks], Vec::new());
        for (from, to) in attempts {
            if let Some(next) = after_move(&pegs, from, to) {
                pegs = next;
                moves.push(format!("{from} {to}"));
            }
        }
        moves.push(format!("{last_from} {last_to}"));
        let ruling = replay(disks, &moves.join("\n"));
        match after_move(&pegs, last_from, last_to) {
            Some(pegs) if pegs == vec![3; disks] => prop_assert_eq!(ruling, Ok(moves.len())),
            Some(_) => prop_assert!(ruling.unwrap_err().starts_with("the moves are legal")),
            None => {
                let culprit = format!("move {}, {last_from} {last_to},", moves.len());
                prop_assert!(ruling.unwrap_err().starts_with(&culprit));
            }
        }
    }

    #[test]
    fn no_move_changes_the_parity_of_the_inversions(board in boards()) {
        for letter in FLAT.chars() {
            let mut moved = board.clone();
            moved.play(letter);
            prop_assert_eq!(snake::snake_inversions(&moved.cells) % 2, snake::snake_inversions(&board.cells) % 2);
        }
    }

    #[test]
    fn the_snake_rule_agrees_with_the_permutation_rule(board in boards()) {
        prop_assert_eq!(snake::solve(&board.cells).ends_with("YES"), board.is_solvable());
    }
}
