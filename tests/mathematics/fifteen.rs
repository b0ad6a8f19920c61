//! The game of fifteen: its solvability rule, and the solvers of `fifteen` and `fifteen-shortest`.

#[allow(dead_code)]
#[path = "../../problems/fifteen-shortest/solutions/accepted/patterns.rs"]
mod patterns;
#[allow(dead_code)]
#[path = "../../problems/fifteen/solutions/accepted/pi_path.rs"]
mod pi_path;
#[allow(dead_code)]
#[path = "../../problems/fifteen/solutions/accepted/rows.rs"]
mod rows;

use std::cell::RefCell;
use std::collections::HashSet;

use proptest::prelude::*;

use crate::config;
use crate::kit::Output;
use crate::sliding::{Board, FLAT, answer, replay};

const SIZE: [usize; 3] = [1, 4, 4];

fn boards() -> impl Strategy<Value = Board> {
    Just(Board::goal(SIZE).cells).prop_shuffle().prop_map(|cells| Board { size: SIZE, cells })
}

fn next_to(board: &Board) -> impl Iterator<Item = Board> {
    FLAT.chars().filter_map(|letter| {
        let mut next = board.clone();
        next.play(letter).then_some(next)
    })
}

/// The boards at distance 0, 1, 2, ... from the goal, by breadth-first search.
fn layers(size: [usize; 3]) -> impl Iterator<Item = Vec<Board>> {
    let mut seen = HashSet::from([Board::goal(size)]);
    std::iter::successors(Some(vec![Board::goal(size)]), move |layer| {
        let next: Vec<_> = layer.iter().flat_map(next_to).filter(|next| seen.insert(next.clone())).collect();
        (!next.is_empty()).then_some(next)
    })
}

/// Where a walk of the gap from the goal ends. It never steps straight back.
fn walk(choices: &[usize]) -> Board {
    let (mut previous, mut board) = (Board::goal(SIZE), Board::goal(SIZE));
    for choice in choices {
        let mut onward: Vec<_> = next_to(&board).filter(|next| *next != previous).collect();
        previous = std::mem::replace(&mut board, onward.swap_remove(choice % onward.len()));
    }
    board
}

/// The length of a solver's answer, once the checker has accepted it.
fn checked(board: &Board, moves: Option<String>) -> Option<usize> {
    let mut output = Output::of(answer(moves.as_deref()).as_bytes());
    replay(board.clone(), FLAT, board.is_solvable(), &mut output).unwrap()
}

fn each_order(board: &mut Board, fixed: usize, visit: &mut impl FnMut(&Board)) {
    if fixed == board.cells.len() {
        visit(board);
    }
    for cell in fixed..board.cells.len() {
        board.cells.swap(fixed, cell);
        each_order(board, fixed + 1, visit);
        board.cells.swap(fixed, cell);
    }
}

#[test]
fn the_solvability_rule_matches_exhaustive_search() {
    for (size, half) in [([1, 2, 2], 12), ([1, 2, 3], 360), ([1, 3, 2], 360), ([1, 3, 3], 181_440)] {
        let reached: HashSet<Board> = layers(size).flatten().collect();
        assert_eq!(reached.len(), half);
        each_order(&mut Board::goal(size), 0, &mut |board| {
            assert_eq!(board.is_solvable(), reached.contains(board), "{board:?}");
        });
    }
}

#[test]
fn the_path_reads_the_goal_as_in_the_article() {
    let goal = Board::goal(SIZE);
    assert_eq!(
        pi_path::PATH.map(|cell| goal.cells[cell]),
        [1, 2, 3, 4, 8, 12, 0, 15, 11, 7, 6, 10, 14, 13, 9, 5]
    );
}

#[test]
fn the_shortest_solver_matches_breadth_first_search_near_the_goal() {
    let mut solver = patterns::Solver::new(0);
    for (distance, layer) in layers(SIZE).enumerate().take(15) {
        for board in layer {
            assert_eq!(checked(&board, solver.solve(&board.cells)), Some(distance), "{board:?}");
            assert!(distance == 0 || solver.solve_within(&board.cells, distance - 1).is_none(), "{board:?}");
        }
    }
}

#[test]
fn every_tier_puts_each_tile_in_one_pattern() {
    for (patterns, _) in patterns::TIERS {
        let mut tiles = patterns.concat();
        tiles.sort();
        assert_eq!(tiles, Vec::from_iter(1..=15));
    }
}

#[test]
fn larger_tables_find_the_same_lengths_and_refuse_the_same_boards() {
    let solvers = RefCell::new([0, 1].map(patterns::Solver::new));
    proptest!(config(100), |(choices in prop::collection::vec(0..6usize, 0..=50))| {
        let mut solvers = solvers.borrow_mut();
        let mut lengths = |board: &Board| solvers.each_mut().map(|solver| checked(board, solver.solve(&board.cells)));
        let mut board = walk(&choices);
        let [small, large] = lengths(&board);
        prop_assert!(small == large && small.is_some_and(|length| length <= choices.len()));

        let first = if board.gap() < 2 { 2 } else { 0 };
        board.cells.swap(first, first + 1);
        prop_assert_eq!(lengths(&board), [None, None]);
    });
}

#[test]
fn the_shortest_solver_survives_changing_tables_in_mid_search() {
    // The first tier's visits run out on this board. The length is also that of walking.c.
    let board = Board { size: SIZE, cells: vec![9, 6, 3, 12, 13, 10, 15, 8, 1, 2, 11, 4, 5, 14, 7, 0] };
    assert_eq!(checked(&board, patterns::Solver::new(0).solve(&board.cells)), Some(50));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn no_move_changes_solvability(board in boards()) {
        prop_assert!(next_to(&board).all(|next| next.is_solvable() == board.is_solvable()));
    }

    #[test]
    fn the_path_method_solves_exactly_the_solvable_boards(board in boards()) {
        let length = checked(&board, pi_path::solve(&board.cells));
        prop_assert_eq!(length.is_some(), board.is_solvable());
        prop_assert!(length.unwrap_or(0) <= 60 * 240);
    }

    #[test]
    fn placing_rows_solves_exactly_the_solvable_boards(board in boards()) {
        prop_assert_eq!(checked(&board, rows::solve(&board.cells)).is_some(), board.is_solvable());
    }
}
