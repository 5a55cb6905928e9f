//! `puzzles book`: the files around the kit's [`Book`].

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use puzzle_draw::words::{counted, duration, printable};
use puzzle_kit::book::{Book, Plan};
use puzzle_kit::{ReadError, WriteOptions};

use crate::arguments::BookArguments;
use crate::atomic::AtomicFile;
use crate::output::{self, cannot_write};
use crate::session::{self, Failure};
use crate::settings::{self, given};
use crate::sources::Sources;

/// Makes the book, and writes it and its keys. Nothing is written unless all of it could be made.
pub(crate) fn run(arguments: BookArguments) -> Result<(), Failure> {
    let BookArguments { plan: path, output, keys, seed, quiet, .. } = &arguments;
    let (start, is_piped) = (Instant::now(), output.as_os_str() == "-");
    if is_piped && io::stdout().is_terminal() {
        return Err("a PDF is no use on a terminal; give -o book.pdf".to_owned().into());
    } else if !is_piped && !output.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf")) {
        return Err("a book is a PDF; give -o a path that ends in .pdf".to_owned().into());
    }
    let refuse = |error: ReadError| {
        if !session::is_cancelled() {
            session::say(&error.diagnostic(Some(&path.to_string_lossy()), true));
        }
        Failure::Reported
    };
    let plan = Plan::read(&settings::read_file(path)?).map_err(refuse)?;
    // Paths in a plan are relative to it.
    let folder = path.parent().unwrap_or(Path::new(""));
    let font = arguments.font.clone().or_else(|| plan.font().map(|font| folder.join(font)));
    let options = given(WriteOptions::new(), arguments.paper, WriteOptions::with_paper);
    let options = given(options, arguments.per_page.map(Into::into), WriteOptions::with_per_page);
    let options =
        given(options, font.as_deref().map(settings::font).transpose()?, WriteOptions::with_font);

    session::watch(None, true);
    let stated_seed = seed.or(plan.seed());
    let seed = stated_seed.unwrap_or_else(settings::fresh_seed);
    let mut inputs = vec![path.clone()];
    let open = |name: &str| {
        let sources =
            Sources::find(vec![folder.join(name)], &|entry| is_same(entry.path(), path)).list;
        inputs.extend(sources.iter().map(|source| source.path.clone()));
        sources.into_iter().map(|source| source.input())
    };
    let limits = settings::limits(arguments.threads, arguments.timeout);
    let book = Book::make(&plan, seed, &limits, open).map_err(refuse)?;
    let printed = book.print(&options).map_err(|error| error.to_string())?;
    printed.notes().iter().for_each(|warning| session::say(warning));

    let mut files = Vec::from_iter((!is_piped).then(|| (output.clone(), printed.bytes().to_vec())));
    if let Some(folder) = keys {
        let keys = book.keys().map_err(|error| error.to_string())?;
        files.extend(keys.into_iter().map(|(name, key)| (folder.join(name + ".toml"), key)));
    }
    if let Some((path, _)) = files.iter().find(|file| inputs.iter().any(|it| is_same(it, &file.0)))
    {
        return Err(
            format!("{} is an input of the book, and would be replaced", path.display()).into()
        );
    }
    write_all(&files)?;
    if is_piped {
        output::print(printed.bytes())?;
    }
    if !quiet {
        let puzzles = counted(printed.totals().total(), "puzzle", "puzzles");
        let again = (stated_seed.is_none() && plan.needs_seed())
            .then(|| format!(" --seed {seed} makes the same again."));
        let (name, time) = (output.display(), duration(start.elapsed()));
        session::say(&printable(&format!(
            "{name}: {puzzles} in {time}.{}",
            again.unwrap_or_default()
        )));
    }
    Ok(())
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Writes the files, the first last: a book that is in its place has its keys.
fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Failure> {
    let start = |(path, bytes): &(PathBuf, Vec<u8>)| {
        let mut file = AtomicFile::create(path)?;
        file.write(bytes).map(|()| file)
    };
    let failure = |file: &(PathBuf, _), error| cannot_write(file.0.display(), &error);
    let Some((first, rest)) = files.split_first() else { return Ok(()) };
    let unfinished = start(first).map_err(|error| failure(first, error))?;
    for file in rest {
        start(file).and_then(AtomicFile::commit).map_err(|error| failure(file, error))?;
    }
    unfinished.commit().map_err(|error| failure(first, error))
}
