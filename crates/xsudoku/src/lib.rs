//! X-Sudoku, in which both long diagonals hold each symbol once too, from 4×4 to 64×64.
//!
//! ```
//! use xsudoku::XSudoku;
//!
//! let puzzle: XSudoku = "12.. / .... / .... / 2...".parse()?;
//! let solution = puzzle.solve().expect("it has a solution");
//! assert_eq!(format!("{solution:#}"), "1234341243212143");
//!
//! let clash: XSudoku = "1... / .... / .... / ...1".parse()?;
//! let reason = clash.obstacle().expect("the givens clash");
//! assert_eq!(reason.to_string(), "the main diagonal has 1 twice, at r1c1 and r4c4");
//! # Ok::<(), xsudoku::ParseError>(())
//! ```

sudoku_family::public_board! {
    /// An X-Sudoku: every row, column, box and long diagonal holds each symbol once.
    XSudoku
}

sudoku_family::public_batch! {
    /// Solves or counts many 9×9 diagonal puzzles in one call, faster than one by one.
    XSudoku
}
