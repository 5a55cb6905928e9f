//! The graph of the strong and weak links between the candidates and groups of a position.

use std::collections::HashMap;

use super::almost_locked::AlmostLockedSet;
use super::links::{Ground, Group, StrongLink};
use crate::bits::{Mask, bit, first, is_pair, members};
use crate::marks::{Candidate, Choice, PencilMarks};

/// Which strong links a graph has. From `Plain` on, each has those of the one before too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Links {
    /// Between the two values of a cell.
    Cells,
    /// Between the two places of a value in a house.
    Places,
    /// Both of those.
    Plain,
    /// Between two groups that are all the places of a value in a house.
    Grouped,
    /// Between two values of an almost locked set.
    Sets,
}

/// A candidate or a group, with its links.
pub(super) struct Node {
    pub(super) group: Group,
    /// The candidates that are false if it is true, in order.
    pub(super) rivals: Vec<Candidate>,
    pub(super) strong: Vec<(usize, Ground)>,
    pub(super) weak: Vec<usize>,
}

pub(super) struct LinkGraph<'a> {
    pub(super) board: &'a PencilMarks<'a>,
    pub(super) nodes: Vec<Node>,
    numbers: HashMap<Group, usize>,
}

impl<'a> LinkGraph<'a> {
    pub(super) fn new(board: &'a PencilMarks<'a>, links: Links) -> Self {
        let mut graph = Self::empty(board);
        for choice in board.choices() {
            graph.add_choice(choice, links);
        }
        if links == Links::Sets {
            for set in AlmostLockedSet::all(board).into_iter().filter(|set| set.size() > 1) {
                let ends = graph.add_values(set);
                for (index, &one) in ends.iter().enumerate() {
                    ends[..index]
                        .iter()
                        .for_each(|&other| graph.join(one, other, Ground::Set(set)));
                }
            }
        }
        graph.add_weak_links();
        graph
    }

    /// A graph of weak links alone, and for each set the nodes of its values in order.
    pub(super) fn of_sets(
        board: &'a PencilMarks<'a>,
        sets: &[AlmostLockedSet],
    ) -> (Self, Vec<Vec<usize>>) {
        let mut graph = Self::empty(board);
        let nodes = sets.iter().map(|&set| graph.add_values(set)).collect();
        graph.add_weak_links();
        (graph, nodes)
    }

    /// The work that it took to build.
    pub(super) fn work(&self) -> usize {
        let links = self.nodes.iter().map(|node| 100 + node.strong.len() + 4 * node.weak.len());
        self.board.index_count() + links.sum::<usize>()
    }

    /// The candidates that are false if either of two nodes is true.
    pub(super) fn common_rivals(
        &self,
        one: usize,
        other: usize,
    ) -> impl Iterator<Item = Candidate> {
        let others = &self.nodes[other].rivals;
        self.nodes[one].rivals.iter().copied().filter(|rival| others.binary_search(rival).is_ok())
    }

    pub(super) fn strong_link(&self, lost: usize, left: usize, ground: Ground) -> StrongLink {
        let [lost, left] = [lost, left].map(|node| self.nodes[node].group.clone());
        StrongLink { lost, left, ground }
    }

    fn empty(board: &'a PencilMarks<'a>) -> Self {
        Self { board, nodes: Vec::new(), numbers: HashMap::new() }
    }

    fn add_choice(&mut self, choice: Choice, links: Links) {
        let (board, geometry) = (self.board, self.board.geometry);
        match choice {
            Choice::Cell(cell) if links != Links::Places && is_pair(board.values(cell)) => {
                let ends: Vec<usize> =
                    board.options(choice).map(|end| self.add(end.into())).collect();
                self.join(ends[0], ends[1], Ground::Choice(choice));
            }
            Choice::Place { house, value } if links != Links::Cells => {
                let places = board.places(house, value);
                let mut split = |part: Mask| {
                    let [one, other] = [part, places & !part]
                        .map(|end| self.add(Group::new(value, geometry.cells_at(house, end))));
                    self.join(one, other, Ground::Choice(choice));
                };
                if is_pair(places) {
                    split(bit(first(places)));
                } else if links >= Links::Grouped {
                    let crossing =
                        geometry.cells_at(house, places).flat_map(|cell| geometry.houses_of(cell));
                    let parts = crossing.map(|other| places & geometry.overlap(house, other));
                    let is_group =
                        |rest| rest != 0 && geometry.houses_around(house, rest).next().is_some();
                    parts.filter(|part| is_group(places & !part)).for_each(split);
                }
            }
            _ => {}
        }
    }

    fn add_values(&mut self, set: AlmostLockedSet) -> Vec<usize> {
        let board = self.board;
        members(set.values)
            .map(|value| self.add(Group::new(value, set.holders(board, value))))
            .collect()
    }

    fn add(&mut self, group: Group) -> usize {
        *self.numbers.entry(group).or_insert_with_key(|group| {
            let mut rivals = self.board.seeing_all(group.value, group.cells.iter().copied());
            if let [cell] = group.cells[..] {
                rivals.extend(self.board.candidates_in(cell, !bit(group.value)));
            }
            rivals.sort_unstable();
            self.nodes.push(Node { group: group.clone(), rivals, strong: vec![], weak: vec![] });
            self.nodes.len() - 1
        })
    }

    /// Of several grounds for one link it keeps the first, which is the simplest.
    fn join(&mut self, one: usize, other: usize, ground: Ground) {
        if self.nodes[one].strong.iter().all(|&(known, _)| known != other) {
            self.nodes[one].strong.push((other, ground));
            self.nodes[other].strong.push((one, ground));
        }
    }

    fn add_weak_links(&mut self) {
        let mut led_by = vec![Vec::new(); self.board.index_count()];
        for (number, Node { group, .. }) in self.nodes.iter().enumerate() {
            let leader = Candidate { cell: group.cells[0], value: group.value };
            led_by[self.board.index(leader)].push(number);
        }
        for number in 0..self.nodes.len() {
            let rivals = &self.nodes[number].rivals;
            let is_excluded = |&other: &usize| {
                self.nodes[other].group.candidates().all(|one| rivals.binary_search(&one).is_ok())
            };
            let near = rivals.iter().flat_map(|&rival| &led_by[self.board.index(rival)]);
            self.nodes[number].weak = near.copied().filter(is_excluded).collect();
        }
    }
}
