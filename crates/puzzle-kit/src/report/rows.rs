//! The default report of a folder: one row for each puzzle.

use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use puzzle_draw::words::{duration, printable};

use super::Reporter;
use super::board::{count_phrase, rating_phrase};
use super::results::{Bulk, Success};
use crate::record::{Record, Status};
use crate::verb::Verb;

pub(super) fn write(reporter: &Reporter, index: u64, record: &Record, out: &mut Vec<u8>) {
    let kind = record.puzzle.as_ref().map(|given| (given.kind.name(), given.board.size()));
    let detail = match record {
        Record { status: Status::Counted, count: Some(count), .. } => count_phrase(count),
        Record { status: Status::Solved | Status::Shown, .. }
            if has_board_to_give(reporter.verb) =>
        {
            let mut line = Vec::new();
            super::write_line(reporter.verb, record, &mut line);
            String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
        }
        Record { unique: Some(unique), .. } if *reporter.verb == Verb::Prove => {
            uniqueness(*unique).to_owned()
        }
        Record { rating: Some(rating), .. } => rating_phrase(rating),
        Record { steps: Some(steps), .. } if !steps.is_empty() => {
            steps.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        }
        Record { message: Some(message), status, .. }
            if *status != Status::Valid || record.score.is_some() =>
        {
            message.clone()
        }
        _ => record.puzzle.as_ref().and_then(|given| given.title.clone()).unwrap_or_default(),
    };
    write_row(reporter, index, kind, (record.status, record.time), &detail, out);
}

/// Whether a row of this verb would say nothing without the board that is its answer.
fn has_board_to_give(verb: &Verb) -> bool {
    verb.is_disguise() || matches!(verb, Verb::SolveAll { .. } | Verb::Candidates)
}

fn uniqueness(is_unique: bool) -> &'static str {
    if is_unique { "unique" } else { "several solutions" }
}

pub(super) fn write_bulk(
    reporter: &Reporter,
    index: u64,
    bulk: &Bulk<'_>,
    answer: Success<'_>,
    out: &mut Vec<u8>,
) {
    let detail = match answer {
        Success::Solution(_, unique) => unique.map_or("", uniqueness).to_owned(),
        Success::Count(count) => count_phrase(count),
        Success::Valid(_) => String::new(),
    };
    let outcome = (answer.status(), bulk.time);
    write_row(reporter, index, Some((bulk.kind, (9, 9))), outcome, &detail, out);
}

/// The columns of fixed width come first, so that rows line up whatever the names are.
fn write_row(
    reporter: &Reporter,
    index: u64,
    kind: Option<(&str, (usize, usize))>,
    (status, time): (Status, Duration),
    detail: &str,
    out: &mut Vec<u8>,
) {
    let colour = match status.exit_code() {
        0 => AnsiColor::Green,
        2 => AnsiColor::Red,
        _ => AnsiColor::Yellow,
    };
    let style = if reporter.screen.has_colour { colour.on_default() } else { Style::new() };
    let kind = kind.map(|(name, (rows, columns))| format!("{name} {rows}×{columns}"));
    let time = if time.is_zero() { String::new() } else { duration(time) };
    let (word, kind, source) =
        (status.word(), kind.unwrap_or_default(), printable(&reporter.source));
    let _ = write!(out, "{style}{word:<10}{style:#}  {kind:<18} {time:>7}  {source}");
    if !reporter.is_single {
        let _ = write!(out, " #{index}");
    }
    if !detail.is_empty() {
        let _ = write!(out, "  {}", printable(detail));
    }
    out.push(b'\n');
}
