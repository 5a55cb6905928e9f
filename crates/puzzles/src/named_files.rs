//! Files of puzzles that flags name: those of `--against`, and the pattern of `generate`.

use std::collections::HashSet;
use std::path::Path;

use puzzle_draw::words::{list, printable};
use puzzle_kit::{AnyPuzzle, Job, ReadError, ReadOptions};

use crate::session::{self, Failure};
use crate::sources::{Origin, Source, Sources};

/// Every puzzle of a file, unless one of them cannot be read.
pub(crate) fn read_all(path: &Path, options: &ReadOptions) -> Result<Vec<AnyPuzzle>, Failure> {
    read(&named(path), options)
}

fn named(path: &Path) -> Source {
    Source { path: path.to_owned(), origin: Origin::Named }
}

fn read(source: &Source, options: &ReadOptions) -> Result<Vec<AnyPuzzle>, Failure> {
    source
        .input()
        .puzzles(options)
        .collect::<Result<_, _>>()
        .map_err(|error| report(&error, source))
}

fn report(error: &ReadError, source: &Source) -> Failure {
    session::say(&error.diagnostic(Some(&source.name()), true));
    Failure::Reported
}

/// Gives `job` the puzzles of `--against`: those of a file, or of each file in a folder.
pub(crate) fn assign(job: Job, path: &Path) -> Result<Job, Failure> {
    if !path.is_dir() {
        let source = named(path);
        return job.with_answer_key_from(source.input()).map_err(|error| report(&error, &source));
    }
    let (mut keys, mut names) = (Vec::new(), HashSet::new());
    for source in in_folder(path) {
        if !names.insert(name_of(&source)) {
            return Err(
                format!("{} has two keys named {}", path.display(), name_of(&source)).into()
            );
        }
        keys.push((source.name(), read(&source, job.options())?));
    }
    Ok(job.with_answer_keys(keys))
}

/// Says whose answers are missing, since they get no record.
pub(crate) fn note_absent(folder: &Path, answers: &[Source]) {
    let present: HashSet<_> = answers.iter().map(name_of).collect();
    let mut absent: Vec<_> = in_folder(folder).iter().map(name_of).collect();
    absent.retain(|name| !present.contains(name));
    if !absent.is_empty() {
        session::say(&printable(&format!("note: there are no answers for {}", list(&absent))));
    }
}

fn in_folder(folder: &Path) -> Vec<Source> {
    Sources::find(vec![folder.to_owned()], &|_| false).list
}

fn name_of(source: &Source) -> String {
    Job::key_name(&source.name())
}
