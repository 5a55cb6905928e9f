//! The lines of a square that must share its sum, as numbers from 0.
//!
//! Rows come first, then columns, then the diagonals that fall to the right, then those that fall
//! to the left. Each family of diagonals starts with its unbroken one, which in a standard square
//! is its only member. Cells are indexes into the flat grid.

use grid_core::{Position, Rule};

use crate::Variant;

/// The lines of one order and variant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    order: usize,
    /// How many diagonals count in each direction.
    diagonals: usize,
}

/// For each line, the total of its filled cells and the number of its blanks.
#[derive(Clone, Debug)]
pub(crate) struct LineTotals {
    pub(crate) totals: Vec<i64>,
    pub(crate) blanks: Vec<usize>,
}

impl Lines {
    pub(crate) fn new(order: usize, variant: Variant) -> Self {
        let diagonals = match variant {
            Variant::Semi => 0,
            Variant::Standard | Variant::Associative => 1,
            Variant::Pandiagonal => order,
        };
        Self { order, diagonals }
    }

    pub(crate) fn count(self) -> usize {
        2 * (self.order + self.diagonals)
    }

    /// The cells of a line, from the top or the left.
    pub(crate) fn cells(
        self,
        line: usize,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        let Self { order, diagonals } = self;
        (0..order).map(move |step| match line.checked_sub(2 * order) {
            None if line < order => line * order + step,
            None => step * order + line - order,
            Some(shift) if shift < diagonals => step * order + (step + shift) % order,
            Some(shift) => step * order + order - 1 - (step + shift - diagonals) % order,
        })
    }

    /// The lines through a cell: its row, its column, and up to two diagonals.
    #[inline]
    pub(crate) fn through(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let Self { order, diagonals } = self;
        let (row, column) = (cell / order, cell % order);
        let shift = |column: usize| if column < row { column + order - row } else { column - row };
        let (right, left) = (shift(column), shift(order - 1 - column));
        let mut lines = [row, order + column, 2 * order + right, 0];
        let mut count = 2 + usize::from(right < diagonals);
        lines[count] = 2 * order + diagonals + left;
        count += usize::from(left < diagonals);
        lines.into_iter().take(count)
    }

    pub(crate) fn positions(self, line: usize) -> impl ExactSizeIterator<Item = Position> {
        self.cells(line).map(move |cell| Position::from_index(cell, self.order))
    }

    pub(crate) fn rule(self, line: usize) -> Rule {
        match line.checked_sub(2 * self.order) {
            None if line < self.order => Rule::Row(line + 1),
            None => Rule::Column(line - self.order + 1),
            Some(0) => Rule::MainDiagonal,
            Some(shift) if shift == self.diagonals => Rule::AntiDiagonal,
            Some(_) => Rule::BrokenDiagonal,
        }
    }

    /// What a sentence calls the line.
    pub(crate) fn name(self, line: usize) -> String {
        let mut cells = self.positions(line);
        match (self.rule(line), cells.next(), cells.next()) {
            (Rule::BrokenDiagonal, Some(first), Some(second)) => {
                format!("the broken diagonal through {first} and {second}")
            }
            (rule, ..) => rule.to_string(),
        }
    }

    /// Adds up every line, in one pass over the rows.
    pub(crate) fn tally(self, cells: &[Option<i64>]) -> LineTotals {
        let Self { order, diagonals } = self;
        let mut tally = LineTotals { totals: vec![0; self.count()], blanks: vec![0; self.count()] };
        for (index, row) in cells.chunks(order).enumerate() {
            tally.totals[index] = row.iter().flatten().sum();
            tally.blanks[index] = row.iter().filter(|cell| cell.is_none()).count();
            tally.add(order, row.iter());
            tally.add(2 * order, row[index..].iter().chain(row).take(diagonals));
            let leftwards = row[..order - index].iter().rev().chain(row.iter().rev());
            tally.add(2 * order + diagonals, leftwards.take(diagonals));
        }
        tally
    }
}

impl LineTotals {
    /// Adds one cell to each line from `first` on.
    fn add<'a>(&mut self, first: usize, cells: impl Iterator<Item = &'a Option<i64>>) {
        let lines = self.totals[first..].iter_mut().zip(&mut self.blanks[first..]);
        for ((total, blanks), cell) in lines.zip(cells) {
            *total += cell.unwrap_or(0);
            *blanks += usize::from(cell.is_none());
        }
    }

    /// The total that most full lines have; of equals, the one that is met first.
    pub(crate) fn commonest_total(&self) -> Option<i64> {
        let full = (0..self.totals.len()).filter(|&line| self.blanks[line] == 0);
        let mut full: Vec<_> = full.map(|line| (self.totals[line], line)).collect();
        full.sort_unstable();
        let groups = full.chunk_by(|a, b| a.0 == b.0);
        groups.max_by_key(|group| (group.len(), usize::MAX - group[0].1)).map(|group| group[0].0)
    }

    /// The total that all the lines share, if they are all full and do.
    pub(crate) fn shared_total(&self) -> Option<i64> {
        let first = self.totals[0];
        let full = self.blanks.iter().all(|&blanks| blanks == 0);
        (full && self.totals.iter().all(|&total| total == first)).then_some(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_lines_and_tallies_agree() {
        for (order, &variant) in (1..7).flat_map(|n| Variant::ALL.iter().map(move |v| (n, v))) {
            let lines = Lines::new(order, variant);
            let cells: Vec<_> = (0..order * order).map(|n| (n % 5 > 0).then(|| 1 << n)).collect();
            let tally = lines.tally(&cells);
            for line in 0..lines.count() {
                let on_line = |&cell: &usize| lines.through(cell).any(|other| other == line);
                assert!((0..order * order).filter(on_line).eq(lines.cells(line)));
                let filled = lines.cells(line).filter_map(|cell| cells[cell]);
                assert_eq!(tally.totals[line], filled.clone().sum::<i64>());
                assert_eq!(tally.blanks[line], order - filled.count());
            }
        }
    }
}
