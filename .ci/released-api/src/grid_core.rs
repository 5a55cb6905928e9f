//! What `grid-core` 1.0.0 offers.

use std::error::Error;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Index;
use std::ops::IndexMut;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grid_core::{
    Alphabet, AlphabetError, Backtracker, Budget, Cell, Check, Conflict, Count, Drawing, Engine,
    Grid, GridError, Limits, Outcome, ParseError, Position, Progress, Rule, Rules, Stop, Verdict,
    text::GridText, text::Mark, text::Place, text::Setting,
};

use crate::{AutoTraits, is};

const _: fn(ParseError) -> grid_core::text::ParseError = is;

const _: fn(ParseError) -> grid_core::ParseError = is;

mod alphabet_items {
    use super::*;
    const NUMBERS: Alphabet = Alphabet::NUMBERS;
    const NUMBERS_FROM_ZERO: Alphabet = Alphabet::NUMBERS_FROM_ZERO;
    const MAX_SYMBOLS: usize = Alphabet::MAX_SYMBOLS;
    fn usual(values: usize) -> Alphabet { Alphabet::usual(values) }
    fn starting_at(first: char, count: usize) -> Option<Alphabet> { Alphabet::starting_at(first, count) }
    fn symbol_count(this: &Alphabet) -> Option<usize> { Alphabet::symbol_count(this) }
    fn is_single_character(this: &Alphabet) -> bool { Alphabet::is_single_character(this) }
    fn value(this: &Alphabet, mark: &str) -> Option<u32> { Alphabet::value(this, mark) }
    fn symbol(this: &Alphabet, value: u32) -> impl Display + Copy + use<> { Alphabet::symbol(this, value) }
    fn traits() where Alphabet: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + FromStr<Err = AlphabetError> + Display {}
}

mod alphabet_error_items {
    use super::*;
    fn variants(this: AlphabetError) -> AlphabetError {
        match this {
            AlphabetError::Length(field0) => AlphabetError::Length(is::<usize>(field0)),
            AlphabetError::Repeated(field0) => AlphabetError::Repeated(is::<char>(field0)),
            AlphabetError::Reserved(field0) => AlphabetError::Reserved(is::<char>(field0)),
            other => other,
        }
    }
    fn traits() where AlphabetError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod backtracker_items {
    use super::*;
    fn new<R>(rules: R) -> Backtracker<R> { <Backtracker<R>>::new(rules) }
    fn solve<R, T: Cell>(this: &Backtracker<R>, puzzle: &Grid<T>) -> Option<Grid<T>> where R: Rules<T> { <Backtracker<R>>::solve(this, puzzle) }
    fn solve_within<R, T: Cell>(this: &Backtracker<R>, puzzle: &Grid<T>, limits: &Limits) -> Outcome<Grid<T>> where R: Rules<T> { <Backtracker<R>>::solve_within(this, puzzle, limits) }
    fn solve_other_within<R, T: Cell>(this: &Backtracker<R>, puzzle: &Grid<T>, known: &Grid<T>, limits: &Limits) -> Outcome<Grid<T>> where R: Rules<T> { <Backtracker<R>>::solve_other_within(this, puzzle, known, limits) }
    fn count<R, T: Cell>(this: &Backtracker<R>, puzzle: &Grid<T>) -> Count where R: Rules<T> { <Backtracker<R>>::count(this, puzzle) }
    fn count_within<R, T: Cell>(this: &Backtracker<R>, puzzle: &Grid<T>, limits: &Limits) -> Count where R: Rules<T> { <Backtracker<R>>::count_within(this, puzzle, limits) }
    fn traits() where Backtracker<u8>: AutoTraits + Clone + Debug {}
}

mod budget_items {
    use super::*;
    fn new<'a>(limits: &'a Limits) -> Budget<'a> { <Budget<'a>>::new(limits) }
    fn spend<'a>(this: &mut Budget<'a>, steps: u64) -> Result<(), Stop> { <Budget<'a>>::spend(this, steps) }
    fn spent<'a>(this: &Budget<'a>) -> u64 { <Budget<'a>>::spent(this) }
    fn limits<'a>(this: &Budget<'a>) -> &'a Limits { <Budget<'a>>::limits(this) }
    fn remaining<'a>(this: &Budget<'a>) -> Limits { <Budget<'a>>::remaining(this) }
    fn traits() where Budget<'static>: AutoTraits + Clone + Debug {}
}

