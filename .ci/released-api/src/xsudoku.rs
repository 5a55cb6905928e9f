//! What `xsudoku` 1.0.0 offers.

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use xsudoku::{
    Alphabet, AlphabetError, Analysis, Backtracker, Batch, BoardError, BoxShape, Cell, Check,
    Conflict, Count, Drawing, Engine, GenerateError, Generated, Grade, Grid, GridError, GridText,
    Limits, Mark, Options, Outcome, ParseError, Place, Position, Progress, Rating, Recipe, Rule,
    Rules, Setting, ShapeError, Step, Stop, Symmetry, Technique, Verdict, XSudoku,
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

mod batch_items {
    use super::*;
    fn new() -> Batch { Batch::new() }
    fn solve<'s>(this: &'s mut Batch, puzzles: &[[u8; 81]], limits: &Limits) -> &'s [Outcome<[u8; 81]>] { Batch::solve(this, puzzles, limits) }
    fn count<'s>(this: &'s mut Batch, puzzles: &[[u8; 81]], limits: &Limits) -> &'s [Count] { Batch::count(this, puzzles, limits) }
    fn traits() where Batch: AutoTraits + Debug + Default {}
}

mod xsudoku_items {
    use super::*;
    fn empty(side: usize) -> Result<XSudoku, BoardError> { XSudoku::empty(side) }
    fn from_grid(grid: Grid) -> Result<XSudoku, BoardError> { XSudoku::from_grid(grid) }
    fn from_text(text: &GridText, options: &Options) -> Result<XSudoku, ParseError> { XSudoku::from_text(text, options) }
    fn with_grid(this: &XSudoku, grid: Grid) -> Result<XSudoku, BoardError> { XSudoku::with_grid(this, grid) }
    fn with_boxes(this: XSudoku, boxes: BoxShape) -> Result<XSudoku, BoardError> { XSudoku::with_boxes(this, boxes) }
    fn with_alphabet(this: XSudoku, alphabet: Alphabet) -> Result<XSudoku, BoardError> { XSudoku::with_alphabet(this, alphabet) }
    fn grid(this: &XSudoku) -> &Grid { XSudoku::grid(this) }
    fn side(this: &XSudoku) -> usize { XSudoku::side(this) }
    fn boxes(this: &XSudoku) -> BoxShape { XSudoku::boxes(this) }
    fn alphabet(this: &XSudoku) -> &Alphabet { XSudoku::alphabet(this) }
    fn options(this: &XSudoku) -> Options { XSudoku::options(this) }
    fn assumption(this: &XSudoku) -> Option<String> { XSudoku::assumption(this) }
    fn rules(this: &XSudoku) -> impl Rules + Clone + Send + Sync + use<> { XSudoku::rules(this) }
    fn solve(this: &XSudoku) -> Option<XSudoku> { XSudoku::solve(this) }
    fn solve_within(this: &XSudoku, limits: &Limits) -> Outcome<XSudoku> { XSudoku::solve_within(this, limits) }
    fn solve_other_within(this: &XSudoku, known: &XSudoku, limits: &Limits) -> Outcome<XSudoku> { XSudoku::solve_other_within(this, known, limits) }
    fn count(this: &XSudoku) -> Count { XSudoku::count(this) }
    fn count_within(this: &XSudoku, limits: &Limits) -> Count { XSudoku::count_within(this, limits) }
    fn check(this: &XSudoku) -> Check { XSudoku::check(this) }
    fn obstacle(this: &XSudoku) -> Option<Conflict> { XSudoku::obstacle(this) }
    fn hint(this: &XSudoku) -> Analysis<Option<Step>> { XSudoku::hint(this) }
    fn hint_within(this: &XSudoku, limits: &Limits) -> Analysis<Option<Step>> { XSudoku::hint_within(this, limits) }
    fn explain(this: &XSudoku) -> Analysis<Vec<Step>> { XSudoku::explain(this) }
    fn explain_within(this: &XSudoku, limits: &Limits) -> Analysis<Vec<Step>> { XSudoku::explain_within(this, limits) }
    fn rate(this: &XSudoku) -> Analysis<Rating> { XSudoku::rate(this) }
    fn rate_within(this: &XSudoku, limits: &Limits) -> Analysis<Rating> { XSudoku::rate_within(this, limits) }
    fn generate(this: &XSudoku, recipe: &Recipe) -> Result<Generated<XSudoku>, GenerateError> { XSudoku::generate(this, recipe) }
    fn generate_within(this: &XSudoku, recipe: &Recipe, limits: &Limits) -> Result<Generated<XSudoku>, GenerateError> { XSudoku::generate_within(this, recipe, limits) }
    fn traits() where XSudoku: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + FromStr<Err = ParseError> + TryFrom<Grid, Error = BoardError> + Display {}
}
