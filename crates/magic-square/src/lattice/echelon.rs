//! Integer vectors brought to echelon form by unimodular steps, with a record of the steps.
//!
//! In echelon form no two vectors have the same highest place. A target is then a whole
//! combination of them exactly when dividing, from the highest place down, never leaves a
//! remainder. Running the record backwards turns that into a combination of the vectors as they
//! were given.
//!
//! The arithmetic is exact, in numbers of any size.

use grid_core::{Budget, Stop};

use super::integer::Integer;

/// The vectors and the record may hold numbers of this many words: about 300 MB.
const MAX_WORDS: u64 = 8 << 20;

/// The entries that are not 0, by rising place.
#[derive(Clone, Default)]
pub(crate) struct Vector(Vec<(usize, Integer)>);

impl Vector {
    /// Entries at one place are added up.
    pub(crate) fn new(entries: impl Iterator<Item = (usize, i128)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let places = entries.chunk_by(|a, b| a.0 == b.0);
        let totals = places.map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum::<i128>()));
        Self(totals.filter(|entry| entry.1 != 0).map(|entry| (entry.0, entry.1.into())).collect())
    }

    /// The [magnitude](Integer::magnitude) of the largest entry.
    pub(crate) fn largest(&self) -> u128 {
        self.0.iter().map(|entry| entry.1.magnitude()).max().unwrap_or(0)
    }

    fn highest_place(&self) -> Option<usize> {
        self.0.last().map(|entry| entry.0)
    }

    fn highest_entry(&self) -> &Integer {
        self.0.last().map_or(&Integer::Small(1), |entry| &entry.1)
    }

    fn words(&self) -> u64 {
        self.0.iter().map(|entry| entry.1.words()).sum()
    }

    /// How poor a pivot this would be: by its highest entry, then by its size.
    fn pivot_cost(&self) -> (Option<u128>, u128, Option<usize>) {
        let size = self.0.iter().map(|entry| entry.1.magnitude()).sum();
        let mut from_the_top = self.0.iter().rev();
        (from_the_top.next().map(|e| e.1.magnitude()), size, from_the_top.next().map(|e| e.0))
    }

    fn less(self, times: &Integer, other: &Self) -> Self {
        let mut entries = Vec::with_capacity(self.0.len() + other.0.len());
        let mut own = self.0.into_iter().peekable();
        for (place, entry) in &other.0 {
            entries.extend(std::iter::from_fn(|| own.next_if(|own| own.0 < *place)));
            let before = own.next_if(|own| own.0 == *place).map_or(Integer::ZERO, |own| own.1);
            entries.push((*place, before.less(times, entry)));
        }
        entries.extend(own);
        entries.retain(|entry| !entry.1.is_zero());
        entries.shrink_to_fit();
        Self(entries)
    }
}

/// So many of each of some vectors of the echelon form.
pub(crate) struct Combination(Vec<(usize, Integer)>);

/// Vectors that each carry a label of type `L`.
pub(crate) struct Echelon<L> {
    labels: Vec<L>,
    vectors: Vec<Vector>,
    /// For each place, the vector that has it as its highest.
    pivots: Vec<Option<usize>>,
    /// Each step: this vector lost so many times that one.
    record: Vec<(usize, Integer, usize)>,
    /// Vectors that have become 0, the latest last.
    zeroed: Vec<usize>,
    /// The size of the vectors and the record.
    words: u64,
}

impl<L: Copy> Echelon<L> {
    pub(crate) fn new(places: usize) -> Self {
        let (labels, vectors, record, zeroed) = Default::default();
        Self { labels, vectors, pivots: vec![None; places], record, zeroed, words: 0 }
    }

    /// Adds vectors, and restores the form.
    pub(crate) fn add(
        &mut self,
        batch: impl Iterator<Item = (L, Vector)>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let before = (self.vectors.len(), self.record.len(), self.zeroed.len(), self.words);
        let mut pending = vec![Vec::new(); self.pivots.len()];
        for (label, vector) in batch {
            self.labels.push(label);
            self.words += vector.words();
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
            self.words = before.3;
        }
        Ok(())
    }

    fn enqueue(&mut self, index: usize, pending: &mut [Vec<usize>]) {
        match self.vectors[index].highest_place() {
            Some(place) => pending[place].push(index),
            None => self.zeroed.push(index),
        }
    }

    /// One step of Euclid's algorithm on the highest entries, to the nearest multiple.
    fn reduce(&mut self, index: usize, pivot: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (vector, by) = (std::mem::take(&mut self.vectors[index]), &self.vectors[pivot]);
        let (times, before) =
            (vector.highest_entry().nearest_quotient(by.highest_entry()), vector.words());
        budget.spend(8 + before + by.words() * times.words().div_ceil(8))?;
        self.vectors[index] = vector.less(&times, by);
        self.words = self.words + self.vectors[index].words() + times.words() - before;
        self.record.push((index, times, pivot));
        if self.words > MAX_WORDS { Err(Stop::Memory) } else { Ok(()) }
    }

    /// The vectors that add up to `target`, if any whole numbers of them do.
    pub(crate) fn express(
        &self,
        target: &Vector,
        budget: &mut Budget,
    ) -> Result<Option<Combination>, Stop> {
        let mut rest = vec![Integer::ZERO; self.pivots.len()];
        target.0.iter().for_each(|(place, entry)| rest[*place] = entry.clone());
        let mut amounts = Vec::new();
        for place in (0..rest.len()).rev() {
            if rest[place].is_zero() {
                continue;
            }
            let Some(pivot) = self.pivots[place] else { return Ok(None) };
            let vector = &self.vectors[pivot];
            let times = rest[place].nearest_quotient(vector.highest_entry());
            budget.spend(vector.words() * times.words().div_ceil(8))?;
            for (place, entry) in &vector.0 {
                rest[*place] = rest[*place].less(&times, entry);
            }
            if !rest[place].is_zero() {
                return Ok(None);
            }
            amounts.push((pivot, times));
        }
        Ok(Some(Combination(amounts)))
    }

    pub(crate) fn has_kernel(&self) -> bool {
        !self.zeroed.is_empty()
    }

    /// Independent ways for the given vectors to add up to 0.
    pub(crate) fn kernel(&self) -> impl Iterator<Item = Combination> {
        self.zeroed.iter().map(|&index| Combination(vec![(index, Integer::Small(1))]))
    }

    /// The labels of the given vectors, in the order of the amounts.
    pub(crate) fn labels(&self) -> &[L] {
        &self.labels
    }

    /// How many of each given vector make up a combination.
    pub(crate) fn as_given(
        &self,
        combination: Combination,
        budget: &mut Budget,
    ) -> Result<Vec<Integer>, Stop> {
        let mut amounts = vec![Integer::ZERO; self.vectors.len()];
        combination.0.into_iter().for_each(|(index, amount)| amounts[index] = amount);
        for (index, times, pivot) in self.record.iter().rev() {
            amounts[*pivot] = amounts[*pivot].less(times, &amounts[*index]);
            budget.spend(amounts[*pivot].words() - 1)?;
        }
        Ok(amounts)
    }
}
