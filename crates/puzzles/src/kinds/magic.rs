//! Magic squares as a kind.

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Rule};
use magic_square::{LineSum, MagicSquare, Options, Variant};

use super::puzzle::{boxed, verbs};
use super::{Board, Cells, Margin, Puzzle, at, side_of};
use puzzle_read::{Header, Numbers, Stated, Traits};

pub(super) const KEYS: &[&str] = &["numbers", "sum", "variant"];

pub(super) const TRAITS: Traits = Traits {
    name: "magic-square",
    is_sudoku: false,
    max_cells: MagicSquare::MAX_ORDER * MagicSquare::MAX_ORDER,
    limit: "a magic square's order is at most 4,096",
};

pub(super) fn build(header: &Header, cells: Cells<'_>) -> Result<Board, ParseError> {
    let mut options = Options::new();
    if let Some(numbers) = &header.numbers {
        options = options.with_numbers(match &numbers.value {
            Numbers::Any => magic_square::Numbers::Any,
            Numbers::List(list) => magic_square::Numbers::List(list.clone()),
        });
    }
    if let Some(sum) = &header.sum {
        options = options.with_sum(sum.value);
    }
    if let Some(variant) = &header.variant {
        options = options.with_variant(variant.value.parse().map_err(at(variant.place))?);
    }
    let square = match cells {
        Cells::Written(text) => MagicSquare::from_text(text, &options)?,
        Cells::Empty(size, place) => {
            let empty = MagicSquare::empty(side_of(size, place)?);
            empty.and_then(|empty| empty.with_options(&options)).map_err(at(place))?
        }
    };
    Ok(boxed(square))
}

verbs!(MagicSquare);

impl Puzzle for MagicSquare {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        Self::from_text(text, self.options()).map(boxed)
    }

    fn task(&self) -> String {
        let numbers = match self.numbers() {
            magic_square::Numbers::Normal => format!("1 to {}", self.order() * self.order()),
            magic_square::Numbers::List(list) => {
                list.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
            }
            _ => "whole numbers".to_owned(),
        };
        let lines = match self.variant() {
            Variant::Semi => "row and column",
            Variant::Pandiagonal => "row, column and diagonal, broken or not,",
            _ => "row, column and diagonal",
        };
        let sum = self.sum().map_or("the same sum".to_owned(), |sum| sum.to_string());
        let pairs = match self.variant() {
            Variant::Associative => ", and all opposite pairs have one sum",
            _ => "",
        };
        format!("Place {numbers} so that each {lines} adds up to {sum}{pairs}.")
    }

    fn header(&self) -> Header {
        let place = Place::START;
        let numbers = match self.numbers() {
            magic_square::Numbers::Normal => None,
            magic_square::Numbers::List(list) => Some(Numbers::List(list.clone())),
            _ => Some(Numbers::Any),
        };
        let variant = Some(self.variant()).filter(|&variant| variant != Variant::Standard);
        Header {
            numbers: numbers.map(|value| Stated { value, place }),
            sum: self.options().sum().map(|value| Stated { value, place }),
            variant: variant.map(|variant| Stated { value: variant.to_string(), place }),
            ..Header::default()
        }
    }

    fn margin(&self) -> Option<Margin> {
        let sums = self.line_sums();
        let total = |line: &LineSum| (line.blanks() == 0).then(|| line.total());
        let diagonal = |rule| sums.iter().find(|line| line.rule() == rule).map(total);
        let order = self.order();
        Some(Margin {
            target: self.sum(),
            rows: sums[..order].iter().map(total).collect(),
            columns: sums[order..2 * order].iter().map(total).collect(),
            diagonals: diagonal(Rule::MainDiagonal)
                .zip(diagonal(Rule::AntiDiagonal))
                .map(Into::into),
        })
    }

    fn is_open_ended(&self) -> bool {
        *self.numbers() == magic_square::Numbers::Any
    }

    fn remark(&self) -> Option<String> {
        let remark = self.properties()?.to_string();
        // That the numbers are not 1 to n² is no news where the file chose others.
        match remark.split_once(", but ") {
            Some((kinds, _)) if *self.numbers() != magic_square::Numbers::Normal => {
                Some(format!("{kinds}."))
            }
            _ => Some(remark),
        }
    }
}
