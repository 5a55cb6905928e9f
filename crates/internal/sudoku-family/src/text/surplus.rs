//! Rows and columns that are no part of the board: ruled lines written with the blank's own
//! character, coordinates, and the margins of a spreadsheet.

use std::ops::Range;

use grid_core::text::{Mark, Setting};
use grid_core::{Alphabet, ParseError};

/// Removes what is surplus, wherever there is only one way to. Returns the length of a row.
pub(super) fn remove(
    rows: &mut Vec<Vec<Mark>>,
    length: usize,
    expected: Option<usize>,
) -> Result<usize, ParseError> {
    let length = drop_coordinates(rows, length);
    drop_ruled_lines(rows, length);
    if rows.iter().any(|row| row.len() != length) {
        return Ok(length);
    }
    let is_void = |mark: &Mark| mark.text().is_empty();
    let is_void_row = |row: usize| rows[row].iter().all(is_void);
    let is_void_column = |column: usize| rows.iter().all(|row| is_void(&row[column]));
    let side = expected.unwrap_or(length.min(rows.len()));
    let kept = without_margins(rows.len(), side, is_void_row).zip(without_margins(
        length,
        side,
        is_void_column,
    ));
    let Some((kept_rows, kept_columns)) = kept else { return Ok(length) };

    let is_digit = |mark: &Mark| matches!(mark.text().as_bytes(), [] | [b'1'..=b'9']);
    let has_margins = || {
        (is_void_row(0) || is_void_row(side - 1)) && (is_void_column(0) || is_void_column(side - 1))
    };
    if expected.is_none() && side == 10 && has_margins() && rows.iter().flatten().all(is_digit) {
        let message = "this is a 10×10 board, or a 9×9 one with an empty row and column beside it";
        return Err(rows[0][0].error(message).settled_by(Setting::Size));
    }
    if (rows.len(), length) != (side, side) {
        *rows = rows[kept_rows].iter().map(|row| row[kept_columns.clone()].to_vec()).collect();
    }
    Ok(side)
}

/// Removes a first row that numbers or names the columns, and a first column that does the rows.
fn drop_coordinates(rows: &mut Vec<Vec<Mark>>, length: usize) -> usize {
    let Some((top, body)) = rows.split_first().filter(|(_, body)| body.len() >= 4) else {
        return length;
    };
    let side = body.len();
    let labels = &top[usize::from(top[0].text().is_empty())..];
    let is_name = |mark: &Mark| {
        matches!(mark.text().as_bytes(), [b'A'..=b'Z' | b'a'..=b't', .., b'0'..=b'9'])
    };
    if top.len() == side && length == side && top.iter().all(is_name) {
        rows.remove(0);
        return length;
    }
    let Some(first) = counts_from(labels.iter().copied()).filter(|_| labels.len() == side) else {
        return length;
    };
    if length == side + 1
        && body.iter().all(|row| row.len() > 1)
        && counts_from(body.iter().map(|row| row[0])).is_some()
    {
        rows.remove(0);
        rows.iter_mut().for_each(|row| *row = row.split_off(1));
        return side;
    }
    // Alone, `1 2 3 …` is as likely to be a row of the board, and so is any run of its symbols.
    if length == side
        && first != "1"
        && side <= 9
        && body.iter().flatten().any(|mark| mark.text() == "1")
    {
        rows.remove(0);
    }
    length
}

/// The first mark, if the marks are 0, 1, 2 …, or 1, 2, 3 …, or A, B, C ….
fn counts_from<'a>(marks: impl Iterator<Item = Mark<'a>> + Clone) -> Option<&'a str> {
    let first = marks.clone().next()?.text();
    let alphabet = match first {
        "0" => Alphabet::NUMBERS_FROM_ZERO,
        "1" => Alphabet::NUMBERS,
        _ => Alphabet::starting_at('A', 26)?,
    };
    marks.zip(1..).all(|(mark, value)| alphabet.value(mark.text()) == Some(value)).then_some(first)
}

/// The `side` lines out of `count` that are left when empty ones go from the two ends.
fn without_margins(
    count: usize,
    side: usize,
    is_void: impl Fn(usize) -> bool,
) -> Option<Range<usize>> {
    let surplus = count.checked_sub(side).filter(|_| side >= 4)?;
    let before = (0..count).take_while(|&line| is_void(line)).take(surplus).count();
    let after = (0..count).rev().take_while(|&line| is_void(line)).take(surplus).count();
    (before + after == surplus).then_some(before..before + side)
}

/// Removes lines that look like empty rows, if they stand just where rules would.
fn drop_ruled_lines(rows: &mut Vec<Vec<Mark>>, side: usize) {
    if rows.len() <= side {
        return;
    }
    let is_line = |row: &[Mark]| row.iter().all(|mark| matches!(mark.text(), "" | "-" | "*" | "_"));
    for height in (2..=side).filter(|&height| side.is_multiple_of(height)) {
        for frame in [0, 1] {
            let is_rule = |index: usize| (index + 1 - frame).is_multiple_of(height + 1);
            let mut rules = rows.iter().enumerate().filter(|&(index, _)| is_rule(index));
            if rows.len() == side + side / height - 1 + 2 * frame
                && rules.all(|(_, row)| is_line(row))
            {
                let mut indices = 0..;
                rows.retain(|_| indices.next().is_some_and(|index| !is_rule(index)));
                return;
            }
        }
    }
}
