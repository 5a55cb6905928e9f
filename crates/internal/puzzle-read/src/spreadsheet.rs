//! What a spreadsheet does to a puzzle of digits, which it takes for a number.

use grid_core::ParseError;
use grid_core::text::{GridText, Mark};

use crate::words::quote;

/// The digits of a number that a spreadsheet keeps.
const PRECISION: usize = 15;

/// More blanks than this at the start of a puzzle are rare, and a line that lacks them was cut.
const MAX_LOST_ZEROS: usize = 27;

const REMEDY: &str = "import the column as text, or write the blanks as dots";

/// Refuses a Sudoku that has been rounded, or has lost its leading zeros.
pub(crate) fn check_number(grid: &GridText) -> Result<(), ParseError> {
    if let Some(mark) = grid.marks().take(4).find(|mark| is_rounded(mark.text())) {
        let number = quote(mark.text());
        let message =
            format!("a spreadsheet has rounded this puzzle to the number {number}; {REMEDY}");
        return Err(mark.error(message));
    }
    let is_number = |mark: &Mark| {
        mark.text().bytes().all(|byte| byte.is_ascii_digit()) && !mark.text().starts_with('0')
    };
    let Some(mark) = grid.marks().next().filter(|_| grid.marks().len() == 1) else { return Ok(()) };
    let (digits, length) = (mark.text(), mark.text().len());
    let is_eight_by_eight = length == 64 && !digits.contains('9');
    if !(81 - MAX_LOST_ZEROS..81).contains(&length)
        || is_eight_by_eight
        || !is_number(&mark)
        || !digits.contains('0')
    {
        return Ok(());
    }
    let cause = match digits.trim_end_matches('0').len() {
        ..=PRECISION => "a spreadsheet has rounded it",
        _ => "a spreadsheet may have dropped its leading zeros",
    };
    let last = mark.characters().last().unwrap_or(mark);
    Err(last.error(format!("{length} cells, 81 needed; {cause}: {REMEDY}")))
}

/// Whether it is a number such as `4.3E+78`. A decimal comma leaves only `3E+78` of that.
pub(crate) fn is_rounded(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
        (exponent.starts_with('+') || digits.find('.') == Some(1))
            && text.len() <= 2 * PRECISION
            && digits.replace(',', ".").parse::<f64>().is_ok()
            && exponent.parse().is_ok_and(|exponent: usize| exponent >= 10)
    })
}
