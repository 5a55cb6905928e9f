//! Conflict-driven clause learning with native exactly-one groups.
//!
//! This crate is internal: it has no stable API.
//!
//! The search guesses that a variable is true and follows the consequences. When they clash, it
//! traces the clash back to a few of the facts in force, records that those never hold together
//! (a *learned clause*), and jumps back to where that clause has something to say. Puzzles are
//! mostly rules of the form "exactly one of these", so such a *group* is stored and propagated as
//! it stands, not as a clause for every pair of its members.
//!
//! ```
//! use clause_learning::{Formula, Solver, Verdict};
//! use grid_core::{Budget, Limits};
//!
//! let mut formula = Formula::new();
//! let [red, green, blue] = [(); 3].map(|()| formula.variable());
//! formula.exactly_one([red, green, blue]);
//! formula.clause([!red, green]);
//!
//! let limits = Limits::new();
//! let mut solver = Solver::new(formula, 0);
//! let mut solutions = 0;
//! while solver.run(u64::MAX, &mut Budget::new(&limits))? == Verdict::Satisfied {
//!     assert!(!solver.is_true(red));
//!     solutions += 1;
//!     solver.skip_solution();
//! }
//! assert_eq!(solutions, 2);
//! # Ok::<(), grid_core::Stop>(())
//! ```

mod analysis;
mod clauses;
mod formula;
mod groups;
mod lists;
mod literal;
mod order;
mod solver;
mod trail;

pub use formula::Formula;
pub use literal::Literal;
pub use solver::{Solver, Verdict};
