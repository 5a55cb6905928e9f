//! The values that are noted in some cells.

use std::collections::BTreeMap;

use crate::Position;

/// For some cells, the values that are left to them. A cell with no marks may hold anything.
///
/// These are a player's pencil marks in a [`Game`](crate::Game), and the puzzle's own candidates
/// in a [`Restricted`](crate::Restricted).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "candidates", alias = "pencil marks")]
pub struct Marks<V = u32>(BTreeMap<Position, Vec<V>>);

impl<V: Copy + Ord> Marks<V> {
    /// No marks in any cell.
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Whether no cell has marks.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The marks of a cell in rising order. An empty list means that all were struck out.
    pub fn get(&self, at: Position) -> Option<&[V]> {
        self.0.get(&at).map(Vec::as_slice)
    }

    /// Whether a cell has this value among its marks, or has no marks.
    pub fn allows(&self, at: Position, value: V) -> bool {
        self.get(at).is_none_or(|values| values.binary_search(&value).is_ok())
    }

    /// Replaces the marks of a cell.
    pub fn set(&mut self, at: Position, values: impl IntoIterator<Item = V>) {
        let mut values: Vec<V> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        self.0.insert(at, values);
    }

    /// Leaves a cell with no marks.
    pub fn clear(&mut self, at: Position) {
        self.0.remove(&at);
    }

    /// The cells that have marks, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &[V])> {
        self.0.iter().map(|(&at, values)| (at, values.as_slice()))
    }

    /// Those of `values` that a cell allows, where `None` stands for any value.
    pub(crate) fn narrow(&self, at: Position, values: Option<Vec<V>>) -> Option<Vec<V>> {
        let Some(mut values) = values else { return self.get(at).map(<[V]>::to_vec) };
        values.retain(|&value| self.allows(at, value));
        Some(values)
    }

    /// What both allow.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let mut both = self.clone();
        for (at, values) in other.iter() {
            both.set(at, values.iter().copied().filter(|&value| self.allows(at, value)));
        }
        both
    }
}

impl<V: Copy + Ord> Default for Marks<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: Copy + Ord, L: IntoIterator<Item = V>> FromIterator<(Position, L)> for Marks<V> {
    fn from_iter<I: IntoIterator<Item = (Position, L)>>(cells: I) -> Self {
        let mut marks = Self::new();
        cells.into_iter().for_each(|(at, values)| marks.set(at, values));
        marks
    }
}
