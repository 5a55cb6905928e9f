//! The routes of all gaps as linked lists, so that a segment is replaced in time of its own length.

use crate::map::{Gap, Map, Path};

/// No node.
pub(super) const NONE: u32 = u32::MAX;

/// One visit of a route to a spot.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// 0, which is in the wall, for the node that follows a free end.
    pub(super) spot: u16,
    pub(super) gap: u16,
    pub(super) previous: u32,
    pub(super) next: u32,
    /// Another node on the same spot.
    sibling: u32,
}

/// A route for each gap, between two nodes that stand for its givens and never move.
pub(super) struct Routes {
    /// Gap `g` runs from node `2g` to node `2g + 1`.
    nodes: Vec<Node>,
    /// How many nodes each spot has, givens aside.
    pub(super) occupancy: Vec<u16>,
    /// How many more nodes each route has than its gap has numbers.
    pub(super) surpluses: Vec<i32>,
    first_nodes: Vec<u32>,
    spare: Vec<u32>,
}

/// The given that a route starts from, and the one that it ends at, if any.
pub(super) fn ends(gap: &Gap) -> (usize, Option<usize>) {
    match gap.before {
        Some(before) => (before, gap.after),
        None => (gap.after.expect("routing needs a given"), None),
    }
}

impl Routes {
    /// Routes with no nodes yet.
    pub(super) fn new(map: &Map) -> Self {
        let nodes = map.gaps.iter().zip(0..).flat_map(|(gap, index)| {
            let (start, finish) = ends(gap);
            let node = |spot: usize, previous, next| Node {
                spot: spot as u16,
                gap: index as u16,
                previous,
                next,
                sibling: NONE,
            };
            [node(start, NONE, 2 * index + 1), node(finish.unwrap_or(0), 2 * index, NONE)]
        });
        Self {
            nodes: nodes.collect(),
            occupancy: vec![0; map.tiles.len()],
            surpluses: map.gaps.iter().map(|gap| -(gap.size as i32)).collect(),
            first_nodes: vec![NONE; map.tiles.len()],
            spare: Vec::new(),
        }
    }

    /// The node of the given that a route starts from.
    #[inline]
    pub(super) fn start(gap: usize) -> u32 {
        2 * gap as u32
    }

    #[inline]
    pub(super) fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    /// The nodes on a spot.
    #[inline]
    pub(super) fn on(&self, spot: usize) -> impl Iterator<Item = u32> {
        let some = |node: u32| (node != NONE).then_some(node);
        std::iter::successors(some(self.first_nodes[spot]), move |&node| {
            some(self.node(node).sibling)
        })
    }

    /// The gaps whose routes visit any of these spots, each once.
    pub(super) fn gaps_on(&self, spots: impl Iterator<Item = usize>) -> Vec<usize> {
        let nodes = spots.flat_map(|spot| self.on(spot));
        let mut gaps: Vec<usize> = nodes.map(|node| self.node(node).gap.into()).collect();
        gaps.sort_unstable();
        gaps.dedup();
        gaps
    }

    /// The numbers' spots, once every route has its right length.
    pub(super) fn path(&self, map: &Map) -> Path {
        let mut path = map.givens.clone();
        for (index, gap) in map.gaps.iter().enumerate() {
            let part = &mut path[gap.first - 1..gap.last()];
            part.iter_mut().zip(self.route(index)).for_each(|(place, spot)| *place = spot as u16);
            if gap.before.is_none() {
                part.reverse();
            }
        }
        path
    }

    /// The spots of a route, from its start, without the givens.
    pub(super) fn route(&self, gap: usize) -> impl Iterator<Item = usize> {
        let after = |node: &Node| Some(self.node(node.next)).filter(|node| node.next != NONE);
        std::iter::successors(after(&self.nodes[2 * gap]), after).map(|node| node.spot.into())
    }

    /// Takes out every node of a route.
    pub(super) fn clear(&mut self, gap: usize) {
        while self.nodes[2 * gap].next as usize != 2 * gap + 1 {
            self.remove(self.nodes[2 * gap].next);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, node: u32) {
        let Node { spot, gap, previous, next, sibling } = self.node(node);
        self.nodes[previous as usize].next = next;
        self.nodes[next as usize].previous = previous;
        let spot = usize::from(spot);
        let above = self.on(spot).take_while(|&other| other != node).last();
        match above {
            Some(above) => self.nodes[above as usize].sibling = sibling,
            None => self.first_nodes[spot] = sibling,
        }
        self.occupancy[spot] -= 1;
        self.surpluses[usize::from(gap)] -= 1;
        self.spare.push(node);
    }

    /// Adds a node on `spot`, just before the node `next`.
    #[inline]
    pub(super) fn insert(&mut self, spot: usize, next: u32) {
        let Node { gap, previous, .. } = self.node(next);
        let new = Node { spot: spot as u16, gap, previous, next, sibling: self.first_nodes[spot] };
        let node = self.spare.pop().unwrap_or_else(|| {
            self.nodes.push(new);
            self.nodes.len() as u32 - 1
        });
        self.nodes[node as usize] = new;
        self.nodes[previous as usize].next = node;
        self.nodes[next as usize].previous = node;
        self.first_nodes[spot] = node;
        self.occupancy[spot] += 1;
        self.surpluses[usize::from(gap)] += 1;
    }
}
