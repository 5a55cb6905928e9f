//! Where a square board ends: its rows join, across empty lines, until they are square.
//!
//! A board with a row too many or too few stays together as one faulty entry, so that it never
//! shifts the boards after it.

use std::collections::VecDeque;
use std::ops::Range;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};
use sudoku_family::exports::BoxShape;
use sudoku_family::row_length;

use crate::bands::{self, Band};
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
    /// Boards that have been told apart and not yet handed out.
    waiting: VecDeque<Paragraph>,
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
        let board = rows_from(page, start, 2 * side);
        let grid = marks(page, board);
        let found = grid.rows().len();
        if found >= 2 * side {
            return self.cut_from_stack(page, start, &grid, side);
        }
        if (1..side).contains(&found) {
            return self.cut_from_bands(page, start, side);
        }
        (Ok(board), board.end)
    }

    /// The first board of a run of paragraphs that are each less than one.
    pub(crate) fn cut_from_bands(
        &mut self,
        page: &Page,
        start: Cursor,
        side: usize,
    ) -> (Result<Paragraph, ParseError>, Cursor) {
        let (paragraphs, bands) = bands_from(page, start, side);
        let end = paragraphs.last().map_or(start, |last| last.end);
        let Some(boards) = bands::divide(&bands, side) else {
            return (Err(undivided(bands.iter().map(|band| band.rows).sum(), side, start)), end);
        };
        self.queue(&paragraphs, boards);
        let board = self.waiting.pop_front().unwrap_or(Paragraph { start, end, rows: 0 });
        (Ok(board), board.end)
    }

    fn queue(&mut self, paragraphs: &[Paragraph], boards: Vec<Range<usize>>) {
        let join = |bands: Range<usize>| {
            let bands = &paragraphs[bands];
            let rows = bands.iter().map(|band| band.rows).sum();
            Some(Paragraph { start: bands.first()?.start, end: bands.last()?.end, rows })
        };
        self.waiting = boards.into_iter().filter_map(join).collect();
    }

    /// The next of the boards that have already been told apart.
    pub(crate) fn next_waiting(&mut self) -> Option<Paragraph> {
        self.waiting.pop_front()
    }

    /// Tells the boards of a stack apart by the ruled lines between them, if one has a wrong
    /// number of rows. Otherwise counting is right, and keeps each frame with its board.
    fn queue_ruled(&mut self, page: &Page, whole: Paragraph, side: usize) {
        let (mut paragraphs, mut bands, mut at, mut gap) = (Vec::new(), Vec::new(), whole.start, 0);
        while at.number < whole.end.number
            && let Some((line, _, next)) = page.line(at)
        {
            let band = page.paragraph(at, |role, _| role == Role::Row);
            if band.rows == 0 {
                // A line of the blank's own character may be an empty row.
                if words(line).nth(3).is_some() && may_be_row(line) {
                    return;
                }
                (at, gap) = (next, gap + 1);
            } else {
                bands.push(Band { rows: band.rows, gap: std::mem::take(&mut gap) });
                paragraphs.push(band);
                at = band.end;
            }
        }
        let rows =
            |board: &Range<usize>| bands[board.clone()].iter().map(|band| band.rows).sum::<usize>();
        let has_empty_rows = || {
            marks(page, rows_from(page, whole.start, 2 * side))
                .marks()
                .any(|mark| mark.text().contains(['-', '*', '_']))
        };
        if bands.len() > 1
            && let Some(boards) = bands::divide(&bands, side)
            && boards.iter().any(|board| rows(board) != side)
            && boards.iter().any(|board| rows(board) == side || rows(board) > side)
            && !has_empty_rows()
        {
            self.queue(&paragraphs, boards);
        }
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
                self.queue_ruled(page, whole, side);
                if let Some(board) = self.next_waiting() {
                    return (Ok(board), board.end);
                }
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
    let doubtful = lines.filter(|line| may_be_row(line)).count();
    if is_spaced || whole.rows.next_multiple_of(side) <= whole.rows + doubtful {
        return Ok(Stack { end: whole.end, is_spaced });
    }
    Err(undivided(whole.rows, side, whole.start))
}

fn undivided(rows: usize, side: usize, start: Cursor) -> ParseError {
    let message = format!(
        "{rows} rows follow with nothing between them, and do not divide into boards of {side}"
    );
    ParseError::new(Place::new(start.number, 1), message)
}

fn may_be_row(line: &str) -> bool {
    roles::role(line, SymbolSquare) == Role::Drawing && !line.contains(['+', '=', '─', '═'])
}

/// The paragraphs from `start` that are each part of a board of `side`, with only gaps between them.
fn bands_from(page: &Page, start: Cursor, side: usize) -> (Vec<Paragraph>, Vec<Band>) {
    let (mut paragraphs, mut bands) = (Vec::<Paragraph>::new(), Vec::new());
    let (mut at, mut gap) = (start, 0);
    loop {
        let paragraph = rows_from(page, at, 2 * side);
        let grid = marks(page, paragraph);
        let width = match page.kind.shape {
            SymbolSquare => row_length(&grid),
            _ => grid.rows().map(|row| row.len()).max().unwrap_or(0),
        };
        let rows = grid.rows().len();
        let is_rule = paragraph.rows == 0 && (rows == 0 || width != side);
        // A ruled line at the top gives no side, unless the rows below agree with it.
        let slack = if paragraphs.iter().any(|band| band.rows > 0) { 2 } else { 0 };
        if paragraph.line_count() == 0
            || (!bands.is_empty() && !is_rule && (rows >= side || width.abs_diff(side) > slack))
        {
            return (paragraphs, bands);
        } else if is_rule && !bands.is_empty() {
            gap += 1;
        } else {
            bands.push(Band { rows, gap: std::mem::take(&mut gap) });
            paragraphs.push(paragraph);
        }
        at = paragraph.end;
        for (line, next) in at.lines(&page.text).take_while(|(line, _)| is_aside(line)) {
            // A comment stands between boards more often than inside one.
            (at, gap) = (next, gap + if line.trim().is_empty() { 1 } else { 4 });
        }
    }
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
