//! One puzzle: reading it, asking about it, playing it and writing it.

use std::sync::Mutex;

use puzzle_kit::{
    AnyPuzzle, Format, Generation, Grid, Input, Job, Limits, Marks, Position, Verb, WriteOptions,
};
use puzzle_read::settings::{GRADES, SYMMETRIES};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{Fault, bad_value, fault, one_of, refused, stopped, unreadable};
use crate::options::Options;
use crate::record::{Cell, Record};
use crate::watch::{Allowance, Watch};

type Rows = Vec<Vec<Option<i64>>>;
type Lists = Vec<(Cell, Vec<i64>)>;

#[pyclass(frozen, module = "gridpuzzles._native")]
pub(crate) struct Board(AnyPuzzle);

fn rows(grid: &Grid<Option<i64>>) -> Rows {
    grid.rows().map(<[_]>::to_vec).collect()
}

fn lists(marks: &Marks<i64>) -> Lists {
    marks.iter().map(|(at, values)| ((at.row(), at.column()), values.to_vec())).collect()
}

fn at((row, column): Cell) -> Position {
    Position::new(row, column)
}

impl Board {
    fn ask(&self, py: Python<'_>, verb: Verb, allowance: Allowance) -> PyResult<Record> {
        let job = |limits: &Limits| Job::new(verb.clone()).with_limits(limits.clone());
        let record = Watch::new(allowance)?.run(py, |limits| job(limits).run(self.0.clone()))?;
        Ok(Record { verb, record })
    }

    fn after(
        &self,
        change: impl FnOnce(&mut AnyPuzzle) -> Result<(), puzzle_kit::MoveError>,
    ) -> PyResult<Self> {
        let mut puzzle = self.0.clone();
        change(&mut puzzle).map_err(refused)?;
        Ok(Self(puzzle))
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn empty(options: &Options) -> PyResult<Self> {
        AnyPuzzle::empty(&options.0).map(Self).map_err(unreadable)
    }

    /// The puzzle of a record and its solution, as far as it has them.
    #[staticmethod]
    fn of(record: &Record) -> (Option<Self>, Option<Self>) {
        (record.record.puzzle().cloned().map(Self), record.record.solution().map(Self))
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn title(&self) -> Option<String> {
        self.0.title().map(str::to_owned)
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.0.size()
    }

    #[getter]
    fn instructions(&self) -> String {
        self.0.instructions()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    #[getter]
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn values(&self) -> Rows {
        rows(&self.0.values())
    }

    fn entries(&self) -> Rows {
        rows(&self.0.entries())
    }

    fn marks(&self) -> Lists {
        lists(&self.0.marks())
    }

    fn candidates_at(&self, cell: Cell) -> Option<Vec<i64>> {
        self.0.candidates_at(at(cell))
    }

    fn conflicts(&self, cell: Cell, value: i64) -> PyResult<Vec<String>> {
        let conflicts = self.0.conflicts(at(cell), value).map_err(refused)?;
        Ok(conflicts.iter().map(ToString::to_string).collect())
    }

    /// The same rules and position, with no title or anything else that its file said.
    fn anonymous(&self) -> Self {
        Self(self.0.anonymous())
    }

    fn with_entry(&self, cell: Cell, value: Option<i64>) -> PyResult<Self> {
        self.after(|it| match value {
            Some(value) => it.set(at(cell), value),
            None => it.erase(at(cell)),
        })
    }

    fn with_marks(&self, cell: Cell, values: Vec<i64>) -> PyResult<Self> {
        self.after(|it| it.set_marks(at(cell), &values))
    }

    fn with_all_marks(&self) -> Self {
        let mut puzzle = self.0.clone();
        puzzle.fill_marks();
        Self(puzzle)
    }

    fn with_step(
        &self,
        placements: Vec<(usize, usize, i64)>,
        removals: Vec<(usize, usize, i64)>,
    ) -> PyResult<Self> {
        let change = |(row, column, value)| (at((row, column)), value);
        let step = puzzle_kit::Step::new(String::new(), "")
            .placing(placements.into_iter().map(change))
            .removing(removals.into_iter().map(change));
        self.after(|it| it.apply(&step))
    }

    fn solve(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Option<Self>> {
        let solved = Watch::new(allowance)?.run(py, |limits| self.0.solve(limits))?;
        Ok(solved.map_err(stopped)?.map(Self))
    }

    fn solutions(&self, distinct: bool, timeout: Option<f64>) -> PyResult<Solutions> {
        let watch = Watch::new((timeout, Some(1)))?;
        let list = if distinct { AnyPuzzle::distinct_solutions } else { AnyPuzzle::solutions };
        Ok(Solutions { rest: Mutex::new(list(&self.0, &watch.limits)), watch })
    }

    fn true_candidates(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Option<Lists>> {
        let found = Watch::new(allowance)?.run(py, |limits| self.0.true_candidates(limits))?;
        Ok(found.map_err(stopped)?.as_ref().map(lists))
    }

    fn count(&self, py: Python<'_>, limit: Option<u64>, allowance: Allowance) -> PyResult<Record> {
        let record = Watch::new(allowance)?.run(py, |limits| {
            let limits = limit.into_iter().fold(limits.clone(), Limits::with_solutions);
            Job::new(Verb::Count).with_limits(limits).answer(self.0.clone())
        })?;
        Ok(Record { verb: Verb::Count, record })
    }

    fn check(
        &self,
        py: Python<'_>,
        answer: Option<&Self>,
        allowance: Allowance,
    ) -> PyResult<Record> {
        let Some(answer) = answer else { return self.ask(py, Verb::Check, allowance) };
        let job = |limits: &Limits| Job::new(Verb::Check).with_limits(limits.clone());
        let record =
            Watch::new(allowance)?.run(py, |limits| job(limits).mark(&self.0, &answer.0))?;
        Ok(Record { verb: Verb::Check, record })
    }

    fn diagnose(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Prove, allowance)
    }

    fn hint(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Hint, allowance)
    }

    fn nudge(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Nudge, allowance)
    }

    fn explain(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Explain, allowance)
    }

    fn find(&self, py: Python<'_>, technique: String, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Find(technique), allowance)
    }

    fn rate(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Rate, allowance)
    }

