//! Squares from text and as text.

use std::collections::BTreeSet;
use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use grid_core::text::{GridText, Mark};
use grid_core::{Grid, ParseError};

use crate::lines::Lines;
use crate::square::{NUMBER_LIMIT, validate_number};
use crate::{BoardError, MagicSquare, Numbers, Options, Variant};

/// An error quotes this many characters of a mark at most.
const MAX_QUOTED: usize = 40;

/// Reads a number. A typeset minus sign is a minus, and `4.0` is 4.
fn parse_number(text: &str) -> Result<i64, String> {
    let number = text.parse().or_else(|_| parse_unusual(text))?;
    validate_number(&number).map(|()| number).map_err(|error| error.to_string())
}

fn refuse_fraction(text: &str) -> String {
    format!(
        "`{text}` is a fraction, and a magic square takes whole numbers only: multiply every \
         number and the sum by a common denominator, and divide the answer by it"
    )
}

fn parse_unusual(text: &str) -> Result<i64, String> {
    let mut quote: String = text.chars().take(MAX_QUOTED).collect();
    if quote.len() < text.len() {
        quote.push('…');
    }
    let plain = text.replace(['−', '–'], "-");
    let whole = match plain.split_once('.') {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
        _ => &plain,
    };
    let divides = |mark| matches!(mark, '.' | ',' | '/' | '⁄' | '¼'..='¾' | '⅐'..='⅞');
    let numeric = |mark: char| mark.is_numeric() || divides(mark) || matches!(mark, '-' | '+');
    let is_fraction =
        plain.chars().all(numeric) && plain.contains(divides) && plain.contains(char::is_numeric);
    whole.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            format!("{quote} is too large: {NUMBER_LIMIT}")
        }
        _ if is_fraction => refuse_fraction(&quote),
        _ => format!("`{quote}` is not a whole number"),
    })
}

impl MagicSquare {
    /// Reads a square. `0` and `-1` are blanks unless they are among the square's numbers, or
    /// the other cells show that they were meant as numbers.
    pub fn from_text(text: &GridText, options: &Options) -> Result<Self, ParseError> {
        let order = text.rows().len();
        if order > Self::MAX_ORDER {
            return Err(ParseError::new(text.place(), BoardError::Order(order).to_string()));
        }
        let mut grid =
            text.to_grid(read_cell).map_err(|error| cut_fraction(text).unwrap_or(error))?;
        if let Some(mark) = number_for_blank(&grid, options.numbers()) {
            grid.cells_mut().iter_mut().filter(|cell| **cell == Some(mark)).for_each(|c| *c = None);
        }
        Self::from_grid(grid).and_then(|square| square.with_options(options)).map_err(|error| {
            cut_fraction(text).unwrap_or_else(|| ParseError::new(text.place(), error.to_string()))
        })
    }
}

fn read_cell(mark: Mark<'_>) -> Result<Option<i64>, ParseError> {
    if mark.is_blank() {
        return Ok(None);
    }
    parse_number(mark.text()).map(Some).map_err(|error| mark.error(error))
}

/// A `/` ends a row, so `1/2` leaves a misshapen grid. This names the real fault: two numbers
/// with nothing but the `/` between them, in text that is not simply a square on one line.
fn cut_fraction(text: &GridText) -> Option<ParseError> {
    let ends = text.rows().filter_map(|row| row.last());
    let starts = text.rows().skip(1).filter_map(|mut row| row.next());
    let is_cut = |(above, below): &(Mark, Mark)| {
        let (from, to) = (above.place(), below.place());
        from.line() == to.line()
            && from.column() + above.text().chars().count() + 1 == to.column()
            && [above, below].iter().all(|mark| parse_number(mark.text()).is_ok())
    };
    let (cuts, row_ends): (Vec<_>, Vec<_>) = ends.zip(starts).partition(is_cut);
    let (above, below) = cuts.first().filter(|_| !row_ends.is_empty())?;
    let fraction = format!("{}/{}", above.text(), below.text());
    Some(above.error(refuse_fraction(&fraction)))
}

/// The number that stands for a blank in this grid, if one does. Where the grid has other
/// numbers that are out of place below 1, or its lines agree as they stand, it is a square of
/// other numbers, and reading one of them as a blank would change the puzzle.
fn number_for_blank(grid: &Grid<Option<i64>>, numbers: &Numbers) -> Option<i64> {
    let (order, cells) = (grid.row_count(), grid.cells());
    let is_stray = |number: &&i64| match numbers {
        Numbers::Normal => **number <= 0,
        Numbers::List(_) => matches!(number, 0 | -1),
        Numbers::Any => false,
    };
    let mut strays: BTreeSet<i64> = BTreeSet::new();
    strays.extend(cells.iter().flatten().filter(is_stray));
    if let Numbers::List(list) = numbers {
        strays.retain(|stray| !list.contains(stray));
    }
    let mark = strays.pop_first().filter(|_| strays.is_empty())?;
    if !grid.is_full() || order != grid.column_count() {
        return (mark == 0).then_some(mark);
    }
    let agrees = Lines::new(order, Variant::Semi).tally(cells).shared_total().is_some();
    let is_rare = cells.iter().filter(|&&cell| cell == Some(mark)).count() < order;
    (mark >= -1 && !(agrees && is_rare)).then_some(mark)
}

/// Reads a standard square of 1 to n².
impl FromStr for MagicSquare {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_text(&text.parse()?, &Options::new())
    }
}

/// Aligned rows with `.` for a blank; `{:#}` puts them on one line, with `/` between rows.
impl fmt::Display for MagicSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.cells().iter().flatten();
        let (width, between_rows) = if f.alternate() {
            (0, " / ")
        } else {
            let extremes = [numbers.clone().min(), numbers.max()].into_iter().flatten();
            (extremes.map(|number| number.to_string().len()).max().unwrap_or(0), "\n")
        };
        let mut digits = itoa::Buffer::new();
        let mut line = String::new();
        for (index, row) in self.grid().rows().enumerate() {
            line.clear();
            line.push_str(if index == 0 { "" } else { between_rows });
            for cell in row {
                let label = cell.map_or(".", |number| digits.format(number));
                line.extend(std::iter::repeat_n(' ', width.saturating_sub(label.len())));
                line.push_str(label);
                line.push(' ');
            }
            f.write_str(&line[..line.len() - 1])?;
        }
        Ok(())
    }
}
