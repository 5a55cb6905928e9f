//! Integer vectors brought to echelon form by unimodular steps, with a record of the steps.
//!
//! In echelon form no two vectors have the same highest place. A target is then a whole
//! combination of them exactly when dividing, from the highest place down, never leaves a
//! remainder. Running the record backwards turns that into a combination of the vectors as they
//! were given.
//!
//! What decides whether there is a combination is checked arithmetic, and overflow there ends the
//! work with [`Stop::Work`]. The amounts are worked out modulo 2¹²⁸, because they can pass through
//! huge values on the way to small ones. Amounts that fit in 64 bits are therefore exact, and
//! larger ones must not be used.

use grid_core::{Budget, Stop};

/// The entries that are not 0, by rising place.
#[derive(Clone, Default)]
pub(crate) struct Vector(Vec<(usize, i128)>);

impl Vector {
    /// Entries at one place are added up.
    pub(crate) fn new(entries: impl Iterator<Item = (usize, i128)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let places = entries.chunk_by(|a, b| a.0 == b.0);
        let totals = places.map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum()));
        Self(totals.filter(|entry| entry.1 != 0).collect())
    }

    /// The size of the largest entry.
    pub(crate) fn largest(&self) -> u128 {
        self.0.iter().map(|entry| entry.1.unsigned_abs()).max().unwrap_or(0)
    }

    fn highest(&self) -> Option<(usize, i128)> {
        self.0.last().copied()
    }

    /// How poor a pivot this would be: by its highest entry, then by its size.
    fn pivot_cost(&self) -> (Option<u128>, u128, Option<usize>) {
        let size = self.0.iter().fold(0_u128, |size, e| size.saturating_add(e.1.unsigned_abs()));
        let mut from_the_top = self.0.iter().rev();
        (from_the_top.next().map(|e| e.1.unsigned_abs()), size, from_the_top.next().map(|e| e.0))
    }

    fn less(&self, times: i128, other: &Self) -> Option<Self> {
        let mut entries = Vec::with_capacity(self.0.len() + other.0.len());
        let mut own = self.0.iter().copied().peekable();
        for &(place, entry) in &other.0 {
            entries.extend(std::iter::from_fn(|| own.next_if(|own| own.0 < place)));
            let before = own.next_if(|own| own.0 == place).map_or(0, |own| own.1);
            entries.push((place, before.checked_sub(times.checked_mul(entry)?)?));
        }
        entries.extend(own);
        entries.retain(|entry| entry.1 != 0);
        entries.iter().all(|entry| entry.1.unsigned_abs() < 1 << 126).then_some(Self(entries))
    }
}

/// Vectors that each carry a label of type `L`.
pub(crate) struct Echelon<L> {
    labels: Vec<L>,
    vectors: Vec<Vector>,
    /// For each place, the vector that has it as its highest.
    pivots: Vec<Option<usize>>,
    /// Each step: this vector lost so many times that one.
    record: Vec<(usize, i128, usize)>,
    /// Vectors that have become 0, the latest last.
    zeroed: Vec<usize>,
}

impl<L: Copy> Echelon<L> {
    pub(crate) fn new(places: usize) -> Self {
        let (labels, vectors, record, zeroed) = Default::default();
        Self { labels, vectors, pivots: vec![None; places], record, zeroed }
    }

