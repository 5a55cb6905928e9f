//! Running a program and timing all of it: starting, reading, working and writing.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;
use crate::arguments::{Common, Peer};

/// How far past its time limit a process may run, to say by itself that it gives up.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clock {
    Processor,
    Wall,
}

impl Clock {
    /// Processor time is the steadier, but hides what threads gain.
    pub(crate) fn for_race(options: &Common) -> Self {
        if options.threads.iter().all(|threads| threads.get() == 1) {
            Self::Processor
        } else {
            Self::Wall
        }
    }

    /// Times work that is done on this thread.
    pub(crate) fn time<T>(self, work: impl FnOnce() -> T) -> (T, Duration) {
        let (wall, processor) = (Instant::now(), cpu_time::ThreadTime::now());
        let result = work();
        (result, if self == Self::Wall { wall.elapsed() } else { processor.elapsed() })
    }
}

/// A command in which `{}` stands for the input file.
pub(crate) struct Program {
    words: Vec<String>,
}

pub(crate) struct Finished {
    pub(crate) output: String,
    /// What it wrote to standard error.
    pub(crate) complaint: String,
    pub(crate) time: Duration,
    pub(crate) was_killed: bool,
}

impl Program {
    pub(crate) fn new(binary: &Path, arguments: Vec<String>) -> Self {
        Self { words: [binary.display().to_string()].into_iter().chain(arguments).collect() }
    }

    /// The peer's command, with each `{name}` filled in.
    pub(crate) fn peer(peer: &Peer, values: &[(&str, String)]) -> Self {
        let filled = |word: &String| {
            values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value))
        };
        Self { words: peer.words.iter().map(filled).collect() }
    }

    /// Runs it to its end, or kills it once it has had `limit` for each of its `boards`.
    pub(crate) fn run(
        &self,
        input: Option<&Path>,
        (limit, boards): (Duration, usize),
        clock: Clock,
    ) -> Result<Finished> {
        let path = input.map(|path| path.display().to_string()).unwrap_or_default();
        let stdin = match input {
            Some(path) if !self.words.iter().any(|word| word.contains("{}")) => {
                File::open(path)?.into()
            }
            _ => Stdio::null(),
        };
        let mut stdout = tempfile::tempfile()?;
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace("{}", &path)));
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(Stdio::piped());

        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| format!("{}: {error}", self.words[0]))?;
        // Standard error closes when the process ends, which can be waited for with a time limit.
        let mut stderr = child.stderr.take().expect("it was piped");
        let (sender, ended) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(stderr.read_to_end(&mut bytes).map(|_| bytes))
        });
        let allowed = limit.saturating_mul(u32::try_from(boards)?).saturating_add(GRACE);
        let complaint = ended.recv_timeout(allowed).ok().transpose()?;
        let was_killed = complaint.is_none();
        if was_killed {
            child.kill()?;
        }
        let usage = child.wait4()?.rusage;
        let time = match clock {
            Clock::Processor if !was_killed => usage.utime + usage.stime,
            _ => start.elapsed(),
        };

        let mut output = String::new();
        stdout.rewind()?;
        stdout.read_to_string(&mut output)?;
        if was_killed {
            output.truncate(output.rfind('\n').map_or(0, |end| end + 1));
        }
        let complaint = String::from_utf8_lossy(&complaint.unwrap_or_default()).into_owned();
        Ok(Finished { output, complaint, time, was_killed })
    }
}
