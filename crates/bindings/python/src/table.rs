//! Many puzzles in one call: the rows of an array or a list, shared among threads in chunks.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use numpy::{Element, PyReadonlyArray2, PyReadwriteArray2};
use puzzle_kit::batch::BulkSolver;
use puzzle_kit::{AnyPuzzle, Format, Grid, Job, Limits, ReadOptions, Verb};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::errors::{bad_value, unreadable};
use crate::options::Options;
use crate::rows::{self, Answer, Failure, Question, Row};
use crate::watch::{Allowance, Watch};

/// The most rows in a chunk: enough to keep the 9×9 solver's lanes full, and still in the cache.
const MAX_CHUNK: usize = 2048;

/// A chunk that takes less than this is followed by a larger one, and any other by a smaller.
const CHUNK_TIME: Duration = Duration::from_millis(5);

/// The number for each row if numbers were asked for, and the rows that failed.
type Findings = (Vec<f64>, Vec<(usize, Failure)>);

/// Where the rows of a chunk come from, and where its boards go.
trait Chunk: Send + Sized {
    /// Splits off its first `rows`.
    fn split_off(&mut self, rows: usize) -> Self;
    /// Reads each row. With `has_bulk`, plain 9×9 puzzles go to `nines`.
    fn read(&self, job: &Job, has_bulk: bool, rows: &mut Vec<Row>, nines: &mut Vec<[u8; 81]>);
    /// Keeps the board that answers a row.
    fn put(&mut self, row: usize, board: &Answer<'_>);
    fn finish(self) {}
}

/// Answers all `count` rows of `table` on the threads of `limits`.
fn answer_all(table: impl Chunk, count: usize, job: &Job, limits: &Limits) -> Findings {
    let has_numbers = matches!(job.verb(), Verb::Count | Verb::Rate);
    let findings = Mutex::new((vec![f64::NAN; if has_numbers { count } else { 0 }], Vec::new()));
    let rest = Mutex::new((0, table));
    let next_chunk = |size: usize| {
        let (start, table) = &mut *rest.lock().ok().filter(|_| !limits.is_cancelled())?;
        let size = Some(size.min(count - *start)).filter(|&size| size > 0)?;
        Some((std::mem::replace(start, *start + size), table.split_off(size)))
    };
    let work = || {
        let (mut bulk, mut size) = (BulkSolver::new(job), 1);
        let (mut rows, mut nines) = (Vec::new(), Vec::new());
        while let Some((start, mut chunk)) = next_chunk(size) {
            let (began, mut row) = (Instant::now(), 0);
            let (mut numbers, mut failures) = (Vec::new(), Vec::new());
            nines.clear();
            chunk.read(job, bulk.is_some(), &mut rows, &mut nines);
            rows::answer(job, bulk.as_mut(), (&mut rows, &nines), |answer| {
                match answer {
                    Answer::Number(number) => numbers.push((start + row, number)),
                    Answer::Failed(failure) => failures.push((start + row, failure)),
                    board => chunk.put(row, &board),
                }
                row += 1;
            });
            size =
                if began.elapsed() < CHUNK_TIME { 4 * size } else { size / 2 }.clamp(1, MAX_CHUNK);
            chunk.finish();
            if let Ok(mut findings) = findings.lock() {
                numbers.into_iter().for_each(|(row, number)| findings.0[row] = number);
                findings.1.append(&mut failures);
            }
        }
    };
    std::thread::scope(|scope| {
        (1..limits.threads().min(count)).for_each(|_| _ = scope.spawn(work));
        work();
    });
    findings.into_inner().unwrap_or_default()
}

fn run(
    py: Python<'_>,
    (table, count): (impl Chunk, usize),
    (question, limit): (Question, Option<u64>),
    options: ReadOptions,
    allowance: Allowance,
) -> PyResult<Findings> {
    Watch::new(allowance)?.run(py, |limits| {
        let limited = limit.into_iter().fold(limits.clone(), Limits::with_solutions);
        answer_all(table, count, &question.job(options, limited), limits)
    })
}

/// Rows of an array, with 0 for a blank, and the same rows of the array of answers if it has any.
struct ArrayRows<'a, T> {
    template: &'a AnyPuzzle,
    boards: &'a [T],
    answers: &'a mut [T],
}

impl<T: Copy + Send + Sync + From<u8> + Into<i64> + TryFrom<i64>> Chunk for ArrayRows<'_, T> {
    fn split_off(&mut self, rows: usize) -> Self {
        let cells = rows * self.template.size().0 * self.template.size().1;
        let boards = self.boards.split_off(..cells).unwrap_or_default();
        Self { boards, answers: self.answers.split_off_mut(..cells).unwrap_or_default(), ..*self }
    }

    fn read(&self, _: &Job, has_bulk: bool, rows: &mut Vec<Row>, nines: &mut Vec<[u8; 81]>) {
        let (height, width) = self.template.size();
        for board in self.boards.chunks(height * width) {
            let are_digits = |board: &&[T; 81]| {
                board.iter().fold(true, |all, &it| all & (it.into() as u64 <= 9))
            };
            if let Some(board) = board.try_into().ok().filter(|_| has_bulk).filter(are_digits) {
                nines.push(board.map(|value| value.into() as u8));
                rows.push(Row::Nine);
                continue;
            }
            let mut values = Grid::blank(height, width);
            for (cell, &value) in values.cells_mut().iter_mut().zip(board) {
                *cell = Some(value.into()).filter(|&value| value != 0);
            }
            rows.push(Row::of(self.template.with_values(&values)));
        }
    }

    fn put(&mut self, row: usize, board: &Answer<'_>) {
        let cells = self.template.size().0 * self.template.size().1;
        let answer = self.answers[row * cells..][..cells].iter_mut();
        match board {
            Answer::Nine(values) => answer.zip(*values).for_each(|(cell, &it)| *cell = it.into()),
            Answer::Board(board) => {
                for (cell, value) in answer.zip(board.values().cells()) {
                    *cell = value.and_then(|it| it.try_into().ok()).unwrap_or(0.into());
                }
            }
            Answer::Number(_) | Answer::Failed(_) => {}
        }
    }
}

