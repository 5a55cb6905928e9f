//! The words and numbers in a piece of plain text.

use crate::qqwing;

/// The marks of a line.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |gap: char| {
        gap.is_whitespace() || matches!(gap, ',' | ';' | '"' | '|' | '!' | '│' | '┃' | '║')
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// The characters in the marks of a line.
pub(crate) fn length(line: &str) -> usize {
    words(line).map(|word| word.chars().count()).sum()
}

/// Whether the line is a comment, by any of the usual signs, or a Markdown fence.
#[inline]
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// Whether the line is empty, a comment or one of qqwing's remarks.
pub(crate) fn is_aside(line: &str) -> bool {
    line.trim().is_empty()
        || is_comment(line.as_bytes())
        || qqwing::is_remark(line.trim().as_bytes())
}

/// The numbers in `9`, `[5, 8]` or `2x3`.
pub(crate) fn integers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    let is_gap =
        |gap: char| gap.is_whitespace() || matches!(gap, '[' | ']' | ',' | 'x' | 'X' | '×');
    text.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// A little of the user's text, safe to put in a message.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", text.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}

/// Whether a field is a number, a name or a sentence, and not the cells of a Sudoku.
pub(crate) fn is_label(field: &str) -> bool {
    let is_word = |word: &&str| {
        (2..16).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_lowercase() && byte != b'x')
    };
    (field.len() < 16 && !field.contains('/'))
        || (field.len() < 81 && field.split(' ').filter(is_word).count() > 1)
}

/// Whether a string in a list is too long for one cell, and so holds a row.
pub(crate) fn holds_row(string: &str) -> bool {
    string.trim().len() >= 4 || string.trim().contains(' ')
}
