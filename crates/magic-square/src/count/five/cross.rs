//! Counting the squares that have one cross.

use fearless_simd::{Simd, prelude::*, u16x32, u64x8};
use search_kit::bit_set;

use super::diagonals::{CODES, Diagonals, PERMUTATIONS, ROW_WEIGHTS};
use super::series::{Series, numbers_of};
use super::side::{Profile, Side, WORDS};

/// A row partition, and those of 64 column partitions from `first` on that match it.
#[derive(Clone, Copy, Default)]
struct Matches {
    columns: u64,
    rows: u32,
    first: u32,
}

/// A row and a column partition that match, and which words of their diagonals are not empty.
#[derive(Clone, Copy)]
struct Match {
    rows: u32,
    columns: u32,
    filled: u8,
}

/// Room to work in, kept from cross to cross.
#[derive(Default)]
pub(super) struct Matcher {
    sides: [Side; 2],
    /// For each series that meets both lines of the cross once, its numbers outside the row.
    diagonals: Vec<[u8; 4]>,
    rows: Vec<Profile>,
    columns: Vec<Profile>,
    /// Matching rows and columns, by how many possible diagonals they have. Taking them in that
    /// order lets the processor foresee how long each loop is.
    by_diagonals: Vec<Vec<Match>>,
    /// Sets of column partitions: those that hold each column, those that have two given numbers
    /// in one column, and those that clash with each row.
    holding: Vec<u64>,
    together: Vec<u64>,
    clashing: Vec<u64>,
    matches: Vec<Matches>,
}

/// The pairs among the four numbers of a series that are not in `cross`, as table indexes.
#[inline(always)]
fn inner_pairs(series: Series, cross: Series) -> [usize; 6] {
    let [a, b, c, d, _] = numbers_of(series & !cross | 1 << 31).map(usize::from);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(low, high)| 25 * low + high)
}

