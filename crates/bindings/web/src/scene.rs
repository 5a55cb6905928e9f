//! A board as the page shows it: the kit's picture, and the words around it.

use puzzle_kit::{AnyPuzzle, BoardPicture};
use serde::Serialize;

use crate::fault::Fault;
use crate::position;
use crate::wording::without_flags;

/// The most cells of a board. Each is an element, and more would make the page sluggish.
const MAX_CELLS: usize = 10_000;

/// The most bytes of a picture or a position, for the same reason.
const MAX_BYTES: usize = 4_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scene {
    position: String,
    title: String,
    kind: &'static str,
    rules: String,
    notes: Vec<String>,
    is_solved: bool,
    is_path: bool,
    rows: usize,
    columns: usize,
    symbols: Vec<String>,
    values: Vec<String>,
    descriptions: Vec<String>,
    svg: String,
    size: [f32; 2],
    origin: [f32; 2],
    cell_side: f32,
}

impl Scene {
    pub(crate) fn of(puzzle: &AnyPuzzle) -> Result<Self, Fault> {
        match puzzle.size() {
            (rows, columns) if rows * columns > MAX_CELLS => Err(too_large(puzzle)),
            _ => Self::new(puzzle, &puzzle.picture()),
        }
    }

    pub(crate) fn new(puzzle: &AnyPuzzle, picture: &BoardPicture) -> Result<Self, Fault> {
        let (position, (rows, columns)) = (position::text(puzzle)?, puzzle.size());
        if position.len().max(picture.svg().len()) > MAX_BYTES {
            return Err(too_large(puzzle));
        }
        let untitled = || format!("{rows}×{columns} {}", puzzle.kind().title());
        Ok(Self {
            position,
            title: puzzle.title().map_or_else(untitled, str::to_owned),
            kind: puzzle.kind().name(),
            rules: puzzle.instructions(),
            notes: without_flags(puzzle.notes()).collect(),
            is_solved: puzzle.is_solved(),
            is_path: puzzle.look().path().is_some(),
            rows,
            columns,
            symbols: picture.symbols().to_vec(),
            values: picture.values().to_vec(),
            descriptions: picture.descriptions().to_vec(),
            svg: picture.svg().to_owned(),
            size: picture.size(),
            origin: picture.origin(),
            cell_side: picture.cell_side(),
        })
    }
}

fn too_large(puzzle: &AnyPuzzle) -> Fault {
    let (rows, columns) = puzzle.size();
    Fault::new(format!(
        "this {rows}×{columns} board is too much for a page to draw; the puzzles command takes it"
    ))
}
