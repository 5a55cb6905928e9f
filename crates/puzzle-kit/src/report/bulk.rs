//! The records of 9×9 puzzles that were answered in bulk. Nothing here allocates for a puzzle.

use std::ops::Range;

use grid_core::{Count, Outcome};

use super::results::{Bulk, BulkResults, Success};
use super::{Format, Part, Reporter, cells, fields, rows};
use crate::record::Status;

impl Reporter<'_> {
    /// Whether [`Self::successes`] can write this format.
    pub(crate) fn takes_bulk(&self) -> bool {
        match self.format {
            Format::Json | Format::Csv | Format::Rows => !self.verb.is_disguise(),
            format => format == Format::Line,
        }
    }

    /// Adds the line of a 9×9 in canonical form, with its hash if it may be a repeat.
    pub(crate) fn form(&self, values: &[u8; 81], hash: Option<u128>, part: &mut Part) {
        if !part.has_gap {
            let start = part.end();
            part.bytes
                .extend(values.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }));
            part.bytes.push(b'\n');
            part.forms.extend(hash.map(|hash| (hash, start..part.end())));
            part.totals.add(Status::Shown, 1);
        }
    }

    /// Adds the records of the answers in `range`, the first as number `index`, up to the first
    /// that is no success. Returns how many that were.
    pub(crate) fn successes(
        &self,
        index: u64,
        bulk: &Bulk<'_>,
        range: Range<usize>,
        part: &mut Part,
    ) -> usize {
        let bulk = &Bulk { puzzles: &bulk.puzzles[range.clone()], ..*bulk };
        match bulk.answers {
            BulkResults::Solutions(outcomes) => {
                let solutions = outcomes[range].iter().map_while(|outcome| match outcome {
                    Outcome::Solved(solution) => Some(Success::Solution(solution, None)),
                    _ => None,
                });
                self.write_run(index, bulk, Status::Solved, solutions, part)
            }
            BulkResults::Proofs(outcomes, counts) => {
                let proofs = outcomes[range.clone()].iter().zip(&counts[range]);
                let solutions = proofs.map_while(|(outcome, count)| match outcome {
                    Outcome::Solved(solution) if count.stop().is_none() => {
                        Some(Success::Solution(solution, Some(*count == 1)))
                    }
                    _ => None,
                });
                self.write_run(index, bulk, Status::Solved, solutions, part)
            }
            BulkResults::Counts(counts) => {
                let is_success = |count: &&Count| count.stop().is_none() && **count != 0;
                let counts = counts[range].iter().take_while(is_success).map(Success::Count);
                self.write_run(index, bulk, Status::Counted, counts, part)
            }
            BulkResults::Verdicts(are_valid, message) => {
                let valid = are_valid[range].iter().take_while(|&&is_valid| is_valid);
                self.write_run(
                    index,
                    bulk,
                    Status::Valid,
                    valid.map(|_| Success::Valid(message)),
                    part,
                )
            }
        }
    }

    #[inline(always)]
    fn write_run<'a>(
        &self,
        index: u64,
        bulk: &Bulk<'_>,
        status: Status,
        answers: impl Iterator<Item = Success<'a>>,
        part: &mut Part,
    ) -> usize {
        let out = &mut part.bytes;
        let mut written = 0;
        match self.format {
            Format::Line if part.has_gap => return answers.count(),
            Format::Line => {
                for answer in answers {
                    match answer {
                        Success::Solution(values, None) => cells::write_digits(values, b'\n', out),
                        Success::Solution(values, unique) => {
                            cells::write_digits(values, b' ', out);
                            out.extend_from_slice(&cells::verdict(unique)[1..]);
                            out.push(b'\n');
                        }
                        Success::Count(count) => {
                            cells::write_count(count, out);
                            out.push(b'\n');
                        }
                        Success::Valid(_) => {
                            out.extend_from_slice(Status::Valid.word().as_bytes());
                            out.push(b'\n');
                        }
                    }
                    written += 1;
                }
            }
            format => {
                for (answer, puzzle) in answers.zip(bulk.puzzles) {
                    match format {
                        Format::Rows => rows::write_bulk(self, index + written, bulk, answer, out),
                        _ => fields::write_bulk(self, index + written, bulk, puzzle, answer, out),
                    }
                    written += 1;
                }
            }
        }
        part.totals.add(status, written);
        written as usize
    }
}
