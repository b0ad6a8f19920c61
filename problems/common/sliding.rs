//! The sliding puzzles: a board of one or more storeys, its moves, and the checking of a solution.
//! A program that includes this file includes kit.rs as `kit` too.
#![allow(dead_code)]

use super::kit::{Output, Text, Words};

pub const MOST_MOVES: usize = 100_000;

/// Cells are listed storey by storey and row by row, with 0 for the gap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Storeys, rows and columns.
    pub size: [usize; 3],
    pub cells: Vec<u8>,
}

/// The letters that a puzzle allows.
pub const FLAT: &str = "UDLR";
pub const BOX: &str = "UDLRABF";
pub const CYLINDER: &str = "UDLR1234";

impl Board {
    pub fn goal(size: [usize; 3]) -> Self {
        Self { size, cells: (1..size.iter().product::<usize>() as u8).chain([0]).collect() }
    }

    pub fn read(words: &mut Words, size: [usize; 3]) -> Self {
        Self { size, cells: words.list(size.iter().product()) }
    }

    pub fn is_goal(&self) -> bool {
        *self == Self::goal(self.size)
    }

    pub fn gap(&self) -> usize {
        self.cells.iter().position(|&tile| tile == 0).expect("a board has a gap")
    }

    /// A cell's storey, row and column.
    pub fn place(&self, cell: usize) -> [usize; 3] {
        let [_, rows, columns] = self.size;
        [cell / (rows * columns), cell / columns % rows, cell % columns]
    }

    /// The cell that lies next to `cell` in the direction of a move's letter.
    pub fn neighbour(&self, cell: usize, letter: char) -> Option<usize> {
        let direction = "ABUDLR".find(letter)?;
        let (axis, forward) = (direction / 2, direction % 2 == 1);
        let (stride, at) = (self.size[axis + 1..].iter().product::<usize>(), self.place(cell)[axis]);
        if forward {
            (at + 1 < self.size[axis]).then(|| cell + stride)
        } else {
            (at > 0).then(|| cell - stride)
        }
    }

    /// Makes a move of any of the puzzles, unless it would take the gap off the board.
    pub fn play(&mut self, letter: char) -> bool {
        let (gap, columns) = (self.gap(), self.size[2]);
        match (letter, letter.to_digit(10)) {
            // Swapping the storeys and mirroring the rows reverses the list of all rows.
            ('F', _) => self.cells = self.cells.rchunks(columns).flatten().copied().collect(),
            (_, Some(row)) => self.cells[(row as usize - 1) * columns..][..columns].rotate_right(1),
            _ => match self.neighbour(gap, letter) {
                Some(cell) => self.cells.swap(gap, cell),
                None => return false,
            },
        }
        true
    }

    /// Whether sliding can reach the goal. Each slide is one swap and one step of the gap, so the parity of the
    /// permutation plus the gap's distance from home never changes.
    pub fn is_solvable(&self) -> bool {
        let order: Vec<usize> =
            self.cells.iter().map(|&tile| if tile == 0 { self.cells.len() } else { tile.into() }).collect();
        let distance: usize =
            self.size.iter().zip(self.place(self.gap())).map(|(size, at)| size - 1 - at).sum();
        (inversions(&order) + distance) & 1 == 0
    }

    /// The board as an input: a row a line.
    pub fn text(&self) -> String {
        let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
        self.cells.chunks(self.size[2]).map(row).collect()
    }
}

pub fn inversions<T: Ord>(list: &[T]) -> usize {
    (0..list.len()).map(|first| list[first..].iter().filter(|later| **later < list[first]).count()).sum()
}

/// A solution as a program prints it.
pub fn answer(moves: Option<&str>) -> String {
    moves.map_or("IMPOSSIBLE\n".into(), |moves| format!("{}\n{moves}\n", moves.len()))
}

/// Replays the solution in `output`, and returns its length; `None` for a rightly claimed IMPOSSIBLE.
pub fn replay(
    mut board: Board,
    letters: &str,
    solvable: bool,
    output: &mut Output,
) -> Result<Option<usize>, Text> {
    if output.claims_impossible(solvable)? {
        return Ok(None);
    }
    let count = output.number(Text { en: "the number of moves", vi: "số nước đi" }, 0..=MOST_MOVES)?;
    let moves =
        if count == 0 { "" } else { output.word(Text { en: "the moves", vi: "dãy nước đi" })? };
    for (number, letter) in (1..).zip(moves.chars().take(count)) {
        if !letters.contains(letter) {
            return Err(Text {
                en: format!("move {number} is {letter:?}, which is none of {letters}"),
                vi: format!("nước {number} là {letter:?}, không thuộc các ký tự {letters}"),
            });
        }
        if !board.play(letter) {
            return Err(Text {
                en: format!("move {number}, {letter}, takes the gap off the board"),
                vi: format!("nước {number} ({letter}) đưa ô trống ra ngoài bảng"),
            });
        }
    }
    let given = moves.chars().count();
    if given != count {
        return Err(Text {
            en: format!("{count} moves are announced, but {given} are given"),
            vi: format!("số nước đi ghi là {count}, nhưng dãy có {given} nước"),
        });
    }
    if !board.is_goal() {
        return Err(Text {
            en: format!("the goal is not reached after all {count} moves"),
            vi: format!("đi hết {count} nước mà bảng vẫn chưa về đích"),
        });
    }
    Ok(Some(count))
}
