//! The command as its users meet it: through arguments, files, pipes, signals and a terminal.

mod answers;
mod batches;
mod books;
mod cases;
mod data_sets;
#[cfg(unix)]
mod faults;
mod formats;
mod golden;
#[cfg(unix)]
mod keeping;
mod layers;
mod listing;
mod marking;
mod outputs;
mod pairs;
mod reading;
mod released;
mod setting;
mod support;
#[cfg(unix)]
mod terminal;
mod transcript;
mod variant_forms;
mod variants;
