//! Grouped X-chains: the skyscraper, the kite, the turbot fish and their longer kin.
//!
//! A *strong link* is a house whose places for the value fall into two ends, so that one end or
//! the other holds it. An end is a cell, or several cells that share a second house. Two links
//! join where their ends share a house, since both cannot hold the value. In a row of joined
//! links one of the two outer ends holds it, so it leaves the cells that see both.

use std::ops::Range;

use super::links::{self, Group, StrongLink};
use crate::Technique;
use crate::bits::{Mask, bit, first, is_pair, is_several, members};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::geometry::HouseKind;
use crate::marks::{Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::Words;

/// A set of the candidates of one value. On a board with more than there are bits, some share a
/// bit, so it can show only that a chain has nothing to remove, and never that it has.
type Signature = u128;

/// The most links in a chain.
const MAX_LINKS: usize = 4;

/// A strong link, taken in one direction: if the value is not in `entry`, it is in `exit`.
#[derive(Clone, Copy)]
struct GroupedLink {
    house: usize,
    entry: Mask,
    exit: Mask,
}

/// A link in the graph of links.
struct Node {
    link: GroupedLink,
    /// The part of `ValueGraph::successors` that lists the links that can come next.
    onward: Range<usize>,
    /// The candidates that see the far end, after no more links, after one more, and so on.
    ahead: [Signature; MAX_LINKS],
}

/// The links of one value. Each is next to its reverse.
struct ValueGraph<'a> {
    board: &'a PencilMarks<'a>,
    value: usize,
    nodes: Vec<Node>,
    successors: Vec<usize>,
    /// For each cell that has the value, the candidates that see it.
    peers: Vec<Signature>,
    /// For each house, the links whose entry lies in it, other than its own.
    entering: Vec<Vec<usize>>,
}

/// The easiest chain of `length` links, 2 to 4.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    length: usize,
) -> Found {
    let values = context.screens.reducible_values(board);
    if values == 0 {
        return Ok(None);
    }
    let entering = vec![Vec::new(); board.geometry.houses().len()];
    let peers = vec![0; board.geometry.cells().len()];
    let (nodes, successors) = (Vec::new(), Vec::new());
    let mut graph = ValueGraph { board, value: 0, nodes, successors, peers, entering };
    let (mut easiest, mut chain) = (Easiest::new(collector), Vec::new());
    for value in members(values) {
        graph.value = value;
        graph.gather_peers();
        graph.gather_links();
        graph.join(length);
        context.spend(4 * graph.successors.len() + 4 * board.geometry.side())?;
        for start in 0..graph.nodes.len() {
            let targets = graph.nodes[start ^ 1].ahead[0];
            context.spend(4 * graph.extend(&mut chain, start, length, targets, &mut easiest))?;
        }
    }
    Ok(easiest.best)
}

