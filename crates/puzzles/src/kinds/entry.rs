//! From an entry of a file, and the flags, to a puzzle.

use std::fmt::Display;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use super::{Board, Cells, KINDS, Kind, at, find};
use crate::settings::Reading;
use puzzle_read::{Entry, Header, Stated};

/// A puzzle as it was given.
pub(crate) struct Given {
    pub(crate) kind: &'static Kind,
    pub(crate) board: Board,
    pub(crate) title: Option<String>,
    pub(crate) meta: Option<toml::Table>,
    /// The solution that was written beside it, still unread.
    pub(crate) solution: Option<GridText>,
}

impl Given {
    /// A board with nothing written beside it.
    pub(crate) fn bare(kind: &'static Kind, board: Board) -> Self {
        Self { kind, board, title: None, meta: None, solution: None }
    }
}

impl Kind {
    /// The empty board that the flags describe.
    pub(crate) fn empty(&self, size: (usize, usize), flags: &Reading) -> Result<Board, ParseError> {
        let mut header = Header::default();
        self.complete(&mut header, flags, Place::START)?;
        (self.build)(&header, Cells::Empty(size, Place::START))
    }

    /// Adds the flags to a header, and refuses the keys that mean nothing for this kind.
    fn complete(&self, header: &mut Header, flags: &Reading, at: Place) -> Result<(), ParseError> {
        let by = |(rows, columns): &(usize, usize)| format!("{rows}×{columns}");
        merge("size", &mut header.size, &flags.hints.size, at, by)?;
        merge("box", &mut header.boxes, &flags.boxes, at, by)?;
        merge("symbols", &mut header.symbols, &flags.hints.symbols, at, ToString::to_string)?;
        let stated = [
            ("box", header.boxes.as_ref().map(|key| key.place)),
            ("symbols", header.symbols.as_ref().map(|key| key.place)),
            ("numbers", header.numbers.as_ref().map(|key| key.place)),
            ("sum", header.sum.as_ref().map(|key| key.place)),
            ("variant", header.variant.as_ref().map(|key| key.place)),
        ];
        for (key, place) in stated {
            if let Some(place) = place.filter(|_| !self.keys.contains(&key)) {
                let message = format!("`{key}` means nothing for kind {}", self.name());
                return Err(ParseError::new(place, message));
            }
        }
        Ok(())
    }
}

/// The kind of an entry: what its header says, or else the flag, or else the first in the table.
fn kind_of(header: &Header, flags: &Reading) -> Result<&'static Kind, ParseError> {
    let Some(name) = &header.kind else { return Ok(flags.kind.unwrap_or(&KINDS[0])) };
    let kind = find(&name.value).map_err(at(name.place))?;
    match flags.kind {
        Some(flag) if flag.name() != kind.name() => {
            Err(contradiction("kind", name.place, kind.name(), flag.name()))
        }
        _ => Ok(kind),
    }
}

/// The puzzle that an entry describes.
pub(crate) fn read(entry: Entry, flags: &Reading) -> Result<Given, ParseError> {
    let Entry { place, mut header, title, meta, grid, solution, .. } = entry;
    let kind = kind_of(&header, flags)?;
    kind.complete(&mut header, flags, place)?;
    let cells = match (&grid, &header.size) {
        (Some(text), _) => Cells::Written(text),
        (None, Some(size)) => Cells::Empty(size.value, size.place),
        (None, None) => {
            return Err(ParseError::new(place, "a puzzle needs a `grid`, or a `size` to be empty"));
        }
    };
    let board = (kind.build)(&header, cells)?;
    if let Some(size) = header.size.filter(|size| size.value != board.size()) {
        let ((rows, columns), (found_rows, found_columns)) = (size.value, board.size());
        let message = format!(
            "the size is given as {rows}×{columns}, but the grid is {found_rows}×{found_columns}"
        );
        return Err(ParseError::new(size.place, message));
    }
    Ok(Given { kind, board, title, meta, solution })
}

fn merge<T: Clone + PartialEq>(
    key: &str,
    stated: &mut Option<Stated<T>>,
    flag: &Option<T>,
    place: Place,
    show: impl Fn(&T) -> String,
) -> Result<(), ParseError> {
    let Some(flag) = flag else { return Ok(()) };
    let stated = stated.get_or_insert_with(|| Stated { value: flag.clone(), place });
    if stated.value == *flag {
        return Ok(());
    }
    Err(contradiction(key, stated.place, show(&stated.value), show(flag)))
}

fn contradiction(key: &str, place: Place, file: impl Display, flag: impl Display) -> ParseError {
    ParseError::new(place, format!("the file says {key} {file}, but --{key} says {flag}"))
}
