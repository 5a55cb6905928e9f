//! Every public item of release 1.0.0's stable crates, used as its signature allows. The modules
//! were generated from that release's rustdoc JSON. If one stops compiling, mend the library.
//!
//! An item is spelt out in the first crate that offers it; in the others, it must be the same type.
//! A `where` clause that names no parameter is checked at once, so `traits` needs no caller.

#![allow(dead_code, deprecated, unreachable_patterns, unused_imports)]

mod grid_core;
mod hexudoku;
mod magic_square;
mod numbrix;
mod sudoku;
mod xsudoku;

use std::panic::{RefUnwindSafe, UnwindSafe};

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Compiles only if the value has that type.
fn is<T>(value: T) -> T {
    value
}
