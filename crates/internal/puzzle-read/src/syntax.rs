//! Telling the syntax of a document by its first lines.

use crate::options::Options;
use crate::{lists, opensudoku, puzzle_file};

/// How many lines are searched for a key of the puzzle file, when the name does not say TOML.
pub(crate) const LINES_SEARCHED: usize = 8;

pub(crate) fn is_toml_extension(extension: Option<&str>) -> bool {
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Whether these first lines have brackets, tags or frames, which cannot be read by the line.
pub(crate) fn is_structured(lines: &[&str], options: &Options) -> bool {
    let starts = |first: &&str| first.trim_start().starts_with('{') || opensudoku::starts(first);
    let has_frame = lines.iter().any(|line| line.trim_start().starts_with('┌'));
    lines.first().is_some_and(starts) || has_frame || is_toml(lines, options) || is_list(lines)
}

pub(crate) fn is_toml(lines: &[&str], options: &Options) -> bool {
    let is_start = |first: &&str| first.contains('=') || first.trim_start().starts_with('[');
    lines.first().is_some_and(is_start)
        && lines.iter().take(LINES_SEARCHED).any(|line| puzzle_file::is_key_line(line, options))
}

pub(crate) fn is_list(lines: &[&str]) -> bool {
    let mut code = lines
        .iter()
        .copied()
        .skip_while(|line| line.starts_with("import ") || line.starts_with("from "));
    code.next().is_some_and(|first| lists::starts(first, code.next()))
}
