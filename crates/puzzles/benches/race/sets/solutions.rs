//! Random solutions of each kind, by random walks that use integer arithmetic alone.

use search_kit::Rng;

use crate::board::{BLANK, Kind};
use crate::geometry;

/// A walk takes this many steps for each cell. More leave less trace of its start, and take longer.
const STEPS_FOR_EACH_CELL: usize = 40;

/// A full Sudoku with square boxes: a patterned grid, mixed by cycle switches. An X-Sudoku then
/// walks on, seldom accepting more repeats on its diagonals, until they have none.
pub(super) fn sudoku(kind: Kind, side: usize, rng: &mut Rng) -> Vec<i32> {
    let mut digits: Vec<i32> = (1..=side as i32).collect();
    rng.shuffle(&mut digits);
    let (size, cells) = (side.isqrt(), side * side);
    let patterned = |cell| digits[(cell / side * size + cell / side / size + cell) % side];
    let mut grid: Vec<i32> = (0..cells).map(patterned).collect();
    for _ in 0..STEPS_FOR_EACH_CELL * cells {
        switch_cycle(&mut grid, side, rng);
    }
    let diagonals = geometry::lines(side, kind == Kind::Xsudoku).split_off(2 * side);
    let repeats = |grid: &[i32]| -> u32 {
        let seen = |line: &Vec<usize>| line.iter().fold(0_u64, |seen, &at| seen | 1 << grid[at]);
        diagonals.iter().map(|line| side as u32 - seen(line).count_ones()).sum()
    };
    while repeats(&grid) > 0 {
        let mut next = grid.clone();
        switch_cycle(&mut next, side, rng);
        if repeats(&next) <= repeats(&grid) || rng.below(cells * side) == 0 {
            grid = next;
        }
    }
    grid
}

/// Swaps two facing cells of two rows in a band, or of two columns in a stack, and then each pair
/// that this makes a repeat of. Every house is whole again afterwards.
fn switch_cycle(grid: &mut [i32], side: usize, rng: &mut Rng) {
    let size = side.isqrt();
    let (across, along) = if rng.below(2) == 0 { (side, 1) } else { (1, side) };
    let first = rng.below(side);
    let second = first / size * size + (first + 1 + rng.below(size - 1)) % size;
    let mut next = Some(rng.below(side));
    while let Some(place) = next {
        let cell = first * across + place * along;
        grid.swap(cell, second * across + place * along);
        let is_repeat =
            |other| other != place && grid[first * across + other * along] == grid[cell];
        next = (0..side).find(|&other| is_repeat(other));
    }
}

/// A path through `length` cells of a square, by backbite moves: an end steps to a neighbour, and if
/// that is on the path already, the part beyond it is reversed. The other cells are [`BLANK`].
pub(super) fn path(kind: Kind, side: usize, length: usize, rng: &mut Rng) -> Vec<i32> {
    let neighbours = geometry::neighbours(kind, side, side);
    // A corner, since a Numbrix of odd side can only start on the corners' colour.
    let mut path = vec![0];
    let mut steps_left = STEPS_FOR_EACH_CELL * length;
    while steps_left > 0 {
        let is_whole = path.len() == length;
        steps_left -= usize::from(is_whole);
        if rng.below(2) == 0 {
            path.reverse();
        }
        let around = &neighbours[path[path.len() - 1]];
        let cell = around[rng.below(around.len())];
        match path.iter().rposition(|&visited| visited == cell) {
            Some(index) => path[index + 1..].reverse(),
            None if is_whole => {}
            None => path.push(cell),
        }
    }
    let mut numbers = vec![BLANK; side * side];
    path.into_iter().zip(1..).for_each(|(cell, number)| numbers[cell] = number);
    numbers
}

/// A magic square of 1 to n², by local search from a random arrangement. Two numbers change places
/// if the lines' errors do not grow in total, and now and then even so.
pub(super) fn magic_square(side: usize, rng: &mut Rng) -> Vec<i32> {
    let (cells, lines) = (side * side, geometry::lines(side, true));
    let mut through = vec![Vec::new(); cells];
    for (index, line) in lines.iter().enumerate() {
        line.iter().for_each(|&cell| through[cell].push(index));
    }
    // The cell of each number, counted from 0.
    let mut places: Vec<usize> = (0..cells).collect();
    rng.shuffle(&mut places);
    let mut errors = vec![-((side * (cells - 1) / 2) as isize); lines.len()];
    // Adds to a cell, and returns by how much the total error grows.
    let add = |errors: &mut [isize], cell: usize, amount: isize| -> isize {
        let growth = |&line: &usize| {
            errors[line] += amount;
            errors[line].abs() - (errors[line] - amount).abs()
        };
        through[cell].iter().map(growth).sum()
    };
    for (number, &cell) in places.iter().enumerate() {
        add(&mut errors, cell, number as isize);
    }
    let mut total: isize = errors.iter().map(|error| error.abs()).sum();
    while total > 0 {
        // The other number is mostly one that would mend some or all of one line's error.
        let number = rng.below(cells);
        let error = errors[through[places[number]][rng.below(through[places[number]].len())]];
        let rise = match rng.below(3) {
            0 => rng.below(cells) as isize - number as isize,
            1 => -error.signum() * (1 + rng.below(error.unsigned_abs()) as isize),
            _ => -error,
        };
        let Some(other) = number.checked_add_signed(rise).filter(|&other| other < cells) else {
            continue;
        };
        let (from, to) = (places[number], places[other]);
        let growth = add(&mut errors, from, rise) + add(&mut errors, to, -rise);
        if growth <= 0 || rng.below(cells * cells) == 0 {
            places.swap(number, other);
            total += growth;
        } else {
            add(&mut errors, from, -rise);
            add(&mut errors, to, rise);
        }
    }
    let mut numbers = vec![BLANK; cells];
    places.into_iter().zip(1..).for_each(|(cell, number)| numbers[cell] = number);
    numbers
}
