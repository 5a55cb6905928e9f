//! One branch-free pass of deductions over every lane.
//!
//! The nine words of a stack are its three boxes, one in each field, so a plain `|` of words sums
//! up three boxes at once. A *triad* is the three cells that a box shares with a row or a column.
//! In a band, a digit takes one triad from each box and each row, so its triads form a permutation
//! of the 3×3 that there are; likewise in a stack. Dropping the triads that no permutation uses
//! clears a placed digit's row and column, finds the hidden singles of lines, and finds all locked
//! candidates, in a handful of operations.
//!
//! The stacks are swept in turn, each seeing what the one before has just deduced.

use fearless_simd::prelude::*;

use super::packed::{DIGITS, FIELD, GUARDS, WORDS, shift};
use super::word::Word;
use crate::Variant;

/// What a sweep saw, in each lane.
pub(super) struct SweepReport<S: Simd> {
    /// Digits that still have a place in every house.
    possible: Word<S>,
    /// Guard bits that stay set while every cell has a candidate.
    filled: Word<S>,
    /// Digits with several places in some box.
    open: Word<S>,
    /// A number that grows whenever a digit is placed in a box.
    pub(super) progress: Word<S>,
}

impl<S: Simd> SweepReport<S> {
    /// The lanes, as bits, that show no contradiction.
    #[inline(always)]
    pub(super) fn alive(&self, simd: S) -> u32 {
        let seen = self.possible | self.filled & Word::splat(simd, GUARDS);
        seen.lanes_equal(Word::splat(simd, DIGITS | GUARDS))
    }

    /// The lanes, as bits, that have nothing left to decide. One that is also alive is solved:
    /// each digit has one place in each box, and those places have passed the permutation tests.
    #[inline(always)]
    pub(super) fn decided(&self, simd: S) -> u32 {
        self.open.lanes_equal(Word::splat(simd, 0))
    }
}

/// Removes candidates that cannot be part of a solution.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    words: &mut [Word<S>; WORDS],
    variant: Variant,
) -> SweepReport<S> {
    let (none, all) = (Word::splat(simd, 0), Word::splat(simd, DIGITS));
    let filled = Word::splat(simd, GUARDS);
    let mut report = SweepReport { possible: all, filled, open: none, progress: none };

    let (middle, right) = (Stack::load(words, 1).rows(), Stack::load(words, 2).rows());
    let left = sweep_stack(words, 0, [middle, right], &mut report);
    let middle = sweep_stack(words, 1, [left, right], &mut report);
    sweep_stack(words, 2, [left, middle], &mut report);

    if variant == Variant::Diagonal {
        lock_diagonal(simd, words, |place| place, &mut report);
        lock_diagonal(simd, words, |place| 2 - place, &mut report);
    }
    report
}

/// The digits in three parallel triads of each box.
type Triads<S> = [Word<S>; 3];

/// Sweeps one stack, given the row triads of the other two, and returns its own.
#[inline(always)]
fn sweep_stack<S: Simd>(
    words: &mut [Word<S>; WORDS],
    number: usize,
    beside: [Triads<S>; 2],
    report: &mut SweepReport<S>,
) -> Triads<S> {
    let mut stack = Stack::load(words, number);
    stack.permute_rows(beside);
    let singles = stack.clear_naked_singles();
    let columns = stack.permute_columns();
    let repeated = twice(columns) | twice(stack.rows());
    stack.place_hidden_singles(repeated);

    for cell in stack.0.as_flattened() {
        report.filled = report.filled & cell.guards_if_any();
    }
    report.possible = report.possible & once(columns);
    report.open = report.open | repeated;
    report.progress.0 -= (repeated & !singles).0;
    stack.store(words, number);
    stack.rows()
}

/// Three boxes, one in each field, by row and column within the box.
struct Stack<S: Simd>([[Word<S>; 3]; 3]);

impl<S: Simd> Stack<S> {
    #[inline(always)]
    fn load(words: &[Word<S>; WORDS], number: usize) -> Self {
        let triads = words.as_chunks().0;
        Self([triads[number], triads[number + 3], triads[number + 6]])
    }

    #[inline(always)]
    fn store(&self, words: &mut [Word<S>; WORDS], number: usize) {
        let triads = words.as_chunks_mut().0;
        [triads[number], triads[number + 3], triads[number + 6]] = self.0;
    }

    #[inline(always)]
    fn rows(&self) -> Triads<S> {
        let [top, middle, bottom] = self.0;
        [once(top), once(middle), once(bottom)]
    }

