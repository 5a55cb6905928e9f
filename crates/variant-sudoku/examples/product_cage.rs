//! A rule of your own: the digits of a cage multiply to a product.

use std::sync::Arc;

use variant_sudoku::{Clue, CustomRule, Digits, Position, VariantError, VariantSudoku};

#[derive(Debug)]
struct ProductCage(Vec<Position>, u32);

impl CustomRule for ProductCage {
    fn cells(&self) -> &[Position] {
        &self.0
    }

    fn holds(&self, digits: &[u32]) -> bool {
        digits.iter().product::<u32>() == self.1
    }

    // Optional: the search is right without it, and faster with it.
    fn narrow(&self, candidates: &mut [Digits]) {
        candidates.iter_mut().for_each(|set| set.retain(|digit| self.1.is_multiple_of(digit)));
    }
}

fn main() -> Result<(), VariantError> {
    let cage = |cells: [(usize, usize); 2], product| {
        let cells = cells.map(|(row, column)| Position::new(row, column));
        Clue::Custom(Arc::new(ProductCage(cells.into(), product)))
    };
    let cages = [cage([(1, 1), (1, 2)], 2), cage([(1, 3), (2, 3)], 3), cage([(2, 1), (3, 1)], 6)];
    let puzzle = VariantSudoku::builder(4).with_clues(cages).build()?;
    puzzle.solve().inspect(|solution| println!("{solution}\nSolutions: {}", puzzle.count()));
    Ok(())
}
