//! A way to rewrite a board that leaves it the same puzzle.

use crate::{Grid, NumberCell};

/// A move of a grid's cells, and new names for its values.
///
/// A [`Puzzle`](crate::Puzzle) gives those that keep its rules. The disguise of its solution is
/// then the solution of its disguise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[doc(alias = "isomorphism", alias = "transformation")]
pub struct Disguise {
    columns: usize,
    sources: Vec<usize>,
    names: Names,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Names {
    Same,
    Listed(Vec<u32>),
    Complement(i64),
}

impl Disguise {
    /// Makes a grid of so many `columns`, whose cells in reading order come from the cells with
    /// these indexes.
    pub fn new(columns: usize, sources: impl IntoIterator<Item = usize>) -> Self {
        Self { columns, sources: sources.into_iter().collect(), names: Names::Same }
    }

    /// The eight rotations and reflections of a grid of this size. The identity comes first, and
    /// the last four exchange rows with columns.
    pub fn isometries(rows: usize, columns: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| {
            // The length of a side of the image, and the step in the source along it.
            let [down, across] = if bits & 4 == 0 {
                [(rows, columns), (columns, 1)]
            } else {
                [(columns, 1), (rows, columns)]
            };
            let along = |(length, step): (usize, usize), is_reversed: bool| {
                (0..length).map(move |at| step * if is_reversed { length - 1 - at } else { at })
            };
            let row = |start| along(across, bits & 1 != 0).map(move |offset| start + offset);
            Self::new(across.0, along(down, bits & 2 != 0).flat_map(row))
        })
    }

    /// Also turns the value k into the k-th of `names`.
    pub fn with_names(self, names: Vec<u32>) -> Self {
        Self { names: Names::Listed(names), ..self }
    }

    /// Also turns each value into `total` less that value.
    pub fn with_complement(self, total: i64) -> Self {
        Self { names: Names::Complement(total), ..self }
    }

    /// For each cell of the new grid in reading order, the index of the cell that moves there.
    pub fn sources(&self) -> &[usize] {
        &self.sources
    }

    /// The grid in this disguise; `None` if it has another size, or a value with no new name.
    pub fn apply<T: NumberCell>(&self, grid: &Grid<T>) -> Option<Grid<T>> {
        let rename = |&source: &usize| {
            let Some(value) = grid.cells().get(source)?.value() else { return Some(T::EMPTY) };
            let value: i64 = value.into();
            let name = match &self.names {
                Names::Same => value,
                Names::Listed(names) => {
                    (*names.get(usize::try_from(value).ok()?.checked_sub(1)?)?).into()
                }
                Names::Complement(total) => total.checked_sub(value)?,
            };
            name.try_into().ok().map(T::holding)
        };
        let cells = self.sources.iter().map(rename).collect::<Option<_>>()?;
        Grid::from_cells(grid.cells().len().checked_div(self.columns)?, self.columns, cells).ok()
    }
}
