//! What the queue's threads do: open a source, and have the kit cut and answer it.

use puzzle_kit::Verb;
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

    fn answer(
        &self,
        (source, piece): Self::Piece,
        worker: &mut Self::Worker,
        early: &mut dyn FnMut(Delivery),
    ) -> Delivery {
        let (extent, is_first, is_last) = (piece.extent(), piece.is_first(), piece.is_last());
        let mut is_whole = is_first && is_last;
        let part = worker.answer(piece, &mut |part| {
            is_whole = false;
            early(Delivery::new(source, part, 0, false));
        });
        let mut delivery = Delivery::new(source, part, extent, is_last);
        let tells_seed = is_first && source == 0 && !delivery.is_fatal;
        if let Some(seed) = self.settings.fresh_seed.filter(|_| tells_seed) {
            delivery
                .notes
                .push(format!("note: the seed is {seed}; --seed {seed} repeats this run"));
        }
        // Repeats can only be told in order.
        if is_whole && self.settings.verb != (Verb::Canonical { distinct: true }) {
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
