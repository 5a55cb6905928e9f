//! Pieces of a file that know where they are, and the limits on what is built from them.

use std::ops::Range;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::options::KindInfo;

/// The deepest that lists and tables may be nested.
pub(crate) const MAX_NESTING: usize = 64;

/// A board with up to this many marks is always built, so that its kind can say exactly what is
/// off. A larger one is counted first, and refused before it costs any memory.
const ALWAYS_BUILT: usize = 1 << 16;

/// How far past a place a [`Locator`] looks, so that the next few cost nothing.
const LOOK_AHEAD: usize = 256;

/// Some of a file's text, and the place of its first character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
}

impl<'a> Piece<'a> {
    /// Text that starts a line.
    pub(crate) fn at_line(text: &'a str, number: usize) -> Self {
        Self { text, place: Place::new(number, 1) }
    }

    /// The part in this range of bytes.
    pub(crate) fn slice(self, range: Range<usize>) -> Self {
        Locator::new(self).piece(range)
    }

    /// The piece for `part`, which is borrowed from this one.
    pub(crate) fn part(self, part: &str) -> Self {
        Locator::new(self).piece_of(part)
    }

    pub(crate) fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.place, message)
    }

    /// The piece as plain grid text, within the limit of `kind` if that is known.
    pub(crate) fn grid(self, kind: impl Into<Option<KindInfo>>) -> Result<GridText, ParseError> {
        if let Some(kind) = kind.into().filter(|_| self.text.len() > ALWAYS_BUILT) {
            check_cells(count_marks(self.text), kind, self.place)?;
        }
        let grid: GridText = self.text.parse()?;
        Ok(grid.map_places(|inner| self.place_of(inner)))
    }

    /// Where in the file a place that is counted from the start of this piece lies.
    pub(crate) fn place_of(self, inner: Place) -> Place {
        let indent = if inner.line() == 1 { self.place.column() - 1 } else { 0 };
        Place::new(self.place.line() + inner.line() - 1, inner.column() + indent)
    }
}

/// Refuses a board that has far more cells than its kind allows.
#[inline]
pub(crate) fn check_cells(cells: usize, kind: KindInfo, place: Place) -> Result<(), ParseError> {
    let fits = cells <= kind.max_cells.max(ALWAYS_BUILT);
    if fits { Ok(()) } else { Err(ParseError::new(place, kind.limit)) }
}

/// About how many marks a text has: its words, or its fields if there are more of those.
fn count_marks(text: &str) -> usize {
    let (mut words, mut fields, mut in_word) = (0, 0, false);
    for character in text.chars() {
        let ends_field = matches!(character, ',' | ';' | '\t' | '|' | '!' | '¦' | '│' | '┃' | '║');
        let is_ink = !(ends_field || character.is_whitespace() || character == '/');
        words += usize::from(is_ink && !in_word);
        fields += usize::from(ends_field);
        in_word = is_ink;
    }
    words.max(fields)
}

pub(crate) fn too_deep(place: Place) -> ParseError {
    ParseError::new(place, format!("lists and tables are nested at most {MAX_NESTING} deep"))
}

