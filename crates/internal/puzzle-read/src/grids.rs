//! Plain text with one grid after another, under titles, comments and lines of sizes.
//!
//! This reader only decides where each board starts and ends. An empty line ends a board, unless
//! it is a Sudoku, whose end [`Squares`] finds.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::cells::{Cells, Stated};
use crate::entry::{Entry, Found};
use crate::one_line;
use crate::options::Options;
use crate::options::Shape::SymbolSquare;
use crate::page::{Page, Paragraph};
use crate::roles::{self, Role};
use crate::small_boards::{Run, judge_run, small_board};
use crate::source::{Cursor, Piece};
use crate::squares::Squares;
use crate::words::words;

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
                Role::Row | Role::Drawing | Role::Whole => return Some(role),
                Role::Empty | Role::Comment => {}
            }
            self.at = next;
        }
        // Numbers with no board below them are a board themselves, tiny or faulty.
        self.at = std::mem::take(&mut preface.sizes).first().map_or(self.at, |&(_, start)| start);
        self.page.line(self.at).map(|_| Role::Sizes)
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
        let Some(grid) = self.marks(paragraph)? else { return Ok(None) };
        let (rows, columns) = (grid.rows().len(), grid.rows().next().map_or(0, |row| row.len()));
        match preface.sizes.last() {
            Some((_, at)) if !is_stated(rows, columns) => {
                let message = format!(
                    "this line is read as a size, but the grid below it is {rows}×{columns}"
                );
                Err(ParseError::new(Place::new(at.number, 1), message))
            }
            _ => Ok(Some(Entry::of(grid))),
        }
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
