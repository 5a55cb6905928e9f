//! The start of a file, which is all that its format is judged by.

use std::borrow::Cow;

use crate::decode::decode_line;
use crate::options::Options;
use crate::words::is_aside;

/// With this many bytes in hand, a format is never left undecided.
pub(crate) const ENOUGH: usize = 64 << 10;

/// How many lines are looked at, not counting comments: more than the rows of any Sudoku.
const MAX_LINES: usize = 66;

/// What has arrived of a file.
pub(crate) struct Head<'a> {
    pub(crate) bytes: &'a [u8],
    /// Whether that is all of it.
    pub(crate) at_end: bool,
    pub(crate) extension: Option<&'a str>,
    pub(crate) options: &'a Options,
    lines: Vec<Cow<'a, str>>,
}

impl<'a> Head<'a> {
    pub(crate) fn new(
        bytes: &'a [u8],
        at_end: bool,
        extension: Option<&'a str>,
        options: &'a Options,
    ) -> Self {
        let is_all = at_end && bytes.len() <= 4 * ENOUGH;
        let lines = bytes[..bytes.len().min(4 * ENOUGH)].split_inclusive(|&byte| byte == b'\n');
        let whole =
            lines.filter(|line| is_all || line.ends_with(b"\n") || line.len() >= ENOUGH / 2);
        let decoded = whole.map(|line| decode_line(line.strip_suffix(b"\n").unwrap_or(line)));
        let lines = decoded.filter(|line| !is_aside(line)).take(MAX_LINES).collect();
        Self { bytes, at_end, extension, options, lines }
    }

    /// The start of a whole document with no name.
    pub(crate) fn of(text: &'a str, options: &'a Options) -> Self {
        Self::new(text.as_bytes(), true, None, options)
    }

    /// The first lines that are neither empty nor comments. A line that is still arriving is left
    /// out, unless it is already so long that its start tells as much as all of it.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().map(|line| &**line)
    }

    /// The first of those lines, without its indent.
    pub(crate) fn first_line(&self) -> &str {
        self.lines().next().unwrap_or_default().trim_start()
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.extension.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}
