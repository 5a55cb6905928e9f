//! One module for each family of techniques: how it is found, and how it is said.

pub(crate) mod aligned;
mod almost_locked;
pub(crate) mod als;
pub(crate) mod bug;
pub(crate) mod chains;
pub(crate) mod colouring;
pub(crate) mod finned_fish;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod grouped_chains;
mod guardians;
pub(crate) mod inference;
pub(crate) mod large_wings;
pub(crate) mod link_graph;
mod links;
pub(crate) mod locked;
pub(crate) mod nested;
pub(crate) mod pair_chains;
pub(crate) mod rectangles;
pub(crate) mod singles;
pub(crate) mod strong_links;
pub(crate) mod subsets;
pub(crate) mod sue_de_coq;
pub(crate) mod trial;
pub(crate) mod unique_loops;
pub(crate) mod wings;
