//! The box of 31 cubes, the cylinder and the torus.

#[allow(dead_code)]
#[path = "../../problems/cylinder/solutions/accepted/cycles.rs"]
mod cylinder;
#[allow(dead_code)]
#[path = "../../problems/puzzle31/solutions/accepted/cycles.rs"]
mod puzzle31;
#[allow(dead_code, clippy::module_inception)]
#[path = "../../problems/torus/solutions/accepted/cycles.rs"]
mod torus;

use std::collections::HashSet;
use std::hash::Hash;

use proptest::prelude::*;

use crate::kit::Output;
use crate::sliding::{self, BOX, Board, CYLINDER};
use torus::torus::{self as torus_rules, Torus};

fn boards(size: [usize; 3]) -> impl Strategy<Value = Board> {
    Just(Board::goal(size).cells).prop_shuffle().prop_map(move |cells| Board { size, cells })
}

fn toruses() -> impl Strategy<Value = Torus> {
    let homes = (2..=20usize).prop_flat_map(|side| Just(Torus::goal(side).homes).prop_shuffle());
    homes.prop_map(|homes| Torus { side: homes.len().isqrt(), homes })
}

/// Every move can be undone by others, so these are also the positions from which the goal is reached.
fn reachable<T: Clone + Eq + Hash, M: Copy>(goal: T, moves: &[M], play: impl Fn(&mut T, M)) -> HashSet<T> {
    let (mut seen, mut waiting) = (HashSet::from([goal.clone()]), vec![goal]);
    while let Some(position) = waiting.pop() {
        for &step in moves {
            let mut next = position.clone();
            play(&mut next, step);
            if !seen.contains(&next) {
                seen.insert(next.clone());
                waiting.push(next);
            }
        }
    }
    seen
}

fn reachable_boards(size: [usize; 3], letters: &str) -> HashSet<Board> {
    reachable(Board::goal(size), &Vec::from_iter(letters.chars()), |board, letter| _ = board.play(letter))
}

fn reachable_toruses(side: usize) -> HashSet<Torus> {
    reachable(Torus::goal(side), &Torus::goal(side).shifts(), Torus::play)
}

fn arrangements(cells: usize) -> usize {
    (1..=cells).product()
}

fn check_box(Board { size, cells }: Board) -> Result<Option<usize>, String> {
    let moves = puzzle31::gap_loops::solve(puzzle31::sliding::Board { size, cells: cells.clone() });
    let board = Board { size, cells };
    let solvable = board.is_solvable();
    sliding::replay(board, BOX, solvable, &mut Output::of(sliding::answer(moves.as_deref()).as_bytes()))
        .map_err(|reason| reason.en)
}

fn check_cylinder(Board { size, cells }: Board) -> Result<Option<usize>, String> {
    let answer =
        sliding::answer(Some(&cylinder::solve(cylinder::sliding::Board { size, cells: cells.clone() })));
    sliding::replay(Board { size, cells }, CYLINDER, true, &mut Output::of(answer.as_bytes()))
        .map_err(|reason| reason.en)
}

fn check_torus(board: Torus, answer: &str) -> Result<(), String> {
    torus_rules::replay(board, &mut torus::kit::Output::of(answer.as_bytes())).map_err(|reason| reason.en)
}

fn torus_answer(board: &Torus) -> String {
    torus_rules::answer(torus::solve(board.clone()).as_deref())
}

/// A bound on a sort of any position, or `None` if a cycle is missing.
fn longest_sort(tiles: usize, cycle_length: impl Fn([usize; 2]) -> Option<usize>) -> Option<usize> {
    let pairs = (0..tiles).flat_map(|first| (0..tiles).map(move |second| [first, second]));
    let lengths: Vec<usize> = pairs.filter_map(cycle_length).collect();
    (lengths.len() == (tiles - 1) * (tiles - 2)).then(|| tiles * lengths.iter().max().unwrap())
}

proptest! {
    #![proptest_config(crate::config(200))]

    #[test]
    fn the_box_is_solved_or_rightly_called_impossible(board in boards([2, 4, 4])) {
        prop_assert_eq!(check_box(board.clone()).map(|length| length.is_some()), Ok(board.is_solvable()));
    }

    #[test]
    fn no_move_of_the_box_changes_its_invariant(board in boards([2, 4, 4])) {
        for letter in BOX.chars() {
            let mut moved = board.clone();
            moved.play(letter);
            prop_assert_eq!(moved.is_solvable(), board.is_solvable(), "{}", letter);
        }
    }

    #[test]
    fn turning_the_box_over_swaps_the_storeys_and_mirrors_the_rows(board in boards([2, 4, 4])) {
        let mut turned = board.clone();
        turned.play('F');
        for (cell, &cube) in board.cells.iter().enumerate() {
            let [storey, row, column] = board.place(cell);
            prop_assert_eq!(turned.cells[(1 - storey) * 16 + (3 - row) * 4 + column], cube);
        }
    }

    #[test]
    fn the_cylinder_is_always_solved(board in boards([1, 4, 4])) {
        prop_assert_eq!(check_cylinder(board).err(), None);
    }

    #[test]
    fn a_shift_of_the_cylinder_changes_the_parity_unless_it_moves_the_gap(board in boards([1, 4, 4])) {
        for (row, letter) in "1234".chars().enumerate() {
            let mut shifted = board.clone();
            shifted.play(letter);
            prop_assert_eq!(shifted.is_solvable() == board.is_solvable(), board.gap() / 4 == row);
        }
    }
}

