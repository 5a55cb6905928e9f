//! The search, in stages that each cost more to set up and prune more.
//!
//! Most puzzles fall to propagation and a few guesses. The rest get implied constraints and a
//! search on 32 nodes at a time, which restarts as it learns where guesses fail. On a long run,
//! clause learning takes turns with it.

mod branching;
mod encoding;
mod learning;
mod tree;

use std::ops::ControlFlow;

use fearless_simd::{dispatch, prelude::*, u16x32};
use grid_core::{Budget, Stop};

use crate::implied::{Effort, has_sums, strengthen};
use crate::network::{Network, Propagator};
use learning::Learner;
pub(crate) use tree::Visitor;
use tree::{Tree, Turn};

/// Nodes that are searched one at a time. They cost about as much as setting up the lanes.
const SINGLE_NODES: u64 = 40;

/// Sweeps in the first run of the lanes. Each run is twice as long as the last.
const FIRST_RUN: u64 = 100;

/// After a run this long, the thorough search for implied sums is worth its cost.
const THOROUGH_RUN: u64 = 400;

/// After a run this long, and each longer one, clause learning takes a turn.
const LEARNING_RUN: u64 = 50_000;

/// A turn of clause learning is this many times shorter than the run before it.
const LEARNING_DIVISOR: u64 = 4;

/// A run that has explored less of its tree than this is followed by a restart.
const MIN_PROGRESS: f32 = 0.2;

/// A restart finds solutions again, so those already shown are kept. Past this many, the tree
/// search runs on alone and restarts no more.
const MAX_REMEMBERED: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// Propagation alone.
    #[default]
    Root,
    /// One node at a time.
    Single,
    /// 32 nodes at a time, for a run of this many sweeps.
    Lanes(u64),
    /// Clause learning, after a run of this many sweeps.
    Learning(u64),
    Finished,
}

/// A search that can be resumed, and whose buffers serve one board after another.
#[derive(Default)]
pub(crate) struct Searcher {
    stage: Stage,
    root: Vec<u16>,
    /// The network with implied constraints, once `effort` says that there is one.
    strong: Network,
    effort: Option<Effort>,
    tree: Tree,
    learner: Option<Learner>,
    /// The masks of the first solutions.
    shown: Vec<u16>,
}

impl Searcher {
    /// Shows `visit` each solution within `masks` once, until it breaks off.
    pub(crate) fn run(
        &mut self,
        network: &Network,
        masks: &[u16],
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<ControlFlow<()>, Stop> {
        self.start(masks);
        self.resume(network, budget, visit)
    }

    /// Forgets the last search, and prepares one within `masks`.
    pub(crate) fn start(&mut self, masks: &[u16]) {
        masks.clone_into(&mut self.root);
        self.shown.clear();
        (self.stage, self.effort, self.learner) = (Stage::Root, None, None);
    }

    /// Shows `visit` the solutions that it has not yet seen. The network must stay the same.
    pub(crate) fn resume(
        &mut self,
        network: &Network,
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<ControlFlow<()>, Stop> {
        loop {
            match self.take_turn(network, budget, visit)? {
                Turn::Broken => return Ok(ControlFlow::Break(())),
                Turn::Paused => self.stage = self.next_stage(network),
                Turn::Exhausted => {
                    self.stage = Stage::Finished;
                    return Ok(ControlFlow::Continue(()));
                }
            }
        }
    }

    fn take_turn(
        &mut self,
        plain: &Network,
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<Turn, Stop> {
        let level = search_kit::level(budget.limits().engine());
        let network = if self.effort.is_some() { &self.strong } else { plain };
        let Self { tree, shown, root, .. } = self;
        let (cells, room) = (root.len(), MAX_REMEMBERED * root.len());
        let mut if_new = |masks: &[u16]| {
            if shown.chunks(cells).any(|known| known == masks) {
                return ControlFlow::Continue(());
            }
            if shown.len() < room {
                shown.extend(masks);
            }
            visit(masks)
        };
        match self.stage {
            Stage::Root => {
                budget.spend(network.work())?;
                if !Propagator::new(network, level).run(root) {
                    return Ok(Turn::Exhausted);
                }
                if root.iter().fold(0, |open, mask| open | mask & (mask - 1)) != 0 {
                    return Ok(Turn::Paused);
                }
                self.stage = Stage::Finished;
                Ok(if visit(root).is_break() { Turn::Broken } else { Turn::Exhausted })
            }
            Stage::Single => tree.explore_singly(network, SINGLE_NODES, budget, &mut if_new),
            Stage::Lanes(sweeps) => {
                dispatch!(level, simd => tree.explore(u16x32::splat(simd, 0), network, sweeps, budget, &mut if_new))
            }
            Stage::Learning(sweeps) => {
                let work = sweeps.saturating_mul(network.work()) / LEARNING_DIVISOR;
                match &mut self.learner {
                    Some(learner) => learner.take_turn(shown, room, work, budget, visit),
                    None => Ok(Turn::Paused),
                }
            }
            Stage::Finished => Ok(Turn::Exhausted),
        }
    }

    /// Prepares the stage that follows a paused one.
    fn next_stage(&mut self, plain: &Network) -> Stage {
        let can_restart = self.shown.len() < MAX_REMEMBERED * self.root.len();
        match self.stage {
            Stage::Root if self.effort.is_none() && has_sums(plain) => {
                strengthen(plain, &self.root, Effort::Quick, &mut self.strong);
                self.effort = Some(Effort::Quick);
                Stage::Root
            }
            Stage::Root => {
                self.tree.reset(&self.root);
                Stage::Single
            }
            Stage::Single => {
                self.strengthen(plain, Effort::Overlaps, can_restart);
                Stage::Lanes(FIRST_RUN)
            }
            Stage::Lanes(sweeps) if sweeps >= LEARNING_RUN && can_restart => {
                self.learner =
                    self.learner.take().or_else(|| Learner::new(&self.strong, &self.root));
                Stage::Learning(sweeps)
            }
            Stage::Lanes(sweeps) | Stage::Learning(sweeps) => {
                let restarts = can_restart && self.tree.done < MIN_PROGRESS;
                if sweeps >= THOROUGH_RUN && self.effort < Some(Effort::Thorough) && has_sums(plain)
                {
                    self.strengthen(plain, Effort::Thorough, restarts);
                } else if restarts {
                    self.tree.reset(&self.root);
                }
                Stage::Lanes(sweeps.saturating_mul(2))
            }
            Stage::Finished => Stage::Finished,
        }
    }

    /// Prepares the lanes for a stronger network.
    fn strengthen(&mut self, plain: &Network, effort: Effort, restarts: bool) {
        strengthen(plain, &self.root, effort, &mut self.strong);
        self.effort = Some(effort);
        self.tree.weights.reset(&self.strong);
        // A sweep does not look at the domains. A root that they empty fails in its first sweep.
        self.root.iter_mut().zip(&self.strong.domains).for_each(|(mask, domain)| *mask &= domain);
        if restarts { self.tree.reset(&self.root) } else { self.tree.restrict(&self.root) }
    }
}

#[cfg(test)]
mod tests;
