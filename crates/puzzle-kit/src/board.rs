//! A board of any kind behind one pointer, as the verbs and the reports see it.
//!
//! A kind implements [`Puzzle`] in its own crate and [`KindBoard`] here. That makes it a
//! [`DynPuzzle`], which has the same verbs without the kind's own types.

mod game;
mod listing;
mod restricted;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use grid_core::{
    Analysis, Cell, Check, Conflict, Count, Disguise, Game, GenerateError, Generated, Grid, Limits,
    Look, Marks, MoveError, NumberCell, Outcome, ParseError, Position, Puzzle, Recipe, StepOf,
    Stop,
};
use puzzle_draw::Diagram;
use puzzle_draw::labels::Labels;
use puzzle_read::Cells;

use crate::keys::KeyValue;
pub(crate) use game::{DynGame, Move, SharedGame};
pub(crate) use listing::DynListing;
pub(crate) use restricted::restricted;

/// One deduction in a puzzle of any kind, with its technique by name.
pub type Step = grid_core::Step<String, i64>;

/// The difficulty of a puzzle of any kind, with its hardest technique by name.
pub type Rating = grid_core::Rating<String>;

/// A board of some kind, solved or not.
pub(crate) type Board = Arc<dyn DynPuzzle>;

/// How a board is written on one line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineForm {
    /// All its cells in a run, from whose length a reader tells the side.
    Run,
    /// With `/` between its rows.
    Rows,
}

/// What a setter asks for, as far as it can guide a kind's own generator.
pub(crate) struct Draft<'a> {
    pub(crate) max_clues: usize,
    /// In tenths.
    pub(crate) rating: Option<RangeInclusive<u16>>,
    pub(crate) technique: Option<&'a str>,
    pub(crate) pattern: Option<&'a [usize]>,
}

/// A new puzzle and its solution; `None` if a long search found none.
pub(crate) type Drafted = Result<Option<Generated<Board>>, GenerateError>;

/// A sum that a clue states beside the givens.
pub(crate) struct StatedSum {
    /// Which of its board's clues that is.
    pub(crate) clue: usize,
    /// `the cage at r1c1`.
    pub(crate) name: String,
    pub(crate) sum: i64,
    pub(crate) cells: Vec<Position>,
    /// What the clue would state if its cells held these values.
    pub(crate) total: fn(&[i64]) -> i64,
}

/// What files and messages need of a kind's board, beside its verbs.
pub(crate) trait KindBoard {
    /// Reads another grid, such as an answer, in this puzzle's alphabet.
    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError>;

    /// The same board with candidates that bind. A kind that takes them calls [`restricted`].
    fn with_candidates(&self, _: &Marks<i64>) -> Result<Board, MoveError> {
        Err(MoveError::Unfit("this kind cannot keep to them".to_owned()))
    }

    /// The candidates that bind, if there are any.
    fn candidates(&self) -> Option<Marks<i64>> {
        None
    }

    /// The name in hints of a technique that is also known by this one.
    fn usual_name(&self, _technique: &str) -> Option<String> {
        None
    }

    /// The keys, beside kind and size, that it takes to read this board back.
    fn keys(&self) -> Vec<KeyValue> {
        Vec::new()
    }

    /// The keys of the rules that it has beyond those of the kind of this name. Neither a line of
    /// cells nor a drawing gives them back.
    fn rule_keys(&self, _kind: &str) -> Vec<KeyValue> {
        Vec::new()
    }

    /// The sums that may be to blame when it has no solution.
    fn sums(&self) -> Vec<StatedSum> {
        Vec::new()
    }

    /// The same board with one of its [`sums`](Self::sums) left open.
    fn without_sum(&self, _sum: &StatedSum) -> Option<Board> {
        None
    }

    fn line_form(&self) -> LineForm {
        LineForm::Rows
    }

    /// Its cells, if it keeps them in the form of a diagram. A large board is then not copied.
    fn diagram_cells(&self) -> Option<&Grid<Option<i64>>> {
        None
    }

    /// Whether values have no bounds, so that there may be endlessly many solutions.
    fn is_open_ended(&self) -> bool {
        false
    }

