//! The canonical form of a puzzle of any kind, its disguises, and a hash to tell puzzles apart.

use std::hash::{DefaultHasher, Hasher};

use grid_core::{Disguise, Limits, Stop};

use super::AnyPuzzle;
use crate::kinds::sudoku::SYMBOLS;

impl AnyPuzzle {
    /// One puzzle for all that are the same in disguise. It keeps the title, and nothing of a
    /// player's work. A puzzle with further rules or candidates gives [`Stop::Unsupported`].
    pub fn canonical(&self, limits: &Limits) -> Result<Self, Stop> {
        self.disguised(&self.board.canonical_disguise(limits)?).ok_or(Stop::Unsupported)
    }

    /// The same puzzle in a disguise that is chosen by `seed`; `None` if it has no canonical form.
    pub fn shuffled(&self, seed: u64) -> Option<Self> {
        self.disguised(&self.board.random_disguise(seed)?)
    }

    pub(crate) fn disguised(&self, disguise: &Disguise) -> Option<Self> {
        let (title, meta) = (self.title.clone(), self.meta.clone());
        Some(Self { title, meta, ..Self::bare(self.kind, self.board.disguised(disguise)?) })
    }

    /// A hash of its rules and its values as they stand.
    pub(crate) fn hash(&self) -> u128 {
        let mut cells = Vec::with_capacity(self.board.cell_count());
        for value in (0..self.board.cell_count()).map(|cell| self.board.value(cell)) {
            match value {
                None => cells.push(0),
                Some(value @ 1..255) => cells.push(value as u8),
                Some(value) => cells.extend([255].into_iter().chain(value.to_le_bytes())),
            }
        }
        self.rules_hash().with_cells(&cells)
    }

    pub(crate) fn rules_hash(&self) -> RulesHash {
        let mut keys = self.board.keys();
        keys.retain(|(key, _)| key.name != SYMBOLS.info.name);
        let keys: Vec<_> = keys.iter().map(|(key, value)| (key.name, value.to_string())).collect();
        let rules = format!("{:?}", (self.kind.name(), self.size(), keys, self.look().blocked()));
        RulesHash([0, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            hasher.write_u8(half);
            hasher.write(rules.as_bytes());
            hasher
        }))
    }
}

/// The two halves of a hash that has taken in a board's rules.
pub(crate) struct RulesHash([DefaultHasher; 2]);

impl RulesHash {
    /// The hash of a board with these rules and values, 0 for a blank.
    pub(crate) fn with_cells(&self, cells: &[u8]) -> u128 {
        let [high, low] = self.0.clone().map(|mut hasher| {
            hasher.write(cells);
            u128::from(hasher.finish())
        });
        high << 64 | low
    }
}
