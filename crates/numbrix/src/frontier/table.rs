//! The states of one frontier, each with the number of ways to reach it.
//!
//! All keys have one length that is known only at run time, so they lie end to end in one vector
//! and need no allocation of their own. The counts are stored in the same way, and not as a
//! `BigUint` each. They all get another word whenever one of them would overflow.

use num_bigint::BigUint;

/// No state.
const VACANT: u32 = u32::MAX;

pub(super) struct StateTable {
    key_length: usize,
    keys: Vec<u16>,
    /// The words in each count, which is stored lowest word first.
    count_length: usize,
    counts: Vec<u64>,
    /// An open-addressed index of the keys, at most half full.
    index: Vec<u32>,
}

impl StateTable {
    /// A table whose only state, all zeros, is reached in one way. A key is a multiple of 4 long.
    pub(super) fn start(key_length: usize) -> Self {
        let (keys, counts) = (vec![0; key_length], vec![1]);
        Self { key_length, keys, count_length: 1, counts, index: Vec::new() }
    }

    /// Empties this table, ready for the states that follow those of `earlier`.
    pub(super) fn follow(&mut self, earlier: &Self) {
        self.keys.clear();
        self.counts.clear();
        self.count_length = earlier.count_length;
        self.reset_index((3 * earlier.len()).next_power_of_two().max(16));
    }

    pub(super) fn len(&self) -> usize {
        self.counts.len() / self.count_length
    }

    /// The memory that it holds, in use or not.
    pub(super) fn bytes(&self) -> usize {
        2 * self.keys.capacity() + 8 * self.counts.capacity() + 4 * self.index.capacity()
    }

    pub(super) fn key(&self, state: usize) -> &[u16] {
        &self.keys[state * self.key_length..][..self.key_length]
    }

    pub(super) fn count(&self, state: usize) -> &[u64] {
        &self.counts[state * self.count_length..][..self.count_length]
    }

    /// Adds `ways`, which has no more words than this table's counts, to the count of `key`.
    pub(super) fn add(&mut self, key: &[u16], ways: &[u64]) {
        let place = self.find(key);
        let mut state = self.index[place] as usize;
        if self.index[place] == VACANT {
            state = self.keys.len() / self.key_length;
            self.index[place] = state as u32;
            make_room(&mut self.keys, self.key_length);
            make_room(&mut self.counts, self.count_length);
            self.keys.extend_from_slice(key);
            self.counts.resize(self.counts.len() + self.count_length, 0);
            if 2 * state >= self.index.len() {
                self.grow_index();
            }
        }
        let mut carry = 0;
        let count = &mut self.counts[state * self.count_length..][..self.count_length];
        for (index, word) in count.iter_mut().enumerate() {
            carry += u128::from(*word) + u128::from(ways.get(index).copied().unwrap_or(0));
            (*word, carry) = (carry as u64, carry >> 64);
        }
        if carry != 0 {
            self.widen_counts();
            self.counts[(state + 1) * self.count_length - 1] = carry as u64;
        }
    }

    /// The place in the index that has `key`, or else where it belongs.
    fn find(&self, key: &[u16]) -> usize {
        let hash = key.as_chunks::<4>().0.iter().fold(0u64, |hash, part| {
            let word = part.iter().rev().fold(0, |word, &quarter| word << 16 | u64::from(quarter));
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let mut place = (hash >> (64 - self.index.len().ilog2())) as usize;
        while self.index[place] != VACANT && self.key(self.index[place] as usize) != key {
            place = (place + 1) & (self.index.len() - 1);
        }
        place
    }

    /// Gives every count another word, in place.
    fn widen_counts(&mut self) {
        let (states, old) = (self.len(), self.count_length);
        self.count_length += 1;
        self.counts.reserve_exact(states);
        self.counts.resize(states * self.count_length, 0);
        for state in (0..states).rev() {
            self.counts.copy_within(state * old..(state + 1) * old, state * (old + 1));
            self.counts[state * (old + 1) + old] = 0;
        }
    }

    fn reset_index(&mut self, length: usize) {
        self.index.clear();
        self.index.reserve_exact(length);
        self.index.resize(length, VACANT);
    }

    fn grow_index(&mut self) {
        self.reset_index(2 * self.index.len());
        for state in 0..self.len() {
            let place = self.find(self.key(state));
            self.index[place] = state as u32;
        }
    }
}

/// Makes room for `more` items. A full list grows by an eighth, since doubling a large table would
/// pass the limit on memory by far before that is noticed.
fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(64 * more + list.len() / 8);
    }
}

/// A count as one number.
pub(super) fn to_big(count: &[u64]) -> BigUint {
    count.iter().rev().fold(BigUint::ZERO, |high, &word| (high << 64) + word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_overflows_widens_them_all() {
        let mut table = StateTable::start(4);
        table.follow(&StateTable::start(4));
        (0..100).for_each(|key| table.add(&[key, 0, 0, 0], &[key.into()]));
        (0..3).for_each(|_| table.add(&[7, 0, 0, 0], &[u64::MAX]));
        let expected = 7 + 3 * u128::from(u64::MAX);
        assert_eq!(to_big(table.count(7)), expected.into());
        assert_eq!((table.len(), table.count(99)), (100, &[99, 0][..]));
    }
}
