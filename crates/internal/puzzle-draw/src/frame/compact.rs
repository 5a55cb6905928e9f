//! A board of values and boxes, with a line for each row.
//!
//! Every cell has the same slots. Without colour, brackets say what colour would:
//!
//! ```text
//! ╲[12]     lead: a diagonal's mark or a step of the path; left out where there are neither
//!           open, label, close: [12] a given, >12< at fault or to be filled, (12) to look at
//!           a label with a plus, +12, is a player's entry
//! ```
//!
//! A board that is too wide for that loses its brackets, and one that is still too wide for the
//! terminal is summarised.

use std::collections::BTreeMap;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use grid_core::Adjacency;

use super::ink::{Frame, Ink, Screen};
use crate::diagram::{Emphasis, LineTotals};
use crate::labels::{Labels, write_char};

/// A board up to this wide is drawn on any terminal, where a few wrapped lines beat no answer.
const ALWAYS_DRAWN: usize = 100;

const DIAGONAL: Style = AnsiColor::Magenta.on_default();

/// Draws the board as well as `screen` allows.
pub(super) fn write(frame: &Frame<'_>, screen: Screen, out: &mut Vec<u8>) {
    let (board, labels) = (frame.board, Labels::new(frame.board));
    let margin = frame.is_judged.then(|| board.line_totals()).flatten();
    let (rows, columns) = board.size();
    let sums = margin.iter().flat_map(|margin| margin.columns.iter().flatten());
    let widest = labels.widest() + usize::from(board.entries.is_some());
    let mut label_width = sums.map(|&sum| sum.to_string().len()).fold(widest, usize::max);
    if board.is_labelled() {
        label_width = label_width.max(columns.to_string().len());
    }
    let mut pen = Pen {
        frame,
        labels,
        path: board.look.path().filter(|_| frame.is_judged),
        has_diagonals: board.look.has_diagonals(),
        margin,
        marks: board.emphases(),
        columns,
        box_size: board.look.boxes().unwrap_or((rows, columns)),
        label_width,
        indent: frame.indent(),
        is_roomy: true,
        has_colour: screen.has_colour,
        out,
    };
    pen.is_roomy = pen.width() <= screen.room();
    match screen.width {
        Some(width) if pen.width() > width.max(ALWAYS_DRAWN) => pen.summarise(rows),
        _ => pen.draw(rows),
    }
}

struct Pen<'a> {
    frame: &'a Frame<'a>,
    labels: Labels<'a>,
    path: Option<Adjacency>,
    has_diagonals: bool,
    margin: Option<LineTotals>,
    marks: BTreeMap<usize, Emphasis>,
    columns: usize,
    box_size: (usize, usize),
    label_width: usize,
    /// The width of the rows' names.
    indent: usize,
    /// Whether cells have slots for brackets.
    is_roomy: bool,
    has_colour: bool,
    out: &'a mut Vec<u8>,
}

