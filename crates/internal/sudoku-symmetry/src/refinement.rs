//! The canonical form of a board of any size, by individualisation and refinement, the method of
//! graph canonisers such as McKay's nauty.
//!
//! Rows, columns and digits each have a *colour*: a hash of what can be told about them without
//! regard to their order. *Refining* mixes into each colour those of its givens, until that tells
//! no more of them apart. If two lines still share a colour, each line of that colour is
//! *individualised* in turn, by a colour of its own. Once all lines differ, sorting them by colour
//! is an arrangement. The canonical one is the least by the colours on the way, and then by its form.
//!
//! Two arrangements with one form reveal an automorphism of the board. The search skips every
//! line that an automorphism maps to one already tried. A collision of hashes only costs time.

use std::cmp::Ordering;

use grid_core::{Budget, Stop};
use search_kit::Rng;

use crate::arrangement::{Arrangement, Shape};

/// A colour for each row, then each column, then each digit. A *line* is a row or a column.
type Colours = Vec<u64>;

pub(crate) fn canonical(
    shape: Shape,
    cells: &[u8],
    budget: &mut Budget,
) -> Result<Arrangement, Stop> {
    let (side, (givens, path, traces, automorphisms)) = (shape.side(), Default::default());
    let mut search = Search {
        shape,
        cells,
        is_transposed: false,
        givens,
        path,
        traces,
        best: None,
        automorphisms,
    };
    for is_transposed in shape.orientations() {
        let given = |(cell, &value): (usize, &u8)| {
            let (row, column) = (cell / side, cell % side);
            let (row, column) = if is_transposed { (column, row) } else { (row, column) };
            Some([row, side + column, 2 * side + usize::from(value.checked_sub(1)?)])
        };
        search.givens = cells.iter().enumerate().filter_map(given).collect();
        search.is_transposed = is_transposed;
        search.automorphisms.clear();
        search
            .explore((0..3 * side).map(|index| mix(0, (index / side) as u64)).collect(), budget)?;
    }
    Ok(search.best.expect("every search reaches an arrangement").arrangement)
}

fn mix(colour: u64, with: u64) -> u64 {
    Rng::new(colour.rotate_left(23) ^ with).next_u64()
}

fn sum(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
}

struct Leaf {
    arrangement: Arrangement,
    form: Vec<u8>,
    path: Vec<usize>,
}

struct Search<'a> {
    shape: Shape,
    cells: &'a [u8],
    is_transposed: bool,
    /// The row, the column and the digit of each given, as places among the colours.
    givens: Vec<[usize; 3]>,
    /// The lines that are individualised.
    path: Vec<usize>,
    /// The least sum of the colours at each depth, which the best leaf has had on its way.
    traces: Vec<u64>,
    best: Option<Leaf>,
    /// Each has the image of every line.
    automorphisms: Vec<Vec<usize>>,
}