/// Passes each outermost pair of brackets of JSON or TOML to `visit`, and refuses any that go
/// deeper than [`MAX_NESTING`] before a parser sees them.
pub(crate) fn scan_brackets(
    piece: Piece,
    mut visit: impl FnMut(Range<usize>),
) -> Result<(), ParseError> {
    let (bytes, mut at, mut depth, mut start) = (piece.text.as_bytes(), 0, 0_usize, 0);
    while let Some(&byte) = bytes.get(at) {
        match (byte, depth) {
            (b'[' | b'{', MAX_NESTING) => return Err(too_deep(piece.slice(at..at).place)),
            (b'[' | b'{', 0) => (depth, start) = (1, at),
            (b'[' | b'{', _) => depth += 1,
            (b']' | b'}', 1) => {
                depth = 0;
                visit(start..at + 1);
            }
            (b']' | b'}', 2..) => depth -= 1,
            (b'#', _) => at += memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len()),
            (b'"' | b'\'', _) => at += string_length(&bytes[at..]) - 1,
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

/// The bytes in the string that `bytes` starts with, its quotes included.
pub(crate) fn string_length(bytes: &[u8]) -> usize {
    let quote = bytes[0];
    let quotes = &bytes[..if bytes.starts_with(&[quote; 3]) { 3 } else { 1 }];
    let mut at = quotes.len();
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(quote, b'\\', rest)) {
        at += found;
        if bytes[at..].starts_with(quotes) {
            return at + quotes.len();
        }
        at += if bytes[at] == b'\\' && quote == b'"' { 2 } else { 1 };
    }
    bytes.len()
}

/// Turns byte offsets into places, at a cost of the distance from the last one asked for.
pub(crate) struct Locator<'a> {
    whole: Piece<'a>,
    offset: usize,
    place: Place,
    /// From `offset` up to here the text is known to be ASCII on one line: a byte is a column.
    plain_end: usize,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(whole: Piece<'a>) -> Self {
        Self { whole, offset: 0, place: whole.place, plain_end: 0 }
    }

    #[inline]
    pub(crate) fn place(&mut self, offset: usize) -> Place {
        if offset >= self.offset && (offset <= self.plain_end || self.is_plain_up_to(offset)) {
            return Place::new(self.place.line(), self.place.column() + offset - self.offset);
        }
        self.move_to(offset)
    }

    /// Looks further for the end of the plain text, in blocks that the compiler makes vectors of.
    fn is_plain_up_to(&mut self, offset: usize) -> bool {
        let is_plain = |byte: &u8| byte.is_ascii() & (*byte != b'\n');
        let (blocks, _) = self.whole.text.as_bytes()[self.plain_end..].as_chunks::<32>();
        for block in blocks {
            if self.plain_end > offset.saturating_add(LOOK_AHEAD) {
                return true;
            } else if !block.iter().fold(true, |all, byte| all & is_plain(byte)) {
                break;
            }
            self.plain_end += block.len();
        }
        let rest = &self.whole.text.as_bytes()[self.plain_end..];
        self.plain_end += rest.iter().take_while(|byte| is_plain(byte)).count();
        offset <= self.plain_end
    }

    fn move_to(&mut self, offset: usize) -> Place {
        let text = self.whole.text;
        let offset =
            (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let between = &text[self.offset.min(offset)..self.offset.max(offset)];
        let lines = between.bytes().filter(|&byte| byte == b'\n').count();
        let (line, column) = (self.place.line(), self.place.column());
        let column_from_start = || match text[..offset].rsplit_once('\n') {
            Some((_, before)) => before.chars().count() + 1,
            None => self.whole.place.column() + text[..offset].chars().count(),
        };
        self.place = match (offset >= self.offset, lines) {
            (true, 0) => Place::new(line, column + between.chars().count()),
            (false, 0) => Place::new(line, column - between.chars().count()),
            (true, _) => Place::new(line + lines, column_from_start()),
            (false, _) => Place::new(line - lines, column_from_start()),
        };
        (self.offset, self.plain_end) = (offset, offset);
        self.place
    }

    #[inline]
    pub(crate) fn piece(&mut self, range: Range<usize>) -> Piece<'a> {
        Piece {
            place: self.place(range.start),
            text: self.whole.text.get(range).unwrap_or_default(),
        }
    }

    /// Where `part`, which is borrowed from the whole text, lies in it.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.whole.text.as_ptr().addr());
        start..start + part.len()
    }

    /// The piece for `part`, which is borrowed from the whole text.
    pub(crate) fn piece_of(&mut self, part: &str) -> Piece<'a> {
        self.piece(self.span_of(part))
    }
}

/// The start of a line of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    offset: usize,
    pub(crate) number: usize,
}

impl Cursor {
    pub(crate) const START: Self = Self { offset: 0, number: 1 };

    /// The line here, without its end, and the start of the next.
    pub(crate) fn line(self, text: &str) -> Option<(&str, Self)> {
        let rest = text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |end| end + 1);
        let next = Self { offset: self.offset + length, number: self.number + 1 };
        Some((rest[..length].trim_end_matches(['\r', '\n']), next))
    }

    /// Each line from here on, and the start of the one after it.
    pub(crate) fn lines(self, text: &str) -> impl Iterator<Item = (&str, Self)> + Clone {
        std::iter::successors(self.line(text), move |&(_, next)| next.line(text))
    }

    /// The lines from here up to `end`.
    pub(crate) fn up_to(self, end: Self, text: &str) -> Piece<'_> {
        Piece::at_line(&text[self.offset..end.offset], self.number)
    }
}
