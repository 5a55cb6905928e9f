//! Cycle merging on a 2-factor: for a Numbrix with one gap, such as an empty board with holes.
//!
//! With one gap no length can be wrong, so any Hamiltonian path through the empty cells will do.
//! Giving each cell two edges is a bipartite matching between the colours of the chessboard, which
//! augmenting paths either find or prove impossible. The matching forms one path and some cycles.
//! Swapping the used and unused edges of an alternating cycle keeps two edges at every cell, and
//! often merges the components that it touches.

use grid_core::{Budget, Stop};
use search_kit::Rng;
use search_kit::portfolio::{Enumerator, Event};

use crate::Moves;
use crate::map::{EMPTY, Gap, Map, Path};

/// No node: spot 0 is in the wall.
const NONE: usize = 0;
/// One in this many swaps that add components is kept. Keeping more escapes a local minimum sooner,
/// and undoes more progress.
const UPHILL_ODDS: usize = 24;

/// The nodes are the empty spots and the two ends of the gap. An end that is not given is an extra
/// node, next to every spot of the right colour.
pub(crate) struct CycleMerger<'a> {
    map: &'a Map,
    gap: Gap,
    ends: [usize; 2],
    neighbours: Vec<Vec<usize>>,
    is_dark: Vec<bool>,
    /// The nodes that each is joined to. An end has one.
    links: Vec<[usize; 2]>,
    /// The dark nodes that still lack an edge, once for each that they lack.
    unmatched: Vec<usize>,
    /// Which component each node is in, from 1, and how many there are; 0 until they are counted.
    component_of: Vec<usize>,
    components: usize,
    /// A union-find forest over the components, for the merges since they were counted.
    parents: Vec<usize>,
    came_from: Vec<usize>,
    is_finished: bool,
    rng: Rng,
}

impl<'a> CycleMerger<'a> {
    /// The engine for a map with no obstacle; `None` if it is not a Numbrix with one gap.
    pub(crate) fn new(map: &'a Map, seed: u64) -> Option<Self> {
        let (&[gap], Moves::Orthogonal) = (&map.gaps[..], map.moves) else { return None };
        let nodes = map.tiles.len() + 2;
        let ends = [gap.before.unwrap_or(nodes - 2), gap.after.unwrap_or(nodes - 1)];
        let mut is_dark: Vec<_> = (0..nodes).map(|node| map.colour(node) == 1).collect();
        let mut neighbours = vec![Vec::new(); nodes];
        for spot in map.empty_spots() {
            neighbours[spot].extend(map.around(spot).filter(|&next| map.tiles[next] == EMPTY));
        }
        for (end, number) in ends.into_iter().zip([gap.first, gap.last()]) {
            let colour = (map.first_colour() + number + 1) % 2;
            is_dark[end] = colour == 0;
            let is_beside = |spot| end >= map.tiles.len() || map.distance(spot, end) == 1;
            for spot in
                map.empty_spots().filter(|&spot| map.colour(spot) == colour && is_beside(spot))
            {
                neighbours[spot].push(end);
                neighbours[end].push(spot);
            }
        }
        let wanted = map.empty_spots().chain(map.empty_spots()).chain(ends);
        Some(Self {
            map,
            gap,
            ends,
            neighbours,
            unmatched: wanted.filter(|&node| is_dark[node]).collect(),
            is_dark,
            links: vec![[NONE; 2]; nodes],
            component_of: vec![0; nodes],
            components: 0,
            parents: Vec::new(),
            came_from: vec![NONE; nodes],
            is_finished: false,
            rng: Rng::new(seed),
        })
    }

    fn lacks_edge(&self, node: usize) -> bool {
        let edges = self.links[node].iter().filter(|&&other| other != NONE).count();
        edges < if self.ends.contains(&node) { 1 } else { 2 }
    }

