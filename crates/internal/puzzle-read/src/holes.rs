//! Telling blanks from blocked cells in a grid whose numbers count its open cells.
//!
//! Programs agree on no marks: `0` and `-1` are used either way round. But nearly every puzzle
//! gives its last number, so the right reading is the one with that many open cells.

use std::ops::Range;

use grid_core::text::{GridText, Mark, Place};

use crate::marks::{StatedMarks, spelling};
use crate::words::quote;

/// With more spellings than this, a grid is not worth every way to divide them.
const MAX_SPELLINGS: usize = 6;

/// The marks that are blanks unless the numbers say otherwise.
const USUAL_BLANKS: [&str; 8] = ["", ".", "-", "*", "_", "?", "0", "-1"];

/// The marks that are always blocked cells, unless the user says otherwise.
const USUAL_HOLES: [&str; 3] = ["x", "X", "#"];

/// Which marks of a grid are blocked cells.
#[derive(Default)]
pub(crate) struct Reading {
    /// Spellings that are holes here, although they are not everywhere.
    holes: Vec<String>,
    /// What to tell the user.
    pub(crate) note: Option<String>,
}

impl Reading {
    pub(crate) fn of(grid: &GridText, stated: &StatedMarks) -> Self {
        let Some(tally) = Tally::of(grid, stated).filter(|_| !stated.has_blocked()) else {
            return Self::default();
        };
        let is_usual = tally.doubtful.iter().all(|(mark, _)| USUAL_BLANKS.contains(mark));
        if tally.doubtful.len() + usize::from(tally.has_stated_blank) < 2 && is_usual {
            return Self::default();
        }
        let names = |marks: &[&str]| {
            let name =
                |mark: &&str| if mark.is_empty() { "an empty field".into() } else { quote(mark) };
            marks.iter().map(name).collect::<Vec<_>>().join(" and ")
        };
        let (holes, note) = match &tally.readings()[..] {
            [holes] if holes.is_empty() => (Vec::new(), None),
            [holes] => {
                let note = format!(
                    "{} is read as a blocked cell, which leaves {} open ones as the largest number \
                     asks; --blank and --blocked say otherwise",
                    names(holes),
                    tally.largest
                );
                (holes.iter().map(|&mark| mark.to_owned()).collect(), Some(note))
            }
            _ => {
                let all: Vec<&str> = tally.doubtful.iter().map(|&(mark, _)| mark).collect();
                let are =
                    if all.len() == 1 { "is read as a blank" } else { "are all read as blanks" };
                let note = format!("{} {are}; name the mark of a hole with --blocked", names(&all));
                (Vec::new(), is_usual.then_some(note))
            }
        };
        Self { holes, note }
    }

    /// The mark as every grid of numbers spells it: `x` for a hole and `.` for a blank.
    pub(crate) fn plain<'a>(&self, mark: &'a str, stated: &StatedMarks) -> &'a str {
        if stated.is_blank(mark) {
            "."
        } else if is_hole(mark, stated) || self.holes.iter().any(|hole| hole == spelling(mark)) {
            "x"
        } else if spelling(mark) == "?" {
            "."
        } else {
            mark
        }
    }
}

fn is_hole(mark: &str, stated: &StatedMarks) -> bool {
    stated.is_blocked(mark) || (USUAL_HOLES.contains(&spelling(mark)) && !stated.is_blank(mark))
}

/// What a grid holds.
struct Tally<'a> {
    largest: usize,
    /// The cells that are not certainly holes.
    open: usize,
    /// The spellings that may be blanks or holes, with how often each appears.
    doubtful: Vec<(&'a str, usize)>,
    has_stated_blank: bool,
}

