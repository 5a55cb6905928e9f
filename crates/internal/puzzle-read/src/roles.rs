//! What a line of a plain text file is for.

use crate::one_line::is_code;
use crate::options::Shape::{self, SymbolSquare};
use crate::packed::{Packed, find_packed};
use crate::small_boards::{BEYOND_ANY_ROW, TWO_WAY_LENGTHS, small_board};
use crate::words::{integers, is_aside, length, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Empty,
    Comment,
    Title,
    /// One or two numbers that may give the size of the board below.
    Sizes,
    /// A ruled line or an empty row: the rows around it tell which.
    Drawing,
    Row,
    /// A whole puzzle.
    Whole,
}

/// Whether the line says that the solution of the puzzle above it follows.
pub(crate) fn is_solution_label(line: &str) -> bool {
    line.trim_matches(['#', ' ', '[', ']', ':']).eq_ignore_ascii_case("solution")
}

/// The role of a line by itself.
pub(crate) fn role(line: &str, shape: Shape) -> Role {
    if is_plainly_a_row(line, shape) {
        return Role::Row;
    }
    let cells = line.split('#').next().unwrap_or_default().trim();
    let is_ink =
        |mark: char| mark.is_alphanumeric() || matches!(mark, '.' | '·' | '/' | ',' | ';' | '?');
    let fewest_slashes = if shape == SymbolSquare { 3 } else { 1 };
    if line.trim().is_empty() {
        if line.matches('\t').count() >= 2 { Role::Drawing } else { Role::Empty }
    } else if is_aside(line) {
        Role::Comment
    } else if !cells.contains(is_ink) || is_cornered_rule(cells) {
        if shape == SymbolSquare && is_spaced_board(words(cells)) {
            Role::Whole
        } else {
            Role::Drawing
        }
    } else if is_code(line)
        || (shape == SymbolSquare && (is_whole_sudoku(cells) || is_numbered_sudoku(line)))
    {
        Role::Whole
    } else if is_sizes(line, shape) {
        Role::Sizes
    } else if is_date(cells)
        || is_assignment(cells)
        || is_numbering(cells)
        || (words(cells).any(is_word) && !is_groups(cells))
    {
        Role::Title
    } else if cells.trim_end_matches('/').matches('/').count() >= fewest_slashes {
        Role::Whole
    } else {
        Role::Row
    }
}

/// The quick answer for the commonest line: digits, dots and spaces, too many for sizes and too
/// few for a whole Sudoku.
fn is_plainly_a_row(line: &str, shape: Shape) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() | (byte == b'.') | (byte == b' ');
    if !line.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        false
    } else if shape == SymbolSquare {
        (5..TWO_WAY_LENGTHS[0]).contains(&line.bytes().filter(|&byte| byte != b' ').count())
    } else {
        line.split_ascii_whitespace().nth(2).is_some()
    }
}

/// The role of a line between its neighbours. What looks like words or a comment may be a row,
/// and a line of dashes with no row beside it may be an empty board.
pub(crate) fn role_among<'a>(
    line: &str,
    neighbours: impl Fn() -> [&'a str; 2],
    shape: Shape,
) -> Role {
    let is_beside = |test: fn(&str, &str) -> bool| {
        neighbours()
            .into_iter()
            .any(|other| words(line).count() == words(other).count() && test(line, other))
    };
    let is_alone = || neighbours().into_iter().all(|other| role(other, SymbolSquare) != Role::Row);
    let is_blanks = || {
        [81, 256].contains(&line.trim().len())
            && line.trim().bytes().all(|byte| b"-*_".contains(&byte))
    };
    match role(line, shape) {
        Role::Title if is_beside(is_row_with_slip) || is_beside(is_row_of_letters) => Role::Row,
        Role::Comment if line.trim_start().starts_with("# ") && is_beside(is_row_with_hash) => {
            Role::Row
        }
        Role::Drawing if shape == SymbolSquare && is_blanks() && is_alone() => Role::Whole,
        role => role,
    }
}

fn is_row_with_slip(line: &str, other: &str) -> bool {
    3 * words(line).filter(|word| is_word(word)).count() <= words(line).count()
        && words(line).count() >= 3
        && !words(other).any(is_word)
}

fn is_row_of_letters(line: &str, other: &str) -> bool {
    let is_as_long = length(line).abs_diff(length(other)) <= usize::from(length(line) >= 12);
    is_in_one_case(line) && is_in_one_case(other) && (is_as_long || words(line).count() >= 9)
}

fn is_row_with_hash(line: &str, other: &str) -> bool {
    words(line).count() >= 3 && ![line, other].iter().any(|line| line.contains(char::is_alphabetic))
}

fn is_in_one_case(line: &str) -> bool {
    line.contains(char::is_lowercase) != line.contains(char::is_uppercase)
        && !line.contains([':', '#'])
}

/// Whether it is a row of letters in equal groups, one for each box.
fn is_groups(line: &str) -> bool {
    let size = words(line).next().map_or(0, str::len);
    words(line).count() >= 4
        && size >= 3
        && words(line).all(|word| word.len() == size)
        && is_in_one_case(line)
}

