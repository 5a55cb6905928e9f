//! One output of the kit, on its way to a file, a stream or the terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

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
        let target = match (path, &settings.destination) {
            (None, _) if io::stdout().is_terminal() => Ok(Target::Terminal),
            (None, _) => Ok(Target::Stdout),
            (Some(path), Destination::Stream(_)) => {
                File::options().append(true).open(path).map(Target::Stream)
            }
            (Some(path), _) => AtomicFile::create(path).map(Target::File),
        };
        let target = target.map_err(|error| failure(path, error.into()))?;
        Ok(Self { output: Output::new(job, &settings.writing, target), path })
    }

    /// Writes the next records.
    pub(crate) fn write(&mut self, part: Part) -> Result<(), Failure> {
        self.output.write(part).map_err(|error| failure(self.path, error))
    }

    /// Makes the picture if it is one, and puts a file in its place.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        let (target, warnings) = match self.output.finish() {
            // No puzzle could be read or made, and the totals say so.
            Err(WriteError::NothingToDraw) => return Ok(()),
            finished => finished.map_err(|error| failure(self.path, error))?,
        };
        warnings.iter().for_each(|warning| session::say(warning));
        match (target, self.path) {
            (Target::File(file), Some(path)) => {
                file.commit(path).map_err(|error| failure(Some(path), error.into()))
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
