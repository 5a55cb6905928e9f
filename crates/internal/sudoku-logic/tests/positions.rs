//! Reasoning from given candidates: every step of every technique is sound, and can be followed.

mod common;

use std::collections::HashSet;
use std::ops::ControlFlow;

use common::{layout, unlimited};
use grid_core::{Grade, Position, Recipe};
use search_kit::{Rng, first_bits};
use sudoku_engine::Variant::{Classic, Diagonal};
use sudoku_engine::{Digits, House, Houses, Layout};
use sudoku_logic::{Proof, Reasoner, State, Step, Technique, generate};

use Technique::*;

/// These take far longer to list than the others, and are tried on fewer positions.
const SLOW: [Technique; 3] = [GroupedChain, DynamicForcingChain, NestedForcingChain];

fn digits(value: u32) -> String {
    value.to_string()
}

/// A game in progress, kept by the plain rules.
struct Game {
    layout: Layout,
    cells: Vec<u8>,
    candidates: Vec<u64>,
    solution: Vec<u8>,
}

impl Game {
    fn new(layout: Layout, seed: u64) -> Self {
        let recipe = Recipe::new(seed).with_grade(Grade::Extreme);
        let made = unlimited(|budget| generate(layout, &recipe, budget)).unwrap();
        let (cells, solution) = (made.puzzle().clone(), made.solution().clone());
        Self { layout, candidates: vec![first_bits(layout.side()); cells.len()], cells, solution }
    }

    /// That pattern is too rare to be met in a few random games.
    fn with_a_unique_loop() -> Self {
        let [cells, solution] = [
            "....1..28.965..4...4.............58.7.3.45..2...1........3....6..1.6..74...9.....",
            "375419628196582437842637159264793581713845962589126743427351896951268374638974215",
        ]
        .map(|line| line.bytes().map(|digit| digit.saturating_sub(b'0')).collect());
        Self { layout: layout(3, 3, Classic), candidates: vec![first_bits(9); 81], cells, solution }
    }

    fn state<'a>(&'a self, proof: Proof<'a>) -> State<'a> {
        State { cells: &self.cells, candidates: Some(&self.candidates), proof }
    }

    fn cell(&self, at: Position) -> usize {
        (at.row() - 1) * self.layout.side() + at.column() - 1
    }

    fn is_true(&self, &(at, value): &(Position, u32)) -> bool {
        u32::from(self.solution[self.cell(at)]) == value
    }

    fn is_open(&self, &(at, value): &(Position, u32)) -> bool {
        self.cells[self.cell(at)] == 0 && self.candidates[self.cell(at)] >> (value - 1) & 1 == 1
    }

    fn apply(&mut self, step: &Step) {
        for &(at, value) in step.placements() {
            let cell = self.cell(at);
            self.cells[cell] = value as u8;
        }
        for &(at, value) in step.removals() {
            let cell = self.cell(at);
            self.candidates[cell] &= !(1 << (value - 1));
        }
    }

    /// Holds a step, and each of its links, against the solution and the marks.
    fn audit(&self, step: &Step) {
        let text = format!("{}: {step}", step.technique());
        assert!(step.placements().iter().all(|one| self.is_true(one)), "{text}");
        assert!(!step.removals().iter().any(|one| self.is_true(one)), "{text}");
        let mut named = step.placements().iter().chain(step.removals()).chain(step.reasons());
        assert!(named.all(|one| self.is_open(one)), "{text}");
        assert!(!step.reasons().iter().any(|one| step.removals().contains(one)), "{text}");
        let is_single = [FullHouse, HiddenSingle, NakedSingle].contains(&step.technique());
        assert!(is_single || !step.reasons().is_empty(), "{text}");
        let lines: Vec<&str> = step.lines().collect();
        assert_eq!(lines.join(" "), step.to_string());
        assert!(
            lines.iter().all(|line| line.starts_with(char::is_uppercase) && line.ends_with('.'))
        );
        let is_chain = ["chain", "cycle", "continuous"]
            .map(|word| step.technique().to_string().contains(word));
        // A dynamic forcing chain may consist of patterns alone.
        let has_links = is_chain.contains(&true) && step.technique() != DynamicForcingChain;
        assert!(!has_links || !step.links().is_empty(), "{text}");
        for link in step.links() {
            let [from, to] =
                [link.from(), link.to()].map(|end| end.iter().any(|one| self.is_true(one)));
            assert!(if link.is_strong() { from || to } else { !(from && to) }, "{link} in {text}");
            assert!(lines.contains(&link.to_string().as_str()), "{link} in {text}");
        }
    }