impl ValueGraph<'_> {
    fn gather_peers(&mut self) {
        let geometry = self.board.geometry;
        let cells_in = |house| geometry.cells_at(house, self.board.places(house, self.value));
        let all = geometry.houses_of_kind(HouseKind::Box).flat_map(cells_in);
        let all: Vec<(usize, Signature)> =
            all.zip(0..).map(|(cell, number)| (cell, 1 << (number % Signature::BITS))).collect();
        let mut in_house = vec![0; geometry.houses().len()];
        for &(cell, own) in &all {
            geometry.houses_of(cell).for_each(|house| in_house[house] |= own);
        }
        let bits_are_shared = all.len() > Signature::BITS as usize;
        for &(cell, own) in &all {
            let near = geometry.houses_of(cell).fold(0, |near, house| near | in_house[house]);
            self.peers[cell] = if bits_are_shared { near } else { near & !own };
        }
    }

    fn gather_links(&mut self) {
        let geometry = self.board.geometry;
        self.nodes.clear();
        for house in geometry.houses() {
            let places = self.board.places(house, self.value);
            if is_pair(places) {
                self.add_link(house, bit(first(places)), places);
            } else if places != 0 {
                let mut tried = 0;
                for other in geometry.houses_around(house, bit(first(places))) {
                    let part = places & geometry.overlap(house, other);
                    if std::mem::replace(&mut tried, part) != part
                        && part != places
                        && geometry.houses_around(house, places & !part).next().is_some()
                    {
                        self.add_link(house, part, places);
                    }
                }
            }
        }
    }

    fn add_link(&mut self, house: usize, part: Mask, places: Mask) {
        for exit in [places & !part, part] {
            let (cells, mut ahead) = (self.board.geometry.cells_at(house, exit), [0; MAX_LINKS]);
            ahead[0] = cells.fold(Signature::MAX, |all, cell| all & self.peers[cell]);
            let link = GroupedLink { house, entry: places & !exit, exit };
            self.nodes.push(Node { link, onward: 0..0, ahead });
        }
    }

    fn join(&mut self, length: usize) {
        let geometry = self.board.geometry;
        self.entering.iter_mut().for_each(Vec::clear);
        self.successors.clear();
        for (index, Node { link, .. }) in self.nodes.iter().enumerate() {
            for house in geometry.houses_around(link.house, link.entry) {
                self.entering[house].push(index);
            }
        }
        for index in 0..self.nodes.len() {
            let (link, start) = (self.nodes[index].link, self.successors.len());
            for bridge in geometry.houses_around(link.house, link.exit) {
                for &next in &self.entering[bridge] {
                    if self.are_apart(link, self.nodes[next].link) {
                        self.successors.push(next);
                    }
                }
            }
            self.nodes[index].onward = start..self.successors.len();
        }
        for more in 1..length {
            for index in 0..self.nodes.len() {
                let onward = self.successors[self.nodes[index].onward.clone()].iter();
                let ahead = onward.fold(0, |all, &next| all | self.nodes[next].ahead[more - 1]);
                self.nodes[index].ahead[more] = ahead;
            }
        }
    }

    /// Adds a link to a chain, and grows it by `more` in all in every way that might remove one
    /// of `targets`. Returns the number of links tried.
    fn extend(
        &self,
        chain: &mut Vec<GroupedLink>,
        next: usize,
        more: usize,
        targets: Signature,
        easiest: &mut Easiest,
    ) -> usize {
        let (Node { link, onward, ahead }, mut tried) = (&self.nodes[next], 1);
        if ahead[more - 1] & targets == 0
            || !chain.iter().all(|&earlier| self.are_apart(earlier, *link))
        {
            return tried;
        }
        chain.push(*link);
        if more > 1 {
            for &next in &self.successors[onward.clone()] {
                tried += self.extend(chain, next, more - 1, targets, easiest);
            }
        } else if link.house > chain[0].house {
            // Each chain comes up from both of its ends, and one is enough.
            easiest.offer(self.conclude(chain, easiest));
        }
        chain.pop();
        tried
    }

    fn are_apart(&self, one: GroupedLink, other: GroupedLink) -> bool {
        self.board.geometry.overlap(one.house, other.house) & (one.entry | one.exit) == 0
    }

    fn conclude(&self, chain: &[GroupedLink], easiest: &Easiest) -> Option<Deduction> {
        let (technique, tenths) = self.rate(chain, easiest.collector.wanted());
        if !easiest.wants(tenths) {
            return None;
        }
        let (geometry, start, end) = (self.board.geometry, chain[0], chain[chain.len() - 1]);
        let ends = geometry
            .cells_at(end.house, end.exit)
            .chain(geometry.cells_at(start.house, start.entry));
        let removals =
            Some(self.board.seeing_all(self.value, ends)).filter(|all| !all.is_empty())?;
        let (value, chain) = (self.value, chain.to_vec());
        Deduction::removing(technique, tenths, removals, move |words| tell(words, value, &chain))
    }

    /// Parallel lines are easiest to see, then mixed houses, then ends of several cells. A chain
    /// that goes by two names gets the one that is `wanted`.
    fn rate(&self, chain: &[GroupedLink], wanted: Option<Technique>) -> (Technique, Tenths) {
        let kind = |link: &GroupedLink| self.board.geometry.kind(link.house);
        let kinds = chain.iter().fold(0, |kinds, link| kinds | bit(kind(link) as usize));
        let has = |kind: HouseKind| kinds & bit(kind as usize) != 0;
        let grouped = |link: &GroupedLink| is_several(link.entry) || is_several(link.exit);
        let surcharge = if has(HouseKind::Extra) || chain.iter().any(grouped) {
            3
        } else if has(HouseKind::Box) {
            1 + Tenths::from(has(HouseKind::Row) && has(HouseKind::Column))
        } else {
            members(kinds).count() as Tenths - 1
        };
        let is_grouped = chain.iter().any(grouped);
        let is_bent = |link: &GroupedLink| {
            kind(link) == HouseKind::Box
                && self
                    .board
                    .geometry
                    .houses_around(link.house, link.entry | link.exit)
                    .next()
                    .is_none()
        };
        let (technique, tenths) = match chain.len() {
            2 if wanted == Some(Technique::TurbotFish) && !is_grouped => {
                (Technique::TurbotFish, 40)
            }
            2 if wanted == Some(Technique::EmptyRectangle) && chain.iter().any(is_bent) => {
                (Technique::EmptyRectangle, 40)
            }
            2 if chain.iter().any(|link| kind(link) == HouseKind::Box && grouped(link)) => {
                (Technique::EmptyRectangle, 40)
            }
            2 if has(HouseKind::Box) || has(HouseKind::Extra) => (Technique::TurbotFish, 40),
            2 if is_several(kinds) && is_grouped => (Technique::GroupedTwoStringKite, 40),
            2 if is_several(kinds) => (Technique::TwoStringKite, 40),
            2 if is_grouped => (Technique::GroupedSkyscraper, 40),
            2 => (Technique::Skyscraper, 40),
            3 => (Technique::XChain, 54),
            _ => (Technique::XChain, 58),
        };
        (technique, tenths + surcharge)
    }
}

fn tell(words: &Words, value: usize, chain: &[GroupedLink]) -> String {
    let link = |&GroupedLink { house, entry, exit }: &GroupedLink| {
        let [lost, left] =
            [entry, exit].map(|end| Group::new(value, words.board.geometry.cells_at(house, end)));
        StrongLink::new(lost, left, Choice::Place { house, value })
    };
    links::tell_chain(words, &chain.iter().map(link).collect::<Vec<_>>())
}