    /// A new puzzle that is near a setter's request, if the kind can aim its generator.
    fn draft(&self, _recipe: &Recipe, _draft: &Draft, _limits: &Limits) -> Option<Drafted> {
        None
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

/// The verbs of [`Puzzle`] for a trait object. Cells are numbered from 0 in reading order.
pub(crate) trait DynPuzzle: KindBoard + Send + Sync {
    /// Rows and columns.
    fn size(&self) -> (usize, usize);
    /// What a cell holds; the k-th symbol is k.
    fn value(&self, cell: usize) -> Option<i64>;
    /// A board with the same rules and these values, or why they do not fit.
    fn with_values(&self, value: &dyn Fn(usize) -> Option<i64>) -> Result<Board, String>;
    fn look(&self) -> Look;
    fn diagram(&self) -> Diagram<'_>;
    fn instructions(&self) -> String;
    fn check(&self) -> Check;
    fn obstacle(&self) -> Option<Conflict>;
    fn solve(&self, limits: &Limits) -> Outcome<Board>;
    /// A solution with other values than `known`.
    fn solve_other(&self, known: &dyn DynPuzzle, limits: &Limits) -> Outcome<Board>;
    fn count(&self, limits: &Limits) -> Count;
    /// Every solution, or one of each set of rotations and reflections if they `are_distinct`.
    fn solutions(&self, are_distinct: bool, limits: &Limits) -> Box<dyn DynListing>;
    /// The values that each cell has in some solution.
    fn true_candidates(&self, limits: &Limits) -> Outcome<Marks<i64>>;
    fn canonical_disguise(&self, limits: &Limits) -> Result<Disguise, Stop>;
    fn random_disguise(&self, seed: u64) -> Option<Disguise>;
    fn disguised(&self, disguise: &Disguise) -> Option<Board>;
    fn explain(&self, limits: &Limits) -> Analysis<Vec<Step>>;
    /// The start of a game, which is what gives hints.
    fn game(&self) -> SharedGame;
    fn rate(&self, limits: &Limits) -> Analysis<Rating>;
    /// The names of the techniques that its steps can have.
    fn technique_names(&self) -> Vec<String>;
    fn generate(&self, recipe: &Recipe, limits: &Limits)
    -> Result<Generated<Board>, GenerateError>;
}

impl dyn DynPuzzle + '_ {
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

    /// The technique that `name` means, as steps spell it. Letter case and punctuation do not matter.
    pub(crate) fn technique_named(&self, name: &str) -> Result<String, String> {
        let letters =
            |name: &str| name.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
        let names = self.technique_names();
        let wanted = letters(self.usual_name(name).as_deref().unwrap_or(name));
        let found = names.iter().find(|known| letters(known) == wanted).cloned();
        found.ok_or_else(|| {
            format!("`{name}` is not a technique of this kind; it has {}", names.join(", "))
        })
    }

    /// What a filled cell holds, as it is written.
    pub(crate) fn label(&self, cell: usize) -> String {
        Labels::new(&self.diagram()).text(cell)
    }
}

pub(crate) fn erased(puzzle: impl DynPuzzle + 'static) -> Board {
    Arc::new(puzzle)
}

fn number_in(cell: impl NumberCell) -> Option<i64> {
    cell.value().map(Into::into)
}

fn named_step<P: Puzzle>(step: StepOf<P>) -> Step {
    step.map(|technique| technique.to_string(), Into::into)
}

fn refilled<P: Puzzle>(puzzle: &P, value: &dyn Fn(usize) -> Option<i64>) -> Result<P, String> {
    let mut grid = puzzle.grid().clone();
    for (index, cell) in grid.cells_mut().iter_mut().enumerate() {
        *cell = match value(index) {
            None => P::Cell::EMPTY,
            Some(number) => (number.try_into().ok().map(P::Cell::holding))
                .filter(|cell| !cell.is_empty())
                .ok_or_else(|| format!("{number} is not a value of this board"))?,
        };
    }
    puzzle.with_grid(grid).map_err(|error| error.to_string())
}

impl<P: Puzzle + KindBoard + 'static> DynPuzzle for P {
    fn size(&self) -> (usize, usize) {
        (self.grid().row_count(), self.grid().column_count())
    }

    fn value(&self, cell: usize) -> Option<i64> {
        number_in(self.grid().cells()[cell])
    }

    fn with_values(&self, value: &dyn Fn(usize) -> Option<i64>) -> Result<Board, String> {
        refilled(self, value).map(erased)
    }

    fn look(&self) -> Look {
        Puzzle::look(self)
    }

    fn diagram(&self) -> Diagram<'_> {
        let copy = || Cow::Owned(self.grid().map(|&cell| number_in(cell)));
        Diagram::new(self.diagram_cells().map_or_else(copy, Cow::Borrowed), Puzzle::look(self))
    }

    fn instructions(&self) -> String {
        Puzzle::instructions(self)
    }

    fn check(&self) -> Check {
        Puzzle::check(self)
    }

    fn obstacle(&self) -> Option<Conflict> {
        Puzzle::obstacle(self)
    }

    fn solve(&self, limits: &Limits) -> Outcome<Board> {
        self.solve_within(limits).map(erased)
    }

    fn solve_other(&self, known: &dyn DynPuzzle, limits: &Limits) -> Outcome<Board> {
        let fits = known.size() == self.size();
        // Values that do not fit these rules differ from every solution.
        match fits.then(|| refilled(self, &|cell| known.value(cell))) {
            Some(Ok(known)) => self.solve_other_within(&known, limits).map(erased),
            _ => self.solve_within(limits).map(erased),
        }
    }

    fn count(&self, limits: &Limits) -> Count {
        self.count_within(limits)
    }

    fn solutions(&self, are_distinct: bool, limits: &Limits) -> Box<dyn DynListing> {
        let list = if are_distinct { P::distinct_solutions_within } else { P::solutions_within };
        Box::new(list(self, limits))
    }

    fn true_candidates(&self, limits: &Limits) -> Outcome<Marks<i64>> {
        self.true_candidates_within(limits).map(|lists| {
            let mut marks = Marks::new();
            for (at, values) in self.grid().positions().zip(lists).filter(|it| !it.1.is_empty()) {
                marks.set(at, values.into_iter().map(Into::into));
            }
            marks
        })
    }

    fn canonical_disguise(&self, limits: &Limits) -> Result<Disguise, Stop> {
        Puzzle::canonical_disguise(self, limits)
    }

    fn random_disguise(&self, seed: u64) -> Option<Disguise> {
        Puzzle::random_disguise(self, seed)
    }

    fn disguised(&self, disguise: &Disguise) -> Option<Board> {
        Puzzle::disguised(self, disguise).map(erased)
    }

    fn explain(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits).map(|steps| steps.into_iter().map(named_step::<P>).collect())
    }

    fn game(&self) -> SharedGame {
        Arc::new(Game::new(self.clone()))
    }

    fn technique_names(&self) -> Vec<String> {
        self.techniques().iter().map(ToString::to_string).collect()
    }

    fn rate(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits).map(|rating| rating.map(|technique| technique.to_string()))
    }

    fn generate(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Board>, GenerateError> {
        self.generate_within(recipe, limits).map(|made| made.map(erased))
    }
}