#[inline(always)]
fn unite(to: &mut [u64], from: &[u64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
}

fn reset(sets: &mut Vec<u64>, length: usize) {
    sets.clear();
    sets.resize(length, 0);
}

impl Matcher {
    /// How many ways there are to choose the other rows and columns, and the diagonals if they
    /// count.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        all: &[Series],
        [row, column]: [Series; 2],
        table: Option<&Diagonals>,
    ) -> u64 {
        self.sides[0].gather(all, row, column);
        self.sides[1].gather(all, column, row);
        let words = self.find_clashes(row | column);
        let matches = self.find_matches(words);
        let Some(table) = table else {
            return self.matches[..matches].iter().map(|m| u64::from(m.columns.count_ones())).sum();
        };
        self.find_diagonals(all, [row, column]);
        self.sort_matches(simd, matches);
        let mut pairs = 0;
        for (count, matches) in self.by_diagonals.iter().enumerate().skip(2) {
            for &found in matches {
                pairs += self.diagonal_pairs(simd, found, count, table);
            }
        }
        pairs
    }

    /// Lists the words of column partitions that match each row partition, without branching on
    /// which are empty. Returns the length of the list.
    #[inline(always)]
    fn find_matches(&mut self, words: usize) -> usize {
        let [rows, columns] = &self.sides;
        let mut present = bit_set::all_below(columns.partitions.len());
        present.resize(words, 0);
        let most = rows.partitions.len() * words + 1;
        self.matches.resize(self.matches.len().max(most), Matches::default());
        let mut count = 0;
        for (index, partition) in rows.partitions.iter().enumerate() {
            // A column that meets three rows once, and the cross, meets the last row once too.
            let clashes =
                |row: usize| &self.clashing[usize::from(partition[row]) * words..][..words];
            let (a, b, c) = (clashes(0), clashes(1), clashes(2));
            for (word, present) in present.iter().enumerate() {
                let columns = !(a[word] | b[word] | c[word]) & present;
                self.matches[count] =
                    Matches { columns, rows: index as u32, first: 64 * word as u32 };
                count += usize::from(columns != 0);
            }
        }
        count
    }

    /// Fills in `by_diagonals` from the first `count` entries of `matches`.
    #[inline(always)]
    fn sort_matches<S: Simd>(&mut self, simd: S, count: usize) {
        self.by_diagonals.resize(PERMUTATIONS + 1, Vec::new());
        self.by_diagonals.iter_mut().for_each(Vec::clear);
        let mut next = 0;
        while next < count {
            let entry = &mut self.matches[next];
            let (rows, columns) = (entry.rows, entry.first + entry.columns.trailing_zeros());
            entry.columns &= entry.columns - 1;
            next += usize::from(entry.columns == 0);
            let (own, other) = (&self.rows[rows as usize], &self.columns[columns as usize]);
            let both =
                u64x8::from_slice(simd, &own.diagonals) & u64x8::from_slice(simd, &other.diagonals);
            let filled = !both.simd_eq(0).to_bitmask() as u8;
            let mut diagonals = 0;
            for word in both.as_slice() {
                diagonals += word.count_ones() as usize;
            }
            self.by_diagonals[diagonals].push(Match { rows, columns, filled });
        }
    }

    /// Fills in `clashing`, and returns the length of one of its sets.
    #[inline(always)]
    fn find_clashes(&mut self, cross: Series) -> usize {
        let [rows, columns] = &self.sides;
        let words = columns.partitions.len().div_ceil(256).max(1) * 4;
        reset(&mut self.holding, columns.series.len() * words);
        for (index, partition) in columns.partitions.iter().enumerate() {
            for &column in partition {
                self.holding[usize::from(column) * words + index / 64] |= 1 << (index % 64);
            }
        }
        reset(&mut self.together, 25 * 25 * words);
        for (&series, holding) in columns.series.iter().zip(self.holding.chunks(words)) {
            for pair in inner_pairs(series, cross) {
                unite(&mut self.together[pair * words..], holding);
            }
        }
        reset(&mut self.clashing, rows.series.len() * words);
        for (&series, clashing) in rows.series.iter().zip(self.clashing.chunks_mut(words)) {
            for pair in inner_pairs(series, cross) {
                unite(clashing, &self.together[pair * words..]);
            }
        }
        words
    }

    #[inline(always)]
    fn find_diagonals(&mut self, all: &[Series], cross: [Series; 2]) {
        let mut holding = [[0; WORDS]; 32];
        self.diagonals.clear();
        for &series in all.iter().filter(|&s| cross.iter().all(|line| (s & line).is_power_of_two()))
        {
            let (index, numbers) = (self.diagonals.len(), numbers_of(series));
            numbers.iter().for_each(|&n| holding[usize::from(n)][index / 64] |= 1 << (index % 64));
            let [a, b, c, d, _] = numbers_of(series & !cross[0]);
            self.diagonals.push([a, b, c, d]);
        }
        for side in &mut self.sides {
            side.meet(&holding);
        }
        self.rows.clear();
        for &partition in &self.sides[0].partitions {
            self.rows.push(self.sides[0].profile(partition, ROW_WEIGHTS));
        }
        self.columns.clear();
        for &partition in &self.sides[1].partitions {
            self.columns.push(self.sides[1].profile(partition, [0, 1, 2, 3, 4]));
        }
    }

    /// How many pairs there are among the `count` possible diagonals of these rows and columns.
    #[inline(always)]
    fn diagonal_pairs<S: Simd>(
        &self,
        simd: S,
        found: Match,
        count: usize,
        table: &Diagonals,
    ) -> u64 {
        let (rows, columns) =
            (&self.rows[found.rows as usize], &self.columns[found.columns as usize]);
        // With the labels multiplied, a diagonal's code is the sum of those of its numbers.
        let (mut set, mut labels, mut filled) = ([0; WORDS], [0; 32], u32::from(found.filled));
        let product =
            u16x32::from_slice(simd, &rows.labels) * u16x32::from_slice(simd, &columns.labels);
        product.store_slice(&mut labels);
        let both =
            u64x8::from_slice(simd, &rows.diagonals) & u64x8::from_slice(simd, &columns.diagonals);
        both.store_slice(&mut set);
        let (mut seen, mut pairs) = (0, 0);
        for _ in 0..count {
            let word = filled.trailing_zeros() as usize % WORDS;
            let index = 64 * word + set[word].trailing_zeros() as usize;
            set[word] &= set[word] - 1;
            filled ^= u32::from(set[word] == 0) << word;
            let label = |&number: &u8| usize::from(labels[usize::from(number % 32)]);
            let (own, partners) =
                table.0[self.diagonals[index].iter().map(label).sum::<usize>() % CODES];
            pairs += (partners & seen).count_ones();
            seen |= own;
        }
        pairs.into()
    }
}
