//! One module for each family of techniques: how it is found, and how it is said.

pub(crate) mod aligned;
pub(crate) mod bug;
pub(crate) mod chains;
pub(crate) mod colouring;
pub(crate) mod fish;
pub(crate) mod forcing;
mod guardians;
pub(crate) mod inference;
pub(crate) mod large_wings;
pub(crate) mod locked;
pub(crate) mod nested;
pub(crate) mod singles;
pub(crate) mod strong_links;
pub(crate) mod subsets;
pub(crate) mod trial;
pub(crate) mod unique_loops;
pub(crate) mod wings;
