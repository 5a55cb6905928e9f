//! A deterministic parallel portfolio: the same engine wins on any number of threads.
//!
//! The work is cut into *turns* in a fixed order: a stretch of the one complete engine, a
//! fresh attempt by an incomplete one, the next stretch, the next attempt, and so on. The
//! answer is that of the first turn in this order to have one. One thread simply takes the turns
//! as they come. Several each take the earliest turn that is free, drop a turn as soon as an
//! earlier one has answered, and finish only when every turn before the answer is over.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use grid_core::{Budget, Stop};

use crate::on_threads;

/// Steps between looks at whether a turn has been overtaken: about a millisecond.
const SLICE: u64 = 100_000;

/// The engines that take turns in a [`race`].
pub trait Portfolio: Sync {
    /// What the complete engine keeps from one stretch to the next.
    type Prover: Send;
    /// What settles the race.
    type Output: Send;

    /// The steps of a round's two turns: the stretch of proving, and then the attempt.
    fn lengths(&self, round: u64) -> [u64; 2];

    /// Goes on proving for a turn.
    fn prove(
        &self,
        prover: &mut Self::Prover,
        turn: &mut Turn,
    ) -> Option<Result<Self::Output, Stop>>;

    /// Makes the attempt of this round.
    fn attempt(&self, round: u64, turn: &mut Turn) -> Option<Result<Self::Output, Stop>>;
}

/// One engine's share of the work.
pub struct Turn<'a, 'b> {
    /// The budget as it would stand if one thread had taken every earlier turn.
    budget: Budget<'b>,
    end: u64,
    position: u64,
    first_answer: &'a AtomicU64,
}

impl Turn<'_, '_> {
    /// Has `search` do slices of work until it answers or the turn is over.
    pub fn run<T>(&mut self, mut search: impl FnMut(u64, &mut Budget) -> Option<T>) -> Option<T> {
        while self.budget.spent() < self.end
            && self.position < self.first_answer.load(Ordering::Relaxed)
        {
            let slice = SLICE.min(self.end - self.budget.spent());
            if let Some(answer) = search(slice, &mut self.budget) {
                return Some(answer);
            }
        }
        None
    }
}

/// Runs turns on up to `threads` threads until one answers.
pub fn race<P: Portfolio>(
    portfolio: &P,
    prover: P::Prover,
    threads: usize,
    budget: &mut Budget,
) -> Result<P::Output, Stop> {
    let start = FreeTurn { position: 0, offset: 0 };
    let state = State {
        prover: Some(prover),
        stretch: start,
        attempt: start.following(portfolio),
        answer: None,
    };
    let race = Race {
        portfolio,
        budget: budget.clone(),
        state: Mutex::new(state),
        first_answer: AtomicU64::new(u64::MAX),
    };
    on_threads(threads, |_| while race.take_turn() {});
    let (answer, spent) = race.state().answer.take().expect("turns go on until one answers");
    *budget = spent;
    answer
}

/// A turn that nobody has taken yet.
#[derive(Clone, Copy)]
struct FreeTurn {
    /// Even for a stretch of proving, odd for an attempt.
    position: u64,
    /// The steps of all earlier turns.
    offset: u64,
}

impl FreeTurn {
    fn following(self, portfolio: &impl Portfolio) -> Self {
        let length = portfolio.lengths(self.position / 2)[self.position as usize % 2];
        Self { position: self.position + 1, offset: self.offset + length }
    }
}

struct State<'b, P: Portfolio> {
    /// `None` while a thread is using it.
    prover: Option<P::Prover>,
    stretch: FreeTurn,
    attempt: FreeTurn,
    answer: Option<(Result<P::Output, Stop>, Budget<'b>)>,
}

struct Race<'a, 'b, P: Portfolio> {
    portfolio: &'a P,
    budget: Budget<'b>,
    state: Mutex<State<'b, P>>,
    /// The position of the earliest turn that has answered.
    first_answer: AtomicU64,
}

impl<'b, P: Portfolio> Race<'_, 'b, P> {
    fn state(&self) -> MutexGuard<'_, State<'b, P>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the earliest free turn; false if no free turn can still matter.
    fn take_turn(&self) -> bool {
        let mut state = self.state();
        let is_stretch_first = state.stretch.position < state.attempt.position;
        let mut prover = state.prover.take_if(|_| is_stretch_first);
        let next = if prover.is_some() { &mut state.stretch } else { &mut state.attempt };
        let (this, following) = (*next, next.following(self.portfolio));
        if this.position > self.first_answer.load(Ordering::Relaxed) {
            return false;
        }
        *next = following.following(self.portfolio);
        drop(state);

        let mut turn = Turn {
            budget: self.budget.clone(),
            end: self.budget.spent().saturating_add(following.offset),
            position: this.position,
            first_answer: &self.first_answer,
        };
        let answer = match (turn.budget.spend(this.offset), &mut prover) {
            (Err(stop), _) => Some(Err(stop)),
            (Ok(()), Some(prover)) => self.portfolio.prove(prover, &mut turn),
            (Ok(()), None) => self.portfolio.attempt(this.position / 2, &mut turn),
        };

        let mut state = self.state();
        if prover.is_some() {
            state.prover = prover;
        }
        if let Some(answer) = answer
            && self.first_answer.fetch_min(this.position, Ordering::Relaxed) > this.position
        {
            state.answer = Some((answer, turn.budget));
        }
        true
    }
}
