//! Plain grid text out.

use std::fmt;

use crate::{Cell, Grid, Position};

/// A grid ready to display as right-aligned rows. Made by [`Grid::draw`].
pub struct Drawing<'a, T, F> {
    grid: &'a Grid<T>,
    label: F,
    box_height: usize,
    box_width: usize,
}

impl<T: Cell> Grid<T> {
    /// The grid as aligned text, with `label` choosing what each cell shows.
    pub fn draw<F: Fn(Position, &T) -> String>(&self, label: F) -> Drawing<'_, T, F> {
        Drawing { grid: self, label, box_height: 0, box_width: 0 }
    }
}

impl<T: Cell, F: Fn(Position, &T) -> String> Drawing<'_, T, F> {
    /// Rules a line after every `height` rows and every `width` columns; 0 rules none.
    #[must_use]
    pub fn with_boxes(self, height: usize, width: usize) -> Self {
        Self { box_height: height, box_width: width, ..self }
    }

    /// One line of text: `entry` for each column, joined by `gap` or, between boxes, by `rule`.
    fn write_line(
        &self,
        f: &mut fmt::Formatter<'_>,
        [gap, rule]: [&str; 2],
        entry: impl Fn(&mut fmt::Formatter<'_>, usize) -> fmt::Result,
    ) -> fmt::Result {
        for column in 0..self.grid.column_count() {
            if column > 0 {
                f.write_str(if column.is_multiple_of(self.box_width) { rule } else { gap })?;
            }
            entry(f, column)?;
        }
        Ok(())
    }
}

impl<T: Cell, F: Fn(Position, &T) -> String> fmt::Display for Drawing<'_, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.grid.iter().map(|(at, cell)| (self.label)(at, cell).chars().count());
        let width = widths.max().unwrap_or(0);
        for (row, cells) in self.grid.rows().enumerate() {
            if row > 0 {
                writeln!(f)?;
                if row.is_multiple_of(self.box_height) {
                    self.write_line(f, ["-", "-+-"], |f, _| f.write_str(&"-".repeat(width)))?;
                    writeln!(f)?;
                }
            }
            self.write_line(f, [" ", " | "], |f, column| {
                let label = (self.label)(Position::new(row + 1, column + 1), &cells[column]);
                write!(f, "{label:>width$}")
            })?;
        }
        Ok(())
    }
}
