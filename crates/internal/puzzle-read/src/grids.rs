//! Plain text with one grid after another, under titles, comments and lines of sizes.
//!
//! This reader only decides where each board starts and ends. An empty line ends a board, unless
//! it is a Sudoku, whose end [`Squares`] finds.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Mark, Place};

use crate::cells::{Cells, Stated};
use crate::entry::{Entry, Found};
use crate::options::Options;
use crate::options::Shape::{NumberGrid, SymbolSquare};
use crate::page::{Page, Paragraph};
use crate::roles::{self, Role};
use crate::small_boards::{Run, judge_run, small_board};
use crate::source::{Cursor, Piece};
use crate::squares::Squares;
use crate::words::{integers, is_aside, length, words};
use crate::{holes, one_line};

/// More short lines than this above a board are cells, and not sizes.
const MAX_SIZE_LINES: usize = 3;

/// The sections of a SadMan `.sdk` file that hold a player's progress and no puzzle.
const PROGRESS_SECTIONS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

/// The boards of a document, cut as they are asked for.
pub(crate) struct Grids {
    page: Page,
    options: Options,
    at: Cursor,
    squares: Squares,
    /// Whether the last board was a small one on a line, as the next row will be too.
    is_in_small_boards: bool,
    /// The fault in a solution, which is reported after its puzzle.
    waiting: Option<ParseError>,
}

/// What stands above a board.
#[derive(Default)]
struct Preface {
    title: Option<String>,
    /// The numbers on each line of sizes, and where it starts.
    sizes: Vec<(Vec<usize>, Cursor)>,
}

impl Iterator for Grids {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let mut found = self.waiting.take().map(Err).or_else(|| self.board())?;
        if let Ok(entry) = &mut found
            && self.is_solution_next()
        {
            match self.board().transpose() {
                Ok(solution) => entry.solution = solution.and_then(|solution| solution.grid),
                Err(error) => self.waiting = Some(error),
            }
        }
        Some(found)
    }
}

impl Grids {
    pub(crate) fn new(text: Arc<String>, options: &Options) -> Self {
        Self {
            page: Page { text, kind: options.kind },
            options: options.clone(),
            at: Cursor::START,
            squares: Squares::default(),
            is_in_small_boards: false,
            waiting: None,
        }
    }

    fn is_solution_next(&self) -> bool {
        let mut lines = self.at.lines(&self.page.text).map(|(line, _)| line.trim());
        lines.find(|line| !line.is_empty()).is_some_and(roles::is_solution_label)
    }

    fn board(&mut self) -> Option<Found> {
        let mut preface = Preface::default();
        loop {
            if let Some(board) = self.squares.next_waiting() {
                self.at = board.end;
                return Some(self.page.grid(board).map(Entry::of));
            }
            let found = match self.read_preface(&mut preface)? {
                Role::Whole => Some(self.whole_line()),
                role if self.page.kind.shape == SymbolSquare => {
                    self.square(role, &preface).transpose()
                }
                _ => self.rectangle(&preface).transpose(),
            };
            if let Some(found) = found {
                return Some(found.map(|entry| Entry { title: preface.title, ..entry }));
            }
        }
    }

    /// Moves to the first line of the next board, and returns its role.
    fn read_preface(&mut self, preface: &mut Preface) -> Option<Role> {
        while let Some((line, role, mut next)) = self.page.line(self.at) {
            match role {
                Role::Title if PROGRESS_SECTIONS.contains(&line.trim()) => {
                    let section =
                        next.lines(&self.page.text).take_while(|(line, _)| !line.starts_with('['));
                    next = section.last().map_or(next, |(_, after)| after);
                }
                Role::Title => preface.title = preface.title.take().or_else(|| title(line)),
                Role::Comment if line.starts_with("#D") => preface.title = title(&line[2..]),
                Role::Sizes if self.starts_narrow_board(next) => return Some(role),
                Role::Sizes if preface.sizes.len() == MAX_SIZE_LINES => break,
                Role::Sizes => {
                    preface.sizes.extend(roles::sizes(line).map(|sizes| (sizes, self.at)))
                }
                // A Sudoku with a cell on each line may start with a size-like given or with a blank.
                Role::Row if self.page.kind.shape == SymbolSquare && line.trim().len() <= 2 => {
                    break;
                }
                Role::Drawing
                    if self.page.kind.shape == SymbolSquare
                        && matches!(line.trim(), "-" | "*" | "_") =>
                {
                    break;
                }
                Role::Row
                    if preface.sizes.is_empty() && self.longer_sizes(line, next).is_some() =>
                {
                    preface
                        .sizes
                        .extend(self.longer_sizes(line, next).map(|sizes| (sizes, self.at)))
                }
                Role::Row | Role::Drawing | Role::Whole => return Some(role),
                Role::Empty | Role::Comment => {}
            }
            self.at = next;
        }
        // Numbers with no board below them are a board themselves, tiny or faulty.
        self.at = std::mem::take(&mut preface.sizes).first().map_or(self.at, |&(_, start)| start);
        self.page.line(self.at).map(|_| Role::Sizes)
    }

