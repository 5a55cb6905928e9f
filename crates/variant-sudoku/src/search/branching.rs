//! Where to guess: by conflict weight over domain size (dom/wdeg).
//!
//! There are two kinds of choice: which digit a cell holds, and where in a house a digit goes.
//! Each gains weight when a constraint on it fails, and recent failures count for more.

use crate::digits::MAX_SIDE;
use crate::implied::has_sums;
use crate::layout::Cell;
use crate::network::{Constraint, Network, Relation};

/// The weight of a failure grows e-fold in this many failures, so that old ones fade.
const MEMORY: f32 = 10_000.0;

/// Weights are scaled down when a failure counts for this much.
const MAX_BUMP: f32 = 1e6;

/// How many of the heaviest placements are weighed against the cells at each guess.
const MAX_PLACEMENTS: usize = 32;

/// How a placement's weight compares with a cell's.
#[derive(Clone, Copy, Debug, Default)]
struct Bias {
    /// The factor on the failures of its digit in its house.
    own: f32,
    /// The factor on the mean failures of its digit in all houses.
    digit: f32,
}

/// Sums say little about any one digit, so under them the cells mostly lead.
const WITH_SUMS: Bias = Bias { own: 2.0, digit: 0.0 };

/// Other rules often turn on one digit, such as the 1 on thermometers.
const WITHOUT_SUMS: Bias = Bias { own: 4.0, digit: 8.0 };

/// The choice of where a digit goes in a house.
#[derive(Clone, Copy, Debug)]
struct Placement {
    weight: f32,
    house: usize,
    digit: u16,
}

/// The conflict weights.
#[derive(Clone, Debug, Default)]
pub(super) struct Weights {
    side: usize,
    /// `side` cells for each house, in the order of the network's constraints.
    houses: Vec<Cell>,
    of_cells: Vec<f32>,
    /// `side` weights for each house, one for each digit.
    of_placements: Vec<f32>,
    /// The heaviest placements as they were last ranked, heaviest first.
    ranking: Vec<Placement>,
    bias: Bias,
    /// What a failure counts for.
    bump: f32,
}

impl Weights {
    /// Starts from the weights that favour the cells of small clues.
    pub(super) fn reset(&mut self, network: &Network) {
        let (mut houses, mut of_cells) = (Vec::new(), vec![1.0; network.domains.len()]);
        for constraint in &network.constraints {
            let cells = network.scope(constraint);
            let weight = match constraint {
                Constraint::House(_) => {
                    houses.extend(cells);
                    continue;
                }
                Constraint::SameDigits(_)
                | Constraint::Residue { .. }
                | Constraint::Pair(_, Relation::Different) => continue,
                Constraint::Pair(..) => 1.0,
                _ => 4.0 / cells.len() as f32,
            };
            cells.iter().for_each(|&cell| of_cells[usize::from(cell)] += weight);
        }
        let (side, of_placements) = (network.side, vec![0.0; houses.len()]);
        let bias = if has_sums(network) { WITH_SUMS } else { WITHOUT_SUMS };
        *self =
            Self { side, houses, of_cells, of_placements, ranking: Vec::new(), bias, bump: 1.0 };
    }

    /// A constraint on these cells has failed so many times.
    pub(super) fn blame_cells(&mut self, cells: &[Cell], failures: f32) {
        let share = failures * self.bump / cells.len() as f32;
        cells.iter().for_each(|&cell| self.of_cells[usize::from(cell)] += share);
        self.bump *= 1.0 + failures / MEMORY;
        if self.bump > MAX_BUMP {
            // A weight must stay positive, or its cell would pass for placed.
            let weights = self.of_cells.iter_mut().chain(&mut self.of_placements);
            weights.for_each(|weight| *weight = (*weight + 1.0) / MAX_BUMP);
            self.bump /= MAX_BUMP;
            self.rank_placements();
        }
    }

    /// This house has had no place, or two, for the digit at this bit so many times.
    pub(super) fn blame_placement(&mut self, house: usize, bit: usize, failures: f32) {
        self.of_placements[house * self.side + bit] += failures * self.bump;
    }

