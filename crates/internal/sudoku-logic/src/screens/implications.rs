//! Breadth-first search along weak and strong links, from many suppositions at once.
//!
//! Each supposition has one bit, its *lane*, in the sets that are kept for every candidate. The
//! search tells how long the shortest argument is and where it starts, but keeps no paths.

use crate::bits::{first, is_pair};
use crate::marks::{Candidate, Choice, PencilMarks};

/// A set of suppositions.
type Lanes = u128;

const LANES: usize = Lanes::BITS as usize;

/// The candidates of a board, numbered in reading order, and the strong links between them.
struct Graph<'a> {
    board: &'a PencilMarks<'a>,
    candidates: Vec<Candidate>,
    /// The number of each candidate, by its index on the board.
    numbers: Vec<u16>,
    strong_links: Vec<[u16; 2]>,
}

/// What the suppositions lead to within some number of strong links.
struct Search<'a> {
    graph: &'a Graph<'a>,
    /// For each candidate, the lanes in which it is true, is false, and has just become true.
    holds: Vec<Lanes>,
    fails: Vec<Lanes>,
    fresh: Vec<Lanes>,
    /// For each choice, the lanes in which it has a true option, and in which it has two.
    taken: Vec<[Lanes; 2]>,
}

impl<'a> Graph<'a> {
    fn new(board: &'a PencilMarks<'a>) -> Self {
        let mut candidates = Vec::with_capacity(2 * LANES);
        let mut numbers = vec![0; board.index_count()];
        board.candidates().for_each(|candidate| {
            numbers[board.index(candidate)] = candidates.len() as u16;
            candidates.push(candidate);
        });
        let mut strong_links = Vec::with_capacity(LANES);
        board.choices().for_each(|choice| {
            let options = board.option_mask(choice);
            if is_pair(options) {
                let ends = [first(options), options.ilog2() as usize];
                strong_links.push(ends.map(|end| numbers[board.index(board.option(choice, end))]));
            }
        });
        Self { board, candidates, numbers, strong_links }
    }

    fn number(&self, candidate: Candidate) -> usize {
        self.numbers[self.board.index(candidate)].into()
    }

    /// Gives `visit` a number for each choice that has this option.
    #[inline(always)]
    fn for_choices(&self, Candidate { cell, value }: Candidate, mut visit: impl FnMut(usize)) {
        let geometry = self.board.geometry;
        visit(cell);
        for house in geometry.houses_of(cell) {
            visit(geometry.cells().len() + house * geometry.side() + value);
        }
    }

    /// Supposes of each of these candidates the opposite of what the solution has.
    fn suppose(&self, numbers: &[usize], is_true: &impl Fn(Candidate) -> bool) -> Search<'_> {
        let (geometry, none) = (self.board.geometry, vec![0; self.candidates.len()]);
        let taken = vec![[0; 2]; geometry.cells().len() + geometry.count() * geometry.side()];
        let mut search =
            Search { graph: self, holds: none.clone(), fails: none.clone(), fresh: none, taken };
        for (lane, &number) in numbers.iter().enumerate() {
            let is_true = is_true(self.candidates[number]);
            (if is_true { &mut search.fails } else { &mut search.fresh })[number] = 1 << lane;
        }
        search.follow_weak_links();
        search
    }
}

impl Search<'_> {
    /// Goes one strong link further, unless that leads nowhere new.
    fn advance(&mut self) -> bool {
        let mut moved = 0;
        for link in &self.graph.strong_links {
            let [one, other] = link.map(usize::from);
            for (lost, left) in [(one, other), (other, one)] {
                let fresh = self.fails[lost] & !self.holds[left];
                self.fresh[left] |= fresh;
                moved |= fresh;
            }
        }
        if moved != 0 {
            self.follow_weak_links();
        }
        moved != 0
    }

    fn follow_weak_links(&mut self) {
        let (graph, taken) = (self.graph, &mut self.taken[..]);
        for ((&candidate, fresh), holds) in
            graph.candidates.iter().zip(&mut self.fresh).zip(&mut self.holds)
        {
            let fresh = std::mem::take(fresh);
            *holds |= fresh;
            graph.for_choices(candidate, |choice| {
                let [once, twice] = taken[choice];
                taken[choice] = [once | fresh, twice | once & fresh];
            });
        }
        for ((&candidate, fails), holds) in
            graph.candidates.iter().zip(&mut self.fails).zip(&self.holds)
        {
            let (mut once, mut twice) = (0, 0);
            graph.for_choices(candidate, |choice| {
                (once, twice) = (once | taken[choice][0], twice | taken[choice][1]);
            });
            *fails |= twice | once & !holds;
        }
    }
}

