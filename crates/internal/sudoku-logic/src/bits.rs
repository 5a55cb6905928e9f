//! Small sets as the bits of a word: the values of a cell, or the places in a house.

pub(crate) use search_kit::{bits as members, first_bits as all_below};

/// A set of numbers below 64.
pub(crate) type Mask = u64;

/// The set that holds only `index`.
pub(crate) fn bit(index: usize) -> Mask {
    1 << index
}

/// The lowest member of a set that has one.
pub(crate) fn first(mask: Mask) -> usize {
    mask.trailing_zeros() as usize
}

/// The number of members.
pub(crate) fn size(mask: Mask) -> usize {
    mask.count_ones() as usize
}

fn without_first(mask: Mask) -> Mask {
    mask & mask.wrapping_sub(1)
}

/// Whether there are two members or more.
pub(crate) fn is_several(mask: Mask) -> bool {
    without_first(mask) != 0
}

/// Whether there is exactly one member.
pub(crate) fn is_single(mask: Mask) -> bool {
    mask != 0 && !is_several(mask)
}

/// Whether there are exactly two members.
pub(crate) fn is_pair(mask: Mask) -> bool {
    is_single(without_first(mask))
}

/// The search behind subsets, fish and wings: `count` sets with just `span` members between them.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub(crate) count: usize,
    pub(crate) span: usize,
}

impl Cover {
    /// As many members as sets.
    pub(crate) fn tight(count: usize) -> Self {
        Self { count, span: count }
    }

    /// Offers `visit` each such pick of `among`, with the union of its sets, until it answers.
    /// Sets of under two members take no part.
    pub(crate) fn find<T>(
        self,
        among: Mask,
        set_of: impl Fn(usize) -> Mask,
        mut visit: impl FnMut(Mask, Mask) -> Option<T>,
    ) -> Option<T> {
        let fits = |&index: &usize| is_several(set_of(index)) && self.has_room_for(set_of(index));
        let among = members(among).filter(fits).fold(0, |mask, index| mask | bit(index));
        self.extend(among, 0, 0, &set_of, &mut visit)
    }

    fn has_room_for(self, union: Mask) -> bool {
        size(union) <= self.span
    }

    fn extend<T>(
        self,
        mut among: Mask,
        picked: Mask,
        union: Mask,
        set_of: &impl Fn(usize) -> Mask,
        visit: &mut impl FnMut(Mask, Mask) -> Option<T>,
    ) -> Option<T> {
        if self.count == 0 {
            return (size(union) == self.span).then(|| visit(picked, union)).flatten();
        }
        let rest = Self { count: self.count - 1, ..self };
        for index in members(among).take(size(among).saturating_sub(rest.count)) {
            among = without_first(among);
            let wider = union | set_of(index);
            if self.has_room_for(wider)
                && let Some(found) = rest.extend(among, picked | bit(index), wider, set_of, visit)
            {
                return Some(found);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_visits_every_pick_with_the_right_span() {
        let sets = [0b0011, 0b0110, 0b0101, 0b1100, 0b0001];
        let mut picks = Vec::new();
        let note = |picked, union| {
            picks.push((picked, union));
            None::<()>
        };
        Cover::tight(3).find(all_below(5), |index| sets[index], note);
        assert_eq!(picks, [(0b0111, 0b0111)]);
    }

    #[test]
    fn the_top_bit_is_a_member_like_any_other() {
        assert!(members(bit(63) | bit(2)).eq([2, 63]));
        assert!(is_pair(bit(63) | bit(2)) && is_single(bit(63)) && !is_single(0));
        assert_eq!(size(all_below(64)), 64);
    }
}