mod cell_items {
    use super::*;
    #[derive(Clone, PartialEq)]
    struct Least;
    impl Cell for Least { const EMPTY: Self = Least; }
    #[derive(Clone, PartialEq)]
    struct Whole<T>(T);
    impl<T: Cell> Cell for Whole<T> {
        const EMPTY: Self = Whole(T::EMPTY);
        fn is_empty(&self) -> bool { self.0.is_empty() }
        fn label(&self) -> String { self.0.label() }
    }
    fn cell<T: Cell>() {}
    fn option<T: Clone + PartialEq + Display>() { cell::<Option<T>>() }
    fn traits() where u8: Cell, u16: Cell, u32: Cell, u64: Cell, usize: Cell, i8: Cell, i16: Cell, i32: Cell, i64: Cell, isize: Cell, char: Cell, bool: Cell {}
}

mod check_items {
    use super::*;
    fn new(conflicts: Vec<Conflict>, blanks: usize) -> Check { Check::new(conflicts, blanks) }
    fn verdict(this: &Check) -> Verdict { Check::verdict(this) }
    fn is_valid(this: &Check) -> bool { Check::is_valid(this) }
    fn conflicts(this: &Check) -> &[Conflict] { Check::conflicts(this) }
    fn blanks(this: &Check) -> usize { Check::blanks(this) }
    fn traits() where Check: AutoTraits + Clone + Debug + PartialEq + Eq {}
}

mod conflict_items {
    use super::*;
    fn new(rule: Rule, cells: Vec<Position>, description: impl Into<String>) -> Conflict { Conflict::new(rule, cells, description) }
    fn rule(this: &Conflict) -> Rule { Conflict::rule(this) }
    fn cells(this: &Conflict) -> &[Position] { Conflict::cells(this) }
    fn traits() where Conflict: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Display {}
}

mod count_items {
    use super::*;
    const fn exact(number: u64) -> Count { Count::exact(number) }
    fn from_digits(digits: &str) -> Option<Count> { Count::from_digits(digits) }
    const fn at_least(number: u64) -> Count { Count::at_least(number) }
    const fn stopped(number: u64, stop: Stop) -> Count { Count::stopped(number, stop) }
    const fn endless() -> Count { Count::endless() }
    fn capped(this: Count, limit: Option<u64>) -> Count { Count::capped(this, limit) }
    fn is_exact(this: &Count) -> bool { Count::is_exact(this) }
    fn is_endless(this: &Count) -> bool { Count::is_endless(this) }
    fn stop(this: &Count) -> Option<Stop> { Count::stop(this) }
    fn to_u64(this: &Count) -> Option<u64> { Count::to_u64(this) }
    fn to_digits(this: &Count) -> Option<String> { Count::to_digits(this) }
    fn traits() where Count: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + PartialEq<u64> + Display {}
}

mod drawing_items {
    use super::*;
    fn with_boxes<'a, T: Cell, F: Fn(Position, &T) -> String>(this: Drawing<'a, T, F>, height: usize, width: usize) -> Drawing<'a, T, F> { <Drawing<'a, T, F>>::with_boxes(this, height, width) }
    fn traits() where Drawing<'static, u8, fn(Position, &u8) -> String>: AutoTraits + Display {}
}

mod engine_items {
    use super::*;
    const VARIANTS: &[Engine] = &[
        Engine::Auto, Engine::Portable, Engine::Backtrack,
    ];
    fn traits() where Engine: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash {}
}

