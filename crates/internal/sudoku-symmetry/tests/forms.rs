//! Canonical forms against brute force, and against random disguises.

use std::collections::HashSet;

use grid_core::{Budget, Engine, Limits};
use search_kit::Rng;
use sudoku_symmetry::{Minlex, Shape, canonical, random};

fn shape(box_height: usize, box_width: usize, has_diagonals: bool) -> Shape {
    Shape { box_height, box_width, has_diagonals }
}

fn form(shape: Shape, cells: &[u8]) -> Vec<u8> {
    canonical(shape, cells, &mut Budget::new(&Limits::new())).unwrap().form(cells).collect()
}

fn disguised(shape: Shape, cells: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut names = Vec::from_iter(0..=(shape.box_height * shape.box_width) as u8);
    rng.shuffle(&mut names[1..]);
    random(shape, rng).sources().map(|source| names[usize::from(cells[source])]).collect()
}

/// A full grid with very many automorphisms, with each cell kept in `kept` cases out of 100.
fn cyclic(Shape { box_height, box_width, .. }: Shape, kept: usize, rng: &mut Rng) -> Vec<u8> {
    let side = box_height * box_width;
    let value = |row, column| (row % box_height * box_width + row / box_height + column) % side + 1;
    let cell = |cell| value(cell / side, cell % side) as u8 * u8::from(rng.below(100) < kept);
    (0..side * side).map(cell).collect()
}

/// The minlex form by its definition.
fn by_brute_force(cells: &[u8]) -> Vec<u8> {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        let digit = |place: usize| threes[code / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * digit(3)[line / 3] + digit(line / 3)[line % 3])
    };
    let orders: Vec<_> = (0..1296).map(order).collect();
    let mut best = [2; 162];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|it| orders.iter().map(move |or| (it, or))) {
            let value = |cell: usize| cells[rows[cell / 9] * down + columns[cell % 9] * across];
            let (mut names, mut used) = ([0; 10], 0);
            let mut entry = |index: usize| {
                let digit = usize::from(value(index % 81));
                if index >= 81 && digit != 0 && names[digit] == 0 {
                    used += 1;
                    names[digit] = used;
                }
                if index < 81 { u8::from(digit != 0) } else { names[digit] }
            };
            let start = if cells.contains(&0) { 0 } else { 81 };
            let mut key = (start..162).map(|index| (index, entry(index)));
            if let Some((index, value)) = key.find(|&(index, value)| value != best[index])
                && value < best[index]
            {
                best[index] = value;
                key.for_each(|(index, value)| best[index] = value);
            }
        }
    }
    best[81..].to_vec()
}

#[test]
fn minlex_agrees_with_its_definition() {
    let text = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
    let solved: Vec<u8> = text.bytes().map(|digit| digit - b'0').collect();
    let mut rng = Rng::new(1);
    let mut boards = vec![cyclic(shape(3, 3, false), 100, &mut rng), solved.clone()];
    for kept in [4, 20, 30, 97] {
        boards.push(solved.iter().map(|&it| it * u8::from(rng.below(100) < kept)).collect());
    }
    boards.push(
        (0..81).map(|cell| solved[cell] * u8::from(cell % 10 == 0 || cell % 8 == 0)).collect(),
    );
    boards.push((0..81).map(|_| 1 + rng.below(9) as u8).collect());
    for cells in boards {
        let expected = by_brute_force(&cells);
        assert_eq!(form(shape(3, 3, false), &cells), expected);
        let portable = Minlex::new(Engine::Portable).form(&cells[..].try_into().unwrap());
        assert_eq!(portable[..], expected);
    }
}

#[test]
fn every_disguise_has_the_same_form() {
    let mut rng = Rng::new(2);
    for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)] {
        for shape in [false, true].map(|has_diagonals| shape(height, width, has_diagonals)) {
            for kept in [0, 2, 10, 25, 25, 50, 98, 100] {
                let cells = cyclic(shape, kept, &mut rng);
                let expected = form(shape, &cells);
                for _ in 0..if height * width < 12 { 20 } else { 2 } {
                    let other = disguised(shape, &cells, &mut rng);
                    assert_eq!(form(shape, &other), expected, "{shape:?} {cells:?}");
                }
            }
        }
    }
}

#[test]
fn the_groups_have_their_known_orders_and_keep_the_houses() {
    let mut rng = Rng::new(3);
    for (shape, order) in
        [(shape(2, 2, false), 128), (shape(3, 3, true), 96), (shape(4, 4, true), 8)]
    {
        let side = shape.box_height * shape.box_width;
        let all: HashSet<Vec<_>> =
            (0..3000).map(|_| random(shape, &mut rng).sources().collect()).collect();
        assert_eq!(all.len(), order);
        let are_peers = |a: usize, b: usize| {
            let [(row, column), (other_row, other_column)] =
                [a, b].map(|it| (it / side, it % side));
            let diagonal = row == column && other_row == other_column
                || row + column == side - 1 && other_row + other_column == side - 1;
            let same_box = row / shape.box_height == other_row / shape.box_height
                && column / shape.box_width == other_column / shape.box_width;
            row == other_row
                || column == other_column
                || same_box
                || shape.has_diagonals && diagonal
        };
        for (sources, pair) in
            all.iter().flat_map(|it| (0..side.pow(4)).map(move |pair| (it, pair)))
        {
            let (a, b) = (pair / side.pow(2), pair % side.pow(2));
            assert_eq!(are_peers(a, b), are_peers(sources[a], sources[b]));
        }
    }
}
