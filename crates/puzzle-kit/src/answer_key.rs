//! The puzzles that an input answers.

use std::io::Cursor;
use std::sync::OnceLock;

use crate::input::Input;
use crate::loaded::AnyPuzzle;
use crate::nine_lines::NineLines;
use crate::read_options::ReadOptions;
use crate::verbs::Assignment;

/// The puzzles of `--against`.
pub(crate) enum AnswerKey {
    Puzzles(Vec<Assignment>),
    /// Plain 9×9 puzzles, which become boards only if some answers need that.
    Lines(NineLines, OnceLock<Vec<Assignment>>),
}

impl AnswerKey {
    pub(crate) fn of(puzzles: Vec<AnyPuzzle>) -> Self {
        Self::Puzzles(puzzles.into_iter().map(Assignment::new).collect())
    }

    pub(crate) fn assignments(&self, options: &ReadOptions) -> &[Assignment] {
        match self {
            Self::Puzzles(assignments) => assignments,
            Self::Lines(lines, assignments) => assignments.get_or_init(|| {
                let length = Some(lines.as_ref().len() as u64);
                let input = Input::stream("", Cursor::new(lines.clone()), length);
                // No plain line fails to be read.
                input.puzzles(options).flatten().map(Assignment::new).collect()
            }),
        }
    }

    /// The answers with each one's puzzle written beside it, or else the answers as they are.
    pub(crate) fn write_beside(
        &self,
        answers: Input,
        options: &ReadOptions,
    ) -> Result<Input, Input> {
        let Self::Lines(puzzles, _) = self else { return Err(answers) };
        let (lines, answers) = NineLines::read(answers, options);
        match lines.and_then(|lines| puzzles.beside(lines)) {
            Some((pairs, length)) => Ok(Input::stream("", pairs, Some(length))),
            None => Err(answers),
        }
    }
}
