//! The main loop: decide, propagate, learn, and now and then restart.
//!
//! Solutions are enumerated without blocking clauses. To move past one, the last decision is
//! *flipped*: its negation joins the level below. The highest level that holds a flip is the
//! *backtrack level*, which neither a backjump nor a restart may undo. A conflict on that level
//! flips the next decision down, as plain backtracking would. The method is Gebser, Kaufmann,
//! Neumann and Schaub's.

mod lookahead;

use grid_core::{Budget, Stop};
use search_kit::luby;

use crate::analysis::{ConflictAnalysis, Reasons};
use crate::clauses::{Clauses, ORIGINAL};
use crate::groups::{Cardinality, Groups};
use crate::lists::Lists;
use crate::order::VariableOrder;
use crate::trail::{Conflict, Reason, Trail, Value};
use crate::{Formula, Literal};

/// Work is counted in ticks, about the cost of reading one watch; this many are a budget's step.
const TICKS_PER_STEP: u64 = 4;

/// Conflicts in the shortest run between restarts. Fewer leaves bad early decisions sooner, and
/// repeats more propagation.
const RESTART_UNIT: u64 = 100;

/// Conflicts between reductions. More keeps more knowledge, and propagates more slowly.
const REDUCTION_INTERVAL: u64 = 2000;

/// Clauses of the formula that are loaded between looks at the budget. More is slower to stop.
const CLAUSES_AT_ONCE: usize = 1000;

/// How a slice of search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum SatStatus {
    /// There is a solution, which [`Solver::is_true`] reads.
    Satisfied,
    /// It is proved that there is no solution, other than any that were skipped.
    Unsatisfiable,
    /// The slice is used up. The next run goes on from here.
    Paused,
}

/// A search in progress. Its course depends on the formula and the seed, and not on how it is
/// cut into runs.
#[derive(Clone, Debug)]
pub struct Solver {
    /// The formula's clauses, until all are taken in, and how many have been.
    pending_clauses: Option<(Lists<Literal>, usize)>,
    trail: Trail,
    groups: Groups,
    clauses: Clauses,
    order: VariableOrder,
    analysis: ConflictAnalysis,
    /// The opposites of the decisions under which every solution has been seen, oldest first.
    flips: Vec<Literal>,
    is_refuted: bool,
    conflicts: u64,
    total_glue: u64,
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
    /// Work that no budget has been charged for yet.
    ticks: u64,
}

impl Solver {
    /// Prepares a search, in time linear in the variables and groups; the first run is charged
    /// for that, and takes in the clauses. Different seeds lead it different ways.
    pub fn new(formula: Formula, seed: u64) -> Self {
        let memory = formula.memory();
        let Formula { preferences, groups, cardinalities, mut clauses, .. } = formula;
        let variables = preferences.len();
        for (members, &cardinality) in groups.iter().zip(&cardinalities) {
            if members.len() < 2 && cardinality == Cardinality::ExactlyOne {
                clauses.push(members.iter().copied());
            }
        }
        Self {
            ticks: 4 * (4 * variables + groups.item_count()) as u64,
            pending_clauses: Some((clauses, 0)),
            trail: Trail::new(variables),
            groups: Groups::new(groups, &cardinalities, variables),
            clauses: Clauses::new(variables),
            order: VariableOrder::new(preferences, memory, seed),
            analysis: ConflictAnalysis::new(variables),
            flips: Vec::new(),
            is_refuted: false,
            conflicts: 0,
            total_glue: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
            next_reduction: REDUCTION_INTERVAL,
        }
    }

    /// Searches for about `slice` steps of work, which are charged to `budget`.
    ///
    /// # Errors
    ///
    /// The budget ran out. The search can go on under another.
    pub fn run(&mut self, slice: u64, budget: &mut Budget) -> Result<SatStatus, Stop> {
        let end = budget.spent().saturating_add(slice);
        let mut status = self.status_so_far();
        while status == SatStatus::Paused && budget.spent() < end {
            status =
                if self.pending_clauses.is_some() { self.load_clauses() } else { self.advance() };
            self.charge(budget)?;
        }
        Ok(status)
    }

    /// Whether `literal` is true in the solution that the last run found.
    pub fn is_true(&self, literal: Literal) -> bool {
        self.trail.value(literal) == Value::True
    }

    /// Moves past the solution that the last run found: later runs find each of the others once.
    /// Memory does not grow with the number skipped.
    pub fn skip_solution(&mut self) {
        self.flip_last_decision();
    }

