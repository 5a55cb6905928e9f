//! Everything about a board but its givens.

use std::sync::Arc;

use grid_core::{Alphabet, Grid, Position, Rules};

use crate::clue::{Clue, GlobalRule};
use crate::digits::{Digits, bit};
use crate::layout::Layout;
use crate::network::Network;
use crate::rules::{Meaning, Neighbours, Reading, with_meaning};

/// The rules of a board, which the builder has found to fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleSet {
    pub(crate) layout: Layout,
    pub(crate) alphabet: Alphabet,
    /// Sorted, each once.
    pub(crate) global_rules: Vec<GlobalRule>,
    /// Those of the global rules that add no houses.
    pub(crate) neighbours: Vec<Neighbours>,
    pub(crate) clues: Vec<Clue>,
    /// One set for each cell, if the puzzle limits its cells.
    pub(crate) candidates: Option<Vec<Digits>>,
}

impl RuleSet {
    /// Lends the meaning of the clue at `index` to `visit`.
    pub(crate) fn with_meaning<T>(&self, index: usize, visit: impl FnOnce(&dyn Meaning) -> T) -> T {
        with_meaning(&self.clues[index], &self.layout, visit)
    }

    /// Makes `network` that of all the rules.
    pub(crate) fn constrain(&self, network: &mut Network) {
        let layout = &self.layout;
        network.reset(layout.side, layout.inside());
        for (cell, digits) in self.candidates.iter().flatten().enumerate() {
            if layout.inside()[cell] {
                network.domains[cell] &= digits.0;
            }
        }
        network.constraints.reserve(2 * self.clues.len() + layout.houses().len());
        network.cells.reserve(layout.houses().len() * layout.side + layout.cell_count());
        for clue in &self.clues {
            with_meaning(clue, layout, |meaning| meaning.constrain(layout, network));
        }
        self.neighbours.iter().for_each(|rule| rule.constrain(layout, network));
        layout.houses().for_each(|(_, cells)| network.distinct(cells.iter().copied()));
        if self.global_rules.contains(&GlobalRule::Windows) {
            layout.hidden_windows().for_each(|cells| network.distinct(cells));
        }
    }

    /// The mask of each cell: its given, or else every digit.
    pub(crate) fn masks(&self, grid: &Grid) -> Vec<u16> {
        let all = self.layout.all_digits();
        grid.cells().iter().map(|&digit| if digit == 0 { all } else { bit(digit) }).collect()
    }

    /// The grid of masks that each hold one digit.
    pub(crate) fn grid(&self, masks: &[u16]) -> Grid {
        let mut grid = Grid::new(self.layout.rows, self.layout.columns);
        self.write(masks, grid.cells_mut());
        grid
    }

    /// Writes the one digit of each mask to its cell.
    pub(crate) fn write(&self, masks: &[u16], cells: &mut [u32]) {
        for ((digit, &mask), &inside) in cells.iter_mut().zip(masks).zip(self.layout.inside()) {
            *digit = if inside { crate::digits::lowest(mask) } else { 0 };
        }
    }
}

/// The plain checks as [`Rules`], for the generic backtracker.
#[derive(Clone, Debug)]
pub(crate) struct PlainRules(pub(crate) Arc<RuleSet>);

impl Rules for PlainRules {
    fn values(&self, _: &Grid) -> Vec<u32> {
        (1..=self.0.layout.side as u32).collect()
    }

    fn is_open(&self, at: Position) -> bool {
        self.0.layout.contains(at)
    }

    fn allows(&self, grid: &Grid, at: Position, &digit: &u32) -> bool {
        let RuleSet { layout, neighbours, clues, candidates, .. } = &*self.0;
        let (cell, reading) =
            (layout.cell(at), &Reading { layout, grid, trial: Some((at, digit)) });
        let holds_digit = |&other: &u16| grid.cells().get(usize::from(other)) == Some(&digit);
        let keeps = |meaning: &dyn Meaning| {
            !meaning.cells().contains(&at) || meaning.fault(reading).is_none()
        };
        candidates.as_ref().is_none_or(|sets| sets[usize::from(cell)].contains(digit))
            && !layout
                .houses()
                .any(|(_, cells)| cells.contains(&cell) && cells.iter().any(holds_digit))
            && clues.iter().all(|clue| with_meaning(clue, layout, keeps))
            && neighbours.iter().all(|rule| {
                let mut pairs = rule.pairs.iter().filter(|pair| pair.contains(&at));
                pairs.all(|&pair| rule.fault(pair, reading).is_none())
            })
    }
}
