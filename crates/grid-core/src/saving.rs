//! The `serde` forms of the types that have something to validate.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Alphabet, Cell, Game, Grid, Marks, Position, Puzzle, Restricted, ValueOf};

/// `[row, column]`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row(), self.column()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Deserialize::deserialize(deserializer)? {
            (row @ 1.., column @ 1..) => Ok(Self::new(row, column)),
            _ => Err(D::Error::custom("rows and columns count from 1")),
        }
    }
}

/// The text that it displays as.
impl Serialize for Alphabet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Spaces keep symbols such as `A-Z` or `numbers` from being read as a name.
        let Some(count) =
            self.symbol_count().filter(|_| self.to_string().parse().as_ref() != Ok(self))
        else {
            return serializer.collect_str(self);
        };
        let symbols = (1..=count as u32).map(|value| self.symbol(value).to_string());
        symbols.collect::<Vec<_>>().join(" ").serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Alphabet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct SavedGrid<Cells> {
    rows: usize,
    columns: usize,
    cells: Cells,
}

/// `rows`, `columns`, and the `cells` in reading order.
impl<T: Cell + Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, columns) = (self.row_count(), self.column_count());
        SavedGrid { rows, columns, cells: self.cells() }.serialize(serializer)
    }
}

impl<'de, T: Cell + Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGrid { rows, columns, cells } = SavedGrid::deserialize(deserializer)?;
        Self::from_cells(rows, columns, cells).map_err(D::Error::custom)
    }
}

/// A list of cells, each with its values.
impl<V: Copy + Ord + Serialize> Serialize for Marks<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, V: Copy + Ord + Deserialize<'de>> Deserialize<'de> for Marks<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(Position, Vec<V>)>::deserialize(deserializer).map(Self::from_iter)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct SavedGame<P, E, M> {
    puzzle: P,
    entries: E,
    marks: M,
}

/// Its `puzzle`, `entries` and `marks`.
impl<P: Puzzle<Cell: Serialize> + Serialize> Serialize for Game<P>
where
    ValueOf<P>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, entries, marks) = (self.puzzle(), self.entries(), self.marks());
        SavedGame { puzzle, entries, marks }.serialize(serializer)
    }
}

impl<'de, P: Puzzle<Cell: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Game<P>
where
    ValueOf<P>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGame { puzzle, entries, marks } = SavedGame::deserialize(deserializer)?;
        let game = Self::new(puzzle).with_entries(&entries);
        game.and_then(|game| game.with_marks(&marks)).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Restricted", deny_unknown_fields)]
struct SavedRestricted<P, M> {
    board: P,
    candidates: M,
}

/// Its `board` and `candidates`.
impl<P: Puzzle + Serialize> Serialize for Restricted<P>
where
    ValueOf<P>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedRestricted { board: self.board(), candidates: self.candidates() }.serialize(serializer)
    }
}

impl<'de, P: Puzzle + Deserialize<'de>> Deserialize<'de> for Restricted<P>
where
    ValueOf<P>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedRestricted { board, candidates } = SavedRestricted::deserialize(deserializer)?;
        Self::new(board, candidates).map_err(D::Error::custom)
    }
}
