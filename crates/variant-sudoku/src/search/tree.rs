//! Depth-first search on one node at a time, or on 32.
//!
//! Every lane holds a node of the same tree, and a *sweep* runs each propagator once on all of
//! them. A lane that has failed takes the newest node from a shared stack. A lane that has reached
//! a fixed point guesses, and leaves the other branch on the stack.

use std::ops::ControlFlow;

use grid_core::{Budget, Stop};
use search_kit::bits;

use super::branching::{Weights, fewest_candidates};
use crate::lanes::Lanes;
use crate::network::{Constraint, Network, Propagator};

/// One sweep in this many finds out which constraint failed. That nearly doubles its cost.
const SAMPLE_PERIOD: u64 = 8;

/// Sweeps between rankings of the placements.
const RANKING_PERIOD: u64 = 64;

/// Is shown the masks of each solution, and may end the search.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[u16]) -> ControlFlow<()>;

/// How a turn of a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// Every solution has been shown.
    Exhausted,
    /// The visitor has had enough.
    Broken,
    /// The turn's work is used up.
    Paused,
}

/// The part of a search tree that is still to be explored.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// Each node is its masks and then its depth.
    stack: Vec<u16>,
    cells: usize,
    sweeps: u64,
    /// An estimate of the part that is explored, as if both branches of a guess were alike.
    pub(super) done: f32,
    pub(super) weights: Weights,
}

impl Tree {
    /// Starts again from this root.
    pub(super) fn reset(&mut self, masks: &[u16]) {
        (self.cells, self.sweeps, self.done) = (masks.len(), 0, 0.0);
        self.stack.clear();
        self.stack.reserve(8 * masks.len());
        self.stack.extend(masks);
        self.stack.push(0);
    }

    /// Keeps every node within these masks.
    pub(super) fn restrict(&mut self, masks: &[u16]) {
        for node in self.stack.chunks_mut(self.cells + 1) {
            node.iter_mut().zip(masks).for_each(|(mask, allowed)| *mask &= allowed);
        }
    }

