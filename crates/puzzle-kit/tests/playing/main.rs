//! Games in progress, and candidates that bind, for every kind.

mod candidates;
mod files;
mod hints;

use puzzle_kit::{
    AnyPuzzle, Format, Generation, Grade, Input, Job, Kind, Position, ReadOptions, Verb,
};

/// A kind, and a side at which it has puzzles of every grade.
const KINDS: [(&str, usize); 4] =
    [("sudoku", 9), ("numbrix", 8), ("hidato", 6), ("magic-square", 5)];

/// A new puzzle and its solution.
fn generated((kind, side): (&str, usize), grade: Grade) -> (AnyPuzzle, AnyPuzzle) {
    let options = ReadOptions::new().with_kind(Kind::named(kind).unwrap()).with_size(side, side);
    let job = Job::new(Verb::Generate(Generation::new(1).with_grade(grade))).with_options(options);
    let record = job.generate().next().unwrap();
    (
        record.puzzle().unwrap_or_else(|| panic!("{kind} {grade}: {record:?}")).clone(),
        record.solution().unwrap(),
    )
}

/// What the command would print for this file.
fn output(job: &Job, file: &str, format: Format) -> String {
    job.report(Input::bytes("", file), &format.into()).unwrap().text().into_owned()
}

fn json(verb: Verb, file: &str) -> serde_json::Value {
    serde_json::from_str(&output(&Job::new(verb), file, Format::Json)).unwrap()
}

fn written(puzzle: &AnyPuzzle, format: Format) -> String {
    let job = Job::new(Verb::Show);
    job.write(&[job.run(puzzle.clone())], &format.into()).unwrap().text().into_owned()
}

fn blanks(puzzle: &AnyPuzzle) -> Vec<Position> {
    puzzle.values().iter().filter(|(_, value)| value.is_none()).map(|(at, _)| at).collect()
}
