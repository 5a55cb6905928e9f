//! What `magic-square` 1.0.0 offers.

use std::error::Error;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use magic_square::{
    Analysis, Backtracker, BoardError, Cell, Check, Conflict, Count, Drawing, Engine, GenerateError,
    Generated, Grade, Grid, GridError, GridText, Limits, LineSum, MagicSquare, Mark, Numbers,
    Options, Outcome, ParseError, Place, Position, Progress, Properties, Rating, Recipe, Rule,
    Rules, Setting, Step, Stop, Symmetry, Technique, UnknownVariant, Variant, Verdict,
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
            BoardError::NotSquare { rows, columns, .. } => { is::<usize>(rows); is::<usize>(columns); unreachable!() },
            BoardError::Order(field0) => BoardError::Order(is::<usize>(field0)),
            BoardError::WrongSize { order, .. } => { is::<usize>(order); unreachable!() },
            BoardError::ListLength { found, needed, .. } => { is::<usize>(found); is::<usize>(needed); unreachable!() },
            BoardError::TooLarge(field0) => BoardError::TooLarge(is::<i64>(field0)),
            other => other,
        }
    }
    fn traits() where BoardError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod line_sum_items {
    use super::*;
    fn rule(this: &LineSum) -> Rule { LineSum::rule(this) }
    fn cells(this: &LineSum) -> impl ExactSizeIterator<Item = Position> + use<> { LineSum::cells(this) }
    fn total(this: &LineSum) -> i64 { LineSum::total(this) }
    fn blanks(this: &LineSum) -> usize { LineSum::blanks(this) }
    fn is_off(this: &LineSum) -> bool { LineSum::is_off(this) }
    fn traits() where LineSum: AutoTraits + Clone + Copy + Debug + Display {}
}

mod magic_square_items {
    use super::*;
    fn line_sums(this: &MagicSquare) -> Vec<LineSum> { MagicSquare::line_sums(this) }
    fn check(this: &MagicSquare) -> Check { MagicSquare::check(this) }
    fn count(this: &MagicSquare) -> Count { MagicSquare::count(this) }
    fn count_within(this: &MagicSquare, limits: &Limits) -> Count { MagicSquare::count_within(this, limits) }
    fn generate(this: &MagicSquare, recipe: &Recipe) -> Result<Generated<MagicSquare>, GenerateError> { MagicSquare::generate(this, recipe) }
    fn generate_within(this: &MagicSquare, recipe: &Recipe, limits: &Limits) -> Result<Generated<MagicSquare>, GenerateError> { MagicSquare::generate_within(this, recipe, limits) }
    fn hint(this: &MagicSquare) -> Analysis<Option<Step>> { MagicSquare::hint(this) }
    fn hint_within(this: &MagicSquare, limits: &Limits) -> Analysis<Option<Step>> { MagicSquare::hint_within(this, limits) }
    fn explain(this: &MagicSquare) -> Analysis<Vec<Step>> { MagicSquare::explain(this) }
    fn explain_within(this: &MagicSquare, limits: &Limits) -> Analysis<Vec<Step>> { MagicSquare::explain_within(this, limits) }
    fn rate(this: &MagicSquare) -> Analysis<Rating> { MagicSquare::rate(this) }
    fn rate_within(this: &MagicSquare, limits: &Limits) -> Analysis<Rating> { MagicSquare::rate_within(this, limits) }
    fn obstacle(this: &MagicSquare) -> Option<Conflict> { MagicSquare::obstacle(this) }
    fn properties(this: &MagicSquare) -> Option<Properties> { MagicSquare::properties(this) }
    fn rules(this: &MagicSquare) -> impl Rules<Option<i64>> + Clone + Send + Sync + use<> { MagicSquare::rules(this) }
    fn solve(this: &MagicSquare) -> Option<MagicSquare> { MagicSquare::solve(this) }
    fn solve_within(this: &MagicSquare, limits: &Limits) -> Outcome<MagicSquare> { MagicSquare::solve_within(this, limits) }
    fn solve_other_within(this: &MagicSquare, known: &MagicSquare, limits: &Limits) -> Outcome<MagicSquare> { MagicSquare::solve_other_within(this, known, limits) }
    const MAX_ORDER: usize = MagicSquare::MAX_ORDER;
    const MAX_NUMBER: i64 = MagicSquare::MAX_NUMBER;
    fn empty(order: usize) -> Result<MagicSquare, BoardError> { MagicSquare::empty(order) }
    fn from_grid(grid: Grid<Option<i64>>) -> Result<MagicSquare, BoardError> { MagicSquare::from_grid(grid) }
    fn with_options(this: MagicSquare, options: &Options) -> Result<MagicSquare, BoardError> { MagicSquare::with_options(this, options) }
    fn with_grid(this: &MagicSquare, grid: Grid<Option<i64>>) -> Result<MagicSquare, BoardError> { MagicSquare::with_grid(this, grid) }
    fn grid(this: &MagicSquare) -> &Grid<Option<i64>> { MagicSquare::grid(this) }
    fn order(this: &MagicSquare) -> usize { MagicSquare::order(this) }
    fn options(this: &MagicSquare) -> &Options { MagicSquare::options(this) }
    fn numbers(this: &MagicSquare) -> &Numbers { MagicSquare::numbers(this) }
    fn variant(this: &MagicSquare) -> Variant { MagicSquare::variant(this) }
    fn sum(this: &MagicSquare) -> Option<i64> { MagicSquare::sum(this) }
    fn from_text(text: &GridText, options: &Options) -> Result<MagicSquare, ParseError> { MagicSquare::from_text(text, options) }
    fn traits() where MagicSquare: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + TryFrom<Grid<Option<i64>>, Error = BoardError> + TryFrom<Grid, Error = BoardError> + FromStr<Err = ParseError> + Display {}
}

