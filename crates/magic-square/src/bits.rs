//! Two operations on bit sets that only this crate needs.

use search_kit::bit_set::{first_from, last_below};

/// The member whose number, in a rising list, is nearest to `wanted`, which has rank `rank`.
#[inline]
pub(crate) fn nearest(set: &[u64], numbers: &[i64], wanted: i64, rank: usize) -> Option<usize> {
    let either_side = last_below(set, rank).into_iter().chain(first_from(set, rank));
    either_side.min_by_key(|&value| numbers[value].abs_diff(wanted))
}

/// The word with a bit for each flag, where a flag is 0 or 1.
#[inline(always)]
pub(crate) fn pack(flags: &[u8; 64]) -> u64 {
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .fold(0, |word, (index, eight)| word | byte(eight) << (8 * index))
}
