//! The rotations and reflections of a rectangle.

/// A rotation or a reflection of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Isometry {
    transposes: bool,
    reverses_rows: bool,
    reverses_columns: bool,
}

impl Isometry {
    /// Those that keep a grid of this shape: eight for a square, and otherwise four. The identity
    /// comes first.
    pub fn of_shape(rows: usize, columns: usize) -> impl Iterator<Item = Self> + Clone {
        (0..if rows == columns { 8 } else { 4 }).map(|bits| Self {
            transposes: bits & 4 != 0,
            reverses_rows: bits & 2 != 0,
            reverses_columns: bits & 1 != 0,
        })
    }

    /// For each cell of the image in reading order, the index of the cell that moves there.
    pub fn sources(self, rows: usize, columns: usize) -> impl Iterator<Item = usize> + Clone {
        let order = |count: usize, is_reversed: bool| {
            (0..count).map(move |index| if is_reversed { count - 1 - index } else { index })
        };
        let (down, across) = if self.transposes { (1, rows) } else { (columns, 1) };
        order(rows, self.reverses_rows).flat_map(move |row| {
            order(columns, self.reverses_columns).map(move |column| row * down + column * across)
        })
    }
}
