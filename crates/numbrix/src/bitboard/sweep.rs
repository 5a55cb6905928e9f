//! Propagation: every rule, applied to four numbers at a time, with no branch on the data. It is
//! sound for any board on which consecutive numbers must touch and every open cell is used.
//!
//! A number keeps a cell only if the numbers before and after it can be on two different
//! neighbours, and if those neighbours account for every edge that the path must use there. An
//! edge stays only while some number can use it. A cell with two edges left must use both, and a
//! cell that must use two drops the rest. A cell that one number alone can reach is that number's.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use super::bits::{BitCounter, Bits, LANES, LaneRow, Set, Sets};
use super::layout::BitLayout;

/// What is known about the cells of one class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class<const WORDS: usize, const DIRECTIONS: usize> {
    /// For each direction, the cells whose edge the path may use, and those where it must.
    pub(super) possible: [Set<WORDS>; DIRECTIONS],
    pub(super) forced: [Set<WORDS>; DIRECTIONS],
    /// The cells that only one number can reach.
    pub(super) hidden_singles: Set<WORDS>,
    /// The cells that are some number's only one.
    pub(super) filled: Set<WORDS>,
}

/// The cells that each number may have, and what follows for the cells.
pub(super) struct Domains<const WORDS: usize, const DIRECTIONS: usize> {
    pub(super) rows: Vec<LaneRow<WORDS>>,
    pub(super) classes: [Class<WORDS, DIRECTIONS>; 2],
    /// For each row, all ones in the lanes of the first and the last number.
    ends: Vec<[u64; LANES]>,
    end_slots: [(usize, usize); 2],
    is_upward: bool,
}

/// The cells at which a contradiction showed.
pub(super) struct Contradiction<const WORDS: usize> {
    pub(super) class: usize,
    pub(super) cells: Set<WORDS>,
}

/// One class during a sweep: what was known, in every lane, and what each lane has gathered.
struct Pass<S: Simd, const WORDS: usize, const DIRECTIONS: usize> {
    possible: [Sets<S, WORDS>; DIRECTIONS],
    forced: [Sets<S, WORDS>; DIRECTIONS],
    hidden_singles: Sets<S, WORDS>,
    taken: Sets<S, WORDS>,
    reached: BitCounter<Sets<S, WORDS>>,
    filled: Sets<S, WORDS>,
    used: [Sets<S, WORDS>; DIRECTIONS],
    lost: Sets<S, WORDS>,
}

impl<const WORDS: usize, const DIRECTIONS: usize> Domains<WORDS, DIRECTIONS> {
    /// A state in which no number has any cell yet.
    pub(super) fn new(layout: &BitLayout<WORDS, DIRECTIONS>) -> Self {
        let end_slots = [1, layout.length].map(|number| layout.slot(number));
        let mut ends = vec![[0; LANES]; layout.run + 2];
        end_slots.iter().for_each(|&(row, lane)| ends[row][lane] = u64::MAX);
        let classes = [0, 1].map(|class| Class {
            possible: std::array::from_fn(|direction| layout.edges(class, direction)),
            forced: [Set::EMPTY; DIRECTIONS],
            hidden_singles: Set::EMPTY,
            filled: Set::EMPTY,
        });
        Self {
            rows: vec![LaneRow::EMPTY; layout.run + 2],
            classes,
            ends,
            end_slots,
            is_upward: false,
        }
    }

    /// Whether every cell has its number. After [`propagate`](Self::propagate), that is a solution.
    #[inline(always)]
    pub(super) fn is_full(&self, layout: &BitLayout<WORDS, DIRECTIONS>) -> bool {
        [0, 1].map(|class| self.classes[class].filled) == layout.open
    }

    /// Whether the last sweep went from the first row to the last.
    pub(super) fn was_upward(&self) -> bool {
        self.is_upward
    }

