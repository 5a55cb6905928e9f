//! Records and steps, as plain values for Python.

use puzzle_kit::{Format, Job, Position, Verb};
use pyo3::prelude::*;

use crate::errors::bad_value;

/// A row and a column, from 1.
pub(crate) type Cell = (usize, usize);

pub(crate) fn cells(positions: &[Position]) -> Vec<Cell> {
    positions.iter().map(|at| (at.row(), at.column())).collect()
}

fn changes(changes: &[(Position, i64)]) -> Vec<(usize, usize, i64)> {
    changes.iter().map(|&(at, value)| (at.row(), at.column(), value)).collect()
}

#[pyclass(frozen, module = "gridpuzzles._native")]
pub(crate) struct Record {
    pub(crate) verb: Verb,
    pub(crate) record: puzzle_kit::Record,
}

#[pymethods]
impl Record {
    #[getter]
    fn status(&self) -> String {
        self.record.status().to_string()
    }

    #[getter]
    fn message(&self) -> String {
        let remarks = self.record.remarks().iter().map(String::as_str);
        self.record.message().into_iter().chain(remarks).collect::<Vec<_>>().join(" ")
    }

    #[getter]
    fn stop(&self) -> Option<String> {
        self.record.stop().map(|stop| stop.to_string())
    }

    #[getter]
    fn unique(&self) -> Option<bool> {
        self.record.is_unique()
    }

    #[getter]
    fn conflicts(&self) -> Vec<Cell> {
        cells(self.record.conflicts())
    }

    #[getter]
    fn suspects(&self) -> Vec<Cell> {
        cells(self.record.suspects())
    }

    #[getter]
    fn differences(&self) -> Vec<Cell> {
        cells(self.record.differences())
    }

    /// In decimal digits; `None` for endlessly many.
    #[getter]
    fn count(&self) -> Option<String> {
        self.record.count()?.to_digits()
    }

    #[getter]
    fn rating(&self) -> Option<(f64, String, Option<String>)> {
        let rating = self.record.rating()?;
        Some((rating.value(), rating.grade().to_string(), rating.technique()))
    }

    #[getter]
    fn steps(&self) -> Vec<Step> {
        self.record.split_steps(&self.verb).into_iter().map(|record| Step { record }).collect()
    }
}

/// One deduction, with the position that it is made in.
#[pyclass(frozen, module = "gridpuzzles._native")]
pub(crate) struct Step {
    record: puzzle_kit::Record,
}

impl Step {
    fn step(&self) -> &puzzle_kit::Step {
        &self.record.steps()[0]
    }
}

#[pymethods]
impl Step {
    #[getter]
    fn technique(&self) -> String {
        self.step().technique()
    }

    #[getter]
    fn text(&self) -> String {
        self.step().lines().collect::<Vec<_>>().join("\n")
    }

    #[getter]
    fn placements(&self) -> Vec<(usize, usize, i64)> {
        changes(self.step().placements())
    }

    #[getter]
    fn removals(&self) -> Vec<(usize, usize, i64)> {
        changes(self.step().removals())
    }

    #[getter]
    fn evidence(&self) -> Vec<Cell> {
        cells(self.step().evidence())
    }

    fn svg(&self) -> PyResult<String> {
        let report =
            Job::new(Verb::Hint).write(std::slice::from_ref(&self.record), &Format::Svg.into());
        Ok(report.map_err(bad_value)?.text().into_owned())
    }
}
