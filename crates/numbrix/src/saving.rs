//! The `serde` form of a board.

use grid_core::{Grid, Position};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Moves, Numbrix};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Numbrix", deny_unknown_fields)]
struct Saved {
    grid: Grid,
    blocked: Vec<Position>,
    moves: Moves,
}

/// Its `grid`, its `blocked` cells and its `moves`.
impl Serialize for Numbrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (grid, blocked) = (self.grid().clone(), self.blocked().collect());
        Saved { grid, blocked, moves: self.moves() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Numbrix {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { grid, blocked, moves } = Saved::deserialize(deserializer)?;
        let board = Self::from_grid(grid).and_then(|board| board.with_blocked(blocked));
        board.map(|board| board.with_moves(moves)).map_err(D::Error::custom)
    }
}
