//! One output of the kit, on its way to a file, a stream or the terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use puzzle_draw::words::printable;
use puzzle_kit::batch::{Output, Part};
use puzzle_kit::{Job, WriteError};

use super::cannot_write;
use crate::atomic::AtomicFile;
use crate::destination::Destination;
use crate::session::{self, Failure};
use crate::settings::Settings;

/// An output that is being written. Dropped unfinished, it leaves no file.
pub(crate) struct Writer {
    output: Output<'static, Target>,
    path: Option<&'static Path>,
    /// Whether it says more than that puzzles could not be read.
    has_answer: bool,
    /// Whether it is written even with nothing but errors in it.
    takes_errors: bool,
}

enum Target {
    Terminal,
    Stdout,
    Stream(File),
    File(AtomicFile),
}

impl Writer {
    /// Opens the file at `path`, or else standard output.
    pub(crate) fn open(
        job: &'static Job,
        settings: &'static Settings,
        path: Option<&'static Path>,
    ) -> Result<Self, Failure> {
        let is_in_place = |path: &Path| {
            matches!(settings.destination, Destination::Stream(_))
                || path.metadata().is_ok_and(|data| !data.is_file())
        };
        let target = match path {
            None if io::stdout().is_terminal() => Ok(Target::Terminal),
            None => Ok(Target::Stdout),
            Some(path) if is_in_place(path) => {
                File::options().append(true).open(path).map(Target::Stream)
            }
            Some(path) => AtomicFile::create(path).map(Target::File),
        };
        let target = target.map_err(|error| failure(path, error.into()))?;
        // In a mirrored folder each input has its record, as long as that replaces nothing.
        let takes_errors = matches!(settings.destination, Destination::Folder(_))
            && path.is_some_and(|path| !path.exists());
        let output = Output::new(job, &settings.writing, target);
        Ok(Self { output, path, has_answer: false, takes_errors })
    }

    /// Writes the next records.
    pub(crate) fn write(&mut self, part: Part) -> Result<(), Failure> {
        self.has_answer |= part.has_answer();
        self.output.write(part).map_err(|error| failure(self.path, error))
    }

    /// Makes the picture if it is one, and puts a file in its place unless the run has failed it.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        let (target, warnings) = match self.output.finish() {
            // No puzzle could be read or made, and the totals say so.
            Err(WriteError::NothingToDraw) => return Ok(()),
            finished => finished.map_err(|error| failure(self.path, error))?,
        };
        warnings.iter().for_each(|warning| session::say(warning));
        match (target, self.path) {
            // Ctrl-C may have come while the picture was drawn.
            _ if session::is_cancelled() => Ok(()),
            (Target::File(file), path) if self.has_answer || self.takes_errors => {
                file.commit().map_err(|error| failure(path, error.into()))
            }
            (Target::File(_), Some(path)) => {
                let note = format!("note: no puzzle was read, so {} is left alone", path.display());
                session::say(&printable(&note));
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// Nothing waits in a buffer, so a reader has each record at once.
impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        fn send(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
            stream.write_all(bytes).and_then(|()| stream.flush())
        }
        match self {
            Self::Terminal => session::beside_the_bar(|| send(anstream::stdout(), bytes)),
            Self::Stdout => send(io::stdout().lock(), bytes),
            Self::Stream(file) => send(file, bytes),
            Self::File(file) => file.write(bytes),
        }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failure(path: Option<&Path>, error: WriteError) -> Failure {
    match error {
        WriteError::Io(error) => {
            cannot_write(path.unwrap_or(Path::new("standard output")).display(), &error)
        }
        error => error.to_string().into(),
    }
}
