//! The `serde` form of a board.

use grid_core::{Alphabet, Grid, Position};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sudoku_core::BoxShape;

use crate::board::VariantSudoku;
use crate::clue::{Clue, GlobalRule};

#[derive(Serialize, Deserialize)]
#[serde(rename = "VariantSudoku", deny_unknown_fields)]
struct Saved {
    grid: Grid,
    side: usize,
    boxes: Option<BoxShape>,
    regions: Option<Grid>,
    grids: Vec<Position>,
    rules: Vec<GlobalRule>,
    clues: Vec<Clue>,
    alphabet: Alphabet,
}

/// Its `grid`, `side`, `boxes`, `regions`, `grids`, `rules`, `clues` and `alphabet`. A board with a
/// [`Clue::Custom`] is an error.
impl Serialize for VariantSudoku {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            grid: self.grid().clone(),
            side: self.side(),
            boxes: self.boxes(),
            regions: self.regions().cloned(),
            grids: self.grids().to_vec(),
            rules: self.global_rules().to_vec(),
            clues: self.clues().to_vec(),
            alphabet: self.alphabet().clone(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VariantSudoku {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { grid, side, boxes, regions, grids, rules, clues, alphabet } =
            Saved::deserialize(deserializer)?;
        let mut builder = Self::builder(side).with_grids(grids).with_alphabet(alphabet);
        if let Some(boxes) = boxes {
            builder = builder.with_boxes(boxes);
        }
        if let Some(regions) = regions {
            builder = builder.with_regions(regions);
        }
        for rule in rules {
            builder = builder.with_rule(rule);
        }
        let builder = builder.with_clues(clues).with_overlapping_cages();
        builder.with_givens(grid).build().map_err(D::Error::custom)
    }
}
