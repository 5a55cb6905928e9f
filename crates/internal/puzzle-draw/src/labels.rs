//! Cells as text, written straight into the output.

use crate::Diagram;

/// Writes a board's cells as its kind writes them.
pub struct Labels<'a> {
    board: &'a Diagram<'a>,
    symbols: Option<Vec<char>>,
    offset: i64,
    /// The blocked cells, in order.
    blocked: Vec<usize>,
}

impl<'a> Labels<'a> {
    /// The labels of `board`.
    pub fn new(board: &'a Diagram<'a>) -> Self {
        let blocked = board.look.blocked().iter().map(|&at| board.index(at)).collect();
        Self { board, symbols: board.symbols(), offset: board.offset(), blocked }
    }

    /// The characters in a cell's label.
    pub fn width(&self, cell: usize) -> usize {
        match self.board.value(cell) {
            Some(value) if self.symbols.is_none() => digits_in(value + self.offset),
            _ => 1,
        }
    }

    /// The characters in the widest label.
    pub fn widest(&self) -> usize {
        (0..self.board.cells.cells().len()).map(|cell| self.width(cell)).max().unwrap_or(1)
    }

    /// Whether each label is one symbol, so that a row needs no spaces.
    pub fn are_symbols(&self) -> bool {
        self.symbols.is_some()
    }

    /// A cell's label.
    pub fn text(&self, cell: usize) -> String {
        let mut bytes = Vec::new();
        self.write(cell, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// A value as the board writes it.
    pub(crate) fn of_value(&self, value: i64) -> String {
        let symbol = || self.symbols.as_ref()?.get(usize::try_from(value).ok()?.checked_sub(1)?);
        symbol().map_or_else(|| (value + self.offset).to_string(), char::to_string)
    }

    /// Writes a cell's label.
    #[inline]
    pub fn write(&self, cell: usize, out: &mut Vec<u8>) {
        match (self.board.value(cell), &self.symbols) {
            (Some(value), Some(symbols)) => write_char(symbols[value as usize - 1], out),
            (Some(value), None) => write_number(value + self.offset, out),
            (None, _) if self.blocked.binary_search(&cell).is_ok() => out.push(b'x'),
            (None, _) => out.push(b'.'),
        }
    }
}

/// Writes a number. Small ones have arms of their own: a copy of unknown length would be most of
/// their cost.
#[inline]
pub fn write_number(number: i64, out: &mut Vec<u8>) {
    let digit = |place: u16| b'0' + (number as u16 / place % 10) as u8;
    match number {
        0..10 => out.push(digit(1)),
        10..100 => out.extend_from_slice(&[digit(10), digit(1)]),
        100..1000 => out.extend_from_slice(&[digit(100), digit(10), digit(1)]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[inline]
pub(crate) fn write_char(character: char, out: &mut Vec<u8>) {
    match character.is_ascii() {
        true => out.push(character as u8),
        false => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
    }
}

/// The characters that a number takes, with its sign.
fn digits_in(number: i64) -> usize {
    usize::from(number < 0) + number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1
}
