//! Chains and cycles of either-or choices.
//!
//! If a candidate is true its rivals are false, and if one of the two options of a choice is false
//! the other is true. A breadth-first search follows those two rules in turn from a false
//! candidate. Arriving at a rival of the start gives a *chain*, one of whose ends is true.
//! Arriving at the start itself gives a *cycle*, in which every second candidate is true, one way
//! round or the other.

use crate::Technique;
use crate::bits::{Mask, bit, first, is_pair, members};
use crate::board::{Board, Candidate, Choice};
use crate::deduction::{Deduction, Effect};
use crate::scale::{Tenths, for_length};
use crate::search::{Found, Search};
use crate::techniques::inference::tell_last;
use crate::words::{Words, all_of};

/// Which choices a chain may use. Keeping to one sort makes it easier to find.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sort {
    Places,
    Cells,
    Both,
}

/// Chains are compared by their rating, then their number of turns, then their sort.
type Rank = (Tenths, usize, Sort);

/// One choice along a chain: `lost` is false, so `left` is true.
#[derive(Clone, Copy)]
struct Turn {
    lost: Candidate,
    left: Candidate,
    choice: Choice,
}

/// A true candidate that the search has reached, and the way to it.
#[derive(Clone, Copy)]
struct Reached {
    turn: Turn,
    parent: usize,
    turns: usize,
}

struct Finder<'a> {
    board: &'a Board<'a>,
    /// For each cell, the values that take part in a choice of two.
    two_way: Vec<Mask>,
    queue: Vec<Reached>,
    /// For each candidate, the last search that had it true, and the last that had it false.
    visits: Vec<[u32; 2]>,
    searches: u32,
    best: Option<(Rank, Deduction)>,
}

/// The easiest chain or cycle.
pub(crate) fn find(board: &Board, search: &mut Search) -> Found {
    let mut two_way = vec![0; board.geometry.cells().len()];
    for choice in board.choices().filter(|&choice| board.options(choice).count() == 2) {
        board.options(choice).for_each(|option| two_way[option.cell] |= bit(option.value));
    }
    let visits = vec![[0; 2]; board.index_count()];
    let mut finder = Finder { board, two_way, queue: Vec::new(), visits, searches: 0, best: None };
    for sort in [Sort::Both, Sort::Cells, Sort::Places] {
        for start in board.candidates() {
            if !search.is_true(start) && (sort != Sort::Cells || is_pair(board.values(start.cell)))
            {
                finder.search_from(start, sort);
                search.spend(8 * finder.queue.len())?;
            }
        }
        if finder.best.is_none() {
            break;
        }
    }
    Ok(finder.best.map(|(_, deduction)| deduction))
}