    fn minimize(&self, py: Python<'_>, symmetry: String, allowance: Allowance) -> PyResult<Record> {
        self.ask(py, Verb::Minimize(one_of("symmetry", &symmetry, SYMMETRIES)?), allowance)
    }

    fn show(&self) -> Record {
        Record { verb: Verb::Show, record: Job::new(Verb::Show).run(self.0.clone()) }
    }

    fn canonical(&self, py: Python<'_>, allowance: Allowance) -> PyResult<Self> {
        let form = Watch::new(allowance)?.run(py, |limits| self.0.canonical(limits))?;
        form.map(Self).map_err(stopped)
    }

    fn shuffled(&self, seed: u64) -> Option<Self> {
        self.0.shuffled(seed).map(Self)
    }
}

#[pyclass(frozen, module = "gridpuzzles._native")]
pub(crate) struct Solutions {
    rest: Mutex<puzzle_kit::Solutions>,
    watch: Watch,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Board>> {
        let next = self.watch.run(py, |_| {
            let mut rest = self.rest.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            rest.next().map_or_else(|| rest.stop().map_or(Ok(None), Err), |it| Ok(Some(it)))
        });
        Ok(next?.map_err(stopped)?.map(Board))
    }
}

#[pyfunction]
pub(crate) fn parse(text: String, options: &Options) -> PyResult<Board> {
    AnyPuzzle::parse(&text, &options.0).map(Board).map_err(unreadable)
}

/// Each puzzle of a file, or what is wrong with it.
#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    name: String,
    data: &[u8],
    options: &Options,
) -> PyResult<Vec<(Option<Board>, Option<Fault>)>> {
    Watch::new((None, Some(1)))?.run(py, |limits| {
        let puzzles = Input::bytes(name, data).puzzles(&options.0);
        let split = |read: Result<_, _>| match read {
            Ok(puzzle) => (Some(Board(puzzle)), None),
            Err(error) => (None, Some(fault(&error))),
        };
        puzzles.take_while(|_| !limits.is_cancelled()).map(split).collect()
    })
}

/// Records of one verb in a format, and the warnings that go with them.
#[pyfunction]
pub(crate) fn write<'py>(
    py: Python<'py>,
    records: Vec<PyRef<'py, Record>>,
    format: String,
    paper: Option<String>,
    per_page: Option<usize>,
) -> PyResult<(Bound<'py, PyBytes>, Vec<String>)> {
    let mut options = WriteOptions::from(one_of("format", &format, Format::NAMED)?);
    if let Some(paper) = paper {
        options = options.with_paper(paper.parse().map_err(bad_value)?);
    }
    let options = per_page.into_iter().fold(options, WriteOptions::with_per_page);
    let job = Job::new(records.first().map_or(Verb::Show, |first| first.verb.clone()));
    let records: Vec<_> = records.iter().map(|it| it.record.clone()).collect();
    let report = py.detach(|| job.write(&records, &options)).map_err(bad_value)?;
    Ok((PyBytes::new(py, report.bytes()), report.notes().to_vec()))
}

/// What `generate` is asked for, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    seed: u64,
    count: u64,
    grades: Vec<String>,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(f64, f64)>,
    technique: Option<String>,
    pattern: Option<PyRef<'py, Board>>,
}

#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    request: Request<'_>,
    options: &Options,
    allowance: Allowance,
) -> PyResult<Vec<Record>> {
    let grade = |name: &String| one_of("grade", name, GRADES);
    let grades = request.grades.iter().map(grade).collect::<PyResult<Vec<_>>>()?;
    let run = Generation::new(request.seed).with_count(request.count).with_grades(&grades);
    let run = run.with_symmetry(one_of("symmetry", &request.symmetry, SYMMETRIES)?);
    let run = request.clues.into_iter().fold(run, |run, (low, high)| run.with_clues(low..=high));
    let run = request.rating.into_iter().fold(run, |run, (low, high)| run.with_rating(low..=high));
    let run = request.technique.into_iter().fold(run, Generation::with_technique);
    let run = request.pattern.into_iter().fold(run, |run, board| run.with_pattern(&board.0));
    let job = Job::new(Verb::Generate(run)).with_options(options.0.clone());
    Watch::new(allowance)?.run(py, |limits| {
        let job = job.with_limits(limits.clone());
        let record = |record| Record { verb: Verb::Show, record };
        job.generate_unrated().map(record).collect()
    })
}