mod grid_items {
    use super::*;
    fn new(rows: usize, columns: usize) -> Grid<u32> { <Grid<u32>>::new(rows, columns) }
    fn square(side: usize) -> Grid<u32> { <Grid<u32>>::square(side) }
    fn blank<T: Cell>(rows: usize, columns: usize) -> Grid<T> { <Grid<T>>::blank(rows, columns) }
    fn from_cells<T: Cell>(rows: usize, columns: usize, cells: Vec<T>) -> Result<Grid<T>, GridError> { <Grid<T>>::from_cells(rows, columns, cells) }
    fn from_rows<T: Cell>(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Grid<T>, GridError> { <Grid<T>>::from_rows(rows) }
    fn row_count<T: Cell>(this: &Grid<T>) -> usize { <Grid<T>>::row_count(this) }
    fn column_count<T: Cell>(this: &Grid<T>) -> usize { <Grid<T>>::column_count(this) }
    fn is_empty<T: Cell>(this: &Grid<T>) -> bool { <Grid<T>>::is_empty(this) }
    fn is_full<T: Cell>(this: &Grid<T>) -> bool { <Grid<T>>::is_full(this) }
    fn filled_count<T: Cell>(this: &Grid<T>) -> usize { <Grid<T>>::filled_count(this) }
    fn clear<T: Cell>(this: &mut Grid<T>) { <Grid<T>>::clear(this) }
    fn is_valid<T: Cell>(this: &Grid<T>, row: usize, column: usize) -> bool { <Grid<T>>::is_valid(this, row, column) }
    fn get_value<T: Cell>(this: &Grid<T>, row: usize, column: usize) -> Option<T> { <Grid<T>>::get_value(this, row, column) }
    fn set_value<T: Cell>(this: &mut Grid<T>, row: usize, column: usize, value: T) -> Result<(), GridError> { <Grid<T>>::set_value(this, row, column, value) }
    fn set_cells<T: Cell>(this: &mut Grid<T>, rows: &[usize], columns: &[usize], values: &[T]) -> Result<(), GridError> { <Grid<T>>::set_cells(this, rows, columns, values) }
    fn set_cells_to<T: Cell>(this: &mut Grid<T>, rows: &[usize], columns: &[usize], value: T) -> Result<(), GridError> { <Grid<T>>::set_cells_to(this, rows, columns, value) }
    fn row<T: Cell>(this: &Grid<T>, row: usize) -> Option<&[T]> { <Grid<T>>::row(this, row) }
    fn column<T: Cell>(this: &Grid<T>, column: usize) -> Option<impl Iterator<Item = &T>> { <Grid<T>>::column(this, column) }
    fn rows<T: Cell>(this: &Grid<T>) -> impl ExactSizeIterator<Item = &[T]> { <Grid<T>>::rows(this) }
    fn columns<T: Cell>(this: &Grid<T>) -> impl Iterator<Item = impl Iterator<Item = &T>> { <Grid<T>>::columns(this) }
    fn positions<T: Cell>(this: &Grid<T>) -> impl ExactSizeIterator<Item = Position> + use<T> { <Grid<T>>::positions(this) }
    fn iter<T: Cell>(this: &Grid<T>) -> impl ExactSizeIterator<Item = (Position, &T)> { <Grid<T>>::iter(this) }
    fn cells<T: Cell>(this: &Grid<T>) -> &[T] { <Grid<T>>::cells(this) }
    fn cells_mut<T: Cell>(this: &mut Grid<T>) -> &mut [T] { <Grid<T>>::cells_mut(this) }
    fn map<T: Cell, U: Cell>(this: &Grid<T>, convert: impl FnMut(&T) -> U) -> Grid<U> { <Grid<T>>::map(this, convert) }
    fn draw<T: Cell, F: Fn(Position, &T) -> String>(this: &Grid<T>, label: F) -> Drawing<'_, T, F> { <Grid<T>>::draw(this, label) }
    fn traits() where Grid<u8>: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Index<Position, Output = u8> + IndexMut<Position> + Display {}
}

mod grid_error_items {
    use super::*;
    fn variants(this: GridError) -> GridError {
        match this {
            GridError::OffGrid { position, rows, columns, .. } => { is::<Position>(position); is::<usize>(rows); is::<usize>(columns); unreachable!() },
            GridError::WrongLength { found, needed, .. } => { is::<usize>(found); is::<usize>(needed); unreachable!() },
            GridError::RaggedRow { row, found, needed, .. } => { is::<usize>(row); is::<usize>(found); is::<usize>(needed); unreachable!() },
            other => other,
        }
    }
    fn traits() where GridError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod limits_items {
    use super::*;
    fn new() -> Limits { Limits::new() }
    fn with_time(this: Limits, time: Duration) -> Limits { Limits::with_time(this, time) }
    fn with_work(this: Limits, steps: u64) -> Limits { Limits::with_work(this, steps) }
    fn with_solutions(this: Limits, solutions: u64) -> Limits { Limits::with_solutions(this, solutions) }
    fn with_threads(this: Limits, threads: usize) -> Limits { Limits::with_threads(this, threads) }
    fn with_engine(this: Limits, engine: Engine) -> Limits { Limits::with_engine(this, engine) }
    fn with_cancel(this: Limits, flag: Arc<AtomicBool>) -> Limits { Limits::with_cancel(this, flag) }
    fn with_progress(this: Limits, progress: Progress) -> Limits { Limits::with_progress(this, progress) }
    fn time(this: &Limits) -> Option<Duration> { Limits::time(this) }
    fn work(this: &Limits) -> Option<u64> { Limits::work(this) }
    fn solutions(this: &Limits) -> Option<u64> { Limits::solutions(this) }
    fn threads(this: &Limits) -> usize { Limits::threads(this) }
    fn engine(this: &Limits) -> Engine { Limits::engine(this) }
    fn is_cancelled(this: &Limits) -> bool { Limits::is_cancelled(this) }
    fn progress(this: &Limits) -> Option<&Progress> { Limits::progress(this) }
    fn traits() where Limits: AutoTraits + Clone + Debug + Default {}
}

mod outcome_items {
    use super::*;
    fn variants(this: Outcome<u8>) -> Outcome<u8> {
        match this {
            Outcome::Solved(field0) => Outcome::Solved(is::<u8>(field0)),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped(field0) => Outcome::Stopped(is::<Stop>(field0)),
        }
    }
    fn solution<T>(this: Outcome<T>) -> Option<T> { <Outcome<T>>::solution(this) }
    fn settled<T>(this: Outcome<T>) -> Result<Option<T>, Stop> { <Outcome<T>>::settled(this) }
    fn map<T, U>(this: Outcome<T>, convert: impl FnOnce(T) -> U) -> Outcome<U> { <Outcome<T>>::map(this, convert) }
    fn traits() where Outcome<u8>: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + From<Result<Option<u8>, Stop>> {}
}

mod parse_error_items {
    use super::*;
    fn new(place: Place, message: impl Into<String>) -> ParseError { ParseError::new(place, message) }
    fn settled_by(this: ParseError, setting: Setting) -> ParseError { ParseError::settled_by(this, setting) }
    fn setting(this: &ParseError) -> Option<Setting> { ParseError::setting(this) }
    fn place(this: &ParseError) -> Place { ParseError::place(this) }
    fn line(this: &ParseError) -> usize { ParseError::line(this) }
    fn column(this: &ParseError) -> usize { ParseError::column(this) }
    fn message(this: &ParseError) -> &str { ParseError::message(this) }
    fn traits() where ParseError: AutoTraits + Clone + Debug + PartialEq + Eq + Error + Display {}
}

mod position_items {
    use super::*;
    const fn new(row: usize, column: usize) -> Position { Position::new(row, column) }
    const fn from_index(index: usize, columns: usize) -> Position { Position::from_index(index, columns) }
    const fn row(this: Position) -> usize { Position::row(this) }
    const fn column(this: Position) -> usize { Position::column(this) }
    fn traits() where Position: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display, Grid<u8>: Index<Position, Output = u8> + IndexMut<Position> {}
}

mod progress_items {
    use super::*;
    fn new() -> Progress { Progress::new() }
    fn fraction(this: &Progress) -> Option<f64> { Progress::fraction(this) }
    fn begin(this: &Progress, total: u64) { Progress::begin(this, total) }
    fn advance(this: &Progress, parts: u64) { Progress::advance(this, parts) }
    fn traits() where Progress: AutoTraits + Clone + Debug + Default {}
}

mod rule_items {
    use super::*;
    fn variants(this: Rule) -> Rule {
        match this {
            Rule::Row(field0) => Rule::Row(is::<usize>(field0)),
            Rule::Column(field0) => Rule::Column(is::<usize>(field0)),
            Rule::Box(field0) => Rule::Box(is::<usize>(field0)),
            Rule::MainDiagonal => Rule::MainDiagonal,
            Rule::AntiDiagonal => Rule::AntiDiagonal,
            Rule::BrokenDiagonal => Rule::BrokenDiagonal,
            Rule::OppositeCells => Rule::OppositeCells,
            Rule::Numbers => Rule::Numbers,
            Rule::Path => Rule::Path,
            other => other,
        }
    }
    fn traits() where Rule: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display {}
}

mod rules_items {
    use super::*;
    struct Least;
    impl Rules for Least {
        fn values(&self, _: &Grid<u32>) -> Vec<u32> { Vec::new() }
        fn allows(&self, _: &Grid<u32>, _: Position, _: &u32) -> bool { true }
    }
    struct Whole<'a, T>(&'a dyn Rules<T>);
    impl<T: Cell> Rules<T> for Whole<'_, T> {
        fn values(&self, grid: &Grid<T>) -> Vec<T> { self.0.values(grid) }
        fn allows(&self, grid: &Grid<T>, at: Position, value: &T) -> bool { self.0.allows(grid, at, value) }
        fn is_open(&self, at: Position) -> bool { self.0.is_open(at) }
        fn accepts(&self, grid: &Grid<T>) -> bool { self.0.accepts(grid) }
    }
}

