//! A race to solve or count a corpus.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use crate::arguments::Solving;
use crate::corpus::{Corpus, Part};
use crate::judge::{Answer, Judge};
use crate::process::{Clock, Program};
use crate::score::{self, Contestant, Score};
use crate::{Result, general, library};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    Solution,
    /// The number of solutions, up to this many; 0 for all of them.
    Count(u64),
}

pub(crate) fn race(binary: &Path, question: Question, options: &Solving) -> Result<()> {
    for path in &options.corpora {
        let corpus = Corpus::load(binary, path, options)?;
        let (folder, count) = (tempfile::tempdir()?, corpus.boards.len());
        let parts = if options.as_is {
            vec![Part { path: path.clone(), boards: 0..count }]
        } else {
            let size = if options.each { 1 } else { count };
            let part = |start| corpus.write(folder.path(), start..start + size);
            (0..count).step_by(size).map(part).collect::<Result<_>>()?
        };
        let judge = RefCell::new(Judge::new(&corpus.boards, question));

        let mut contestants = Vec::new();
        for (name, program) in programs(binary, question, &corpus, options) {
            let (corpus, parts, judge) = (&corpus, &parts, &judge);
            let run = move || run(&program, corpus, parts, &mut judge.borrow_mut(), options);
            contestants.push(Contestant { name, run: Box::new(run) });
        }
        contestants.extend(general::contestants(&corpus, options, &judge)?);
        if options.library {
            contestants.extend(library::contestants(&corpus, question, &options.common, &judge)?);
        }

        let verb = if question == Question::Solution { "Solving" } else { "Counting" };
        let disguised = if options.disguise.is_some() { ", disguised" } else { "" };
        let title = format!("{verb} {}{disguised}", path.display());
        score::compete(&title, &contestants, &options.common)?;
    }
    Ok(())
}

/// Our command with each engine and number of threads, and then the peers.
fn programs(
    binary: &Path,
    question: Question,
    corpus: &Corpus,
    options: &Solving,
) -> Vec<(String, Program)> {
    let limit = options.common.limit.as_secs_f64();
    let verb = match question {
        Question::Solution => "solve".to_owned(),
        Question::Count(0) => "count".to_owned(),
        Question::Count(most) => format!("count --limit {most}"),
    };
    // JSON gives each board's time, but writing it takes longer than solving a 9×9.
    let format = if corpus.is_nine_by_nine() { "line" } else { "json" };
    let mut programs = Vec::new();
    for engine in &options.engine {
        for threads in &options.common.threads {
            let arguments = format!(
                "{verb} {{}} --format {format} --timeout {limit} --engine {engine} --threads {threads}"
            );
            let arguments = arguments.split(' ').map(String::from).chain(corpus.flags.clone());
            programs.push((
                score::our_name(engine, threads.get()),
                Program::new(binary, arguments.collect()),
            ));
        }
    }
    let values = [("{limit}", limit.to_string())];
    let peers = options.common.peers.iter();
    programs.extend(peers.map(|peer| (peer.name.clone(), Program::peer(peer, &values))));
    programs
}

fn run(
    program: &Program,
    corpus: &Corpus,
    parts: &[Part],
    judge: &mut Judge<'_>,
    options: &Solving,
) -> Result<Score> {
    let (limit, clock) = (options.common.limit, Clock::for_race(&options.common));
    let mut score = Score { boards: corpus.boards.len(), ..Score::default() };
    for Part { path, boards } in parts {
        let done = program.run(Some(path), (limit, boards.len()), clock)?;
        let lines: Vec<_> = done.output.lines().filter(|line| !line.is_empty()).collect();
        if lines.len() > boards.len() || lines.len() < boards.len() && !done.was_killed {
            let (found, needed) = (lines.len(), boards.len());
            return Err(format!("{found} answers for {needed} boards\n{}", done.complaint).into());
        }
        for (line, index) in lines.into_iter().zip(boards.clone()) {
            let (answer, seconds) = Answer::read(line, &corpus.boards[index], judge.question())
                .ok_or_else(|| format!("board {} has the answer {line:?}", index + 1))?;
            judge.enter(index, answer, &mut score)?;
            if !options.each {
                score
                    .times
                    .extend(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
            }
        }
        // A process that had to be killed is charged the limit, like one that gives up by itself.
        let time = if done.was_killed { limit.mul_f64(boards.len() as f64) } else { done.time };
        score.time += time;
        score.times.extend(options.each.then_some(time));
    }
    Ok(score)
}
