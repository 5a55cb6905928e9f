//! The `board` format: a heading, the boards in frames, and sentences for a person.

use grid_core::Count;
use puzzle_draw::Diagram;
use puzzle_draw::frame::{Frame, is_variant};
use puzzle_draw::words::{counted, duration, grouped, printable};

use super::{Format, Reporter, WriteOptions, bare_board, fields, header, position, steps};
use crate::board::Rating;
use crate::input::Origin;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Verb;

/// An empty board with more cells than this is not drawn above its solution.
const MAX_EMPTY_CELLS: usize = 400;

/// The hint for a board that is full.
pub(super) const FINISHED: &str = "This board is finished: there is no step left to take.";

pub(super) fn write(reporter: &Reporter, index: u64, record: &Record, out: &mut Vec<u8>) {
    let is_on_screen = reporter.screen.width.is_some();
    if record.status == Status::Error && record.puzzle.is_none() && is_on_screen {
        // Its diagnostic is on the screen already.
        return;
    }
    out.push(b'\n');
    let number = (!reporter.is_single).then(|| format!("puzzle {index}"));
    let noun = if reporter.verb.is_disguise() { "disguise" } else { "solution" };
    let member =
        record.number.filter(|_| reporter.verb.is_series()).map(|it| format!("{noun} {it}"));
    let status = (record.puzzle.is_none() && record.score.is_none()).then(|| record.status.word());
    let label = [
        reporter.name().filter(|_| !reporter.owns_output),
        number.as_deref(),
        member.as_deref(),
        status,
    ];
    let label: Vec<_> = label.into_iter().flatten().collect();
    // Nobody can tell whether a pipe holds a second puzzle, and most hold none.
    let may_be_lone =
        index == 1 && reporter.owns_output && matches!(reporter.origin, Origin::Stdin);
    if status.is_some() || member.is_some() || !(label.is_empty() || may_be_lone) {
        write_line(&format!("# {}", label.join(", ")), out);
    }
    if let Some(given) = &record.puzzle {
        write_line(&heading(given), out);
        match record.steps() {
            [] => write_boards(reporter, given, record, out),
            _ => steps::write(reporter, given, record, out),
        }
    }
    for sentence in sentences(record) {
        write_line(&sentence, out);
    }
    if !is_on_screen && record.puzzle.as_ref().is_some_and(|given| is_variant(&given.look())) {
        write_data(index, record, out);
    }
}

/// The puzzle as a line of JSON, from which a variant's drawing is read back.
fn write_data(index: u64, record: &Record, out: &mut Vec<u8>) {
    let solution = record.solution.clone().filter(|_| record.status == Status::Solved);
    let shown = Record { puzzle: record.puzzle.clone(), solution, ..Record::new(Status::Shown) };
    let json =
        Reporter::new(&Verb::Show, Format::Json, &WriteOptions::new(), "-".into(), Origin::Made);
    out.extend(puzzle_read::DATA_LEAD.bytes());
    fields::write(&json, index, &shown, out);
}

/// `Friday: 16×16 X-Sudoku, symbols …`, which the readers take as a header.
fn heading(given: &AnyPuzzle) -> String {
    let (rows, columns) = given.board.size();
    let mut heading = format!("{rows}×{columns} {}", given.kind.title());
    let (keys, rules) = (given.board.keys(), given.rule_keys());
    for phrase in keys.iter().filter_map(header::phrase).chain(header::rule_phrases(&rules)) {
        heading += &format!(", {phrase}");
    }
    match &given.title {
        Some(title) => format!("{title}: {heading}"),
        None => heading,
    }
}

fn write_boards(reporter: &Reporter, given: &AnyPuzzle, record: &Record, out: &mut Vec<u8>) {
    let marks = bare_board::marks(record);
    let (puzzle, diagram) = (&*given.board, &position::puzzle(given));
    let draw = |board: &Diagram, is_answer: bool, marks: &[_], is_judged, out: &mut Vec<u8>| {
        let givens = is_answer.then_some(diagram);
        let board = &Diagram { marks: marks.to_vec(), ..board.clone() };
        let frame = Frame { board, givens, is_judged };
        frame.write(reporter.screen, out);
        if let Some(legend) = frame.legend(reporter.screen) {
            write_line(&legend, out);
        }
    };
    let is_check = matches!(reporter.verb, Verb::Check);
    match record.solution.as_deref() {
        Some(answer) if is_check => draw(&answer.diagram(), true, &marks, true, out),
        Some(solution) if record.status == Status::Solved && record.number.is_some() => {
            draw(&solution.diagram(), true, &marks, true, out);
        }
        None if record.candidates.is_some() => {
            draw(&position::with_true_candidates(given, record), false, &[], false, out);
        }
        Some(solution) if record.status == Status::Solved || *reporter.verb == Verb::Prove => {
            if puzzle.cell_count() <= MAX_EMPTY_CELLS || puzzle.filled().next().is_some() {
                draw(diagram, false, &[], false, out);
            }
            write_line("Solution", out);
            draw(&solution.diagram(), true, &marks, true, out);
        }
        _ => {
            let diagram = &position::as_asked(reporter.verb, reporter.has_marks, given);
            let is_full = diagram.is_full();
            draw(diagram, false, &marks, is_check || is_full || !record.conflicts.is_empty(), out);
        }
    }
}

fn sentences(record: &Record) -> Vec<String> {
    let time = duration(record.time);
    let mut lines: Vec<String> = record.message.iter().cloned().collect();
    match record {
        Record { status: Status::Solved, number: None, .. } => {
            lines.push(format!("Solved in {time}."))
        }
        Record { status: Status::Counted, count: Some(count), puzzle: Some(given), .. } => {
            let (title, count) = (given.kind.title(), count_phrase(count));
            lines.push(format!("This {title} has {count}. Counted in {time}."));
        }
        Record { status: Status::Timeout, count: Some(count), .. } => {
            lines.push(format!("So far it has {}.", count_phrase(count)));
        }
        Record { steps: Some(_), message: None, .. } if record.steps().is_empty() => {
            lines.push(FINISHED.to_owned());
        }
        _ => {}
    }
    lines.extend(record.rating.as_ref().map(|rating| format!("Rating {}.", rating_phrase(rating))));
    lines.extend(record.remarks.iter().cloned());
    lines
}

/// `exactly 1 solution`, `at least 2 solutions`, `endlessly many solutions`.
pub(super) fn count_phrase(count: &Count) -> String {
    let bound = if count.is_exact() { "exactly" } else { "at least" };
    match (count.to_u64(), count.to_digits()) {
        (Some(number), _) => format!("{bound} {}", counted(number, "solution", "solutions")),
        (None, Some(digits)) => format!("{bound} {} solutions", grouped(digits)),
        (None, None) => "endlessly many solutions".to_owned(),
    }
}

/// `3.2, hard; hardest technique: x-wing`.
pub(super) fn rating_phrase(rating: &Rating) -> String {
    let (value, grade) = (rating.value(), rating.grade());
    match rating.technique() {
        Some(technique) => format!("{value:.1}, {grade}; hardest technique: {technique}"),
        None => format!("{value:.1}, {grade}; the board is already full"),
    }
}

fn write_line(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(printable(text).as_bytes());
    out.push(b'\n');
}
