//! What `sudoku` 1.0.0 offers.

use std::error::Error;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use sudoku::{
    Alphabet, AlphabetError, Analysis, Backtracker, Batch, BoardError, BoxShape, Cell, Check,
    Conflict, Count, Drawing, Engine, GenerateError, Generated, Grade, Grid, GridError, GridText,
    Limits, Mark, Options, Outcome, ParseError, Place, Position, Progress, Rating, Recipe, Rule,
    Rules, Setting, ShapeError, Step, Stop, Sudoku, Symmetry, Technique, Verdict,
};

use crate::{AutoTraits, is};

const _: fn(Alphabet) -> grid_core::Alphabet = is;
const _: fn(AlphabetError) -> grid_core::AlphabetError = is;
const _: fn(Backtracker<u8>) -> grid_core::Backtracker<u8> = is;
const _: fn(Check) -> grid_core::Check = is;
const _: fn(Conflict) -> grid_core::Conflict = is;
const _: fn(Count) -> grid_core::Count = is;
const _: fn(Drawing<'static, u8, fn(Position, &u8) -> String>) -> grid_core::Drawing<'static, u8, fn(Position, &u8) -> String> = is;
const _: fn(Engine) -> grid_core::Engine = is;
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
const _: fn(Rule) -> grid_core::Rule = is;
const _: fn(Setting) -> grid_core::text::Setting = is;
const _: fn(Stop) -> grid_core::Stop = is;
const _: fn(Verdict) -> grid_core::Verdict = is;

mod analysis_items {
    use super::*;
    fn variants(this: Analysis<u8>) -> Analysis<u8> {
        match this {
            Analysis::Done(field0) => Analysis::Done(is::<u8>(field0)),
            Analysis::Unsolvable => Analysis::Unsolvable,
            Analysis::Ambiguous => Analysis::Ambiguous,
            Analysis::Stopped(field0) => Analysis::Stopped(is::<Stop>(field0)),
        }
    }
    fn done<T>(this: Analysis<T>) -> Option<T> { <Analysis<T>>::done(this) }
    fn map<T, U>(this: Analysis<T>, convert: impl FnOnce(T) -> U) -> Analysis<U> { <Analysis<T>>::map(this, convert) }
    fn traits() where Analysis<u8>: AutoTraits + Clone + Debug + PartialEq + Eq {}
}

mod batch_items {
    use super::*;
    fn new() -> Batch { Batch::new() }
    fn solve<'s>(this: &'s mut Batch, puzzles: &[[u8; 81]], limits: &Limits) -> &'s [Outcome<[u8; 81]>] { Batch::solve(this, puzzles, limits) }
    fn count<'s>(this: &'s mut Batch, puzzles: &[[u8; 81]], limits: &Limits) -> &'s [Count] { Batch::count(this, puzzles, limits) }
    fn traits() where Batch: AutoTraits + Debug + Default {}
}

mod board_error_items {
    use super::*;
    fn variants(this: BoardError) -> BoardError {
        match this {
            BoardError::Shape(field0) => BoardError::Shape(is::<ShapeError>(field0)),
            BoardError::NotHexudoku(field0) => BoardError::NotHexudoku(is::<usize>(field0)),
            BoardError::WrongSize { rows, columns, side, .. } => { is::<usize>(rows); is::<usize>(columns); is::<usize>(side); unreachable!() },
            BoardError::WrongBoxes { boxes, side, .. } => { is::<BoxShape>(boxes); is::<usize>(side); unreachable!() },
            BoardError::WrongAlphabet { symbols, side, .. } => { is::<usize>(symbols); is::<usize>(side); unreachable!() },
            BoardError::ValueTooLarge { position, value, side, .. } => { is::<Position>(position); is::<u32>(value); is::<usize>(side); unreachable!() },
            other => other,
        }
    }
    fn traits() where BoardError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display + From<ShapeError> {}
}

mod box_shape_items {
    use super::*;
    const MAX_SIDE: usize = BoxShape::MAX_SIDE;
    const NINE: BoxShape = BoxShape::NINE;
    fn new(height: usize, width: usize) -> Result<BoxShape, ShapeError> { BoxShape::new(height, width) }
    fn for_side(side: usize) -> Result<BoxShape, ShapeError> { BoxShape::for_side(side) }
    const fn height(this: BoxShape) -> usize { BoxShape::height(this) }
    const fn width(this: BoxShape) -> usize { BoxShape::width(this) }
    const fn side(this: BoxShape) -> usize { BoxShape::side(this) }
    fn traits() where BoxShape: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display {}
}