    fn list(&self, reasoner: &Reasoner, proof: Proof, technique: Technique) -> Vec<Step> {
        unlimited(|budget| reasoner.steps_using(self.state(proof), technique, &digits, budget))
            .unwrap()
    }

    fn hint(&self, reasoner: &Reasoner, proof: Proof) -> Option<(Step, u16)> {
        unlimited(|budget| reasoner.next(self.state(proof), u16::MAX, &digits, budget)).unwrap()
    }
}

#[test]
fn no_step_of_any_technique_removes_a_true_value() {
    let boards = [
        (3, 3, Classic, 12),
        (3, 3, Diagonal, 2),
        (2, 3, Diagonal, 4),
        (2, 4, Classic, 3),
        (2, 5, Diagonal, 1),
        (3, 4, Classic, 1),
    ];
    let (mut seen, mut rng) = (HashSet::new(), Rng::new(14));
    let games = boards.into_iter().flat_map(|(height, width, variant, count)| {
        (0..count).map(move |seed| Game::new(layout(height, width, variant), seed))
    });
    for mut game in games.chain([Game::with_a_unique_loop()]) {
        let reasoner = Reasoner::new(game.layout);
        while let Some((step, tenths)) = game.hint(&reasoner, Proof::Unique(&game.solution)) {
            game.audit(&step);
            seen.insert(step.technique());
            if tenths > 44 || rng.below(20) == 0 {
                let proof =
                    if rng.below(4) == 0 { Proof::Nothing } else { Proof::Unique(&game.solution) };
                let is_tried = |one: &&Technique| !SLOW.contains(one) || rng.below(12) == 0;
                for &technique in Technique::ALL.iter().filter(is_tried) {
                    for listed in game.list(&reasoner, proof, technique) {
                        assert_eq!(listed.technique(), technique);
                        game.audit(&listed);
                        seen.insert(technique);
                    }
                }
            }
            game.apply(&step);
        }
        assert_eq!(game.cells, game.solution);
    }
    let unseen: Vec<_> = Technique::ALL.iter().filter(|one| !seen.contains(one)).collect();
    assert!(unseen.is_empty(), "never tested: {unseen:?}");
}

/// A pattern that two values could fill in two ways proves nothing if the puzzle bars one way.
#[test]
fn a_sukaku_is_reasoned_about_within_its_candidates() {
    let (layout, mut rng) = (layout(2, 3, Classic), Rng::new(3));
    let (reasoner, mut game, mut unique) = (Reasoner::new(layout), Game::new(layout, 0), 0);
    game.cells.fill(0);
    for _ in 0..300 {
        let marks = |&value: &u8| 1 << (value - 1) | 1 << rng.below(6) | 1 << rng.below(6);
        game.candidates = game.solution.iter().map(marks).collect();
        let solved = unlimited(|budget| reasoner.rate(game.state(Proof::Nothing), budget));
        if solved.unwrap().is_some() {
            unique += 1;
            for technique in [UniqueRectangle, HiddenRectangle, UniqueLoop, BivalueUniversalGrave] {
                let proof = Proof::UniqueAmongCandidates(&game.solution);
                game.list(&reasoner, proof, technique).iter().for_each(|step| game.audit(step));
            }
        }
    }
    assert!(unique > 50, "{unique}");
}

