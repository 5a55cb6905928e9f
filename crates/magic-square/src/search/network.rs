//! The blanks as a constraint network of sums, with the geometry taken out.
//!
//! A blank is an index into the answer. A line is a set of blanks with a total; two opposite
//! cells of an associative square are one more line.

use search_kit::Rng;

use super::residual::Residual;

/// Numbers up to this size, or this many times the pool's length, are found through a table, and
/// larger ones by bisection. It trades memory and time to set up against speed.
const TABLE_REACH: (i64, i64) = (1 << 20, 4);

/// The lines through one blank: a row, a column, two diagonals and a pair at most.
#[derive(Clone, Copy, Default)]
pub(super) struct Through {
    lines: [u32; 5],
    count: u8,
}

impl Through {
    #[inline]
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.lines[..usize::from(self.count)].iter().map(|&line| line as usize)
    }
}

pub(super) struct Network {
    /// The different unused numbers, in rising order. A *value* is an index into this.
    pub(super) numbers: Vec<i64>,
    /// How many copies there are of each.
    pub(super) copies: Vec<u32>,
    /// What each line must add up to.
    pub(super) needs: Vec<i64>,
    pub(super) through: Vec<Through>,
    /// The blanks of every line, end to end, and where each line's blanks start.
    members: Vec<u32>,
    starts: Vec<usize>,
    /// For each number up to the largest, the first value that is not below it. May be empty.
    ranks: Vec<u32>,
}

impl Network {
    pub(super) fn new(residual: &Residual) -> Self {
        let count = residual.pool.len();
        let runs = residual.pool.chunk_by(|a, b| a == b);
        let (numbers, copies) = runs.map(|run| (run[0], run.len() as u32)).unzip();
        let mut network = Self {
            numbers,
            copies,
            needs: Vec::new(),
            through: vec![Through::default(); count],
            members: Vec::new(),
            starts: vec![0],
            ranks: Vec::new(),
        };
        let mut renumbered = Vec::with_capacity(residual.needs.len());
        for (&need, &blanks) in residual.needs.iter().zip(&residual.blanks) {
            renumbered.push(network.needs.len());
            if blanks > 0 {
                network.add_line(need, blanks);
            }
        }
        let first_pair = network.needs.len();
        if let Some(pair) = residual.pair {
            (0..count / 2).for_each(|_| network.add_line(pair, 2));
        }
        network.members.resize(network.starts[network.needs.len()], 0);
        let mut next = network.starts.clone();
        let cells = residual.square.cells().iter().enumerate().filter(|(_, cell)| cell.is_none());
        for (blank, (cell, _)) in cells.enumerate() {
            let pair = residual.pair.map(|_| first_pair + blank.min(count - 1 - blank));
            for line in residual.lines.through(cell).map(|line| renumbered[line]).chain(pair) {
                let through = &mut network.through[blank];
                through.lines[usize::from(through.count)] = line as u32;
                through.count += 1;
                network.members[next[line]] = blank as u32;
                next[line] += 1;
            }
        }
        if residual.range() < TABLE_REACH.0.max(TABLE_REACH.1 * count as i64) {
            for (value, &number) in network.numbers.iter().enumerate() {
                network.ranks.resize(number as usize + 1, value as u32);
            }
        }
        network
    }

    fn add_line(&mut self, need: i64, blanks: usize) {
        self.starts.push(self.starts[self.needs.len()] + blanks);
        self.needs.push(need);
    }

    #[inline]
    pub(super) fn blank_count(&self) -> usize {
        self.through.len()
    }

    #[inline]
    pub(super) fn line_count(&self) -> usize {
        self.needs.len()
    }

    #[inline]
    pub(super) fn members(&self, line: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.members[self.starts[line]..self.starts[line + 1]].iter().map(|&blank| blank as usize)
    }

    /// The largest number; the smallest is 0.
    pub(super) fn range(&self) -> i64 {
        self.numbers[self.numbers.len() - 1]
    }

    /// How many blanks each line has.
    pub(super) fn line_lengths(&self) -> Vec<usize> {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).collect()
    }

    /// How many different numbers are below `number`.
    #[inline]
    pub(super) fn rank(&self, number: i64) -> usize {
        match self.ranks.get(number.max(0) as usize) {
            Some(&rank) => rank as usize,
            None if self.ranks.is_empty() => self.numbers.partition_point(|&n| n < number),
            None => self.numbers.len(),
        }
    }

    /// The value that stands for `number`, if it is in the pool.
    #[inline]
    pub(super) fn value_of(&self, number: i64) -> Option<usize> {
        let value = self.rank(number);
        (self.numbers.get(value) == Some(&number)).then_some(value)
    }

    /// Whether these numbers, one for each blank, give every line its total.
    pub(super) fn adds_up(&self, answer: &[i64]) -> bool {
        let total = |line| self.members(line).map(|blank| answer[blank]).sum::<i64>();
        (0..self.line_count()).all(|line| total(line) == self.needs[line])
    }

    /// An order in which to fill the blanks: always finish a line that has the fewest left, so
    /// that sums are tested early and the most tightly coupled blanks come last.
    pub(super) fn filling_order(&self, rng: &mut Rng) -> Vec<usize> {
        let mut open = self.line_lengths();
        let mut by_length = vec![Vec::new(); open.iter().max().map_or(0, |longest| longest + 1)];
        (0..open.len()).for_each(|line| by_length[open[line]].push(line));
        let mut placed = vec![false; self.blank_count()];
        let mut order = Vec::with_capacity(placed.len());
        let mut shortest = 1;
        while order.len() < placed.len() {
            let lines = &mut by_length[shortest];
            if lines.is_empty() {
                shortest += 1;
                continue;
            }
            let line = lines.swap_remove(rng.below(lines.len()));
            if open[line] != shortest {
                continue;
            }
            let crossing = |&blank: &usize| {
                self.through[blank].iter().filter(|&other| other != line).map(|l| open[l]).min()
            };
            let blanks = self.members(line).filter(|&blank| !placed[blank]);
            let Some(blank) = blanks.min_by_key(crossing) else { continue };
            placed[blank] = true;
            order.push(blank);
            for other in self.through[blank].iter() {
                open[other] -= 1;
                if open[other] > 0 {
                    by_length[open[other]].push(other);
                    shortest = shortest.min(open[other]);
                }
            }
        }
        order
    }
}
