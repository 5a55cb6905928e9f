//! Nested lists, as JSON, TOML, Python, NumPy, C and Java write them.
//!
//! A list of marks is a row, a list of rows is a board, and anything above that only groups
//! boards. A list of long strings is a board with a string for each row.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::entry::{Entries, Entry};
use crate::frames::has_bracketed_cells;
use crate::head::Head;
use crate::options::Shape::SymbolSquare;
use crate::options::{KindInfo, Options};
use crate::roles::{self, Role};
use crate::small_boards::BEYOND_ANY_ROW;
use crate::source::{Locator, MAX_NESTING, Piece, check_cells, too_deep};
use crate::tokens::{is_null, plain_mark};
use crate::words::holds_row;

/// How many characters of the code before a list are searched for its `=`.
const MAX_CODE: usize = 100;

/// The boards of a document, read as they are asked for. Code such as `board = ` is skipped.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let kind = options.kind;
    let mut resume = Some((0, Place::START, Vec::new()));
    Box::new(std::iter::from_fn(move || {
        let (offset, place, open) = resume.take()?;
        let mut reader =
            Reader { open, ..Reader::new(Piece { text: &text[offset..], place }, kind) };
        let board = reader.next_board().transpose()?;
        if board.is_ok() {
            resume = Some((offset + reader.at, reader.locator.place(reader.at), reader.open));
        }
        Some(board.map(Entry::of))
    }))
}

/// The one board that `list` is.
pub(crate) fn read_one(list: Piece, kind: KindInfo) -> Result<GridText, ParseError> {
    let mut reader = Reader::new(list, kind);
    let first = reader.next_board()?.unwrap_or_default();
    match reader.next_board()? {
        Some(second) => {
            Err(ParseError::new(second.place(), "a second board starts here, inside one grid"))
        }
        None => Ok(first),
    }
}

pub(crate) fn recognises(head: &Head) -> bool {
    let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("from ");
    let mut code = head.lines().skip_while(is_import);
    code.next().is_some_and(|first| starts(first, code.next()) && !has_bracketed_cells(first))
}

/// Whether a document that starts with this line is a list.
fn starts(line: &str, next: Option<&str>) -> bool {
    let (before, value) = line.split_once('=').unwrap_or(("", line));
    let is_name =
        |character: char| character.is_ascii_alphanumeric() || " ._[]".contains(character);
    let value = Some(value.trim()).filter(|value| !value.is_empty()).or(next).unwrap_or_default();
    let value = value.trim_start_matches("new int[][]").trim_start();
    let value =
        value.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '.');
    let inside = value.trim_start_matches(|bracket| is_opening(bracket) || bracket == ' ');
    let first = inside.split(ends_atom).next().unwrap_or_default();
    let is_mark = inside.starts_with(['"', '\''])
        || is_null(first)
        || first.len() < 2
        || first.parse::<f64>().is_ok();
    let is_label = !value.contains(',')
        && value.matches(is_opening).count() == 1
        && value.split_whitespace().count() < 3;
    before.trim().chars().all(is_name)
        && value.starts_with(is_opening)
        && is_mark
        && (inside.is_empty() || !is_label)
}

/// What a list that is still open has held so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Marks,
    Lists,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    locator: Locator<'a>,
    kind: KindInfo,
    open: Vec<(Holds, Place)>,
    /// The marks of the innermost list, and whether all of them are strings that hold a row.
    row: Vec<Piece<'a>>,
    row_is_strings: bool,
    board: GridText,
    /// Whether `board` has all its rows.
    is_ended: bool,
}

impl<'a> Reader<'a> {
    fn new(piece: Piece<'a>, kind: KindInfo) -> Self {
        let (open, row) = (Vec::new(), Vec::with_capacity(16));
        let (text, locator, board) = (piece.text, Locator::new(piece), GridText::new());
        Self { text, at: 0, locator, kind, open, row, row_is_strings: true, board, is_ended: false }
    }

    fn next_board(&mut self) -> Result<Option<GridText>, ParseError> {
        while let Some(character) = self.text[self.at..].chars().next() {
            let (at, rest) = (self.at, &self.text[self.at..]);
            self.at += match character {
                '#' | '/' if character == '#' || rest.starts_with("//") => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                _ if character.is_whitespace() || matches!(character, ',' | ';') => {
                    character.len_utf8()
                }
                _ if is_opening(character) => self.open_list(at).map(|()| 1)?,
                _ if is_closing(character) => self.close_list(at).map(|()| 1)?,
                _ if self.open.is_empty() => self.skip_code(at)?,
                '"' | '\'' => self.string(at, character)?,
                '0'..='9' if plain_number(rest.as_bytes()).is_some() => self.add_numbers(at)?,
                _ => {
                    let length = rest.find(ends_atom).unwrap_or(rest.len());
                    if !rest[..length].starts_with("dtype=") {
                        self.add_mark(at, length, false)?;
                    }
                    length
                }
            };
            if std::mem::take(&mut self.is_ended) {
                return Ok(Some(std::mem::take(&mut self.board)));
            }
        }
        if let Some(&(_, place)) = self.open.last() {
            return Err(ParseError::new(place, "this list is never closed"));
        }
        let board = std::mem::take(&mut self.board);
        let has_rows = board.rows().len() > 0;
        Ok(has_rows.then_some(board))
    }

