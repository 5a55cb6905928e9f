//! Arc consistency for a relation between two cells.

use crate::lanes::Lanes;
use crate::layout::Cell;

/// What the second digit of a pair is, given the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Different,
    /// The first plus this, which is less than 16 either way.
    Plus(i8),
    Greater,
    /// Together they make this sum, from 2 to 32.
    SumsTo(u8),
    /// One of those in the network's table of this index. A table is symmetric.
    Table(u16),
}

/// Keeps in each cell the digits that go with some digit of the other.
#[inline(always)]
pub(super) fn narrow<L: Lanes>(
    table: &[u16],
    cells: [Cell; 2],
    relation: Relation,
    masks: &mut [L],
) {
    let (first, second) = (usize::from(cells[0]), usize::from(cells[1]));
    let (a, b) = (masks[first], masks[second]);
    let (for_a, for_b) = supports(table, relation, a, b);
    masks[first] = a & for_a;
    masks[second] = b & for_b;
}

/// The digits of the first cell that go with some digit of `b`, and of the second with one of `a`.
#[inline(always)]
pub(super) fn supports<L: Lanes>(table: &[u16], relation: Relation, a: L, b: L) -> (L, L) {
    match relation {
        Relation::Different => (!b.placed(), !a.placed()),
        Relation::Plus(step @ 0..) => (b.down(step as u32), a.up(step as u32)),
        Relation::Plus(step) => (b.up(-step as u32), a.down(-step as u32)),
        Relation::Greater => (b.below_highest(), a.above_lowest()),
        Relation::SumsTo(sum) => (complements(b, sum), complements(a, sum)),
        Relation::Table(_) => (partners(b, table), partners(a, table)),
    }
}

/// `sum - d` for each digit `d`. Mirroring gives `17 - d`.
#[inline(always)]
fn complements<L: Lanes>(mask: L, sum: u8) -> L {
    let sum = u32::from(sum);
    if sum <= 17 { mask.mirrored().down(17 - sum) } else { mask.mirrored().up(sum - 17) }
}

#[inline(always)]
fn partners<L: Lanes>(mask: L, table: &[u16]) -> L {
    let mut partners = mask.all(0);
    for (index, &row) in table.iter().enumerate() {
        partners = partners | mask.all(row).when(mask.meets(mask.all(1 << index)));
    }
    partners
}
