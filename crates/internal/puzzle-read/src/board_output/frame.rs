//! The inside of a frame: givens, a player's entries after a `+`, and candidates.

use grid_core::ParseError;
use grid_core::text::Place;

use crate::cells::{Cells, Stated};
use crate::options::KindInfo;
use crate::punctuation;
use crate::source::Piece;
use crate::value::{Node, Value};
use crate::work::{Lists, Work};

/// What marks givens, diagonals, paths and cells at fault inside a frame.
const DECORATION: &str = "[]()<>{}━┃╲╱╳";

fn is_decoration(mark: char, symbols: Option<&str>) -> bool {
    DECORATION.contains(mark) && !symbols.is_some_and(|symbols| symbols.contains(mark))
}

/// What one cell of a frame holds.
enum Content<'a> {
    /// A value of the puzzle, or a blank.
    Given(&'a str),
    Entry(&'a str),
    Candidates(&'a str),
}

pub(super) struct Frame {
    /// Its lines, with spaces for all that is no cell and no bar, so that cells keep their columns.
    lines: Vec<String>,
    first_line: usize,
    /// Whether it shows candidates. Its givens are then those in square brackets.
    has_candidates: bool,
    /// The alphabet, if it has punctuation. None of that is decoration.
    symbols: Option<String>,
}

impl Frame {
    pub(super) fn new<'a>(
        lines: impl Iterator<Item = &'a str>,
        first_line: usize,
        has_candidates: bool,
        symbols: Option<String>,
    ) -> Self {
        let inside = |line: &str| {
            let Some((inside, _sums)) = line.rsplit_once('│') else { return line.to_owned() };
            let (name, inside) = inside.split_at(inside.find('│').unwrap_or(0));
            let is_decoration = |mark| !has_candidates && is_decoration(mark, symbols.as_deref());
            let cells =
                " ".repeat(name.chars().count()) + &inside.replace(is_decoration, " ") + "│";
            if cells.chars().all(|mark| matches!(mark, ' ' | '│')) {
                String::new()
            } else {
                cells
            }
        };
        let lines = lines.map(inside).collect();
        Self { lines, first_line, has_candidates, symbols }
    }

    pub(super) fn givens(&self, kind: KindInfo) -> Result<Cells, ParseError> {
        self.grid(kind, |content| if let Content::Given(label) = content { label } else { "." })
    }

    pub(super) fn work(&self, kind: KindInfo) -> Result<Work, ParseError> {
        let is_entry = |word| matches!(self.content(word), Content::Entry(_));
        let entries = self.rows().flatten().any(is_entry).then(|| {
            self.grid(kind, |content| if let Content::Entry(label) = content { label } else { "." })
        });
        let marks = self.has_candidates.then(|| self.marks());
        Ok(Work { entries: entries.transpose()?, marks, ..Work::default() })
    }

    /// The candidates as they were before the step: those after a `-` are still among them.
    fn marks(&self) -> Lists {
        let place = Place::new(self.first_line, 1);
        let list = |items: Vec<Node>| Node::new(Value::List(items), place);
        let cell = |word| match self.content(word) {
            Content::Candidates(text) => {
                let runs =
                    text.split(|mark| DECORATION.contains(mark) || matches!(mark, ',' | '-'));
                list(runs.filter(|run| !run.is_empty()).map(|run| Node::new(run, place)).collect())
            }
            _ => list(Vec::new()),
        };
        Lists::Rows(list(self.rows().map(|row| list(row.map(cell).collect())).collect()))
    }

    /// The words of each line that has cells.
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let rows = self.lines.iter().filter(|line| line.ends_with('│'));
        rows.map(|row| row.split([' ', '│']).filter(|word| !word.is_empty()))
    }

    fn content<'a>(&self, word: &'a str) -> Content<'a> {
        let label = word.trim_matches(|mark| is_decoration(mark, self.symbols.as_deref()));
        match label.strip_prefix('+').filter(|entry| !entry.is_empty()) {
            _ if self.has_candidates && word.contains('[') => Content::Given(label),
            Some(entry) => Content::Entry(entry),
            None if self.has_candidates => Content::Candidates(label),
            None => Content::Given(label),
        }
    }

    /// The grid that has `label` of each cell's content in that cell's place.
    fn grid(&self, kind: KindInfo, label: fn(Content<'_>) -> &str) -> Result<Cells, ParseError> {
        let mut text = String::new();
        for line in &self.lines {
            if !line.ends_with('│') {
                text += line;
            }
            for piece in line.split_inclusive([' ', '│']).filter(|_| line.ends_with('│')) {
                let word = piece.trim_end_matches([' ', '│']);
                let label = if word.is_empty() { word } else { label(self.content(word)) };
                text.push_str(label);
                let spare = word.chars().count().saturating_sub(label.chars().count());
                text.extend(std::iter::repeat_n(' ', spare));
                text.push_str(&piece[word.len()..]);
            }
            text.push('\n');
        }
        let frame = Piece::at_line(&text, self.first_line);
        if let Some(grid) = punctuation::grid(frame, self.symbols.as_deref()) {
            let (side, bands) = (grid.rows().len(), text.matches('├').count() + 1);
            let boxes = (1 < bands && bands < side)
                .then(|| Stated { value: (side / bands, bands), place: frame.place });
            return Ok(Cells { boxes, ..grid.into() });
        }
        let grid = frame.grid(kind)?;
        if grid.rows().len() == 0 {
            Err(frame.error("this frame has no cells"))
        } else {
            Ok(grid.into())
        }
    }
}
