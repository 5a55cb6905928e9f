//! The rules of a board as the techniques read them: who sees whom, and the units to examine.

use std::cell::OnceCell;

use grid_core::{Position, Rule};

use super::areas::{Areas, Leftovers};
use super::sets::{BitTable, Cells};
use crate::clue::{Clue, GlobalRule};
use crate::layout::Cell;
use crate::network::Network;
use crate::rule_set::RuleSet;
use crate::rules::Neighbours;

/// Cells that differ and have a sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cage {
    pub(crate) cells: Cells,
    pub(crate) sum: u32,
}

/// Any other clue, with its propagation.
pub(super) struct Constraint {
    /// Its place among the board's clues.
    pub(super) index: usize,
    /// Each once.
    pub(super) cells: Vec<Cell>,
    pub(super) network: Network,
}

/// A cell and those that a rule such as non-consecutive binds to it.
pub(super) struct Neighbourhood<'a> {
    pub(super) rule: &'a Neighbours,
    pub(super) centre: Cell,
    pub(super) others: Cells,
}

/// A part of the board that a technique examines by itself. The number is its place in its list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unit {
    House(usize),
    Constraint(usize),
    Neighbourhood(usize),
    Cage(usize),
    Area(usize),
    Leftovers(usize),
}

/// The units of a board. Those but areas and leftovers are *watched*: each has a number, and needs
/// another look only once one of its own cells has changed.
pub(crate) struct Geometry<'a> {
    pub(crate) rules: &'a RuleSet,
    pub(super) side: usize,
    /// Those of the layout, and then the extra regions that have a cell for every digit.
    pub(super) house_names: Vec<Rule>,
    house_cells: Vec<Cell>,
    pub(super) constraints: Vec<Constraint>,
    pub(super) neighbourhoods: Vec<Neighbourhood<'a>>,
    pub(super) cages: Vec<Cage>,
    /// The cage that the rule of 45 counts a cell in. Of cages that overlap, it counts the first.
    pub(super) cage_of: Vec<Option<u16>>,
    /// For each cell, the cells that must differ from it.
    pub(super) peers: BitTable,
    /// For each cell, the watched units that it is in.
    pub(super) watchers: BitTable,
    /// Those two tables as they are with no cages.
    without_cages: (BitTable, BitTable),
    watched: Vec<Unit>,
    areas: OnceCell<Areas>,
    leftovers: OnceCell<Vec<Leftovers>>,
}

impl<'a> Geometry<'a> {
    pub(crate) fn new(rules: &'a RuleSet) -> Self {
        let (layout, count) = (&rules.layout, rules.layout.cell_count());
        let cells_at = |positions: &[Position]| -> Vec<Cell> {
            positions.iter().map(|&at| layout.cell(at)).collect()
        };
        let mut house_names: Vec<Rule> = layout.houses().map(|(name, _)| name).collect();
        let mut house_cells = Vec::with_capacity(house_names.len() * layout.side);
        layout.houses().for_each(|(_, cells)| house_cells.extend_from_slice(cells));
        let (mut cages, mut constraints) = (Vec::new(), Vec::new());
        for (index, clue) in rules.clues.iter().enumerate() {
            match clue {
                Clue::Cage { cells, sum: Some(sum) } => {
                    let cells = cells.iter().map(|&at| layout.cell(at)).collect();
                    cages.push(Cage { cells, sum: *sum });
                }
                Clue::Cage { cells, .. } | Clue::ExtraRegion(cells) => {
                    if cells.len() == layout.side {
                        house_names.push(Rule::Clue(index + 1));
                        house_cells.extend(cells_at(cells));
                    }
                }
                _ => constraints.push(rules.with_meaning(index, |meaning| {
                    let (mut cells, mut network) = (cells_at(meaning.cells()), Network::default());
                    cells.sort_unstable();
                    cells.dedup();
                    network.reset(layout.side, layout.inside());
                    meaning.constrain(layout, &mut network);
                    Constraint { index, cells, network }
                })),
            }
        }
        let neighbourhoods = neighbourhoods(rules);
        let mut peers = BitTable::new(count, count);
        for_each_distinct_group(rules, |cells| peers.link(cells));

        let houses = house_cells.chunks(layout.side).zip((0..).map(Unit::House));
        let clues = constraints.iter().map(|clue| &clue.cells[..]).zip((0..).map(Unit::Constraint));
        let centres = neighbourhoods.iter().map(|around| std::slice::from_ref(&around.centre));
        let units: Vec<_> =
            houses.chain(clues).chain(centres.zip((0..).map(Unit::Neighbourhood))).collect();
        let mut watchers = BitTable::new(count, units.len() + count.max(cages.len()));
        for (number, (cells, _)) in units.iter().enumerate() {
            cells.iter().for_each(|&cell| watchers.insert(cell, number));
        }
        let mut geometry = Self {
            rules,
            side: layout.side,
            watched: units.iter().map(|&(_, unit)| unit).collect(),
            house_names,
            house_cells,
            constraints,
            neighbourhoods,
            cages: Vec::new(),
            cage_of: vec![None; count],
            without_cages: (peers.clone(), watchers.clone()),
            peers,
            watchers,
            areas: OnceCell::new(),
            leftovers: OnceCell::new(),
        };
        geometry.set_cages(cages);
        geometry
    }