proptest! {
    #![proptest_config(crate::config(40))]

    #[test]
    fn the_torus_is_solved_or_rightly_called_impossible(board in toruses()) {
        let answer = torus_answer(&board);
        prop_assert_eq!(answer == "IMPOSSIBLE\n", !board.is_solvable());
        prop_assert_eq!(check_torus(board, &answer), Ok(()));
    }
}

#[test]
fn sliding_reaches_exactly_the_half_that_the_rule_names() {
    for size in [[1, 2, 2], [1, 2, 3], [1, 3, 2], [2, 2, 2]] {
        let reached = reachable_boards(size, "UDLRAB");
        assert_eq!(reached.len(), arrangements(size.iter().product()) / 2, "{size:?}");
        for mut board in reached {
            assert!(board.is_solvable(), "{board:?}");
            // Swapping tiles 1 and 2 pairs this half with the other.
            board.cells.iter_mut().filter(|tile| matches!(tile, 1 | 2)).for_each(|tile| *tile = 3 - *tile);
            assert!(!board.is_solvable(), "{board:?}");
        }
    }
}

#[test]
fn turning_a_small_box_over_reaches_nothing_new() {
    assert_eq!(reachable_boards([2, 2, 2], BOX).len(), arrangements(8) / 2);
}

#[test]
fn a_small_cylinder_reaches_every_position() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3)] {
        let reached = reachable_boards([1, rows, columns], &CYLINDER[..4 + rows]);
        assert_eq!(reached.len(), arrangements(rows * columns), "{rows} x {columns}");
    }
}

#[test]
fn a_small_torus_reaches_exactly_what_the_rule_names() {
    let (two, three) = (reachable_toruses(2), reachable_toruses(3));
    assert_eq!((two.len(), three.len()), (arrangements(4), arrangements(9) / 2));
    assert!(two.iter().chain(&three).all(Torus::is_solvable));
    for mut board in three {
        board.homes.swap(0, 1);
        assert!(!board.is_solvable(), "{board:?}");
    }
}

#[test]
fn the_solvers_are_right_on_every_position_of_the_smallest_boards() {
    for board in
        [reachable_boards([1, 2, 2], "UDLR12"), reachable_boards([1, 3, 2], "UDLR123")].iter().flatten()
    {
        check_box(board.clone()).unwrap();
        check_cylinder(board.clone()).unwrap();
    }
    for board in reachable_toruses(2) {
        check_torus(board.clone(), &torus_answer(&board)).unwrap();
    }
}

#[test]
fn no_position_takes_a_reference_a_tenth_of_the_moves_allowed() {
    // Parking the gap and mending the parity come before the sort.
    let before = 8;
    for size in [[1, 4, 4], [2, 4, 4]] {
        let cycles = puzzle31::gap_loops::cycles(size);
        let most = longest_sort(size.iter().product::<usize>() - 1, |cells| Some(cycles.moves(cells)?.len()));
        assert!(before + most.expect("every cycle is made") < sliding::MOST_MOVES / 10, "{size:?}: {most:?}");
    }
    for side in 2..=20 {
        let cycles = torus::cycles(side);
        let most = longest_sort(side * side, |cells| Some(cycles.moves(cells)?.len()));
        assert!(
            before + most.expect("every cycle is made") < torus_rules::MOST_MOVES / 10,
            "{side}: {most:?}"
        );
    }
}

#[test]
fn the_torus_checker_names_the_first_fault() {
    let board = Torus { side: 2, homes: vec![0, 1, 3, 2] };
    assert_eq!(check_torus(board.clone(), "1\nL 2\n"), Ok(()));
    for (answer, fault) in [
        ("IMPOSSIBLE", "the goal can be reached"),
        ("", "ends where the number of moves"),
        ("1000001", "must be from 0 to 1000000"),
        ("99999999999999999999999", "must be from 0 to 1000000"),
        ("2 L 2", "ends where move 2"),
        ("2 L 2 X 9", "move 2 starts with \"X\""),
        ("1 L 0", "the row of move 1 must be from 1 to 2"),
        ("1 U 3", "the column of move 1 must be from 1 to 2"),
        ("1 L 1", "the goal is not reached"),
    ] {
        let message = check_torus(board.clone(), answer).unwrap_err();
        assert!(message.contains(fault), "{answer:?}: {message}");
    }
}
