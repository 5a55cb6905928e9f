//! Alternating inference chains and nice loops, as Sukaku Explainer finds and rates them.
//!
//! A breadth-first search follows weak and strong links in turn, starting from a false
//! candidate. Arriving at a rival of the start gives a *chain*, one of whose ends is true.
//! Arriving at the start itself gives a *cycle*, in which every second candidate is true, one way
//! round or the other.

use grid_core::Stop;

use super::links::{self, StrongLink};
use crate::Technique;
use crate::bits::{Mask, bit, first, is_pair, members};
use crate::context::{Context, Found};
use crate::deduction::{Deduction, Effect};
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::{Tenths, for_length};
use crate::screens::{Planes, implications};
use crate::words::Words;

/// Which choices a chain may use. Keeping to one type makes it easier to find.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum LinkTypes {
    Places,
    Cells,
    Both,
}

/// Chains are compared by their rating, then their number of strong links, then their types.
type Rank = (Tenths, usize, LinkTypes);

/// One choice along a chain: `lost` is false, so `left` is true.
#[derive(Clone, Copy)]
struct Hop {
    lost: Candidate,
    left: Candidate,
    choice: Choice,
}

/// A true candidate that the search has reached, and the way to it.
#[derive(Clone, Copy)]
struct Reached {
    link: Hop,
    parent: usize,
    links: usize,
}

struct ChainSearch<'a> {
    board: &'a PencilMarks<'a>,
    planes: Option<Planes<'a>>,
    /// For each cell, the values that take part in a choice of two.
    strongly_linked: Vec<Mask>,
    queue: Vec<Reached>,
    /// For each candidate, the last search that had it true, and the last that had it false.
    visits: Vec<[u32; 2]>,
    searches: u32,
    best: Option<(Rank, Deduction)>,
}

/// The easiest chain or cycle.
pub(crate) fn find(board: &PencilMarks, context: &mut Context) -> Found {
    let planes = context.screens.planes(board);
    let (max_links, starts) = match planes {
        Some(_) => implications::shortest_chains(board, &|candidate| context.is_true(candidate)),
        None => (usize::MAX, board.candidates().collect()),
    };
    if starts.is_empty() {
        return Ok(None);
    }
    let mut strongly_linked = vec![0; board.geometry.cells().len()];
    board.choices().filter(|&choice| is_pair(board.option_mask(choice))).for_each(|choice| {
        board.options(choice).for_each(|option| strongly_linked[option.cell] |= bit(option.value));
    });
    let visits = vec![[0; 2]; board.index_count()];
    let mut finder = ChainSearch {
        board,
        planes,
        strongly_linked,
        queue: Vec::new(),
        visits,
        searches: 0,
        best: None,
    };
    finder.search(starts.into_iter(), LinkTypes::Both, max_links, context)?;
    if finder.best.is_some() {
        let (cells, values) = (board.geometry.cells(), context.screens.reducible_values(board));
        let pairs = cells.clone().filter(|&cell| is_pair(board.values(cell)));
        let starts = pairs.flat_map(|cell| board.options(Choice::Cell(cell)));
        finder.search(starts, LinkTypes::Cells, usize::MAX, context)?;
        let starts = cells.flat_map(|cell| board.candidates_in(cell, values));
        finder.search(starts, LinkTypes::Places, usize::MAX, context)?;
    }
    Ok(finder.best.map(|(_, deduction)| deduction))
}

