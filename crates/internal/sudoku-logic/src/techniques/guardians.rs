//! What follows from the guardians of a deadly pattern.
//!
//! A *deadly pattern* is a set of cells that could be filled in two ways. A puzzle with one
//! solution cannot come down to one, so some candidate beyond the pattern, a *guardian*, is true.
//! Rectangles, unique loops and the bivalue universal grave find such patterns, and conclude here.

use crate::bits::{Cover, Mask, bit, first, is_single, members, size};
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::words::{Words, all_of, one_of};

/// The most values in a subset that guardians take part in.
pub(super) const MAX_SUBSET: usize = 5;

/// The cells that have guardians, each with the values that are.
#[derive(Clone)]
pub(super) struct Guardians(pub(super) Vec<(usize, Mask)>);

/// The way in which guardians are put to use.
#[derive(Clone, Copy)]
pub(super) enum Use {
    /// They are in one cell, or are all one value.
    Plain,
    /// With these other places of their house, they use up these values.
    Subset { house: usize, places: Mask, values: Mask },
    /// They are in two cells, which are the only places for this value in a house.
    Locked { house: usize, value: usize },
    /// They are in two cells, which with these other places are all that these values have.
    Hidden { house: usize, places: Mask, values: Mask },
}

/// A use, and the candidates that it rules out, which are not none.
pub(super) type Conclusion = (Use, Vec<Candidate>);

/// The conclusion, if it rules anything out.
pub(super) fn worthwhile(how: Use, removals: Vec<Candidate>) -> Option<Conclusion> {
    (!removals.is_empty()).then_some((how, removals))
}

/// Why some cells must not come down to a pair of values, as a sentence.
pub(super) fn tell_swap(words: &Words, cells: &[usize], pair: Mask) -> String {
    words.rest_on(cells.iter().flat_map(|&cell| words.board.candidates_in(cell, pair)));
    words.look_in(cells.iter().map(|&cell| words.board.geometry.box_of(cell)));
    let (cells, pair) = (all_of(words.cells(cells.iter().copied())), all_of(words.values(pair)));
    format!("If {cells} held only {pair}, those values could change places.")
}

impl Guardians {
    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().map(|&(cell, _)| cell)
    }

    pub(super) fn values(&self) -> Mask {
        self.0.iter().fold(0, |all, &(_, values)| all | values)
    }

    /// Each house that holds all the cells, with their places in it.
    pub(super) fn houses(&self, board: &PencilMarks) -> impl Iterator<Item = (usize, Mask)> {
        let geometry = board.geometry;
        geometry.houses_of(self.0[0].0).filter_map(move |house| {
            let places = self.cells().fold(0, |mask, cell| mask | geometry.place_in(cell, house));
            (size(places) == self.0.len()).then_some((house, places))
        })
    }

    /// In one cell, they remove its other values. As one value, they remove it from cells in sight.
    pub(super) fn plain(&self, board: &PencilMarks) -> Option<Conclusion> {
        let removals = match self.0[..] {
            [(cell, values)] => board.candidates_in(cell, !values).collect(),
            _ if is_single(self.values()) => board.seeing_all(first(self.values()), self.cells()),
            _ => return None,
        };
        worthwhile(Use::Plain, removals)
    }

    /// In two cells of which one must hold a certain value, they rule out every other candidate.
    pub(super) fn locked(&self, board: &PencilMarks) -> Option<Conclusion> {
        let [(one, _), (other, _)] = self.0[..] else { return None };
        let shared = board.values(one) & board.values(other) & !self.values();
        self.houses(board).find_map(|(house, places)| {
            let value = members(shared).find(|&value| board.places(house, value) == places)?;
            let rest = |&(cell, guardians): &(usize, Mask)| {
                board.candidates_in(cell, !guardians & !bit(value))
            };
            worthwhile(Use::Locked { house, value }, self.0.iter().flat_map(rest).collect())
        })
    }

    /// In one house, they count as one cell of a naked subset of `count` values.
    pub(super) fn subsets(&self, board: &PencilMarks, count: usize) -> Vec<Conclusion> {
        let mut found = Vec::new();
        for (house, own) in self.houses(board) {
            let others = board.blank_places(house) & !own;
            let with_guardians = |place| board.values_at(house, place) | self.values();
            Cover { count: count - 1, span: count }.find(
                others,
                with_guardians,
                |places, values| {
                    let removals = board.candidates_at(house, others & !places, values);
                    found.extend(worthwhile(Use::Subset { house, places, values }, removals));
                    None::<()>
                },
            );
        }
        found
    }

    /// "r1c1 is 3 or r1c5 is 4", and what comes of it, up to the conclusion.
    pub(super) fn tell(&self, words: &Words, how: Use) -> String {
        let is = |&(cell, values): &(usize, Mask)| {
            words.rest_on(words.board.candidates_in(cell, values));
            format!("{} is {}", words.cell(cell), one_of(words.values(values)))
        };
        let guardians = self.0.iter().map(is).collect::<Vec<_>>().join(", or ");
        let rest = match how {
            Use::Plain => ", so".to_owned(),
            Use::Subset { house, places, values } => {
                words.rest_on(words.board.candidates_at(house, places, values));
                let (cells, values) =
                    (all_of(words.cells_at(house, places)), all_of(words.values(values)));
                format!(". With {cells}, that uses up {values} in {}, so", words.house(house))
            }
            Use::Locked { house, value } => {
                words.rest_on(words.board.options(Choice::Place { house, value }));
                let (value, house) = (words.value(value), words.house(house));
                format!(
                    ". The other of the two is then {value}, which has no other place in \
                     {house}, so"
                )
            }
            Use::Hidden { house, places, values } => {
                words.rest_on(words.board.candidates_at(house, places, values));
                let (cells, values) =
                    (all_of(words.cells_at(house, places)), all_of(words.values(values)));
                let house = words.house(house);
                format!(
                    ". That leaves {values} just enough room in {house}: the other of the two, \
                     and {cells}. So"
                )
            }
        };
        format!("The puzzle has only one solution, which means that {guardians}{rest}")
    }
}