    /// The sizes in a line of three or four numbers, such as `9 3 3` or `5 8 12`, if the rows below
    /// are longer and bear them out.
    fn longer_sizes(&self, line: &str, next: Cursor) -> Option<Vec<usize>> {
        let numbers: Vec<usize> =
            integers(line).filter(|numbers: &Vec<_>| matches!(numbers.len(), 3 | 4))?;
        let mut below =
            next.lines(&self.page.text).map(|(line, _)| line).skip_while(|line| is_aside(line));
        let row = below.next()?;
        let is_packed = self.page.kind.shape == SymbolSquare && words(row).count() <= 3;
        let width = if is_packed { length(row) } else { words(row).count() };
        let height = 1 + below
            .take_while(|line| words(line).count() == words(row).count())
            .take(width.max(numbers[0]).max(numbers[1]))
            .count();
        match numbers[..] {
            _ if width <= numbers.len()
                || line.len() > 12
                || words(line).any(|word| word.starts_with('0')) =>
            {
                None
            }
            [side, box_height, box_width, ..]
                if self.page.kind.shape == SymbolSquare
                    && side == width
                    && box_height.saturating_mul(box_width) == side =>
            {
                Some(vec![box_height, box_width])
            }
            [rows, columns, ..]
                if (rows, columns) == (height, width) || (columns, rows) == (height, width) =>
            {
                Some(vec![rows, columns])
            }
            _ => None,
        }
    }

    /// Whether the line before `next` is the first row of a board one or two cells wide.
    fn starts_narrow_board(&self, next: Cursor) -> bool {
        let width = words(self.page.text_at(self.at)).count();
        let below = next.lines(&self.page.text).map(|(line, _)| words(line).count());
        let mut widths = below.take(MAX_SIZE_LINES).take_while(|&width| width > 0).peekable();
        self.page.kind.shape != SymbolSquare
            && widths.peek().is_some()
            && widths.all(|other| other == width)
    }

    fn whole_line(&mut self) -> Found {
        let (line, next) = self.at.line(&self.page.text).unwrap_or(("", self.at));
        let line = Piece::at_line(line, self.at.number);
        self.at = next;
        one_line::read(line, &self.options)
    }

    /// The paragraph's marks; `None` if it is only ruled lines.
    fn marks(&self, paragraph: Paragraph) -> Result<Option<GridText>, ParseError> {
        let grid = self.page.grid(paragraph)?;
        let is_rule = paragraph.rows == 0
            && grid.marks().len() == 1
            && grid.marks().all(|mark| mark.text().len() > 2);
        let has_rows = grid.rows().len() > 0;
        Ok((has_rows && !is_rule).then_some(grid))
    }

    fn rectangle(&mut self, preface: &Preface) -> Result<Option<Entry>, ParseError> {
        let all_sizes: Vec<usize> =
            preface.sizes.iter().flat_map(|(sizes, _)| sizes).copied().collect();
        let is_stated = |rows: usize, columns: usize| {
            let mut lines = preface.sizes.iter().map(|(sizes, _)| sizes).chain([&all_sizes]);
            lines.any(|sizes| {
                sizes == &[rows, columns]
                    || sizes == &[columns, rows]
                    || (sizes == &[rows] && rows == columns)
            })
        };
        let width = || words(self.page.text_at(self.at)).count();
        let paragraph = self.page.paragraph(self.at, |role, so_far| match role {
            Role::Sizes => !is_stated(so_far.rows, width()),
            Role::Comment if all_sizes.is_empty() => so_far.rows == 0 || so_far.rows != width(),
            Role::Comment => !is_stated(so_far.rows, width()),
            _ => true,
        });
        self.at = paragraph.end;
        let Some(mut grid) = self.marks(paragraph)? else { return Ok(None) };
        if let Some(whole) = self.across_gaps(paragraph, &grid, is_stated)? {
            grid = self.page.grid(whole)?;
        }
        let (rows, columns) = (grid.rows().len(), grid.rows().next().map_or(0, |row| row.len()));
        match preface.sizes.last() {
            Some((_, at)) if !is_stated(rows, columns) => {
                // The first rows of a board whose holes are left out may be as short as sizes.
                let whole = self.page.grid(Paragraph { start: preface.sizes[0].1, ..paragraph })?;
                let is_shaped = |grid| {
                    self.page.kind.shape == NumberGrid
                        && holes::fill_gaps(grid, &self.options.marks).is_some()
                };
                if is_shaped(&whole) {
                    return Ok(Some(Entry::of(whole)));
                } else if is_shaped(&grid) {
                    return Ok(Some(Entry::of(grid)));
                }
                let message = format!(
                    "this line is read as a size, but the grid below it is {rows}×{columns}{}",
                    if columns == 3 && rows > 2 {
                        "; for a list of row, column and value, give --layout clues"
                    } else {
                        ""
                    }
                );
                Err(ParseError::new(Place::new(at.number, 1), message))
            }
            _ => Ok(Some(Entry::of(grid))),
        }
    }

