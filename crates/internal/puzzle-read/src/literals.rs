//! Finding the lists and strings that are boards, in JSON or in the source text of any language.
//!
//! One pass keeps a stack of the open brackets. A list is a board if it has the shape of one and
//! holds nothing but cells, and it is known by the names that it and its surroundings are given.

use std::ops::Range;

use grid_core::ParseError;
use grid_core::text::GridText;

use crate::names::is_solution_name;
use crate::options::{KindInfo, Layout, Options, Shape};
use crate::small_boards::small_board;
use crate::source::{Locator, MAX_NESTING, Piece, check_cells};
use crate::tokens::{Token, plain_mark, tokens, unquoted};
use crate::words::holds_row;
use crate::{rules, strings};

/// A word counts as this many bare letters, so a board has at most one word in sixteen cells.
const WORD_WEIGHT: usize = 8;

/// A run of digits and dots this long is a board, if perhaps a damaged one.
const MIN_RUN: usize = 40;

/// A list or a string that may be a board.
pub(crate) struct Literal<'a> {
    pub(crate) span: Range<usize>,
    /// The names around it, from the outermost.
    pub(crate) names: Vec<&'a str>,
    /// Whether it is so small that it may as well be a table of something else.
    pub(crate) is_doubtful: bool,
}

/// What a text holds.
#[derive(Default)]
pub(crate) struct Survey<'a> {
    pub(crate) literals: Vec<Literal<'a>>,
    /// The first name of a rule that is given a list of numbers.
    pub(crate) rule: Option<&'a str>,
    /// The string that `kind` is set to.
    pub(crate) kind: Option<&'a str>,
    /// Whether there is more than lists and their names.
    pub(crate) has_code: bool,
    /// Whether a list or a string may have a name: there is an `=`, a call, or a word in brackets.
    pub(crate) has_names: bool,
    /// Whether there are rows of cells outside all brackets and quotes.
    pub(crate) has_bare_cells: bool,
}

impl Survey<'_> {
    pub(crate) fn has_solutions(&self) -> bool {
        self.literals.iter().flat_map(|literal| &literal.names).any(|name| is_solution_name(name))
    }
}

/// A bracket that is still open, and what it has held so far.
#[derive(Default)]
struct Frame<'a> {
    start: usize,
    name: Option<&'a str>,
    /// The cells since the last row.
    cells: usize,
    rows: usize,
    /// The cells in its first row, and in all the lists inside it.
    width: usize,
    total: usize,
    /// Whether it holds anything but cells and rows of cells.
    is_mixed: bool,
    has_words: bool,
    /// Whether it holds the arguments of a function.
    is_call: bool,
    /// Cells that are bare letters, as the names of variables are too.
    letters: usize,
}

impl Frame<'_> {
    fn add_row(&mut self, width: usize) {
        if self.rows == 0 {
            self.width = width;
        }
        self.rows += 1;
    }

    fn end_row(&mut self) {
        if let cells @ 1.. = std::mem::take(&mut self.cells) {
            self.add_row(cells);
        }
    }

    /// `Some` if it has the shape of a board, with whether that is in doubt.
    fn as_board(&self, shape: Shape, layout: Option<Layout>) -> Option<bool> {
        let (rows, width, cells) = (self.rows, self.width, self.cells);
        let is_square = |cells: usize| cells.isqrt().pow(2) == cells;
        match shape {
            _ if self.is_mixed || 2 * self.letters > self.total || (rows > 0 && cells > 0) => None,
            _ if layout == Some(Layout::Clues) => (rows > 0 && width == 3).then_some(false),
            Shape::SymbolSquare if rows == 0 => {
                (cells >= 16 && is_square(cells)).then_some(cells < 81)
            }
            Shape::SymbolSquare => {
                (rows >= 4 && width >= 4 && rows.abs_diff(width) <= 2).then_some(false)
            }
            _ if rows == 0 => (cells >= 9).then_some(true),
            _ => (rows >= 2 && width >= 2).then_some(rows.min(width) < 3),
        }
    }
}