mod generate_error_items {
    use super::*;
    fn variants(this: GenerateError) -> GenerateError {
        match this {
            GenerateError::Impossible(field0) => GenerateError::Impossible(is::<String>(field0)),
            GenerateError::GradeNotFound(field0) => GenerateError::GradeNotFound(is::<Grade>(field0)),
            GenerateError::Stopped(field0) => GenerateError::Stopped(is::<Stop>(field0)),
            other => other,
        }
    }
    fn traits() where GenerateError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display + From<Stop> {}
}

mod generated_items {
    use super::*;
    fn puzzle<P>(this: &Generated<P>) -> &P { <Generated<P>>::puzzle(this) }
    fn solution<P>(this: &Generated<P>) -> &P { <Generated<P>>::solution(this) }
    fn into_parts<P>(this: Generated<P>) -> (P, P) { <Generated<P>>::into_parts(this) }
    fn map<P, Q>(this: Generated<P>, convert: impl FnMut(P) -> Q) -> Generated<Q> { <Generated<P>>::map(this, convert) }
    fn traits() where Generated<u8>: AutoTraits + Clone + Debug + PartialEq + Eq {}
}

mod grade_items {
    use super::*;
    const VARIANTS: &[Grade] = &[
        Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert, Grade::Extreme,
    ];
    const ALL: &'static [Grade] = Grade::ALL;
    fn traits() where Grade: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display {}
}

mod options_items {
    use super::*;
    fn new() -> Options { Options::new() }
    fn with_side(this: Options, side: usize) -> Options { Options::with_side(this, side) }
    fn with_boxes(this: Options, boxes: BoxShape) -> Options { Options::with_boxes(this, boxes) }
    fn with_alphabet(this: Options, alphabet: Alphabet) -> Options { Options::with_alphabet(this, alphabet) }
    fn traits() where Options: AutoTraits + Clone + Debug + Default + PartialEq + Eq {}
}

mod rating_items {
    use super::*;
    fn value(this: &Rating) -> f64 { Rating::value(this) }
    fn grade(this: &Rating) -> Grade { Rating::grade(this) }
    fn technique(this: &Rating) -> Option<Technique> { Rating::technique(this) }
    fn traits() where Rating: AutoTraits + Clone + Copy + Debug + PartialEq + Eq {}
}

mod recipe_items {
    use super::*;
    fn new(seed: u64) -> Recipe { Recipe::new(seed) }
    fn with_grade(this: Recipe, grade: Grade) -> Recipe { Recipe::with_grade(this, grade) }
    fn with_symmetry(this: Recipe, symmetry: Symmetry) -> Recipe { Recipe::with_symmetry(this, symmetry) }
    fn seed(this: &Recipe) -> u64 { Recipe::seed(this) }
    fn grade(this: &Recipe) -> Option<Grade> { Recipe::grade(this) }
    fn symmetry(this: &Recipe) -> Symmetry { Recipe::symmetry(this) }
    fn traits() where Recipe: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash {}
}

