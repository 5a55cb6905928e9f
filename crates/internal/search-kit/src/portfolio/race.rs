//! A deterministic parallel portfolio: the same engine wins on any number of threads.
//!
//! The work is cut into *turns* in a fixed order: some stretches of the one complete engine, a
//! fresh attempt by an incomplete one, more stretches, the next attempt, and so on. The answer is
//! that of the first turn in this order to have one. One thread simply takes the turns as they
//! come. Several each take the earliest turn that is free, drop a turn as soon as an earlier one
//! has answered, and finish only when every turn before the answer is over.
//!
//! The complete engine works by cube and conquer. Its search is split into a few independent
//! [`cubes`](super::cubes), and whenever one is refuted another is split.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use grid_core::{Budget, Stop};

use super::cubes::{Cubes, Next};
use crate::on_threads;

/// Steps between looks at whether a turn has been overtaken: about a millisecond.
const SLICE: u64 = 100_000;

/// The steps of a stretch of proving. Fewer leave threads idle for less time when cubes are
/// refuted; more spend less on splitting and on filling caches.
pub const STRETCH_STEPS: u64 = 400_000;

/// The engines that take turns in a [`race`].
pub trait Portfolio: Sync {
    /// The complete engine at work on a part of the search.
    type Cube: Send;
    /// What settles the race, short of refuting every cube.
    type Output: Send;

    /// The most cubes that are open at once, and so the most threads that a proof can use.
    fn width(&self) -> usize;

    /// Goes on with a cube for about so many steps.
    fn prove(
        &self,
        cube: &mut Self::Cube,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Progress<Self::Output>, Stop>;

    /// Moves a part of a cube into a new one, if it can be divided.
    fn split(&self, cube: &mut Self::Cube) -> Option<Self::Cube>;

    /// The turns of a round. By default the first is a proof without end.
    fn round(&self, _round: u64) -> Round {
        Round { stretches: u64::MAX, attempt_steps: 0 }
    }

    /// Makes the attempt of a round.
    fn attempt(&self, _round: u64, _turn: &mut Turn) -> Option<Result<Self::Output, Stop>> {
        None
    }
}

/// Where some work has left a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress<T> {
    /// There is more to search.
    Open,
    /// There is nothing more in it.
    Refuted,
    /// It settles the race.
    Answered(T),
}

/// Some stretches of proving, and then an attempt.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// How many stretches there are, each of [`STRETCH_STEPS`].
    pub stretches: u64,
    /// The length of the attempt.
    pub attempt_steps: u64,
}

/// One engine's share of the work.
pub struct Turn<'a, 'b> {
    /// The budget as it would stand if one thread had taken every earlier turn.
    budget: Budget<'b>,
    end: u64,
    /// The steps of all earlier turns.
    offset: u64,
    first_answer: &'a AtomicU64,
}

impl Turn<'_, '_> {
    /// Has `search` do slices of work until it answers or the turn is over.
    pub fn run<T>(&mut self, mut search: impl FnMut(u64, &mut Budget) -> Option<T>) -> Option<T> {
        while self.budget.spent() < self.end
            && self.offset < self.first_answer.load(Ordering::Relaxed)
        {
            let slice = SLICE.min(self.end - self.budget.spent());
            if let Some(answer) = search(slice, &mut self.budget) {
                return Some(answer);
            }
        }
        None
    }
}

/// Runs turns on up to `threads` threads until one answers. `None` if all of `whole` is refuted.
pub fn race<P: Portfolio>(
    portfolio: &P,
    whole: P::Cube,
    threads: usize,
    budget: &mut Budget,
) -> Result<Option<P::Output>, Stop> {
    let first = Span::of_round(portfolio, 0, 0);
    let cubes = Cubes::new(whole, portfolio.width());
    let race = Race {
        portfolio,
        threads,
        budget: budget.clone(),
        state: Mutex::new(State { cubes, proving: first, attempting: first, answer: None }),
        turn_ended: Condvar::new(),
        first_answer: AtomicU64::new(u64::MAX),
    };
    on_threads(threads, |_| while race.take_turn() {});
    let (answer, spent) = race.state().answer.take().expect("turns go on until one answers");
    *budget = spent;
    answer
}

/// What is left of a round, as offsets in steps from the start of the race.
#[derive(Clone, Copy)]
struct Span {
    round: u64,
    stretch: u64,
    attempt: u64,
    end: u64,
}

