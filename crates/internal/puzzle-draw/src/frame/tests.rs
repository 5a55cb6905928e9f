//! Small boards, drawn in full.

use std::borrow::Cow;

use grid_core::{Decoration, Grid, Look, Motif, Position, Step};

use super::*;
use crate::Diagram;

fn cells(list: &[(usize, usize)]) -> Vec<Position> {
    list.iter().map(|&(row, column)| Position::new(row, column)).collect()
}

fn sudoku(decorations: impl IntoIterator<Item = Decoration>) -> Diagram<'static> {
    let mut values = Grid::blank(4, 4);
    values.set_value(1, 1, Some(3)).unwrap();
    let look = Look::new().with_alphabet("1234".parse().unwrap()).with_boxes(2, 2);
    Diagram::new(Cow::Owned(values), look.with_decorations(decorations))
}

fn hint() -> Diagram<'static> {
    let step = Step::new("pair".to_owned(), "Why.").removing([(Position::new(1, 4), 1)]);
    let step = step.resting_on([(Position::new(1, 2), 1), (Position::new(1, 2), 2)]);
    let mut entries = Grid::blank(4, 4);
    entries.set_value(4, 4, Some(3)).unwrap();
    let candidates = vec![vec![1, 2, 4]; 16];
    Diagram { candidates, entries: Some(entries), step: Some(step), ..sudoku([]) }
}

fn drawn(board: &Diagram<'_>, screen: Screen) -> String {
    let (frame, mut out) = (Frame { board, givens: None, is_judged: false }, b"\n".to_vec());
    frame.write(screen, &mut out);
    String::from_utf8(out).unwrap() + &frame.legend(screen).unwrap_or_default()
}

#[test]
fn a_step_sets_its_candidates_apart_with_and_without_colour() {
    let expected = "
Candidates
     c1  c2      c3  c4
   ┌───────────┬──────────┐
r1 │ [3] (12)4 │ 124 24-1 │
r2 │ 124 124   │ 124 124  │
   ├───────────┼──────────┤
r3 │ 124 124   │ 124 124  │
r4 │ 124 124   │ 124 +3   │
   └───────────┴──────────┘
A candidate after - is removed, and those in ( ) show why. A + marks your entries.";
    assert_eq!(drawn(&hint(), Screen::default()), expected);
    let coloured = drawn(&hint(), Screen { has_colour: true, width: None });
    assert!(
        coloured.contains("\u{1b}[33m12\u{1b}[0m4") && coloured.contains("\u{1b}[31m1\u{1b}[0m24")
    );
}

#[test]
fn candidates_that_do_not_fit_are_listed() {
    let text = drawn(&hint(), Screen { has_colour: false, width: Some(26) });
    assert!(
        text.contains("r1c2: 1 2 4; look at 1") && text.contains("r1c4: 1 2 4; remove 1\n"),
        "{text}"
    );
    assert!(!text.contains("r2c2"));
}

#[test]
fn walls_show_cages_and_marks_and_the_rest_is_said() {
    let mut board = sudoku([
        Decoration::new(Motif::Cage, cells(&[(1, 2), (1, 3), (2, 2)])).with_label(7),
        Decoration::new(Motif::Cage, cells(&[(3, 3), (4, 4)])).with_label(5),
        Decoration::new(Motif::GreaterThan, cells(&[(4, 1), (3, 1)])),
        Decoration::new(Motif::WhiteDot, cells(&[(4, 1), (4, 2)])),
        Decoration::new(Motif::X, cells(&[(4, 1), (4, 2)])),
        Decoration::new(Motif::Thermometer, cells(&[(2, 4), (1, 4)])),
    ]);
    board.look = board.look.with_note("No knight's move joins equal digits.");
    let expected = "
┏━━━┯7━━┳━━━┯━━━┓
┃ 3 │ . ╏ . │ . ┃
┃   │   ┠───┘   ┃
┃ . │ . ┃ .   . ┃
┣━━━┷━━━╋5━━┯━━━┫
┃ .   . ┃ . │ . ┃
┃ ∧     ┠───┼───┨
┃ . ○ . ┃ . │ . ┃
┗━━━━━━━┻━━━┷━━━┛
A cage has its sum at the top left, and goes on across a dashed line.
Between cells: ○ is a white dot, x is an X, › ‹ ∨ ∧ point at the smaller.
Cage 5: r3c3 r4c4
X: r4c1 r4c2
Thermometer from its bulb: r2c4 r1c4
No knight's move joins equal digits.
";
    assert_eq!(drawn(&board, Screen::default()), expected);
}