    /// Brings the list of the heaviest placements up to date.
    pub(super) fn rank_placements(&mut self) {
        let (rows, mut means) = (self.of_placements.chunks(self.side), [0.0; MAX_SIDE]);
        for row in rows.clone() {
            means
                .iter_mut()
                .zip(row)
                .for_each(|(mean, weight)| *mean += weight / rows.len() as f32);
        }
        self.ranking.clear();
        for (house, row) in rows.enumerate() {
            self.ranking.extend(row.iter().zip(means).enumerate().map(|(bit, (own, mean))| {
                Placement {
                    weight: self.bias.own * own + self.bias.digit * mean,
                    house,
                    digit: 1 << bit,
                }
            }));
        }
        let order =
            |placement: &Placement| (!placement.weight.to_bits(), placement.house, placement.digit);
        if self.ranking.len() > MAX_PLACEMENTS {
            self.ranking.select_nth_unstable_by_key(MAX_PLACEMENTS, order);
            self.ranking.truncate(MAX_PLACEMENTS);
        }
        self.ranking.sort_unstable_by_key(order);
    }

    /// The cell to guess in and the digits to try first; `None` if every cell is placed.
    #[inline(always)]
    pub(super) fn choose(&self, masks: &[u16]) -> Option<(usize, u16)> {
        let (cell, score) = self.best_cell(masks)?;
        if let Some(placement) = self.better_placement(masks, score) {
            return Some(placement);
        }
        // Halving the candidates moves the bounds of a sum, which trying one digit does not.
        let mut upper = masks[cell];
        for _ in 0..upper.count_ones() / 2 {
            upper &= upper - 1;
        }
        Some((cell, masks[cell] ^ upper))
    }

    #[inline(always)]
    fn best_cell(&self, masks: &[u16]) -> Option<(usize, f32)> {
        // Positive floats sort as their bits do, and the cell goes in the lowest of those.
        const CELL_BITS: u32 = (1 << 14) - 1;
        let mut best = 0;
        for (cell, (&mask, &weight)) in
            (0..masks.len() as u32).zip(masks.iter().zip(&self.of_cells))
        {
            let count = u32::from(mask).count_ones() as i32;
            let key = (weight / count as f32).to_bits() & !CELL_BITS | (CELL_BITS - cell);
            best = best.max(if count > 1 { key } else { 0 });
        }
        (best != 0).then_some(((CELL_BITS - (best & CELL_BITS)) as usize, f32::from_bits(best)))
    }

    /// The heaviest cell and the digit of the best placement, if one beats `score`.
    #[inline(always)]
    fn better_placement(&self, masks: &[u16], mut score: f32) -> Option<(usize, u16)> {
        let mut best = None;
        for &Placement { weight, house, digit } in &self.ranking {
            if weight < 2.0 * score {
                break;
            }
            let cells =
                self.houses[house * self.side..][..self.side].iter().map(|&cell| usize::from(cell));
            let places = cells.clone().filter(|&cell| masks[cell] & digit != 0).count() as f32;
            if places > 1.0 && weight > score * places {
                (score, best) = (weight / places, Some((cells, digit)));
            }
        }
        let (cells, digit) = best?;
        let open = cells.filter(|&cell| masks[cell] & digit != 0 && masks[cell] != digit);
        Some((open.max_by_key(|&cell| self.of_cells[cell].to_bits())?, digit))
    }
}

/// The first open cell with the fewest candidates; `None` if every cell is placed.
pub(super) fn fewest_candidates(masks: &[u16]) -> Option<usize> {
    let mut best = None;
    for (cell, &mask) in masks.iter().enumerate().filter(|&(_, mask)| mask & (mask - 1) != 0) {
        match mask.count_ones() {
            2 => return Some(cell),
            count if best.is_none_or(|(fewest, _)| count < fewest) => best = Some((count, cell)),
            _ => {}
        }
    }
    best.map(|(_, cell)| cell)
}
