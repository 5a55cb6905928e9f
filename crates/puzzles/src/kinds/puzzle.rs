//! A puzzle of any kind, as the commands and reports see it.
//!
//! Every solver crate has the same verbs, so [`verbs!`] forwards them all to [`Verbs`]. What is
//! left for each kind to write is [`Puzzle`]: how it looks, and what its header says.

use std::any::Any;
use std::fmt::Display;

use grid_core::text::GridText;
use grid_core::{
    Analysis, Cell, Check, Conflict, Count, GenerateError, Generated, Grade, Limits, Outcome,
    ParseError, Position, Recipe,
};

use puzzle_read::Header;

/// A board of some kind, solved or not.
pub(crate) type Board = Box<dyn Puzzle>;

/// The verbs that all solver crates share. Cells are numbered from 0 in reading order.
pub(crate) trait Verbs: Any + Send + Sync {
    /// Rows and columns.
    fn size(&self) -> (usize, usize);
    /// What a cell holds; the k-th symbol is k.
    fn value(&self, cell: usize) -> Option<i64>;
    /// A board with the same rules and these values, or why they do not fit.
    fn with_values(&self, value: &dyn Fn(usize) -> Option<i64>) -> Result<Board, String>;
    fn check(&self) -> Check;
    fn obstacle(&self) -> Option<Conflict>;
    fn solve(&self, limits: &Limits) -> Outcome<Board>;
    /// A solution other than `known`, which came from this puzzle.
    fn solve_other(&self, known: &dyn Puzzle, limits: &Limits) -> Outcome<Board>;
    fn count(&self, limits: &Limits) -> Count;
    fn hint(&self, limits: &Limits) -> Analysis<Vec<Step>>;
    fn explain(&self, limits: &Limits) -> Analysis<Vec<Step>>;
    fn rate(&self, limits: &Limits) -> Analysis<Rating>;
    fn generate(&self, recipe: &Recipe, limits: &Limits)
    -> Result<Generated<Board>, GenerateError>;
}

/// What differs from kind to kind.
pub(crate) trait Puzzle: Verbs {
    /// Reads another grid, such as an answer, in this puzzle's alphabet.
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError>;

    /// The task in one short sentence.
    fn task(&self) -> String;

    /// What to draw beside the values.
    fn look(&self) -> Look {
        Look::default()
    }

    /// The keys, beside kind and size, that it takes to read this board back.
    fn header(&self) -> Header {
        Header::default()
    }

    /// The character for each value from 1; `None` where values are written as numbers.
    fn symbols(&self) -> Option<Vec<char>> {
        None
    }

    /// What is added to a value to write it as a number.
    fn offset(&self) -> i64 {
        0
    }

    /// The cells that are no part of the board, in reading order.
    fn blocked(&self) -> Vec<Position> {
        Vec::new()
    }

    /// The sums to write around the board.
    fn margin(&self) -> Option<Margin> {
        None
    }

    /// Whether values have no bounds, so that there may be endlessly many solutions.
    fn is_open_ended(&self) -> bool {
        false
    }

    /// What had to be assumed to read the board.
    fn assumption(&self) -> Option<String> {
        None
    }

    /// A sentence on what else a full board is.
    fn remark(&self) -> Option<String> {
        None
    }

    /// The same board under a further rule that its file could not state, with a sentence that
    /// suggests it to someone whose puzzle has several solutions.
    fn stricter(&self) -> Option<(Board, &'static str)> {
        None
    }
}

impl dyn Puzzle {
    /// How many cells there are, blocked ones included.
    pub(crate) fn cell_count(&self) -> usize {
        let (rows, columns) = self.size();
        rows * columns
    }

    /// The cells that hold a value.
    pub(crate) fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cell_count()).filter(|&cell| self.value(cell).is_some())
    }

    /// Where a cell is.
    pub(crate) fn position(&self, cell: usize) -> Position {
        Position::from_index(cell, self.size().1)
    }

    /// The cell at a position.
    pub(crate) fn cell(&self, at: Position) -> usize {
        (at.row() - 1) * self.size().1 + at.column() - 1
    }

    /// What a cell holds, as it is written.
    pub(crate) fn label(&self, cell: usize) -> String {
        match (self.value(cell), self.symbols()) {
            (Some(value), Some(symbols)) => symbols[value as usize - 1].to_string(),
            (Some(value), None) => (value + self.offset()).to_string(),
            (None, _) => "blank".to_owned(),
        }
    }
}

/// The lines and marks of a kind's board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    /// The height and width of its boxes.
    pub(crate) boxes: Option<(usize, usize)>,
    /// Whether both long diagonals are houses.
    pub(crate) diagonals: bool,
    /// How consecutive numbers are joined.
    pub(crate) path: Option<Path>,
}

/// Where consecutive numbers touch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Path {
    Sides,
    SidesAndCorners,
}

