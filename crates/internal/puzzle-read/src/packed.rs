//! Finding a board among the fields of a line, where its cells are written with no gaps.

use std::ops::Range;

use crate::small_boards::small_board;

/// The cells of the smallest board.
const MIN_CELLS: usize = 16;

/// What stands between the fields of a line.
#[inline]
pub(crate) fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' | b'\'' | b'(' | b')')
}

/// Where the fields of a line are, up to any comment. `#7` is a label and starts none.
fn fields(line: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let starts_comment = |&at: &usize| !line.get(at + 1).is_some_and(u8::is_ascii_digit);
    let line = &line[..memchr::memchr_iter(b'#', line).find(starts_comment).unwrap_or(line.len())];
    let mut start = 0;
    let ranges = line.split(|&byte| is_gap(byte)).map(move |field| {
        start += field.len() + 1;
        start - field.len() - 1..start - 1
    });
    ranges.filter(|range| !range.is_empty())
}

/// How surely a field has blanks: 2 for marks that are never symbols, 1 for zeros.
fn blankness(field: &[u8]) -> u8 {
    let has = |blanks: &[u8]| field.iter().any(|byte| blanks.contains(byte));
    if has(b".-*_") { 2 } else { u8::from(has(b"0xX?")) }
}

/// Where the puzzle is on a line whose cells are written with no gaps.
#[derive(Clone, Debug)]
pub(crate) enum Packed {
    /// In this field.
    At(Range<usize>),
    /// In this field, and another follows that is no less a puzzle.
    Twice(Range<usize>),
}

/// The field of a plain 9×9 on a line that has no room for a second long one. Most lines with an
/// id or a rating are such, and this finds it several times faster than ranking the fields.
fn lone_nine(line: &[u8]) -> Option<Range<usize>> {
    let latest_start = line.len().checked_sub(81).filter(|&spare| spare < 64)?;
    let start =
        line[..latest_start].iter().rposition(|&byte| is_gap(byte)).map_or(0, |gap| gap + 1);
    let (cells, after) = line[start..].split_first_chunk::<81>()?;
    let is_plain =
        cells.iter().fold(true, |all, &cell| all & (cell.is_ascii_digit() | (cell == b'.')));
    let is_field = after.first().is_none_or(|&byte| is_gap(byte)) && !line[..start].contains(&b'#');
    (is_plain && is_field).then_some(start..start + 81)
}

/// The fields of two 9×9 boards side by side, on a line that has no room for a third long one.
pub(crate) fn two_nines(line: &[u8]) -> Option<[&[u8; 81]; 2]> {
    let latest_start = line.len().checked_sub(2 * 81 + 1).filter(|&spare| spare < 64)?;
    let start =
        line[..latest_start].iter().rposition(|&byte| is_gap(byte)).map_or(0, |gap| gap + 1);
    let (one, rest) = line[start..].split_first_chunk()?;
    let (other, after) = rest[1..].split_first_chunk()?;
    let are_fields = is_gap(rest[0]) && after.first().is_none_or(|&byte| is_gap(byte));
    (are_fields && !line[..start].contains(&b'#')).then_some([one, other])
}

/// Finds the puzzle among the longest fields. A damaged one is found too, and not its solution.
pub(crate) fn find_packed(line: &[u8]) -> Option<Packed> {
    if let Some(field) = lone_nine(line) {
        return Some(Packed::At(field));
    }
    let is_cells = |field: &Range<usize>| {
        field.len() >= MIN_CELLS
            && !line[field.clone()].iter().any(|byte| matches!(byte, b'/' | b'=' | b'+'))
    };
    let candidates = fields(line).filter(is_cells);
    let mut rest = candidates.clone();
    let first = rest.next()?;
    if rest.clone().next().is_none() {
        return Some(Packed::At(first));
    }
    let (longest, count, total) = rest
        .fold((first.len(), 1, first.len()), |(longest, count, total), field| {
            (longest.max(field.len()), count + 1, total + field.len())
        });
    let is_rows =
        count > 2 && longest * count == total && total.isqrt().pow(2) == total && longest < 81;
    if is_rows {
        return None;
    }
    let long = candidates.filter(|field| 5 * field.len() >= 4 * longest);
    let rank = |field: &Range<usize>| blankness(&line[field.clone()]);
    let best = long.clone().min_by_key(|field| std::cmp::Reverse(rank(field)))?;
    let has_blanks = rank(&best) == 2 || (rank(&best) == 1 && best.len() == 81);
    let twin = long
        .filter(|field| *field != best)
        .find(|field| field.len() == best.len() && rank(field) == rank(&best));
    Some(match twin {
        Some(twin) if has_blanks && best.len() >= 81 => Packed::Twice(twin),
        _ => Packed::At(best),
    })
}

/// Another field as long as the puzzle and with fewer kinds of blank, unless it could be an id.
pub(crate) fn find_solution(line: &str, puzzle: &Range<usize>) -> Option<Range<usize>> {
    let rank = |field: &Range<usize>| blankness(&line.as_bytes()[field.clone()]);
    let is_board =
        |field: &Range<usize>| field.len() >= 81 || small_board(&line[field.clone()]).is_some();
    let mut others = fields(line.as_bytes()).filter(|field| field != puzzle);
    others
        .find(|field| field.len() == puzzle.len() && rank(field) < rank(puzzle) && is_board(field))
}