    /// Searches up to this many nodes, one at a time, guessing where there are fewest candidates.
    pub(super) fn explore_singly(
        &mut self,
        network: &Network,
        nodes: u64,
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<Turn, Stop> {
        let (cells, level) = (self.cells, search_kit::level(budget.limits().engine()));
        let mut propagator = Propagator::new(network, level);
        for _ in 0..nodes {
            let Some(top) = self.top() else { break };
            budget.spend(network.work())?;
            let (node, mut flow) = (&mut self.stack[top..top + cells], ControlFlow::Continue(()));
            if propagator.run(node) {
                if let Some(cell) = fewest_candidates(node) {
                    let digit = node[cell].lowest_bit();
                    node[cell] ^= digit;
                    self.stack.extend_from_within(top..);
                    self.stack[top + cells + 1 + cell] = digit;
                    continue;
                }
                flow = visit(node);
            }
            self.stack.truncate(top);
            if flow.is_break() {
                return Ok(Turn::Broken);
            }
        }
        Ok(if self.stack.is_empty() { Turn::Exhausted } else { Turn::Paused })
    }

    /// Searches for up to this many sweeps. `zero` stands for the lanes to use.
    #[inline(always)]
    pub(super) fn explore<L: Lanes>(
        &mut self,
        zero: L,
        network: &Network,
        sweeps: u64,
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<Turn, Stop> {
        let (cells, every_lane) = (self.cells, u32::MAX >> (32 - L::COUNT));
        let mut board = vec![zero; cells + 1];
        // The lanes that hold a node, and the number of candidates in each before the sweep.
        let (mut live, mut before) = (0u32, zero);
        let mut end = Ok(Turn::Paused);
        'sweeps: for _ in 0..sweeps {
            for lane in lanes_of::<L>(every_lane & !live) {
                let Some(candidates) = self.pop(&mut board, lane) else { break };
                before.lanes()[lane] = candidates;
                live |= 1 << lane;
            }
            if live == 0 {
                return Ok(Turn::Exhausted);
            }
            if let Err(stop) = budget.spend(network.work()) {
                end = Err(stop);
                break;
            }
            let (dead, after) = self.sweep(network, &mut board[..cells], live);
            for lane in lanes_of::<L>(dead) {
                self.done += 1.0 / (1u64 << board[cells].lanes()[lane].min(63)) as f32;
            }
            live &= !dead;
            let settled = L::bits(after.equals(before)) & live;
            before = after;
            for lane in lanes_of::<L>(settled) {
                let top = self.push(&mut board, lane);
                let node = &mut self.stack[top..];
                if let Some((cell, first)) = self.weights.choose(&node[..cells]) {
                    (node[cell], node[cells]) = (node[cell] ^ first, node[cells].saturating_add(1));
                    (board[cell].lanes()[lane], board[cells].lanes()[lane]) = (first, node[cells]);
                    before.lanes()[lane] = before.lanes()[lane].minus(node[cell].ones());
                    continue;
                }
                live &= !(1 << lane);
                let flow = visit(&node[..cells]);
                self.stack.truncate(top);
                if flow.is_break() {
                    end = Ok(Turn::Broken);
                    break 'sweeps;
                }
            }
        }
        for lane in lanes_of::<L>(live) {
            self.push(&mut board, lane);
        }
        end
    }

    /// Runs each propagator once. Returns the live lanes that failed, and each lane's candidates.
    #[inline(always)]
    fn sweep<L: Lanes>(&mut self, network: &Network, masks: &mut [L], live: u32) -> (u32, L) {
        let zero = masks[0].all(0);
        self.sweeps += 1;
        if self.sweeps.is_multiple_of(RANKING_PERIOD) {
            self.weights.rank_placements();
        }
        let is_sample = self.sweeps.is_multiple_of(SAMPLE_PERIOD);
        let (mut unblamed, mut house) = (live, 0);
        for constraint in &network.constraints {
            if is_sample && matches!(constraint, Constraint::House(_)) {
                let mut misplaced = network.misplaced_digits(constraint, masks);
                for lane in lanes_of::<L>(L::bits(!misplaced.is_zero()) & unblamed) {
                    let bit = misplaced.lanes()[lane].trailing_zeros() as usize;
                    self.weights.blame_placement(house, bit, SAMPLE_PERIOD as f32);
                }
                house += 1;
            }
            network.apply(constraint, masks);
            if is_sample {
                let (cells, mut failed) = (network.scope(constraint), 0);
                for &cell in cells {
                    failed |= L::bits(masks[usize::from(cell)].is_zero()) & unblamed;
                }
                if failed != 0 {
                    self.weights
                        .blame_cells(cells, (failed.count_ones() * SAMPLE_PERIOD as u32) as f32);
                    unblamed &= !failed;
                }
            }
        }
        let (mut is_dead, mut candidates) = (!zero.is_zero(), zero);
        for mask in masks {
            is_dead = is_dead | mask.is_zero();
            candidates = candidates.plus(mask.ones());
        }
        (L::bits(is_dead) & live, candidates)
    }

    /// Where the newest node starts.
    #[inline(always)]
    fn top(&self) -> Option<usize> {
        self.stack.len().checked_sub(self.cells + 1)
    }

    /// Copies a lane to the stack, and says where it starts.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, board: &mut [L], lane: usize) -> usize {
        let top = self.stack.len();
        self.stack.extend(board.iter_mut().map(|cell| cell.lanes()[lane % L::COUNT]));
        top
    }

    /// Moves the newest node into a lane, and counts its candidates.
    #[inline(always)]
    fn pop<L: Lanes>(&mut self, board: &mut [L], lane: usize) -> Option<u16> {
        let (top, mut candidates) = (self.top()?, 0);
        for (cell, &mask) in board.iter_mut().zip(&self.stack[top..]) {
            cell.lanes()[lane % L::COUNT] = mask;
        }
        for mask in &self.stack[top..top + self.cells] {
            candidates = candidates.plus(mask.ones());
        }
        self.stack.truncate(top);
        Some(candidates)
    }
}

#[inline(always)]
fn lanes_of<L: Lanes>(set: u32) -> impl Iterator<Item = usize> {
    bits(set.into()).map(|lane| lane % L::COUNT)
}
