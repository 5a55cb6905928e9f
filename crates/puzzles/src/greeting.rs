//! Asking a person at a terminal which file to read.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use puzzle_draw::words::describe;
use puzzle_draw::words::printable;

use crate::session::say;
use crate::typed;

const WELCOME: &str = "\
Welcome to Puzzles, which solves Sudoku and its variants, Numbrix, Hidato and magic squares.
`puzzles --help` shows what else it does, and Ctrl-C leaves.
";

/// Greets the user, and asks until a file or folder can be opened or a puzzle is pasted.
pub(crate) fn ask_for_path() -> Result<PathBuf, String> {
    say(WELCOME);
    loop {
        let _ = write!(io::stderr(), "Enter the name of a puzzle file or folder: ");
        let mut line = String::new();
        match io::stdin().read_line(&mut line) {
            Ok(0) => {
                say("");
                return Err("no file was named".to_owned());
            }
            Ok(_) if line.trim().is_empty() => {}
            Ok(_) => {
                let path = path_typed(line.trim());
                match if path.is_dir() {
                    path.read_dir().map(drop)
                } else {
                    File::open(&path).map(drop)
                } {
                    Ok(()) => return Ok(path),
                    Err(_) if typed::is_puzzle(line.trim()) => return Ok(line.trim().into()),
                    Err(error) => say(&format!(
                        "Cannot open {}: {}. Please try again.",
                        printable(&path.to_string_lossy()),
                        describe(&error)
                    )),
                }
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                say("That name is not UTF-8.")
            }
            Err(error) => return Err(format!("cannot read the terminal: {}", describe(&error))),
        }
    }
}

/// Undoes what a terminal does to a file that is dragged into it, and expands `~`.
fn path_typed(text: &str) -> PathBuf {
    if std::path::Path::new(text).exists() {
        return text.into();
    }
    let unquoted =
        ['\'', '"'].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.map_or_else(|| text.replace("\\ ", " "), str::to_owned);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
