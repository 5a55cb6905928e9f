//! Random numbers that are the same on every machine.
//!
//! A seed must give the same puzzles with any version of any dependency, which the `rand` crates
//! do not promise. This is the SplitMix64 generator of Steele, Lea and Flood.

/// A small, fast generator. Not for secrets.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// The position of one of the bits of `mask`, each with equal chance; 0 if it has none.
    #[inline]
    pub fn bit_of(&mut self, mask: u64) -> usize {
        crate::masks::bits(mask).nth(self.below(mask.count_ones() as usize)).unwrap_or(0)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn the_sequence_is_the_published_one() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.next_u64(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(rng.next_u64(), 0x6e78_9e6a_a1b9_65f4);
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::new(1);
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<std::collections::HashSet<_>>().len(), 6);
    }
}
