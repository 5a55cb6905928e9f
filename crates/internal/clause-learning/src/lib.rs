//! Conflict-driven clause learning (CDCL) with native exactly-one constraints.
//!
//! This crate is internal: it has no stable API. It is our own because the `batsat` crate took
//! 1.6 to 1.9 times as long on Sudoku.
//!
//! It has the usual parts: two watched literals, first-UIP learning, VSIDS, Luby restarts and
//! reduction by glue. It differs from a general SAT solver in these ways:
//!
//! - Puzzles are mostly rules of the form "exactly one of these". Such a *group* is stored and
//!   propagated as it stands, not as a clause for every pair of its members.
//! - A decision always makes a variable true. Placing a digit removes dozens of candidates, and
//!   ruling one out removes one.
//! - It can be paused, so that it can take turns with other engines, and split in two, so that
//!   threads can share it.
//! - It enumerates solutions without blocking clauses, and its memory is bounded.
//!
//! ```
//! use clause_learning::{Formula, Solver, SatStatus};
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
//! while solver.run(u64::MAX, &mut Budget::new(&limits))? == SatStatus::Satisfied {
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
pub use solver::{SatStatus, Solver};
