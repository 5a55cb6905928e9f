//! Sue de Coq: cells where two houses cross, and some more cells in each house.
//!
//! The cells in the crossing are the *core*, and the others are two *wings*, which share none of
//! the core's values. No value can be used twice in a wing and the core. If that leaves as many
//! values as cells, each is used, and leaves the rest of its house.

use super::almost_locked::max_cells;
use crate::Technique;
use crate::bits::{Cover, Mask, is_several, size};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::PencilMarks;
use crate::scale::Tenths;
use crate::words::{Words, all_of};

/// The most cells in the core.
const MAX_CORE: usize = 3;

/// The rating, to which each cell adds a tenth.
const TENTHS: Tenths = 58;

/// Some places of a house, and the values that they have between them.
#[derive(Clone, Copy)]
struct Part {
    house: usize,
    places: Mask,
    values: Mask,
}

/// The Sue de Coq with the fewest cells.
pub(crate) fn find(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let (geometry, mut easiest) = (board.geometry, Easiest::new(collector));
    // A wing with more than two values to spare would need a larger core.
    let wing_shapes = (1..=max_cells(board).min(5)).flat_map(|count| [(count, 1), (count, 2)]);
    let wings: Vec<Vec<Part>> = geometry
        .houses()
        .map(|house| parts(board, house, Mask::MAX, wing_shapes.clone()))
        .collect();
    for (one, other) in geometry.houses().flat_map(|one| (0..one).map(move |other| (one, other))) {
        let crossing = geometry.overlap(one, other) & board.blank_places(one);
        if !is_several(crossing) {
            continue;
        }
        let shapes = (2..=MAX_CORE).flat_map(|count| (2..=7).map(move |spare| (count, spare)));
        for core in parts(board, one, crossing, shapes) {
            let fitting = |house: usize| -> Vec<Part> {
                let taken = core.places_in(board, house);
                let fits = |wing: &&Part| wing.places & taken == 0 && wing.takes_from(core) > 0;
                wings[house].iter().filter(fits).copied().collect()
            };
            let (firsts, seconds) = (fitting(one), fitting(other));
            context.spend(wings[one].len() + wings[other].len() + firsts.len() * seconds.len())?;
            for &first in &firsts {
                for &second in seconds.iter().filter(|s| s.values & first.values & core.values == 0)
                {
                    if first.takes_from(core) + second.takes_from(core) + size(core.places)
                        == size(core.values)
                    {
                        easiest.offer(conclude(board, core, [first, second]));
                    }
                }
            }
        }
    }
    Ok(easiest.best)
}

/// The picks of some places of a house, for each number of cells and of values to spare.
fn parts(
    board: &PencilMarks,
    house: usize,
    among: Mask,
    shapes: impl Iterator<Item = (usize, usize)>,
) -> Vec<Part> {
    let (among, mut found) = (among & board.blank_places(house), Vec::new());
    for (count, spare) in shapes {
        let values_at = |place| board.values_at(house, place);
        Cover { count, span: count + spare }.find(among, values_at, |places, values| {
            found.push(Part { house, places, values });
            None::<()>
        });
    }
    found
}

impl Part {
    /// How many of the core's values a wing takes at least.
    fn takes_from(self, core: Self) -> usize {
        size(self.places).saturating_sub(size(self.values & !core.values))
    }

    fn places_in(self, board: &PencilMarks, house: usize) -> Mask {
        let cells = board.geometry.cells_at(self.house, self.places);
        cells.fold(0, |places, cell| places | board.geometry.place_in(cell, house))
    }

    /// "r1c1 and r1c2 can hold only 1, 2 and 3".
    fn tell(self, words: &Words) -> String {
        words.rest_on(words.board.candidates_at(self.house, self.places, self.values));
        let cells = all_of(words.cells_at(self.house, self.places));
        format!("{cells} can hold only {}", all_of(words.values(self.values)))
    }
}

fn conclude(board: &PencilMarks, core: Part, wings: [Part; 2]) -> Option<Deduction> {
    let used_up = [0, 1].map(|own| wings[own].values | core.values & !wings[1 - own].values);
    let removals = wings.iter().zip(used_up).flat_map(|(wing, values)| {
        let rest =
            board.blank_places(wing.house) & !wing.places & !core.places_in(board, wing.house);
        board.candidates_at(wing.house, rest, values)
    });
    let cells = size(core.places) + size(wings[0].places) + size(wings[1].places);
    let tenths = TENTHS + cells as Tenths;
    Deduction::removing(Technique::SueDeCoq, tenths, removals.collect(), move |words| {
        let [one, other] = wings.map(|wing| words.house(wing.house));
        words.say(format!("Where {one} crosses {other}, {}.", core.tell(words)));
        words.say(format!("In {one}, {}.", wings[0].tell(words)));
        words.say(format!("In {other}, {}.", wings[1].tell(words)));
        let [first, second] = used_up.map(|values| all_of(words.values(values)));
        format!(
            "It takes all those values to fill these cells. They use up {first} in {one}, and \
             {second} in {other}, so"
        )
    })
}
