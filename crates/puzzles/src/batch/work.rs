//! What the queue's threads do: open a source, and have the kit cut and answer it.

use puzzle_kit::batch::{Company, Feed, Piece, Worker};

use super::Run;
use super::queue::Work;
use super::sink::{self, Delivery};
use crate::output::Plan;
use crate::sources::Origin;
use crate::{session, stdin};

impl Work for &'static Run {
    type Task = Feed<'static>;
    type Piece = (usize, Piece<'static>);
    type Answer = Delivery;
    type Worker = Worker<'static>;

    fn worker(&self) -> Self::Worker {
        Worker::new(&self.job)
    }

    fn cut(
        &self,
        source: usize,
        feed: Option<Self::Task>,
        worker: &mut Self::Worker,
    ) -> (Self::Piece, Option<Self::Task>) {
        let (piece, rest) = feed.unwrap_or_else(|| open(self, source)).cut(worker);
        ((source, piece), rest)
    }

    fn answer(&self, (source, piece): Self::Piece, worker: &mut Self::Worker) -> Delivery {
        let (extent, is_first, is_last) = (piece.extent(), piece.is_first(), piece.is_last());
        let mut delivery = Delivery::new(source, worker.answer(piece), extent, is_last);
        if let Some(seed) = self.settings.fresh_seed.filter(|_| is_first && !delivery.is_fatal) {
            delivery
                .notes
                .push(format!("note: the seed is {seed}; --seed {seed} repeats this run"));
        }
        if is_first && is_last {
            sink::write_whole(self, &mut delivery);
        }
        delivery
    }

    fn weight(delivery: &Delivery) -> usize {
        delivery.weight()
    }

    fn is_cancelled(&self) -> bool {
        session::is_cancelled()
    }
}

fn open(run: &'static Run, number: usize) -> Feed<'static> {
    let company = match run.plan {
        _ if run.sources.len() == 1 => Company::Alone,
        Plan::Mirrored(_) => Company::SeparateOutputs,
        Plan::Shared(_) => Company::SharedOutput,
    };
    let open = |input| Feed::open(&run.job, input, &run.settings.writing, company);
    let source = &run.sources[number];
    match source.origin {
        Origin::Stdin if run.has_fallback => {
            let open = || open(source.input().or_empty_board());
            if run.settings.quiet { open() } else { stdin::explain_wait(open) }
        }
        _ => open(source.input()),
    }
}
