//! A race to make puzzles. Afterwards, and off the clock, each is proved to have one solution.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;

use crate::Result;
use crate::arguments::Generating;
use crate::process::{Clock, Program};
use crate::score::{self, Contestant, Score};

#[derive(Deserialize)]
struct Record {
    status: String,
    seconds: Option<f64>,
}

pub(crate) fn race(binary: &Path, options: &Generating) -> Result<()> {
    let Generating { kind, size, symmetry, difficulty, count, peer_count, common } = options;
    let mut grades: Vec<_> = difficulty.iter().map(Some).collect();
    grades.resize(grades.len().max(1), None);
    // JSON gives each puzzle's time, but writing it would be much of the time for a 9×9.
    let is_small = kind.has_houses() && size.as_deref().is_none_or(|size| size == "9");
    let format = if is_small { "line" } else { "json" };

    for grade in grades {
        let mut recipe = vec![kind.name()];
        let flags =
            [("--size", size.as_ref()), ("--symmetry", symmetry.as_ref()), ("--difficulty", grade)];
        for (flag, value) in flags {
            recipe.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value.clone()]));
        }
        let recipe = recipe.join(" ");

        let mut programs = Vec::new();
        for threads in &common.threads {
            let (seed, limit) = (common.seed, common.limit.as_secs_f64());
            let arguments = format!(
                "generate {recipe} --count {count} --seed {seed} --timeout {limit} \
                 --threads {threads} --format {format}"
            );
            let program = Program::new(binary, arguments.split(' ').map(String::from).collect());
            programs.push((score::our_name("auto", threads.get()), program, count.get()));
        }
        let peer_count = peer_count.unwrap_or(*count).get();
        let values = [
            ("{count}", peer_count.to_string()),
            ("{grade}", grade.map_or("any", String::as_str).to_owned()),
            ("{limit}", common.limit.as_secs_f64().to_string()),
        ];
        let peers = common.peers.iter();
        programs.extend(
            peers.map(|peer| (peer.name.clone(), Program::peer(peer, &values), peer_count)),
        );

        let contestant = |(name, program, count)| Contestant {
            name,
            run: Box::new(move || run(binary, &program, count, options)),
        };
        let contestants: Vec<_> = programs.into_iter().map(contestant).collect();
        score::compete(&format!("Generating {recipe}"), &contestants, common)?;
    }
    Ok(())
}

fn run(binary: &Path, program: &Program, count: usize, options: &Generating) -> Result<Score> {
    let done =
        program.run(None, (options.common.limit, count), Clock::for_race(&options.common))?;
    let mut score = Score { boards: count, time: done.time, ..Score::default() };
    let mut puzzles = String::new();
    for line in done.output.lines() {
        let record = serde_json::from_str::<Record>(line).ok();
        let seconds = record.as_ref().and_then(|record| record.seconds);
        score.times.extend(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
        if record.as_ref().map_or(line, |record| &record.status) != "timeout" {
            puzzles.extend([line, "\n"]);
        }
    }
    if done.output.is_empty() && !done.was_killed {
        return Err(format!("it made nothing\n{}", done.complaint).into());
    }
    if !puzzles.is_empty() {
        score.finished = count_unique(binary, &puzzles, options)?;
    }
    Ok(score)
}

/// How many `puzzles` there are. One without exactly one solution ends the race.
fn count_unique(binary: &Path, puzzles: &str, options: &Generating) -> Result<usize> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(if puzzles.starts_with('{') { "made.json" } else { "made.txt" });
    std::fs::write(&path, puzzles)?;
    let flags =
        ["--kind", &options.kind.name(), "--limit", "2", "--threads", "1", "--format", "line"];
    let counted = Command::new(binary).arg("count").arg(path).args(flags).output()?;
    let counts = String::from_utf8(counted.stdout)?;
    match counts.lines().zip(1..).find(|&(count, _)| count != "1") {
        Some((count, number)) => {
            Err(format!("counting the solutions of puzzle {number} gives {count}").into())
        }
        None => Ok(counts.lines().count()),
    }
}
