//! What the readers give back: one entry for each puzzle of a file.

use grid_core::ParseError;
use grid_core::text::Place;

use crate::cells::{Cells, Stated};
use crate::columns::Column;
use crate::options::{KindInfo, Options};
use crate::value::Node;
use crate::words::quote;
use crate::work::{self, Lists, Work};

/// One puzzle of a file, or what is wrong with it.
pub type Found = Result<Entry, ParseError>;

/// The puzzles of a document, read as they are asked for.
pub type Entries = Box<dyn Iterator<Item = Found> + Send>;

/// One puzzle as it was written.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it starts.
    pub place: Place,
    /// What the file says about its rules.
    pub header: Header,
    /// The line above it, or its `title`.
    pub title: Option<String>,
    /// Its `meta` table, which means nothing to the program.
    pub meta: Option<toml::Table>,
    /// `None` for an empty board of the header's size.
    pub grid: Option<Cells>,
    /// The solution that is written beside it.
    pub solution: Option<Cells>,
    /// A player's entries and marks, and the puzzle's own candidates.
    pub work: Work,
    /// A choice that the reader made, to tell the user about.
    pub note: Option<String>,
    /// The fields of its record, if the options ask to keep them.
    pub columns: Vec<Column>,
}

/// What a file says about a puzzle beside its cells.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// The name of its kind, in any spelling.
    pub kind: Option<Stated<String>>,
    /// Rows and columns.
    pub size: Option<Stated<(usize, usize)>>,
    /// The keys that belong to a kind, by name. Only that kind reads their values.
    pub keys: Vec<(&'static str, Node)>,
}

/// A header key, by who reads its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Kind,
    Title,
    Size,
    Entries,
    Marks,
    Candidates,
    /// One that a kind owns.
    Owned(&'static str),
}

impl Key {
    /// The keys of a record. One that does not state its kind is another program's, and may use
    /// the keys of other kinds as words for something else.
    pub(crate) fn of_record(states_kind: bool, options: &Options) -> Vec<Self> {
        let owned = if states_kind { options.all_keys() } else { options.kind.keys };
        let owned = owned.iter().map(|key| Self::Owned(key.name));
        [Self::Kind, Self::Title, Self::Size, Self::Entries, Self::Marks, Self::Candidates]
            .into_iter()
            .chain(owned)
            .collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Title => "title",
            Self::Size => "size",
            Self::Entries => "entries",
            Self::Marks => "marks",
            Self::Candidates => "candidates",
            Self::Owned(name) => name,
        }
    }
}

impl Header {
    /// The value of a kind's key.
    pub fn get(&self, name: &str) -> Option<&Node> {
        self.keys.iter().rfind(|(key, _)| *key == name).map(|(_, node)| node)
    }

    /// Whether it has a size, or keys from which its kind may tell one.
    pub(crate) fn may_give_size(&self) -> bool {
        self.size.is_some() || !self.keys.is_empty()
    }

    /// The kind that the puzzle is read as.
    pub(crate) fn kind(&self, options: &Options) -> KindInfo {
        self.kind.as_ref().and_then(|kind| options.find_kind(&kind.value)).unwrap_or(options.kind)
    }
}

impl Entry {
    /// An entry about which nothing is known yet.
    pub(crate) fn at(place: Place) -> Self {
        let (header, work) = Default::default();
        Self {
            place,
            header,
            title: None,
            meta: None,
            grid: None,
            solution: None,
            work,
            note: None,
            columns: Vec::new(),
        }
    }

    /// An entry that is a grid and nothing more.
    pub(crate) fn of(grid: impl Into<Cells>) -> Self {
        let grid = grid.into();
        let place = grid.text.place();
        Self { grid: Some(grid), ..Self::at(place) }
    }

    pub(crate) fn add_note(&mut self, note: &str) {
        self.note = Some(
            self.note.take().map_or_else(|| note.to_owned(), |first| format!("{first}; {note}")),
        );
    }

    /// Takes what a code or a link in one of its fields says, and returns that puzzle's cells.
    pub(crate) fn adopt(&mut self, inner: Self) -> Cells {
        self.header.kind = self.header.kind.take().or(inner.header.kind);
        self.header.keys.extend(inner.header.keys);
        self.work = inner.work;
        inner.grid.unwrap_or_default()
    }

    pub(crate) fn set(&mut self, key: Key, node: Node) -> Result<(), ParseError> {
        let place = node.place;
        match key {
            Key::Kind => self.header.kind = Some(Stated { value: node.value.to_string(), place }),
            Key::Title => self.title = Some(node.value.to_string()),
            Key::Size => self.header.size = Some(Stated { value: size(&node)?, place }),
            Key::Entries | Key::Marks | Key::Candidates
                if self.header.kind.is_none() && !work::could_be_grid(&node) => {}
            Key::Entries => self.work.entries = Some(node.cells()?),
            Key::Marks => self.work.marks = Some(Lists::of(key.name(), node)?),
            Key::Candidates => {
                let lists = self.work.candidates.insert(Lists::of(key.name(), node)?);
                // A Sukaku needs no grid.
                let size = lists.size().map(|value| Stated { value, place });
                self.header.size = self.header.size.take().or(size);
            }
            Key::Owned(name) => self.header.keys.push((name, node)),
        }
        Ok(())
    }

    /// Completes an entry from a record of results, which may have a solution and no puzzle.
    pub(crate) fn finish_record(mut self, status: Option<&str>, options: &Options) -> Found {
        self.grid = self.grid.or_else(|| self.solution.take());
        if self.grid.is_some() || (status.is_none() && self.header.may_give_size()) {
            return Ok(self);
        }
        let message = match (status.map(quote), &options.field) {
            (_, Some(field)) => format!("there is no puzzle under {} in this record", quote(field)),
            (Some(status), _) => {
                format!("there is no board in this record, whose status is {status}")
            }
            (None, _) => "there is no puzzle in this record; --field names where it is".to_owned(),
        };
        Err(ParseError::new(self.place, message))
    }
}

fn size(node: &Node) -> Result<(usize, usize), ParseError> {
    match node.integers().as_deref() {
        Some(&[side]) if side > 0 => Ok((side, side)),
        Some(&[rows, columns]) if rows > 0 && columns > 0 => Ok((rows, columns)),
        _ => Err(node.error("`size` is a side or [rows, columns], in whole numbers from 1")),
    }
}
