//! Hints in the `board` format: each step in words, below its board where that helps.

use puzzle_draw::frame::Frame;
use puzzle_draw::words::{printable, wrapped};

use super::{Reporter, position};
use crate::board::Step;
use crate::loaded::AnyPuzzle;
use crate::record::Record;
use crate::verb::Verb;

/// On a board with more cells than this, only a hint's first step is drawn.
const MAX_REDRAWN_CELLS: usize = 16 * 16;

/// Writes the steps of a record that has some.
pub(super) fn write(reporter: &Reporter, given: &AnyPuzzle, record: &Record, out: &mut Vec<u8>) {
    let is_hint = *reporter.verb == Verb::Hint;
    let is_small = given.board.cell_count() <= MAX_REDRAWN_CELLS;
    let follow = is_small && !matches!(reporter.verb, Verb::Find(_));
    let mut legends = Vec::new();
    let steps = record.steps().iter().chain(&record.follow_up);
    for (index, (position, step)) in given.along(steps, follow).enumerate() {
        if (is_hint && index == 0) || (is_small && position::needs_candidates(given, step)) {
            out.extend((index > 0).then_some(b'\n'));
            let board = &position::before(&position, step);
            let frame = Frame { board, givens: None, is_judged: false };
            frame.write(reporter.screen, out);
            // Each legend is given once.
            if let Some(legend) = frame.legend(reporter.screen).filter(|it| !legends.contains(it)) {
                write_wrapped(reporter, &legend, "", out);
                legends.push(legend);
            }
        } else if index == 0 {
            let board = position::as_asked(reporter.verb, true, given);
            Frame { board: &board, givens: None, is_judged: false }.write(reporter.screen, out);
        }
        let opening = match (is_hint, index) {
            (true, 0) => "Hint".to_owned(),
            (true, _) => "Then".to_owned(),
            (false, _) => format!("Step {}", index + 1),
        };
        write_step(reporter, &opening, step, out);
    }
}

fn write_step(reporter: &Reporter, opening: &str, step: &Step, out: &mut Vec<u8>) {
    let mut lines = step.lines();
    let first = format!("{opening} ({}): {}", step.technique(), lines.next().unwrap_or_default());
    write_wrapped(reporter, &first, "", out);
    lines.for_each(|line| write_wrapped(reporter, line, "  ", out));
}

fn write_wrapped(reporter: &Reporter, text: &str, indent: &str, out: &mut Vec<u8>) {
    let width = reporter.screen.width.unwrap_or(usize::MAX).saturating_sub(indent.len());
    for line in wrapped(text, width) {
        out.extend(format!("{indent}{}\n", printable(&line)).bytes());
    }
}
