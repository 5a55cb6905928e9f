//! What `hexudoku` 1.0.0 offers.

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use hexudoku::{
    Alphabet, AlphabetError, Analysis, Backtracker, BoardError, BoxShape, Cell, Check, Conflict,
    Count, Drawing, Engine, GenerateError, Generated, Grade, Grid, GridError, GridText, Hexudoku,
    Limits, Mark, Options, Outcome, ParseError, Place, Position, Progress, Rating, Recipe, Rule,
    Rules, Setting, ShapeError, Step, Stop, Symmetry, Technique, Verdict,
};

use crate::{AutoTraits, is};

const _: fn(Alphabet) -> grid_core::Alphabet = is;
const _: fn(AlphabetError) -> grid_core::AlphabetError = is;
const _: fn(Analysis<u8>) -> sudoku::Analysis<u8> = is;
const _: fn(Backtracker<u8>) -> grid_core::Backtracker<u8> = is;
const _: fn(BoardError) -> sudoku::BoardError = is;
const _: fn(BoxShape) -> sudoku::BoxShape = is;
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
const _: fn(Options) -> sudoku::Options = is;
const _: fn(Outcome<u8>) -> grid_core::Outcome<u8> = is;
const _: fn(ParseError) -> grid_core::ParseError = is;
const _: fn(Place) -> grid_core::text::Place = is;
const _: fn(Position) -> grid_core::Position = is;
const _: fn(Progress) -> grid_core::Progress = is;
const _: fn(Rating) -> sudoku::Rating = is;
const _: fn(Recipe) -> sudoku::Recipe = is;
const _: fn(Rule) -> grid_core::Rule = is;
const _: fn(Setting) -> grid_core::text::Setting = is;
const _: fn(ShapeError) -> sudoku::ShapeError = is;
const _: fn(Step) -> sudoku::Step = is;
const _: fn(Stop) -> grid_core::Stop = is;
const _: fn(Symmetry) -> sudoku::Symmetry = is;
const _: fn(Technique) -> sudoku::Technique = is;
const _: fn(Verdict) -> grid_core::Verdict = is;

mod hexudoku_items {
    use super::*;
    fn empty(side: usize) -> Result<Hexudoku, BoardError> { Hexudoku::empty(side) }
    fn from_grid(grid: Grid) -> Result<Hexudoku, BoardError> { Hexudoku::from_grid(grid) }
    fn from_text(text: &GridText, options: &Options) -> Result<Hexudoku, ParseError> { Hexudoku::from_text(text, options) }
    fn with_grid(this: &Hexudoku, grid: Grid) -> Result<Hexudoku, BoardError> { Hexudoku::with_grid(this, grid) }
    fn with_boxes(this: Hexudoku, boxes: BoxShape) -> Result<Hexudoku, BoardError> { Hexudoku::with_boxes(this, boxes) }
    fn with_alphabet(this: Hexudoku, alphabet: Alphabet) -> Result<Hexudoku, BoardError> { Hexudoku::with_alphabet(this, alphabet) }
    fn grid(this: &Hexudoku) -> &Grid { Hexudoku::grid(this) }
    fn side(this: &Hexudoku) -> usize { Hexudoku::side(this) }
    fn boxes(this: &Hexudoku) -> BoxShape { Hexudoku::boxes(this) }
    fn alphabet(this: &Hexudoku) -> &Alphabet { Hexudoku::alphabet(this) }
    fn options(this: &Hexudoku) -> Options { Hexudoku::options(this) }
    fn assumption(this: &Hexudoku) -> Option<String> { Hexudoku::assumption(this) }
    fn rules(this: &Hexudoku) -> impl Rules + Clone + Send + Sync + use<> { Hexudoku::rules(this) }
    fn solve(this: &Hexudoku) -> Option<Hexudoku> { Hexudoku::solve(this) }
    fn solve_within(this: &Hexudoku, limits: &Limits) -> Outcome<Hexudoku> { Hexudoku::solve_within(this, limits) }
    fn solve_other_within(this: &Hexudoku, known: &Hexudoku, limits: &Limits) -> Outcome<Hexudoku> { Hexudoku::solve_other_within(this, known, limits) }
    fn count(this: &Hexudoku) -> Count { Hexudoku::count(this) }
    fn count_within(this: &Hexudoku, limits: &Limits) -> Count { Hexudoku::count_within(this, limits) }
    fn check(this: &Hexudoku) -> Check { Hexudoku::check(this) }
    fn obstacle(this: &Hexudoku) -> Option<Conflict> { Hexudoku::obstacle(this) }
    fn hint(this: &Hexudoku) -> Analysis<Option<Step>> { Hexudoku::hint(this) }
    fn hint_within(this: &Hexudoku, limits: &Limits) -> Analysis<Option<Step>> { Hexudoku::hint_within(this, limits) }
    fn explain(this: &Hexudoku) -> Analysis<Vec<Step>> { Hexudoku::explain(this) }
    fn explain_within(this: &Hexudoku, limits: &Limits) -> Analysis<Vec<Step>> { Hexudoku::explain_within(this, limits) }
    fn rate(this: &Hexudoku) -> Analysis<Rating> { Hexudoku::rate(this) }
    fn rate_within(this: &Hexudoku, limits: &Limits) -> Analysis<Rating> { Hexudoku::rate_within(this, limits) }
    fn generate(this: &Hexudoku, recipe: &Recipe) -> Result<Generated<Hexudoku>, GenerateError> { Hexudoku::generate(this, recipe) }
    fn generate_within(this: &Hexudoku, recipe: &Recipe, limits: &Limits) -> Result<Generated<Hexudoku>, GenerateError> { Hexudoku::generate_within(this, recipe, limits) }
    fn traits() where Hexudoku: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + FromStr<Err = ParseError> + TryFrom<Grid, Error = BoardError> + Display {}
}
