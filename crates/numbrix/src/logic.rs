//! Solving as a person does: one number at a time, by the easiest deduction that there is.
//!
//! The simple techniques are all ways of seeing that a number or a spot has one candidate left,
//! so [`candidates`] finds such *singles*, and this module only asks how easy each is to see. When
//! there are none, it tries the few candidates of one subject in turn and follows the singles to a
//! contradiction. The solution tells it which candidates are worth refuting, and is never a reason.

mod candidates;
mod refute;
mod steps;
mod technique;
mod wording;

use grid_core::{Budget, Grade, Marks, Stop};

use crate::Moves;
use crate::map::{EMPTY, Map, WALL};
use candidates::{Candidate, Candidates, Subject};
use refute::{Refutation, refute};
pub use technique::{Rating, Step, Technique};

/// The most forced numbers after a wrong choice, in a short case split and in a long one.
const SHORT_CHAIN: usize = 4;
const LONG_CHAIN: usize = 20;
/// Long chains are costly to follow, so each length waits until the one before has failed.
const CHAINS: [usize; 3] = [0, SHORT_CHAIN, LONG_CHAIN];
/// The most choices in a case split. More would be too many cases for a hint to list.
const MAX_CHOICES: usize = 3;

/// One number, and the reason for it.
pub(crate) struct Deduction {
    technique: Technique,
    /// The rating, in tenths.
    tenths: u16,
    candidate: Candidate,
    reason: Reason,
}

enum Reason {
    /// The spots of the written numbers that force it.
    Beside(Vec<usize>),
    /// The spot of the number beside a dead end, and the other way in.
    Passage([usize; 2]),
    /// Every other candidate of the subject fails.
    Cases(Subject, Vec<Refutation>),
    /// There is nothing more to point at.
    Plain,
}

pub(crate) struct Reasoner<'a> {
    candidates: Candidates<'a>,
    solution: &'a [u16],
    missing: usize,
    /// The longest chain that a case split has needed so far.
    longest_chain: usize,
    /// Where the last case split was found, and so where the search for the next begins.
    cursor: usize,
    /// Whether pencil marks have ruled out more than counting steps does.
    is_marked: bool,
}

impl<'a> Reasoner<'a> {
    /// A reasoner for a map of which `solution` is a solution.
    pub(crate) fn new(
        map: &'a Map,
        solution: &'a [u16],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let missing = map.gaps.iter().map(|gap| gap.size).sum();
        Ok(Self {
            candidates: Candidates::new(map, budget)?,
            solution,
            missing,
            longest_chain: 0,
            cursor: 0,
            is_marked: false,
        })
    }

    /// The same reasoner without the candidates that `marks` leave out.
    pub(crate) fn keeping_to(mut self, marks: &Marks, budget: &mut Budget) -> Result<Self, Stop> {
        self.is_marked = self.candidates.keep_to(marks, budget)?;
        Ok(self)
    }

    /// How many numbers are still to be written.
    pub(crate) fn missing(&self) -> usize {
        self.missing - self.candidates.written.len()
    }

    pub(crate) fn is_written(&self, number: usize) -> bool {
        self.candidates.place(number).is_some()
    }

    /// Writes a number where the solution has it.
    pub(crate) fn reveal(&mut self, number: usize, budget: &mut Budget) -> Result<(), Stop> {
        if !self.is_written(number) {
            self.candidates.write((number, self.solution[number - 1].into()), budget)?;
            self.candidates.commit();
        }
        Ok(())
    }

    pub(crate) fn apply(&mut self, deduction: &Deduction, budget: &mut Budget) -> Result<(), Stop> {
        debug_assert!(self.is_right(deduction.candidate));
        self.reveal(deduction.candidate.0, budget)
    }

