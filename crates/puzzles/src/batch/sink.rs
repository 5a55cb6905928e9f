//! The end of the line: parts arrive in order and go to their outputs.

use puzzle_kit::batch::{Part, Sieve};
use puzzle_kit::{Format, Totals};

use super::Run;
use crate::output::{Plan, Writer};
use crate::session::{self, Failure};

/// The answer to a piece.
pub(super) struct Delivery {
    source: usize,
    /// `None` if its worker has written it already, as a whole file.
    part: Option<Part>,
    pub(super) notes: Vec<String>,
    totals: Totals,
    extent: u64,
    is_last: bool,
    /// Whether the run is to end with it, leaving no output file.
    pub(super) is_fatal: bool,
}

impl Delivery {
    pub(super) fn new(source: usize, mut part: Part, extent: u64, is_last: bool) -> Self {
        let (notes, totals, is_fatal) = (part.take_notes(), part.totals(), part.is_fatal());
        Self { source, part: Some(part), notes, totals, extent, is_last, is_fatal }
    }

    /// Roughly the bytes that it holds.
    pub(super) fn weight(&self) -> usize {
        let notes: usize = self.notes.iter().map(String::len).sum();
        size_of::<Self>() + notes + self.part.as_ref().map_or(0, Part::weight)
    }
}

pub(super) struct Sink {
    run: &'static Run,
    writer: Option<Writer>,
    /// The source that the next part belongs to, unless Ctrl-C has left a gap.
    due: usize,
    has_gap: bool,
    /// A note that holds for many puzzles in a row is shown once.
    last_note: String,
    sieve: Sieve,
}

impl Sink {
    pub(super) fn new(run: &'static Run) -> Self {
        Self {
            run,
            writer: None,
            due: 0,
            has_gap: false,
            last_note: String::new(),
            sieve: Sieve::new(),
        }
    }

    pub(super) fn take(&mut self, delivery: Delivery) -> Result<(), Failure> {
        let Delivery { source, part, notes, mut totals, extent, is_last, is_fatal } = delivery;
        self.has_gap |= source != self.due;
        self.due = source + usize::from(is_last);
        let is_mirrored = matches!(self.run.plan, Plan::Mirrored(_));
        // A line is known only by its place, and a file after a gap would never be finished.
        let needs_order = |part: &Part| part.format() == Format::Line || is_mirrored;
        if self.has_gap && part.as_ref().is_some_and(needs_order) {
            return Ok(());
        }
        for note in notes {
            if note != self.last_note {
                session::say(&note);
                self.last_note = note;
            }
        }
        if let Some(mut part) = part {
            self.sieve.sift(&mut part);
            totals = part.totals();
            self.has_gap |= part.has_gap();
            let mut writer = self.writer.take().map_or_else(|| open(self.run, source), Ok)?;
            writer.write(part)?;
            match is_last && is_mirrored && !is_fatal {
                true => finish(writer)?,
                false => self.writer = Some(writer),
            }
        }
        session::advance(totals, extent);
        if is_fatal { Err(Failure::Reported) } else { Ok(()) }
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        self.writer.map_or(Ok(()), finish)
    }
}

/// Writes the only part of a source at once, if that source has an output of its own. Making
/// files is most of the work for a folder of small ones, so the workers share it.
pub(super) fn write_whole(run: &'static Run, delivery: &mut Delivery) {
    let is_wanted = matches!(run.plan, Plan::Mirrored(_)) && !session::is_cancelled();
    let Some(part) = delivery.part.take_if(|_| is_wanted) else { return };
    let written = open(run, delivery.source).and_then(|mut writer| {
        writer.write(part)?;
        writer.finish()
    });
    if written.is_err() {
        session::end(written);
    }
}

fn open(run: &'static Run, source: usize) -> Result<Writer, Failure> {
    let path = match &run.plan {
        Plan::Shared(path) => path.as_deref(),
        Plan::Mirrored(paths) => Some(&*paths[source]),
    };
    Writer::open(&run.job, &run.settings, path)
}

/// After Ctrl-C an output may lack records, so it is dropped instead.
fn finish(writer: Writer) -> Result<(), Failure> {
    if session::is_cancelled() { Ok(()) } else { writer.finish() }
}