/// The fewest strong links in a chain, and the false candidates from which a chain or a useful
/// cycle of that length may start.
///
/// A cycle removes only what a chain of as many links refutes. Supposing that makes each start of
/// the cycle true one way round and false the other, with those links between the two ways.
pub(crate) fn shortest_chains(
    board: &PencilMarks,
    is_true: &impl Fn(Candidate) -> bool,
) -> (usize, Vec<Candidate>) {
    let graph = Graph::new(board);
    let is_false = |&number: &usize| !is_true(graph.candidates[number]);
    let all: Vec<usize> = (0..graph.candidates.len()).filter(is_false).collect();
    let (mut fewest, mut starts) = (usize::MAX, Vec::new());
    for supposed in all.chunks(LANES) {
        let (mut search, mut links) = (graph.suppose(supposed, is_true), 0);
        let mut levels = vec![[search.holds.clone(), search.fails.clone()]];
        while links < fewest && search.advance() {
            links += 1;
            levels.push([search.holds.clone(), search.fails.clone()]);
            let (mut refuted, mut lane): (Lanes, Lanes) = (0, 1);
            for &number in supposed {
                (refuted, lane) = (refuted | search.fails[number] & lane, lane << 1);
            }
            if refuted != 0 {
                if std::mem::replace(&mut fewest, links) > links {
                    starts.clear();
                }
                let ways = levels.iter().zip(levels.iter().rev());
                let is_start = |&&it: &&usize| {
                    ways.clone()
                        .fold(0, |all, ([holds, _], [_, fails])| all | holds[it] & fails[it])
                        != 0
                };
                starts.extend(all.iter().filter(is_start).map(|&it| graph.candidates[it]));
            }
        }
    }
    starts.sort_unstable();
    starts.dedup();
    (fewest, starts)
}

/// A lower bound on the statements in a static forcing chain, and the choices that may reach it.
///
/// Every option of a choice leads to a fact if denying that fact leaves the choice no option.
pub(crate) fn shortest_splits(
    board: &PencilMarks,
    is_true: &impl Fn(Candidate) -> bool,
) -> (u32, Vec<Choice>) {
    let graph = Graph::new(board);
    let (choices, count): (Vec<Choice>, _) = (board.choices().collect(), graph.candidates.len());
    let (mut bounds, mut fewest) = (vec![u32::MAX; choices.len()], u32::MAX);
    for supposed in (0..count).collect::<Vec<_>>().chunks(LANES) {
        let mut search = graph.suppose(supposed, is_true);
        let mut levels = search.fails.clone();
        while 2 * (levels.len() / count) < fewest as usize && search.advance() {
            levels.extend(&search.fails);
        }
        for (&choice, bound) in choices.iter().zip(&mut bounds) {
            let options = board.options(choice).map(|option| graph.number(option));
            let mut emptied = options.clone().fold(Lanes::MAX, |all, it| all & search.fails[it]);
            while emptied != 0 {
                let lane = emptied.trailing_zeros() as usize;
                let own = emptied & emptied.wrapping_neg();
                let ends = 2 - u32::from(is_true(graph.candidates[supposed[lane]]));
                let statements = |option: usize| {
                    let levels = levels[option..].iter().step_by(count);
                    2 * levels.take_while(|&fails| fails & own == 0).count() as u32 + ends
                };
                *bound = options.clone().map(statements).sum::<u32>().min(*bound);
                emptied ^= own;
            }
            fewest = fewest.min(*bound);
        }
    }
    let best = choices.into_iter().zip(bounds).filter(|it| it.1 == fewest && fewest != u32::MAX);
    (fewest, best.map(|(choice, _)| choice).collect())
}
