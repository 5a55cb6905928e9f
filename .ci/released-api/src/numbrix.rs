//! What `numbrix` 1.0.0 offers.

use std::error::Error;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use numbrix::{
    Analysis, Backtracker, BoardError, Cell, Check, Conflict, Count, Drawing, Engine, GenerateError,
    Generated, Grade, Grid, GridError, GridText, Limits, Mark, Moves, Numbrix, Options, Outcome,
    ParseError, Place, Position, Progress, Rating, Recipe, Rule, Rules, Setting, Step, Stop,
    Symmetry, Technique, Verdict,
};

use crate::{AutoTraits, is};

const _: fn(Analysis<u8>) -> sudoku::Analysis<u8> = is;
const _: fn(Backtracker<u8>) -> grid_core::Backtracker<u8> = is;
const _: fn(Check) -> grid_core::Check = is;
const _: fn(Conflict) -> grid_core::Conflict = is;
const _: fn(Count) -> grid_core::Count = is;
const _: fn(Drawing<'static, u8, fn(Position, &u8) -> String>) -> grid_core::Drawing<'static, u8, fn(Position, &u8) -> String> = is;
const _: fn(Engine) -> grid_core::Engine = is;
const _: fn(GenerateError) -> sudoku::GenerateError = is;
const _: fn(Generated<u8>) -> sudoku::Generated<u8> = is;
const _: fn(Grade) -> sudoku::Grade = is;
const _: fn(Grid<u8>) -> grid_core::Grid<u8> = is;
const _: fn(GridError) -> grid_core::GridError = is;
const _: fn(GridText) -> grid_core::text::GridText = is;
const _: fn(Limits) -> grid_core::Limits = is;
const _: fn(Mark<'static>) -> grid_core::text::Mark<'static> = is;
const _: fn(Outcome<u8>) -> grid_core::Outcome<u8> = is;
const _: fn(ParseError) -> grid_core::ParseError = is;
const _: fn(Place) -> grid_core::text::Place = is;
const _: fn(Position) -> grid_core::Position = is;
const _: fn(Progress) -> grid_core::Progress = is;
const _: fn(Recipe) -> sudoku::Recipe = is;
const _: fn(Rule) -> grid_core::Rule = is;
const _: fn(Setting) -> grid_core::text::Setting = is;
const _: fn(Stop) -> grid_core::Stop = is;
const _: fn(Symmetry) -> sudoku::Symmetry = is;
const _: fn(Verdict) -> grid_core::Verdict = is;

mod board_error_items {
    use super::*;
    fn variants(this: BoardError) -> BoardError {
        match this {
            BoardError::NoOpenCell => BoardError::NoOpenCell,
            BoardError::TooLarge { rows, columns, .. } => { is::<usize>(rows); is::<usize>(columns); unreachable!() },
            BoardError::OutOfRange { at, number, last, .. } => { is::<Position>(at); is::<u32>(number); is::<u32>(last); unreachable!() },
            BoardError::OffBoard(field0) => BoardError::OffBoard(is::<Position>(field0)),
            BoardError::Blocked(field0) => BoardError::Blocked(is::<Position>(field0)),
            BoardError::WrongSize { rows, columns, .. } => { is::<usize>(rows); is::<usize>(columns); unreachable!() },
            other => other,
        }
    }
    fn traits() where BoardError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod moves_items {
    use super::*;
    const VARIANTS: &[Moves] = &[
        Moves::Orthogonal, Moves::King,
    ];
    fn traits() where Moves: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash {}
}

mod numbrix_items {
    use super::*;
    const MAX_CELLS: usize = Numbrix::MAX_CELLS;
    fn empty(rows: usize, columns: usize) -> Result<Numbrix, BoardError> { Numbrix::empty(rows, columns) }
    fn from_grid(grid: Grid) -> Result<Numbrix, BoardError> { Numbrix::from_grid(grid) }
    fn with_moves(this: Numbrix, moves: Moves) -> Numbrix { Numbrix::with_moves(this, moves) }
    fn with_blocked(this: Numbrix, cells: impl IntoIterator<Item = Position>) -> Result<Numbrix, BoardError> { Numbrix::with_blocked(this, cells) }
    fn with_grid(this: &Numbrix, grid: Grid) -> Result<Numbrix, BoardError> { Numbrix::with_grid(this, grid) }
    fn grid(this: &Numbrix) -> &Grid { Numbrix::grid(this) }
    fn moves(this: &Numbrix) -> Moves { Numbrix::moves(this) }
    fn last_number(this: &Numbrix) -> u32 { Numbrix::last_number(this) }
    fn is_blocked(this: &Numbrix, at: Position) -> bool { Numbrix::is_blocked(this, at) }
    fn blocked(this: &Numbrix) -> impl Iterator<Item = Position> { Numbrix::blocked(this) }
    fn path(this: &Numbrix) -> Vec<Vec<Position>> { Numbrix::path(this) }
    fn check(this: &Numbrix) -> Check { Numbrix::check(this) }
    fn hint(this: &Numbrix) -> Analysis<Option<Step>> { Numbrix::hint(this) }
    fn hint_within(this: &Numbrix, limits: &Limits) -> Analysis<Option<Step>> { Numbrix::hint_within(this, limits) }
    fn explain(this: &Numbrix) -> Analysis<Vec<Step>> { Numbrix::explain(this) }
    fn explain_within(this: &Numbrix, limits: &Limits) -> Analysis<Vec<Step>> { Numbrix::explain_within(this, limits) }
    fn rate(this: &Numbrix) -> Analysis<Rating> { Numbrix::rate(this) }
    fn rate_within(this: &Numbrix, limits: &Limits) -> Analysis<Rating> { Numbrix::rate_within(this, limits) }
    fn generate(this: &Numbrix, recipe: &Recipe) -> Result<Generated<Numbrix>, GenerateError> { Numbrix::generate(this, recipe) }
    fn generate_within(this: &Numbrix, recipe: &Recipe, limits: &Limits) -> Result<Generated<Numbrix>, GenerateError> { Numbrix::generate_within(this, recipe, limits) }
    fn obstacle(this: &Numbrix) -> Option<Conflict> { Numbrix::obstacle(this) }
    fn rules(this: &Numbrix) -> impl Rules + Clone + Send + Sync + use<> { Numbrix::rules(this) }
    fn solve(this: &Numbrix) -> Option<Numbrix> { Numbrix::solve(this) }
    fn solve_within(this: &Numbrix, limits: &Limits) -> Outcome<Numbrix> { Numbrix::solve_within(this, limits) }
    fn solve_other_within(this: &Numbrix, known: &Numbrix, limits: &Limits) -> Outcome<Numbrix> { Numbrix::solve_other_within(this, known, limits) }
    fn count(this: &Numbrix) -> Count { Numbrix::count(this) }
    fn count_within(this: &Numbrix, limits: &Limits) -> Count { Numbrix::count_within(this, limits) }
    fn from_text(text: &GridText, options: &Options) -> Result<Numbrix, ParseError> { Numbrix::from_text(text, options) }
    fn traits() where Numbrix: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + TryFrom<Grid, Error = BoardError> + FromStr<Err = ParseError> + Display {}
}

mod options_items {
    use super::*;
    fn new() -> Options { Options::new() }
    fn with_moves(this: Options, moves: Moves) -> Options { Options::with_moves(this, moves) }
    fn traits() where Options: AutoTraits + Clone + Debug + Default + PartialEq + Eq {}
}

mod rating_items {
    use super::*;
    fn value(this: &Rating) -> f64 { Rating::value(this) }
    fn grade(this: &Rating) -> Grade { Rating::grade(this) }
    fn technique(this: &Rating) -> Option<Technique> { Rating::technique(this) }
    fn traits() where Rating: AutoTraits + Clone + Copy + Debug + PartialEq + Eq {}
}

mod step_items {
    use super::*;
    fn technique(this: &Step) -> Technique { Step::technique(this) }
    fn placements(this: &Step) -> &[(Position, u32)] { Step::placements(this) }
    fn removals(this: &Step) -> &[(Position, u32)] { Step::removals(this) }
    fn evidence(this: &Step) -> &[Position] { Step::evidence(this) }
    fn traits() where Step: AutoTraits + Clone + Debug + PartialEq + Eq + Display {}
}

mod technique_items {
    use super::*;
    const VARIANTS: &[Technique] = &[
        Technique::Bridge, Technique::OnlyWay, Technique::StraightLine, Technique::DeadEnd,
        Technique::OnlyPlace, Technique::OnlyNumber, Technique::LookAhead,
        Technique::ShortCaseSplit, Technique::LongCaseSplit, Technique::TrialAndError,
    ];
    fn traits() where Technique: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display {}
}
