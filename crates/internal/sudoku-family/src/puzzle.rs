//! [`Board`] as a [`Puzzle`]: its look, its instructions, and its verbs for generic code.

use std::ops::ControlFlow;

use grid_core::{
    Analysis, Check, Conflict, Count, Disguise, GenerateError, Generated, Grid, Limits, Look,
    Marks, Outcome, Position, Puzzle, Recipe, Solutions, Stop,
};

use crate::exports::{BoardError, Rating, Step, Technique};
use crate::{Board, Kind};

impl Puzzle for Board {
    type Cell = u32;
    type Technique = Technique;
    type Error = BoardError;

    fn look(&self) -> Look {
        let look = Look::new().with_alphabet(self.alphabet().clone());
        let look = look.with_boxes(self.boxes().height(), self.boxes().width());
        if self.kind() == Kind::XSudoku { look.with_diagonals() } else { look }
    }

    fn instructions(&self) -> String {
        let alphabet = self.alphabet();
        let symbols: Vec<_> =
            (1..=self.side() as u32).map(|value| alphabet.symbol(value).to_string()).collect();
        let characters: Vec<char> = symbols.concat().chars().collect();
        let in_order = |pair: &[char]| pair[0] as u32 + 1 == pair[1] as u32 || pair == ['9', 'A'];
        let symbols = match alphabet.is_single_character() && !characters.windows(2).all(in_order) {
            true => symbols.join(" "),
            false => format!("{} to {}", symbols[0], symbols[self.side() - 1]),
        };
        let houses = match self.kind() {
            Kind::XSudoku => "row, column, box and shaded diagonal",
            _ => "row, column and box",
        };
        format!("Fill each {houses} with {symbols}.")
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn with_grid(&self, grid: Grid) -> Result<Self, BoardError> {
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

    fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
        self.solutions_within(limits)
    }

    fn solutions_among(&self, marks: &Marks, limits: &Limits) -> Solutions<Self> {
        self.solutions_marked(marks, limits)
    }

    fn canonical_disguise(&self, limits: &Limits) -> Result<Disguise, Stop> {
        self.least_disguise(limits)
    }

    fn random_disguise(&self, seed: u64) -> Option<Disguise> {
        Some(self.some_disguise(seed))
    }

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.hint_within(limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits)
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<u32>> {
        self.values_left_at(at)
    }

    fn techniques(&self) -> Vec<Technique> {
        Technique::ALL.to_vec()
    }

    fn solve_among(&self, marks: &Marks, known: Option<&Self>, limits: &Limits) -> Outcome<Self> {
        self.solve_marked(marks, known, limits)
    }

    fn count_among(&self, marks: &Marks, limits: &Limits) -> Count {
        self.count_marked(marks, limits)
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
        self.find(technique, marks, solution, limits)
    }

    fn rate_from(&self, marks: &Marks, solution: &Self, limits: &Limits) -> Result<Rating, Stop> {
        self.rate_marked(marks, solution, limits)
    }

    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, limits)
    }
}