impl Search<'_> {
    /// Searches below a colouring. Returns the depth to go on from, if that is further up.
    fn explore(
        &mut self,
        mut colours: Colours,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        self.refine(&mut colours, budget)?;
        let (depth, trace) = (self.path.len(), sum(&colours));
        match self.traces.get(depth).map_or(Ordering::Less, |least| trace.cmp(least)) {
            Ordering::Greater => return Ok(None),
            Ordering::Equal => {}
            Ordering::Less => {
                self.traces.truncate(depth);
                self.traces.push(trace);
                self.best = None;
            }
        }
        let lines = &colours[..2 * self.shape.side()];
        let Some(shared) = commonest(lines) else { return Ok(self.reach_leaf(lines)) };
        let mut tried = Vec::new();
        for line in (0..lines.len()).filter(|&line| lines[line] == shared) {
            if !self.is_image_of(line, &tried, budget)? {
                tried.push(line);
                let mut colours = colours.clone();
                colours[line] = mix(shared, depth as u64);
                self.path.push(line);
                let resume = self.explore(colours, budget)?;
                self.path.pop();
                if resume.is_some_and(|resume| resume < depth) {
                    return Ok(resume);
                }
            }
        }
        Ok(None)
    }

    fn refine(&self, colours: &mut Colours, budget: &mut Budget) -> Result<(), Stop> {
        let (side, mut classes) = (self.shape.side(), 0);
        loop {
            budget.spend((self.givens.len() / 2 + 3 * colours.len()) as u64)?;
            let mut around = vec![0; colours.len()];
            for (start, group) in [(0, self.shape.box_height), (side, self.shape.box_width)] {
                for first in (start..start + side).step_by(group) {
                    around[first..first + group].fill(mix(1, sum(&colours[first..first + group])));
                }
            }
            for given @ &[row, column, digit] in &self.givens {
                let own = mix(colours[row], colours[column].rotate_left(43) ^ colours[digit]);
                given.iter().for_each(|&place| around[place] = around[place].wrapping_add(own));
            }
            colours
                .iter_mut()
                .zip(&around)
                .for_each(|(colour, &with)| *colour = mix(*colour, with));
            around.clone_from(colours);
            around.sort_unstable();
            around.dedup();
            if around.len() <= std::mem::replace(&mut classes, around.len()) {
                return Ok(());
            }
        }
    }

    /// Takes note of an arrangement. If it repeats the best, so does all that lies below the place
    /// where their paths part, and that depth is returned.
    fn reach_leaf(&mut self, colours: &[u64]) -> Option<usize> {
        let side = self.shape.side();
        let sorted = |colours: &[u64], group: usize| {
            let mut lines = Vec::from_iter(0..side);
            let of_group = |line: usize| colours[line / group * group..][..group].iter().min();
            lines.sort_by_cached_key(|&line| (of_group(line), colours[line]));
            lines
        };
        let rows = sorted(&colours[..side], self.shape.box_height);
        let columns = sorted(&colours[side..], self.shape.box_width);
        let arrangement = Arrangement { is_transposed: self.is_transposed, rows, columns };
        let form: Vec<u8> = arrangement.form(self.cells).collect();
        let Some(best) = self.best.as_ref().filter(|best| best.form <= form) else {
            self.best = Some(Leaf { arrangement, form, path: self.path.clone() });
            return None;
        };
        if best.form < form {
            return None;
        }
        if best.arrangement.is_transposed != self.is_transposed {
            return Some(0);
        }
        let mut images = vec![0; 2 * side];
        for place in 0..side {
            images[best.arrangement.rows[place]] = arrangement.rows[place];
            images[side + best.arrangement.columns[place]] = side + arrangement.columns[place];
        }
        self.automorphisms.push(images);
        best.path.iter().zip(&self.path).position(|(theirs, ours)| theirs != ours)
    }

    /// Whether the automorphisms that keep the path can map `line` to one of `others`.
    fn is_image_of(
        &self,
        line: usize,
        others: &[usize],
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if others.is_empty() {
            return Ok(false);
        }
        let keeps_path = |images: &&Vec<usize>| self.path.iter().all(|&line| images[line] == line);
        let usable: Vec<_> = self.automorphisms.iter().filter(keeps_path).collect();
        let (mut is_reached, mut pending) = (vec![false; 2 * self.shape.side()], vec![line]);
        while let Some(line) = pending.pop() {
            budget.spend(1 + usable.len() as u64 / 4)?;
            if !std::mem::replace(&mut is_reached[line], true) {
                pending
                    .extend(usable.iter().map(|images| images[line]).filter(|&it| !is_reached[it]));
            }
        }
        Ok(others.iter().any(|&other| is_reached[other]))
    }
}

/// The colour that most lines share, if any two do. Choosing among many alternates between rows
/// and columns, and it takes one of each to tell anything about a full grid.
fn commonest(lines: &[u64]) -> Option<u64> {
    let mut lines = lines.to_vec();
    lines.sort_unstable();
    let class = lines.chunk_by(u64::eq).max_by_key(|class| class.len())?;
    (class.len() > 1).then(|| class[0])
}