mod stop_items {
    use super::*;
    const VARIANTS: &[Stop] = &[
        Stop::Time, Stop::Work, Stop::Cancelled,
    ];
    fn traits() where Stop: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Error + Display {}
}

mod verdict_items {
    use super::*;
    fn variants(this: Verdict) -> Verdict {
        match this {
            Verdict::Valid => Verdict::Valid,
            Verdict::Invalid => Verdict::Invalid,
            Verdict::Incomplete => Verdict::Incomplete,
        }
    }
    const _: () = assert!(Verdict::Valid as isize == 0 && Verdict::Invalid as isize == 1 && Verdict::Incomplete as isize == 2);
    fn traits() where Verdict: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash {}
}

mod grid_text_items {
    use super::*;
    fn new() -> GridText { GridText::new() }
    fn push(this: &mut GridText, text: &str, place: Place) { GridText::push(this, text, place) }
    fn end_row(this: &mut GridText) { GridText::end_row(this) }
    fn bands(this: &GridText) -> Option<usize> { GridText::bands(this) }
    fn stacks(this: &GridText) -> Option<usize> { GridText::stacks(this) }
    fn map_places(this: GridText, convert: impl FnMut(Place) -> Place) -> GridText { GridText::map_places(this, convert) }
    fn marks(this: &GridText) -> impl ExactSizeIterator<Item = Mark<'_>> + Clone { GridText::marks(this) }
    fn rows(this: &GridText) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Mark<'_>> + Clone> + Clone { GridText::rows(this) }
    fn place(this: &GridText) -> Place { GridText::place(this) }
    fn to_grid<T: Cell>(this: &GridText, read: impl FnMut(Mark<'_>) -> Result<T, ParseError>) -> Result<Grid<T>, ParseError> { GridText::to_grid(this, read) }
    fn traits() where GridText: AutoTraits + Clone + Debug + Default + PartialEq + Eq + FromStr<Err = ParseError> {}
}

mod mark_items {
    use super::*;
    fn text<'a>(this: Mark<'a>) -> &'a str { <Mark<'a>>::text(this) }
    fn place<'a>(this: Mark<'a>) -> Place { <Mark<'a>>::place(this) }
    fn is_blank<'a>(this: Mark<'a>) -> bool { <Mark<'a>>::is_blank(this) }
    fn characters<'a>(this: Mark<'a>) -> impl Iterator<Item = Mark<'a>> + Clone { <Mark<'a>>::characters(this) }
    fn error<'a>(this: Mark<'a>, message: impl Into<String>) -> ParseError { <Mark<'a>>::error(this, message) }
    fn traits() where Mark<'static>: AutoTraits + Clone + Copy + Debug + PartialEq + Eq {}
}

mod place_items {
    use super::*;
    const START: Place = Place::START;
    fn new(line: usize, column: usize) -> Place { Place::new(line, column) }
    fn line(this: Place) -> usize { Place::line(this) }
    fn column(this: Place) -> usize { Place::column(this) }
    fn traits() where Place: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
}

mod setting_items {
    use super::*;
    const VARIANTS: &[Setting] = &[
        Setting::Kind, Setting::Size, Setting::Box, Setting::Symbols,
    ];
    fn traits() where Setting: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash {}
}
