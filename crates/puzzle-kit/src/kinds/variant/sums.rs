//! The sums that clues state. Each can be mistyped, as a given can.

use grid_core::Position;
use variant_sudoku::{Clue, Line, VariantSudoku};

use crate::board::StatedSum;

pub(super) fn stated(board: &VariantSudoku) -> Vec<StatedSum> {
    let stated = |(index, clue): (usize, &Clue)| {
        let of_cells = |name, cells: &[Position], sum: u32| StatedSum {
            clue: index,
            name,
            sum: sum.into(),
            cells: cells.to_vec(),
            total: |digits| digits.iter().sum(),
        };
        Some(match *clue {
            Clue::Cage { ref cells, sum } => {
                of_cells(format!("the cage at {}", cells[0]), cells, sum?)
            }
            Clue::LittleKiller { ref cells, sum } => {
                of_cells(format!("the little killer at {}", cells[0]), cells, sum)
            }
            Clue::Sandwich { line, sum } => {
                let cell = |along| match line {
                    Line::Row(row) => Position::new(row, along),
                    Line::Column(column) => Position::new(along, column),
                };
                let cells: Vec<_> = (1..=board.side()).map(cell).collect();
                let name = format!("the sandwich in {line}");
                StatedSum { total: between_extremes, ..of_cells(name, &cells, sum) }
            }
            _ => return None,
        })
    };
    board.clues().iter().enumerate().filter_map(stated).collect()
}

/// The board with no sum on the clue at `index`. A cage still holds no digit twice.
pub(super) fn without(board: &VariantSudoku, index: usize) -> Option<VariantSudoku> {
    let mut clues = board.clues().to_vec();
    if let Clue::Cage { cells, .. } = clues.remove(index) {
        clues.push(Clue::Cage { cells, sum: None });
    }
    board.to_builder().with_clues(clues).build().ok()
}

/// The sum of a full line's digits between its lowest and its highest.
fn between_extremes(digits: &[i64]) -> i64 {
    let is_extreme = |&digit: &i64| digit == 1 || digit == digits.len() as i64;
    digits.split(is_extreme).nth(1).unwrap_or_default().iter().sum()
}