/// The totals of a board's full lines.
pub(crate) struct Margin {
    /// What every line must make, if that is known.
    pub(crate) target: Option<i64>,
    pub(crate) rows: Vec<Option<i64>>,
    pub(crate) columns: Vec<Option<i64>>,
    /// The main diagonal and the anti-diagonal, where they count.
    pub(crate) diagonals: Option<[Option<i64>; 2]>,
}

/// One deduction, of any kind.
pub(crate) struct Step {
    pub(crate) technique: String,
    pub(crate) text: String,
    pub(crate) place: Vec<(Position, i64)>,
    pub(crate) remove: Vec<(Position, i64)>,
    pub(crate) evidence: Vec<Position>,
}

impl<T: Copy + Display, V: Copy + Into<i64>> From<grid_core::Step<T, V>> for Step {
    fn from(step: grid_core::Step<T, V>) -> Self {
        let widen = |&(at, value): &(Position, V)| (at, value.into());
        Self {
            technique: step.technique().to_string(),
            text: step.to_string(),
            place: step.placements().iter().map(widen).collect(),
            remove: step.removals().iter().map(widen).collect(),
            evidence: step.evidence().to_vec(),
        }
    }
}

/// A puzzle's difficulty, of any kind.
pub(crate) struct Rating {
    pub(crate) value: f64,
    pub(crate) grade: Grade,
    pub(crate) technique: Option<String>,
}

impl<T: Copy + Display> From<grid_core::Rating<T>> for Rating {
    fn from(rating: grid_core::Rating<T>) -> Self {
        let technique = rating.technique().map(|technique| technique.to_string());
        Self { value: rating.value(), grade: rating.grade(), technique }
    }
}

/// A cell type of the solver crates.
pub(super) trait Value: Cell {
    fn widen(&self) -> Option<i64>;
    fn narrow(value: Option<i64>) -> Self;
}

impl Value for u32 {
    fn widen(&self) -> Option<i64> {
        (*self != 0).then_some(i64::from(*self))
    }

    /// A number that is too large or small becomes one that every board refuses.
    fn narrow(value: Option<i64>) -> Self {
        value.map_or(0, |value| value.try_into().unwrap_or(Self::MAX))
    }
}

impl Value for Option<i64> {
    fn widen(&self) -> Self {
        *self
    }

    fn narrow(value: Self) -> Self {
        value
    }
}

pub(super) fn boxed(puzzle: impl Puzzle) -> Board {
    Box::new(puzzle)
}

/// Implements [`Verbs`] for the main type of a solver crate.
macro_rules! verbs {
    ($type:ty) => {
        const _: () = {
            use grid_core::{
                Analysis, Check, Conflict, Count, GenerateError, Generated, Grid, Limits, Outcome,
                Recipe,
            };
            use $crate::kinds::puzzle::{Board, Puzzle, Rating, Step, Value, Verbs, boxed};

            impl Verbs for $type {
                fn size(&self) -> (usize, usize) {
                    (self.grid().row_count(), self.grid().column_count())
                }

                fn value(&self, cell: usize) -> Option<i64> {
                    self.grid().cells()[cell].widen()
                }

                fn with_values(
                    &self,
                    value: &dyn Fn(usize) -> Option<i64>,
                ) -> Result<Board, String> {
                    let (rows, columns) = Verbs::size(self);
                    let cells = (0..rows * columns).map(value).map(Value::narrow).collect();
                    let grid = Grid::from_cells(rows, columns, cells);
                    let grid = grid.map_err(|error| error.to_string())?;
                    self.with_grid(grid).map(boxed).map_err(|error| error.to_string())
                }

                fn check(&self) -> Check {
                    Self::check(self)
                }

                fn obstacle(&self) -> Option<Conflict> {
                    Self::obstacle(self)
                }

                fn solve(&self, limits: &Limits) -> Outcome<Board> {
                    self.solve_within(limits).map(boxed)
                }

                fn solve_other(&self, known: &dyn Puzzle, limits: &Limits) -> Outcome<Board> {
                    let known = (known as &dyn std::any::Any).downcast_ref();
                    let known = known.expect("a solution is of its puzzle's kind");
                    self.solve_other_within(known, limits).map(boxed)
                }

                fn count(&self, limits: &Limits) -> Count {
                    self.count_within(limits)
                }

                fn hint(&self, limits: &Limits) -> Analysis<Vec<Step>> {
                    self.hint_within(limits).map(|step| step.into_iter().map(Step::from).collect())
                }

                fn explain(&self, limits: &Limits) -> Analysis<Vec<Step>> {
                    let steps = self.explain_within(limits);
                    steps.map(|steps| steps.into_iter().map(Step::from).collect())
                }

                fn rate(&self, limits: &Limits) -> Analysis<Rating> {
                    self.rate_within(limits).map(Rating::from)
                }

                fn generate(
                    &self,
                    recipe: &Recipe,
                    limits: &Limits,
                ) -> Result<Generated<Board>, GenerateError> {
                    self.generate_within(recipe, limits).map(|made| made.map(boxed))
                }
            }
        };
    };
}
pub(super) use verbs;
