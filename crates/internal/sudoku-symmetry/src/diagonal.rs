//! The symmetries of an X-Sudoku, which are few enough to try one by one.
//!
//! The diagonals stay diagonals if rows and columns are put in one and the same order, and that
//! order keeps opposite lines opposite. A mirror and a transposition may follow. At side 9 that
//! makes 96 arrangements.

use crate::arrangement::{Arrangement, Shape};

/// Above this side the orders of lines are too many, and only rotations and reflections are used.
const MAX_REORDERED_SIDE: usize = 9;

/// The arrangement whose form comes first in lexicographic order.
pub(crate) fn canonical(shape: Shape, cells: &[u8]) -> Arrangement {
    let all = arrangements(shape).into_iter();
    all.min_by(|a, b| a.form(cells).cmp(b.form(cells))).expect("the identity is one")
}

/// Every arrangement that keeps the boxes and the diagonals.
pub(crate) fn arrangements(shape: Shape) -> Vec<Arrangement> {
    let (mut lines, mut orders) = (Vec::from_iter(0..shape.side()), Vec::new());
    if shape.side() <= MAX_REORDERED_SIDE {
        add_orders(shape, &mut lines, 0, &mut orders);
    } else {
        orders = vec![lines.iter().rev().copied().collect(), lines];
    }
    let mut all = Vec::new();
    for rows in orders {
        for is_transposed in shape.orientations() {
            for columns in [rows.clone(), rows.iter().rev().copied().collect()] {
                all.push(Arrangement { is_transposed, rows: rows.clone(), columns });
            }
        }
    }
    all
}

/// Adds the orders that start with the first `settled` of `lines`, and end with their opposites.
fn add_orders(shape: Shape, lines: &mut [usize], settled: usize, orders: &mut Vec<Vec<usize>>) {
    let side = shape.side();
    let keeps_boxes = |lines: &[usize]| {
        let keeps = |group: usize| {
            lines.chunks(group).all(|it| it.iter().all(|line| line / group == it[0] / group))
        };
        keeps(shape.box_height) && keeps(shape.box_width)
    };
    if settled == side / 2 {
        return orders.extend(keeps_boxes(lines).then(|| lines.to_vec()));
    }
    for line in (0..side).filter(|line| 2 * line + 1 != side) {
        if !lines[..settled].iter().any(|&used| used == line || used == side - 1 - line) {
            (lines[settled], lines[side - 1 - settled]) = (line, side - 1 - line);
            if keeps_boxes(&lines[..=settled]) {
                add_orders(shape, lines, settled + 1, orders);
            }
        }
    }
}
