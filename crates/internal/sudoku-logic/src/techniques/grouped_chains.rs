//! Alternating inference chains and loops as hints show them, with groups or without.
//!
//! A breadth-first search of the [`LinkGraph`] supposes a node false, and follows strong and weak
//! links in turn. Each node that it finds true ends a chain, and what both ends exclude is false.
//! If the ends exclude each other the chain is a loop, and the same goes for each weak link in it.
//!
//! Ratings come from `chains`, which knows only the chains that Sukaku Explainer does.

use super::link_graph::{LinkGraph, Links};
use super::links::{self, Ground, StrongLink};
use crate::Technique;
use crate::bits::{bit, members};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::{Deduction, Effect};
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::{Tenths, for_length};

/// A strong link that the search has taken, and the way to it.
#[derive(Clone, Copy)]
struct Reached {
    lost: usize,
    left: usize,
    ground: Ground,
    parent: usize,
    links: usize,
    /// Whether there is a group or a set on the way.
    is_grouped: bool,
}

struct Search<'a> {
    graph: &'a LinkGraph<'a>,
    easiest: Easiest<'a>,
    start: usize,
    queue: Vec<Reached>,
    /// For each node, the last start that had it false and true: without a group, and with one.
    visits: Vec<[[usize; 2]; 2]>,
    /// For each candidate, the last start that it is a rival of.
    rival_of: Vec<usize>,
    work: usize,
}

/// The shortest chain or loop of at most `max_links` strong links.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    links: Links,
    max_links: usize,
) -> Found {
    let graph = LinkGraph::new(board, links);
    let mut search = Search {
        graph: &graph,
        easiest: Easiest::new(collector),
        start: 0,
        queue: Vec::new(),
        visits: vec![[[usize::MAX; 2]; 2]; graph.nodes.len()],
        rival_of: vec![usize::MAX; board.index_count()],
        work: 0,
    };
    context.spend(graph.work())?;
    for (start, node) in graph.nodes.iter().enumerate() {
        // One end of a chain is true, and a chain can be read from either.
        if node.group.candidates().any(|one| context.may_be_true(one))
            && !context.is_done_with_extras()
        {
            search.run(start, max_links);
            context.spend(std::mem::take(&mut search.work))?;
        }
    }
    Ok(search.easiest.best)
}

fn rate(links: usize) -> Tenths {
    70 + for_length(2 * links + 2)
}

