//! A [`Game`] of any kind behind one pointer.

use std::ops::ControlFlow;
use std::sync::Arc;

use grid_core::{
    Conflict, Game, Grid, HintError, Limits, Marks, MoveError, NumberCell, Position, Puzzle, Stop,
    ValueOf,
};

use super::{Board, KindBoard, Step, erased, named_step, number_in};

/// A game of some kind. A move gives a new one, so clones may share it.
pub(crate) type SharedGame = Arc<dyn DynGame>;

/// A change to a game.
#[derive(Clone, Copy)]
pub(crate) enum Move<'a> {
    Set(Position, i64),
    Erase(Position),
    SetMarks(Position, &'a [i64]),
    Strike(Position, i64),
    FillMarks,
    /// All of these steps at once.
    Apply(&'a [Step]),
    /// These in place of all the entries.
    Entries(&'a Grid<Option<i64>>),
    /// These in place of all the marks.
    Marks(&'a Marks<i64>),
}

/// The methods of [`Game`] for a trait object.
pub(crate) trait DynGame: Send + Sync {
    fn after(&self, change: Move<'_>) -> Result<SharedGame, MoveError>;
    /// The puzzle with the entries written in.
    fn board(&self) -> Board;
    fn entries(&self) -> Grid<Option<i64>>;
    fn marks(&self) -> Marks<i64>;
    fn candidates_at(&self, at: Position) -> Option<Vec<i64>>;
    fn conflicts(&self, at: Position, value: i64) -> Result<Vec<Conflict>, MoveError>;
    /// Proves that the game is on its way to one solution.
    fn verify(&self, limits: &Limits) -> Result<(), HintError>;
    /// The next steps, up to the first that `is_last`.
    fn steps(&self, is_last: fn(&Step) -> bool, limits: &Limits) -> Result<Vec<Step>, HintError>;
    /// Every step of the technique that has exactly this name.
    fn find(&self, technique: &str, limits: &Limits) -> Result<Vec<Step>, HintError>;
}

fn value<P: Puzzle>(at: Position, number: i64) -> Result<ValueOf<P>, MoveError> {
    number.try_into().map_err(|_| MoveError::Unfit(format!("{at} cannot hold {number}")))
}

fn values<P: Puzzle>(at: Position, numbers: &[i64]) -> Result<Vec<ValueOf<P>>, MoveError> {
    numbers.iter().map(|&number| value::<P>(at, number)).collect()
}

/// Marks in a kind's own type of value.
pub(super) fn own_marks<P: Puzzle>(marks: &Marks<i64>) -> Result<Marks<ValueOf<P>>, MoveError> {
    marks.iter().map(|(at, numbers)| Ok((at, values::<P>(at, numbers)?))).collect()
}

pub(super) fn marks_as_numbers<V: Copy + Ord + Into<i64>>(marks: &Marks<V>) -> Marks<i64> {
    marks.iter().map(|(at, values)| (at, values.iter().map(|&value| value.into()))).collect()
}

impl<P: Puzzle + KindBoard + 'static> DynGame for Game<P> {
    fn after(&self, change: Move<'_>) -> Result<SharedGame, MoveError> {
        let mut game = self.clone();
        match change {
            Move::Set(at, number) => game.set(at, value::<P>(at, number)?)?,
            Move::Erase(at) => game.erase(at)?,
            Move::SetMarks(at, numbers) => game.set_marks(at, &values::<P>(at, numbers)?)?,
            Move::Strike(at, number) => game.strike(at, value::<P>(at, number)?)?,
            Move::FillMarks => game.fill_marks(),
            Move::Apply(steps) => {
                let all = |changes: fn(&Step) -> &[(Position, i64)]| {
                    let changes = steps.iter().flat_map(changes);
                    let own = changes.map(|&(at, number)| Ok((at, value::<P>(at, number)?)));
                    own.collect::<Result<Vec<_>, MoveError>>()
                };
                let step = grid_core::Step::new((), "").placing(all(Step::placements)?);
                game.apply(&step.removing(all(Step::removals)?))?;
            }
            Move::Entries(numbers) => {
                let mut entries = Grid::blank(numbers.row_count(), numbers.column_count());
                for (at, number) in numbers.iter().filter_map(|(at, &it)| Some((at, it?))) {
                    entries[at] = P::Cell::holding(value::<P>(at, number)?);
                }
                game = game.with_entries(&entries)?;
            }
            Move::Marks(marks) => game = game.with_marks(&own_marks::<P>(marks)?)?,
        }
        Ok(Arc::new(game))
    }

    fn board(&self) -> Board {
        erased(self.board().clone())
    }

    fn entries(&self) -> Grid<Option<i64>> {
        self.entries().map(|&cell| number_in(cell))
    }

    fn marks(&self) -> Marks<i64> {
        marks_as_numbers(self.marks())
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<i64>> {
        Some(self.candidates_at(at)?.into_iter().map(Into::into).collect())
    }

    fn conflicts(&self, at: Position, number: i64) -> Result<Vec<Conflict>, MoveError> {
        self.conflicts(at, value::<P>(at, number)?)
    }

    fn verify(&self, limits: &Limits) -> Result<(), HintError> {
        self.solution_within(limits).map(drop)
    }

    fn steps(&self, is_last: fn(&Step) -> bool, limits: &Limits) -> Result<Vec<Step>, HintError> {
        let mut steps = Vec::new();
        self.follow_within(limits, |step| {
            steps.push(named_step::<P>(step));
            match steps.last().is_some_and(is_last) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        Ok(steps)
    }

    fn find(&self, technique: &str, limits: &Limits) -> Result<Vec<Step>, HintError> {
        let mut known = self.puzzle().techniques().into_iter();
        let technique = known.find(|it| it.to_string() == technique).ok_or(Stop::Unsupported)?;
        let steps = self.find_within(technique, limits)?;
        Ok(steps.into_iter().map(named_step::<P>).collect())
    }
}