    /// A shortest alternating path to a goal: it leaves dark nodes by unused edges and light ones
    /// by used edges.
    fn alternating_path(
        &mut self,
        start: usize,
        is_goal: impl Fn(&Self, usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let (mut queue, mut done) = (vec![start], 0);
        self.came_from[start] = start;
        while let Some(&node) = queue.get(done).filter(|&&node| !is_goal(self, node)) {
            done += 1;
            let (links, is_dark) = (&self.links[node], self.is_dark[node]);
            let options = if is_dark { &self.neighbours[node][..] } else { links };
            let (earlier, later) = options.split_at(self.rng.below(options.len()));
            for &next in later.iter().chain(earlier) {
                if next != NONE && self.came_from[next] == NONE && is_dark != links.contains(&next)
                {
                    self.came_from[next] = node;
                    queue.push(next);
                }
            }
        }
        let back = |&node: &usize| (node != start).then(|| self.came_from[node]);
        let path: Vec<_> = std::iter::successors(queue.get(done).copied(), back).collect();
        queue.iter().for_each(|&node| self.came_from[node] = NONE);
        budget.spend(10 + 2 * queue.len() as u64)?;
        Ok(Some(path).filter(|path| !path.is_empty()))
    }

    /// Makes the used edges along a path unused, and the unused ones used.
    fn swap(&mut self, path: &[usize]) {
        let edges = path.windows(2).map(|pair| (pair[0], pair[1]));
        let (used, unused): (Vec<_>, Vec<_>) =
            edges.partition(|&(one, other)| self.links[one].contains(&other));
        let both_ways = |(one, other)| [(one, other), (other, one)];
        for (node, other) in used.into_iter().flat_map(both_ways) {
            let links = &mut self.links[node];
            links[usize::from(links[0] != other)] = NONE;
        }
        for (node, other) in unused.into_iter().flat_map(both_ways) {
            let links = &mut self.links[node];
            links[usize::from(links[0] != NONE)] = other;
        }
    }

    /// The nodes of the path from one of its ends, or of a cycle from any of its nodes.
    fn component(links: &[[usize; 2]], first: usize) -> impl Iterator<Item = usize> {
        let onward = move |&(previous, node): &(usize, usize)| {
            let next = links[node][usize::from(links[node][0] == previous)];
            (next != NONE && next != first).then_some((node, next))
        };
        std::iter::successors(Some((NONE, first)), onward).map(|(_, node)| node)
    }

    fn count_components(&mut self) {
        self.component_of.fill(0);
        self.components = 0;
        for first in [self.ends[0]].into_iter().chain(self.map.empty_spots()) {
            if self.component_of[first] == 0 {
                self.components += 1;
                Self::component(&self.links, first)
                    .for_each(|node| self.component_of[node] = self.components);
            }
        }
        self.parents = (0..=self.components).collect();
    }

    /// The component that a node is in now.
    fn root(&mut self, node: usize) -> usize {
        let mut component = self.component_of[node];
        while self.parents[component] != component {
            self.parents[component] = self.parents[self.parents[component]];
            component = self.parents[component];
        }
        component
    }

    /// Swaps an alternating cycle through a random edge between two components, and usually undoes
    /// that if it adds components.
    fn merge(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (dark, light) = loop {
            budget.spend(1)?;
            let node = self.rng.below(self.map.tiles.len());
            let options = &self.neighbours[node];
            if let Some(&other) = options.get(self.rng.below(options.len()))
                && self.root(node) != self.root(other)
            {
                break if self.is_dark[node] { (node, other) } else { (other, node) };
            }
        };
        let Some(mut cycle) = self.alternating_path(light, |_, node| node == dark, budget)? else {
            return Ok(());
        };
        // The cycle cuts one edge at each of its light nodes.
        let mut cut: Vec<_> =
            cycle.iter().skip(1).step_by(2).map(|&node| self.root(node)).collect();
        cycle.push(dark);
        self.swap(&cycle);
        // A cycle that cuts no component twice joins them all, and nothing needs counting again.
        cut.sort_unstable();
        if cut.is_sorted_by(|one, next| one != next) {
            cut.iter().for_each(|&component| self.parents[component] = cut[0]);
            self.components -= cut.len() - 1;
            return Ok(());
        }
        let before = self.components;
        self.count_components();
        if self.components > before && self.rng.below(UPHILL_ODDS) != 0 {
            self.swap(&cycle);
            self.count_components();
        }
        budget.spend(self.links.len() as u64 / 2)
    }
}

/// It lists one solution at most.
impl Enumerator for CycleMerger<'_> {
    type Solution = Path;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        while budget.spent() < until && !self.is_finished {
            if let Some(node) = self.unmatched.pop() {
                let is_free =
                    |this: &Self, node: usize| !this.is_dark[node] && this.lacks_edge(node);
                let Some(path) = self.alternating_path(node, is_free, budget)? else {
                    return Ok(Event::Exhausted);
                };
                self.swap(&path);
                continue;
            }
            match self.components {
                0 if self.map.empty_spots().chain(self.ends).any(|node| self.lacks_edge(node)) => {
                    return Ok(Event::Exhausted);
                }
                0 => self.count_components(),
                1 => {
                    self.is_finished = true;
                    return Ok(Event::Found);
                }
                _ => self.merge(budget)?,
            }
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Path {
        let mut path = self.map.givens.clone();
        let route = Self::component(&self.links, self.ends[0]).skip(1);
        let places = &mut path[self.gap.first - 1..self.gap.last()];
        places.iter_mut().zip(route).for_each(|(place, spot)| *place = spot as u16);
        path
    }
}
