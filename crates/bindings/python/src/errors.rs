//! The kit's errors as the package's exceptions.

use puzzle_kit::{ReadError, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(gridpuzzles._errors, ParseError);
import_exception!(gridpuzzles._errors, MoveError);
import_exception!(gridpuzzles._errors, SearchStopped);

/// What is wrong, with its line and column if it has a place.
pub(crate) type Fault = (String, Option<usize>, Option<usize>);

pub(crate) fn fault(error: &ReadError) -> Fault {
    let place = error.place();
    (error.message().to_owned(), place.map(|at| at.line()), place.map(|at| at.column()))
}

pub(crate) fn unreadable(error: ReadError) -> PyErr {
    ParseError::new_err(fault(&error))
}

pub(crate) fn refused(error: puzzle_kit::MoveError) -> PyErr {
    MoveError::new_err(error.to_string())
}

pub(crate) fn stopped(stop: Stop) -> PyErr {
    SearchStopped::new_err(stop.to_string())
}

pub(crate) fn bad_value(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The choice with this name.
pub(crate) fn one_of<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, PyErr> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        bad_value(format!("{name:?} is no {what}; choose from {}", names.join(", ")))
    })
}