    /// Demands from now on that at least one of these is true. What has been learned stays.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.return_to_root();
        self.add_original(&mut literals.into_iter().collect());
    }

    /// Whether `literal` is known to be true in every solution that is left.
    pub fn is_fixed(&self, literal: Literal) -> bool {
        self.trail.fixed_value(literal) == Value::True
    }

    /// The mean glue of the clauses learned so far, or 0. The less, the nearer a proof tends to be.
    pub fn mean_glue(&self) -> f32 {
        self.total_glue as f32 / self.conflicts.max(1) as f32
    }

    /// Makes this one of so many solvers that together keep to the memory of one.
    pub fn share_memory(&mut self, solvers: usize) {
        self.clauses.share_capacity(solvers);
    }

    /// The number of conflicts so far.
    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    fn charge(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let steps = self.ticks / TICKS_PER_STEP;
        self.ticks %= TICKS_PER_STEP;
        budget.spend(steps)
    }

    /// Undoes every decision. Clauses replace the flips, so that skipped solutions stay skipped.
    fn return_to_root(&mut self) {
        let as_clause = |&flip: &Literal| {
            let levels = 1..=self.trail.origin(flip).level;
            levels.map(|level| !self.trail.decision_at(level)).chain([flip]).collect()
        };
        let mut clauses: Vec<Vec<Literal>> = self.flips.iter().map(as_clause).collect();
        self.flips.clear();
        self.undo(0);
        clauses.iter_mut().for_each(|clause| self.add_original(clause));
    }

    fn load_clauses(&mut self) -> SatStatus {
        if let Some((clauses, start)) = self.pending_clauses.take() {
            let (end, mut literals) = (clauses.len().min(start + CLAUSES_AT_ONCE), Vec::new());
            for clause in start..end {
                clauses.get(clause).clone_into(&mut literals);
                self.add_original(&mut literals);
            }
            self.pending_clauses = (end < clauses.len()).then_some((clauses, end));
        }
        self.status_so_far()
    }

    fn status_so_far(&self) -> SatStatus {
        if self.is_refuted { SatStatus::Unsatisfiable } else { SatStatus::Paused }
    }

    /// Adds a clause at level 0.
    fn add_original(&mut self, literals: &mut Vec<Literal>) {
        self.ticks += 8 * literals.len() as u64;
        literals.retain(|&literal| self.trail.value(literal) != Value::False);
        literals.sort_unstable();
        literals.dedup();
        let always_holds = literals.windows(2).any(|pair| pair[0] == !pair[1]);
        match literals[..] {
            _ if always_holds || literals.iter().any(|&literal| self.is_true(literal)) => {}
            [] => self.is_refuted = true,
            [only] => self.trail.assign(only, Reason::None),
            _ => _ = self.clauses.add(literals, ORIGINAL),
        }
    }

    /// Propagates, and then deals with one conflict or makes one decision.
    fn advance(&mut self) -> SatStatus {
        match self.propagate() {
            Err(_) if self.trail.level() == self.backtrack_level() => self.flip_last_decision(),
            Err(conflict) => self.learn(conflict),
            Ok(()) if self.conflicts >= self.next_restart || self.clauses.is_full() => {
                self.restart();
            }
            Ok(()) => match self.order.choose(&self.trail, &mut self.ticks) {
                Some(literal) => self.trail.decide(literal),
                None => return SatStatus::Satisfied,
            },
        }
        self.status_so_far()
    }

    /// Groups always go first: they are cheaper than clauses, and their reasons are shorter.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.groups.propagate(&mut self.trail, &mut self.ticks)?;
            if !self.clauses.propagate(&mut self.trail, &mut self.ticks)? {
                return Ok(());
            }
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        let reasons = Reasons { trail: &self.trail, groups: &self.groups, clauses: &self.clauses };
        let level = self.analysis.learn(conflict, reasons, &mut self.order, &mut self.ticks);
        self.analysis.used.iter().for_each(|&clause| self.clauses.mark_used(clause));
        self.total_glue += u64::from(self.analysis.glue);
        self.order.decay();
        self.undo(level.max(self.backtrack_level()));
        let reason = match &self.analysis.clause[..] {
            [_] => Reason::None,
            clause => self.clauses.add(clause, self.analysis.glue),
        };
        self.trail.assign(self.analysis.clause[0], reason);
    }

    fn restart(&mut self) {
        self.undo(self.backtrack_level());
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_UNIT * luby(self.restarts);
        if self.conflicts >= self.next_reduction || self.clauses.is_full() {
            self.next_reduction = self.conflicts + REDUCTION_INTERVAL;
            // Analysis resolves only above the backtrack level, so it needs none of these reasons.
            self.trail.forget_reasons();
            self.clauses.reduce(&self.trail, &mut self.ticks);
        }
    }

    fn backtrack_level(&self) -> u32 {
        self.flips.last().map_or(0, |&flip| self.trail.origin(flip).level)
    }

    fn flip_last_decision(&mut self) {
        let level = self.trail.level();
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        let flip = !self.trail.decision_at(level);
        while self.backtrack_level() == level {
            self.flips.pop();
        }
        self.undo(level - 1);
        self.trail.assign(flip, Reason::None);
        self.flips.push(flip);
    }

    /// Takes back every level above `level`.
    fn undo(&mut self, level: u32) {
        let kept = self.trail.end_of(level);
        let undone = &self.trail.literals()[kept..];
        self.ticks += 10 * undone.len() as u64;
        undone.iter().for_each(|literal| self.order.insert(literal.variable()));
        self.groups.undo(&self.trail, kept);
        self.clauses.undo(kept);
        self.trail.undo(level);
    }
}
