//! The `serde` form of a square.

use grid_core::Grid;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MagicSquare, Options};

#[derive(Serialize, Deserialize)]
#[serde(rename = "MagicSquare", deny_unknown_fields)]
struct Saved<G, O> {
    grid: G,
    options: O,
}

/// Its `grid` and its `options`.
impl Serialize for MagicSquare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { grid: self.grid(), options: self.options() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MagicSquare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<Grid<Option<i64>>, Options>::deserialize(deserializer)?;
        let square = Self::from_grid(saved.grid);
        square.and_then(|square| square.with_options(&saved.options)).map_err(D::Error::custom)
    }
}
