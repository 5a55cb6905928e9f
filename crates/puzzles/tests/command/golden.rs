//! Every verb in every format prints exactly what `tests/data/golden` holds, times apart.
//!
//! After a deliberate change, `PUZZLES_ACCEPT=1 cargo test -p puzzles --test command golden`
//! rewrites those transcripts. What may never change is in `released.rs`.

use std::process::Output;
use std::{env, fs};

use crate::transcript::{self, data, text};

/// A longer SVG is recorded by its digest, as is every PDF. Short ones show what changed.
const MAX_SVG_BYTES: usize = 5_000;

#[test]
fn the_transcripts_are_what_the_command_prints() {
    let accept = env::var_os("PUZZLES_ACCEPT").is_some();
    let mut changes = Vec::new();
    for file in fs::read_dir(data("golden")).unwrap() {
        let path = file.unwrap().path();
        let mut rewritten = String::new();
        for entry in transcript::read(&path) {
            let printed = printed(&entry.run());
            if let Some(difference) = first_difference(&entry.printed, &printed) {
                changes.push(format!("$ {}\n{difference}", entry.arguments));
            }
            rewritten += &format!("$ {}\n{printed}", entry.arguments);
        }
        if accept {
            fs::write(path, rewritten).unwrap();
        }
    }
    assert!(
        accept || changes.is_empty(),
        "{}\nIf that is meant, run this test with PUZZLES_ACCEPT=1 and read `git diff`.",
        changes.join("\n")
    );
}

fn first_difference(old: &str, new: &str) -> Option<String> {
    // Both end with their only exit line, so neither is a prefix of the other unless it is empty.
    let lines = old.split('\n').zip(new.split('\n'));
    let ((old, new), number) = lines.zip(1..).find(|((old, new), _)| old != new)?;
    Some(format!("line {number} was: {old}\nline {number} is:  {new}\n"))
}

fn printed(output: &Output) -> String {
    let Output { stdout, stderr, status } = output;
    let is_long_svg = stdout.starts_with(b"<svg") && stdout.len() > MAX_SVG_BYTES;
    let mut printed = if is_long_svg || stdout.starts_with(b"%PDF") {
        format!("[{} bytes, FNV-1a {:016x}]\n", stdout.len(), fnv1a(stdout))
    } else {
        without_times(&text(stdout))
    };
    if !stderr.is_empty() {
        printed += &format!("--- stderr\n{}", without_times(&text(stderr)));
    }
    printed + &format!("--- exit {}\n", status.code().expect("no signal ends the command"))
}

fn fnv1a(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Puts `[time]` for each time: a number with a unit of time, or one with nine decimals.
fn without_times(mut text: &str) -> String {
    let mut masked = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (before, rest) = text.split_at(start);
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = &rest[..rest.len() - after.len()];
        let after_unit = [" ns", " µs", " ms", " s"]
            .iter()
            .filter_map(|unit| after.strip_prefix(unit))
            .find(|after| !after.starts_with(char::is_alphabetic));
        text = after_unit.unwrap_or(after);
        if after_unit.is_some() {
            // In a table, the padding depends on the time.
            masked.extend([before.trim_end_matches(' '), " [time]"]);
        } else if number.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 9) {
            masked.extend([before, "[time]"]);
        } else {
            masked.extend([before, number]);
        }
    }
    masked + text
}

#[test]
fn only_times_are_masked() {
    let text = "9×9    1.5 ms, 2 solved in 3 s. Rated 4.5,0.000017115,7";
    assert_eq!(without_times(text), "9×9 [time], 2 solved in [time]. Rated 4.5,[time],7");
}
