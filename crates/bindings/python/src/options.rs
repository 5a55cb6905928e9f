//! How to read, as keyword arguments say it.

use puzzle_kit::{Kind, Layout, ReadOptions};
use pyo3::prelude::*;

use crate::errors::{bad_value, one_of};

/// A magic square's numbers.
#[derive(FromPyObject)]
enum Numbers {
    Named(String),
    List(Vec<i64>),
}

#[pyclass(frozen, module = "gridpuzzles._native")]
pub(crate) struct Options(pub(crate) ReadOptions);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, kind=None, size=None, r#box=None, symbols=None, numbers=None, sum=None, variant=None,
        blank=None, blocked=None, layout=None, field=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keyword arguments")]
    fn new(
        kind: Option<String>,
        size: Option<(usize, usize)>,
        r#box: Option<(usize, usize)>,
        symbols: Option<String>,
        numbers: Option<Numbers>,
        sum: Option<i64>,
        variant: Option<String>,
        blank: Option<String>,
        blocked: Option<String>,
        layout: Option<String>,
        field: Option<String>,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::new();
        if let Some(kind) = kind {
            options = options.with_kind(Kind::named(&kind).map_err(bad_value)?);
        }
        if let Some(symbols) = symbols {
            options = options.with_symbols(symbols.parse().map_err(bad_value)?);
        }
        if let Some(numbers) = numbers {
            options = options.with_numbers(&match numbers {
                Numbers::List(list) => puzzle_kit::Numbers::List(list),
                Numbers::Named(name) => one_of("set of numbers", &name, &[("any", ())])
                    .map(|()| puzzle_kit::Numbers::Any)?,
            });
        }
        if let Some(variant) = variant {
            options = options.with_variant(variant.parse().map_err(bad_value)?);
        }
        if let Some(layout) = layout {
            options = options.with_layout(one_of("layout", &layout, Layout::NAMED)?);
        }
        options = size.into_iter().fold(options, |it, (rows, columns)| it.with_size(rows, columns));
        options = r#box.into_iter().fold(options, |it, (high, wide)| it.with_boxes(high, wide));
        options = sum.into_iter().fold(options, ReadOptions::with_sum);
        options = blank.as_deref().into_iter().fold(options, ReadOptions::with_blank);
        options = blocked.as_deref().into_iter().fold(options, ReadOptions::with_blocked);
        Ok(Self(field.into_iter().fold(options, ReadOptions::with_field)))
    }
}

#[pyfunction]
pub(crate) fn kinds() -> Vec<&'static str> {
    Kind::all().iter().map(Kind::name).collect()
}