    /// Has these cages. A generator tries one set after another on rules that have none.
    pub(crate) fn set_cages(&mut self, cages: impl IntoIterator<Item = Cage>) {
        self.watched.truncate(self.watched.len() - self.cages.len());
        self.cages.clear();
        self.cage_of.fill(None);
        self.peers.copy_from(&self.without_cages.0);
        self.watchers.copy_from(&self.without_cages.1);
        for (index, cage) in cages.into_iter().enumerate() {
            let is_apart = cage.cells.iter().all(|&cell| self.cage_of[usize::from(cell)].is_none());
            for &cell in cage.cells.iter() {
                self.watchers.insert(cell, self.watched.len());
                if is_apart {
                    self.cage_of[usize::from(cell)] = u16::try_from(index).ok();
                }
            }
            self.peers.link(&cage.cells);
            self.watched.push(Unit::Cage(index));
            self.cages.push(cage);
        }
    }

    #[inline]
    pub(super) fn house(&self, house: usize) -> &[Cell] {
        &self.house_cells[house * self.side..][..self.side]
    }

    #[inline]
    pub(super) fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.peers.contains(cell, other)
    }

    /// The watched units, by their numbers.
    #[inline]
    pub(super) fn watched(&self) -> &[Unit] {
        &self.watched
    }

    pub(super) fn areas(&self) -> &Areas {
        self.areas.get_or_init(|| Areas::new(&self.rules.layout))
    }

    pub(super) fn leftovers(&self) -> &[Leftovers] {
        self.leftovers.get_or_init(|| Leftovers::all(&self.rules.layout))
    }

    /// Whether some rule asks for more than that cells differ. The classic chains miss such rules.
    pub(super) fn tells_digits_apart(&self) -> bool {
        !(self.cages.is_empty() && self.constraints.is_empty() && self.neighbourhoods.is_empty())
    }
}

/// Shows `visit` each group of cells in which a rule plainly forbids a repeat.
pub(super) fn for_each_distinct_group(rules: &RuleSet, mut visit: impl FnMut(&[Cell])) {
    let layout = &rules.layout;
    layout.houses().for_each(|(_, cells)| visit(cells));
    for clue in &rules.clues {
        if let Clue::Cage { cells, .. }
        | Clue::ExtraRegion(cells)
        | Clue::Thermo(cells)
        | Clue::Renban(cells) = clue
        {
            visit(&cells.iter().map(|&at| layout.cell(at)).collect::<Cells>());
        }
    }
    for rule in rules.neighbours.iter().filter(|rule| only_forbids_repeats(rule)) {
        rule.pairs.iter().for_each(|pair| visit(&pair.map(|at| layout.cell(at))));
    }
}

fn only_forbids_repeats(rule: &Neighbours) -> bool {
    matches!(rule.rule, GlobalRule::AntiKnight | GlobalRule::AntiKing)
}

fn neighbourhoods(rules: &RuleSet) -> Vec<Neighbourhood<'_>> {
    let (layout, mut all) = (&rules.layout, Vec::new());
    for rule in rules.neighbours.iter().filter(|rule| !only_forbids_repeats(rule)) {
        let mut others = vec![Cells::default(); layout.cell_count()];
        for [one, other] in rule.pairs.iter().map(|pair| pair.map(|at| layout.cell(at))) {
            others[usize::from(one)].push(other);
            others[usize::from(other)].push(one);
        }
        let bound = (0..).zip(others).filter(|(_, others)| !others.is_empty());
        all.extend(bound.map(|(centre, others)| Neighbourhood { rule, centre, others }));
    }
    all
}
