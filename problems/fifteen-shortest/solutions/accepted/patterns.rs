//! IDA* with additive pattern tables. It starts with small tables, and builds larger ones once the search has
//! cost about as much as they do, so that an easy board never pays for them.

#[path = "../../../common/kit.rs"]
pub mod kit;
#[path = "../../../common/sliding.rs"]
pub mod sliding;

/// No solvable board needs more moves.
const DIAMETER: usize = 80;

/// Ways to split the tiles into patterns, each with the number of boards to visit before going on to the next.
pub const TIERS: [(&[&[u8]], u64); 3] = [
    (&[&[1, 2, 5, 6], &[3, 4, 7, 8], &[9, 10, 13, 14], &[11, 12, 15]], 8_000_000),
    (&[&[1, 2, 3, 5, 6], &[4, 7, 8, 11, 12], &[9, 10, 13, 14, 15]], 120_000_000),
    (&[&[1, 2, 5, 6, 9, 13], &[3, 4, 7, 8, 11, 12], &[10, 14, 15]], u64::MAX),
];

/// The cell's image in the main diagonal. Mirroring the board and renaming its tiles keeps its distance.
fn mirror(cell: usize) -> usize {
    cell % 4 * 4 + cell / 4
}

/// The cells beside any of `cells`; a set has a bit for each cell.
fn beside(cells: u16) -> u16 {
    (cells << 4) | (cells >> 4) | ((cells & 0x7777) << 1) | ((cells & 0xeeee) >> 1)
}

fn each(mut cells: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The fewest moves of `tiles` that bring them home, when all other tiles move for free. The index is the cells
/// of the tiles, four bits each.
fn table(tiles: &[u8]) -> Vec<u8> {
    let home = tiles.iter().rfold(0, |index, &tile| index << 4 | u32::from(tile - 1));
    let mut distances = vec![u8::MAX; 1 << (4 * tiles.len())];
    // For each index, the cells where the gap has been.
    let mut seen = vec![0u16; distances.len()];
    let cells = |index: usize| (0..tiles.len()).map(move |slot| (4 * slot, (index >> (4 * slot)) & 15));
    let (mut layer, mut distance) = (vec![(home, 15u8)], 0);
    while !layer.is_empty() {
        let mut next_layer = Vec::new();
        for (index, gap) in layer {
            let index = index as usize;
            if seen[index] & (1 << gap) != 0 {
                continue;
            }
            let free = cells(index).fold(u16::MAX, |free, (_, cell)| free ^ (1 << cell));
            // The gap reaches the whole of its region for free.
            let (mut region, mut grown) = (0, 1 << gap);
            while region != grown {
                (region, grown) = (grown, grown | (beside(grown) & free));
            }
            seen[index] |= region;
            distances[index] = distances[index].min(distance);
            for (shift, from) in cells(index) {
                for to in each(beside(1 << from) & region) {
                    let next = index ^ ((from ^ to) << shift);
                    if seen[next] & (1 << from) == 0 {
                        next_layer.push((next as u32, from as u8));
                    }
                }
            }
        }
        (layer, distance) = (next_layer, distance + 1);
    }
    distances
}

/// Keeps its tables from one board to the next.
pub struct Solver {
    tier: usize,
    /// Each table, and the first bit of its index in a word that holds the cells of all tiles.
    tables: Vec<(Vec<u8>, usize)>,
    /// Where each tile stands in that word, and where its image stands in the mirrored board's.
    shifts: [[usize; 2]; 16],
    visits_left: u64,
    cells: [u8; 16],
    /// The moves that were found, last first.
    way_back: String,
}

impl Solver {
    /// A solver that starts with the tables of `TIERS[tier]`.
    pub fn new(tier: usize) -> Self {
        let (patterns, visits_left) = TIERS[tier];
        let (mut tables, mut shifts, mut shift) = (Vec::new(), [[0; 2]; 16], 0);
        for &tiles in patterns {
            tables.push((table(tiles), shift));
            for tile in tiles.iter().map(|&tile| usize::from(tile)) {
                shifts[tile][0] = shift;
                shifts[mirror(tile - 1) + 1][1] = shift;
                shift += 4;
            }
        }
        Self { tier, tables, shifts, visits_left, cells: [0; 16], way_back: String::new() }
    }

    /// A shortest solution, if there is any.
    pub fn solve(&mut self, cells: &[u8]) -> Option<String> {
        self.solve_within(cells, DIAMETER)
    }

    /// A shortest solution, if one has at most `most` moves.
    pub fn solve_within(&mut self, cells: &[u8], most: usize) -> Option<String> {
        let board = sliding::Board { size: [1, 4, 4], cells: cells.to_vec() };
        if !board.is_solvable() {
            return None;
        }
        // The gap must get home, so all solutions have the parity of its distance.
        let gap = board.gap();
        let mut bound = 6 - gap / 4 - gap % 4;
        while bound <= most {
            self.cells.copy_from_slice(cells);
            let tiles = (0..16).filter(|&cell| cell != gap);
            let words = tiles.fold([0; 2], |words, cell| self.moved(words, cells[cell], cell));
            if self.search(words, gap, gap, bound) {
                return Some(self.way_back.drain(..).rev().collect());
            }
            match self.visits_left {
                0 => *self = Self::new(self.tier + 1),
                _ => bound += 2,
            }
        }
        None
    }

    /// The words after a tile's cell has changed by the bits of `change`.
    fn moved(&self, words: [u64; 2], tile: u8, change: usize) -> [u64; 2] {
        let shifts = self.shifts[usize::from(tile)];
        [words[0] ^ ((change as u64) << shifts[0]), words[1] ^ ((mirror(change) as u64) << shifts[1])]
    }

    /// Never too high, since each move shifts a tile of just one pattern.
    fn estimate(&self, word: u64) -> usize {
        let look_up = |(table, shift): &(Vec<u8>, usize)| table[(word >> shift) as usize & (table.len() - 1)];
        self.tables.iter().map(look_up).map(usize::from).sum()
    }

    /// Whether `moves_left` moves are enough. It also fails when the tier's visits run out.
    fn search(&mut self, words: [u64; 2], gap: usize, previous: usize, moves_left: usize) -> bool {
        if moves_left == 0 {
            return self.estimate(words[0]) == 0;
        }
        for cell in each(beside(1 << gap) & !(1 << previous)) {
            if self.visits_left == 0 {
                break;
            }
            self.visits_left -= 1;
            let tile = self.cells[cell];
            let next = self.moved(words, tile, cell ^ gap);
            if next.iter().any(|&word| self.estimate(word) >= moves_left) {
                continue;
            }
            self.cells[gap] = tile;
            if self.search(next, cell, gap, moves_left - 1) {
                self.way_back.push(match cell as isize - gap as isize {
                    -4 => 'U',
                    4 => 'D',
                    -1 => 'L',
                    _ => 'R',
                });
                return true;
            }
            self.cells[cell] = tile;
        }
        false
    }
}

fn main() {
    let moves = Solver::new(0).solve(&kit::Words::stdin().list(16));
    print!("{}", sliding::answer(moves.as_deref()));
}