    /// Passes over `int board[9][9] =` or `np.array`, and returns its length.
    fn skip_code(&mut self, at: usize) -> Result<usize, ParseError> {
        let rest = &self.text[at..];
        let rest = rest.char_indices().nth(MAX_CODE).map_or(rest, |(end, _)| &rest[..end]);
        let line = rest.split(['\n', ';']).next().unwrap_or_default();
        let name = line.split(['{', '(', ',']).next().unwrap_or_default();
        if let Some(equals) = name.find('=') {
            return Ok(equals + 1);
        }
        let code = line.split(is_opening).next().unwrap_or_default();
        if code.len() == line.len()
            && code.len() >= 4
            && matches!(roles::role(code, SymbolSquare), Role::Row | Role::Whole)
        {
            return Err(ParseError::new(
                self.locator.place(at),
                "these cells are outside the lists",
            ));
        }
        Ok(code.len())
    }

    fn string(&mut self, at: usize, quote: char) -> Result<usize, ParseError> {
        let inside = &self.text[at + 1..];
        let Some(length) =
            inside.find([quote, '\n']).filter(|&end| inside[end..].starts_with(quote))
        else {
            return Err(ParseError::new(self.locator.place(at), "this string is never closed"));
        };
        let inside = inside[..length].trim();
        let is_first = self.row.is_empty() && self.board.rows().len() == 0;
        let follows_puzzle = self.open.last().is_some_and(|&(holds, _)| holds == Holds::Lists);
        if is_first && (follows_puzzle || roles::role(inside, self.kind.shape) == Role::Whole) {
            let string = self.locator.piece(at + 1..at + 1 + length);
            self.now_holds(Holds::Lists, string.place)?;
            self.board = string.grid(self.kind)?;
            self.is_ended = true;
        } else {
            self.add_mark(at + 1, length, holds_row(inside))?;
        }
        Ok(length + 2)
    }

    /// Adds whole numbers for as long as only commas part them, and returns their length.
    fn add_numbers(&mut self, start: usize) -> Result<usize, ParseError> {
        let (bytes, mut at) = (self.text.as_bytes(), start);
        while let Some(length) = plain_number(&bytes[at..]) {
            self.add_mark(at, length, false)?;
            at += length + usize::from(bytes[at + length] == b',');
        }
        Ok(at - start)
    }

    #[inline(always)]
    fn add_mark(&mut self, at: usize, length: usize, holds_row: bool) -> Result<(), ParseError> {
        let mark = self.locator.piece(at..at + length);
        self.now_holds(Holds::Marks, mark.place)?;
        self.row.push(mark);
        self.row_is_strings &= holds_row;
        check_cells(self.board.marks().len() + self.row.len(), self.kind, mark.place)
    }

    #[inline(always)]
    fn now_holds(&mut self, item: Holds, place: Place) -> Result<(), ParseError> {
        let before = self.open.last_mut().map(|(holds, _)| std::mem::replace(holds, item));
        if before.is_some_and(|before| before != item && before != Holds::Nothing) {
            return Err(ParseError::new(
                place,
                "a list holds either cells or rows, and this one has both",
            ));
        }
        Ok(())
    }

    fn open_list(&mut self, at: usize) -> Result<(), ParseError> {
        let place = self.locator.place(at);
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(place));
        }
        self.now_holds(Holds::Lists, place)?;
        self.open.push((Holds::Nothing, place));
        Ok(())
    }

    fn close_list(&mut self, at: usize) -> Result<(), ParseError> {
        match self.open.pop() {
            None => return Err(ParseError::new(self.locator.place(at), "no list is open here")),
            Some((Holds::Nothing, _)) if self.open.is_empty() => {}
            Some((Holds::Nothing, place)) => {
                return Err(ParseError::new(place, "this row has no cells"));
            }
            Some((Holds::Lists, _)) => self.end_board(),
            Some((Holds::Marks, _)) if self.row_is_strings => self.add_strings()?,
            Some((Holds::Marks, _)) => self.add_row(),
        }
        self.row.clear();
        self.row_is_strings = true;
        Ok(())
    }

    fn add_row(&mut self) {
        self.row.iter().for_each(|mark| self.board.push(plain_mark(mark.text), mark.place));
        self.board.end_row();
        // Rows that are printed one by one have no list around them to end their board.
        let is_square = self.open.is_empty() && self.board.rows().len() == self.row.len();
        let cells = || self.row.iter().map(|mark| plain_mark(mark.text));
        if self.kind.shape == SymbolSquare
            && (is_square || self.row.len() >= BEYOND_ANY_ROW && roles::is_spaced_board(cells()))
        {
            self.end_board();
        }
    }

    fn add_strings(&mut self) -> Result<(), ParseError> {
        for string in std::mem::take(&mut self.row) {
            let grid = string.grid(self.kind)?;

            grid.marks().for_each(|mark| self.board.push(mark.text(), mark.place()));
            self.board.end_row();
            check_cells(self.board.marks().len(), self.kind, string.place)?;
        }
        self.end_board();
        Ok(())
    }

    fn end_board(&mut self) {
        self.is_ended = self.board.rows().len() > 0;
    }
}

/// The length of the digits that `bytes` starts with, if a comma or a bracket follows them.
#[inline]
fn plain_number(bytes: &[u8]) -> Option<usize> {
    let length = bytes.iter().position(|byte| !byte.is_ascii_digit())?;
    (length > 0 && matches!(bytes[length], b',' | b']')).then_some(length)
}

fn is_opening(character: char) -> bool {
    matches!(character, '[' | '(' | '{')
}

fn is_closing(character: char) -> bool {
    matches!(character, ']' | ')' | '}')
}

fn ends_atom(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';')
        || is_opening(character)
        || is_closing(character)
}
