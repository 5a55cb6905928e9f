//! Why a request was not carried out.

use puzzle_kit::{MoveError, ReadError, UnknownKind, WriteError};
use serde::Serialize;

use crate::wording::for_the_page;

#[derive(Serialize)]
pub(crate) struct Fault {
    message: String,
    /// The line at fault with a caret under it, if there is one.
    excerpt: String,
    /// Its line and column, from 1.
    place: Option<(usize, usize)>,
}

impl Fault {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), excerpt: String::new(), place: None }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        let diagnostic = error.diagnostic(None, false);
        Self {
            message: for_the_page(error.message()),
            excerpt: diagnostic.split_once('\n').unwrap_or_default().1.to_owned(),
            place: error.place().map(|at| (at.line(), at.column())),
        }
    }
}

macro_rules! from_message {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

from_message!(MoveError, UnknownKind, WriteError, serde_json::Error);