    #[inline(always)]
    fn columns(&self) -> Triads<S> {
        let [a, b, c] = self.0;
        [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
    }

    /// A digit stays in a row only if the two boxes beside can take it in the other two rows.
    #[inline(always)]
    fn permute_rows(&mut self, [one, other]: [Triads<S>; 2]) {
        for (row, kept) in self.0.iter_mut().zip(completions(one, other)) {
            for cell in row {
                *cell = *cell & kept;
            }
        }
    }

    /// The same for columns, whose other two boxes are in the other two fields. Returns the
    /// column triads that remain.
    #[inline(always)]
    fn permute_columns(&mut self) -> Triads<S> {
        let mut columns = self.columns();
        let below = [columns[0].next_band(), columns[1].next_band(), columns[2].next_band()];
        let above =
            [columns[0].previous_band(), columns[1].previous_band(), columns[2].previous_band()];
        for (column, kept) in completions(below, above).into_iter().enumerate() {
            columns[column] = columns[column] & kept;
            for row in &mut self.0 {
                row[column] = row[column] & kept;
            }
        }
        columns
    }

    /// A cell's last candidate leaves the rest of its box. Returns those digits.
    #[inline(always)]
    fn clear_naked_singles(&mut self) -> Word<S> {
        let cells = self.0.as_flattened_mut();
        let mut undecided = [cells[0]; 9];
        for (undecided, cell) in undecided.iter_mut().zip(&*cells) {
            *undecided = cell.all_if_several();
        }
        let mut rows = [cells[0]; 3];
        for (row, singles) in rows.iter_mut().enumerate() {
            let [a, b, c] = [3 * row, 3 * row + 1, 3 * row + 2];
            *singles =
                cells[a] & !undecided[a] | cells[b] & !undecided[b] | cells[c] & !undecided[c];
        }
        // Unless the board has no solution, `^` is `|` here, and is not compiled into one long chain.
        let singles = Word(rows[0].0 ^ rows[1].0 ^ rows[2].0);
        for (cell, undecided) in cells.iter_mut().zip(undecided) {
            *cell = *cell & !(singles & undecided);
        }
        singles
    }

    /// A cell that is a digit's last place in its box loses the digits that have others.
    #[inline(always)]
    fn place_hidden_singles(&mut self, repeated: Word<S>) {
        for cell in self.0.as_flattened_mut() {
            *cell = *cell & !(repeated & (*cell & !repeated).all_if_any());
        }
    }
}

/// Locked candidates between a diagonal and its three boxes. `across` takes a band to the stack
/// where the diagonal crosses it, and also a row of that box to the column.
#[inline(always)]
fn lock_diagonal<S: Simd>(
    simd: S,
    words: &mut [Word<S>; WORDS],
    across: impl Fn(usize) -> usize,
    report: &mut SweepReport<S>,
) {
    let (mut on, mut off) = (Word::splat(simd, 0), Word::splat(simd, 0));
    for band in 0..3 {
        let field = Word::splat(simd, FIELD << shift(band));
        for (row, cells) in Stack::load(words, across(band)).0.into_iter().enumerate() {
            let column = across(row);
            on = on | cells[column] & field;
            off = off | (cells[(column + 1) % 3] | cells[(column + 2) % 3]) & field;
        }
    }
    // A digit that one box has only on the diagonal leaves the rest of the diagonal, and a digit
    // that the diagonal has only in one box leaves the rest of that box.
    let claimed = (on & !off).other_bands();
    let elsewhere = (on & !claimed).other_bands();
    report.possible = report.possible & (on & !claimed | elsewhere);
    for band in 0..3 {
        let other_fields = Word::splat(simd, !(FIELD << shift(band)));
        let (kept_on, kept_off) = (!claimed | other_fields, elsewhere | other_fields);
        let mut stack = Stack::load(words, across(band));
        for (row, cells) in stack.0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = *cell & if column == across(row) { kept_on } else { kept_off };
            }
        }
        stack.store(words, across(band));
    }
}

/// For each of three lines, the digits that two boxes can take in the other two lines, one each.
#[inline(always)]
fn completions<S: Simd>(a: Triads<S>, b: Triads<S>) -> Triads<S> {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

/// The digits that are in at least one of three words.
#[inline(always)]
fn once<S: Simd>([a, b, c]: [Word<S>; 3]) -> Word<S> {
    a | b | c
}

/// The digits that are in at least two of three words.
#[inline(always)]
fn twice<S: Simd>([a, b, c]: [Word<S>; 3]) -> Word<S> {
    a & b | (a | b) & c
}
