//! Boards, counts and strings as bytes, written straight into the output.

use grid_core::{Count, Marks};
use puzzle_draw::labels::{Labels, write_number};
use puzzle_draw::words::is_control;

use crate::board::{DynPuzzle, LineForm};

/// A board on one line.
pub(super) fn write_line(board: &dyn DynPuzzle, out: &mut Vec<u8>) {
    let diagram = board.diagram();
    let labels = Labels::new(&diagram);
    let (rows, columns) = board.size();
    let is_spaced = !labels.are_symbols();
    let has_rows = board.line_form() == LineForm::Rows;
    for row in 0..rows {
        if row > 0 && has_rows {
            out.extend_from_slice(b" /");
        }
        for cell in row * columns..(row + 1) * columns {
            if cell > 0 && is_spaced {
                out.push(b' ');
            }
            labels.write(cell, out);
        }
    }
}

/// What follows a solution on its line, if it was asked whether it is `unique`.
pub(super) fn verdict(unique: Option<bool>) -> &'static [u8] {
    match unique {
        None => b"",
        Some(true) => b" # unique",
        Some(false) => b" # ambiguous",
    }
}

/// The candidates of each cell on one line, with `/` between rows. Symbols are run together, and
/// numbers have commas between them.
pub(super) fn write_candidates(board: &dyn DynPuzzle, candidates: &Marks<i64>, out: &mut Vec<u8>) {
    let look = board.look();
    let symbols = look.alphabet().filter(|alphabet| alphabet.is_single_character());
    let word = |cell: usize| match (candidates.get(board.position(cell)), look.alphabet()) {
        (None, _) => "x".to_owned(),
        (Some(values), alphabet) => {
            let name = |&value: &i64| match alphabet {
                Some(alphabet) => alphabet.symbol(value as u32).to_string(),
                None => value.to_string(),
            };
            values.iter().map(name).collect::<Vec<_>>().join(if symbols.is_some() {
                ""
            } else {
                ","
            })
        }
    };
    let words: Vec<_> = (0..board.cell_count()).map(word).collect();
    let rows: Vec<_> = words.chunks(board.size().1).map(|row| row.join(" ")).collect();
    out.extend(rows.join(" / ").bytes());
}

/// A board as JSON: rows of integers, with `null` for a cell that holds none.
pub(super) fn write_rows(
    (rows, columns): (usize, usize),
    value: impl Fn(usize) -> Option<i64>,
    out: &mut Vec<u8>,
) {
    out.push(b'[');
    for row in 0..rows {
        out.push(b'[');
        for cell in row * columns..(row + 1) * columns {
            match value(cell) {
                Some(value) => write_number(value, out),
                None => out.extend_from_slice(b"null"),
            }
            out.push(b',');
        }
        close(b']', out);
        out.push(b',');
    }
    close(b']', out);
}

/// Ends a list whose items each had a comma after them.
pub(super) fn close(bracket: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

/// A full 9×9 board on one line, and the byte `after` it. With every length fixed, this compiles
/// to five vector operations, or to ten on words in a build for size.
#[inline(always)]
pub(super) fn write_digits(values: &[u8; 81], after: u8, out: &mut Vec<u8>) {
    let mut line = [after; 82];
    for (digits, values) in line.as_chunks_mut::<8>().0.iter_mut().zip(values.as_chunks::<8>().0) {
        *digits = (u64::from_ne_bytes(*values) | u64::from_ne_bytes([b'0'; 8])).to_ne_bytes();
    }
    line[80] = values[80] + b'0';
    out.extend_from_slice(&line);
}

/// The number of a count, whether exact or not, or `endless`.
#[inline]
pub(super) fn write_count(count: &Count, out: &mut Vec<u8>) {
    match count.to_u64() {
        Some(number @ ..10) => out.push(b'0' + number as u8),
        Some(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        None => out.extend(count.to_digits().as_deref().unwrap_or("endless").bytes()),
    }
}

/// Writes `text` as a string that both JSON and TOML read, with no control character left raw.
pub(super) fn write_quoted(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        out.extend_from_slice(text.as_bytes());
    } else {
        for character in text.chars() {
            match character {
                '"' | '\\' => out.extend([b'\\', character as u8]),
                _ if is_control(character) => {
                    out.extend(format!("\\u{:04x}", character as u32).bytes())
                }
                _ => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_never_stay_raw() {
        let (text, mut quoted) = ("a\u{1b}[2J\u{9b}\u{202e}\"é\\", Vec::new());
        write_quoted(text, &mut quoted);
        assert!(!std::str::from_utf8(&quoted).unwrap().contains(is_control));
        assert_eq!(serde_json::from_slice::<String>(&quoted).unwrap(), text);
    }
}
