//! What is wrong with a board, found without searching.

use grid_core::{Check, Conflict, Position, Rule, listed};

use crate::board::VariantSudoku;
use crate::digits::{bit, digits};
use crate::layout::Cell;
use crate::network::Network;
use crate::rules::Reading;

impl VariantSudoku {
    /// Whether the grid as it stands is a solution, with every rule that it breaks.
    pub fn check(&self) -> Check {
        let cells = self.grid.cells().iter().zip(self.rules.layout.inside());
        let blanks = cells.filter(|&(&digit, &inside)| inside && digit == 0).count();
        Check::new(self.conflicts().collect(), blanks)
    }

    /// A quick, simple reason why there is no solution. `None` proves nothing.
    pub fn obstacle(&self) -> Option<Conflict> {
        self.conflicts().next().or_else(|| self.wrong_total()).or_else(|| {
            let candidates = self.house_candidates();
            self.cell_without_candidate(&candidates)
                .or_else(|| self.digit_without_place(&candidates))
                .or_else(|| self.clue_without_filling(&candidates))
        })
    }

    fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        let rules = &*self.rules;
        let reading = || Reading { layout: &rules.layout, grid: &self.grid, trial: None };
        let clashes = rules.layout.houses().flat_map(move |(name, cells)| {
            digits(self.held_and_repeated(cells).1).map(move |digit| self.clash(name, cells, digit))
        });
        let clues = (0..rules.clues.len()).filter_map(move |index| {
            rules.with_meaning(index, |meaning| {
                let fault = meaning.fault(&reading())?;
                let text = format!("{} {}", meaning.title(), fault.words);
                Some(Conflict::new(Rule::Clue(index + 1), fault.cells, text))
            })
        });
        let neighbours = rules.neighbours.iter().flat_map(move |rule| {
            let faults = rule.pairs.iter().filter_map(move |&pair| rule.fault(pair, &reading()));
            faults.map(|fault| Conflict::new(Rule::Neighbours, fault.cells, fault.words))
        });
        let limits = self.grid.iter().zip(rules.candidates.iter().flatten());
        let limits = limits.filter(|&((_, &digit), set)| digit != 0 && !set.contains(digit));
        let limits = limits.map(|((at, &digit), _)| {
            let text =
                format!("{at} holds {}, which is not among its candidates", self.symbol(digit));
            Conflict::new(Rule::Numbers, vec![at], text)
        });
        clashes.chain(clues).chain(neighbours).chain(limits)
    }

    fn clash(&self, house: Rule, cells: &[Cell], digit: u32) -> Conflict {
        let cells = self.positions_holding(cells, digit);
        let times =
            if cells.len() == 2 { "twice".to_owned() } else { format!("in {} cells", cells.len()) };
        let text =
            format!("{house} has {} {times}, at {}", self.symbol(digit), listed(&cells, "and"));
        Conflict::new(house, cells, text)
    }

    /// Cages that cover a single grid must add up to what its rows do.
    fn wrong_total(&self) -> Option<Conflict> {
        let layout = &self.rules.layout;
        let (mut covers, mut total) = (vec![0; layout.cell_count()], 0);
        for clue in self.clues() {
            if let crate::clue::Clue::Cage { cells, sum: Some(sum) } = clue {
                cells.iter().for_each(|&at| covers[usize::from(layout.cell(at))] += 1);
                total += *sum as usize;
            }
        }
        let needed = layout.side * layout.side * (layout.side + 1) / 2;
        (layout.corners.len() == 1 && covers.iter().all(|&cages| cages == 1) && total != needed)
            .then(|| {
                let text = format!(
                    "the cages add up to {total}, and the digits of a full grid to {needed}"
                );
                Conflict::new(Rule::Numbers, Vec::new(), text)
            })
    }

    /// For each blank, the allowed digits that none of its houses holds; for a given, itself.
    fn house_candidates(&self) -> Vec<u16> {
        let mut masks = self.rules.masks(&self.grid);
        for (mask, allowed) in masks.iter_mut().zip(self.rules.candidates.iter().flatten()) {
            *mask &= allowed.0;
        }
        for (_, cells) in self.rules.layout.houses() {
            let (held, _) = self.held_and_repeated(cells);
            let blanks = cells.iter().filter(|&&cell| self.digit(cell) == 0);
            blanks.for_each(|&cell| masks[usize::from(cell)] &= !held);
        }
        masks
    }

    fn cell_without_candidate(&self, candidates: &[u16]) -> Option<Conflict> {
        let at = self.rules.layout.position(candidates.iter().position(|&mask| mask == 0)? as Cell);
        let text = format!(
            "nothing fits in {at}, since every digit that it could hold is already in one of its houses"
        );
        Some(Conflict::new(Rule::Numbers, vec![at], text))
    }

    fn digit_without_place(&self, candidates: &[u16]) -> Option<Conflict> {
        self.rules.layout.houses().find_map(|(house, cells)| {
            let possible = cells.iter().fold(0, |mask, &cell| mask | candidates[usize::from(cell)]);
            let digit = digits(self.rules.layout.all_digits() & !possible).next()?;
            let text = format!("{house} has no place left for {}", self.symbol(digit));
            Some(Conflict::new(house, self.positions_holding(cells, 0), text))
        })
    }

    fn clue_without_filling(&self, candidates: &[u16]) -> Option<Conflict> {
        let (layout, mut network) = (&self.rules.layout, Network::default());
        (0..self.clues().len()).find_map(|index| {
            self.rules.with_meaning(index, |meaning| {
                network.reset(layout.side, layout.inside());
                meaning.constrain(layout, &mut network);
                (!network.propagate(&mut candidates.to_vec())).then(|| {
                    let text =
                        format!("the digits that are left cannot satisfy {}", meaning.title());
                    Conflict::new(Rule::Clue(index + 1), meaning.cells().to_vec(), text)
                })
            })
        })
    }

    /// The digits that these cells hold, and those that they hold more than once.
    fn held_and_repeated(&self, cells: &[Cell]) -> (u16, u16) {
        let bits = cells.iter().map(|&cell| bit(self.digit(cell)));
        bits.fold((0, 0), |(held, repeated), bit| (held | bit, repeated | held & bit))
    }

    fn positions_holding(&self, cells: &[Cell], digit: u32) -> Vec<Position> {
        let cells = cells.iter().filter(|&&cell| self.digit(cell) == digit);
        cells.map(|&cell| self.rules.layout.position(cell)).collect()
    }

    fn digit(&self, cell: Cell) -> u32 {
        self.grid.cells()[usize::from(cell)]
    }

    fn symbol(&self, digit: u32) -> impl std::fmt::Display {
        self.alphabet().symbol(digit)
    }
}