mod shape_error_items {
    use super::*;
    fn variants(this: ShapeError) -> ShapeError {
        match this {
            ShapeError::TooLarge(field0) => ShapeError::TooLarge(is::<usize>(field0)),
            ShapeError::NoBoxes(field0) => ShapeError::NoBoxes(is::<usize>(field0)),
            ShapeError::ThinBox(field0, field1) => ShapeError::ThinBox(is::<usize>(field0), is::<usize>(field1)),
            other => other,
        }
    }
    fn traits() where ShapeError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod step_items {
    use super::*;
    fn technique(this: &Step) -> Technique { Step::technique(this) }
    fn placements(this: &Step) -> &[(Position, u32)] { Step::placements(this) }
    fn removals(this: &Step) -> &[(Position, u32)] { Step::removals(this) }
    fn evidence(this: &Step) -> &[Position] { Step::evidence(this) }
    fn traits() where Step: AutoTraits + Clone + Debug + PartialEq + Eq + Display {}
}

mod sudoku_items {
    use super::*;
    fn empty(side: usize) -> Result<Sudoku, BoardError> { Sudoku::empty(side) }
    fn from_grid(grid: Grid) -> Result<Sudoku, BoardError> { Sudoku::from_grid(grid) }
    fn from_text(text: &GridText, options: &Options) -> Result<Sudoku, ParseError> { Sudoku::from_text(text, options) }
    fn with_grid(this: &Sudoku, grid: Grid) -> Result<Sudoku, BoardError> { Sudoku::with_grid(this, grid) }
    fn with_boxes(this: Sudoku, boxes: BoxShape) -> Result<Sudoku, BoardError> { Sudoku::with_boxes(this, boxes) }
    fn with_alphabet(this: Sudoku, alphabet: Alphabet) -> Result<Sudoku, BoardError> { Sudoku::with_alphabet(this, alphabet) }
    fn grid(this: &Sudoku) -> &Grid { Sudoku::grid(this) }
    fn side(this: &Sudoku) -> usize { Sudoku::side(this) }
    fn boxes(this: &Sudoku) -> BoxShape { Sudoku::boxes(this) }
    fn alphabet(this: &Sudoku) -> &Alphabet { Sudoku::alphabet(this) }
    fn options(this: &Sudoku) -> Options { Sudoku::options(this) }
    fn assumption(this: &Sudoku) -> Option<String> { Sudoku::assumption(this) }
    fn rules(this: &Sudoku) -> impl Rules + Clone + Send + Sync + use<> { Sudoku::rules(this) }
    fn solve(this: &Sudoku) -> Option<Sudoku> { Sudoku::solve(this) }
    fn solve_within(this: &Sudoku, limits: &Limits) -> Outcome<Sudoku> { Sudoku::solve_within(this, limits) }
    fn solve_other_within(this: &Sudoku, known: &Sudoku, limits: &Limits) -> Outcome<Sudoku> { Sudoku::solve_other_within(this, known, limits) }
    fn count(this: &Sudoku) -> Count { Sudoku::count(this) }
    fn count_within(this: &Sudoku, limits: &Limits) -> Count { Sudoku::count_within(this, limits) }
    fn check(this: &Sudoku) -> Check { Sudoku::check(this) }
    fn obstacle(this: &Sudoku) -> Option<Conflict> { Sudoku::obstacle(this) }
    fn hint(this: &Sudoku) -> Analysis<Option<Step>> { Sudoku::hint(this) }
    fn hint_within(this: &Sudoku, limits: &Limits) -> Analysis<Option<Step>> { Sudoku::hint_within(this, limits) }
    fn explain(this: &Sudoku) -> Analysis<Vec<Step>> { Sudoku::explain(this) }
    fn explain_within(this: &Sudoku, limits: &Limits) -> Analysis<Vec<Step>> { Sudoku::explain_within(this, limits) }
    fn rate(this: &Sudoku) -> Analysis<Rating> { Sudoku::rate(this) }
    fn rate_within(this: &Sudoku, limits: &Limits) -> Analysis<Rating> { Sudoku::rate_within(this, limits) }
    fn generate(this: &Sudoku, recipe: &Recipe) -> Result<Generated<Sudoku>, GenerateError> { Sudoku::generate(this, recipe) }
    fn generate_within(this: &Sudoku, recipe: &Recipe, limits: &Limits) -> Result<Generated<Sudoku>, GenerateError> { Sudoku::generate_within(this, recipe, limits) }
    fn traits() where Sudoku: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + FromStr<Err = ParseError> + TryFrom<Grid, Error = BoardError> + Display {}
}

mod symmetry_items {
    use super::*;
    const VARIANTS: &[Symmetry] = &[
        Symmetry::None, Symmetry::Rotate180, Symmetry::Rotate90, Symmetry::Mirror, Symmetry::Flip,
    ];
    fn traits() where Symmetry: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash {}
}

mod technique_items {
    use super::*;
    const VARIANTS: &[Technique] = &[
        Technique::FullHouse, Technique::HiddenSingle, Technique::DirectPointing,
        Technique::DirectClaiming, Technique::DirectHiddenPair, Technique::NakedSingle,
        Technique::DirectHiddenTriple, Technique::Pointing, Technique::Claiming,
        Technique::Crossover, Technique::NakedPair, Technique::XWing, Technique::HiddenPair,
        Technique::NakedTriple, Technique::Swordfish, Technique::HiddenTriple,
        Technique::Skyscraper, Technique::TwoStringKite, Technique::TurbotFish,
        Technique::EmptyRectangle, Technique::XyWing, Technique::XyzWing,
        Technique::UniqueRectangle, Technique::UniqueLoop, Technique::NakedQuad,
        Technique::Jellyfish, Technique::HiddenQuad, Technique::XChain, Technique::WxyzWing,
        Technique::BivalueUniversalGrave, Technique::VwxyzWing, Technique::AlignedPairExclusion,
        Technique::Colouring, Technique::XCycle, Technique::XyCycle, Technique::ContinuousLoop,
        Technique::XyChain, Technique::AlternatingInferenceChain, Technique::AlignedTripleExclusion,
        Technique::Nishio, Technique::CellForcingChain, Technique::RegionForcingChain,
        Technique::DynamicForcingChain, Technique::NestedForcingChain, Technique::TrialAndError,
    ];
    fn traits() where Technique: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display {}
}