    /// The easiest deduction, or a case split no harder than an earlier one; `None` if the board
    /// is full. The solution must be the only one.
    pub(crate) fn easiest(&mut self, budget: &mut Budget) -> Result<Option<Deduction>, Stop> {
        if let Some(single) = self.single(Technique::Bridge, budget)? {
            return Ok(Some(single));
        }
        for longest in CHAINS {
            if let Some(split) = self.split(self.longest_chain, longest, budget)? {
                return Ok(Some(split));
            }
        }
        let missing = (1..=self.solution.len()).filter(|&number| !self.is_written(number));
        let tightest = missing.min_by_key(|&number| self.candidates.size(Subject::Number(number)));
        Ok(tightest.map(|number| {
            let candidate = (number, self.solution[number - 1].into());
            Deduction::new(Technique::TrialAndError, candidate, Reason::Plain)
        }))
    }

    /// Makes deductions up to a grade until `is_done` or there are none. Unlike
    /// [`easiest`](Self::easiest), this proves that every solution has the numbers it writes.
    pub(crate) fn advance(
        &mut self,
        grade: Grade,
        is_done: impl Fn(&Self) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (enough, splits) = match grade {
            Grade::Easy => (Technique::StraightLine, 0),
            Grade::Medium => (Technique::OnlyPlace, 0),
            Grade::Hard => (Technique::OnlyNumber, 1),
            Grade::Expert => (Technique::OnlyNumber, 2),
            _ => (Technique::OnlyNumber, 3),
        };
        while !is_done(self) {
            let mut next = self.single(enough, budget)?.filter(|single| single.technique <= enough);
            for &chain in &CHAINS[..splits] {
                if next.is_none() {
                    next = self.split(chain, chain, budget)?;
                }
            }
            let Some(deduction) = next else { return Ok(false) };
            self.apply(&deduction, budget)?;
        }
        Ok(true)
    }

    /// The rating of the hardest step on the easiest way to the end.
    pub(crate) fn rating(mut self, budget: &mut Budget) -> Result<Rating, Stop> {
        let mut hardest = (0, None);
        while let Some(deduction) = self.easiest(budget)? {
            hardest = hardest.max((deduction.tenths, Some(deduction.technique)));
            self.apply(&deduction, budget)?;
        }
        let (tenths, technique) = hardest;
        Ok(Rating::new(tenths, technique.map_or(Grade::Easy, Technique::grade), technique))
    }

    fn is_right(&self, (number, spot): Candidate) -> bool {
        usize::from(self.solution[number - 1]) == spot
    }

    /// The newest single that is `easy_enough`, or else the easiest.
    fn single(
        &mut self,
        easy_enough: Technique,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        let mut best: Option<Deduction> = None;
        for index in (0..self.candidates.singles.len()).rev() {
            let subject = self.candidates.singles[index];
            let Some(candidate) =
                self.candidates.of(subject).next().filter(|_| self.candidates.is_open(subject))
            else {
                self.candidates.singles.remove(index);
                continue;
            };
            budget.spend(8)?;
            let single = self.classify(subject, candidate);
            if single.technique <= easy_enough {
                return Ok(Some(single));
            }
            best = best.filter(|best| best.technique <= single.technique).or(Some(single));
        }
        Ok(best)
    }

    /// The easiest way to see that a subject has only this candidate.
    fn classify(&self, subject: Subject, candidate: Candidate) -> Deduction {
        let (technique, reason) = match subject {
            Subject::Number(_) => self.classify_number(candidate),
            Subject::Spot(_) => match self.passage(candidate) {
                Some(ways) => (Technique::DeadEnd, Reason::Passage(ways)),
                None => (Technique::OnlyNumber, Reason::Plain),
            },
        };
        Deduction::new(technique, candidate, reason)
    }

