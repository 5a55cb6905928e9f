//! The keys of a variant's rules: their names, and what a file states with them.

use grid_core::text::Place;
use grid_core::{Grid, ParseError, Position};
use puzzle_read::{Header, Heading, KeyInfo, Node, Value};
use variant_sudoku::{GlobalRule, Part, VariantError};

use super::cells::{cells, quoted, words};
use super::clues::{CAGES, CLUE_KEYS, Clues};
use super::map;

pub(super) const fn key(name: &'static str) -> KeyInfo {
    KeyInfo { name, heading: Heading::Omitted, is_alphabet: false }
}

pub(super) const REGIONS: KeyInfo = key("regions");
pub(super) const GRIDS: KeyInfo = key("grids");
pub(super) const RULES: KeyInfo = KeyInfo { heading: Heading::Named, ..key("rules") };
/// The sums of a map of cages.
pub(super) const SUMS: KeyInfo = key("sums");
/// A table of any of the other keys, so that CSV needs just one column for them.
pub(crate) const EXTRA_RULES: KeyInfo = key("extra_rules");

/// What other programs put under `rules` to say that there are none but the usual.
const USUAL_RULES: [&str; 7] =
    ["standard", "classic", "normal", "sudoku", "rules", "apply", "apply."];

/// The rules that a file states, each with the node or the place to blame for it.
#[derive(Default)]
pub(super) struct StatedRules<'a> {
    pub(super) regions: Option<(Grid, &'a Node)>,
    pub(super) grids: Option<(Vec<Position>, &'a Node)>,
    pub(super) rules: Vec<(GlobalRule, Place)>,
    pub(super) clues: Clues,
    /// The rows and columns of the map of cages.
    pub(super) cage_map: Option<((usize, usize), Place)>,
    cages: Option<&'a Node>,
    sums: Option<&'a Node>,
}

impl<'a> StatedRules<'a> {
    pub(super) fn read(header: &'a Header) -> Result<Self, ParseError> {
        let mut stated = Self::default();
        for (name, node) in &header.keys {
            stated.add(name, node)?;
        }
        match (stated.cages, stated.sums) {
            (Some(cages), sums) => {
                stated.cage_map = Some((map::cages(cages, sums, &mut stated.clues)?, cages.place));
            }
            (None, Some(sums)) => return Err(sums.error("`sums` goes with a map in `cages`")),
            (None, None) => {}
        }
        Ok(stated)
    }

    /// Whether there is no rule beyond those of the kind.
    pub(super) fn is_empty(&self) -> bool {
        self.regions.is_none()
            && self.grids.is_none()
            && self.rules.is_empty()
            && self.clues.list.is_empty()
    }

    /// Where the part that an error blames is written.
    pub(super) fn place_of(&self, error: &VariantError) -> Option<Place> {
        match error.part() {
            Part::Clue(index) => self.clues.places.get(index).copied(),
            Part::Rule(rule) => {
                self.rules.iter().find(|stated| stated.0 == rule).map(|stated| stated.1)
            }
            Part::Regions => self.regions.as_ref().map(|(_, node)| {
                error.cell().and_then(|at| map::place_in(node, at)).unwrap_or(node.place)
            }),
            Part::Grid(index) => self.grids.as_ref().map(|(_, node)| {
                node.list().and_then(|corners| corners.get(index)).unwrap_or(node).place
            }),
            _ => None,
        }
    }

    /// Takes in a key, and tells whether it is one of rules.
    fn add(&mut self, name: &str, node: &'a Node) -> Result<bool, ParseError> {
        match name {
            // Other programs state how many boxes there are.
            _ if name == REGIONS.name && matches!(node.value, Value::Integer(_)) => {}
            _ if name == REGIONS.name => self.regions = Some((map::regions(node)?, node)),
            _ if name == GRIDS.name => {
                self.grids = Some((cells(node)?, node)).filter(|(corners, _)| !corners.is_empty());
            }
            _ if name == RULES.name => self.add_rules(node)?,
            _ if name == SUMS.name => self.sums = Some(node),
            _ if name == EXTRA_RULES.name => self.add_table(node)?,
            CAGES if map::is_map(node) => self.cages = Some(node),
            _ => match CLUE_KEYS.iter().find(|key| key.name == name) {
                Some(key) => key.read(node, &mut self.clues)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn add_table(&mut self, table: &'a Node) -> Result<(), ParseError> {
        let Value::Table(fields) = &table.value else {
            return Err(table.error("`extra_rules` is a table of keys such as `cages`"));
        };
        for (name, node) in fields {
            if !self.add(name, node)? {
                return Err(node.error(format!("the rule {} is not supported", quoted(name))));
            }
        }
        Ok(())
    }

    fn add_rules(&mut self, node: &Node) -> Result<(), ParseError> {
        for item in node.list().unwrap_or(std::slice::from_ref(node)) {
            let text = item.value.to_string();
            // An item of a list is one name, which may have spaces in it.
            let names = if node.list().is_some() { vec![&*text] } else { words(&text).collect() };
            for name in names {
                if !words(&name.to_lowercase()).all(|word| USUAL_RULES.contains(&word)) {
                    self.rules.push((global_rule(name, item)?, item.place));
                }
            }
        }
        Ok(())
    }
}

/// The rule of this name. Letter case, `-`, `_` and spaces do not matter.
fn global_rule(name: &str, node: &Node) -> Result<GlobalRule, ParseError> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
    let all = GlobalRule::ALL.iter().copied();
    let loosely = || all.clone().find(|rule| letters(rule.name()) == letters(name));
    GlobalRule::named(name).or_else(loosely).ok_or_else(|| {
        let known = all.clone().map(GlobalRule::name).collect::<Vec<_>>().join(", ");
        node.error(format!("the rule {} is not supported; `rules` takes {known}", quoted(name)))
    })
}