impl Finder<'_> {
    fn search_from(&mut self, start: Candidate, sort: Sort) {
        let (board, geometry) = (self.board, self.board.geometry);
        self.searches += 1;
        self.is_new(start, true);
        let turn = Turn { lost: start, left: start, choice: Choice::Cell(start.cell) };
        self.queue.clear();
        self.queue.push(Reached { turn, parent: 0, turns: 0 });
        let (mut next, mut hopeful_turns) = (0, 0);
        while let Some(&Reached {
            turn: Turn { left: Candidate { cell, value }, .. }, turns, ..
        }) = self.queue.get(next)
        {
            if turns == hopeful_turns {
                hopeful_turns += 1;
                if !self.wants((rate_cycle(sort, hopeful_turns), hopeful_turns, sort)) {
                    return;
                }
            }
            if sort == Sort::Both {
                for value in members(self.two_way[cell] & !bit(value)) {
                    self.lose(Candidate { cell, value }, next, sort);
                }
            }
            for (house, place) in geometry.memberships(cell) {
                for cell in geometry.cells_at(house, board.places(house, value) & !bit(place)) {
                    if self.two_way[cell] & bit(value) != 0 {
                        self.lose(Candidate { cell, value }, next, sort);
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
    fn lose(&mut self, lost: Candidate, parent: usize, sort: Sort) {
        let (board, Candidate { cell, value }) = (self.board, lost);
        // The start's own rivals come up again at the far end of a cycle.
        let closes = parent != 0 && board.are_rivals(lost, self.queue[0].turn.left);
        if !self.is_new(lost, false) && !closes {
            return;
        }
        if sort != Sort::Places && is_pair(board.values(cell)) {
            let left = Candidate { cell, value: first(board.values(cell) & !bit(value)) };
            self.take(Turn { lost, left, choice: Choice::Cell(cell) }, parent, sort);
        }
        for (house, place) in board.geometry.memberships(cell) {
            let places = board.places(house, value);
            if sort != Sort::Cells && is_pair(places) {
                let cell = board.geometry.cell_at(house, first(places & !bit(place)));
                let choice = Choice::Place { house, value };
                self.take(Turn { lost, left: Candidate { cell, value }, choice }, parent, sort);
            }
        }
    }

    fn take(&mut self, turn: Turn, parent: usize, sort: Sort) {
        let (start, turns) = (self.queue[0].turn.left, self.queue[parent].turns + 1);
        let reached = Reached { turn, parent, turns };
        let (tenths, found) = if turn.left == start {
            let tenths = rate_cycle(sort, turns);
            if turns < 2 || !self.wants((tenths, turns, sort)) {
                return;
            }
            (tenths, cycle(self.board, self.way_to(reached), sort, tenths))
        } else {
            if !self.is_new(turn.left, true) {
                return;
            }
            self.queue.push(reached);
            if !self.board.are_rivals(turn.left, start) {
                return;
            }
            let tenths = if sort == Sort::Places { 66 } else { 70 } + for_length(2 * turns + 2);
            if !self.wants((tenths, turns, sort)) {
                return;
            }
            (tenths, chain(self.board, self.way_to(reached), tenths))
        };
        if let Some(found) = found {
            self.best = Some(((tenths, turns, sort), found));
        }
    }

    fn way_to(&self, end: Reached) -> Vec<Turn> {
        let back = std::iter::successors(Some(end), |reached| Some(self.queue[reached.parent]));
        let mut way: Vec<Turn> = back.take(end.turns).map(|reached| reached.turn).collect();
        way.reverse();
        way
    }
}

fn rate_cycle(sort: Sort, turns: usize) -> Tenths {
    (if sort == Sort::Both { 70 } else { 65 }) + for_length(2 * turns)
}

fn chain(board: &Board, way: Vec<Turn>, tenths: Tenths) -> Option<Deduction> {
    let ends = [way[0].lost, way[way.len() - 1].left];
    let doomed = |&other: &Candidate| ends.iter().all(|&end| board.are_rivals(other, end));
    let mut removals = board.seeing_all(ends[0].value, [ends[0].cell].into_iter());
    removals.extend(board.options(Choice::Cell(ends[0].cell)));
    removals.retain(doomed);
    let technique = if way.iter().all(|turn| matches!(turn.choice, Choice::Cell(_))) {
        Technique::XyChain
    } else if way.iter().all(|turn| [turn.lost.value, turn.left.value] == [ends[0].value; 2]) {
        Technique::XChain
    } else {
        Technique::AlternatingInferenceChain
    };
    if ends[0] == ends[1] {
        let reason =
            move |words: &Words| format!("{}. That contradicts itself, so", tell(words, &way));
        return Some(Deduction::new(technique, tenths, Effect::Place(ends[0]), reason));
    }
    Deduction::removing(technique, tenths, removals, move |words| {
        let [one, other] = ends.map(|end| words.is(end));
        format!("{}. So {one} or {other}. Either way,", tell(words, &way))
    })
}

/// A value leaves the cells outside the cycle that see it both ways round.
fn cycle(board: &Board, way: Vec<Turn>, sort: Sort, tenths: Tenths) -> Option<Deduction> {
    let mut removals = Vec::new();
    for one in &way {
        for other in way.iter().filter(|other| other.lost.value == one.left.value) {
            removals.extend(
                board.seeing_all(one.left.value, [one.left.cell, other.lost.cell].into_iter()),
            );
        }
    }
    removals.retain(|gone| {
        way.iter().all(|turn| gone.cell != turn.left.cell && gone.cell != turn.lost.cell)
    });
    let technique = match sort {
        Sort::Places => Technique::XCycle,
        Sort::Cells => Technique::XyCycle,
        Sort::Both => Technique::ContinuousLoop,
    };
    Deduction::removing(technique, tenths, removals, move |words| {
        let backwards = all_of(way[1..].iter().rev().map(|turn| words.is(turn.lost)));
        let (forwards, start) = (tell(words, &way), words.is(way[0].lost));
        format!("{forwards}. If {start}, the same loop runs backwards: {backwards}. Either way,")
    })
}

fn tell(words: &Words, way: &[Turn]) -> String {
    words.mark(way.iter().map(|turn| turn.lost.cell));
    let steps = all_of(way.iter().map(|turn| tell_last(words, turn.left, turn.choice)));
    format!("If {}, then {steps}", words.is_not(way[0].lost))
}
