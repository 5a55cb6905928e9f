//! Telling a puzzle that is typed in place of a file name from a name that is mistyped.

use std::path::Path;

use puzzle_kit::ReadOptions;

/// Fewer cells than this are more likely a name, such as `2024/01/02`.
const MIN_CELLS: usize = 16;

/// Whether `text`, which names no file, is meant as a puzzle or as a link to one. A damaged puzzle
/// counts, so that its fault is reported and not a missing file.
pub(crate) fn is_puzzle(text: &str) -> bool {
    let is_link = ["https://", "http://", "www."].iter().any(|start| text.starts_with(start));
    let is_extension = |end: &str| {
        (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let is_cell = |mark: char| mark.is_ascii_digit() || ".-_*?xX".contains(mark);
    let cells = text.chars().filter(|&mark| is_cell(mark)).count();
    let has_only_cells =
        text.chars().all(|mark| is_cell(mark) || mark.is_whitespace() || "/,;|#".contains(mark));
    let has_rows = text.contains([' ', ',']) && text.contains(['/', '\n']);
    let is_read = || {
        puzzle_kit::read(text.as_bytes(), &ReadOptions::new())
            .next()
            .is_some_and(|first| first.is_ok())
    };
    let has_extension =
        Path::new(text).extension().and_then(|end| end.to_str()).is_some_and(is_extension);
    is_link
        || (has_only_cells && (cells >= MIN_CELLS || has_rows))
        || (cells >= 4 * MIN_CELLS && !has_extension)
        || text.starts_with(['[', '{']) && text.ends_with([']', '}'])
        || is_read()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_name_is_no_puzzle() {
        for name in ["typo.txt", "2024/01/02", "12", "my puzzles/1.txt", "20240102123456789.csv"] {
            assert!(!is_puzzle(name), "{name}");
        }
        for puzzle in
            ["12..3..22..3..21", "12..3..22..3..213", "1 . / . 3", "2x2:1_2j2c", "https://a.b/c"]
        {
            assert!(is_puzzle(puzzle), "{puzzle}");
        }
    }
}