/// Two C-contiguous arrays of one type, with a row for each board. The second may have no rows.
#[derive(FromPyObject)]
pub(crate) enum Arrays<'py> {
    Bytes(PyReadonlyArray2<'py, u8>, PyReadwriteArray2<'py, u8>),
    Wide(PyReadonlyArray2<'py, i64>, PyReadwriteArray2<'py, i64>),
}

#[pyfunction]
pub(crate) fn answer_array(
    py: Python<'_>,
    arrays: Arrays<'_>,
    question: (Question, Option<u64>),
    options: &Options,
    allowance: Allowance,
) -> PyResult<Findings> {
    fn table<'a, T: Element>(
        template: &'a AnyPuzzle,
        boards: &'a PyReadonlyArray2<'_, T>,
        answers: &'a mut PyReadwriteArray2<'_, T>,
    ) -> PyResult<(ArrayRows<'a, T>, usize)> {
        let boards = boards.as_slice().map_err(bad_value)?;
        let answers = answers.as_slice_mut().map_err(bad_value)?;
        let count = boards.len() / (template.size().0 * template.size().1);
        Ok((ArrayRows { template, boards, answers }, count))
    }
    let (template, options) =
        (&AnyPuzzle::empty(&options.0).map_err(unreadable)?, options.0.clone());
    match arrays {
        Arrays::Bytes(boards, mut answers) => {
            run(py, table(template, &boards, &mut answers)?, question, options, allowance)
        }
        Arrays::Wide(boards, mut answers) => {
            run(py, table(template, &boards, &mut answers)?, question, options, allowance)
        }
    }
}

/// Some items of a list of strings, and of the list of answers. Only `read` and `finish` take the GIL.
struct ListRows<'a> {
    lines: &'a Py<PyList>,
    answers: &'a Py<PyList>,
    range: Range<usize>,
    /// The answers end to end, and the row and the end of each.
    text: String,
    ends: Vec<(usize, usize)>,
}

impl Chunk for ListRows<'_> {
    fn split_off(&mut self, rows: usize) -> Self {
        self.range.start += rows;
        let range = self.range.start - rows..self.range.start;
        Self { range, text: String::new(), ends: Vec::new(), ..*self }
    }

    fn read(&self, job: &Job, has_bulk: bool, rows: &mut Vec<Row>, nines: &mut Vec<[u8; 81]>) {
        let mut others = Vec::new();
        Python::attach(|py| {
            for index in self.range.clone() {
                let item = self.lines.bind(py).get_item(index).ok();
                let line = item.and_then(|it| it.cast_into::<PyString>().ok()?.encode_utf8().ok());
                let line = line.as_ref().map(|line| line.as_bytes());
                match line.and_then(|line| job.options().plain_nine(line)).filter(|_| has_bulk) {
                    Some(values) => nines.push(values),
                    None => others.push((rows.len(), line.map(<[u8]>::to_vec))),
                }
                rows.push(Row::Nine);
            }
        });
        for (row, line) in others {
            let parse =
                |line: Vec<u8>| AnyPuzzle::parse(&String::from_utf8_lossy(&line), job.options());
            let no_text = || Row::Other(Box::new(Err(("this is no text".to_owned(), None, None))));
            rows[row] = line.map(parse).map_or_else(no_text, Row::of);
        }
    }

    fn put(&mut self, row: usize, board: &Answer<'_>) {
        match board {
            Answer::Nine(values) => {
                self.text += str::from_utf8(&values.map(|value| b'0' + value)).unwrap_or_default();
            }
            Answer::Board(board) => {
                let show = Job::new(Verb::Show);
                let line = show.write(&[show.answer(board.clone())], &Format::Line.into());
                self.text += line.unwrap_or_default().text().trim_end();
            }
            Answer::Number(_) | Answer::Failed(_) => {}
        }
        self.ends.push((self.range.start + row, self.text.len()));
    }

    fn finish(self) {
        let mut start = 0;
        Python::attach(|py| {
            for (row, end) in self.ends {
                let line = &self.text[std::mem::replace(&mut start, end)..end];
                // The list is the caller's own, and as long as that of the lines.
                _ = self.answers.bind(py).set_item(row, line);
            }
        });
    }
}

#[pyfunction]
pub(crate) fn answer_lines(
    py: Python<'_>,
    lists: (Py<PyList>, Py<PyList>),
    question: (Question, Option<u64>),
    options: &Options,
    allowance: Allowance,
) -> PyResult<Findings> {
    let (lines, answers, count) = (&lists.0, &lists.1, lists.0.bind(py).len());
    let table = ListRows { lines, answers, range: 0..count, text: String::new(), ends: Vec::new() };
    run(py, (table, count), question, options.0.clone(), allowance)
}
