//! Magic squares as a kind.

use grid_core::{Grid, Marks, MoveError, ParseError};
use magic_square::{MagicSquare, Numbers, Options, Variant};
use puzzle_read::{Cells, Heading, KindInfo, Node, Shape, Value};

use super::{Content, at, no_board, side_of};
use crate::board::{Board, KindBoard, erased, restricted};
use crate::keys::{Key, KeyValue, Keys};

pub(crate) const NUMBERS: Key<Numbers> =
    Key::new("numbers", parse_numbers, write_numbers).in_heading(Heading::Noun);
pub(crate) const SUM: Key<i64> =
    Key::new("sum", parse_sum, |&sum| sum.into()).in_heading(Heading::Named);
pub(crate) const VARIANT: Key<Variant> =
    Key::new("variant", parse_variant, |variant| variant.to_string().into())
        .in_heading(Heading::Bare);

pub(super) const INFO: KindInfo = KindInfo {
    name: "magic-square",
    shape: Shape::NumberSquare,
    keys: &[NUMBERS.info, SUM.info, VARIANT.info],
    max_cells: MagicSquare::MAX_ORDER * MagicSquare::MAX_ORDER,
    limit: "a magic square's order is at most 4,096",
};

fn parse_numbers(node: &Node) -> Result<Numbers, ParseError> {
    if matches!(&node.value, Value::Text(word) if word.eq_ignore_ascii_case("any")) {
        return Ok(Numbers::Any);
    }
    let wrong = || node.error("`numbers` is a list of whole numbers, or \"any\"");
    node.integers().map(Numbers::List).ok_or_else(wrong)
}

fn write_numbers(numbers: &Numbers) -> Value {
    match numbers {
        Numbers::List(list) => Value::list(list.iter().copied()),
        _ => "any".into(),
    }
}

fn parse_sum(node: &Node) -> Result<i64, ParseError> {
    match node.integers().as_deref() {
        Some(&[sum]) => Ok(sum),
        _ => Err(node.error("`sum` is a whole number of at most 18 digits")),
    }
}

fn parse_variant(node: &Node) -> Result<Variant, ParseError> {
    node.value.to_string().parse().map_err(at(node.place))
}

pub(super) fn build(keys: &Keys, content: Content<'_>) -> Result<Board, ParseError> {
    let mut options = Options::new();
    if let Some(numbers) = keys.get(&NUMBERS)? {
        options = options.with_numbers(numbers.value);
    }
    if let Some(sum) = keys.get(&SUM)? {
        options = options.with_sum(sum.value);
    }
    if let Some(variant) = keys.get(&VARIANT)? {
        options = options.with_variant(variant.value);
    }
    let square = match content {
        Content::Written(cells) => MagicSquare::from_text(&cells.text, &options)?,
        Content::Unstated(place) => return Err(no_board(place)),
        Content::Empty(size, place) => {
            let empty = MagicSquare::empty(side_of(size, place)?);
            empty.and_then(|empty| empty.with_options(&options)).map_err(at(place))?
        }
    };
    Ok(erased(square))
}

impl KindBoard for MagicSquare {
    fn with_candidates(&self, candidates: &Marks<i64>) -> Result<Board, MoveError> {
        restricted(self, candidates)
    }

    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError> {
        Self::from_text(&cells.text, self.options()).map(erased)
    }

    fn keys(&self) -> Vec<KeyValue> {
        let numbers = (*self.numbers() != Numbers::Normal).then(|| NUMBERS.with(self.numbers()));
        let sum = self.options().sum().map(|sum| SUM.with(&sum));
        let variant = (self.variant() != Variant::Standard).then(|| VARIANT.with(&self.variant()));
        [numbers, sum, variant].into_iter().flatten().collect()
    }

    fn diagram_cells(&self) -> Option<&Grid<Option<i64>>> {
        Some(self.grid())
    }

    fn is_open_ended(&self) -> bool {
        *self.numbers() == Numbers::Any
    }

    fn remark(&self) -> Option<String> {
        self.remark()
    }
}
