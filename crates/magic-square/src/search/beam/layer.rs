//! The part-filled squares that the beam holds, packed end to end.

use grid_core::{Budget, Stop};
use search_kit::bit_set;

use super::pool::Pool;
use super::stage::{Moments, PartialSquare, Scratch, Stage};
use super::top::Choice;
use crate::search::estimate::Plan;

/// All the squares that are kept after one stage.
#[derive(Default)]
pub(super) struct Layer {
    /// How many needs each square has, and how many words its set of unused places has.
    stride: usize,
    words: usize,
    pub(super) needs: Vec<f32>,
    pub(super) unused: Vec<u64>,
    moments: Vec<Moments>,
}

impl Layer {
    pub(super) fn first(plan: &Plan, pool: &Pool) -> Self {
        let mut unused = bit_set::all_below(pool.numbers.len());
        unused.resize(pool.words(), 0);
        let (needs, moments) = (plan.needs.clone(), vec![Moments::first(plan, pool)]);
        Self { stride: needs.len(), words: unused.len(), needs, unused, moments }
    }

    pub(super) fn len(&self) -> usize {
        self.moments.len()
    }

    #[inline(always)]
    pub(super) fn square(&self, index: usize) -> PartialSquare<'_> {
        PartialSquare {
            needs: &self.needs[index * self.stride..][..self.stride],
            unused: &self.unused[index * self.words..][..self.words],
            moments: self.moments[index],
        }
    }

    /// Becomes the squares that these choices lead to.
    #[inline(always)]
    pub(super) fn grow_from(
        &mut self,
        parents: &Self,
        stage: &Stage,
        choices: &[Choice],
        scratch: &mut Scratch,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        (self.stride, self.words) = (stage.stride(), parents.words);
        self.needs.clear();
        self.unused.clear();
        self.moments.clear();
        for siblings in choices.chunk_by(|a, b| a.parent == b.parent) {
            budget.spend(6 * siblings.len() as u64)?;
            let parent = parents.square(siblings[0].parent as usize);
            stage.predict(parent.needs, scratch);
            for choice in siblings {
                self.needs.extend_from_slice(&parent.needs[..self.stride]);
                self.unused.extend_from_slice(parent.unused);
                let needs = &mut self.needs[self.moments.len() * self.stride..];
                let unused = &mut self.unused[self.moments.len() * self.words..];
                let place = choice.place as usize;
                let after = stage.apply(
                    &scratch.predictions,
                    place,
                    parent.moments,
                    unused,
                    |step, number| {
                        step.slots.iter().for_each(|&slot| needs[slot] -= number);
                    },
                );
                self.moments.push(after.unwrap_or_default());
            }
        }
        Ok(())
    }
}
