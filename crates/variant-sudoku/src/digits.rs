//! Sets of digits. The search holds one as a *mask*: a `u16` with bit `d - 1` for the digit `d`.

use std::fmt;

/// The largest digit that a mask can hold, and so the largest side.
pub(crate) const MAX_SIDE: usize = 16;

/// A set of the digits 1 to 16, such as the candidates of a cell.
///
/// ```
/// use variant_sudoku::Digits;
///
/// let mut digits = Digits::up_to(9);
/// digits.retain(|digit| digit % 4 == 0);
/// assert_eq!(digits, [4, 8].into_iter().collect());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub(crate) u16);

impl Digits {
    /// The digits 1 to `side`, or to 16 if that is less.
    pub fn up_to(side: usize) -> Self {
        Self(all(side.min(MAX_SIDE)))
    }

    /// Whether `digit` is one of them.
    pub fn contains(self, digit: u32) -> bool {
        self.0 & bit(digit) != 0
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u32> + Clone {
        digits(self.0)
    }

    /// Keeps the digits that pass `test`.
    pub fn retain(&mut self, mut test: impl FnMut(u32) -> bool) {
        *self = self.iter().filter(|&digit| test(digit)).collect();
    }
}

/// Numbers outside 1 to 16 are left out.
impl FromIterator<u32> for Digits {
    fn from_iter<I: IntoIterator<Item = u32>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |mask, digit| mask | bit(digit)))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The mask of one digit; empty for a number that is no digit.
#[inline]
pub(crate) fn bit(digit: u32) -> u16 {
    1u16.checked_shl(digit.wrapping_sub(1)).unwrap_or(0)
}

/// The mask of the digits 1 to `side`.
#[inline]
pub(crate) fn all(side: usize) -> u16 {
    ((1u32 << side) - 1) as u16
}

/// The lowest digit of a mask.
#[inline]
pub(crate) fn lowest(mask: u16) -> u32 {
    mask.trailing_zeros() + 1
}

/// The digits of a mask, lowest first.
#[inline]
pub(crate) fn digits(mask: u16) -> impl Iterator<Item = u32> + Clone {
    search_kit::bits(mask.into()).map(|index| index as u32 + 1)
}

/// The least and the greatest sum of `count` different digits up to `side`.
pub(crate) fn sum_range(count: usize, side: usize) -> (u32, u32) {
    let least = count * (count + 1) / 2;
    (least as u32, (count * (side + 1)).saturating_sub(least) as u32)
}

/// Every set of `count` different digits up to `side` that adds up to `sum`.
pub(crate) fn combinations(count: usize, sum: u32, side: usize, found: &mut Vec<u16>) {
    fn extend(chosen: u16, count: usize, sum: u32, top: usize, found: &mut Vec<u16>) {
        if count == 1 {
            return found.push(chosen | bit(sum));
        }
        for digit in (count..=top.min(sum as usize)).rev() {
            let (least, greatest) = sum_range(count - 1, digit - 1);
            match sum - digit as u32 {
                rest if rest > greatest => break,
                rest if rest < least => {}
                rest => extend(chosen | bit(digit as u32), count - 1, rest, digit - 1, found),
            }
        }
    }
    let (least, greatest) = sum_range(count, side);
    if count > side || sum < least || sum > greatest {
        return;
    }
    if side > 9 && count > 0 {
        return extend(0, count, sum, side, found);
    }
    let (mut set, largest) = (CHAINS.first[count][sum as usize], all(side));
    while set <= largest && set != NO_SET {
        found.push(set);
        set = CHAINS.next[usize::from(set)];
    }
}

const NO_SET: u16 = u16::MAX;

/// The sets of the digits 1 to 9, chained in rising order by their size and sum.
struct Chains {
    first: [[u16; 46]; 10],
    next: [u16; 512],
}

static CHAINS: Chains = {
    let mut chains = Chains { first: [[NO_SET; 46]; 10], next: [NO_SET; 512] };
    let mut set = 512usize;
    while set > 0 {
        set -= 1;
        let (mut sum, mut rest) = (0, set);
        while rest != 0 {
            sum += rest.trailing_zeros() as usize + 1;
            rest &= rest - 1;
        }
        chains.next[set] = chains.first[set.count_ones() as usize][sum];
        chains.first[set.count_ones() as usize][sum] = set as u16;
    }
    chains
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_exactly_the_sets_with_that_size_and_sum() {
        for (count, sum) in (0..=10).flat_map(|count| (0..=46).map(move |sum| (count, sum))) {
            let mut found = Vec::new();
            combinations(count, sum, 9, &mut found);
            found.sort_unstable();
            let fits = |&set: &u16| Digits(set).len() == count && digits(set).sum::<u32>() == sum;
            assert_eq!(found, (0..=all(9)).filter(fits).collect::<Vec<_>>());
        }
    }
}
