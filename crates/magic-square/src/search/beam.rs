//! Beam search: fill the blanks in a fixed order, and keep the most promising part-filled squares.
//! It proves nothing.
//!
//! Filling line after line is easy until the end, when a few numbers are left and many lines must
//! all add up. So each part-filled square is scored by an [`estimate`](super::estimate) of how many
//! ways remain to finish it. That score is highest when the unused numbers lie close together and
//! every open line needs about their average. The beam therefore uses the very large and very small
//! numbers early, while there is choice. It ends with a narrow range of numbers, in which sums are
//! often right by chance.

mod expand;
mod layer;
mod order;
mod pool;
mod stage;
mod top;

use fearless_simd::{Simd, dispatch};
use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::elimination;
use super::estimate::{Plan, ln_expected_solutions};
use super::network::Network;
use super::residual::Residual;
use crate::Variant;
use expand::Batch;
use layer::Layer;
use pool::Pool;
use stage::Stage;
use top::{Choice, TopChoices};

/// Sums are kept in `f32`, whose 24 bits are exact for numbers up to this size.
const MAX_RANGE: i64 = 1 << 19;

/// The most weights in a plan, at 4 bytes each.
const MAX_PLAN_WEIGHTS: usize = 1 << 23;

/// The widths of the first attempt and of the widest.
const FIRST_WIDTH: usize = 128;
const MAX_WIDTH: usize = 1 << 20;

/// The memory for each of the two layers, and the most choices on record, at 8 bytes each. With the
/// choosing, the widest attempt takes about 300 MB.
const MAX_LAYER_BYTES: usize = 80 << 20;
const MAX_CHOICES: usize = 12 << 20;

/// The first attempt has its full width for this many blanks at the end, where nearly all squares
/// fail. Each doubling of the width adds half a blank, or four in a square with few solutions,
/// which is tight earlier on as well.
const FULL_WIDTH_BLANKS: usize = 12;

/// A stage that forces no number finds many choices in each square, and one that forces several
/// finds few. So the width before a stage is so many tenths, by whether it forces none, one or more.
const TENTHS_OF_WIDTH: [usize; 3] = [3, 10, 20];

/// A square has few solutions if the logarithm of their expected number is below this.
const LN_FEW_SOLUTIONS: f32 = 20.0;

/// Beyond this width, a square with few solutions that is at least half blank is worth ordering by
/// Gaussian elimination.
const ELIMINATION_WIDTH: usize = 500;

/// The order is annealed by a move for every so many squares of width beyond the first attempt's, up
/// to this many moves. That takes about a tenth of an attempt.
const WIDTH_FOR_EACH_MOVE: usize = 4;
const MAX_MOVES: usize = 20_000;

/// A first pass over one square in this many sets the score threshold for the full pass. A smaller
/// sample is quicker, and sets it less accurately.
const SAMPLE_STRIDE: usize = 16;

/// An attempt returns this many of its answers at most, since each must be replayed from the start.
const MAX_ANSWERS: usize = 4;

/// Attempts of growing width at one square.
pub(super) struct Beam {
    width: usize,
    variant: Variant,
    is_tight: bool,
    is_half_blank: bool,
    /// How freely the beam can steer towards the solutions that are easy to finish: from 0, where it
    /// must keep the only one, to 1, where each blank multiplies their number by e or more.
    abundance: f32,
}

/// Whether the beam can hold a square's numbers exactly, and its plan in reasonable memory.
pub(super) fn fits(residual: &Residual) -> bool {
    let lines = residual.lines.count() + residual.pair.map_or(0, |_| residual.pool.len() / 2);
    residual.range() <= MAX_RANGE
        && lines.saturating_mul(residual.pool.len().max(lines)) <= MAX_PLAN_WEIGHTS
}

