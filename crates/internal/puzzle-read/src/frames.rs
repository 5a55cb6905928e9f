//! Rewriting the rarer frames and marks of plain text as the usual ones, each in its own column.

use std::borrow::Cow;

use crate::options::{Options, Shape};
use crate::words::words;

/// The text as the readers of grids expect it.
pub(crate) fn simplify<'a>(text: &'a str, options: &Options) -> Cow<'a, str> {
    if !options.marks.has_syntax() && memchr::memchr3(b'#', b'[', b':', text.as_bytes()).is_none() {
        return text.into();
    }
    let mut simple = String::with_capacity(text.len());
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    for paragraph in lines.chunk_by(|a, b| has_prose(a) == has_prose(b) && !b.trim().is_empty()) {
        let hole_width =
            (options.kind.shape == Shape::NumberGrid).then(|| hole_width(paragraph)).flatten();
        paragraph.iter().for_each(|line| simple += &simplify_line(line, hole_width, options));
    }
    simple.into()
}

fn has_prose(line: &str) -> bool {
    line.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'x' | 'X'))
}

/// The cells in a row, if `#` may be a hole here. Rows that are all commented out have no holes.
fn hole_width(paragraph: &[&str]) -> Option<usize> {
    let rows = paragraph.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let plain =
        rows.clone().filter(|line| !line.starts_with('#')).max_by_key(|line| words(line).count());
    let is_walled =
        rows.clone().filter(|line| line.starts_with('#')).all(|line| line.ends_with('#'));
    let widest = rows.clone().map(|line| words(line).count()).max();
    if is_walled && rows.count() > 2 { widest } else { plain.map(|line| words(line).count()) }
        .filter(|&width| width > 2)
}

fn simplify_line<'a>(line: &'a str, hole_width: Option<usize>, options: &Options) -> Cow<'a, str> {
    let cells = line.trim();
    let is_comment = cells.strip_prefix(['#', '%']).is_some_and(|rest| {
        rest.starts_with(' ')
            && rest.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 3)
    });
    if options.marks.has_syntax() && !is_comment {
        return line
            .chars()
            .map(|mark| options.marks.stand_in(mark).unwrap_or(mark))
            .collect::<String>()
            .into();
    }
    if cells.starts_with('[') && has_bracketed_cells(cells) {
        return line.replace(['[', ']'], " ").into();
    }
    // `#7` after the cells numbers the puzzle.
    if let Some((before, number)) = line.rsplit_once('#')
        && number.trim_end().bytes().all(|byte| byte.is_ascii_digit())
        && number.starts_with(|digit: char| digit.is_ascii_digit())
        && !has_prose(before)
        && !before.trim().is_empty()
    {
        return format!("{before}{}", &number[number.trim_end().len()..]).into();
    }
    let count = words(cells).count();
    let is_framed = cells.starts_with('#')
        && cells.ends_with('#')
        && cells.matches('#').count() > 2
        && words(&cells.replace('#', " ")).map(str::len).sum::<usize>() >= 6
        && count > 2
        && !cells.starts_with("##");
    match options.kind.shape {
        _ if has_prose(line) => line.into(),
        Shape::NumberGrid
            if hole_width == Some(count)
                && words(cells)
                    .all(|word| !word.contains('#') || word.trim_matches('#').is_empty()) =>
        {
            line.replace('#', "x").into()
        }
        Shape::SymbolSquare if is_framed => line.replace('#', "|").into(),
        _ if count > 4 && cells.contains(" : ") && cells.len() < 200 => {
            line.replace(':', "|").into()
        }
        _ => line.into(),
    }
}

/// Whether each cell of a line has brackets of its own, as in `[ 1][??][12]`.
pub(crate) fn has_bracketed_cells(line: &str) -> bool {
    let mut cells =
        line.trim().split_terminator(']').map(|cell| cell.trim_start().strip_prefix('['));
    cells.clone().count() > 1
        && cells.all(|cell| {
            cell.is_some_and(|cell| {
                cell.trim().len() <= 4 && !cell.trim().contains([',', ' ', '['])
            })
        })
}
