//! What other programs call the parts of a record.

/// What other programs call the puzzle in a table or a JSON object, the likeliest first.
pub(crate) const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "grid", "quizzes", "quiz", "question", "board", "sudoku", "givens", "problem",
    "puzzles", "mission",
];

/// What they call its solution.
pub(crate) const SOLUTION_NAMES: [&str; 4] = ["solution", "solutions", "answer", "solved"];

/// Whether a key or a variable is named as a puzzle might be, as in `sudoku_grid`.
pub(crate) fn is_puzzle_name(name: &str) -> bool {
    holds_any(name, &PUZZLE_NAMES) || holds_any(name, &["clue", "cell"])
}

pub(crate) fn is_solution_name(name: &str) -> bool {
    holds_any(name, &SOLUTION_NAMES) && !holds_any(name, &["unsolved"])
}

/// Whether it is named as a player's progress is, or as a mask over the board.
pub(crate) fn is_progress_name(name: &str) -> bool {
    let words = [
        "candidate",
        "current",
        "editable",
        "entries",
        "fixed",
        "mark",
        "mask",
        "note",
        "state",
        "user",
    ];
    holds_any(name, &words)
}

fn holds_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}
