//! Sets of any size as slices of words: member `m` is bit `m % 64` of word `m / 64`.

/// Whether `value` is a member.
#[inline]
pub fn contains(set: &[u64], value: usize) -> bool {
    set[value / 64] >> (value % 64) & 1 == 1
}

/// Adds a member.
#[inline]
pub fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

/// Takes a member out.
#[inline]
pub fn remove(set: &mut [u64], value: usize) {
    set[value / 64] &= !(1 << (value % 64));
}

/// Adds `value` if it is absent, and takes it out if it is present.
#[inline]
pub fn toggle(set: &mut [u64], value: usize) {
    set[value / 64] ^= 1 << (value % 64);
}

/// The number of members.
#[inline]
pub fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The set of all values below `end`.
pub fn all_below(end: usize) -> Vec<u64> {
    (0..end.div_ceil(64)).map(|word| part_below(word, end)).collect()
}

/// Word number `word` of the set of all values below `end`.
#[inline]
pub fn part_below(word: usize, end: usize) -> u64 {
    match end.saturating_sub(64 * word) {
        64.. => u64::MAX,
        bits => (1 << bits) - 1,
    }
}

/// The lowest member that is `start` or more.
#[inline]
pub fn first_from(set: &[u64], start: usize) -> Option<usize> {
    let mut index = start / 64;
    let mut word = set.get(index)? & (u64::MAX << (start % 64));
    while word == 0 {
        index += 1;
        word = *set.get(index)?;
    }
    Some(64 * index + word.trailing_zeros() as usize)
}

/// The highest member that is below `end`.
#[inline]
pub fn last_below(set: &[u64], end: usize) -> Option<usize> {
    (0..end.div_ceil(64)).rev().find_map(|index| {
        let highest = (set[index] & part_below(index, end)).checked_ilog2()?;
        Some(64 * index + highest as usize)
    })
}

/// Shows `visit` the members in rising order.
#[inline(always)]
pub fn for_each(set: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in set.iter().enumerate() {
        let mut word = word;
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_found_across_words() {
        let mut set = [0; 3];
        [0, 63, 64, 130].into_iter().for_each(|member| insert(&mut set, member));
        remove(&mut set, 0);
        toggle(&mut set, 64);
        toggle(&mut set, 65);
        let mut members = Vec::new();
        for_each(&set, |member| members.push(member));
        assert_eq!(members, [63, 65, 130]);
        for at in 0..192 {
            assert_eq!(contains(&set, at), members.contains(&at));
            assert_eq!(first_from(&set, at), members.iter().copied().find(|&m| m >= at));
            assert_eq!(last_below(&set, at), members.iter().copied().rfind(|&m| m < at));
            assert_eq!(count(&all_below(at)), at);
        }
    }
}
