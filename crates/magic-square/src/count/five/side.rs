//! The rows that fit a cross, or its columns: their series and their partitions.

use super::series::{ALL_NUMBERS, Series, numbers_of};

/// Words in a set of the series that meet both lines of a cross once.
pub(super) const WORDS: usize = 8;

pub(super) type SeriesSet = [u64; WORDS];

/// The rows that fit a cross, or its columns.
#[derive(Default)]
pub(super) struct Side {
    /// The series that miss this side's line of the cross and meet the other once.
    pub(super) series: Vec<Series>,
    /// The ways to partition the other twenty numbers, as indexes of series.
    pub(super) partitions: Vec<[u16; 4]>,
    /// For each series, the possible diagonals that it meets once.
    meets: Vec<SeriesSet>,
    /// Series by the number that they share with the other line, then the survivors at each depth.
    groups: [Vec<(Series, u16)>; 4],
    survivors: [Vec<(Series, u16)>; 3],
}

/// A partition as the diagonals see it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Profile {
    pub(super) diagonals: SeriesSet,
    /// A label for the line of each number; 0 in the line of the cross.
    pub(super) labels: [u16; 32],
}

impl Side {
    #[inline(always)]
    pub(super) fn gather(&mut self, all: &[Series], own: Series, other: Series) {
        self.series.clear();
        self.series.extend(all.iter().filter(|&&s| s & own == 0 && (s & other).is_power_of_two()));
        self.groups.iter_mut().for_each(Vec::clear);
        for (index, &series) in self.series.iter().enumerate() {
            let below = other & !own & ((series & other) - 1);
            self.groups[below.count_ones() as usize].push((series, index as u16));
        }
        self.groups.sort_by_key(Vec::len);
        self.partitions.clear();
        let [seconds, thirds, fitting] = &mut self.survivors;
        // The last line is what is left over, and its sum is right by itself.
        let mut lasts = std::mem::take(&mut self.groups[3]);
        lasts.sort_unstable();
        for &(first, a) in &self.groups[0] {
            let seconds = disjoint_from(&self.groups[1], first, seconds);
            let thirds = disjoint_from(&self.groups[2], first, thirds);
            for &(second, b) in seconds {
                for &(third, c) in disjoint_from(thirds, second, fitting) {
                    let last = ALL_NUMBERS ^ own ^ first ^ second ^ third;
                    let d = lasts[lasts.partition_point(|entry| entry.0 < last)].1;
                    self.partitions.push([a, b, c, d]);
                }
            }
        }
        self.groups[3] = lasts;
    }

    /// Fills in `meets` from the possible diagonals that hold each number.
    #[inline(always)]
    pub(super) fn meet(&mut self, holding: &[SeriesSet; 32]) {
        self.meets.clear();
        for &series in &self.series {
            let (mut once, mut twice) = ([0; WORDS], [0; WORDS]);
            for number in numbers_of(series) {
                for (word, holds) in holding[usize::from(number % 32)].iter().enumerate() {
                    twice[word] |= once[word] & holds;
                    once[word] |= holds;
                }
            }
            once.iter_mut().zip(twice).for_each(|(once, twice)| *once &= !twice);
            self.meets.push(once);
        }
    }

    #[inline(always)]
    pub(super) fn profile(&self, partition: [u16; 4], labels: [u8; 5]) -> Profile {
        let mut profile = Profile { diagonals: [u64::MAX; WORDS], labels: [0; 32] };
        for (index, label) in partition.into_iter().zip(&labels[1..]) {
            let meets = &self.meets[usize::from(index)];
            profile.diagonals.iter_mut().zip(meets).for_each(|(all, one)| *all &= one);
            for number in numbers_of(self.series[usize::from(index)]) {
                profile.labels[usize::from(number % 32)] = u16::from(*label);
            }
        }
        profile
    }
}

/// The entries that have no number of `taken`, copied without branching on each.
#[inline(always)]
fn disjoint_from<'a>(
    from: &[(Series, u16)],
    taken: Series,
    to: &'a mut Vec<(Series, u16)>,
) -> &'a [(Series, u16)] {
    to.resize(to.len().max(from.len() + 1), (0, 0));
    let mut count = 0;
    for &entry in from {
        to[count] = entry;
        count += usize::from(entry.0 & taken == 0);
    }
    &to[..count]
}