impl Beam {
    pub(super) fn new(residual: &Residual) -> Self {
        let (ln_solutions, blanks) = (ln_expected_solutions(residual), residual.pool.len());
        Self {
            width: FIRST_WIDTH,
            variant: residual.square.variant(),
            is_tight: ln_solutions < LN_FEW_SOLUTIONS,
            is_half_blank: 2 * blanks >= residual.square.cells().len(),
            abundance: (ln_solutions / blanks as f32).clamp(0.0, 1.0),
        }
    }

    /// Looks for answers. If there are none, the next attempt is wider.
    pub(super) fn attempt(
        &mut self,
        network: &Network,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let order = self.order(network, rng, budget)?;
        let level = search_kit::level(budget.limits().engine());
        let answers = dispatch!(level, simd => self.search(simd, network, &order, budget))?;
        if answers.is_empty() {
            self.width = (self.width * 7 / 4).min(MAX_WIDTH);
        }
        Ok(answers)
    }

    /// The order in which to fill the blanks. In a small, tightly coupled square it matters most to
    /// test every forced blank early, which takes Gaussian elimination.
    fn order(
        &self,
        network: &Network,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Stop> {
        let is_coupled = self.variant == Variant::Pandiagonal
            || (self.is_tight && self.is_half_blank && self.width > ELIMINATION_WIDTH);
        if is_coupled && network.blank_count() <= elimination::MAX_ELIMINATED {
            budget.spend(elimination::PLANNING_WORK)?;
            return Ok(elimination::order(network, rng));
        }
        let moves = ((self.width - FIRST_WIDTH) / WIDTH_FOR_EACH_MOVE).min(MAX_MOVES);
        order::anneal(network, self.abundance, moves, rng, budget)
    }

    /// How many squares to keep when `left` blanks are open, and the next stage forces
    /// so many numbers.
    fn width_at(&self, left: usize, forced: usize) -> usize {
        let doublings = (self.width / FIRST_WIDTH).ilog2() as usize;
        let end = FULL_WIDTH_BLANKS + if self.is_tight { 4 * doublings } else { doublings / 2 };
        let left = if self.variant == Variant::Associative { left / 2 } else { left }.max(end);
        let ratio = end as f32 / left as f32;
        let width = (self.width as f32 * ratio * ratio * ratio.sqrt()) as usize;
        (width * TENTHS_OF_WIDTH[forced.min(2)] / 10).max(4 + self.width.isqrt() / 4)
    }

    #[inline(always)]
    fn search(
        &self,
        simd: impl Simd,
        network: &Network,
        order: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let plan = Plan::new(network, order, budget)?;
        let pool = Pool::new(network, plan.centre, self.width);
        let is_paired = self.variant == Variant::Associative;
        let stages = Stage::all(simd, &plan, &pool, is_paired, self.abundance);
        let (mut layer, mut next) = (Layer::first(&plan, &pool), Layer::default());
        let (mut top, mut batch) = (TopChoices::default(), Batch::new(pool.padded.len()));
        let (mut history, mut recorded) = (Vec::new(), 0);
        for (index, stage) in stages.iter().enumerate() {
            // A blank's opposite is forced, but is always there.
            let forced = |next: &Stage| (next.steps.len() >> usize::from(is_paired)).max(1) - 1;
            let forced = stages.get(index + 1).map_or(0, forced);
            let room = (MAX_LAYER_BYTES / Layer::bytes_for_each_square(stage))
                .min((MAX_CHOICES - recorded) / (stages.len() - index));
            let width = self.width_at(stage.left, forced).min(room);
            layer.predict(simd, stage, budget)?;
            let (mut threshold, mut choices) = (f32::NEG_INFINITY, Vec::new());
            let has_sample = layer.len().min(width) >= 8 * SAMPLE_STRIDE;
            let passes = [(SAMPLE_STRIDE, width * 5 / 4 / SAMPLE_STRIDE), (1, width)];
            for &(stride, width) in &passes[usize::from(!has_sample)..] {
                top.restart(width, threshold);
                batch.offer_choices(simd, (stage, &layer), stride, &mut top, budget)?;
                (choices, threshold) = (top.finish(), top.threshold());
            }
            next.grow_from(&layer, stage, &mut choices, budget)?;
            if choices.is_empty() {
                return Ok(Vec::new());
            }
            recorded += choices.len();
            history.push(choices);
            std::mem::swap(&mut layer, &mut next);
        }
        let ends = 0..layer.len().min(MAX_ANSWERS);
        let answers = ends.map(|end| replay(simd, &plan, &pool, &stages, &history, end));
        Ok(answers.filter(|answer| network.adds_up(answer)).collect())
    }
}

/// The numbers of the square that ended at index `end`, found by making its choices again.
fn replay(
    simd: impl Simd,
    plan: &Plan,
    pool: &Pool,
    stages: &[Stage],
    history: &[Vec<Choice>],
    end: usize,
) -> Vec<i64> {
    let mut index = end;
    let step_back = |choices: &Vec<Choice>| {
        let choice = choices[index];
        index = choice.parent as usize;
        choice.place as usize
    };
    let places: Vec<usize> = history.iter().rev().map(step_back).collect();
    let mut answer = vec![0; plan.steps.len()];
    let first = Layer::first(plan, pool);
    let (mut needs, mut unused) = (first.needs(0).to_vec(), first.unused(0).to_vec());
    let (mut predictions, mut scratch) = (vec![0.0; answer.len()], Vec::new());
    for (stage, &place) in stages.iter().zip(places.iter().rev()) {
        stage.predict(simd, &needs, &mut scratch, &mut predictions);
        stage.apply(&predictions, place, &mut unused, |step, number| {
            step.write(number, &mut needs);
            answer[step.blank] = number as i64 + plan.centre;
        });
    }
    answer
}

#[cfg(test)]
mod tests {
    use grid_core::{Engine, Limits};

