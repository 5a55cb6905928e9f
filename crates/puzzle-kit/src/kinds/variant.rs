//! The Sudoku kinds with any further rules: Killer, jigsaw, Windoku, Samurai, and the classic
//! kinds once a key adds a rule to them.

mod cells;
mod clues;
mod givens;
mod map;
mod side;
mod stated;
mod sums;

use grid_core::text::Place;
use grid_core::{Alphabet, Grid, Marks, MoveError, ParseError, Position};
use puzzle_read::{Cells, KeyInfo, KindInfo, Notation, Shape, Value};
use sudoku::{BoxShape, Options};
use sudoku_family::{Board as Classic, Kind as Family};
use variant_sudoku::{Builder, Clue, GlobalRule, Part, VariantSudoku};

use self::clues::CLUE_KEYS;
pub(crate) use self::stated::EXTRA_RULES;
use self::stated::{GRIDS, REGIONS, RULES, SUMS, StatedRules, key};
use super::sudoku::{self as classic, BOX, SYMBOLS};
use super::{Content, at, no_board};
use crate::board::{Board, KindBoard, LineForm, StatedSum, erased, restricted};
use crate::keys::{KeyValue, Keys};

/// A kind of the Sudoku family, by the rules that its name implies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Classic(Family),
    Killer,
    Jigsaw,
    Windoku,
    Samurai,
}

const OTHER_KEYS: [KeyInfo; 7] = [BOX.info, SYMBOLS.info, REGIONS, GRIDS, RULES, SUMS, EXTRA_RULES];

const KEYS: [KeyInfo; OTHER_KEYS.len() + CLUE_KEYS.len()] = {
    let (mut keys, mut index) = ([BOX.info; _], 0);
    while index < keys.len() {
        keys[index] = match index.checked_sub(OTHER_KEYS.len()) {
            None => OTHER_KEYS[index],
            Some(clue) => key(CLUE_KEYS[clue].name),
        };
        index += 1;
    }
    keys
};

pub(super) const fn info(name: &'static str) -> KindInfo {
    let (max_cells, limit) =
        (BoxShape::MAX_SIDE * BoxShape::MAX_SIDE, "a Sudoku's side is at most 64");
    KindInfo { name, shape: Shape::SymbolSquare, keys: &KEYS, max_cells, limit }
}

/// The rule of the whole board that the name of a kind implies.
fn implied_rule(kind: &str) -> Option<GlobalRule> {
    match kind {
        "xsudoku" => Some(GlobalRule::Diagonals),
        "windoku" => Some(GlobalRule::Windows),
        _ => None,
    }
}

pub(super) fn build(kind: Variant, keys: &Keys, content: Content<'_>) -> Result<Board, ParseError> {
    let mut stated = StatedRules::read(keys.header)?;
    if let (Variant::Classic(family), true) = (kind, stated.is_empty()) {
        return classic::build(family, keys, content);
    }
    let (written, place) = match content {
        Content::Written(cells) => (Some(cells), cells.text.place()),
        Content::Empty(_, place) | Content::Unstated(place) => (None, place),
    };
    // Only the flags describe an empty board with no header.
    let is_template = matches!(content, Content::Empty(..)) && keys.header.size.is_none();
    if !is_template {
        check_own_rule(kind, &stated, keys)?;
    }
    let (boxes, symbols) = (classic::boxes(keys, content)?, classic::symbols(keys)?);
    let mut shape = boxes.map(|(shape, _)| shape);
    let mut alphabet = symbols.as_ref().map(|symbols| symbols.value.clone());
    let square = written.map(|cells| read_square(kind, &stated, cells, shape, &alphabet));
    let square = square.transpose()?.flatten();
    if let Some(square) = &square {
        (shape, alphabet) = (Some(square.boxes()), Some(square.alphabet().clone()));
    }
    let side = shape.map(BoxShape::side).or_else(|| side_of(kind, &stated, content));
    let side = side.ok_or_else(|| no_board(place))?;

    let mut builder = VariantSudoku::builder(side);
    builder = shape.into_iter().fold(builder, Builder::with_boxes);
    builder = builder.with_alphabet(alphabet.unwrap_or_else(|| usual_alphabet(kind, side)));
    builder = with_rules(builder, kind, &mut stated);
    if is_template {
        builder = template(builder, kind, side);
    }
    let board = builder.build().map_err(|error| {
        let known = match error.part() {
            Part::Boxes => boxes.map(|(_, place)| place),
            Part::Alphabet => symbols.map(|symbols| symbols.place),
            _ => stated.place_of(&error),
        };
        at(known.unwrap_or(place))(error)
    })?;
    check_size(kind, &stated, &board, place)?;
    match (square, written) {
        (Some(square), _) => board.with_grid(square.grid().clone()).map(erased).map_err(at(place)),
        (None, Some(cells)) => board.read_alike(cells),
        (None, None) => Ok(erased(board)),
    }
}