mod numbers_items {
    use super::*;
    fn variants(this: Numbers) -> Numbers {
        match this {
            Numbers::Normal => Numbers::Normal,
            Numbers::List(field0) => Numbers::List(is::<Vec<i64>>(field0)),
            Numbers::Any => Numbers::Any,
            other => other,
        }
    }
    fn traits() where Numbers: AutoTraits + Clone + Debug + Default + PartialEq + Eq + Hash {}
}

mod options_items {
    use super::*;
    fn new() -> Options { Options::new() }
    fn with_numbers(this: Options, numbers: Numbers) -> Options { Options::with_numbers(this, numbers) }
    fn with_sum(this: Options, sum: i64) -> Options { Options::with_sum(this, sum) }
    fn with_variant(this: Options, variant: Variant) -> Options { Options::with_variant(this, variant) }
    fn numbers(this: &Options) -> &Numbers { Options::numbers(this) }
    fn sum(this: &Options) -> Option<i64> { Options::sum(this) }
    fn variant(this: &Options) -> Variant { Options::variant(this) }
    fn traits() where Options: AutoTraits + Clone + Debug + Default + PartialEq + Eq + Hash {}
}

mod properties_items {
    use super::*;
    fn sum(this: &Properties) -> i64 { Properties::sum(this) }
    fn is_magic(this: &Properties) -> bool { Properties::is_magic(this) }
    fn is_pandiagonal(this: &Properties) -> bool { Properties::is_pandiagonal(this) }
    fn is_associative(this: &Properties) -> bool { Properties::is_associative(this) }
    fn is_normal(this: &Properties) -> bool { Properties::is_normal(this) }
    fn traits() where Properties: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display {}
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
    fn placements(this: &Step) -> &[(Position, i64)] { Step::placements(this) }
    fn removals(this: &Step) -> &[(Position, i64)] { Step::removals(this) }
    fn evidence(this: &Step) -> &[Position] { Step::evidence(this) }
    fn traits() where Step: AutoTraits + Clone + Debug + PartialEq + Eq + Display {}
}

mod technique_items {
    use super::*;
    const VARIANTS: &[Technique] = &[
        Technique::LastBlank, Technique::OppositeCell, Technique::Centre, Technique::CrossingPairs,
        Technique::ComparedLines, Technique::CrossingLines, Technique::OnlyPlace,
        Technique::CombinedLines, Technique::ShortCaseSplit, Technique::LongCaseSplit,
    ];
    fn traits() where Technique: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display {}
}

mod unknown_variant_items {
    use super::*;
    fn traits() where UnknownVariant: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod variant_items {
    use super::*;
    const VARIANTS: &[Variant] = &[
        Variant::Standard, Variant::Semi, Variant::Pandiagonal, Variant::Associative,
    ];
    const ALL: &'static [Variant] = Variant::ALL;
    fn traits() where Variant: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Display + FromStr<Err = UnknownVariant> {}
}
