//! Sorts a permutation puzzle with a single 3-cycle. If the moves W cycle three cells, then "undo S, W, S"
//! cycles the three cells to which S sends them, and disturbs nothing else.

pub trait Move: Copy {
    fn opposite(self) -> Self;
}

pub fn undo<M: Move>(moves: &[M]) -> Vec<M> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}

/// How the cycle pivot -> first -> second is made.
#[derive(Clone, Copy)]
enum Recipe {
    Given,
    GivenBackwards,
    Conjugate { of: [usize; 2], setup: usize },
}

/// The 3-cycles through one cell, the pivot. They are enough to sort, and few enough to list: a 20 x 20 board
/// has 160 thousand of them, and 21 million 3-cycles in all.
pub struct Cycles<M> {
    given: Vec<M>,
    setups: Vec<Vec<M>>,
    pivot: usize,
    recipes: Vec<Vec<Option<Recipe>>>,
}

impl<M: Move> Cycles<M> {
    /// `given` cycles three cells, of which the last is the pivot. `effect` tells, for each cell, where some
    /// moves send its tile.
    pub fn new(given: Vec<M>, setups: Vec<Vec<M>>, effect: impl Fn(&[M]) -> Vec<usize>) -> Self {
        let next = effect(&given);
        let pivot = (0..next.len()).rfind(|&cell| next[cell] != cell).expect("the cycle moves a tile");
        let (first, second) = (next[pivot], next[next[pivot]]);
        let effects: Vec<Vec<usize>> = setups.iter().map(|setup| effect(setup)).collect();

        let mut recipes = vec![vec![None; next.len()]; next.len()];
        recipes[first][second] = Some(Recipe::Given);
        recipes[second][first] = Some(Recipe::GivenBackwards);
        let mut queue = std::collections::VecDeque::from([[first, second], [second, first]]);
        while let Some(of) = queue.pop_front() {
            for (setup, sent) in effects.iter().enumerate() {
                let [first, second] = match [sent[pivot], sent[of[0]], sent[of[1]]] {
                    [cell, first, second] | [second, cell, first] | [first, second, cell]
                        if cell == pivot =>
                    {
                        [first, second]
                    }
                    _ => continue,
                };
                if recipes[first][second].is_none() {
                    recipes[first][second] = Some(Recipe::Conjugate { of, setup });
                    queue.push_back([first, second]);
                }
            }
        }
        Self { given, setups, pivot, recipes }
    }

    /// The moves of the cycle pivot -> first -> second, if the setups lead to it.
    pub fn moves(&self, mut cells: [usize; 2]) -> Option<Vec<M>> {
        let mut undone = Vec::new();
        let middle = loop {
            match self.recipes[cells[0]][cells[1]]? {
                Recipe::Given => break self.given.clone(),
                Recipe::GivenBackwards => break undo(&self.given),
                Recipe::Conjugate { of, setup } => {
                    undone.extend(undo(&self.setups[setup]));
                    cells = of;
                }
            }
        };
        let redone = undo(&undone);
        Some([undone, middle, redone].concat())
    }

    /// Takes the tile of each cell to `homes[cell]`, with at most one cycle a cell. `None` if that is an odd
    /// permutation.
    pub fn sort(&self, mut homes: Vec<usize>) -> Option<Vec<M>> {
        let (pivot, mut moves) = (self.pivot, Vec::new());
        for cell in (0..homes.len()).filter(|&cell| cell != pivot) {
            let [first, second] = match homes.iter().position(|&home| home == cell).expect("a permutation") {
                source if source == cell => continue,
                source if source != pivot => [source, cell],
                // Any other misplaced tile will do as the third. Without one, a single swap remains.
                _ => [cell, (cell + 1..homes.len()).find(|&other| other != pivot && homes[other] != other)?],
            };
            moves.extend(self.moves([first, second]).expect("the setups lead to every cycle"));
            homes.swap(pivot, first);
            homes.swap(pivot, second);
        }
        Some(moves)
    }
}
