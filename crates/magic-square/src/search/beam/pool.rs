//! The unused numbers as the beam sees them: one *place* for each copy, in rising order.
//!
//! Copies of a number are used from the last to the first. So a number is left for as long as its
//! first place is unused, and that place stands for it.

use search_kit::bit_set;

use crate::search::network::Network;

/// A forced number may be this far from a whole one through rounding.
pub(super) const ROUNDING: f32 = 0.2;

/// The most words in the table of pairs. A larger table would leave the cache.
const MAX_PAIR_WORDS: usize = 1 << 15;

pub(super) struct Pool {
    /// The number at each place, measured from the plan's centre.
    pub(super) numbers: Vec<f32>,
    /// The same, and then infinity up to the end of the last word of a set of places.
    pub(super) padded: Vec<f32>,
    /// The first place of every number.
    pub(super) firsts: Vec<u64>,
    /// For each number from the smallest on, its first place. A number that is not in the pool,
    /// and the entry after the largest, have the place past the end, which is never unused.
    places: Vec<u32>,
    /// For each total from twice the smallest number on, the first places of the pairs that make
    /// it. May be empty.
    pairs: Vec<u64>,
}

impl Pool {
    /// The table of pairs is made if that takes less time than a stage of this width.
    pub(super) fn new(network: &Network, centre: i64, width: usize) -> Self {
        let (mut numbers, mut places) = (Vec::new(), Vec::new());
        let (nowhere, words) = (network.blank_count(), network.blank_count() / 64 + 1);
        let mut firsts = vec![0; words];
        for (&number, &copies) in network.numbers.iter().zip(&network.copies) {
            places.resize(number as usize, nowhere as u32);
            places.push(numbers.len() as u32);
            bit_set::insert(&mut firsts, numbers.len());
            numbers.extend(std::iter::repeat_n((number - centre) as f32, copies as usize));
        }
        let mut pairs = Vec::new();
        if network.numbers.len() <= width && 2 * places.len() * words <= MAX_PAIR_WORDS {
            pairs.resize(2 * places.len() * words, 0);
            for &first in &network.numbers {
                for &second in &network.numbers {
                    let set = &mut pairs[(first + second) as usize * words..];
                    bit_set::insert(set, places[first as usize] as usize);
                }
            }
        }
        places.push(nowhere as u32);
        let mut padded = numbers.clone();
        padded.resize(64 * words, f32::INFINITY);
        Self { numbers, padded, firsts, places, pairs }
    }

    /// The first place of the number that is `above` the smallest.
    #[inline(always)]
    pub(super) fn first_place(&self, above: i32) -> usize {
        self.places[(above as u32 as usize).min(self.places.len() - 1)] as usize
    }

    /// The first place of the whole number that is nearest to `number`.
    #[inline(always)]
    pub(super) fn place_near(&self, number: f32) -> usize {
        self.first_place(nearest_whole(number - self.numbers[0]))
    }

    /// First places, among them those of every pair of numbers that make `total`.
    #[inline(always)]
    pub(super) fn making(&self, total: f32) -> &[u64] {
        let (above, words) = (nearest_whole(total - 2.0 * self.numbers[0]), self.firsts.len());
        if self.pairs.is_empty() {
            return &self.firsts;
        }
        // No pair makes the last total of the table.
        let start = (above as u32 as usize).saturating_mul(words).min(self.pairs.len() - words);
        &self.pairs[start..][..words]
    }

    /// Uses a copy of the number whose first place is given. False if none is left.
    #[inline(always)]
    pub(super) fn take(&self, unused: &mut [u64], first: usize) -> bool {
        let (is_left, mut place) = (bit_set::contains(unused, first), first);
        while self.numbers.get(place + 1) == Some(&self.padded[first])
            && bit_set::contains(unused, place + 1)
        {
            place += 1;
        }
        bit_set::remove(unused, place);
        is_left
    }
}

/// Rounds a number below 2²² in size, by adding one so large that no fraction is kept. A cast takes
/// several times as long. Any larger number gives a result beyond that size too.
#[inline(always)]
pub(super) fn nearest_whole(number: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (number + LARGE).to_bits().wrapping_sub(LARGE.to_bits()) as i32
}