#[test]
fn extra_peers_are_used_and_turn_uniqueness_off() {
    let (layout, mut rng, mut helped) = (layout(3, 3, Classic), Rng::new(5), 0);
    for seed in 0..8 {
        let mut game = Game::new(layout, seed);
        let mut houses: Vec<House> = layout.houses().collect();
        houses.sort_by_key(|house| !matches!(house, House::Box(_)));
        let table = Houses::new(
            9,
            Digits::Interchangeable,
            houses.into_iter().map(|h| (h, layout.cells_of(h))),
        );
        let pairs = (0..40).map(|_| (rng.below(81), rng.below(81)));
        let peers: Vec<_> = pairs.filter(|&(a, b)| game.solution[a] != game.solution[b]).collect();
        let reasoner = Reasoner::for_variant(table, peers);
        let rate = |reasoner: &Reasoner| {
            let state = game.state(Proof::Unique(&game.solution));
            unlimited(|budget| reasoner.rate(state, budget)).unwrap().unwrap().value()
        };
        helped += usize::from(rate(&reasoner) < rate(&Reasoner::new(layout)));
        while let Some((step, tenths)) = game.hint(&reasoner, Proof::Nothing) {
            for &technique in Technique::ALL.iter().filter(|one| tenths > 23 && !SLOW.contains(one))
            {
                let steps = game.list(&reasoner, Proof::Unique(&game.solution), technique);
                assert!(
                    steps.is_empty() || ![UniqueRectangle, HiddenRectangle].contains(&technique)
                );
                steps.iter().for_each(|step| game.audit(step));
            }
            game.audit(&step);
            game.apply(&step);
        }
        assert_eq!(game.cells, game.solution);
    }
    assert!(helped >= 4, "{helped}");
}

#[test]
fn candidates_that_allow_no_solution_cause_no_panic_or_hang() {
    let mut rng = Rng::new(9);
    for (layout, rounds) in [(layout(2, 2, Classic), 40), (layout(2, 3, Diagonal), 4)] {
        let (reasoner, side) = (Reasoner::new(layout), layout.side());
        let cells = vec![0; side * side];
        for round in 0..rounds {
            let mut marks = |_| (0..2 + round % 2).fold(0, |all, _| all | 1 << rng.below(side + 1));
            let candidates: Vec<u64> = cells.iter().map(&mut marks).collect();
            let state =
                State { cells: &cells, candidates: Some(&candidates), proof: Proof::Nothing };
            for &technique in Technique::ALL {
                unlimited(|budget| reasoner.steps_using(state, technique, &digits, budget))
                    .unwrap();
            }
            let mut steps = 0;
            let count = |_| {
                steps += 1;
                assert!(steps <= side.pow(3));
                ControlFlow::Continue(())
            };
            unlimited(|budget| reasoner.walk(state, &digits, budget, count)).unwrap();
        }
    }
}

#[test]
fn hints_take_the_patterns_that_ratings_do_not_know() {
    let (layout, mut hinted) = (layout(3, 3, Classic), HashSet::new());
    let reasoner = Reasoner::new(layout);
    for seed in 0..60 {
        let mut game = Game::new(layout, seed);
        while let Some((step, _)) = game.hint(&reasoner, Proof::Unique(&game.solution)) {
            let is_grouped = step.links().iter().any(|link| link.to().len() > 1);
            match step.technique() {
                Skyscraper | TwoStringKite => assert!(!is_grouped, "{step}"),
                GroupedSkyscraper | GroupedTwoStringKite => {
                    assert!(is_grouped || step.links()[0].from().len() > 1, "{step}");
                }
                _ if step.links().len() > 8
                    && step.technique() != RemotePair
                    && step.technique() != Colouring =>
                {
                    for simpler in [WWing, HiddenRectangle, SueDeCoq, AlsXz, AlsXyWing] {
                        let steps = game.list(&reasoner, Proof::Unique(&game.solution), simpler);
                        assert!(steps.is_empty(), "{simpler} was passed over for {step}");
                    }
                }
                _ => {}
            }
            hinted.insert(step.technique());
            game.apply(&step);
        }
    }
    for technique in [
        GroupedSkyscraper,
        GroupedTwoStringKite,
        WWing,
        HiddenRectangle,
        SueDeCoq,
        AlsXz,
        AlsXyWing,
        GroupedChain,
    ] {
        assert!(hinted.contains(&technique), "{technique}");
    }
}
