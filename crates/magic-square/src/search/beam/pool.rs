//! The unused numbers as the beam sees them: one *place* for each copy, in rising order.

use search_kit::bit_set;

use crate::search::network::Network;

/// A forced number may be this far from a whole one through rounding.
pub(super) const ROUNDING: f32 = 0.2;

pub(super) struct Pool {
    /// The number at each place, measured from the plan's centre.
    pub(super) numbers: Vec<f32>,
    /// For each number from the smallest on, its first place. A number that is not in the pool,
    /// and the entry after the largest, have the place past the end, which is never unused.
    places: Vec<u32>,
    pub(super) has_repeats: bool,
}

impl Pool {
    pub(super) fn new(network: &Network, centre: i64) -> Self {
        let (mut numbers, mut places) = (Vec::new(), Vec::new());
        let nowhere = network.blank_count() as u32;
        for (&number, &copies) in network.numbers.iter().zip(&network.copies) {
            places.resize(number as usize, nowhere);
            places.push(numbers.len() as u32);
            numbers.extend(std::iter::repeat_n((number - centre) as f32, copies as usize));
        }
        places.push(nowhere);
        Self { has_repeats: numbers.len() > network.numbers.len(), numbers, places }
    }

    /// The length of a set of places, with room for the place past the end.
    pub(super) fn words(&self) -> usize {
        self.numbers.len() / 64 + 1
    }

    /// The first place of the number that is `above` the smallest.
    #[inline(always)]
    pub(super) fn first_place(&self, above: i32) -> usize {
        self.places[(above as u32 as usize).min(self.places.len() - 1)] as usize
    }

    /// The place of an unused copy of `number`.
    #[inline(always)]
    pub(super) fn find(&self, unused: &[u64], number: f32) -> Option<usize> {
        let mut place = self.first_place((number - self.numbers[0] + 0.5) as i32);
        while (self.numbers.get(place)? - number).abs() < ROUNDING {
            if bit_set::contains(unused, place) {
                return Some(place);
            }
            place += 1;
        }
        None
    }

    /// Whether an earlier copy of the same number is unused, so that this one need not be tried.
    #[inline(always)]
    pub(super) fn is_spare_copy(&self, unused: &[u64], place: usize) -> bool {
        self.has_repeats && self.find(unused, self.numbers[place]) != Some(place)
    }
}
