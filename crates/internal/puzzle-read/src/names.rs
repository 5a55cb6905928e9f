//! What other programs call the parts of a record.

/// What other programs call the puzzle in a table or a JSON object, the likeliest first.
pub(crate) const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "grid", "quizzes", "quiz", "question", "board", "sudoku", "givens", "problem",
    "puzzles", "mission",
];

/// What they call its solution.
pub(crate) const SOLUTION_NAMES: [&str; 4] = ["solution", "solutions", "answer", "solved"];