pub(crate) fn survey<'a>(text: &'a str, shape: Shape, options: &Options) -> Survey<'a> {
    let (mut survey, mut stack) = (Survey::default(), Vec::<Frame>::new());
    let (mut word, mut name, mut bare_cells) = (None, None, 0);
    let names =
        |stack: &[Frame<'a>], own| stack.iter().filter_map(|frame| frame.name).chain(own).collect();
    for (token, span) in tokens(text) {
        let source = &text[span.clone()];
        bare_cells = match token {
            Token::Cell if stack.is_empty() => bare_cells + source.len(),
            Token::Comma | Token::Bar => bare_cells,
            _ => 0,
        };
        survey.has_bare_cells |= bare_cells >= 16;
        let mut outside = Frame::default();
        let top = stack.last_mut().unwrap_or(&mut outside);
        match token {
            Token::Open => {
                if stack.len() == MAX_NESTING {
                    stack.remove(0);
                }
                stack.push(Frame {
                    start: span.start,
                    name: name.take(),
                    is_call: text[..span.start].ends_with(char::is_alphanumeric),
                    ..Frame::default()
                });
            }
            Token::Close => {
                let Some(mut frame) = stack.pop() else { continue };
                if frame.rows > 0
                    && text[..span.start]
                        .trim_end()
                        .ends_with(|last: char| !"])}\"',".contains(last))
                {
                    frame.end_row();
                }
                if let Some(own) = frame
                    .name
                    .filter(|own| frame.total > 1 && !frame.has_words && rules::is_rule(own))
                {
                    survey.rule.get_or_insert(own);
                }
                survey.has_code |= frame.is_call && frame.cells > 0 && frame.rows > 0;
                let board = frame.as_board(shape, options.layout);
                if let Some(is_doubtful) = board {
                    // Its rows were in doubt, and are no boards.
                    while survey.literals.last().is_some_and(|row| row.span.start > frame.start) {
                        survey.literals.pop();
                    }
                    let (span, names) = (frame.start..span.end, names(&stack, frame.name));
                    survey.literals.push(Literal { span, names, is_doubtful });
                }
                let is_type = frame.total == 0 && frame.rows == 0 && !frame.is_mixed;
                name = frame.name.filter(|_| is_type);
                if let Some(outer) = stack.last_mut().filter(|_| !is_type) {
                    outer.add_row(frame.cells);
                    outer.is_mixed |= frame.is_mixed || frame.rows > 0 || board == Some(false);
                    outer.has_words |= frame.has_words;
                    outer.total += frame.total;
                    outer.letters += frame.letters;
                }
            }
            Token::Comma => name = None,
            Token::Bar => {
                survey.has_code |= top.cells > 0;
                top.end_row();
                name = None;
            }
            Token::Assign => {
                top.is_mixed = true;
                name = word.take();
                survey.has_names |= source != ":";
            }
            Token::Quoted => {
                let inside = &source[unquoted(source)];
                let board = string_as_board(inside, shape);
                if let Some(is_doubtful) = board {
                    survey.literals.push(Literal { span, names: names(&stack, name), is_doubtful });
                }
                if let Some(top) = stack.last_mut() {
                    top.is_mixed |=
                        board == Some(false) || (holds_row(inside) && !is_cells(inside));
                    top.total += 1;
                    match holds_row(inside) {
                        true => top.add_row(count_cells(inside)),
                        false => top.cells += 1,
                    }
                }
                if name.take() == Some("kind") {
                    survey.kind = Some(inside);
                }
                word = Some(inside);
            }
            Token::Cell => {
                survey.has_code |= name.take().is_some();
                (top.cells, top.total) = (top.cells + 1, top.total + 1);
            }
            Token::Callee => {
                word = Some(source);
                survey.has_names = true;
            }
            Token::Word => {
                word = Some(source);
                if source.len() == 1 && source.as_bytes()[0].is_ascii_alphabetic() {
                    (top.cells, top.total) = (top.cells + 1, top.total + 1);
                    top.letters += usize::from(!source.eq_ignore_ascii_case("x"));
                } else {
                    // One slip among the cells must be reported, and not hide their board.
                    (top.cells, top.total) = (top.cells + 1, top.total + 1);
                    (top.letters, top.has_words) = (top.letters + WORD_WEIGHT, true);
                }
                survey.has_code |= !stack.is_empty();
                survey.has_names |= !stack.is_empty();
            }
        }
    }
    survey
}

