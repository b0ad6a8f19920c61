//! The torus puzzle: its board, its moves, and the checking of a solution.
//! A program that includes this file includes kit.rs as `kit` too.
#![allow(dead_code)]

use super::kit::{Output, Text, Words};

pub const MOST_MOVES: usize = 1_000_000;

/// One of `L`, `R`, `U` and `D`, and the row or column, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Shift(pub char, pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Torus {
    pub side: usize,
    /// For each cell, row by row, the cell where its tile belongs: the tile's number less one.
    pub homes: Vec<usize>,
}

impl Torus {
    pub fn goal(side: usize) -> Self {
        Self { side, homes: (0..side * side).collect() }
    }

    pub fn read(words: &mut Words) -> Self {
        let side = words.read();
        Self { side, homes: (0..side * side).map(|_| words.read::<usize>() - 1).collect() }
    }

    pub fn shifts(&self) -> Vec<Shift> {
        (0..self.side).flat_map(|line| "LRUD".chars().map(move |letter| Shift(letter, line))).collect()
    }

    pub fn play(&mut self, Shift(letter, line): Shift) {
        let (first, stride) = if "LR".contains(letter) { (line * self.side, 1) } else { (line, self.side) };
        let forward = "RD".contains(letter);
        for step in 1..self.side {
            let other = if forward { step } else { self.side - step };
            self.homes.swap(first, first + other * stride);
        }
    }

    pub fn is_even(&self) -> bool {
        let inversions = |cell| self.homes[cell..].iter().filter(|&&later| later < self.homes[cell]).count();
        (0..self.homes.len()).map(inversions).sum::<usize>() & 1 == 0
    }

    /// A shift is `side - 1` swaps, so it changes the parity only if the side is even.
    pub fn is_solvable(&self) -> bool {
        self.side & 1 == 0 || self.is_even()
    }

    /// The board as an input.
    pub fn text(&self) -> String {
        let row = |row: &[usize]| row.iter().map(|home| (home + 1).to_string()).collect::<Vec<_>>().join(" ");
        format!("{}\n{}\n", self.side, self.homes.chunks(self.side).map(row).collect::<Vec<_>>().join("\n"))
    }
}

/// A solution as a program prints it.
pub fn answer(moves: Option<&[Shift]>) -> String {
    let moves = match moves {
        Some(moves) => moves,
        None => return "IMPOSSIBLE\n".into(),
    };
    let mut text = format!("{}\n", moves.len());
    text.extend(moves.iter().map(|Shift(letter, line)| format!("{letter} {}\n", line + 1)));
    text
}

/// Replays the solution in `output`, or checks its claim that there is none.
pub fn replay(mut torus: Torus, output: &mut Output) -> Result<(), Text> {
    if output.claims_impossible(torus.is_solvable())? {
        return Ok(());
    }
    let count = output.number(Text { en: "the number of moves", vi: "số nước đi" }, 0..=MOST_MOVES)?;
    let (row, column) = (Text { en: "row", vi: "hàng" }, Text { en: "column", vi: "cột" });
    for number in 1..=count {
        let word =
            output.word(Text { en: format_args!("move {number}"), vi: format_args!("nước {number}") })?;
        let (letter, Text { en, vi }) = match word {
            "L" => ('L', row),
            "R" => ('R', row),
            "U" => ('U', column),
            "D" => ('D', column),
            _ => {
                return Err(Text {
                    en: format!("move {number} starts with \"{word:.20}\", not with L, R, U or D"),
                    vi: format!("nước {number} bắt đầu bằng \"{word:.20}\", không phải L, R, U hay D"),
                });
            }
        };
        let line = output.number(
            Text {
                en: format_args!("the {en} of move {number}"),
                vi: format_args!("chỉ số {vi} của nước {number}"),
            },
            1..=torus.side,
        )?;
        torus.play(Shift(letter, line - 1));
    }
    if torus != Torus::goal(torus.side) {
        return Err(Text {
            en: format!("the goal is not reached after all {count} moves"),
            vi: format!("đi hết {count} nước mà bảng vẫn chưa về đích"),
        });
    }
    Ok(())
}
