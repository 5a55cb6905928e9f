//! Finned and sashimi fish: a fish but for some places in its lines, the *fins*.
//!
//! Either a fin holds the value or the fish stands, so the value leaves the cells that the fish
//! would clear and that see every fin. The search starts from such a cell, and looks for a fish
//! through it among the places that it does not see.

use super::fish::{self, Fish};
use crate::Technique;
use crate::bits::{Cover, Mask, all_below, bit, is_several, size};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::{Candidate, PencilMarks};
use crate::scale::Tenths;
use crate::words::one_of;

/// The fish on `count` lines, 2 to 4, that is easiest to see.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    count: usize,
) -> Found {
    let (geometry, mut easiest) = (board.geometry, Easiest::new(collector));
    let mut unseen = vec![0; geometry.side()];
    let values = context.screens.reducible_values(board);
    let targets = geometry.cells().flat_map(|cell| board.candidates_in(cell, values));
    for target @ Candidate { cell, value } in targets {
        if context.is_true(target) {
            continue;
        }
        context.spend(4 * count * geometry.side())?;
        for (base, cover) in fish::ORIENTATIONS {
            let [own, crossing] = [base, cover].map(|kind| geometry.line_of(cell, kind));
            let mut has_fins = false;
            for (line, house) in geometry.houses_of_kind(base).enumerate() {
                let places = if line == own { 0 } else { board.places(house, value) };
                let seen = if places == 0 { 0 } else { places & geometry.sight(cell, house) };
                unseen[line] = places & !seen | bit(crossing);
                has_fins |= seen & !bit(crossing) != 0;
            }
            let lines = if has_fins { all_below(geometry.side()) } else { 0 };
            Cover::tight(count).find(
                lines,
                |line| unseen[line],
                |bases, covers| {
                    easiest.offer(conclude(
                        board,
                        Fish { value, base, cover, bases, covers },
                        collector,
                    ));
                    None::<()>
                },
            );
        }
    }
    Ok(easiest.best)
}

fn conclude(board: &PencilMarks, fish: Fish, collector: &Collector) -> Option<Deduction> {
    let geometry = board.geometry;
    let places = |house, among: Mask| board.places(house, fish.value) & among;
    let fins =
        fish.houses(board).flat_map(|house| geometry.cells_at(house, places(house, !fish.covers)));
    let fins: Vec<usize> = fins.collect();
    let used = fish.houses(board).fold(0, |all, house| all | places(house, fish.covers));
    if fins.is_empty() || used != fish.covers {
        return None;
    }
    let is_sashimi = fish.houses(board).any(|house| !is_several(places(house, fish.covers)));
    let (finned, sashimi, tenths) = match size(fish.bases) {
        2 => (Technique::FinnedXWing, Technique::SashimiXWing, 50),
        3 => (Technique::FinnedSwordfish, Technique::SashimiSwordfish, 54),
        _ => (Technique::FinnedJellyfish, Technique::SashimiJellyfish, 58),
    };
    // A listing of finned fish includes the sashimi ones.
    let technique = if is_sashimi && collector.wanted() != Some(finned) { sashimi } else { finned };
    let mut removals = fish.strays(board);
    removals.retain(|gone| fins.iter().all(|&fin| geometry.sees(fin, gone.cell)));
    let tenths = tenths + Tenths::from(is_sashimi);
    let found = Deduction::removing(technique, tenths, removals, move |words| {
        let (fins, value) = (one_of(words.cells(fins.clone())), words.value(fish.value));
        format!(
            "Either {fins} is {value}, or {} and use it up there. Either way,",
            fish.tell(words)
        )
    })?;
    Some(found.resting_on(fish.basis(board)))
}