impl<'a> Tally<'a> {
    /// `None` if a mark is a word, or if there are too many spellings.
    fn of(grid: &'a GridText, stated: &StatedMarks) -> Option<Self> {
        let mut tally = Self { largest: 0, open: 0, doubtful: Vec::new(), has_stated_blank: false };
        for mark in grid.marks().map(Mark::text).filter(|mark| !is_hole(mark, stated)) {
            tally.open += 1;
            match mark.parse() {
                _ if stated.is_blank(mark) => tally.has_stated_blank = true,
                Ok(number @ 1..) => tally.largest = tally.largest.max(number),
                _ => match tally.doubtful.iter_mut().find(|(seen, _)| *seen == spelling(mark)) {
                    Some((_, count)) => *count += 1,
                    None if mark.contains(char::is_alphabetic) => return None,
                    None => tally.doubtful.push((spelling(mark), 1)),
                },
            }
            if tally.doubtful.len() > MAX_SPELLINGS {
                return None;
            }
        }
        Some(tally)
    }

    /// Each choice of holes that leaves as many open cells as the largest number, and a blank.
    fn readings(&self) -> Vec<Vec<&'a str>> {
        let reading = |choice: usize| {
            let (holes, blanks): (Vec<_>, Vec<_>) =
                self.doubtful.iter().enumerate().partition(|(index, _)| choice >> index & 1 == 1);
            let closed: usize = holes.iter().map(|(_, (_, count))| count).sum();
            let fits = self.open - closed == self.largest
                && (self.has_stated_blank || !blanks.is_empty())
                && blanks.iter().all(|(_, (mark, _))| USUAL_BLANKS.contains(mark));
            fits.then(|| holes.iter().map(|(_, (mark, _))| *mark).collect())
        };
        (0..1 << self.doubtful.len()).filter_map(reading).collect()
    }
}

/// Whether some reading gives the grid as many open cells as its largest number.
pub(crate) fn adds_up(grid: &GridText, stated: &StatedMarks) -> bool {
    Tally::of(grid, stated)
        .is_some_and(|tally| tally.open == tally.largest || !tally.readings().is_empty())
}

/// Rows of unequal length as a rectangle with `x` for what they leave out, if their marks stand in
/// columns and the numbers agree.
pub(crate) fn fill_gaps(grid: &GridText, stated: &StatedMarks) -> Option<GridText> {
    let span =
        |mark: Mark| mark.place().column()..mark.place().column() + mark.text().chars().count();
    let mut spans: Vec<Range<usize>> = grid.marks().map(span).collect();
    spans.sort_unstable_by_key(|span| span.start);
    let mut columns: Vec<Range<usize>> = Vec::new();
    for span in spans {
        match columns.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => columns.push(span),
        }
    }
    let is_meant = stated.is_blocked("") || adds_up(grid, stated);
    // A column that no row has a mark in would go unseen, and join cells that do not touch.
    let gaps = columns.windows(2).map(|pair| pair[1].start - pair[0].end);
    let widest = columns.iter().map(Range::len).max()?;
    let is_even = gaps.clone().max()? <= gaps.min()? + widest;
    if !is_meant || !is_even || columns.len() * grid.rows().len() > 8 * grid.marks().len() {
        return None;
    }
    let (mut filled, mut has_neighbours) = (GridText::new(), false);
    for row in grid.rows() {
        let line = row.clone().next()?.place().line();
        let (mut row, mut was_mark) = (row.peekable(), false);
        for column in &columns {
            let mark = row.next_if(|mark| column.contains(&mark.place().column()));
            has_neighbours |= std::mem::replace(&mut was_mark, mark.is_some()) && was_mark;
            let hole = if stated.is_blank("x") { "X" } else { "x" };
            match mark {
                Some(mark) => filled.push(mark.text(), mark.place()),
                None => filled.push(hole, Place::new(line, column.start)),
            }
        }
        if row.next().is_some() {
            return None;
        }
        filled.end_row();
    }
    // Rows that are offset by half a cell are a honeycomb, which has other neighbours.
    has_neighbours.then_some(filled)
}