    fn classify_number(&self, (number, _): Candidate) -> (Technique, Reason) {
        let Candidates { map, tiles, .. } = &self.candidates;
        let empty_around = |spot| map.around(spot).filter(|&next| tiles[next] == EMPTY);
        let beside = [number - 1, number + 1].map(|other| self.candidates.place(other));
        if let [Some(from), Some(to)] = beside
            && empty_around(from).filter(|&next| map.distance(next, to) == 1).count() == 1
        {
            return (Technique::Bridge, Reason::Beside(vec![from, to]));
        }
        if let Some(from) =
            beside.into_iter().flatten().find(|&from| empty_around(from).count() == 1)
        {
            return (Technique::OnlyWay, Reason::Beside(vec![from]));
        }
        let below = (1..number).rev().find_map(|other| self.candidates.place(other));
        let above = (number..=map.length).find_map(|other| self.candidates.place(other));
        let is_straight = below.zip(above).is_some_and(|(from, to)| {
            let (one, other) = (map.position(from), map.position(to));
            let spans = [one.row().abs_diff(other.row()), one.column().abs_diff(other.column())];
            let steps = usize::from(tiles[to] - tiles[from]);
            match map.moves {
                Moves::Orthogonal => spans == [steps, 0] || spans == [0, steps],
                Moves::King => spans == [steps, steps],
            }
        });
        let technique = if is_straight { Technique::StraightLine } else { Technique::OnlyPlace };
        (technique, Reason::Beside(below.into_iter().chain(above).collect()))
    }

    /// The only two ways through a spot, if the first is a number that lacks only this neighbour.
    fn passage(&self, (number, spot): Candidate) -> Option<[usize; 2]> {
        let Candidates { map, tiles, .. } = &self.candidates;
        let lacking = |spot: usize| {
            let beside = [tiles[spot] - 1, tiles[spot] + 1].map(usize::from).into_iter();
            beside.filter(|&other| (1..=map.length).contains(&other) && !self.is_written(other))
        };
        let is_way = |&next: &usize| match tiles[next] {
            EMPTY => true,
            WALL => false,
            _ => lacking(next).next().is_some(),
        };
        let mut ways = map.around(spot).filter(is_way);
        let (Some(one), Some(other), None) = (ways.next(), ways.next(), ways.next()) else {
            return None;
        };
        let leads_here =
            |&[from, _]: &[usize; 2]| tiles[from] != EMPTY && lacking(from).eq([number]);
        [[one, other], [other, one]].into_iter().find(leads_here)
    }

    /// The first case split whose chains have at most `short_enough` forced numbers, or else the
    /// shortest that has at most `longest`.
    fn split(
        &mut self,
        short_enough: usize,
        mut longest: usize,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        let has_few = |&subject: &Subject| self.candidates.size(subject) <= MAX_CHOICES;
        let subjects: Vec<_> = self.candidates.subjects().filter(has_few).collect();
        budget.spend(self.solution.len() as u64 / 2)?;
        let mut best = None;
        for index in (self.cursor..).take(subjects.len()).map(|index| index % subjects.len()) {
            let Some((chain, split)) = self.cases(subjects[index], longest, budget)? else {
                continue;
            };
            best = Some((index, chain, split));
            if chain <= short_enough {
                break;
            }
            longest = chain - 1;
        }
        Ok(best.map(|(index, chain, split)| {
            (self.cursor, self.longest_chain) = (index, self.longest_chain.max(chain));
            split
        }))
    }

    /// The case split on one subject, after its longest chain, unless that is over `longest`.
    fn cases(
        &mut self,
        subject: Subject,
        longest: usize,
        budget: &mut Budget,
    ) -> Result<Option<(usize, Deduction)>, Stop> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            self.candidates.of(subject).partition(|&candidate| self.is_right(candidate));
        let refutations = wrong
            .into_iter()
            .map(|candidate| refute(&mut self.candidates, candidate, longest, budget).transpose());
        let cases = refutations.collect::<Option<Result<Vec<_>, _>>>().transpose()?;
        Ok(cases.map(|cases| {
            let chain = cases.iter().map(|case| case.chain.len() - 1).max().unwrap_or(0);
            let (technique, extra) = match chain {
                0 => (Technique::LookAhead, 0),
                1..=SHORT_CHAIN => (Technique::ShortCaseSplit, 4 * (chain - 1)),
                _ => (Technique::LongCaseSplit, chain - SHORT_CHAIN - 1),
            };
            let (tenths, reason) =
                (technique.tenths() + extra as u16, Reason::Cases(subject, cases));
            (chain, Deduction { technique, tenths, candidate: right[0], reason })
        }))
    }
}

impl Deduction {
    fn new(technique: Technique, candidate: Candidate, reason: Reason) -> Self {
        Self { technique, tenths: technique.tenths(), candidate, reason }
    }
}
