//! The open parts of a proof, handed out in an order that does not depend on timing.
//!
//! Stretches of proving go round a ring of *slots*. A slot's next stretch starts when its last has
//! ended, and only then are the cubes that the last one left put back in the queue. So as many
//! stretches as there are slots can run at once, and none sees the result of another that might
//! still be running.

use std::collections::VecDeque;

struct Slot<C> {
    /// The cubes that its last stretch left open; `None` while that is running.
    left: Option<Vec<C>>,
    /// The most that it could leave, as was known when it started.
    reserved: usize,
}

/// What the next stretch of proving is.
pub(super) enum Next<C> {
    Stretch {
        cube: C,
        slot: usize,
        may_split: bool,
    },
    /// That is not known until a running stretch ends.
    Blocked,
    /// No cube is open.
    Refuted,
}

pub(super) struct Cubes<C> {
    queue: VecDeque<C>,
    slots: Vec<Slot<C>>,
    next_slot: usize,
}

impl<C> Cubes<C> {
    /// A proof of `whole` that has up to `width` cubes open at once.
    pub(super) fn new(whole: C, width: usize) -> Self {
        let slots = (0..width.max(1)).map(|_| Slot { left: Some(Vec::new()), reserved: 0 });
        Self { queue: VecDeque::from([whole]), slots: slots.collect(), next_slot: 0 }
    }

    pub(super) fn start_stretch(&mut self) -> Next<C> {
        loop {
            let slot = self.next_slot;
            let Some(left) = &mut self.slots[slot].left else { return Next::Blocked };
            self.queue.extend(left.drain(..));
            self.slots[slot].reserved = 0;
            self.next_slot = (slot + 1) % self.slots.len();
            let open = self.queue.len() + self.slots.iter().map(|s| s.reserved).sum::<usize>();
            if let Some(cube) = self.queue.pop_front() {
                let may_split = open < self.slots.len();
                self.slots[slot] = Slot { left: None, reserved: 1 + usize::from(may_split) };
                return Next::Stretch { cube, slot, may_split };
            } else if open == 0 {
                return Next::Refuted;
            }
        }
    }

    pub(super) fn end_stretch(&mut self, slot: usize, left: Vec<C>) {
        self.slots[slot].left = Some(left);
    }
}