    use super::*;
    use crate::solve::Prepared;
    use crate::{MagicSquare, Numbers, Options};

    /// A square of order 9 with some blanks, whose numbers each come this many times.
    fn puzzle(variant: Variant, copies: i64, blanks: usize, rng: &mut Rng) -> MagicSquare {
        let numbers = Numbers::List((0..81).map(|number| number / copies).collect());
        let options = Options::new().with_variant(variant).with_numbers(numbers);
        let full = MagicSquare::empty(9).unwrap().with_options(&options).unwrap().solve().unwrap();
        let (mut cells, mut places) = (full.cells().to_vec(), Vec::from_iter(0..81));
        rng.shuffle(&mut places);
        places[..blanks].iter().for_each(|&cell| cells[cell] = None);
        full.with_cells(cells)
    }

    fn first_answer(residual: &Residual, engine: Engine) -> Vec<i64> {
        let limits = Limits::new().with_engine(engine).with_work(50_000_000);
        let (mut beam, network) = (Beam::new(residual), Network::new(residual));
        let (rng, budget) = (&mut Rng::new(0), &mut Budget::new(&limits));
        loop {
            if let Some(answer) = beam.attempt(&network, rng, budget).unwrap().pop() {
                return answer;
            }
        }
    }

    #[test]
    fn the_beam_alone_completes_squares_alike_on_every_processor() {
        let rng = &mut Rng::new(1);
        let kinds = [(Variant::Standard, 28), (Variant::Semi, 50), (Variant::Associative, 70)];
        for (variant, blanks) in kinds {
            for copies in [1, 3, 9] {
                let (puzzle, mut settled) = (puzzle(variant, copies, blanks, rng), None);
                let precheck = puzzle.precheck().ok().flatten().unwrap();
                let Prepared::Open(residual) = puzzle.prepare(precheck, &mut settled) else {
                    panic!("it has blanks and a solution");
                };
                let answer = first_answer(&residual, Engine::Auto);
                assert!(residual.completed(&answer).check().is_valid(), "{variant} {copies}");
                assert_eq!(first_answer(&residual, Engine::Portable), answer);
            }
        }
    }
}
