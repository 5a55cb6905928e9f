//! The techniques of classic Sudoku, on each grid of the board by itself.
//!
//! Every grid is declared to tell its digits apart, which turns the uniqueness techniques off. They
//! argue that two digits could change places, and a sum, a line or another grid may forbid that.

use grid_core::{Budget, Position, Rule, Stop};
use search_kit::bit_set;
use sudoku_engine::{Digits, House, Houses};
use sudoku_logic::{Proof, Reasoner, State};

use super::deduction::{Deduction, Effect, Tenths};
use super::geometry::Geometry;
use super::notes::Notes;
use super::technique::Technique;
use crate::digits::{bit, lowest};
use crate::layout::Cell;

/// The lowest rating of a classic technique other than a single.
pub(super) const LOWEST: Tenths = 17;

/// The houses beside its row, column and box that the classic table lets a cell be in. The cells of
/// any further house are still peers.
const MAX_EXTRA_HOUSES_OF_A_CELL: u8 = 2;

/// One grid.
pub(super) struct ClassicGrid {
    reasoner: Reasoner,
    /// The board's cell for each of the grid's.
    cells: Vec<Cell>,
    /// The candidates in which nothing was last found, and up to what rating.
    stuck: (Vec<u64>, Tenths),
}

impl ClassicGrid {
    /// Every grid that is divided into boxes or regions of its own.
    pub(super) fn all(geometry: &Geometry) -> Vec<Self> {
        let corners = &geometry.rules.layout.corners;
        corners.iter().enumerate().filter_map(|(grid, &at)| Self::new(geometry, grid, at)).collect()
    }

    fn new(geometry: &Geometry, grid: usize, corner: Position) -> Option<Self> {
        let (layout, side) = (&geometry.rules.layout, geometry.side);
        let rows = 2 * side * grid..2 * side * grid + side;
        let cells: Vec<Cell> = rows.clone().flat_map(|row| geometry.house(row)).copied().collect();
        let mut local = vec![None; layout.cell_count()];
        cells.iter().enumerate().for_each(|(index, &cell)| local[usize::from(cell)] = Some(index));
        let members =
            |house| geometry.house(house).iter().filter_map(|&cell| local[usize::from(cell)]);

        let (mut boxes, mut extras) = (Vec::new(), Vec::new());
        let (mut is_boxed, mut extra_counts) = (vec![false; cells.len()], vec![0; cells.len()]);
        for (house, (name, _)) in layout.houses().enumerate() {
            match name {
                Rule::Row(_) | Rule::Column(_) => {}
                _ if members(house).count() < side => {}
                Rule::Box(_) | Rule::Region(_) if members(house).all(|cell| !is_boxed[cell]) => {
                    members(house).for_each(|cell| is_boxed[cell] = true);
                    boxes.push((House::Box(boxes.len()), house));
                }
                _ if members(house).all(|cell| extra_counts[cell] < MAX_EXTRA_HOUSES_OF_A_CELL) => {
                    members(house).for_each(|cell| extra_counts[cell] += 1);
                    extras.push((House::MainDiagonal, house));
                }
                _ => {}
            }
        }
        if boxes.len() < side {
            return None;
        }
        let columns = (0..side).map(House::Column).zip(rows.end..);
        let list: Vec<(House, usize)> = boxes
            .into_iter()
            .chain((0..).map(House::Row).zip(rows))
            .chain(columns)
            .chain(extras)
            .collect();
        let houses = list.iter().map(|&(kind, house)| (kind, members(house)));
        let table = Houses::new(side, Digits::Distinguished, houses);
        let mut pairs = Vec::new();
        for (one, &cell) in cells.iter().enumerate() {
            bit_set::for_each(geometry.peers.row(cell), |peer| {
                let other = local[peer].filter(|&other| one < other && !table.sees(one, other));
                pairs.extend(other.map(|other| (one, other)));
            });
        }
        let names = list.iter().map(|&(_, house)| geometry.house_names[house]).collect();
        let reasoner = Reasoner::for_variant(table, pairs).placed(corner, names);
        Some(Self { reasoner, cells, stuck: (Vec::new(), 0) })
    }

    /// The next step up to `ceiling`.
    pub(super) fn next(
        &mut self,
        geometry: &Geometry,
        notes: &Notes,
        solution: &[u16],
        ceiling: Tenths,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        let candidates = self.candidates(notes);
        if candidates.iter().all(|&mask| mask == 0)
            || (candidates == self.stuck.0 && ceiling <= self.stuck.1)
        {
            return Ok(None);
        }
        let found = self.reason(geometry, notes, solution, |state, symbols| {
            self.reasoner.next(state, ceiling, symbols, budget)
        })?;
        if found.is_none() {
            self.stuck = (candidates, ceiling);
        }
        Ok(found.map(|(step, tenths)| deduction(geometry, step, tenths)))
    }

    /// Every step of one technique.
    pub(super) fn every(
        &self,
        geometry: &Geometry,
        notes: &Notes,
        solution: &[u16],
        technique: sudoku_core::Technique,
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Stop> {
        let steps = self.reason(geometry, notes, solution, |state, symbols| {
            self.reasoner.steps_using(state, technique, symbols, budget)
        })?;
        Ok(steps.into_iter().map(|step| deduction(geometry, step, 0)).collect())
    }

    fn candidates(&self, notes: &Notes) -> Vec<u64> {
        self.cells.iter().map(|&cell| notes.candidates(cell).into()).collect()
    }

    fn reason<T>(
        &self,
        geometry: &Geometry,
        notes: &Notes,
        solution: &[u16],
        work: impl FnOnce(State, sudoku_logic::Symbols) -> T,
    ) -> T {
        let cells: Vec<u8> = self.cells.iter().map(|&cell| notes.digit(cell) as u8).collect();
        let truth = |&cell: &Cell| lowest(solution[usize::from(cell)]) as u8;
        let (solution, candidates) =
            (Vec::from_iter(self.cells.iter().map(truth)), self.candidates(notes));
        let proof = Proof::UniqueAmongCandidates(&solution);
        let state = State { cells: &cells, candidates: Some(&candidates), proof };
        work(state, &|digit| geometry.rules.alphabet.symbol(digit).to_string())
    }
}

fn deduction(geometry: &Geometry, step: sudoku_logic::Step, tenths: Tenths) -> Deduction {
    let masked = |&(at, digit): &(Position, u32)| (geometry.rules.layout.cell(at), bit(digit));
    let effect = match step.placements().first().map(masked) {
        Some((cell, digit)) => Effect::Place(cell, digit),
        None => Effect::Remove(step.removals().iter().map(masked).collect()),
    };
    let step = step.map(Technique::Classic, |digit| digit);
    Deduction::told_by(step.technique(), tenths, effect, move |_| step.clone())
}