/// Refuses a Killer with no cages and a jigsaw with no regions, which would be read as Sudoku.
fn check_own_rule(kind: Variant, stated: &StatedRules, keys: &Keys) -> Result<(), ParseError> {
    let is_cage = |clue: &Clue| matches!(clue, Clue::Cage { .. });
    let message = match kind {
        Variant::Killer if !stated.clues.list.iter().any(is_cage) => "a killer needs `cages`",
        Variant::Jigsaw if stated.regions.is_none() => "a jigsaw needs `regions`",
        _ => return Ok(()),
    };
    Err(ParseError::new(keys.header.kind.as_ref().map_or(keys.place, |kind| kind.place), message))
}

fn check_size(
    kind: Variant,
    stated: &StatedRules,
    board: &VariantSudoku,
    place: Place,
) -> Result<(), ParseError> {
    let (rows, columns) = (board.grid().row_count(), board.grid().column_count());
    if let Some(((height, width), place)) = stated.cage_map.filter(|map| map.0 != (rows, columns)) {
        let message = format!("the map of cages is {height}×{width}, {rows}×{columns} needed");
        return Err(ParseError::new(place, message));
    }
    if kind == Variant::Classic(Family::Hexudoku) {
        Classic::empty(Family::Hexudoku, board.side()).map_err(at(place))?;
    }
    Ok(())
}

/// The symbols of one grid that could have boxes, read as any Sudoku's are: that finds their
/// alphabet and the boxes that are drawn. `None` for values, and for any other board.
fn read_square(
    kind: Variant,
    stated: &StatedRules,
    cells: &Cells,
    boxes: Option<BoxShape>,
    alphabet: &Option<Alphabet>,
) -> Result<Option<Classic>, ParseError> {
    if cells.notation == Notation::Values || kind == Variant::Samurai || stated.grids.is_some() {
        return Ok(None);
    }
    let usual = stated.regions.as_ref().map(|(map, _)| BoxShape::for_side(map.row_count()));
    let Ok(usual) = usual.transpose() else { return Ok(None) };
    let options = boxes.or(usual).into_iter().fold(Options::new(), Options::with_boxes);
    let options = alphabet.iter().cloned().fold(options, Options::with_alphabet);
    let family = if let Variant::Classic(family) = kind { family } else { Family::Sudoku };
    let square = Classic::from_text(family, &cells.text, &options)?;
    // With no given to go by, the symbols are those that sums count.
    let is_open = alphabet.is_none() && square.grid().is_empty();
    let usual = usual_alphabet(kind, square.side());
    Ok(Some(if is_open {
        square.with_alphabet(usual).map_err(at(cells.text.place()))?
    } else {
        square
    }))
}

/// The number of digits, where no boxes give it.
fn side_of(kind: Variant, stated: &StatedRules, content: Content<'_>) -> Option<usize> {
    let is_samurai = kind == Variant::Samurai;
    let rows = match content {
        Content::Written(cells) if stated.regions.is_none() && cells.text.rows().len() > 1 => {
            return Some(side::from_rows(cells.side(), is_samurai, stated));
        }
        Content::Written(cells) => Some(cells.side()),
        Content::Empty((rows, _), _) => return Some(side::from_rows(rows, is_samurai, stated)),
        Content::Unstated(_) => None,
    };
    let named = (kind == Variant::Classic(Family::Hexudoku)).then_some(16);
    side::from_rules(is_samurai, stated).or(rows).or(named)
}

