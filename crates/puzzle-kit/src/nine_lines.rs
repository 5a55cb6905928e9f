//! Long files that hold a plain 9×9 on each line and nothing else, kept as their text.
//!
//! `--against` reads its key and its answers whole, and a board for each of a million lines would
//! take seconds. If the answers are in the key's order, the two are read side by side instead, as
//! lines of a puzzle and its solution.

use std::io::{self, Read};
use std::sync::Arc;

use puzzle_read::Opened;

use crate::input::Input;
use crate::read_options::ReadOptions;

/// The bytes that are looked at before the rest is read. A shorter file gains nothing.
const HEAD: usize = 1 << 16;

/// The bytes of a line with a puzzle, a comma and a solution.
const PAIR: usize = 2 * 82;

/// The lines of one file. Clones share the text.
#[derive(Clone)]
pub(crate) struct NineLines {
    text: Arc<Vec<u8>>,
    /// The bytes of each line, with its end.
    stride: usize,
}

impl AsRef<[u8]> for NineLines {
    fn as_ref(&self) -> &[u8] {
        &self.text
    }
}

impl NineLines {
    /// The lines of `input` if they are such, and an input that reads as `input` would have.
    pub(crate) fn read(mut input: Input, options: &ReadOptions) -> (Option<Self>, Input) {
        let mut text = Vec::new();
        let is_long =
            options.is_plain() && input.take_into(&mut text, HEAD as u64) && text.len() == HEAD;
        let stride = if text.get(81) == Some(&b'\r') { 83 } else { 82 };
        let reads_as_lines = |text: &[u8]| {
            let opened = Input::bytes(&input.name, text).open(options);
            matches!(opened, Ok(Opened::Lines { format, .. }) if format.is_plain())
        };
        let is_such = is_long
            && are_plain(&text[..HEAD - HEAD % stride], stride)
            && reads_as_lines(&text)
            && input.take_into(&mut text, u64::MAX)
            && are_plain(&text, stride);
        let lines = Self { text: Arc::new(text), stride };
        (is_such.then(|| lines.clone()), input.after(io::Cursor::new(lines)))
    }

    fn len(&self) -> usize {
        self.text.len().div_ceil(self.stride)
    }

    fn line(&self, index: usize) -> &[u8] {
        &self.text[index * self.stride..][..81]
    }

    /// These puzzles with those answers, a pair to a line, and the length of that text. `None`
    /// unless each puzzle has givens and blanks, and its answer fills the blanks alone.
    pub(crate) fn beside(&self, answers: Self) -> Option<(impl Read + Send + use<>, u64)> {
        let fits = |index| {
            let (mut blanks, mut fits) = (0_u8, true);
            for (&given, &value) in self.line(index).iter().zip(answers.line(index)) {
                blanks += u8::from(given <= b'0');
                fits &= (value > b'0') & ((given <= b'0') | (given == value));
            }
            fits && (1..81).contains(&blanks)
        };
        let is_in_order = self.len() == answers.len() && (0..self.len()).all(fits);
        let length = (self.len() * PAIR) as u64;
        is_in_order.then(|| (SideBySide { puzzles: self.clone(), answers, done: 0 }, length))
    }
}

/// Whether each line is 81 digits and dots. The last may lack its end.
fn are_plain(text: &[u8], stride: usize) -> bool {
    let is_mark = |mark: u8| mark.is_ascii_digit() | (mark == b'.');
    text.chunks(stride).all(|line| {
        line.split_first_chunk::<81>().is_some_and(|(marks, end)| {
            matches!(end, [] | [b'\n'] | [b'\r', b'\n'])
                && marks.iter().fold(true, |all, &mark| all & is_mark(mark))
        })
    })
}

struct SideBySide {
    puzzles: NineLines,
    answers: NineLines,
    /// The bytes that have been read.
    done: usize,
}

impl Read for SideBySide {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (start, mut rest) = (self.done, buffer);
        while !rest.is_empty() && self.done < self.puzzles.len() * PAIR {
            let (index, mut line) = (self.done / PAIR, [b'\n'; PAIR]);
            line[..81].copy_from_slice(self.puzzles.line(index));
            line[81] = b',';
            line[82..PAIR - 1].copy_from_slice(self.answers.line(index));
            self.done += io::Write::write(&mut rest, &line[self.done % PAIR..])?;
        }
        Ok(self.done - start)
    }
}
