//! Where a Sudoku ends: its rows join, across empty lines, until they are square.
//!
//! A board with a row too many or too few stays together as one faulty entry, so that it never
//! shifts the boards after it.

use grid_core::ParseError;
use grid_core::text::{GridText, Place};
use sudoku_family::exports::BoxShape;
use sudoku_family::row_length;

use crate::options::Shape::SymbolSquare;
use crate::page::{Page, Paragraph};
use crate::roles::{self, Role};
use crate::source::Cursor;
use crate::words::{is_aside, words};

/// The rows that are looked at to learn a board's side: those of the smallest board.
const SAMPLE_ROWS: usize = 4;

/// A drawing has fewer lines than this for each row, even with every cell ruled.
const LINES_PER_ROW: usize = 4;

/// Cuts boards from a page.
#[derive(Default)]
pub(crate) struct Squares {
    /// The paragraph of several boards that is being cut up, if one is.
    stack: Option<Stack>,
}

/// Several boards with no title or empty line between them.
#[derive(Clone, Copy)]
struct Stack {
    end: Cursor,
    /// Whether a row of empty fields follows each board, as in a spreadsheet.
    is_spaced: bool,
}

impl Squares {
    /// The lines of the board at `start`, and where to go on after it.
    pub(crate) fn cut(
        &mut self,
        page: &Page,
        start: Cursor,
    ) -> (Result<Paragraph, ParseError>, Cursor) {
        let side = row_length(&marks(page, rows_from(page, start, SAMPLE_ROWS)));
        if !(SAMPLE_ROWS..=BoxShape::MAX_SIDE).contains(&side) {
            let whole = rows_from(page, start, usize::MAX);
            return (Ok(whole), whole.end);
        }
        let mut board = rows_from(page, start, 2 * side);
        let grid = marks(page, board);
        let mut found = grid.rows().len();
        if found >= 2 * side {
            return self.cut_from_stack(page, start, &grid, side);
        }
        while (1..side).contains(&found)
            && let Some(longer) = joined(page, board, found, side)
        {
            board = longer;
            found = marks(page, board).rows().len();
        }
        (Ok(board), board.end)
    }

    fn cut_from_stack(
        &mut self,
        page: &Page,
        start: Cursor,
        grid: &GridText,
        side: usize,
    ) -> (Result<Paragraph, ParseError>, Cursor) {
        let stack = match self.stack.filter(|stack| start.number < stack.end.number) {
            Some(stack) => stack,
            None => {
                let whole = rows_from(page, start, usize::MAX);
                match survey(page, whole, side) {
                    Ok(stack) => *self.stack.insert(stack),
                    Err(error) => return (Err(error), whole.end),
                }
            }
        };
        let last_row = grid.rows().nth(side - 1).and_then(|mut row| row.next());
        let last_line = last_row.map_or(start.number, |mark| mark.place().line());
        let after = |line: usize| {
            let mut starts = start.lines(&page.text).map(|(_, next)| next);
            starts.find(|next| next.number > line).unwrap_or(stack.end)
        };
        let board = Paragraph { start, end: after(last_line), rows: side };
        (Ok(board), after(last_line + usize::from(stack.is_spaced)))
    }
}

/// How a paragraph divides into boards. If it does not, nobody can tell where a row is missing.
fn survey(page: &Page, whole: Paragraph, side: usize) -> Result<Stack, ParseError> {
    let lines = whole.start.lines(&page.text).map(|(line, _)| line).take(whole.line_count());
    let mut gaps = lines.clone().skip(side).step_by(side + 1);
    let is_spaced = (whole.line_count() + 1).is_multiple_of(side + 1)
        && gaps.all(|line| words(line).next().is_none());
    let may_be_row = |line: &&str| {
        roles::role(line, SymbolSquare) == Role::Drawing && !line.contains(['+', '=', '─', '═'])
    };
    let doubtful = lines.filter(may_be_row).count();
    if is_spaced || whole.rows.next_multiple_of(side) <= whole.rows + doubtful {
        return Ok(Stack { end: whole.end, is_spaced });
    }
    let message = format!(
        "{} rows follow with nothing between them, and do not divide into boards of {side}",
        whole.rows
    );
    Err(ParseError::new(Place::new(whole.start.number, 1), message))
}

/// The board together with the paragraph after it, if that can be more of its rows.
fn joined(page: &Page, board: Paragraph, found: usize, side: usize) -> Option<Paragraph> {
    let gap = board.end.lines(&page.text).take_while(|(line, _)| is_aside(line));
    let more = rows_from(page, gap.take(LINES_PER_ROW).last()?.1, side);
    let is_lone_rule = || board.rows == 0 && found == 1 && row_length(&marks(page, more)) != side;
    let is_short = board.line_count() < 2 * LINES_PER_ROW * side;
    let fits = more.line_count() > 0 && found + more.rows <= side && is_short && !is_lone_rule();
    fits.then_some(Paragraph { start: board.start, end: more.end, rows: board.rows + more.rows })
}

/// Up to `max_rows` rows from `start`, with the ruled lines among them.
fn rows_from(page: &Page, start: Cursor, max_rows: usize) -> Paragraph {
    page.paragraph(start, |role, so_far| {
        let has_room =
            so_far.rows < max_rows && so_far.line_count() < max_rows.saturating_mul(LINES_PER_ROW);
        matches!(role, Role::Row | Role::Drawing) && has_room
    })
}

/// The marks of a paragraph, or none if there are too many. That is reported when it is read.
fn marks(page: &Page, paragraph: Paragraph) -> GridText {
    page.grid(paragraph).unwrap_or_default()
}