/// Whether it is prose and not cells. `x` counts for nothing, since it may be a blank.
fn is_word(word: &str) -> bool {
    if !word.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'x' | 'X')) {
        return false;
    }
    let is_row_long = [16, 25, 36].contains(&word.len()) && word.is_ascii() && is_in_one_case(word);
    let stem = word.strip_suffix(['.', '?']).unwrap_or(word);
    let stem = stem.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let is_letters = stem.chars().all(char::is_alphabetic) && stem.chars().nth(1).is_some();
    let mut runs = word.split(|letter: char| !letter.is_lowercase() || letter == 'x');
    let has_syllable = runs.any(|run| run.len() >= 3);
    !is_row_long && (is_letters || has_syllable || word.contains([':', '(', ')', '[', ']', '=']))
}

/// Whether it is a frame such as `.-----.-----.`.
fn is_cornered_rule(line: &str) -> bool {
    line.contains("---") && line.bytes().all(|byte| b".-+:' ".contains(&byte))
}

/// Whether it is `7.`, `12)` or `(3)`.
fn is_numbering(line: &str) -> bool {
    let number = line.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']', ':']);
    number.is_some_and(|number| {
        (number.len() <= 2 || !line.ends_with('.')) && number.parse::<u32>().is_ok()
    })
}

/// Whether it is `n = 9`.
fn is_assignment(line: &str) -> bool {
    line.split_once('=').is_some_and(|(name, value)| {
        name.starts_with(char::is_alphabetic)
            && words(name).count() == 1
            && value.trim().parse::<u32>().is_ok()
    })
}

fn is_date(line: &str) -> bool {
    let parts = line.split(['-', '/']).map(|part| part.parse::<u16>().ok().map(|_| part.len()));
    line.len() == 10 && (parts.clone().eq([4, 2, 2].map(Some)) || parts.eq([2, 2, 4].map(Some)))
}

/// The numbers of a line that may give sizes: `9`, `5 8` or `9x9`.
pub(crate) fn sizes(line: &str) -> Option<Vec<usize>> {
    let line = line.trim();
    let is_bare = line.len() <= 12
        && line.starts_with(|digit| matches!(digit, '1'..='9'))
        && !line.ends_with(['x', 'X']);
    is_bare.then(|| integers(line)).flatten().filter(|sizes| sizes.len() <= 2)
}

fn is_sizes(line: &str, shape: Shape) -> bool {
    // A spreadsheet's row may have one or two givens, and four digits are a row of a 4×4 board.
    let is_fields = line.matches([',', ';', '\t']).count() >= 2;
    !is_fields
        && sizes(line).is_some_and(|sizes| {
            let is_square = matches!(sizes[..], [rows, columns] if rows == columns && rows <= 64);
            let is_spread = line.trim().chars().count() > 5 || line.len() >= 9;
            shape != SymbolSquare
                || (!is_spread
                    && (length(line) < 4 || (is_square && line.trim().chars().count() == 5)))
        })
}

/// Whether a puzzle follows a label such as `Puzzle #7`.
fn is_numbered_sudoku(line: &str) -> bool {
    line.contains('#') && find_packed(line.as_bytes()).is_some() && is_whole_sudoku(line)
}

fn is_whole_sudoku(line: &str) -> bool {
    if line.len() < TWO_WAY_LENGTHS[0] {
        return false;
    }
    match find_packed(line.as_bytes()) {
        Some(Packed::Twice(_)) => true,
        Some(Packed::At(field)) => {
            let (cells, has_notes) =
                (&line[field], words(line).nth(1).is_some() || line.contains(':'));
            cells.chars().count() >= BEYOND_ANY_ROW || (has_notes && small_board(cells).is_some())
        }
        None => is_spaced_board(words(line)) || is_grouped_board(line),
    }
}

/// Whether the marks are as many as a board has, and are not the numbers of a row that long.
pub(crate) fn is_spaced_board<'a>(marks: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count = marks.clone().count();
    let is_large = |mark: &&str| {
        mark.len() > 3 || mark.parse().is_ok_and(|number: usize| number > count.isqrt() + 1)
    };
    // A 9×9 with a field or two beside it is still meant as a board.
    count >= BEYOND_ANY_ROW
        && (count.isqrt().pow(2) == count
            || (count.abs_diff(81) <= 2
                && !marks.clone().any(|mark| mark.contains(['[', '(', '{']))))
        && marks.filter(is_large).take(3).count() < 3
}

/// Whether the line is a whole board in groups of equal length, and not a row of pencil marks.
fn is_grouped_board(line: &str) -> bool {
    let size = words(line).next().map_or(0, str::len);
    let total = words(line).count() * size;
    let is_candidates = words(line).all(|word| word.as_bytes().is_sorted_by(|a, b| a < b));
    size >= 3
        && total >= 81
        && total.isqrt().pow(2) == total
        && words(line).all(|word| word.len() == size)
        && !is_candidates
}