fn is_cell(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '.' | '-' | '_' | '*' | '?')
}

/// Whether a string has more digits and blanks than prose, a date or a hash would.
fn is_cells(string: &str) -> bool {
    let marks = string.chars().filter(|&mark| is_cell(mark));
    let letters =
        marks.clone().filter(|mark| mark.is_alphabetic() && !matches!(mark, 'x' | 'X')).count();
    3 * letters < 2 * marks.count()
        && !string.contains([':', '<', '{'])
        && (letters == 0
            || !string.split(|mark: char| !mark.is_lowercase()).any(|run| run.len() > 6))
}

fn count_cells(row: &str) -> usize {
    let words = row.split(|gap| !is_cell(gap)).filter(|word| !word.is_empty());
    if words.clone().count() > 3 { words.count() } else { words.map(str::len).sum() }
}

/// `Some` if a string holds a whole board, with whether that is in doubt.
fn string_as_board(string: &str, shape: Shape) -> Option<bool> {
    if string.len() < 5 || !is_cells(string) {
        return None;
    }
    let rows = string.trim().matches(['\n', '/']).count() + string.matches("\\n").count() + 1;
    let is_large = |cells: usize| cells >= 79 && cells.abs_diff((cells + 2).isqrt().pow(2)) <= 2;
    let characters = string.chars().filter(|&mark| is_cell(mark)).count();
    match shape {
        Shape::SymbolSquare if is_large(characters) || is_large(count_cells(string)) => Some(false),
        Shape::SymbolSquare
            if string.len() >= MIN_RUN
                && string.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') =>
        {
            Some(false)
        }
        Shape::SymbolSquare if rows >= 4 && characters >= 16 => Some(characters < 81),
        Shape::SymbolSquare => small_board(string).map(|_| true),
        _ => (rows >= 2 && string.contains([' ', ','])).then_some(rows < 3),
    }
}

/// The marks of a literal.
pub(crate) fn read(literal: Piece, kind: KindInfo) -> Result<GridText, ParseError> {
    if literal.text.starts_with(['"', '\'', '`']) {
        let inside = literal.text[unquoted(literal.text)]
            .replace("\\\n", "")
            .replace("\\n", "\n")
            .replace("\\t", "\t");
        return strings::grid(literal, &inside.replace("\\r", "").replace("\\/", "/"), Some(kind));
    }
    let (mut grid, mut locator) = (GridText::new(), Locator::new(literal));
    for (token, span) in tokens(literal.text) {
        let piece = locator.piece(span);
        match token {
            Token::Close | Token::Bar => grid.end_row(),
            Token::Cell | Token::Word => grid.push(plain_mark(piece.text), piece.place),
            Token::Quoted => match piece.slice(unquoted(piece.text)) {
                row if holds_row(row.text) => {
                    let row = Piece { text: row.text.trim_end_matches("\\n"), ..row };
                    row.grid(kind)?.marks().for_each(|mark| grid.push(mark.text(), mark.place()));
                    grid.end_row();
                }
                cell => grid.push(plain_mark(cell.text), cell.place),
            },
            _ => {}
        }
        check_cells(grid.marks().len(), kind, literal.place)?;
    }
    Ok(grid)
}

/// A flat list of numbers in rows: `columns` to a row, or as it stands on its lines, or as a square.
pub(crate) fn fold(flat: &GridText, columns: Option<usize>) -> Option<GridText> {
    let (cells, first_line) = (flat.marks().len(), flat.place().line());
    let on_first_line = flat.marks().take_while(|mark| mark.place().line() == first_line).count();
    let lines = flat.marks().last()?.place().line() - first_line + 1;
    let by_lines = (lines > 1 && lines * on_first_line == cells).then_some(on_first_line);
    let square = Some(cells.isqrt()).filter(|side| side * side == cells);
    let columns = columns
        .or(by_lines.filter(|&columns| columns > 1))
        .or(square)
        .filter(|_| flat.rows().len() == 1)?;
    let mut grid = GridText::new();
    for (count, mark) in (1_usize..).zip(flat.marks()) {
        grid.push(mark.text(), mark.place());
        if count.is_multiple_of(columns) {
            grid.end_row();
        }
    }
    Some(grid)
}
