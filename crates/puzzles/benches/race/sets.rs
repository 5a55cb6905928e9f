//! Sets of boards that are made from a name and a seed.
//!
//! A board is a random solution with some of its cells emptied. The solvers take no part in making
//! the solution, and are only asked whether a board is unique. So a set does not favour their
//! engines, and does not change when they do.

mod solutions;

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use search_kit::Rng;

use crate::arguments::Making;
use crate::board::{BLANK, Board, Kind};
use crate::{Result, geometry, library};

/// The percentage of a `holes` board that is blocked.
const BLOCKED_PERCENT: usize = 15;

/// The fewest and the most givens at which an `easy` 9×9 stops losing them.
const EASY_GIVENS: (usize, usize) = (32, 36);

/// The largest side of a Numbrix, a Hidato or a magic square. Larger ones take long to make.
const MAX_SIDE: usize = 100;

/// A set's name, such as `sudoku/36-fill-52`.
#[derive(Clone)]
pub(crate) struct Set {
    name: String,
    kind: Kind,
    side: usize,
    /// How many cells are not blocked.
    length: usize,
    givens: Givens,
}

/// Which cells of a solution are kept.
#[derive(Clone, Copy)]
enum Givens {
    /// This many, at random.
    Random(usize),
    /// Those that cannot be spared if one solution is to stay.
    Minimal,
    /// Enough for singles to solve it.
    Easy,
}

impl FromStr for Set {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        let form = "write KIND/SIDE-RECIPE, such as sudoku/36-fill-52";
        let (kind, rest) = name.split_once('/').ok_or(form)?;
        let (side, recipe) = rest.split_once('-').ok_or(form)?;
        let kind = Kind::from_str(kind, false).map_err(|_| format!("{kind} is not a kind"))?;
        let side: usize = side.parse().map_err(|_| form)?;
        if kind.has_houses() && !matches!(side, 9 | 16 | 25 | 36) {
            return Err("the side of a Sudoku must be 9, 16, 25 or 36".to_owned());
        }
        if !(4..=MAX_SIDE).contains(&side) {
            return Err(format!("the side must be from 4 to {MAX_SIDE}"));
        }
        let is_path = matches!(kind, Kind::Numbrix | Kind::Hidato);
        let has_holes = is_path && recipe.starts_with("holes-");
        let length = side * side - if has_holes { side * side * BLOCKED_PERCENT / 100 } else { 0 };
        // How many cells a number of the name stands for, if each unit is `unit` cells.
        let amount = |number: &str, unit: f64| {
            let amount = number.parse().ok().map(|number: f64| (number * unit).round());
            let amount = amount.filter(|amount| (0.0..=length as f64).contains(amount));
            amount.map(|amount| amount as usize).ok_or(format!("{recipe} does not fit the board"))
        };
        let givens = match (recipe.split_once('-'), recipe) {
            (Some(("fill", percent)), _) => Givens::Random(amount(percent, length as f64 / 100.0)?),
            (Some(("holes", percent)), _) if is_path => {
                Givens::Random(amount(percent, length as f64 / 100.0)?)
            }
            (Some(("blanks", a_row)), _) => Givens::Random(length - amount(a_row, side as f64)?),
            (_, "minimal" | "unique") => Givens::Minimal,
            (_, "easy") if kind.has_houses() && side == 9 => Givens::Easy,
            _ => return Err(format!("there is no recipe {recipe} for this kind and side")),
        };
        Ok(Self { name: name.to_owned(), kind, side, length, givens })
    }
}

/// Writes each set to a file, in a folder whose name tells a race the kind.
pub(crate) fn make(options: &Making) -> Result<()> {
    for set in &options.sets {
        let mut rng = Rng::new(options.seed);
        let boards = (0..options.count.get()).map(|_| Ok(set.board(&mut rng)?.text()));
        let text = boards.collect::<Result<String>>()?;
        let path: PathBuf = options.into.join(format!("{}.txt", set.name));
        std::fs::create_dir_all(path.parent().unwrap_or(&options.into))?;
        std::fs::write(&path, text)?;
        println!("{}", path.display());
    }
    Ok(())
}

impl Set {
    fn board(&self, rng: &mut Rng) -> Result<Board> {
        let Self { kind, side, length, .. } = *self;
        let solution = match kind {
            Kind::Sudoku | Kind::Xsudoku | Kind::Hexudoku => solutions::sudoku(kind, side, rng),
            Kind::Numbrix | Kind::Hidato => solutions::path(kind, side, length, rng),
            Kind::MagicSquare => solutions::magic_square(side, rng),
        };
        let mut board = Board::solved(kind, side, solution);
        if let Some(fault) = board.fault(&board.cells) {
            return Err(format!("a solution was made wrongly: {fault}").into());
        }

        let mut order: Vec<usize> =
            (0..side * side).filter(|&cell| !board.is_blocked(cell)).collect();
        rng.shuffle(&mut order);
        let fewest = match self.givens {
            Givens::Random(count) => count,
            Givens::Minimal => 0,
            Givens::Easy => EASY_GIVENS.0 + rng.below(EASY_GIVENS.1 - EASY_GIVENS.0 + 1),
        };
        let mut givens = length;
        for cell in order {
            if givens == fewest {
                break;
            }
            let value = std::mem::replace(&mut board.cells[cell], BLANK);
            let can_be_spared = match self.givens {
                Givens::Random(_) => true,
                Givens::Minimal => library::is_unique(&board)?,
                Givens::Easy => yields_to_singles(&board),
            };
            if can_be_spared {
                givens -= 1;
            } else {
                board.cells[cell] = value;
            }
        }
        Ok(board)
    }
}

/// Whether naked and hidden singles solve a 9×9.
fn yields_to_singles(board: &Board) -> bool {
    let houses = geometry::houses(board.rules.kind, board.boxes());
    // The digits that a cell may hold, as bits.
    let mask = |&value: &i32| if value == BLANK { 0x1ff } else { 1 << (value - 1) };
    let mut masks: Vec<u16> = board.cells.iter().map(mask).collect();
    loop {
        let before = masks.clone();
        for house in &houses {
            let (mut placed, mut once, mut twice) = (0, 0, 0);
            for mask in house.iter().map(|&cell| masks[cell]) {
                placed |= if mask.is_power_of_two() { mask } else { 0 };
                twice |= once & mask;
                once |= mask;
            }
            for &cell in house {
                if !masks[cell].is_power_of_two() {
                    let left = masks[cell] & !placed;
                    masks[cell] = if left & !twice == 0 { left } else { left & !twice };
                }
            }
        }
        if masks == before {
            return masks.iter().all(|mask| mask.is_power_of_two());
        }
    }
}