impl Search<'_> {
    fn run(&mut self, start: usize, max_links: usize) {
        let graph = self.graph;
        self.start = start;
        self.queue.clear();
        for &rival in &graph.nodes[start].rivals {
            self.rival_of[graph.board.index(rival)] = start;
        }
        self.lose(start, None);
        let mut next = 0;
        while let Some(&Reached { left, links, .. }) = self.queue.get(next)
            && links < max_links
            && self.easiest.wants(rate(links + 1))
        {
            self.work += graph.nodes[left].weak.len();
            graph.nodes[left].weak.iter().for_each(|&lost| self.lose(lost, Some(next)));
            next += 1;
        }
    }

    /// A listing of grouped chains goes through a node again once it has met a group.
    fn is_new(&mut self, node: usize, holds: bool, is_grouped: bool) -> bool {
        let again = is_grouped && self.easiest.collector.wanted() == Some(Technique::GroupedChain);
        let visit = &mut self.visits[node][usize::from(again)][usize::from(holds)];
        std::mem::replace(visit, self.start) != self.start
    }

    /// Follows the strong links of a node that the link at `parent` in the queue makes false.
    fn lose(&mut self, lost: usize, parent: Option<usize>) {
        let (graph, before) = (self.graph, parent.map(|parent| self.queue[parent]));
        let is_group = |node: usize| graph.nodes[node].group.cells.len() > 1;
        let is_grouped = before.is_some_and(|before| before.is_grouped) || is_group(lost);
        if (before.is_some() && lost == self.start) || !self.is_new(lost, false, is_grouped) {
            return;
        }
        let (links, parent) = (before.map_or(0, |before| before.links) + 1, parent.unwrap_or(0));
        self.work += graph.nodes[lost].strong.len();
        for &(left, ground) in &graph.nodes[lost].strong {
            let is_grouped = is_grouped || is_group(left) || matches!(ground, Ground::Set(_));
            if self.is_new(left, true, is_grouped) {
                let reached = Reached { lost, left, ground, parent, links, is_grouped };
                self.queue.push(reached);
                let rivals = &graph.nodes[left].rivals;
                self.work += 4 + rivals.len();
                let is_shared =
                    |&rival: &Candidate| self.rival_of[graph.board.index(rival)] == self.start;
                if links > 1 && rivals.iter().any(is_shared) {
                    self.work += 20 * links;
                    let found = self.conclude(reached);
                    self.easiest.offer(found);
                }
            }
        }
    }

    fn conclude(&self, end: Reached) -> Option<Deduction> {
        let (graph, wanted) = (self.graph, self.easiest.collector.wanted());
        let back = std::iter::successors(Some(end), |reached| Some(self.queue[reached.parent]));
        let mut path: Vec<Reached> = back.take(end.links).collect();
        path.reverse();
        let repeats = |(index, one): (usize, &Reached)| {
            path[..index].iter().any(|earlier| earlier.lost == one.lost || earlier.left == one.left)
        };
        if path.iter().enumerate().any(repeats) {
            return None;
        }
        let is_open = matches!(
            wanted,
            Some(Technique::XChain | Technique::XyChain | Technique::AlternatingInferenceChain)
        );
        let is_loop = !is_open && graph.nodes[end.left].weak.contains(&self.start);
        let technique = match (name(graph, &path, is_loop), wanted) {
            // The general kinds include their special cases.
            (
                Technique::XChain | Technique::XyChain,
                Some(all @ Technique::AlternatingInferenceChain),
            )
            | (Technique::XCycle | Technique::XyCycle, Some(all @ Technique::ContinuousLoop)) => {
                all
            }
            (technique, _) => technique,
        };
        let has_sets = path.iter().any(|link| matches!(link.ground, Ground::Set(_)));
        let tenths = rate(end.links) + Tenths::from(end.is_grouped) + Tenths::from(has_sets);
        let told: Vec<StrongLink> =
            path.iter().map(|link| graph.strong_link(link.lost, link.left, link.ground)).collect();
        if is_loop {
            let removals = removals_of_loop(graph, &path);
            return Deduction::removing(technique, tenths, removals, move |words| {
                links::tell_loop(words, &told)
            });
        }
        let start = &graph.nodes[self.start].group;
        if let ([cell], None, true) = (&start.cells[..], wanted, end.left == self.start) {
            let effect = Effect::Place(Candidate { cell: *cell, value: start.value });
            return Some(Deduction::new(technique, tenths, effect, move |words| {
                links::tell_contradiction(words, &told)
            }));
        }
        let removals = graph.common_rivals(self.start, end.left).collect();
        Deduction::removing(technique, tenths, removals, move |words| {
            links::tell_chain(words, &told)
        })
    }
}

fn name(graph: &LinkGraph, path: &[Reached], is_loop: bool) -> Technique {
    let value = |node: usize| graph.nodes[node].group.value;
    let in_cells = path.iter().all(|link| matches!(link.ground, Ground::Choice(Choice::Cell(_))));
    let on_one_value =
        path.iter().all(|link| [value(link.lost), value(link.left)] == [value(path[0].lost); 2]);
    match (is_loop, in_cells, on_one_value) {
        _ if path[path.len() - 1].is_grouped => Technique::GroupedChain,
        (false, true, _) => Technique::XyChain,
        (false, _, true) => Technique::XChain,
        (false, ..) => Technique::AlternatingInferenceChain,
        (true, true, _) => Technique::XyCycle,
        (true, _, true) => Technique::XCycle,
        (true, ..) => Technique::ContinuousLoop,
    }
}

/// One end of each weak link is true. A set loses one of its two ends, and uses its other values.
fn removals_of_loop(graph: &LinkGraph, path: &[Reached]) -> Vec<Candidate> {
    let (board, mut removals) = (graph.board, Vec::new());
    for (link, next) in path.iter().zip(path.iter().cycle().skip(1)) {
        removals.extend(graph.common_rivals(link.left, next.lost));
        if let Ground::Set(set) = link.ground {
            let [lost, left] = [link.lost, link.left].map(|end| bit(graph.nodes[end].group.value));
            for value in members(set.values & !lost & !left) {
                removals.extend(board.seeing_all(value, set.holders(board, value)));
            }
        }
    }
    removals
}
