//! Answering a piece: each of its puzzles is read, put to the verb, and reported.

use puzzle_read::{Buffer, lines_of};

use super::bulk::BulkPath;
use super::bulk_check::BulkCheck;
use super::feed::{Content, Feed, Piece};
use super::piece_writer::PieceWriter;
use super::sheet;
use crate::job::Job;
use crate::loaded::AnyPuzzle;
use crate::report::Part;
use crate::verbs::Searcher;

/// The buffers and solvers that one thread keeps from piece to piece.
pub struct Worker<'a> {
    job: &'a Job,
    /// The lines of the piece that it cut last.
    buffer: Buffer,
    searcher: Searcher<'a>,
    bulk: Option<BulkPath<'a>>,
    check: Option<BulkCheck<'a>>,
}

impl<'a> Feed<'a> {
    /// The next piece, and what is left after it. The piece's lines are kept in `worker`, which
    /// must answer it before it cuts another.
    pub fn cut(self, worker: &mut Worker<'a>) -> (Piece<'a>, Option<Self>) {
        match self.is_sheet() {
            true => (self.into_sheet(&mut worker.buffer, &worker.job.options.reader), None),
            false => self.cut_into(&mut worker.buffer),
        }
    }
}

impl<'a> Worker<'a> {
    /// A worker for the inputs of `job`.
    pub fn new(job: &'a Job) -> Self {
        let (searcher, bulk) = (Searcher::new(&job.cores), BulkPath::new(job));
        Self { job, buffer: Buffer::default(), searcher, bulk, check: BulkCheck::new(job) }
    }

    /// The records of the piece that this worker has just cut. A piece with very many gives
    /// the earlier ones to `early` as they come, which may wait until it is their turn.
    pub fn answer(&mut self, piece: Piece<'a>, early: &mut dyn FnMut(Part)) -> Part {
        let (job, Piece { source, index, content, is_first, .. }) = (self.job, piece);
        let reporter = &source.reporter;
        self.searcher.set_alone(source.is_alone);
        let part = Part::new(reporter.format, job.spare_buffer());
        let (searcher, assignment) = (&mut self.searcher, source.assignments.first());
        let mut writer = PieceWriter {
            job,
            reporter,
            searcher,
            index,
            part,
            assignment,
            statuses: None,
            columns: Default::default(),
            early,
        };
        let stopwatch = job.cores.limits.stopwatch();
        let size = match content {
            Content::Lines(first_line, format) => {
                if let Some(note) = format.note().filter(|_| is_first) {
                    reporter.note(&note, &mut writer.part);
                }
                let chunk = self.buffer.lines();
                let takes_bulk = reporter.takes_bulk() && !reporter.is_single;
                match (&mut self.bulk, &mut self.check) {
                    (Some(bulk), _) if takes_bulk => {
                        bulk.answer(chunk, first_line, &format, &mut writer)
                    }
                    (_, Some(check)) if takes_bulk && assignment.is_none() => {
                        check.answer(chunk, first_line, &format, &mut writer)
                    }
                    _ => (first_line..)
                        .zip(lines_of(chunk))
                        .for_each(|(number, line)| writer.line(line, number, &format)),
                }
                chunk.len()
            }
            Content::Entries(entries, text) => {
                let size = entries.len();
                for entry in entries {
                    writer.entry(entry, || (text.as_str().into(), 1));
                }
                size
            }
            Content::Made(puzzles) => {
                puzzles.into_iter().for_each(|made| writer.made(made));
                return writer.part;
            }
            Content::Sheet(answers) => {
                sheet::judge(answers, source.assignments, &mut writer);
                1
            }
            Content::EmptyBoard => {
                match AnyPuzzle::empty(&job.options) {
                    Ok(puzzle) => writer.bare(puzzle),
                    Err(error) => writer.error(error),
                }
                1
            }
            Content::Unreadable(error) => {
                writer.error(error);
                1
            }
        };
        source.pace.observe(size, stopwatch.elapsed().unwrap_or_default());

        let mut part = writer.part;
        // A few bytes that wait their turn should not hold a large buffer.
        if part.bytes.len() < part.bytes.capacity() / 8 {
            let bytes = part.bytes.clone();
            job.recycle(std::mem::replace(&mut part.bytes, bytes));
        }
        part
    }
}
