//! [`VariantSudoku`] as a [`Puzzle`]: its look, its instructions, and its verbs for generic code.

use std::ops::ControlFlow;

use grid_core::{
    Analysis, Check, Conflict, Count, Decoration, GenerateError, Generated, Grid, Limits, Look,
    Marks, Motif, Outcome, Position, Puzzle, Recipe, Rule, Stop, listed,
};

use crate::board::VariantSudoku;
use crate::clue::GlobalRule;
use crate::error::VariantError;
use crate::logic::{Rating, Step, Technique};

const DISJOINT_GROUPS: &str = "Cells at the same place in their boxes hold different digits.";

impl Puzzle for VariantSudoku {
    type Cell = u32;
    type Technique = Technique;
    type Error = VariantError;

    fn look(&self) -> Look {
        let (rules, layout) = (&*self.rules, &self.rules.layout);
        let mut look = Look::new().with_alphabet(self.alphabet().clone());
        look = look.with_outside(self.grid.positions().filter(|&at| !self.contains(at)));
        let is_one_grid = layout.cell_count() == layout.side * layout.side;
        let plain_boxes = self.boxes().filter(|boxes| {
            let is_aligned = |corner: &Position| {
                (corner.row() - 1).is_multiple_of(boxes.height())
                    && (corner.column() - 1).is_multiple_of(boxes.width())
            };
            layout.regions.is_none() && layout.corners.iter().all(is_aligned)
        });
        if let Some(boxes) = plain_boxes {
            look = look.with_boxes(boxes.height(), boxes.width());
        }
        if is_one_grid && rules.global_rules.contains(&GlobalRule::Diagonals) {
            look = look.with_diagonals();
        }
        look = look.with_decorations(layout.houses().filter_map(|(name, cells)| {
            let motif = match name {
                Rule::Region(_) | Rule::Box(_) if plain_boxes.is_none() => Motif::Region,
                Rule::MainDiagonal | Rule::AntiDiagonal if !is_one_grid => Motif::Shading,
                Rule::Window(_) => Motif::Shading,
                _ => return None,
            };
            Some(Decoration::new(motif, cells.iter().map(|&cell| layout.position(cell))))
        }));
        for index in 0..rules.clues.len() {
            look = rules.with_meaning(index, |meaning| meaning.draw(look));
        }
        self.notes().fold(look, Look::with_note)
    }

    fn instructions(&self) -> String {
        let has = |rule| self.global_rules().contains(&rule);
        let mut houses =
            vec!["row", "column", if self.regions().is_some() { "region" } else { "box" }];
        houses.extend(has(GlobalRule::Diagonals).then_some("shaded diagonal"));
        houses.extend(has(GlobalRule::Windows).then_some("shaded window"));
        let (side, grids) = (self.side(), self.grids().len());
        let scope = if grids > 1 {
            format!(" of the {grids} overlapping {side}×{side} grids")
        } else {
            String::new()
        };
        let (first, last) = (self.alphabet().symbol(1), self.alphabet().symbol(side as u32));
        let mut sentences =
            vec![format!("Fill each {}{scope} with {first} to {last}.", listed(houses, "and"))];
        for index in 0..self.clues().len() {
            let sentence = self.rules.with_meaning(index, |meaning| meaning.sentence());
            if !sentence.is_empty() && !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences.extend(self.notes().map(String::from));
        sentences.join(" ")
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn with_grid(&self, grid: Grid) -> Result<Self, VariantError> {
        self.with_grid(grid)
    }

    fn check(&self) -> Check {
        self.check()
    }

    fn obstacle(&self) -> Option<Conflict> {
        self.obstacle()
    }

    fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.solve_within(limits)
    }

    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.solve_other_within(known, limits)
    }

    fn count_within(&self, limits: &Limits) -> Count {
        self.count_within(limits)
    }

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.hint_within(limits)
    }

    fn solutions_within(&self, limits: &Limits) -> grid_core::Solutions<Self, u32> {
        self.solutions_within(limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits)
    }

    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, limits)
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<u32>> {
        self.digits_left_at(at)
    }

    fn techniques(&self) -> Vec<Technique> {
        Technique::all().collect()
    }

    fn solve_among(&self, marks: &Marks, known: Option<&Self>, limits: &Limits) -> Outcome<Self> {
        let board = self.restricted(marks);
        let outcome = match known {
            Some(known) => board.solve_other_within(known, limits),
            None => board.solve_within(limits),
        };
        outcome.map(|solution| Self { rules: self.rules.clone(), grid: solution.grid })
    }

    fn count_among(&self, marks: &Marks, limits: &Limits) -> Count {
        self.restricted(marks).count_within(limits)
    }

    fn solutions_among(&self, marks: &Marks, limits: &Limits) -> grid_core::Solutions<Self, u32> {
        let rules = self.rules.clone();
        let solutions = self.restricted(marks).solutions_within(limits);
        solutions.wrapped(move |solution| Self { rules: rules.clone(), grid: solution.grid })
    }

    fn steps_from(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.walk(marks, solution, limits, take)
    }

    fn steps_using(
        &self,
        technique: Technique,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<Step>, Stop> {
        self.find_steps(technique, marks, solution, limits)
    }

    fn rate_from(&self, marks: &Marks, solution: &Self, limits: &Limits) -> Result<Rating, Stop> {
        self.rate_marked(marks, solution, limits)
    }
}

impl VariantSudoku {
    /// The board with marks as part of its rules.
    fn restricted(&self, marks: &Marks) -> Self {
        let mut builder = self.to_builder();
        for (at, digits) in marks.iter().filter(|&(at, _)| self.contains(at)) {
            builder = builder.with_allowed_digits(at, digits.iter().copied().collect());
        }
        builder.build().expect("the rules fitted before")
    }

    /// The sentences of the rules that have nothing to draw.
    fn notes(&self) -> impl Iterator<Item = &'static str> {
        let groups = self.global_rules().contains(&GlobalRule::DisjointGroups);
        let neighbours = self.rules.neighbours.iter().map(|rule| rule.sentence());
        groups.then_some(DISJOINT_GROUPS).into_iter().chain(neighbours)
    }
}
