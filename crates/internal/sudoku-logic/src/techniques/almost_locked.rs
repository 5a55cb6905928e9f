//! Almost locked sets (ALS): some cells of a house with one value more than there are cells.
//!
//! Such a set can spare only one of its values. If it loses one, it uses all the others.

use crate::bits::{Cover, Mask, size};
use crate::marks::{Candidate, PencilMarks};
use crate::words::{Words, all_of};

/// Cells of a house with one value to spare.
#[derive(Clone, Copy)]
pub(super) struct AlmostLockedSet {
    pub(super) house: usize,
    pub(super) places: Mask,
    pub(super) values: Mask,
}

/// The most cells in a set. Above 9×9, larger sets are too many to search or to spot.
pub(super) fn max_cells(board: &PencilMarks) -> usize {
    if board.geometry.side() <= 9 { 8 } else { 3 }
}

impl AlmostLockedSet {
    /// Every set of up to [`max_cells`], the smallest first, and each in the first of its houses.
    pub(super) fn all(board: &PencilMarks) -> Vec<Self> {
        let (geometry, mut sets) = (board.geometry, Vec::new());
        for count in 1..=max_cells(board) {
            for house in geometry.houses() {
                let (blanks, values_at) =
                    (board.blank_places(house), |at| board.values_at(house, at));
                Cover { count, span: count + 1 }.find(blanks, values_at, |places, values| {
                    if geometry.houses_around(house, places).all(|other| other > house) {
                        sets.push(Self { house, places, values });
                    }
                    None::<()>
                });
            }
        }
        sets
    }

    pub(super) fn size(self) -> usize {
        size(self.places)
    }

    /// Its cells that can take a value.
    pub(super) fn holders(
        self,
        board: &PencilMarks,
        value: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        board.geometry.cells_at(self.house, board.places(self.house, value) & self.places)
    }

    pub(super) fn candidates(self, board: &PencilMarks) -> Vec<Candidate> {
        board.candidates_at(self.house, self.places, self.values)
    }

    /// "r1c1 and r1c2 can spare only one of 1, 2 and 3".
    pub(super) fn tell(self, words: &Words) -> String {
        words.rest_on(self.candidates(words.board));
        words.look_in([self.house]);
        let cells = all_of(words.cells_at(self.house, self.places));
        format!("{cells} can spare only one of {}", all_of(words.values(self.values)))
    }
}
