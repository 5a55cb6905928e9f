//! One representative of each set of solutions that are rotations or reflections of each other.
//!
//! Nothing is remembered of earlier solutions. A solution is the representative unless one of its
//! images ranks before it *and is a solution too*. Each image is put to the givens and the rules,
//! so it does not matter which symmetries they keep.
//!
//! Grids rank by how many cells they share with the first solution, and then in lexicographic
//! order. A depth-first search stays near its first solution for long. By lexicographic order alone
//! it could spend all that time among solutions that are not representatives.

use crate::{Disguise, Grid, NumberCell};

/// Says whether a full grid keeps the rules.
type Judge<T> = Box<dyn Fn(Grid<T>) -> bool + Send>;

pub(super) struct Representatives<T> {
    /// For each isometry but the identity, the cell that each cell takes its value from.
    sources: Vec<Vec<usize>>,
    first: Vec<T>,
    keeps_rules: Judge<T>,
}

impl<T: NumberCell> Representatives<T> {
    pub(super) fn new(givens: &Grid<T>, keeps_rules: Judge<T>) -> Self {
        let (rows, columns) = (givens.row_count(), givens.column_count());
        let isometries =
            Disguise::isometries(rows, columns).take(if rows == columns { 8 } else { 4 });
        let sources = isometries.skip(1).map(|isometry| isometry.sources().to_vec());
        Self { sources: sources.collect(), first: Vec::new(), keeps_rules }
    }

    /// Whether `solution` is the representative of its set.
    pub(super) fn includes(&mut self, solution: &Grid<T>, givens: &Grid<T>) -> bool {
        let cells = solution.cells();
        if self.first.is_empty() {
            self.first = cells.to_vec();
        }
        let own = self.shared_with_first(cells.iter().copied());
        !self.sources.iter().any(|sources| {
            let image = || sources.iter().map(|&source| cells[source]);
            let keeps_givens =
                image().zip(givens.cells()).all(|(cell, given)| given.is_empty() || cell == *given);
            let ranks_before = || {
                let by_values = || image().map(T::value).cmp(cells.iter().map(|cell| cell.value()));
                own.cmp(&self.shared_with_first(image())).then_with(by_values).is_lt()
            };
            let keeps_rules = || {
                let (rows, columns) = (solution.row_count(), solution.column_count());
                let grid = Grid::from_cells(rows, columns, image().collect());
                grid.is_ok_and(&self.keeps_rules)
            };
            keeps_givens && ranks_before() && keeps_rules()
        })
    }

    fn shared_with_first(&self, cells: impl Iterator<Item = T>) -> usize {
        cells.zip(&self.first).filter(|(cell, first)| cell == *first).count()
    }
}
