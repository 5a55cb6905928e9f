//! A square being solved by reasoning, and the deductions that need no candidates.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Grade, Marks};

use super::technique::Technique;
use crate::lines::Lines;
use crate::stock::Stock;
use crate::{MagicSquare, Variant};

/// A combination of up to this many lines can be seen at a glance.
const FEW_LINES: usize = 3;

/// A number for a blank, and why.
#[derive(Clone)]
pub(crate) struct Deduction {
    pub(crate) cell: usize,
    pub(crate) number: i64,
    pub(super) reason: Reason,
}

#[derive(Clone)]
pub(super) enum Reason {
    LastBlank(usize),
    OppositeCell,
    LastMark,
    Centre,
    /// The lines that rule out every other number, and the numbers that each allows.
    Crossing(Vec<(usize, Vec<i64>)>),
    OnlyPlace,
    /// So many times each of these lines add up to `times` the cell, and numbers that are known.
    Combination {
        lines: Vec<(usize, i128)>,
        times: i128,
    },
    /// For each other candidate, the numbers that would follow from it up to a dead end.
    ShortSplit(Vec<(i64, DeadEnd)>),
    /// The cell's candidates.
    LongSplit(Vec<i64>),
}

/// Where a wrong number leads.
#[derive(Clone)]
pub(super) struct DeadEnd {
    pub(super) steps: Vec<Deduction>,
    pub(super) fault: Fault,
}

#[derive(Clone)]
pub(super) enum Fault {
    /// A cell needs a number that is not left.
    Missing(Deduction),
    /// A line is full and has this total.
    Off(usize, i64),
}

/// How the sum of the lines is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// From the options, or from an earlier step.
    Known,
    FullLine(usize),
    Centre,
    /// From this cell and the one opposite.
    Pair(usize),
}

pub(crate) struct Reasoner<'a> {
    pub(super) square: &'a MagicSquare,
    pub(super) lines: Lines,
    pub(crate) cells: Vec<Option<i64>>,
    pub(super) blanks: BTreeSet<usize>,
    /// For each line, its blanks and the total of its other cells.
    pub(super) open: Vec<Vec<usize>>,
    pub(super) totals: Vec<i64>,
    /// How many copies of each number are unused; `None` if any numbers may be used.
    pub(super) unused: Option<BTreeMap<i64, usize>>,
    pub(super) sum: Option<(i64, Source)>,
    /// The numbers that some cells are kept to, in rising order.
    pub(super) marks: BTreeMap<usize, Vec<i64>>,
    /// The lines with one blank, and the blanks of an associative square that face a number.
    short: BTreeSet<usize>,
    facing: BTreeSet<usize>,
}

impl Deduction {
    pub(crate) fn technique(&self, reasoner: &Reasoner) -> Technique {
        match &self.reason {
            _ if reasoner.sum.is_some_and(|sum| sum.1 == Source::Centre) => Technique::Centre,
            Reason::LastBlank(_) => Technique::LastBlank,
            Reason::OppositeCell => Technique::OppositeCell,
            Reason::LastMark => Technique::LastMark,
            Reason::Centre => Technique::Centre,
            Reason::Crossing(lines) if lines.iter().all(|l| reasoner.open[l.0].len() == 2) => {
                Technique::CrossingPairs
            }
            Reason::Crossing(_) => Technique::CrossingLines,
            Reason::OnlyPlace => Technique::OnlyPlace,
            Reason::Combination { lines, .. } if (1..=FEW_LINES).contains(&lines.len()) => {
                Technique::ComparedLines
            }
            Reason::Combination { .. } => Technique::CombinedLines,
            Reason::ShortSplit(_) => Technique::ShortCaseSplit,
            Reason::LongSplit(_) => Technique::LongCaseSplit,
        }
    }
}

impl<'a> Reasoner<'a> {
    /// The square must have a solution.
    pub(crate) fn new(square: &'a MagicSquare) -> Self {
        let (lines, cells) = (square.lines(), square.cells().to_vec());
        let unused = Stock::of(square).map(|mut stock| {
            cells.iter().flatten().for_each(|&number| _ = stock.take(number));
            stock.left().chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
        });
        let mut reasoner = Self {
            square,
            lines,
            blanks: BTreeSet::new(),
            open: vec![Vec::new(); lines.count()],
            totals: lines.tally(&cells).totals,
            cells,
            unused,
            sum: square.fixed_sum().map(|sum| (sum, Source::Known)),
            marks: BTreeMap::new(),
            short: BTreeSet::new(),
            facing: BTreeSet::new(),
        };
        (0..square.cells().len())
            .filter(|&cell| square.cells()[cell].is_none())
            .for_each(|cell| reasoner.open_up(cell));
        reasoner
    }

    /// The same reasoner with these marks, which must allow a solution.
    pub(crate) fn keeping_to(mut self, marks: &Marks<i64>) -> Self {
        let marked = |&cell: &usize| Some((cell, marks.get(self.square.position(cell))?.to_vec()));
        self.marks = self.blanks.iter().filter_map(marked).collect();
        self
    }

    /// Whether a cell has this number among its marks, or has no marks.
    pub(super) fn is_marked_for(&self, cell: usize, number: i64) -> bool {
        self.marks.get(&cell).is_none_or(|marks| marks.binary_search(&number).is_ok())
    }

