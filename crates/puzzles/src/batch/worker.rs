//! Answering a piece: each of its puzzles is read, put to the command, and reported.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Instant;

use grid_core::ParseError;

use super::nines::Nines;
use super::queue::Work;
use super::sink::{self, Delivery};
use super::task::{Content, Piece, Task, lines_of};
use super::{Run, empty_board, usual_kind};
use crate::commands::{self, Assignment, Searcher};
use crate::kinds::{self, Given};
use crate::record::Record;
use crate::report::{Fault, Format, Part, Reporter};
use crate::session::{self, lock};
use crate::settings::Verb;
use puzzle_read::Buffer;
use puzzle_read::{self as input, Entry, Found, LineFormat};

/// Output buffers that have been written, kept so that their pages are touched only once.
static SPARE_BUFFERS: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());

/// The most buffers that are kept for each thread, and the largest that is worth keeping.
const SPARES_PER_THREAD: usize = 2;
const LARGEST_SPARE: usize = 1 << 21;

/// What one thread keeps from piece to piece.
pub(super) struct Worker {
    buffer: Buffer,
    searcher: Searcher,
    nines: Option<Nines>,
}

impl Work for &'static Run {
    type Task = Task;
    type Piece = Piece;
    type Answer = Delivery;
    type Worker = Worker;

    fn worker(&self) -> Worker {
        Worker {
            buffer: Buffer::default(),
            searcher: Searcher::new(self.settings),
            nines: Nines::new(self),
        }
    }

    fn cut(&self, source: usize, task: Option<Task>, worker: &mut Worker) -> (Piece, Option<Task>) {
        task.unwrap_or_else(|| Task::open(self, source)).cut(&mut worker.buffer)
    }

    fn answer(&self, piece: Piece, worker: &mut Worker) -> Delivery {
        let Piece { feed, index, content, extent, is_first, is_last } = piece;
        let reporter = &feed.reporter;
        worker.searcher.set_alone(reporter.is_single && self.sources.len() == 1);
        let part =
            Part { bytes: lock(&SPARE_BUFFERS).pop().unwrap_or_default(), ..Part::default() };
        let mut desk = Desk { run: self, reporter, searcher: &mut worker.searcher, index, part };
        let start = Instant::now();
        let mut is_fatal = false;
        let is_readable = !matches!(content, Content::Fault(_));
        let size = match (content, &feed.lines) {
            (Content::Lines(first_line), Some(format)) => {
                if let Some(note) = format.note().filter(|_| is_first) {
                    reporter.note(&note, &mut desk.part);
                }
                let chunk = worker.buffer.lines();
                match worker.nines.as_mut().filter(|_| reporter.takes_bulk() && !reporter.is_single)
                {
                    Some(nines) => nines.answer(chunk, first_line, format, &mut desk),
                    None => (first_line..)
                        .zip(lines_of(chunk))
                        .for_each(|(number, line)| desk.line(line, number, format)),
                }
                chunk.len()
            }
            (Content::Lines(_), None) => unreachable!("a source of lines has their format"),
            (Content::Entries(entries, text), _) => {
                let size = entries.len();
                entries
                    .into_iter()
                    .for_each(|entry| desk.entry(entry, || (text.as_str().into(), 1)));
                size
            }
            (Content::Recipes(indexes), _) => {
                indexes.clone().for_each(|_| is_fatal |= !desk.generate());
                indexes.count()
            }
            (Content::EmptyBoard, _) => {
                match empty_board(&self.reading) {
                    Ok(board) => desk.bare(Given::bare(usual_kind(&self.reading), board)),
                    Err(reason) => desk.fault(&Fault::new(reason)),
                }
                1
            }
            (Content::Fault(reason), _) => {
                desk.fault(&Fault::new(reason));
                1
            }
        };
        while is_last && is_readable && desk.index <= self.assignments.len() as u64 {
            desk.record(&Assignment::unanswered());
        }
        feed.pace.observe(size, start.elapsed());

        let (source, format, mut part) = (feed.source, reporter.format, desk.part);
        let is_written = is_first && is_last && sink::write_whole(self, source, format, &mut part);
        // A few bytes that wait their turn should not hold a large buffer.
        if part.bytes.len() < part.bytes.capacity() / 8 {
            let bytes = part.bytes.clone();
            recycle(self, std::mem::replace(&mut part.bytes, bytes));
        }
        Delivery { source, format, part, extent, is_last, is_written, is_fatal }
    }

    fn weight(delivery: &Delivery) -> usize {
        delivery.part.weight()
    }

    fn is_cancelled(&self) -> bool {
        session::is_cancelled()
    }
}

