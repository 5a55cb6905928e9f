//! The solver against exhaustive search and against problems with known answers.

use std::collections::BTreeSet;

use clause_learning::{Formula, Literal, SatStatus, Solver};
use grid_core::{Budget, Limits, Stop};
use search_kit::Rng;

fn finish(solver: &mut Solver) -> SatStatus {
    solver.run(u64::MAX, &mut Budget::new(&Limits::new())).unwrap()
}

/// Up to `most` literals of distinct variables, each as its variable and its sign.
fn random_literals(rng: &mut Rng, variables: usize, most: usize) -> Vec<(usize, bool)> {
    let mut all: Vec<_> = (0..variables).map(|variable| (variable, rng.below(4) > 0)).collect();
    rng.shuffle(&mut all);
    all.truncate(if rng.below(40) == 0 { rng.below(2) } else { 2 + rng.below(most - 1) });
    all
}

fn true_count(literals: &[(usize, bool)], assignment: u32) -> usize {
    literals.iter().filter(|&&(variable, sign)| (assignment >> variable & 1 == 1) == sign).count()
}

#[test]
fn random_formulas_yield_each_solution_once_through_added_clauses_probes_and_splits() {
    const VARIABLES: usize = 11;
    let mut found = 0;
    for seed in 0..1000 {
        let mut rng = Rng::new(seed);
        let mut formula = Formula::new();
        let variables = [(); VARIABLES].map(|()| formula.variable());
        let stated = |literals: &[(usize, bool)]| -> Vec<Literal> {
            let signed =
                |&(v, sign): &(usize, bool)| if sign { variables[v] } else { !variables[v] };
            literals.iter().map(signed).collect()
        };
        let mut left: BTreeSet<u32> = (0..1 << VARIABLES).collect();
        for _ in 0..rng.below(16) {
            let literals = random_literals(&mut rng, VARIABLES, 5);
            let allowed = match rng.below(6) {
                0 => (formula.exactly_one(stated(&literals)), 1..=1).1,
                1 => (formula.at_most_one(stated(&literals)), 0..=1).1,
                _ => (formula.clause(stated(&literals)), 1..=VARIABLES).1,
            };
            left.retain(|&assignment| allowed.contains(&true_count(&literals, assignment)));
        }
        let mut solvers = vec![Solver::new(formula, seed)];
        while let Some(mut solver) = solvers.pop() {
            while finish(&mut solver) == SatStatus::Satisfied {
                let bits = (0..VARIABLES).map(|v| u32::from(solver.is_true(variables[v])) << v);
                assert!(left.remove(&bits.sum()), "seed {seed}: a wrong or repeated solution");
                found += 1;
                solver.skip_solution();
                if rng.below(10) == 0 {
                    solvers.extend(solver.split());
                }
                if rng.below(10) == 0 {
                    solver.probe(&mut Budget::new(&Limits::new())).unwrap();
                }
                if rng.below(20) == 0 {
                    let literals = random_literals(&mut rng, VARIABLES, 5);
                    for solver in solvers.iter_mut().chain([&mut solver]) {
                        solver.add_clause(stated(&literals));
                    }
                    left.retain(|&assignment| true_count(&literals, assignment) > 0);
                }
            }
        }
        assert!(left.is_empty(), "seed {seed}: solutions were missed");
    }
    assert!(found > 10_000);
}

#[test]
fn probing_rules_out_a_variable_that_fails() {
    let mut formula = Formula::new();
    let [a, b, c, d] = [(); 4].map(|()| formula.variable());
    formula.exactly_one([a, b, c]);
    formula.at_most_one([a, b, d]);
    formula.at_most_one([c, d]);
    let mut solver = Solver::new(formula, 0);
    assert!(!solver.is_fixed(!d));
    solver.probe(&mut Budget::new(&Limits::new())).unwrap();
    assert_eq!(
        [a, b, c, d].map(|variable| solver.is_fixed(!variable)),
        [false, false, false, true]
    );
}