    pub(super) fn marked_blanks(&self) -> impl Iterator<Item = (usize, &[i64])> {
        let blanks = self.marks.iter().filter(|&(&cell, _)| self.cells[cell].is_none());
        blanks.map(|(&cell, marks)| (cell, &marks[..]))
    }

    /// The blanks that have just one unused number among their marks.
    pub(super) fn last_marks(&self) -> impl Iterator<Item = Deduction> {
        self.marked_blanks().filter_map(|(cell, marks)| {
            let is_unused =
                |number: &&i64| self.unused.as_ref().is_none_or(|it| it.contains_key(number));
            let mut left = marks.iter().filter(is_unused);
            let &number = left.next().filter(|_| left.next().is_none())?;
            Some(Deduction { cell, number, reason: Reason::LastMark })
        })
    }

    pub(super) fn opposite(&self, cell: usize) -> Option<usize> {
        (self.square.variant() == Variant::Associative).then(|| self.cells.len() - 1 - cell)
    }

    /// What the blanks of a line must add up to.
    pub(super) fn need(&self, line: usize) -> Option<i64> {
        Some(self.sum?.0 - self.totals[line])
    }

    pub(crate) fn write(&mut self, cell: usize, number: i64) {
        self.cells[cell] = Some(number);
        self.blanks.remove(&cell);
        self.sum = self.sum.map(|(sum, _)| (sum, Source::Known));
        if let Some(unused) = &mut self.unused {
            match unused.get_mut(&number) {
                Some(copies @ 2..) => *copies -= 1,
                _ => _ = unused.remove(&number),
            }
        }
        for line in self.lines.through(cell) {
            self.totals[line] += number;
            self.open[line].retain(|&other| other != cell);
        }
        self.review(cell);
    }

    /// Blanks a cell, and forgets a sum that was read from the cells.
    pub(crate) fn erase(&mut self, cell: usize) {
        let Some(number) = self.cells[cell].take() else { return };
        match &mut self.unused {
            Some(unused) => *unused.entry(number).or_default() += 1,
            None => self.sum = self.sum.filter(|_| self.square.options().sum().is_some()),
        }
        self.lines.through(cell).for_each(|line| self.totals[line] -= number);
        self.open_up(cell);
    }

    fn open_up(&mut self, cell: usize) {
        self.blanks.insert(cell);
        for line in self.lines.through(cell) {
            let place = self.open[line].partition_point(|&other| other < cell);
            self.open[line].insert(place, cell);
        }
        self.review(cell);
    }

    /// Brings `short` and `facing` up to date after a change to a cell.
    fn review(&mut self, cell: usize) {
        let mark = |set: &mut BTreeSet<usize>, item, is_in| {
            if is_in { set.insert(item) } else { set.remove(&item) }
        };
        for line in self.lines.through(cell) {
            mark(&mut self.short, line, self.open[line].len() == 1);
        }
        if let Some(opposite) = self.opposite(cell) {
            for (one, other) in [(cell, opposite), (opposite, cell)] {
                mark(
                    &mut self.facing,
                    one,
                    self.cells[one].is_none() && self.cells[other].is_some(),
                );
            }
        }
    }

    /// The last blank of a line or of a pair.
    pub(super) fn forced(&self) -> Option<Deduction> {
        self.all_forced().next()
    }

    pub(super) fn all_forced(&self) -> impl Iterator<Item = Deduction> {
        let by_line = self.short.iter().map_while(|&line| {
            let (cell, number) = (self.open[line][0], self.need(line)?);
            Some(Deduction { cell, number, reason: Reason::LastBlank(line) })
        });
        by_line.chain(self.facing.iter().map_while(|&cell| {
            let pair = 2 * self.sum?.0 / self.square.order() as i64;
            let number = pair - self.cells[self.opposite(cell)?]?;
            Some(Deduction { cell, number, reason: Reason::OppositeCell })
        }))
    }

    /// The centre, if it is the sum divided by the order.
    fn determined_centre(&self) -> Option<usize> {
        let (order, variant) = (self.square.order(), self.square.variant());
        let is_determined = (order == 3 && variant != Variant::Semi)
            || (order % 2 == 1 && variant == Variant::Associative);
        is_determined.then_some(self.cells.len() / 2)
    }

    pub(super) fn centre(&self) -> Option<Deduction> {
        let cell = self.determined_centre().filter(|&cell| self.cells[cell].is_none())?;
        Some(Deduction {
            cell,
            number: self.sum?.0 / self.square.order() as i64,
            reason: Reason::Centre,
        })
    }

    pub(super) fn read_sum(&self, ceiling: Grade) -> Option<(i64, Source)> {
        let order = self.square.order() as i64;
        let full = (0..self.lines.count()).find(|&line| self.open[line].is_empty());
        let by_pair = |cell: usize| {
            let pair = self.cells[self.opposite(cell)?]? + self.cells[cell]?;
            Some((pair * order / 2, Source::Pair(cell)))
        };
        let pairs = self.opposite(0).map_or(0, |_| self.cells.len() / 2);
        let by_centre = || {
            let centre = self.determined_centre().filter(|_| ceiling > Grade::Easy)?;
            Some((self.cells[centre]? * order, Source::Centre))
        };
        let by_line = full.map(|line| (self.totals[line], Source::FullLine(line)));
        by_line.or_else(|| (0..pairs).find_map(by_pair)).or_else(by_centre)
    }
}
