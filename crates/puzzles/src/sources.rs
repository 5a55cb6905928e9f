//! From the paths on the command line to the list of things to read.
//!
//! The list is complete before anything is written, so a run never meets its own new output.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use puzzle_draw::words::{describe, printable};
use puzzle_kit::Input;
use walkdir::{DirEntry, WalkDir};

use crate::session::say;
use crate::typed;

/// What a folder keeps beside its puzzles, by the first word of the name.
const COMPANIONS: [&str; 6] = ["readme", "license", "licence", "copying", "changelog", "makefile"];

/// One thing to read, or to make up.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    /// A file that the command line names.
    Named,
    /// A file in a folder; the last `depth` components of its path are below that folder.
    Found {
        depth: usize,
    },
    /// Something in a folder that cannot be read, and why.
    Broken {
        depth: usize,
        reason: String,
    },
    Stdin,
    /// A puzzle or a link that is typed in place of a path.
    Typed(String),
    /// No file: the empty board of `--size`, or new puzzles.
    Made,
}

impl Source {
    /// A source that is no file. `name` stands in for the path.
    pub(crate) fn unnamed(name: &str, origin: Origin) -> Self {
        Self { path: name.into(), origin }
    }

    /// Its name in reports. Bytes that are not UTF-8 are spelt out, so that names stay distinct.
    pub(crate) fn name(&self) -> String {
        let mut name = String::new();
        for chunk in self.path.as_os_str().as_encoded_bytes().utf8_chunks() {
            name += chunk.valid();
            name.extend(chunk.invalid().escape_ascii().map(char::from));
        }
        name
    }

    /// Opens it for the kit to read.
    pub(crate) fn input(&self) -> Input {
        let open = || {
            let file = File::open(&self.path)?;
            let metadata = file.metadata()?;
            Ok(Input::stream(self.name(), file, metadata.is_file().then_some(metadata.len())))
        };
        match &self.origin {
            Origin::Made => Input::made(self.name()),
            Origin::Typed(text) => Input::bytes(self.name(), text.as_bytes()),
            Origin::Stdin => Input::stdin(io::stdin()),
            Origin::Broken { reason, .. } => Input::unreadable(self.name(), reason),
            Origin::Named | Origin::Found { .. } => open().unwrap_or_else(|error| {
                Input::unreadable(self.name(), format!("cannot be read: {}", describe(&error)))
            }),
        }
    }

    /// Whether it has a path in the file system.
    pub(crate) fn is_file(&self) -> bool {
        !matches!(self.origin, Origin::Stdin | Origin::Typed(_) | Origin::Made)
    }
}

/// The sources of a run, in the order of their records.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) list: Vec<Source>,
    /// The folders that the command line names.
    pub(crate) folders: Vec<PathBuf>,
    /// How many files were passed over for their names.
    pub(crate) skipped: u64,
}

impl Sources {
    pub(crate) fn one(source: Source) -> Self {
        Self { list: vec![source], ..Self::default() }
    }

    /// Lists these paths, leaving out whatever in a folder `is_output`.
    pub(crate) fn find(paths: Vec<PathBuf>, is_output: &dyn Fn(&DirEntry) -> bool) -> Self {
        let mut sources = Self::default();
        for path in paths {
            if path == Path::new("-") {
                sources.list.push(Source { path, origin: Origin::Stdin });
            } else if path.is_dir() {
                sources.walk(path, is_output);
            } else if let Some(text) =
                path.to_str().filter(|text| !path.exists() && typed::is_puzzle(text))
            {
                sources.list.push(Source::unnamed("argument", Origin::Typed(text.to_owned())));
            } else {
                sources.list.push(Source { path, origin: Origin::Named });
            }
        }
        sources
    }

    fn walk(&mut self, folder: PathBuf, is_output: &dyn Fn(&DirEntry) -> bool) {
        let (listed, skipped) = (self.list.len(), self.skipped);
        // Entries of one folder differ only in their last component, so whole paths sort as their
        // names do, and compare much faster.
        let walk = WalkDir::new(&folder).follow_links(true);
        let mut walk =
            walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str())).into_iter();
        let mut has_failures = false;
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.depth() == 0 => {}
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_hidden(entry.path()) || is_output(&entry) {
                        self.skipped += u64::from(is_hidden(entry.path()));
                        walk.skip_current_dir();
                    }
                }
                Ok(entry) if !has_puzzle_name(entry.path()) => self.skipped += 1,
                Ok(entry) if is_output(&entry) => {}
                Ok(entry) => {
                    let depth = entry.depth();
                    let origin = match entry.file_type().is_file() {
                        true => Origin::Found { depth },
                        false => Origin::Broken { depth, reason: NOT_A_FILE.to_owned() },
                    };
                    self.list.push(Source { path: entry.into_path(), origin });
                }
                Err(error) => {
                    self.note_failure(&folder, &error);
                    has_failures = true;
                }
            }
        }
        // The walk gives a folder's failures before its entries.
        if has_failures {
            self.list[listed..].sort_by(|a, b| a.path.cmp(&b.path));
        }
        if self.list.len() == listed {
            let reason = match self.skipped - skipped {
                0 => "this folder holds no puzzles".to_owned(),
                files => format!("this folder holds no puzzles ({files} skipped by name)"),
            };
            self.list
                .push(Source { path: folder.clone(), origin: Origin::Broken { depth: 1, reason } });
        }
        self.folders.push(folder);
    }

    fn note_failure(&mut self, folder: &Path, error: &walkdir::Error) {
        let path = error.path().unwrap_or(folder);
        match error.io_error() {
            _ if error.depth() > 0 && is_hidden(path) => self.skipped += 1,
            None => say(&format!(
                "note: {}: not followed, since this link loops back to a folder above it",
                printable(&path.to_string_lossy())
            )),
            Some(_) if !path.is_dir() && !has_puzzle_name(path) => self.skipped += 1,
            Some(cause) => {
                let reason = format!("cannot be read: {}", describe(cause));
                let origin = Origin::Broken { depth: error.depth().max(1), reason };
                self.list.push(Source { path: path.to_owned(), origin });
            }
        }
    }
}

/// Opening a named pipe waits for a writer, which nobody who names a folder expects.
const NOT_A_FILE: &str = "a named pipe, socket or device is only read if the command line names it";

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn has_puzzle_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let first_word = name.split(['.', '-', '_']).next().unwrap_or_default();
    let is_companion = COMPANIONS.iter().any(|word| word.eq_ignore_ascii_case(first_word));
    let is_read =
        |extension: &OsStr| Input::is_puzzle_extension(&extension.to_string_lossy().to_lowercase());
    !(name.starts_with('.') || name.ends_with('~') || is_companion)
        && Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension().is_none_or(is_read)
}