    /// Sweeps up and down until propagation reaches a fixed point, counting the sweeps.
    pub(super) fn propagate(
        &mut self,
        level: Level,
        layout: &BitLayout<WORDS, DIRECTIONS>,
        sweeps: &mut u64,
    ) -> Result<(), Contradiction<WORDS>> {
        let classes = BitLayout::<WORDS, DIRECTIONS>::CLASSES;
        loop {
            *sweeps += 1;
            let before = self.classes;
            let has_narrowed = dispatch!(level, simd => self.sweep(simd, layout))?;
            self.count_edges(layout)?;
            let mut changed = Set::EMPTY;
            for (now, before) in self.classes[..classes].iter().zip(&before) {
                changed = changed | now.difference(before);
            }
            // Only a sweep that changes nothing has checked every number against its neighbours.
            if changed.is_empty() && !(has_narrowed && self.is_full(layout)) {
                return Ok(());
            }
        }
    }

    /// Narrows every row once, and updates the cells. True if any number lost a
    /// cell.
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        layout: &BitLayout<WORDS, DIRECTIONS>,
    ) -> Result<bool, Contradiction<WORDS>> {
        let (run, none) = (layout.run, Set::<WORDS>::EMPTY.splat(simd));
        let (mut below, mut above) = (self.rows[run].load(simd), self.rows[1].load(simd));
        for word in 0..WORDS {
            below.0[word] = none.0[word].slide::<3>(below.0[word]);
            above.0[word] = above.0[word].slide::<1>(none.0[word]);
        }
        (self.rows[0], self.rows[run + 1]) = (below.stored(), above.stored());
        self.is_upward = !self.is_upward;
        let (mut first, mut second) = (self.classes[0].pass(simd), self.classes[1].pass(simd));
        let mut behind = if self.is_upward { below } else { above };
        for step in 0..run {
            let row = if self.is_upward { step + 1 } else { run - step };
            let ahead = self.rows[if self.is_upward { row + 1 } else { row - 1 }].load(simd);
            behind = if BitLayout::<WORDS, DIRECTIONS>::CLASSES == 2 && row.is_multiple_of(2) {
                self.narrow(simd, layout, (row, 1), [behind, ahead], &mut second)
            } else {
                self.narrow(simd, layout, (row, 0), [behind, ahead], &mut first)
            };
        }
        self.merge_lanes(layout, 0, &first)?;
        if BitLayout::<WORDS, DIRECTIONS>::CLASSES == 2 {
            self.merge_lanes(layout, 1, &second)?;
        }
        Ok(!(first.lost | second.lost).are_empty().all_true())
    }

    /// Narrows the cells of the numbers in a row, given those of the numbers on either side.
    #[inline(always)]
    fn narrow<S: Simd>(
        &mut self,
        simd: S,
        layout: &BitLayout<WORDS, DIRECTIONS>,
        (row, class): (usize, usize),
        [behind, ahead]: [Sets<S, WORDS>; 2],
        pass: &mut Pass<S, WORDS, DIRECTIONS>,
    ) -> Sets<S, WORDS> {
        let (old, none) = (self.rows[row].load(simd), Set::EMPTY.splat(simd));
        let own = old & pass.hidden_singles;
        let cells = old.in_lanes(own.are_empty(), own);
        let mut cells = cells.in_lanes(cells.are_settled(), cells.without(pass.taken));

        let (mut from_behind, mut from_ahead, mut ways) = (none, none, BitCounter::new(none));
        let mut usable = [none; DIRECTIONS];
        for (direction, usable) in usable.iter_mut().enumerate() {
            let possible = pass.possible[direction];
            let back = layout.pull(behind, class, direction) & possible;
            let forth = layout.pull(ahead, class, direction) & possible;
            (from_behind, from_ahead) = (from_behind | back, from_ahead | forth);
            *usable = back | forth;
            ways.add(*usable);
            cells = cells.without(pass.forced[direction].without(*usable));
        }
        let is_end = Bits([u64x4::from_slice(simd, &self.ends[row]); WORDS]);
        cells = cells & (from_behind & from_ahead & ways.twice | is_end & ways.once);

        self.rows[row] = cells.stored();
        pass.lost = pass.lost | cells ^ old;
        pass.reached.add(cells);
        pass.filled = pass.filled | cells.in_lanes(cells.are_settled(), none);
        for (used, usable) in pass.used.iter_mut().zip(&usable) {
            *used = *used | cells & *usable;
        }
        cells
    }

    /// Merges the lanes. An empty domain empties its neighbours' in turn, so it needs no test of
    /// its own: it soon shows as a cell that no number reaches.
    #[inline(always)]
    fn merge_lanes<S: Simd>(
        &mut self,
        layout: &BitLayout<WORDS, DIRECTIONS>,
        class: usize,
        pass: &Pass<S, WORDS, DIRECTIONS>,
    ) -> Result<(), Contradiction<WORDS>> {
        let known = &mut self.classes[class];
        let lanes = pass.reached.once.stored();
        let BitCounter { once, twice, .. } =
            BitCounter::of((0..LANES).map(|lane| lanes.lane(lane)));
        let twice = twice | pass.reached.twice.stored().union();
        let cells = layout.open[class].without(once) | known.filled & twice;
        if !cells.is_empty() {
            return Err(Contradiction { class, cells });
        }
        known.hidden_singles = once.without(twice);
        known.filled = pass.filled.stored().union();
        for direction in 0..DIRECTIONS {
            known.possible[direction] = pass.used[direction].stored().union();
        }
        Ok(())
    }

    /// Gives each cell two edges, or one if it may end the path.
    #[inline(always)]
    fn count_edges(
        &mut self,
        layout: &BitLayout<WORDS, DIRECTIONS>,
    ) -> Result<(), Contradiction<WORDS>> {
        let classes = BitLayout::<WORDS, DIRECTIONS>::CLASSES;
        for class in 0..classes {
            let mut inner = layout.open[class];
            for (row, lane) in self.end_slots {
                if BitLayout::<WORDS, DIRECTIONS>::class_of(row) == class {
                    inner = inner.without(self.rows[row].lane(lane));
                }
            }
            self.agree(layout, class);
            let known = &mut self.classes[class];
            let possible = BitCounter::of(known.possible);
            let tight = inner.without(possible.thrice);
            for direction in 0..DIRECTIONS {
                known.forced[direction] =
                    known.forced[direction] | known.possible[direction] & tight;
            }
            let forced = BitCounter::of(known.forced);
            let cells = inner.without(possible.twice) | forced.thrice;
            if !cells.is_empty() {
                return Err(Contradiction { class, cells });
            }
            for direction in 0..DIRECTIONS {
                let spare = forced.twice.without(known.forced[direction]);
                known.possible[direction] = known.possible[direction].without(spare);
            }
        }
        self.agree(layout, 0);
        Ok(())
    }

    /// Makes the cells of a class agree with their neighbours about the edges between them.
    #[inline(always)]
    fn agree(&mut self, layout: &BitLayout<WORDS, DIRECTIONS>, class: usize) {
        for direction in 0..DIRECTIONS {
            let other = &self.classes[BitLayout::<WORDS, DIRECTIONS>::other(class)];
            let possible = layout.pull(other.possible[direction ^ 1], class, direction);
            let forced = layout.pull(other.forced[direction ^ 1], class, direction);
            let known = &mut self.classes[class];
            known.possible[direction] = known.possible[direction] & possible;
            known.forced[direction] = known.forced[direction] | forced;
        }
    }
}

impl<const WORDS: usize, const DIRECTIONS: usize> Class<WORDS, DIRECTIONS> {
    #[inline(always)]
    fn pass<S: Simd>(&self, simd: S) -> Pass<S, WORDS, DIRECTIONS> {
        let none = Set::EMPTY.splat(simd);
        let [mut possible, mut forced, used] = [[none; DIRECTIONS]; 3];
        for direction in 0..DIRECTIONS {
            possible[direction] = self.possible[direction].splat(simd);
            forced[direction] = self.forced[direction].splat(simd);
        }
        let hidden_singles = self.hidden_singles.splat(simd);
        let (taken, reached) = (hidden_singles | self.filled.splat(simd), BitCounter::new(none));
        Pass { possible, forced, hidden_singles, taken, reached, filled: none, used, lost: none }
    }

    /// The cells about which the two differ.
    #[inline(always)]
    fn difference(&self, other: &Self) -> Set<WORDS> {
        let mut cells = self.hidden_singles ^ other.hidden_singles | self.filled ^ other.filled;
        for direction in 0..DIRECTIONS {
            cells = cells | self.possible[direction] ^ other.possible[direction];
            cells = cells | self.forced[direction] ^ other.forced[direction];
        }
        cells
    }
}