impl ChainSearch<'_> {
    fn search(
        &mut self,
        starts: impl Iterator<Item = Candidate>,
        types: LinkTypes,
        max_links: usize,
        context: &mut Context,
    ) -> Result<(), Stop> {
        for start in starts {
            if !context.is_true(start) {
                self.search_from(start, types, max_links);
                context.spend(8 * self.queue.len())?;
            }
        }
        Ok(())
    }

    fn search_from(&mut self, start: Candidate, types: LinkTypes, max_links: usize) {
        let (board, geometry) = (self.board, self.board.geometry);
        self.searches += 1;
        self.is_new(start, true);
        let link = Hop { lost: start, left: start, choice: Choice::Cell(start.cell) };
        self.queue.clear();
        self.queue.push(Reached { link, parent: 0, links: 0 });
        let (mut next, mut hopeful_links) = (0, 0);
        while let Some(&Reached {
            link: Hop { left: Candidate { cell, value }, .. }, links, ..
        }) = self.queue.get(next)
        {
            if links == hopeful_links {
                hopeful_links += 1;
                if hopeful_links > max_links
                    || !self.wants((rate_cycle(types, hopeful_links), hopeful_links, types))
                {
                    return;
                }
            }
            if types == LinkTypes::Both {
                for value in members(self.strongly_linked[cell] & !bit(value)) {
                    self.lose(Candidate { cell, value }, next, types);
                }
            }
            for (house, place) in geometry.memberships(cell) {
                for cell in geometry.cells_at(house, board.places(house, value) & !bit(place)) {
                    if self.strongly_linked[cell] & bit(value) != 0 {
                        self.lose(Candidate { cell, value }, next, types);
                    }
                }
            }
            next += 1;
        }
    }

    fn is_new(&mut self, candidate: Candidate, holds: bool) -> bool {
        let visit = &mut self.visits[self.board.index(candidate)][usize::from(holds)];
        std::mem::replace(visit, self.searches) != self.searches
    }

    fn wants(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    /// Goes on from a rival of the candidate at `parent` in the queue.
    fn lose(&mut self, lost: Candidate, parent: usize, types: LinkTypes) {
        let (board, Candidate { cell, value }) = (self.board, lost);
        // The start's own rivals come up again at the far end of a cycle.
        let closes = parent != 0 && board.are_weakly_linked(lost, self.queue[0].link.left);
        if !self.is_new(lost, false) && !closes {
            return;
        }
        if types != LinkTypes::Places && is_pair(board.values(cell)) {
            let left = Candidate { cell, value: first(board.values(cell) & !bit(value)) };
            self.take(Hop { lost, left, choice: Choice::Cell(cell) }, parent, types);
        }
        for (house, place) in board.geometry.memberships(cell) {
            let places = board.places(house, value);
            if types != LinkTypes::Cells && is_pair(places) {
                let cell = board.geometry.cell_at(house, first(places & !bit(place)));
                let choice = Choice::Place { house, value };
                self.take(Hop { lost, left: Candidate { cell, value }, choice }, parent, types);
            }
        }
    }

    fn take(&mut self, link: Hop, parent: usize, types: LinkTypes) {
        let (start, links) = (self.queue[0].link.left, self.queue[parent].links + 1);
        let reached = Reached { link, parent, links };
        let (tenths, found) = if link.left == start {
            let tenths = rate_cycle(types, links);
            if links < 2 || !self.wants((tenths, links, types)) || !self.may_remove(reached) {
                return;
            }
            (tenths, cycle(self.board, self.path_to(reached), types, tenths))
        } else {
            if !self.is_new(link.left, true) {
                return;
            }
            self.queue.push(reached);
            if !self.board.are_weakly_linked(link.left, start) {
                return;
            }
            let tenths =
                if types == LinkTypes::Places { 66 } else { 70 } + for_length(2 * links + 2);
            if !self.wants((tenths, links, types)) {
                return;
            }
            (tenths, chain(self.board, self.path_to(reached), tenths))
        };
        if let Some(found) = found {
            self.best = Some(((tenths, links, types), found));
        }
    }

    /// False if the screens show that the cycle that ends here removes nothing.
    fn may_remove(&self, end: Reached) -> bool {
        let links = self.back_from(end).map(|hop| (hop.lost, hop.left));
        self.planes.as_ref().is_none_or(|planes| planes.cycle_removes(links))
    }

    fn back_from(&self, end: Reached) -> impl Iterator<Item = Hop> {
        let back = std::iter::successors(Some(end), |reached| Some(self.queue[reached.parent]));
        back.take(end.links).map(|reached| reached.link)
    }

    fn path_to(&self, end: Reached) -> Vec<Hop> {
        let mut path: Vec<Hop> = self.back_from(end).collect();
        path.reverse();
        path
    }
}

fn rate_cycle(types: LinkTypes, links: usize) -> Tenths {
    (if types == LinkTypes::Both { 70 } else { 65 }) + for_length(2 * links)
}

fn chain(board: &PencilMarks, path: Vec<Hop>, tenths: Tenths) -> Option<Deduction> {
    let ends = [path[0].lost, path[path.len() - 1].left];
    let sees_both_ends =
        |&other: &Candidate| ends.iter().all(|&end| board.are_weakly_linked(other, end));
    let mut removals = board.seeing_all(ends[0].value, [ends[0].cell].into_iter());
    removals.extend(board.options(Choice::Cell(ends[0].cell)));
    removals.retain(sees_both_ends);
    let technique = if path.iter().all(|link| matches!(link.choice, Choice::Cell(_))) {
        Technique::XyChain
    } else if path.iter().all(|link| [link.lost.value, link.left.value] == [ends[0].value; 2]) {
        Technique::XChain
    } else {
        Technique::AlternatingInferenceChain
    };
    if ends[0] == ends[1] {
        let reason = move |words: &Words| links::tell_contradiction(words, &spell_out(&path));
        return Some(Deduction::new(technique, tenths, Effect::Place(ends[0]), reason));
    }
    Deduction::removing(technique, tenths, removals, move |words| {
        links::tell_chain(words, &spell_out(&path))
    })
}

/// A value leaves the cells outside the cycle that see it both ways round.
fn cycle(
    board: &PencilMarks,
    path: Vec<Hop>,
    types: LinkTypes,
    tenths: Tenths,
) -> Option<Deduction> {
    let mut removals = Vec::new();
    for one in &path {
        for other in path.iter().filter(|other| other.lost.value == one.left.value) {
            removals.extend(
                board.seeing_all(one.left.value, [one.left.cell, other.lost.cell].into_iter()),
            );
        }
    }
    removals.retain(|gone| {
        path.iter().all(|link| gone.cell != link.left.cell && gone.cell != link.lost.cell)
    });
    let technique = match types {
        LinkTypes::Places => Technique::XCycle,
        LinkTypes::Cells => Technique::XyCycle,
        LinkTypes::Both => Technique::ContinuousLoop,
    };
    Deduction::removing(technique, tenths, removals, move |words| {
        links::tell_loop(words, &spell_out(&path))
    })
}

fn spell_out(path: &[Hop]) -> Vec<StrongLink> {
    path.iter().map(|hop| StrongLink::new(hop.lost, hop.left, hop.choice)).collect()
}