impl Span {
    fn of_round(portfolio: &impl Portfolio, round: u64, start: u64) -> Self {
        let Round { stretches, attempt_steps } = portfolio.round(round);
        let attempt = start.saturating_add(stretches.max(1).saturating_mul(STRETCH_STEPS));
        Self { round, stretch: start, attempt, end: attempt.saturating_add(attempt_steps) }
    }

    fn following(self, portfolio: &impl Portfolio) -> Self {
        Self::of_round(portfolio, self.round + 1, self.end)
    }
}

type Answer<P> = Result<Option<<P as Portfolio>::Output>, Stop>;

struct State<'b, P: Portfolio> {
    cubes: Cubes<P::Cube>,
    /// The rounds of the first stretch and of the first attempt that nobody has taken.
    proving: Span,
    attempting: Span,
    answer: Option<(Answer<P>, Budget<'b>)>,
}

struct Race<'a, 'b, P: Portfolio> {
    portfolio: &'a P,
    threads: usize,
    budget: Budget<'b>,
    state: Mutex<State<'b, P>>,
    turn_ended: Condvar,
    /// The offset of the earliest turn that has answered.
    first_answer: AtomicU64,
}

impl<'b, P: Portfolio> Race<'_, 'b, P> {
    fn state(&self) -> MutexGuard<'_, State<'b, P>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the earliest free turn, or waits for one; false if no free turn can still matter.
    fn take_turn(&self) -> bool {
        let mut state = self.state();
        let (proving, attempting) = (state.proving, state.attempting);
        if proving.stretch.min(attempting.attempt) >= self.first_answer.load(Ordering::Relaxed) {
            return false;
        }
        let is_stretch_first = proving.stretch < attempting.attempt;
        let next = if is_stretch_first { state.cubes.start_stretch() } else { Next::Blocked };
        // An attempt far ahead of the proof is likely to be wasted.
        let is_attempt_near = attempting.attempt < u64::MAX
            && attempting.round + 1 < proving.round + self.threads as u64;
        match next {
            Next::Stretch { cube, slot, may_split } => {
                state.proving.stretch += STRETCH_STEPS;
                if state.proving.stretch == proving.attempt {
                    state.proving = proving.following(self.portfolio);
                }
                drop(state);
                let left = self.prove(cube, may_split, proving.stretch);
                self.state().cubes.end_stretch(slot, left);
                self.turn_ended.notify_all();
            }
            Next::Refuted => {
                drop(state);
                self.play(proving.stretch, proving.stretch, |_| Some(Ok(None)));
            }
            Next::Blocked if is_attempt_near || !is_stretch_first => {
                state.attempting = attempting.following(self.portfolio);
                drop(state);
                self.play(attempting.attempt, attempting.end, |turn| {
                    Some(self.portfolio.attempt(attempting.round, turn)?.map(Some))
                });
            }
            Next::Blocked => drop(self.turn_ended.wait(state)),
        }
        true
    }

    /// Gives a cube a stretch, and returns the cubes that are open after it.
    fn prove(&self, mut cube: P::Cube, may_split: bool, offset: u64) -> Vec<P::Cube> {
        let (mut is_refuted, mut other) = (false, None);
        self.play(offset, offset + STRETCH_STEPS, |turn| {
            let ending =
                turn.run(|steps, budget| match self.portfolio.prove(&mut cube, steps, budget) {
                    Ok(Progress::Open) => None,
                    Ok(Progress::Refuted) => Some(None),
                    Ok(Progress::Answered(output)) => Some(Some(Ok(Some(output)))),
                    Err(stop) => Some(Some(Err(stop))),
                });
            is_refuted = matches!(ending, Some(None));
            if may_split && ending.is_none() {
                other = self.portfolio.split(&mut cube);
            }
            ending.flatten()
        });
        (!is_refuted).then_some(cube).into_iter().chain(other).collect()
    }

    /// Runs the turn between these offsets, and keeps its answer if that is the earliest.
    fn play(&self, offset: u64, end: u64, engine: impl FnOnce(&mut Turn) -> Option<Answer<P>>) {
        let mut turn = Turn {
            budget: self.budget.clone(),
            end: self.budget.spent().saturating_add(end),
            offset,
            first_answer: &self.first_answer,
        };
        let answer = match turn.budget.spend(offset) {
            Ok(()) => engine(&mut turn),
            Err(stop) => Some(Err(stop)),
        };
        if let Some(answer) = answer {
            let mut state = self.state();
            if self.first_answer.fetch_min(offset, Ordering::Relaxed) > offset {
                state.answer = Some((answer, turn.budget));
            }
        }
    }
}
