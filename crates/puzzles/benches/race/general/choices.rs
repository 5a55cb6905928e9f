//! The direct encoding of Sudoku, Numbrix and Hidato: a Boolean for each value that a cell may
//! hold. What the givens plainly rule out is left out, and the redundant constraints that help a
//! solver to propagate are put in.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{BLANK, Board};
use crate::geometry;

/// A cell, and a value for it.
type Choice = (usize, i32);

/// Literals are numbered as in DIMACS: from 1, and below 0 when negated.
pub(super) struct Model {
    variables: BTreeMap<Choice, i32>,
    pub(super) exactly_one: Vec<Vec<i32>>,
    pub(super) clauses: Vec<Vec<i32>>,
}

impl Model {
    /// The solutions of `board`, apart from the `known` ones.
    pub(super) fn new(board: &Board, known: &[Vec<i32>]) -> Self {
        let mut model =
            if board.rules.kind.has_houses() { Self::sudoku(board) } else { Self::path(board) };
        for solution in known {
            let literals = model.literals(solution.iter().copied().enumerate());
            model.clauses.push(literals.into_iter().map(|literal| -literal).collect());
        }
        model
    }

    pub(super) fn variable_count(&self) -> usize {
        self.variables.len()
    }

    /// The cells of `board`, with the choices whose variables are true.
    pub(super) fn decode(&self, board: &Board, is_true: impl Fn(i32) -> bool) -> Vec<i32> {
        let mut cells = board.cells.clone();
        for (&(cell, value), _) in self.variables.iter().filter(|entry| is_true(*entry.1)) {
            cells[cell] = value;
        }
        cells
    }

    /// Each open cell takes exactly one of its choices.
    fn with_choices(board: &Board, choices: impl Iterator<Item = Choice>) -> Self {
        let variables: BTreeMap<_, _> =
            choices.collect::<BTreeSet<_>>().into_iter().zip(1..).collect();
        let of_cell = |cell| variables.range((cell, 0)..(cell + 1, 0)).map(|it| *it.1).collect();
        let open = (0..board.cells.len()).filter(|&cell| !board.is_blocked(cell));
        Self { exactly_one: open.map(of_cell).collect(), clauses: Vec::new(), variables }
    }

    /// The variables of those choices that have one.
    fn literals(&self, choices: impl Iterator<Item = Choice>) -> Vec<i32> {
        choices.filter_map(|choice| self.variables.get(&choice).copied()).collect()
    }

    /// Each house has each value exactly once.
    fn sudoku(board: &Board) -> Self {
        let (houses, values) =
            (geometry::houses(board.rules.kind, board.boxes()), 1..=board.side() as i32);
        let mut seen = vec![0_u64; board.cells.len()];
        for house in &houses {
            let givens = house.iter().map(|&cell| board.cells[cell]).filter(|&it| it != BLANK);
            let givens = givens.fold(0, |mask, value| mask | 1 << value);
            house.iter().for_each(|&cell| seen[cell] |= givens);
        }
        let fits = |&(cell, value): &Choice| match board.cells[cell] {
            BLANK => seen[cell] >> value & 1 == 0,
            given => given == value,
        };
        let all = (0..seen.len()).flat_map(|cell| values.clone().map(move |value| (cell, value)));
        let mut model = Self::with_choices(board, all.filter(fits));
        for house in &houses {
            for value in values.clone() {
                model.exactly_one.push(model.literals(house.iter().map(|&cell| (cell, value))));
            }
        }
        model
    }

    /// Each number has exactly one cell, which touches those of the numbers before and after it.
    fn path(board: &Board) -> Self {
        let (cells, columns) = (&board.cells, board.side());
        let neighbours = geometry::neighbours(board.rules.kind, cells.len() / columns, columns);
        let open: Vec<usize> = (0..cells.len()).filter(|&cell| !board.is_blocked(cell)).collect();
        let holding = |value| -> BTreeSet<usize> {
            open.iter().copied().filter(|&cell| cells[cell] == value).collect()
        };
        let (blanks, last) = (holding(BLANK), open.len() as i32);
        // Where each number can be, if it is to be reached from the givens on both sides.
        let mut places: Vec<_> = (1..=last).map(holding).collect();
        places.iter_mut().filter(|given| given.is_empty()).for_each(|it| it.clone_from(&blanks));
        for _both_ways in 0..2 {
            for index in 1..places.len() {
                let (earlier, later) = places.split_at_mut(index);
                let is_earlier = |cell: &usize| earlier[index - 1].contains(cell);
                later[0].retain(|&cell| neighbours[cell].iter().any(is_earlier));
            }
            places.reverse();
        }

        let of_number =
            |number: i32| places[number as usize - 1].iter().map(move |&at| (at, number));
        let mut model = Self::with_choices(board, (1..=last).flat_map(of_number));
        for number in 1..=last {
            model.exactly_one.push(model.literals(of_number(number)));
        }
        for (&(cell, number), &variable) in &model.variables {
            for next in [number - 1, number + 1].into_iter().filter(|it| (1..=last).contains(it)) {
                let mut clause = model.literals(neighbours[cell].iter().map(|&at| (at, next)));
                clause.push(-variable);
                model.clauses.push(clause);
            }
        }
        model
    }
}
