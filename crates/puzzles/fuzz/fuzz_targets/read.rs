//! Any bytes, read as every kind of puzzle: no panic, no hang, and a puzzle that is accepted
//! reads back from the file that is written of it.

#![no_main]

use puzzle_kit::{AnyPuzzle, Format, Input, Job, Kind, Layout, ReadOptions, Verb};

/// Larger boards take long to write, and show nothing new.
const MAX_CELLS_READ_BACK: usize = 1000;

fn reads_back(puzzle: AnyPuzzle) {
    let (kind, values) = (puzzle.kind(), puzzle.values());
    let job = Job::new(Verb::Show);
    let record = job.run(puzzle);
    if record.puzzle().is_some() {
        let file = job.write(&[record], &Format::Toml.into()).expect("TOML holds any puzzle");
        let again: AnyPuzzle = file.text().parse().expect("our own file reads");
        assert_eq!((again.kind(), again.values()), (kind, values));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let of_kind = |name| ReadOptions::new().with_kind(Kind::named(name).expect("a kind"));
    let readings = [
        ("any", ReadOptions::new()),
        ("any.toml", ReadOptions::new().with_size(4, 4)),
        ("any", ReadOptions::new().with_size(4, 4)),
        ("any", of_kind("hidato")),
        ("any", of_kind("magic-square")),
        ("any.yaml", ReadOptions::new()),
        ("any.py", of_kind("numbrix")),
        ("any.py", ReadOptions::new().with_field("a")),
        ("any", ReadOptions::new().with_layout(Layout::Lines)),
        ("any", ReadOptions::new().with_blank("+o")),
        ("any", ReadOptions::new().with_symbols("+-*=".parse().expect("an alphabet"))),
        ("any", of_kind("hidato").with_layout(Layout::Clues)),
        ("any", of_kind("hidato").with_blank("?").with_blocked("#,-1")),
    ];
    for (name, options) in readings {
        for puzzle in Input::bytes(name, bytes).puzzles(&options).flatten() {
            let (rows, columns) = puzzle.size();
            if rows * columns <= MAX_CELLS_READ_BACK {
                reads_back(puzzle);
            }
        }
    }
});