/// Takes back the buffer of a part that has been written.
pub(super) fn recycle(run: &Run, mut bytes: Vec<u8>) {
    let mut spares = lock(&SPARE_BUFFERS);
    if spares.len() < SPARES_PER_THREAD * run.settings.threads && bytes.capacity() <= LARGEST_SPARE
    {
        bytes.clear();
        spares.push(bytes);
    }
}

/// Where the puzzles of one piece become records, one after another.
pub(super) struct Desk<'a> {
    run: &'static Run,
    pub(super) reporter: &'a Reporter,
    searcher: &'a mut Searcher,
    /// The index of the next record.
    pub(super) index: u64,
    pub(super) part: Part,
}

impl Desk<'_> {
    /// Answers one line, if it holds a puzzle.
    pub(super) fn line(&mut self, line: &[u8], number: usize, format: &LineFormat) {
        if let Some(found) = format.read_line(line, number, &self.run.reading.hints) {
            self.entry(found, || (input::decode_line(line), number));
        }
    }

    /// Answers an entry. `text` gives what its places refer to, and the number of its first line.
    fn entry<'t>(
        &mut self,
        found: Found,
        text: impl FnOnce() -> (std::borrow::Cow<'t, str>, usize),
    ) {
        let is_kind_stated = self.run.reading.kind.is_some()
            || found.as_ref().is_ok_and(|entry| entry.header.kind.is_some());
        if let Err(error) = self.guarded(|desk| desk.answer(found?)) {
            let (text, first_line) = text();
            self.fault(&Fault::in_text(&error, &text, first_line, is_kind_stated));
        }
    }

    fn answer(&mut self, mut entry: Entry) -> Result<Record, ParseError> {
        let (run, detail) = (self.run, self.reporter.detail());
        if let Some(note) = entry.note.take() {
            self.reporter.note(&note, &mut self.part);
        }
        let assignment = match &run.assignments[..] {
            [] => {
                let given = kinds::read(entry, &run.reading)?;
                if let Some(assumption) = given.board.assumption() {
                    self.reporter.note(
                        &format!("{assumption}; for another alphabet, give --symbols"),
                        &mut self.part,
                    );
                }
                return commands::run(&run.settings.verb, given, detail, self.searcher);
            }
            [only] => only,
            several => several.get(self.index as usize - 1).ok_or_else(|| {
                ParseError::new(
                    entry.place,
                    format!("--against has only {} puzzles", several.len()),
                )
            })?,
        };
        assignment.mark(entry, &run.reading, detail, self.searcher)
    }

    /// Answers a puzzle that has nothing written beside it, and so no fault of its own.
    pub(super) fn bare(&mut self, given: Given) {
        let (verb, detail) = (&self.run.settings.verb, self.reporter.detail());
        if let Err(error) = self.guarded(|desk| commands::run(verb, given, detail, desk.searcher)) {
            self.fault(&Fault::new(error.message()));
        }
    }

    /// Makes the next puzzle. False if the first cannot be made, as trying the rest would only
    /// take long.
    fn generate(&mut self) -> bool {
        let (Verb::Generate(generation), Some(template)) =
            (&self.run.settings.verb, &self.run.template)
        else {
            unreachable!("only `generate` has recipes, and it has a template");
        };
        let (kind, detail) = (usual_kind(&self.run.reading), self.reporter.detail());
        let is_first = self.index == 1;
        match commands::generate(generation, (kind, template), self.index, detail, self.searcher) {
            Ok(record) => self.record(&record),
            Err(error) => {
                self.fault(&Fault::new(error));
                if is_first && !matches!(self.reporter.format, Format::Json | Format::Csv) {
                    self.part.bytes.clear();
                }
                return !is_first;
            }
        }
        if is_first && generation.is_fresh {
            let note = format!("the seed is {0}; --seed {0} repeats this run", generation.seed);
            self.reporter.note(&note, &mut self.part);
        }
        true
    }

    /// Reports the record that `make` makes. A defect in a solver costs one record, not the batch.
    fn guarded(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<Record, ParseError>,
    ) -> Result<(), ParseError> {
        match catch_unwind(AssertUnwindSafe(|| make(self))) {
            Ok(record) => self.record(&record?),
            Err(_) => {
                self.fault(&Fault::new("this puzzle met a defect in the program; please report it"))
            }
        }
        Ok(())
    }

    pub(super) fn record(&mut self, record: &Record) {
        self.reporter.record(self.index, record, &mut self.part);
        self.index += 1;
    }

    fn fault(&mut self, fault: &Fault<'_>) {
        self.reporter.fault(self.index, fault, &mut self.part);
        self.index += 1;
    }
}
