//! The minlex form of a solved grid, by branch and bound on its second row.
//!
//! The first row always reads 1 to 9, so a digit's name is the place of its column in that row.
//! The second row then lists, for each column, the place of its *partner*: the column that has the
//! same digit in the first row. A partner that has no place yet must take the earliest that is
//! open to it. That leaves about eighteen orders of the columns to try for each pair of rows, out
//! of 1,296. The other rows follow by sorting.

use super::{Cells, Lines, ORDERS};

/// The place of a column or a stack that has none yet.
const NONE: u8 = 15;

/// The best arrangement; `None` unless every row has each digit once.
pub(super) fn least(cells: &Cells) -> Option<Lines> {
    if cells.iter().fold(false, |is_odd, &value| is_odd | !(1..=9).contains(&value)) {
        return None;
    }
    let mut search = Search { best: Lines::default(), best_rows: [u64::MAX; 8] };
    for is_transposed in [false, true] {
        let (down, across) = if is_transposed { (1, 9) } else { (9, 1) };
        let row = |row: usize| std::array::from_fn(|column| cells[row * down + column * across]);
        let grid: [[u8; 9]; 9] = std::array::from_fn(row);
        for (first, digits) in grid.iter().enumerate() {
            let mut column_of = [NONE; 16];
            (0..).zip(digits).for_each(|(column, &digit)| column_of[usize::from(digit)] = column);
            if column_of[1..=9].contains(&NONE) {
                return None;
            }
            for step in [1, 2] {
                let [second, third] = [step, 3 - step].map(|it| first / 3 * 3 + (first + it) % 3);
                let partners = grid[second].map(|digit| column_of[usize::from(digit)]);
                let top =
                    Top { grid: &grid, is_transposed, band: [first, second, third], partners };
                search.start(&top);
            }
        }
    }
    Some(search.best)
}

/// A choice of the first band's rows.
struct Top<'a> {
    grid: &'a [[u8; 9]; 9],
    is_transposed: bool,
    band: [usize; 3],
    partners: [u8; 9],
}

/// The places of some columns. Stacks are placed from the left, and so are the columns in each.
#[derive(Clone, Copy)]
struct Placing {
    /// The place of each column, and the column at each place, in four bits each.
    places: u64,
    columns: u64,
    /// The next open place in each stack, and then the first place of the next stack, likewise.
    next: u32,
    /// A bit for each column that has no place.
    open: u32,
}

impl Placing {
    const EMPTY: Self = Self { places: u64::MAX, columns: u64::MAX, next: 0xfff, open: 0x1ff };

    fn column_at(&self, place: u8) -> u8 {
        (self.columns >> (4 * place)) as u8 & 15
    }

    /// The place of a column, which gets the earliest that is open to it if it has none. This has
    /// no branch, since none could be predicted.
    #[inline(always)]
    fn place(&mut self, column: u8) -> u8 {
        let (stack, is_new) = (4 * (column / 3), self.open >> column & 1);
        let opens_stack = u32::from(self.next >> stack & 15 == NONE.into());
        self.next ^= (opens_stack * (u32::from(NONE) ^ self.next >> 12)) << stack;
        let place = self.next >> stack & 15;
        self.next += (opens_stack * 3) << 12 | is_new << stack;
        self.places ^= u64::from(is_new * (u32::from(NONE) ^ place)) << (4 * column);
        self.columns ^= u64::from(is_new * u32::from(NONE ^ column)) << (4 * place);
        self.open &= !(1 << column);
        (self.places >> (4 * column)) as u8 & 15
    }
}

struct Search {
    best: Lines,
    /// Its rows from the second on, as numbers of nine hexadecimal digits.
    best_rows: [u64; 8],
}

impl Search {
    /// Tries each order of each stack as the first, unless it starts the second row too high.
    fn start(&mut self, top: &Top) {
        let mut starts = [(Placing::EMPTY, 0); 18];
        let mut count = 0;
        for (stack, order) in [0, 3, 6].into_iter().flat_map(|it| ORDERS.map(|order| (it, order))) {
            let (mut placing, mut row) = (Placing::EMPTY, 0);
            let columns = order.map(|column| stack + column);
            columns.iter().for_each(|&column| _ = placing.place(column));
            for column in columns {
                row = row << 4 | u64::from(placing.place(top.partners[usize::from(column)]));
            }
            starts[count] = (placing, row);
            count += usize::from(row <= self.best_rows[0] >> (4 * 6));
        }
        starts[..count].iter().for_each(|&(placing, row)| self.extend(top, placing, 3, row));
    }

    /// Goes on with a second `row` that is written up to `place`.
    fn extend(&mut self, top: &Top, mut placing: Placing, mut place: u8, mut row: u64) {
        while place < 9 {
            if placing.column_at(place) == NONE {
                let stack = 7 << (placing.column_at(place - 1) / 3 * 3);
                let mut choices =
                    placing.open & if place.is_multiple_of(3) { u32::MAX } else { stack };
                while !choices.is_power_of_two() {
                    let mut other = placing;
                    other.place(choices.trailing_zeros() as u8);
                    self.extend(top, other, place, row);
                    choices &= choices - 1;
                }
                placing.place(choices.trailing_zeros() as u8);
            }
            let partner = top.partners[usize::from(placing.column_at(place))];
            row = row << 4 | u64::from(placing.place(partner));
            place += 1;
            if row > self.best_rows[0] >> (4 * (9 - place)) {
                return;
            }
        }
        self.complete(top, &placing, row);
    }

    /// Sorts the rows below, and keeps the arrangement if it is the best so far.
    fn complete(&mut self, top: &Top, placing: &Placing, second: u64) {
        let columns: [u8; 9] = std::array::from_fn(|place| placing.column_at(place as u8));
        let mut names = [0; 16];
        for (name, &column) in (0..).zip(&columns) {
            names[usize::from(top.grid[top.band[0]][usize::from(column)])] = name;
        }
        let numbered = |row: usize| {
            let digits = columns.iter().map(|&column| top.grid[row][usize::from(column)]);
            (digits.fold(0, |number, digit| number << 4 | names[usize::from(digit) % 16]), row)
        };
        let third = numbered(top.band[2]).0;
        if [second, third][..] > self.best_rows[..2] {
            return;
        }
        let mut bands = [1, 2].map(|step| {
            let mut band = [0, 1, 2].map(|row| numbered((top.band[0] / 3 + step) % 3 * 3 + row));
            band.sort_unstable();
            band
        });
        bands.sort_unstable_by_key(|band| band.map(|row| row.0));
        let above = [(0, top.band[0]), (second, top.band[1]), (third, top.band[2])];
        let rows = [above, bands[0], bands[1]];
        let numbers = std::array::from_fn(|row| rows.as_flattened()[row + 1].0);
        if numbers < self.best_rows {
            let rows = std::array::from_fn(|row| rows.as_flattened()[row].1 as u8);
            self.best = Lines { is_transposed: top.is_transposed, rows, columns };
            self.best_rows = numbers;
        }
    }
}
