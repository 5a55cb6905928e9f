//! Transcripts: commands that run in `tests/data`, each followed by what it printed.
//!
//! ```text
//! $ count --size 4 --format line
//! 288
//! --- stderr
//! A note.
//! --- exit 0
//! ```

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use crate::support::BINARY;

/// A path below `tests/data`.
pub(crate) fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

/// Runs the command in `folder`. `PUZZLES_BINARY` can name another build of it, by its full path.
pub(crate) fn run_in<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Output {
    let mut command = Command::new(env::var_os("PUZZLES_BINARY").unwrap_or(BINARY.into()));
    command.args(arguments).current_dir(folder).stdin(Stdio::null());
    command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS").output().unwrap()
}

/// One command of a transcript.
pub(crate) struct Entry {
    pub(crate) arguments: String,
    /// All the lines between this command and the next.
    pub(crate) printed: String,
}

impl Entry {
    pub(crate) fn run(&self) -> Output {
        run_in(&data(""), self.arguments.split_whitespace())
    }
}

pub(crate) fn read(path: &Path) -> Vec<Entry> {
    let mut entries = Vec::new();
    for line in fs::read_to_string(path).unwrap().lines() {
        if let Some(arguments) = line.strip_prefix("$ ") {
            entries.push(Entry { arguments: arguments.into(), printed: String::new() });
        } else {
            let entry = entries.last_mut().expect("a transcript starts with a command");
            entry.printed.extend([line, "\n"]);
        }
    }
    assert!(!entries.is_empty(), "{} holds no command", path.display());
    entries
}

/// Printed text, with the paths below a folder written as on Unix.
pub(crate) fn text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if cfg!(windows) { text.replace("small\\", "small/") } else { text.into_owned() }
}
