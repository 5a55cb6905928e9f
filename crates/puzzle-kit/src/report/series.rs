//! What a listing needs beside the record of each solution.

use puzzle_draw::words::{counted, duration};

use super::{Format, Part, Reporter};
use crate::board::{DynPuzzle, LineForm};
use crate::record::{Record, Status};
use crate::verb::Verb;

/// Whether the `line` of each solution of this board is one digit for each cell.
pub(crate) fn is_line_of_digits(board: &dyn DynPuzzle) -> bool {
    let (look, (rows, columns)) = (board.look(), board.size());
    let has_digits = look.alphabet() == Some(&grid_core::Alphabet::usual(rows));
    board.line_form() == LineForm::Run
        && rows == columns
        && rows <= 9
        && has_digits
        && look.outside().is_empty()
}

impl Reporter<'_> {
    /// Counts a puzzle whose solutions have been written, and says whether they were all.
    pub(crate) fn end_listing(&self, index: u64, record: &Record, part: &mut Part) {
        let Some((count, found)) = record.count.as_ref().and_then(|it| Some((it, it.to_u64()?)))
        else {
            return self.record(index, record, part);
        };
        let found = match self.verb {
            Verb::SolveAll { distinct: true } => {
                counted(found, "distinct solution", "distinct solutions")
            }
            _ => counted(found, "solution", "solutions"),
        };
        let which = if self.is_single { String::new() } else { format!("puzzle {index}: ") };
        if record.status != Status::Solved {
            let why = count.stop().map(|stop| stop.to_string()).unwrap_or_default();
            self.note(&format!("{which}cut short after {found}: {why}"), part);
            return self.record(index, record, part);
        }
        part.totals.add(Status::Solved, 1);
        if !count.is_exact() {
            self.note(&format!("{which}stopped at the limit of {found}; there may be more"), part);
        } else if self.format == Format::Board {
            let time = duration(record.time);
            part.bytes.extend(format!("That is all: {found}, listed in {time}.\n").bytes());
        }
    }
}