    /// The whole of a board of numbers whose first paragraph cannot be all of it.
    fn across_gaps(
        &mut self,
        first: Paragraph,
        grid: &GridText,
        is_stated: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<Paragraph>, ParseError> {
        let (rows, width) = (grid.rows().len(), grid.rows().next().map_or(0, |row| row.len()));
        let is_too_large =
            |mark: Mark| mark.text().parse().is_ok_and(|number: usize| number > rows * width);
        let is_on_one_line = rows > 1 && first.line_count() == 1;
        if rows >= width || width < 3 || is_stated(rows, width) || is_on_one_line {
            return Ok(None);
        } else if self.page.kind.shape != NumberGrid {
            let whole;
            (whole, self.at) = self.squares.cut_from_bands(&self.page, first.start, width);
            return whole.map(Some);
        }
        // A rectangle has any height, so only rows that are evenly spaced belong together.
        let (mut whole, mut usual_gap, mut is_one_board) =
            (first, None, grid.marks().any(is_too_large));
        while rows == 1 && !is_stated(whole.rows, width) {
            let gap =
                whole.end.lines(&self.page.text).take_while(|(line, _)| line.trim().is_empty());
            let Some((count, (_, start))) = gap.enumerate().last() else { break };
            let row = self.page.paragraph(start, |_, _| true);
            let marks = self.page.grid(row)?;
            if marks.rows().len() != 1
                || marks.marks().len() != width
                || *usual_gap.get_or_insert(count) != count
            {
                break;
            }
            is_one_board |= marks.marks().any(is_too_large);
            whole = Paragraph { end: row.end, rows: whole.rows + 1, ..whole };
        }
        let whole = Some(whole).filter(|whole| is_one_board || is_stated(whole.rows, width));
        self.at = whole.map_or(self.at, |whole| whole.end);
        Ok(whole)
    }

    fn square(&mut self, role: Role, preface: &Preface) -> Result<Option<Entry>, ParseError> {
        let lines = || self.at.lines(&self.page.text).map(|(line, _)| line);
        let run = if role == Role::Row {
            judge_run(lines(), self.options.side(), true)
        } else {
            Run::Rows
        };
        let goes_on = self.is_in_small_boards && small_board(self.page.text_at(self.at)).is_some();
        self.is_in_small_boards = goes_on || run == Run::Boards;
        if self.is_in_small_boards {
            return self.whole_line().map(Some);
        }
        let paragraph;
        (paragraph, self.at) = if role == Role::Sizes {
            let whole = self.page.paragraph(self.at, |_, _| true);
            (Ok(whole), whole.end)
        } else {
            self.squares.cut(&self.page, self.at)
        };
        let Some(grid) = self.marks(paragraph?)? else { return Ok(None) };
        let side = grid.rows().len();
        let (mut entry, mut boxes) = (Entry::at(grid.place()), None);
        if run == Run::DoubtfulRows {
            let note =
                "sixteen lines of sixteen are read as one board; --size 4 reads each as a puzzle";
            entry.note = Some(note.to_owned());
        }
        // A lone number may also be a count of puzzles or the side of a box, and so binds nothing.
        for (sizes, at) in &preface.sizes {
            let stated = |value| Some(Stated { value, place: Place::new(at.number, 1) });
            match sizes[..] {
                [height, width]
                    if height.min(width) > 1 && height.saturating_mul(width) == side =>
                {
                    boxes = stated((height, width))
                }
                [rows, columns] if rows > 3 && rows == columns && side > 1 => {
                    entry.header.size = stated((rows, rows))
                }
                _ => {}
            }
        }
        entry.grid = Some(Cells { boxes, ..grid.into() });
        Ok(Some(entry))
    }
}

/// A line as a title, unless it is only a section's name.
fn title(line: &str) -> Option<String> {
    let title =
        line.trim_matches(|edge: char| edge.is_whitespace() || matches!(edge, ',' | ';' | '"'));
    let is_name = title.eq_ignore_ascii_case("[puzzle]") || title.starts_with("sep=");
    (!title.is_empty() && !is_name).then(|| title.to_owned())
}
