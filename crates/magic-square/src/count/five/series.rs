//! Magic series: the sets of five numbers that have the sum of a line.

/// Five of the numbers 0 to 24, as bits.
pub(super) type Series = u32;

pub(super) const ALL_NUMBERS: Series = (1 << 25) - 1;

/// The middle number, which stays itself when every number is exchanged for its complement.
pub(super) const MIDDLE: u32 = 12;

/// Every series, ordered by its lowest number.
pub(super) fn all_series() -> Vec<Series> {
    fn extend(chosen: Series, from: u32, need: u32, all: &mut Vec<Series>) {
        if chosen.count_ones() == 4 {
            all.extend((from..25).contains(&need).then(|| chosen | 1 << need));
            return;
        }
        (from..need.min(25))
            .for_each(|next| extend(chosen | 1 << next, next + 1, need - next, all));
    }
    let mut all = Vec::new();
    extend(0, 0, 5 * MIDDLE, &mut all);
    all
}

/// The five numbers of a series; 32 stands in for any that a smaller set lacks.
#[inline(always)]
pub(super) fn numbers_of(mut series: Series) -> [u8; 5] {
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = series.trailing_zeros() as u8;
        series &= series.wrapping_sub(1);
    }
    numbers
}
