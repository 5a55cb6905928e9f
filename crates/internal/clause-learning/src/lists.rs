//! Many short lists in one allocation.

use crate::Literal;

/// Lists that are numbered from 0 and never change once added.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    /// List `n` runs from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Lists<T> {
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub(crate) fn get(&self, list: usize) -> &[T] {
        let end = self.bounds[list + 1] as usize;
        &self.items[self.bounds[list] as usize..end]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|list| self.get(list))
    }

    /// The number of lists.
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The length of all the lists together.
    pub(crate) fn item_count(&self) -> usize {
        self.items.len()
    }
}

/// A literal's place in a list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Occurrence {
    pub(crate) list: u32,
    pub(crate) literal: Literal,
}

impl Lists<Literal> {
    /// For each of so many variables, where it or its negation occurs.
    pub(crate) fn occurrences(&self, variables: usize) -> Lists<Occurrence> {
        // A counting sort, in which the cursor of each list ends as the start of the next.
        let mut bounds = vec![0; variables + 2];
        for literal in &self.items {
            bounds[literal.variable() + 2] += 1;
        }
        for index in 1..bounds.len() {
            bounds[index] += bounds[index - 1];
        }
        let mut items = vec![Occurrence::default(); self.items.len()];
        for (number, list) in self.iter().enumerate() {
            for &literal in list {
                let cursor = &mut bounds[literal.variable() + 1];
                items[*cursor as usize] = Occurrence { list: number as u32, literal };
                *cursor += 1;
            }
        }
        bounds.pop();
        Lists { items, bounds }
    }
}
