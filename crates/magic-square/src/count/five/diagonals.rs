//! Which two permutations of a 5×5 can become its diagonals.
//!
//! Rows and columns can be ordered to make two permutations the diagonals exactly when they share
//! one cell, the centre, and their other cells are the corners of two rectangles.

/// The orbits of the cells under the 32 orders of rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellOrbit {
    Centre,
    Diagonal,
    /// The middle row or column.
    Middle,
    Elsewhere,
}

impl CellOrbit {
    pub(super) fn of(row: usize, column: usize) -> Self {
        Self::from_facts(row == column || row + column == 4, row == 2 || column == 2)
    }

    fn from_facts(is_on_a_diagonal: bool, is_in_line_with_the_centre: bool) -> Self {
        match (is_on_a_diagonal, is_in_line_with_the_centre) {
            (true, true) => Self::Centre,
            (true, false) => Self::Diagonal,
            (false, true) => Self::Middle,
            (false, false) => Self::Elsewhere,
        }
    }
}

/// What a cell's column is multiplied by, for each row, so that the cells of a permutation add up
/// to a code of its own. Row 0 follows from the others.
pub(super) const ROW_WEIGHTS: [u8; 5] = [0, 1, 5, 25, 125];

pub(super) const PERMUTATIONS: usize = 120;

/// A power of two above every code.
pub(super) const CODES: usize = 1024;

/// For each code, its permutation as a bit, and the set of those that it can be paired with.
pub(super) struct Diagonals(pub(super) Box<[(u128, u128); CODES]>);

impl Diagonals {
    /// Pairs are kept only if they put the pivot, at row 0 and column 0, in `orbit`.
    pub(super) fn new(orbit: Option<CellOrbit>) -> Self {
        let digits = |number: usize| [1, 5, 25, 125, 625].map(|unit| number / unit % 5);
        let is_permutation = |columns: &[usize; 5]| (0..5).all(|column| columns.contains(&column));
        let permutations: Vec<[usize; 5]> = (0..3125).map(digits).filter(is_permutation).collect();
        let mut table = Box::new([(0, 0); CODES]);
        for (index, first) in permutations.iter().enumerate() {
            let fits = |second: &[usize; 5]| {
                pivot_orbit(first, second).is_some_and(|found| orbit.is_none_or(|s| s == found))
            };
            let partners = permutations.iter().enumerate().filter(|(_, second)| fits(second));
            let code: usize = first.iter().zip(ROW_WEIGHTS).map(|(c, w)| c * usize::from(w)).sum();
            table[code] = (1 << index, partners.map(|(index, _)| 1 << index).sum());
        }
        Self(table)
    }
}

/// Where the pivot ends up if these two can be the diagonals.
fn pivot_orbit(first: &[usize; 5], second: &[usize; 5]) -> Option<CellOrbit> {
    let mut shared = (0..5).filter(|&row| first[row] == second[row]);
    let centre = shared.next().filter(|_| shared.next().is_none())?;
    let has_rectangle =
        |row: usize| (0..5).any(|o| first[o] == second[row] && second[o] == first[row]);
    let facts = (first[0] == 0 || second[0] == 0, centre == 0 || first[centre] == 0);
    (0..5).all(has_rectangle).then(|| CellOrbit::from_facts(facts.0, facts.1))
}
