//! Dividing a run of paragraphs into boards, where gaps stand inside boards as well as between them.
//!
//! Counting rows is not enough: after one board with a row too many, every later one would be made
//! of two puzzles. So the gaps decide first, and a run that nothing divides is refused whole.

use std::ops::Range;

/// A paragraph that is less than a board.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub(crate) rows: usize,
    /// How strongly it is set off from the one before.
    pub(crate) gap: usize,
}

/// The bands of each board of `side` rows, faulty ones included; `None` if nobody can tell.
pub(crate) fn divide(bands: &[Band], side: usize) -> Option<Vec<Range<usize>>> {
    if 2 * rows(bands) < 3 * side {
        return Some(std::iter::once(0..bands.len()).collect());
    }
    by_gaps(bands, side).or_else(|| by_height(bands, side)).or_else(|| by_rows(bands, side))
}

fn rows(bands: &[Band]) -> usize {
    bands.iter().map(|band| band.rows).sum()
}

/// Cuts at the widest gaps that leave boards, or nearly boards.
fn by_gaps(bands: &[Band], side: usize) -> Option<Vec<Range<usize>>> {
    let mut gaps: Vec<usize> = bands[1..].iter().map(|band| band.gap).collect();
    gaps.sort_unstable();
    gaps.dedup();
    gaps.into_iter().rev().find_map(|gap| {
        let mut start = 0;
        let mut range = |part: &[Band]| {
            start += part.len();
            start - part.len()..start
        };
        let parts: Vec<_> = bands.chunk_by(|_, next| next.gap < gap).map(&mut range).collect();
        let misses = parts.iter().map(|part| rows(&bands[part.clone()]).abs_diff(side));
        let exact = misses.clone().filter(|&miss| miss == 0).count();
        let is_plausible = misses.clone().all(|miss| 3 * miss <= side) || 2 * exact > parts.len();
        // One gap that is too narrow must not cost two good boards.
        let whole = |part: Range<usize>| {
            let inner = by_rows(&bands[part.clone()], side)
                .unwrap_or_else(|| std::iter::once(0..part.len()).collect());
            inner.into_iter().map(move |inner| part.start + inner.start..part.start + inner.end)
        };
        let is_chance = exact == 0
            && rows(bands).is_multiple_of(side)
            && by_rows(bands, side).is_some()
            && parts.len() != rows(bands) / side;
        (is_plausible && !is_chance).then(|| parts.into_iter().flat_map(whole).collect())
    })
}

/// Gives each board the same number of bands, if all are about as high as most.
fn by_height(bands: &[Band], side: usize) -> Option<Vec<Range<usize>>> {
    let mut heights: Vec<usize> = bands.iter().map(|band| band.rows).collect();
    let (_, &mut height, _) = heights.select_nth_unstable(bands.len() / 2);
    let count = side.checked_div(height).filter(|count| height > 1 && count * height == side)?;
    let is_even = bands.len().is_multiple_of(count)
        && bands.iter().all(|band| band.rows.abs_diff(height) <= 1);
    is_even.then(|| (0..bands.len()).step_by(count).map(|start| start..start + count).collect())
}

/// Counts rows, if that comes out even at the end of every board.
fn by_rows(bands: &[Band], side: usize) -> Option<Vec<Range<usize>>> {
    let (mut boards, mut start, mut found) = (Vec::new(), 0, 0);
    for (index, band) in bands.iter().enumerate() {
        found += band.rows;
        if found == side {
            boards.push(start..index + 1);
            (start, found) = (index + 1, 0);
        }
    }
    (found == 0).then_some(boards)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(heights: &[usize], wide_gaps: &[usize]) -> Option<Vec<usize>> {
        let band = |(index, &rows)| Band { rows, gap: 1 + usize::from(wide_gaps.contains(&index)) };
        let bands: Vec<Band> = heights.iter().enumerate().map(band).collect();
        Some(divide(&bands, 9)?.into_iter().map(|board| rows(&bands[board])).collect())
    }

    #[test]
    fn a_faulty_board_shifts_no_other() {
        assert_eq!(boards(&[3, 4, 3, 3, 3, 3, 3, 2, 3], &[]), Some(vec![10, 9, 8]));
        assert_eq!(boards(&[3, 3, 3, 3, 3, 3, 3, 3], &[2, 5]), Some(vec![6, 9, 9]));
        assert_eq!(boards(&[1; 27], &[10, 19]), Some(vec![10, 9, 8]));
        assert_eq!(boards(&[3; 6], &[2, 4]), Some(vec![9, 9]));
        assert_eq!(boards(&[3; 8], &[]), None);
        assert_eq!(boards(&[1; 19], &[]), None);
    }
}
