//! Magic squares as a kind.

use grid_core::text::{GridText, Place};
use grid_core::{Grid, ParseError};
use magic_square::{MagicSquare, Options, Variant};
use puzzle_read::{Header, Numbers, Stated, Traits};

use super::{Cells, at, side_of};
use crate::board::{Board, KindBoard, erased};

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
    Ok(erased(square))
}

impl KindBoard for MagicSquare {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        Self::from_text(text, self.options()).map(erased)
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

    fn diagram_cells(&self) -> Option<&Grid<Option<i64>>> {
        Some(self.grid())
    }

    fn is_open_ended(&self) -> bool {
        *self.numbers() == magic_square::Numbers::Any
    }

    fn remark(&self) -> Option<String> {
        self.remark()
    }
}
