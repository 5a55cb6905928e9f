//! Depth-first search with propagation.

use std::ops::ControlFlow;

use grid_core::{Budget, Stop};

use crate::network::Network;

/// A search whose buffers serve one board after another.
#[derive(Default)]
pub(crate) struct Searcher {
    stack: Vec<u16>,
}

impl Searcher {
    /// Shows `visit` each solution within `masks` once, until it breaks off.
    pub(crate) fn run(
        &mut self,
        network: &Network,
        masks: &[u16],
        budget: &mut Budget,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let size = masks.len();
        self.stack.clear();
        self.stack.extend(masks);
        while let Some(top) = self.stack.len().checked_sub(size) {
            budget.spend(4 * network.constraints.len() as u64)?;
            let node = &mut self.stack[top..];
            if network.propagate(node) {
                let open = (0..size).filter(|&cell| !node[cell].is_power_of_two());
                if let Some(cell) = open.min_by_key(|&cell| node[cell].count_ones()) {
                    let digit = node[cell] & node[cell].wrapping_neg();
                    node[cell] ^= digit;
                    self.stack.extend_from_within(top..);
                    self.stack[top + size + cell] = digit;
                    continue;
                }
                if visit(node).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            self.stack.truncate(top);
        }
        Ok(ControlFlow::Continue(()))
    }
}