    /// Adds vectors, and restores the form.
    pub(crate) fn add(
        &mut self,
        batch: impl Iterator<Item = (L, Vector)>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let before = (self.vectors.len(), self.record.len(), self.zeroed.len());
        let mut pending = vec![Vec::new(); self.pivots.len()];
        for (label, vector) in batch {
            self.labels.push(label);
            self.vectors.push(vector);
            self.enqueue(self.vectors.len() - 1, &mut pending);
        }
        let mut has_grown = false;
        for place in (0..self.pivots.len()).rev() {
            let old = self.pivots[place];
            while !pending[place].is_empty() {
                let mut group = std::mem::take(&mut pending[place]);
                group.extend(self.pivots[place]);
                let cost = |&index: &usize| {
                    let (highest, size, next) = self.vectors[index].pivot_cost();
                    (highest, Some(index) != old, size, next)
                };
                let pivot = group.iter().copied().min_by_key(cost).unwrap_or(group[0]);
                self.pivots[place] = Some(pivot);
                has_grown |= Some(pivot) != old;
                for index in group.into_iter().filter(|&index| index != pivot) {
                    self.reduce(index, pivot, budget)?;
                    self.enqueue(index, &mut pending);
                }
            }
        }
        // A batch that added nothing is forgotten, unless it gave the first kernel vector.
        if !has_grown && before.2 > 0 {
            self.labels.truncate(before.0);
            self.vectors.truncate(before.0);
            self.record.truncate(before.1);
            self.zeroed.truncate(before.2);
        }
        Ok(())
    }

    fn enqueue(&mut self, index: usize, pending: &mut [Vec<usize>]) {
        match self.vectors[index].highest() {
            Some((place, _)) => pending[place].push(index),
            None => self.zeroed.push(index),
        }
    }

    /// One step of Euclid's algorithm on the highest entries, to the nearest multiple.
    fn reduce(&mut self, index: usize, pivot: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (vector, by) = (&self.vectors[index], &self.vectors[pivot]);
        budget.spend(8 + (vector.0.len() + by.0.len()) as u64)?;
        let [entry, divisor] = [vector, by].map(|vector| vector.highest().map_or(1, |top| top.1));
        let times = (entry + entry.signum() * (divisor.abs() / 2)) / divisor;
        self.vectors[index] = vector.less(times, by).ok_or(Stop::Work)?;
        self.record.push((index, times, pivot));
        Ok(())
    }

    /// How many of each given vector add up to `target`, if any whole numbers of them do.
    pub(crate) fn express(
        &self,
        target: &Vector,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i128>>, Stop> {
        let mut rest = vec![0_i128; self.pivots.len()];
        target.0.iter().for_each(|&(place, entry)| rest[place] = entry);
        let mut amounts = Vec::new();
        for place in (0..rest.len()).rev() {
            if rest[place] == 0 {
                continue;
            }
            let Some(pivot) = self.pivots[place] else { return Ok(None) };
            let vector = &self.vectors[pivot];
            budget.spend(vector.0.len() as u64)?;
            let divisor = vector.highest().map_or(1, |top| top.1);
            if rest[place].checked_rem(divisor).ok_or(Stop::Work)? != 0 {
                return Ok(None);
            }
            let times = rest[place] / divisor;
            for &(place, entry) in &vector.0 {
                rest[place] = less(rest[place], times, entry)?;
            }
            amounts.push((pivot, times));
        }
        Ok(Some(self.as_given(&amounts)))
    }

    pub(crate) fn has_kernel(&self) -> bool {
        !self.zeroed.is_empty()
    }

    /// Independent ways for the given vectors to add up to 0.
    pub(crate) fn kernel(&self) -> impl Iterator<Item = Vec<i128>> {
        self.zeroed.iter().map(|&index| self.as_given(&[(index, 1)]))
    }

    /// The labels of the given vectors, in the order of the amounts.
    pub(crate) fn labels(&self) -> &[L] {
        &self.labels
    }

    fn as_given(&self, present: &[(usize, i128)]) -> Vec<i128> {
        let mut amounts = vec![0_i128; self.vectors.len()];
        present.iter().for_each(|&(index, amount)| amounts[index] = amount);
        for &(index, times, pivot) in self.record.iter().rev() {
            amounts[pivot] = amounts[pivot].wrapping_sub(times.wrapping_mul(amounts[index]));
        }
        amounts
    }
}

fn less(from: i128, times: i128, amount: i128) -> Result<i128, Stop> {
    times.checked_mul(amount).and_then(|taken| from.checked_sub(taken)).ok_or(Stop::Work)
}
