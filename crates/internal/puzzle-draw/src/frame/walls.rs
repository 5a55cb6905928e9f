//! The walls between cells as characters, with the sums and marks that stand on them.

use std::collections::HashMap;

use grid_core::{Decoration, Motif};

use crate::Diagram;
use crate::partition::{Partition, Square, square};

/// Where walls meet, by the weights of the arms up, right, down and left as digits in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// The longest label that is written on a cage's wall.
const MAX_LABEL: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    None,
    Light,
    Heavy,
    /// A region ends here, and a cage goes on.
    Dashed,
}

pub(super) struct Walls<'a> {
    regions: Partition,
    cages: Partition,
    /// The wall of a region: light on a plain board, and heavy on a variant.
    region_wall: Wall,
    /// The mark between two cells, the upper or left one first.
    marks: HashMap<[Square; 2], char>,
    /// The label on the wall above a cell.
    labels: HashMap<Square, &'a str>,
    /// The decorations that the walls do not show in full.
    pub(super) unshown: Vec<&'a Decoration>,
}

impl<'a> Walls<'a> {
    pub(super) fn new(board: &'a Diagram<'a>, is_variant: bool) -> Self {
        let mut walls = Self {
            regions: Partition::regions(board),
            cages: Partition::of(board, Motif::Cage),
            region_wall: if is_variant { Wall::Heavy } else { Wall::Light },
            marks: HashMap::new(),
            labels: HashMap::new(),
            unshown: Vec::new(),
        };
        for (group, decoration) in board.decorations().enumerate() {
            let is_shown = match decoration.motif() {
                Motif::Region => true,
                Motif::Cage => walls.add_cage(decoration, group),
                _ => walls.add_mark(decoration),
            };
            walls.unshown.extend((!is_shown).then_some(decoration));
        }
        walls
    }

    /// Whether its walls and label say all: it is in one piece, and overlaps no later cage.
    fn add_cage(&mut self, cage: &'a Decoration, group: usize) -> bool {
        let mut cells: Vec<_> = cage.cells().iter().map(|&at| square(at)).collect();
        cells.sort_unstable();
        let label = cage.label().filter(|label| label.len() <= MAX_LABEL && label.is_ascii());
        let is_whole = cells.iter().all(|&cell| self.cages.group(cell) == Some(group));
        self.labels.extend(label.filter(|_| is_whole).map(|label| (cells[0], label)));
        let mut reached = vec![cells.swap_remove(0)];
        while let Some(cell) = reached.pop() {
            reached.extend(cells.extract_if(.., |other| are_neighbours(cell, *other)));
        }
        label.is_some() && is_whole && cells.is_empty()
    }

    fn add_mark(&mut self, mark: &Decoration) -> bool {
        let &[first, second] = mark.cells() else { return false };
        let character = match (mark.motif(), first.row() == second.row(), first < second) {
            (Motif::WhiteDot, ..) => '○',
            (Motif::BlackDot, ..) => '●',
            (Motif::X, ..) => 'x',
            (Motif::V, ..) => 'v',
            (Motif::GreaterThan, true, true) => '›',
            (Motif::GreaterThan, true, false) => '‹',
            (Motif::GreaterThan, false, true) => '∨',
            (Motif::GreaterThan, false, false) => '∧',
            _ => return false,
        };
        let edge = [first.min(second), first.max(second)].map(square);
        are_neighbours(edge[0], edge[1])
            && *self.marks.entry(edge).or_insert(character) == character
    }

    fn between(&self, one: Square, other: Square) -> Wall {
        let is_caged = self.cages.group(one).is_some();
        match (self.regions.divides(one, other), self.cages.divides(one, other)) {
            (true, false) if is_caged => Wall::Dashed,
            (true, _) => self.region_wall,
            (false, true) => Wall::Light,
            (false, false) => Wall::None,
        }
    }

    /// What stands to the left of a cell.
    pub(super) fn left_of(&self, cell @ [row, column]: Square) -> char {
        let left = [row, column - 1];
        let wall = [' ', '│', '┃', '╏'][self.between(left, cell) as usize];
        self.marks.get(&[left, cell]).copied().unwrap_or(wall)
    }

    /// What stands above a cell of this width.
    pub(super) fn above(&self, cell @ [row, column]: Square, width: usize) -> String {
        let above = [row - 1, column];
        let mut wall = vec![[' ', '─', '━', '╍'][self.between(above, cell) as usize]; width];
        let label = self.labels.get(&cell).copied().unwrap_or_default();
        wall.iter_mut().zip(label.chars()).for_each(|(slot, character)| *slot = character);
        if let Some(&mark) = self.marks.get(&[above, cell]) {
            wall[(width / 2).max(label.len()).min(width - 1)] = mark;
        }
        wall.into_iter().collect()
    }

    /// The least width above a cell that holds its label and its mark.
    pub(super) fn width_above(&self, cell @ [row, column]: Square) -> usize {
        let has_mark = self.marks.contains_key(&[[row - 1, column], cell]);
        self.labels.get(&cell).map_or(0, |label| label.len()) + usize::from(has_mark)
    }

    /// What stands at the top left corner of a cell.
    pub(super) fn corner(&self, [row, column]: Square) -> char {
        let around = [[row - 1, column - 1], [row - 1, column], [row, column], [row, column - 1]];
        let weight =
            |arm: usize| (self.between(around[arm], around[(arm + 1) % 4]) as usize).min(2);
        let index = (0..4).fold(0, |index, arm| 3 * index + weight(arm));
        JUNCTIONS.chars().nth(index).unwrap_or(' ')
    }
}

fn are_neighbours(one: Square, other: Square) -> bool {
    one[0].abs_diff(other[0]) + one[1].abs_diff(other[1]) == 1
}
