//! Plays a whole game by hints, after a mistake: `cargo run -p sudoku --example play`.

use sudoku::{Game, Grade, HintError, Recipe, Sudoku};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let made = Sudoku::empty(9)?.generate(&Recipe::new(1).with_grade(Grade::Hard))?;
    let (puzzle, solution) = made.into_parts();
    let mut game = Game::new(puzzle);
    println!("{game}\n");

    // A slip in the first empty cell. The rules tell what it breaks, if anything yet.
    let at = solution.grid().positions().find(|&at| !game.is_given(at)).ok_or("no blank")?;
    let slip = solution.grid()[at] % 9 + 1;
    println!("{at} could be {:?}. Writing {slip}.", game.candidates_at(at).unwrap_or_default());
    for conflict in game.conflicts(at, slip)? {
        println!("Careful: {conflict}.");
    }
    game.set(at, slip)?;

    // A hint names the mistakes first. After those, each step leads to the next.
    loop {
        match game.hint() {
            Ok(Some(step)) => {
                println!("{}: {step}", step.technique());
                game.apply(&step)?;
            }
            Ok(None) => break,
            Err(HintError::Mistakes(mistakes)) => {
                for mistake in mistakes {
                    println!("Erasing, since {mistake}.");
                    game.erase(mistake.position())?;
                }
            }
            Err(error) => return Err(error.into()),
        }
    }
    assert!(game.is_solved());
    println!("\n{game}");
    Ok(())
}
