//! Runs the commands in the README and the pages like it, as a reader would.
//!
//! Every command in a `sh` block must succeed. In a `console` block, the lines under `$ command`
//! must appear in its output in that order, apart from times and lines of `...`. A `toml`
//! block that starts with a comment such as `# plan.toml` is first saved under that name.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

/// Commands that install, build or test the project, which the release checks cover.
const SKIPPED: [&str; 4] = ["cargo ", "git ", "cd ", "bash .ci/"];

#[derive(Debug, PartialEq)]
struct Example {
    command: String,
    /// `None` if the page shows no output.
    shown: Option<Vec<String>>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for block in page.replace("\\\n", "").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').expect("a block has lines");
        for line in text.lines().filter(|line| !matches!(line.trim(), "" | "...")) {
            match (language, line.strip_prefix("$ ")) {
                ("sh", _) => examples.push(Example { command: line.to_owned(), shown: None }),
                ("console", Some(command)) => {
                    examples.push(Example { command: command.to_owned(), shown: Some(Vec::new()) });
                }
                ("console", None) => {
                    let shown = examples.last_mut().and_then(|example| example.shown.as_mut());
                    shown.expect("output follows a command").push(without_times(line));
                }
                _ => {}
            }
        }
    }
    for Example { command, .. } in &mut examples {
        if let Some((_, arguments)) =
            command.split_once(" -- ").filter(|_| command.starts_with("cargo run"))
        {
            *command = format!("puzzles {arguments}");
        }
    }
    examples.retain(|example| !SKIPPED.iter().any(|start| example.command.starts_with(start)));
    examples
}

/// The line's words, without those that tell a time, such as `12.5 µs`.
fn without_times(line: &str) -> String {
    let mut words: Vec<&str> = Vec::new();
    for word in line.split_whitespace() {
        let is_unit =
            matches!(word.trim_end_matches(['.', ',', ';', ')']), "ns" | "µs" | "ms" | "s");
        if is_unit
            && words.last().is_some_and(|last| last.ends_with(|end: char| end.is_ascii_digit()))
        {
            words.pop();
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}

fn run_page(name: &str) {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = std::fs::read_to_string(checkout.join(name)).unwrap();
    let examples = examples(&page);
    assert!(!examples.is_empty(), "{name} has no command to run");

    let folder = tempfile::tempdir().unwrap();
    let copied =
        Command::new("cp").arg("-R").arg(checkout.join("puzzles")).arg(folder.path()).status();
    assert!(copied.unwrap().success());
    for block in page.split("```").filter_map(|block| block.strip_prefix("toml\n# ")) {
        if let Some((file, text)) = block.split_once('\n').filter(|it| it.0.ends_with(".toml")) {
            std::fs::write(folder.path().join(file), text).unwrap();
        }
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_puzzles")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());

    for Example { command, shown } in examples {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("exec 2>&1; {command}")).stdin(Stdio::null());
        let done = shell.current_dir(folder.path()).env("PATH", &path).output().unwrap();
        let output = String::from_utf8_lossy(&done.stdout);
        let Some(shown) = shown else {
            assert!(done.status.success(), "`{command}` failed:\n{output}");
            continue;
        };
        let mut printed = output.lines().map(without_times);
        for line in shown {
            assert!(
                printed.any(|one| one == line),
                "`{command}` did not print {line:?}:\n{output}"
            );
        }
    }
}

#[test]
fn the_readme_s_commands_work() {
    run_page("README.md");
}

#[test]
fn the_printing_commands_work() {
    run_page("docs/printing.md");
}

#[test]
fn the_variants_commands_work() {
    run_page("docs/variants.md");
}

#[test]
fn the_recipes_work() {
    run_page("docs/recipes.md");
}

#[test]
fn the_playing_commands_work() {
    run_page("docs/playing.md");
}

#[test]
fn the_solutions_commands_work() {
    run_page("docs/solutions.md");
}

#[test]
fn the_data_sets_commands_work() {
    run_page("docs/data-sets.md");
}

#[test]
fn the_samples_commands_work() {
    run_page("puzzles/README.md");
}

#[test]
fn examples_are_found_in_both_kinds_of_block() {
    let page = "```sh\ncargo test\ncargo run -r -- show \\\na\n```\n\
                ```toml\nsize = 9\n```\n```console\n$ puzzles solve b\n...\nSolved in 3 µs.\n```";
    let example = |command: &str, shown| Example { command: command.to_owned(), shown };
    let solved = Some(vec!["Solved in".to_owned()]);
    assert_eq!(
        examples(page),
        [example("puzzles show a", None), example("puzzles solve b", solved)]
    );
}