impl Pen<'_> {
    fn has_lead(&self) -> bool {
        !self.is_roomy || self.has_diagonals || self.path.is_some()
    }

    fn cell_width(&self) -> usize {
        usize::from(self.has_lead()) + self.label_width + 2 * usize::from(self.is_roomy)
    }

    /// The width between two upright rules. A space at its end balances the first lead.
    fn box_width(&self) -> usize {
        self.box_size.1 * self.cell_width() + usize::from(self.has_lead())
    }

    fn width(&self) -> usize {
        let margin = if self.margin.is_some() { self.label_width + 4 } else { 0 };
        self.indent + 1 + self.columns / self.box_size.1 * (self.box_width() + 1) + margin
    }

    fn summarise(&mut self, rows: usize) {
        let columns = self.columns;
        let _ = write!(
            self.out,
            "{rows}×{columns} is too wide for this terminal; add -o FILE.txt to save it."
        );
        self.text("\nIts first row starts");
        for cell in 0..columns.min(6) {
            self.text(" ");
            self.labels.write(cell, self.out);
        }
        self.text(" …");
        if let Some(target) = self.margin.as_ref().and_then(|margin| margin.target) {
            let _ = write!(self.out, " and its magic sum is {target}.");
        }
        self.text("\n");
    }

    fn draw(&mut self, rows: usize) {
        let [main, anti] =
            self.margin.as_ref().and_then(|margin| margin.diagonals).unwrap_or_default();
        if self.indent > 0 {
            self.column_names();
        }
        self.rule(['┌', '┬', '┐']);
        self.end_line(anti, " ╱ ");
        for row in 0..rows {
            if row > 0 && row.is_multiple_of(self.box_size.0) {
                self.rule(['├', '┼', '┤']);
                self.text("\n");
            } else if row > 0 && self.path.is_some() {
                self.steps_down_to(row);
            }
            self.row(row);
            self.end_line(self.margin.as_ref().and_then(|margin| margin.rows[row]), "   ");
        }
        self.rule(['└', '┴', '┘']);
        self.end_line(main, " ╲ ");
        self.column_sums();
    }

    /// Each name ends over the last character of its column's labels.
    fn column_names(&mut self) {
        let mut names = " ".repeat(self.indent + 1);
        let (width, prefix) = (self.cell_width() - usize::from(self.is_roomy), self.is_roomy);
        for column in 1..=self.columns {
            let name = format!("{}{column}", if prefix { "c" } else { "" });
            names += &format!("{name:>width$}{}", if self.is_roomy { " " } else { "" });
            if column.is_multiple_of(self.box_size.1) {
                names += if self.has_lead() { "  " } else { " " };
            }
        }
        self.text(names.trim_end());
        self.text("\n");
    }

    fn rule(&mut self, [left, cross, right]: [char; 3]) {
        self.repeat(' ', self.indent);
        for column in (0..self.columns).step_by(self.box_size.1) {
            write_char(if column == 0 { left } else { cross }, self.out);
            self.repeat('─', self.box_width());
        }
        write_char(right, self.out);
    }

    fn row(&mut self, row: usize) {
        if self.indent > 0 {
            self.text(&self.frame.row_name(row + 1));
        }
        self.text("│");
        for column in 0..self.columns {
            self.cell(row, column);
            if (column + 1).is_multiple_of(self.box_size.1) {
                self.text(if self.has_lead() { " │" } else { "│" });
            }
        }
    }

    fn cell(&mut self, row: usize, column: usize) {
        let cell = row * self.columns + column;
        let line = |is_joined| if is_joined { '━' } else { ' ' };
        let before = line(column > 0 && self.joins(cell - 1, cell));
        let after = line(column + 1 < self.columns && self.joins(cell, cell + 1));
        if self.has_lead() {
            let lead = match (row == column, row + column + 1 == self.columns) {
                (true, true) if self.has_diagonals => '╳',
                (true, _) if self.has_diagonals => '╲',
                (_, true) if self.has_diagonals => '╱',
                _ => before,
            };
            let style = if self.has_colour && lead != before { DIAGONAL } else { Style::new() };
            self.styled(style, |pen| write_char(lead, pen.out));
        }
        let is_entry = self.frame.board.is_entry(cell);
        self.repeat(before, self.label_width - self.labels.width(cell) - usize::from(is_entry));

        let emphasis = self.frame.ink(cell, &self.marks);
        let style = if self.has_colour { emphasis.style() } else { Style::new() };
        let [open, close] =
            emphasis.brackets().filter(|_| !self.has_colour).unwrap_or([before, after]);
        self.repeat(open, usize::from(self.is_roomy));
        self.styled(style, |pen| {
            pen.repeat('+', usize::from(is_entry));
            pen.labels.write(cell, pen.out);
        });
        self.repeat(close, usize::from(self.is_roomy));
    }

    /// Whether the path runs between two neighbouring cells.
    fn joins(&self, one: usize, other: usize) -> bool {
        let value = |cell| self.frame.board.value(cell);
        self.path.is_some()
            && value(one).zip(value(other)).is_some_and(|(one, other)| one.abs_diff(other) == 1)
    }

    /// The line between `row` and the one above it, where the path goes up and down.
    fn steps_down_to(&mut self, row: usize) {
        self.repeat(' ', self.indent);
        self.text("│");
        for column in 0..self.columns {
            let below = row * self.columns + column;
            let above = below - self.columns;
            let has_corner = column > 0 && self.path == Some(Adjacency::SidesAndCorners);
            let corner = match has_corner
                .then(|| (self.joins(above - 1, below), self.joins(above, below - 1)))
            {
                Some((true, true)) => '╳',
                Some((true, false)) => '╲',
                Some((false, true)) => '╱',
                _ => ' ',
            };
            write_char(corner, self.out);
            self.repeat(' ', self.label_width - 1 + usize::from(self.is_roomy));
            self.text(if self.joins(above, below) { "┃" } else { " " });
            self.repeat(' ', usize::from(self.is_roomy));
        }
        self.text(" │\n");
    }

    fn column_sums(&mut self) {
        let sums = self.margin.as_ref().map(|margin| margin.columns.clone()).unwrap_or_default();
        let Some(last) = sums.iter().rposition(Option::is_some) else { return };
        self.repeat(' ', self.indent);
        // Each sum ends under the last digit of its column, with one more slot for its mark.
        let mut gap = 2 - usize::from(self.is_roomy && self.has_lead()) + self.label_width;
        for sum in &sums[..=last] {
            gap = match *sum {
                Some(sum) => {
                    self.repeat(' ', gap.saturating_sub(sum.to_string().len()));
                    self.cell_width() - usize::from(self.sum(sum))
                }
                None => gap + self.cell_width(),
            };
        }
        self.text("\n");
    }

    fn end_line(&mut self, sum: Option<i128>, lead: &str) {
        if let Some(sum) = sum {
            self.text(lead);
            self.sum(sum);
        }
        self.text("\n");
    }

    /// Writes a line's sum, and returns whether it is off and so has a `!` after it.
    fn sum(&mut self, sum: i128) -> bool {
        let target = self.margin.as_ref().and_then(|margin| margin.target);
        let is_off = target.is_some_and(|target| target != sum);
        let style = match (self.has_colour, is_off) {
            (false, _) => Style::new(),
            (true, false) => Style::new().dimmed(),
            (true, true) => Ink::Marked(Emphasis::Wrong).style(),
        };
        self.styled(style, |pen| pen.text(&sum.to_string()));
        self.repeat('!', usize::from(is_off));
        is_off
    }

    fn styled(&mut self, style: Style, write: impl FnOnce(&mut Self)) {
        if style.is_plain() {
            return write(self);
        }
        let _ = style.write_to(self.out);
        write(self);
        let _ = style.write_reset_to(self.out);
    }

    fn repeat(&mut self, character: char, times: usize) {
        (0..times).for_each(|_| write_char(character, self.out));
    }

    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}