/// Each row has one mark, and each column at most one.
fn rooks(rows: usize, columns: usize) -> (Formula, Vec<Vec<Literal>>) {
    let mut formula = Formula::new();
    let board: Vec<Vec<_>> =
        (0..rows).map(|_| (0..columns).map(|_| formula.variable()).collect()).collect();
    board.iter().for_each(|row| formula.exactly_one(row.iter().copied()));
    (0..columns).for_each(|column| formula.at_most_one(board.iter().map(|row| row[column])));
    (formula, board)
}

#[test]
fn ten_queens_are_counted_across_restarts_and_clean_ups() {
    let (mut formula, board) = rooks(10, 10);
    for sum in 0..19usize {
        let cells =
            (0..10).filter_map(|row| Some((row, sum.checked_sub(row).filter(|&c| c < 10)?)));
        formula.at_most_one(cells.clone().map(|(row, column)| board[row][column]));
        formula.at_most_one(cells.map(|(row, column)| board[row][9 - column]));
    }
    let mut solver = Solver::new(formula, 1);
    let mut count = 0;
    while finish(&mut solver) == SatStatus::Satisfied {
        count += 1;
        solver.skip_solution();
    }
    assert_eq!(count, 724);
    assert!(solver.conflicts() > 2500);
}

#[test]
fn planted_formulas_that_take_much_learning_keep_their_solution() {
    const VARIABLES: usize = 150;
    let mut conflicts = 0;
    for seed in 0..12 {
        let (mut rng, mut formula) = (Rng::new(seed), Formula::new());
        formula.remember(50);
        let sign = |variable: Literal| if rng.below(2) == 0 { variable } else { !variable };
        let planted = [(); VARIABLES].map(|()| formula.variable()).map(sign);
        // With one or two planted literals in each clause, signs give no hint of the solution.
        let mut clauses = Vec::new();
        for _ in 0..VARIABLES * 9 / 2 {
            let [a, b, c] = [(); 3].map(|()| planted[rng.below(VARIABLES)]);
            clauses.push([a, !b, if rng.below(2) == 0 { c } else { !c }]);
        }
        clauses.iter().for_each(|&clause| formula.clause(clause));
        let mut solver = Solver::new(formula, seed);
        loop {
            assert_eq!(finish(&mut solver), SatStatus::Satisfied, "seed {seed}");
            assert!(clauses.iter().all(|clause| clause.iter().any(|&l| solver.is_true(l))));
            let Some(&wrong) = planted.iter().find(|&&l| !solver.is_true(l)) else { break };
            solver.add_clause([wrong]);
        }
        conflicts += solver.conflicts();
    }
    assert!(conflicts > 2000);
}

#[test]
fn a_budget_can_stop_a_long_formula_from_being_taken_in() {
    let mut formula = Formula::new();
    let [a, b] = [(); 2].map(|()| formula.variable());
    (0..100_000).for_each(|_| formula.clause([!a, !b]));
    formula.clause([b]);
    let (mut solver, limits) = (Solver::new(formula, 0), Limits::new().with_work(100));
    let mut budget = Budget::new(&limits);
    assert_eq!(solver.run(u64::MAX, &mut budget), Err(Stop::Work));
    assert!(budget.spent() < 10_000);
    assert_eq!(finish(&mut solver), SatStatus::Satisfied);
    assert!(solver.is_true(b) && !solver.is_true(a));
}

#[test]
fn slices_and_stops_do_not_change_the_search() {
    let mut whole = Solver::new(rooks(8, 7).0, 5);
    let mut sliced = whole.clone();
    assert_eq!(finish(&mut whole), SatStatus::Unsatisfiable);

    let limits = Limits::new().with_work(1000);
    assert_eq!(sliced.run(u64::MAX, &mut Budget::new(&limits)), Err(Stop::Work));
    let mut pauses = 0;
    while sliced.run(100, &mut Budget::new(&Limits::new())) == Ok(SatStatus::Paused) {
        pauses += 1;
    }
    assert!(pauses > 10);
    assert_eq!(finish(&mut sliced), SatStatus::Unsatisfiable);
    assert_eq!(sliced.conflicts(), whole.conflicts());
}
