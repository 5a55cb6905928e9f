//! Trial and error, for boards on which no argument of any use to a person turns up.
//!
//! The search that proved the solution unique has shown that every other value of every cell
//! fails. This step reports that for a cell with the fewest candidates, and says what it is.

use crate::Technique;
use crate::bits::{is_several, size};
use crate::context::Context;
use crate::deduction::{Deduction, Effect};
use crate::marks::PencilMarks;
use crate::scale::Tenths;

/// Above every puzzle that Sukaku Explainer is known to have rated.
pub(crate) const TENTHS: Tenths = 120;

pub(crate) fn find(board: &PencilMarks, context: &Context) -> Option<Deduction> {
    let truths = board.candidates().filter(|&candidate| context.is_true(candidate));
    let truths = truths.filter(|truth| is_several(board.values(truth.cell)));
    let truth = truths.min_by_key(|truth| size(board.values(truth.cell)))?;
    Some(Deduction::new(Technique::TrialAndError, TENTHS, Effect::Place(truth), move |words| {
        format!(
            "No simple pattern applies here. Cell {}, and a search to the very end finds a \
             solution for only one of these, so",
            words.is_one_of(truth.cell)
        )
    }))
}
