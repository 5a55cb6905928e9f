//! Which numbers can get to which spots, by counting steps from the givens.

use crate::Moves;
use crate::map::{EMPTY, Gap, Map};

/// The steps to a spot that cannot be reached.
pub(crate) const FAR: u16 = u16::MAX;

/// The numbers of one gap that may stand on one spot.
#[derive(Clone, Copy)]
pub(crate) struct NumberRange {
    pub(crate) lowest: usize,
    /// The first number above them that is a whole number of periods from the lowest.
    pub(crate) beyond: usize,
    /// 2 where the colours of the chessboard leave only every other number, and else 1.
    pub(crate) period: usize,
}

impl NumberRange {
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = usize> {
        (self.lowest..self.beyond).step_by(self.period)
    }

    pub(crate) fn contains(self, number: usize) -> bool {
        (self.lowest..self.beyond).contains(&number)
            && (number - self.lowest) & (self.period - 1) == 0
    }
}

/// Finds the spots that are near enough to both ends of a gap.
pub(crate) struct Reach<'a> {
    map: &'a Map,
    first_colour: usize,
    from_before: Distances,
    from_after: Distances,
}

impl<'a> Reach<'a> {
    pub(crate) fn new(map: &'a Map) -> Self {
        let (from_before, from_after) = (Distances::new(map), Distances::new(map));
        Self { map, first_colour: map.first_colour(), from_before, from_after }
    }

    /// Every spot that the gap can use, with the numbers that it can have there.
    pub(crate) fn of(&mut self, gap: &Gap) -> impl Iterator<Item = (usize, NumberRange)> {
        let (map, gap) = (self.map, *gap);
        gap.before.inspect(|&before| self.from_before.measure(map, before, gap.size));
        gap.after.inspect(|&after| self.from_after.measure(map, after, gap.size));
        let Self { from_before, from_after, first_colour, .. } = &*self;
        let near = gap.before.map(|_| from_before).or(gap.after.map(|_| from_after));
        let anywhere = near.is_none().then(|| map.empty_spots());
        let spots =
            near.into_iter().flat_map(Distances::reached).chain(anywhere.into_iter().flatten());
        spots.filter_map(move |spot| {
            let steps = |end: Option<_>, distances: &Distances| {
                end.map_or(1, |_| distances.steps(spot).into())
            };
            let mut lowest = gap.first + steps(gap.before, from_before) - 1;
            let beyond = (gap.last() + 2).saturating_sub(steps(gap.after, from_after));
            let mut period = 1;
            if map.moves == Moves::Orthogonal {
                lowest += (lowest + 1 + first_colour + map.colour(spot)) % 2;
                period = 2;
            }
            let beyond = beyond + ((lowest + beyond) & (period - 1));
            (lowest < beyond).then_some((spot, NumberRange { lowest, beyond, period }))
        })
    }

    /// The work of the last call to [`of`](Self::of), in a budget's steps.
    pub(crate) fn work(&self) -> u64 {
        (1 + self.from_before.reached.len() + self.from_after.reached.len()) as u64
    }
}

/// A breadth-first search through empty spots, whose cost is only that of the spots it reaches.
pub(crate) struct Distances {
    steps: Vec<u16>,
    reached: Vec<u16>,
}

impl Distances {
    pub(crate) fn new(map: &Map) -> Self {
        Self { steps: vec![FAR; map.tiles.len()], reached: Vec::new() }
    }

    /// Finds the empty spots within `limit` steps of `source`, forgetting any earlier search.
    pub(crate) fn measure(&mut self, map: &Map, source: usize, limit: usize) {
        self.reached.drain(..).for_each(|spot| self.steps[usize::from(spot)] = FAR);
        let (mut spot, mut steps, mut done) = (source, 0, 0);
        while usize::from(steps) < limit {
            for next in map.around(spot) {
                if map.tiles[next] == EMPTY && self.steps[next] == FAR {
                    self.steps[next] = steps + 1;
                    self.reached.push(next as u16);
                }
            }
            let Some(&next) = self.reached.get(done) else { break };
            (spot, steps, done) = (next.into(), self.steps[usize::from(next)], done + 1);
        }
    }

    /// The steps from the source, or [`FAR`].
    #[inline]
    pub(crate) fn steps(&self, spot: usize) -> u16 {
        self.steps[spot]
    }

    /// The spots that were reached, nearest first.
    pub(crate) fn reached(&self) -> impl ExactSizeIterator<Item = usize> {
        self.reached.iter().map(|&spot| spot.into())
    }
}