/// Sums count from 1, so a large board is written in numbers and not from `0` to `F`.
fn usual_alphabet(kind: Variant, side: usize) -> Alphabet {
    let is_usual = side <= 9 || kind == Variant::Classic(Family::Hexudoku);
    if is_usual { Alphabet::usual(side) } else { Alphabet::NUMBERS }
}

/// Adds the rules that the kind implies and those that are stated. The clues move out of `stated`.
fn with_rules(mut builder: Builder, kind: Variant, stated: &mut StatedRules) -> Builder {
    builder = match kind {
        Variant::Classic(Family::XSudoku) => builder.with_rule(GlobalRule::Diagonals),
        Variant::Windoku => builder.with_rule(GlobalRule::Windows),
        Variant::Samurai => builder.with_samurai_grids(),
        _ => builder,
    };
    if kind != Variant::Killer {
        builder = builder.with_overlapping_cages();
    }
    if let Some((regions, _)) = &stated.regions {
        builder = builder.with_regions(regions.clone());
    }
    if let Some((corners, _)) = &stated.grids {
        builder = builder.with_grids(corners.iter().copied());
    }
    builder = stated.rules.iter().fold(builder, |builder, &(rule, _)| builder.with_rule(rule));
    builder.with_clues(std::mem::take(&mut stated.clues.list))
}

/// A board that asks the generator for cages or for regions, by having the plainest of them.
fn template(builder: Builder, kind: Variant, side: usize) -> Builder {
    match kind {
        Variant::Killer => {
            builder.with_clue(Clue::Cage { cells: vec![Position::new(1, 1)], sum: None })
        }
        Variant::Jigsaw if side <= BoxShape::MAX_SIDE => {
            let mut rows = Grid::square(side);
            rows.cells_mut()
                .iter_mut()
                .enumerate()
                .for_each(|(cell, id)| *id = (cell / side) as u32);
            builder.with_regions(rows)
        }
        _ => builder,
    }
}

impl KindBoard for VariantSudoku {
    fn with_candidates(&self, candidates: &Marks<i64>) -> Result<Board, MoveError> {
        restricted(self, candidates)
    }

    fn usual_name(&self, technique: &str) -> Option<String> {
        sudoku::Technique::named(technique).map(|technique| technique.to_string())
    }

    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError> {
        self.with_grid(givens::read(self, cells)?).map(erased).map_err(at(cells.text.place()))
    }

    fn keys(&self) -> Vec<KeyValue> {
        let boxes = self.boxes().map(|boxes| BOX.with(&(boxes.height(), boxes.width())));
        let is_plain = self.side() <= 9 && *self.alphabet() == Alphabet::usual(self.side());
        boxes.into_iter().chain((!is_plain).then(|| SYMBOLS.with(self.alphabet()))).collect()
    }

    fn rule_keys(&self, kind: &str) -> Vec<KeyValue> {
        let usual = self.boxes().into_iter().fold(Self::builder(self.side()), Builder::with_boxes);
        let is_usual = match kind {
            "samurai" => {
                usual.with_samurai_grids().build().is_ok_and(|usual| usual.grids() == self.grids())
            }
            _ => self.grids() == [Position::new(1, 1)],
        };
        let grids = (!is_usual).then(|| (GRIDS, cells::write_cells(self.grids())));
        let rules = self.global_rules().iter().filter(|&&rule| Some(rule) != implied_rule(kind));
        let rules: Vec<&str> = rules.map(|rule| rule.name()).collect();
        let rules = (!rules.is_empty()).then(|| (RULES, Value::list(rules)));
        let regions = self.regions().map(|regions| (REGIONS, map::write_regions(regions)));
        let clues = CLUE_KEYS.iter().map(|row| Some((key(row.name), row.write(self.clues())?)));
        [grids, rules, regions].into_iter().chain(clues).flatten().collect()
    }

    fn line_form(&self) -> LineForm {
        let is_square = self.grid().row_count() == self.grid().column_count();
        if is_square { LineForm::Run } else { LineForm::Rows }
    }

    fn sums(&self) -> Vec<StatedSum> {
        sums::stated(self)
    }

    fn without_sum(&self, sum: &StatedSum) -> Option<Board> {
        sums::without(self, sum.clue).map(erased)
    }
}
