//! What to generate, and what comes of it.

use crate::{Grade, Position, Stop};

/// A symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn; square boards only.
    Rotate90,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with top and bottom exchanged.
    Flip,
    /// The same when mirrored in the diagonal from the top left; square boards only.
    Diagonal,
    /// The same when mirrored in the diagonal from the top right; square boards only.
    AntiDiagonal,
}

impl Symmetry {
    /// The groups of cells that are given or blank together, as indexes into the flat grid.
    pub fn orbits(self, rows: usize, columns: usize) -> Result<Vec<Vec<usize>>, GenerateError> {
        if matches!(self, Self::Rotate90 | Self::Diagonal | Self::AntiDiagonal) && rows != columns {
            let how =
                if self == Self::Rotate90 { "after a quarter turn" } else { "across a diagonal" };
            let reason = format!("a {rows}×{columns} board cannot look the same {how}");
            return Err(GenerateError::Impossible(reason));
        }
        let image = |&index: &usize| {
            let at = Position::from_index(index, columns);
            let (row, column) = (at.row() - 1, at.column() - 1);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (rows - 1 - row, columns - 1 - column),
                Self::Rotate90 => (column, rows - 1 - row),
                Self::Mirror => (row, columns - 1 - column),
                Self::Flip => (rows - 1 - row, column),
                Self::Diagonal => (column, row),
                Self::AntiDiagonal => (columns - 1 - column, rows - 1 - row),
            };
            row * columns + column
        };
        let orbit_led_by = |first: usize| {
            let next = |cell: &usize| Some(image(cell)).filter(|&next| next != first);
            let orbit: Vec<usize> = std::iter::successors(Some(first), next).collect();
            orbit.iter().all(|&cell| cell >= first).then_some(orbit)
        };
        Ok((0..rows * columns).filter_map(orbit_led_by).collect())
    }
}

/// What `generate` is to make. One recipe gives one puzzle on every machine, within a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Recipe {
    seed: u64,
    grade: Option<Grade>,
    symmetry: Symmetry,
}

impl Recipe {
    /// A puzzle of any grade and no symmetry, chosen by `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, grade: None, symmetry: Symmetry::None }
    }

    /// Asks for a puzzle that `rate` gives this grade.
    pub fn with_grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Asks for givens in a symmetric pattern.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The grade asked for, if any.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// The symmetry asked for.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }
}

/// A new puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated<P> {
    puzzle: P,
    solution: P,
}

impl<P> Generated<P> {
    /// Pairs a puzzle with its solution.
    pub fn new(puzzle: P, solution: P) -> Self {
        Self { puzzle, solution }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// Its only solution.
    pub fn solution(&self) -> &P {
        &self.solution
    }

    /// The puzzle and then its solution.
    pub fn into_parts(self) -> (P, P) {
        (self.puzzle, self.solution)
    }

    /// Both boards, converted.
    pub fn map<Q>(self, mut convert: impl FnMut(P) -> Q) -> Generated<Q> {
        Generated::new(convert(self.puzzle), convert(self.solution))
    }
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No such puzzle exists, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// A fixed number of attempts gave no puzzle of this grade. That is not a proof.
    #[error(
        "no {0} puzzle turned up in many tries: this size, with this symmetry, may not have one"
    )]
    GradeNotFound(Grade),
    /// The limits ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

#[cfg(test)]
mod tests {
    use super::Symmetry;

    #[test]
    fn orbits_cover_each_cell_once() {
        let quarter = Symmetry::Rotate90.orbits(3, 3).unwrap();
        assert_eq!(quarter, [vec![0, 2, 8, 6], vec![1, 5, 7, 3], vec![4]]);
        assert_eq!(Symmetry::Mirror.orbits(1, 3).unwrap(), [vec![0, 2], vec![1]]);
        assert_eq!(Symmetry::Flip.orbits(2, 2).unwrap(), [[0, 2], [1, 3]]);
        assert_eq!(Symmetry::Rotate180.orbits(2, 2).unwrap(), [[0, 3], [1, 2]]);
        assert_eq!(Symmetry::Diagonal.orbits(2, 2).unwrap(), [vec![0], vec![1, 2], vec![3]]);
        assert_eq!(Symmetry::AntiDiagonal.orbits(2, 2).unwrap(), [vec![0, 3], vec![1], vec![2]]);
        assert!(Symmetry::Rotate90.orbits(2, 3).is_err());
    }
}
