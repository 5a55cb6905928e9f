//! A board of any kind, as there is to draw it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use grid_core::{Decoration, Grid, Look, Motif, Position, Step};

/// The values of a board, its look, and what a player or a hint adds to them.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// `None` in a blank or blocked cell. The k-th symbol of an alphabet is k.
    pub cells: Cow<'a, Grid<Option<i64>>>,
    /// What there is beside the values.
    pub look: Look,
    /// What a player wrote. An entry shows only where `cells` has a blank.
    pub entries: Option<Grid<Option<i64>>>,
    /// The candidates of each cell in reading order, or no lists at all. They show in blank cells.
    pub candidates: Vec<Vec<i64>>,
    /// The cells that stand out. A later mark on a cell replaces an earlier one.
    pub marks: Vec<(Position, Emphasis)>,
    /// The step that is about to be taken on this board.
    pub step: Option<Step<String, i64>>,
    /// Whether rows and columns are numbered. They always are beside a step.
    pub has_coordinates: bool,
}

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// Worth looking at: the reason for a hint, or where two solutions differ.
    Noted,
    /// What a hint is about.
    Target,
    /// It may be what was mistyped.
    Suspect,
    /// It is at fault.
    Wrong,
}

/// What a board's lines add up to; `None` for a line that has a blank.
pub(crate) struct LineTotals {
    /// What every line must make, if that is known.
    pub(crate) target: Option<i128>,
    pub(crate) rows: Vec<Option<i128>>,
    pub(crate) columns: Vec<Option<i128>>,
    /// The main diagonal and the anti-diagonal, where they count.
    pub(crate) diagonals: Option<[Option<i128>; 2]>,
}

impl<'a> Diagram<'a> {
    /// A board with nothing added to it.
    pub fn new(cells: Cow<'a, Grid<Option<i64>>>, look: Look) -> Self {
        let (entries, candidates, marks, step) = Default::default();
        Self { cells, look, entries, candidates, marks, step, has_coordinates: false }
    }

    /// The same diagram with its own copy of the cells.
    pub fn into_owned(self) -> Diagram<'static> {
        let Self { cells, look, entries, candidates, marks, step, has_coordinates } = self;
        let cells = Cow::Owned(cells.into_owned());
        Diagram { cells, look, entries, candidates, marks, step, has_coordinates }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.row_count(), self.cells.column_count())
    }

    /// What the cell with this index, from 0 in reading order, holds: a given or an entry.
    #[inline]
    pub fn value(&self, cell: usize) -> Option<i64> {
        self.cells.cells()[cell].or_else(|| self.entries.as_ref()?.cells()[cell])
    }

    /// Whether every cell that is not blocked holds a value.
    pub fn is_full(&self) -> bool {
        let blanks = (0..self.cells.cells().len()).filter(|&cell| self.value(cell).is_none());
        blanks.count() <= self.look.blocked().len() + self.look.outside().len()
    }

    /// The character for each value from 1; `None` where values are written as numbers.
    pub fn symbols(&self) -> Option<Vec<char>> {
        let alphabet = self.look.alphabet().filter(|alphabet| alphabet.is_single_character())?;
        Some(alphabet.to_string().chars().collect())
    }

    /// What is added to a value to write it as a number.
    pub(crate) fn offset(&self) -> i64 {
        let numbers = self.look.alphabet().filter(|alphabet| !alphabet.is_single_character());
        -i64::from(numbers.is_some_and(|numbers| numbers.value("0") == Some(1)))
    }

    /// The index of the cell at a position.
    pub(crate) fn index(&self, at: Position) -> usize {
        (at.row() - 1) * self.cells.column_count() + at.column() - 1
    }

    /// Whether a cell holds what the player wrote.
    pub(crate) fn is_entry(&self, cell: usize) -> bool {
        self.cells.cells()[cell].is_none() && self.value(cell).is_some()
    }

    /// The decorations that can be drawn: those that have cells, all of them on the board.
    pub(crate) fn decorations(&self) -> impl Iterator<Item = &Decoration> + Clone {
        let (rows, columns) = self.size();
        let is_on_board = move |at: &Position| {
            (1..=rows).contains(&at.row()) && (1..=columns).contains(&at.column())
        };
        let all = self.look.decorations().iter();
        all.filter(move |one| !one.cells().is_empty() && one.cells().iter().all(is_on_board))
    }

    pub(crate) fn has_cages(&self) -> bool {
        self.look.decorations().iter().any(|one| one.motif() == Motif::Cage)
    }

    /// How many digits there are, if the values are those of an alphabet: as many as a region has
    /// cells, or else a box, or else a row.
    pub(crate) fn symbol_count(&self) -> Option<usize> {
        let region = || self.decorations().find(|one| one.motif() == Motif::Region);
        let in_box = || self.look.boxes().map(|(height, width)| height * width);
        let count = region().map(|region| region.cells().len()).or_else(in_box);
        self.look.alphabet().map(|_| count.unwrap_or(self.size().1))
    }

    /// Whether rows and columns are numbered.
    pub(crate) fn is_labelled(&self) -> bool {
        self.has_coordinates || self.step.is_some()
    }

    /// The cells that stand out, by index: those of the step, and then the marked ones.
    pub(crate) fn emphases(&self) -> BTreeMap<usize, Emphasis> {
        let of_step = self.step.iter().flat_map(|step| {
            let changes = step.placements().iter().chain(step.removals());
            let evidence = step.evidence().iter().map(|&at| (at, Emphasis::Noted));
            evidence.chain(changes.map(|&(at, _)| (at, Emphasis::Target)))
        });
        let all = of_step.chain(self.marks.iter().copied());
        all.map(|(at, emphasis)| (self.index(at), emphasis)).collect()
    }

    /// The cells of the main diagonal and of the anti-diagonal.
    pub(crate) fn diagonals(&self) -> [Vec<Position>; 2] {
        let side = self.cells.row_count().min(self.cells.column_count());
        [
            (1..=side).map(|row| Position::new(row, row)).collect(),
            (1..=side).map(|row| Position::new(row, side + 1 - row)).collect(),
        ]
    }

    /// The totals for the margin, if the look has any.
    pub(crate) fn line_totals(&self) -> Option<LineTotals> {
        fn total<'a>(cells: impl IntoIterator<Item = &'a Option<i64>>) -> Option<i128> {
            cells.into_iter().map(|cell| cell.map(i128::from)).sum()
        }
        let sums = self.look.line_sums()?;
        let along = |line: Vec<Position>| total(line.iter().map(|&at| &self.cells[at]));
        // Row by row, since the columns of a large square are far apart in memory.
        let mut columns = vec![Some(0); self.cells.column_count()];
        for (at, cell) in self.cells.rows().flat_map(|row| row.iter().enumerate()) {
            columns[at] = columns[at].zip(*cell).map(|(sum, cell)| sum + i128::from(cell));
        }
        Some(LineTotals {
            target: sums.target().map(i128::from),
            rows: self.cells.rows().map(total).collect(),
            columns,
            diagonals: sums.has_diagonals().then(|| self.diagonals().map(along)),
        })
    }
}
