//! The table of other programs' one-line codes. Adding one is a reader and a row here.
//!
//! A code may stand wherever a puzzle on one line may: in a line file, among grids, or in a link.

use crate::entry::Found;
use crate::options::Options;
use crate::source::Piece;
use crate::{fpuzzles, hodoku, iss, solo, sukaku, sumocue};

/// A way to write a puzzle on one line, other than as its cells.
pub(crate) struct Code {
    /// Whether a line is such a code. Most lines of a file are put to it, so it must fail fast.
    recognises: fn(&str) -> bool,
    pub(crate) read: fn(Piece, &Options) -> Found,
}

/// The first row that recognises a line reads it.
const CODES: &[Code] = &[
    Code { recognises: solo::is_id, read: solo::read },
    Code { recognises: sumocue::is_code, read: sumocue::read },
    Code { recognises: iss::is_string, read: iss::read },
    Code { recognises: fpuzzles::is_link, read: fpuzzles::read_link },
    Code { recognises: hodoku::recognises, read: hodoku::read },
    Code { recognises: sukaku::recognises, read: sukaku::read },
];

/// The code that `line` is in, if any.
pub(crate) fn find(line: &str) -> Option<&'static Code> {
    CODES.iter().find(|code| (code.recognises)(line))
}
