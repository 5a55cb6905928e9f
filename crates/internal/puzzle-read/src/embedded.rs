//! Boards under any name, inside a program, a MiniZinc data file or another program's JSON.
//!
//! Every list or string with the shape of a board is a puzzle, unless its name says that it is a
//! solution or a player's progress. The k-th solution goes with the k-th puzzle.

use std::ops::Range;
use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use crate::cells::{Cells, Notation, Stated};
use crate::entry::{Entries, Entry, Found, Header};
use crate::head::Head;
use crate::literals::{self, Literal, Survey};
use crate::names::{is_progress_name, is_puzzle_name, is_solution_name};
use crate::options::{Options, Shape};
use crate::rules;
use crate::source::{Locator, Piece};

/// The extensions of source text.
const EXTENSIONS: [&str; 26] = [
    "c", "cc", "clj", "cpp", "cs", "dart", "dzn", "go", "h", "hs", "java", "jl", "js", "kt",
    "lisp", "lua", "m", "mzn", "param", "php", "pl", "py", "r", "rb", "rs", "ts",
];

/// Where a board is written.
type Span = (Range<usize>, Place);

/// Where a puzzle and its solution are.
pub(crate) struct Pair {
    puzzle: Span,
    solution: Option<Span>,
    title: Option<String>,
}

impl Pair {
    /// Reads it from the text that it was found in. Bare numbers are in `notation`.
    pub(crate) fn read(
        &self,
        text: &str,
        header: &Header,
        notation: Notation,
        options: &Options,
    ) -> Found {
        let kind = header.kind(options);
        let columns =
            header.size.as_ref().map(|size| size.value).or(options.size).map(|size| size.1);
        let read = |(span, place): &Span| {
            let literal = Piece { text: &text[span.clone()], place: *place };
            let mut grid = literals::read(literal, kind)?;
            if kind.shape != Shape::SymbolSquare {
                grid = literals::fold(&grid, columns).unwrap_or(grid);
            }
            let notation = if literal.text.contains('"') { Notation::Symbols } else { notation };
            Ok::<_, ParseError>(Cells { notation, ..grid.into() })
        };
        Ok(Entry {
            header: header.clone(),
            title: self.title.clone(),
            solution: self.solution.as_ref().map(read).transpose()?,
            ..Entry::of(read(&self.puzzle)?)
        })
    }
}

/// The puzzles among the literals of a text that starts `offset` bytes into what `locator` covers.
pub(crate) fn pairs(
    literals: &[Literal],
    offset: usize,
    locator: &mut Locator,
    options: &Options,
) -> Vec<Pair> {
    let is_named = |literal: &Literal, test: &dyn Fn(&str) -> bool| {
        literal.names.iter().any(|name| test(name))
    };
    let has_sure = literals.iter().any(|literal| !literal.is_doubtful);
    let (mut puzzles, mut solutions, mut progress) = (Vec::new(), Vec::new(), Vec::new());
    for literal in literals {
        let is_wanted = options
            .field
            .as_ref()
            .map(|field| is_named(literal, &|name| name.eq_ignore_ascii_case(field)));
        match is_wanted {
            Some(true) => puzzles.push(literal),
            _ if literal.is_doubtful
                && has_sure
                && !literal.names.last().is_some_and(|name| is_puzzle_name(name)) => {}
            _ if is_named(literal, &is_solution_name) => solutions.push(literal),
            Some(false) => {}
            None if literal.names.last().is_some_and(|name| is_progress_name(name)) => {
                progress.push(literal)
            }
            None => puzzles.push(literal),
        }
    }
    if puzzles.is_empty() && options.field.is_none() {
        puzzles = if progress.is_empty() { std::mem::take(&mut solutions) } else { progress };
    }
    let mut span = |literal: &Literal| {
        let span = offset + literal.span.start..offset + literal.span.end;
        (span.clone(), locator.place(span.start))
    };
    // A name is a title where it tells one puzzle from another.
    let name = |literal: &Literal| {
        literal
            .names
            .last()
            .filter(|name| name.parse::<u64>().is_err())
            .map(|&name| name.to_owned())
    };
    let has_titles = puzzles.iter().any(|literal| literal.names.last() != puzzles[0].names.last());
    let pair = |literal: &&Literal| Pair {
        puzzle: span(literal),
        solution: None,
        title: name(literal).filter(|_| has_titles),
    };
    let mut pairs: Vec<Pair> = puzzles.iter().map(pair).collect();
    if solutions.len() == pairs.len() {
        pairs
            .iter_mut()
            .zip(solutions)
            .for_each(|(pair, solution)| pair.solution = Some(span(solution)));
    }
    pairs
}

pub(crate) fn is_source_file(head: &Head) -> bool {
    EXTENSIONS.iter().any(|extension| head.has_extension(extension))
}

/// The boards of source text.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    read_if(text, options, |_| true)
}

/// The boards of a text, if its survey passes `test`.
pub(crate) fn read_if(text: Arc<String>, options: &Options, test: fn(&Survey) -> bool) -> Entries {
    let mut survey = literals::survey(&text, options.kind.shape, options);
    let mut locator = Locator::new(Piece::at_line(&text, 1));
    let mut header = Header::default();
    if let Some((name, kind)) = survey.kind.and_then(|name| Some((name, options.find_kind(name)?)))
    {
        header.kind = Some(Stated { value: name.to_owned(), place: locator.piece_of(name).place });
        survey = literals::survey(&text, kind.shape, options);
    }
    let kind = header.kind(options);
    let pairs =
        if test(&survey) { pairs(&survey.literals, 0, &mut locator, options) } else { Vec::new() };
    let is_unread =
        |rule: &&str| !pairs.is_empty() && options.field.is_none() && !rules::is_obeyed(rule, kind);
    if let Some(rule) = survey.rule.filter(is_unread) {
        return Box::new(std::iter::once(Err(rules::refusal(
            rule,
            kind,
            locator.piece_of(rule).place,
        ))));
    }
    let options = options.clone();
    Box::new(
        pairs.into_iter().map(move |pair| pair.read(&text, &header, Notation::Symbols, &options)),
    )
}
