//! An ordered, bounded, parallel map over sources that are cut into pieces as they are read.
//!
//! There is no reading thread and no writing thread. A worker takes the earliest task, cuts a
//! piece off it and puts the rest back for the others; then it answers the piece. Whoever
//! finishes the piece that is due delivers it, and any that were waiting behind it. So one thread
//! runs with no hand-over at all, a huge file among small ones is shared by every worker, and a
//! slow reader stops the workers instead of filling memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::lock::lock;

/// The bytes of answers that may wait for an earlier one. More lets the other workers get further
/// past a hard puzzle.
const MAX_WAITING: usize = 16 << 20;

/// What the queue runs.
pub(super) trait Work: Sync {
    /// The rest of a source that has been begun.
    type Task: Send;
    type Piece;
    type Answer: Send;
    /// The buffers of one thread.
    type Worker;

    fn worker(&self) -> Self::Worker;
    /// Cuts the next piece off a source, which is begun if there is no `task` yet.
    fn cut(
        &self,
        source: usize,
        task: Option<Self::Task>,
        worker: &mut Self::Worker,
    ) -> (Self::Piece, Option<Self::Task>);
    /// Answers a piece. An answer too long to hold goes to `early` in parts, all but the last.
    fn answer(
        &self,
        piece: Self::Piece,
        worker: &mut Self::Worker,
        early: &mut dyn FnMut(Self::Answer),
    ) -> Self::Answer;
    /// Roughly the bytes that an answer holds.
    fn weight(answer: &Self::Answer) -> usize;
    /// Whether to begin no more pieces.
    fn is_cancelled(&self) -> bool;
}

/// A source, and a piece of it.
type Key = (usize, usize);

struct State<W: Work> {
    tasks: BTreeMap<Key, W::Task>,
    next_source: usize,
    /// Workers that may be about to put a task back.
    cutting: usize,
    /// Answers that wait their turn, each with whether it is the last of its source.
    answers: BTreeMap<Key, (W::Answer, bool)>,
    waiting_bytes: usize,
    due: Key,
    is_delivering: bool,
    sleepers: usize,
}

struct Queue<'a, W: Work, D> {
    work: &'a W,
    sources: usize,
    threads: usize,
    state: Mutex<State<W>>,
    changed: Condvar,
    deliver: Mutex<D>,
}

/// A piece with its place, and whether it is the last of its source.
type Job<W> = (Key, <W as Work>::Piece, bool);

/// Answers every piece of `sources` sources and delivers the answers in order. After a
/// cancellation, those that were finished are still delivered, with gaps between them.
pub(super) fn run<W: Work>(
    work: &W,
    sources: usize,
    threads: usize,
    deliver: impl FnMut(W::Answer) + Send,
) {
    let state = Mutex::new(State {
        tasks: BTreeMap::new(),
        next_source: 0,
        cutting: 0,
        answers: BTreeMap::new(),
        waiting_bytes: 0,
        due: (0, 0),
        is_delivering: false,
        sleepers: 0,
    });
    let queue = Queue {
        work,
        sources,
        threads,
        state,
        changed: Condvar::new(),
        deliver: Mutex::new(deliver),
    };

    // Other threads are only started once it is known that there is a second piece.
    let mut worker = work.worker();
    let first = queue.next_job(&mut worker);
    let has_more = sources > 1 || first.as_ref().is_some_and(|(_, _, is_last)| !is_last);
    let pool = (threads > 1 && has_more)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build());
    match pool {
        Some(Ok(pool)) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| queue.keep_working(None, &mut work.worker()));
            queue.keep_working(first, &mut worker);
        }),
        _ => queue.keep_working(first, &mut worker),
    }
    let stranded = std::mem::take(&mut lock(&queue.state).answers);
    stranded.into_values().for_each(|(answer, _)| lock(&queue.deliver)(answer));
}

impl<W: Work, D: FnMut(W::Answer)> Queue<'_, W, D> {
    fn keep_working(&self, mut first: Option<Job<W>>, worker: &mut W::Worker) {
        let _guard = AbortOnPanic;
        while let Some((key, piece, is_last)) = first.take().or_else(|| self.next_job(worker)) {
            let answer = self.work.answer(piece, worker, &mut |part| self.deliver_early(key, part));
            self.hand_in(key, answer, is_last);
        }
        self.wake(lock(&self.state));
    }

    fn next_job(&self, worker: &mut W::Worker) -> Option<Job<W>> {
        let (key, task) = self.next_task()?;
        let (piece, rest) = self.work.cut(key.0, task, worker);
        let is_last = rest.is_none();
        let mut state = lock(&self.state);
        state.cutting -= 1;
        state.tasks.extend(rest.map(|rest| ((key.0, key.1 + 1), rest)));
        self.wake(state);
        Some((key, piece, is_last))
    }

    /// Waits for the earliest task that may be begun; `None` when there will be no more.
    fn next_task(&self) -> Option<(Key, Option<W::Task>)> {
        let mut state = lock(&self.state);
        while !self.work.is_cancelled() {
            let unopened = (state.next_source < self.sources).then_some((state.next_source, 0));
            let key = state.tasks.keys().next().copied().or(unopened);
            // The source that is due is never starved by answers from the sources after it.
            let is_next = |key: Key| key < (state.due.0, state.due.1 + self.threads);
            match key {
                Some(key) if state.waiting_bytes < MAX_WAITING || is_next(key) => {
                    let task = state.tasks.remove(&key);
                    state.next_source += usize::from(task.is_none());
                    state.cutting += 1;
                    return Some((key, task));
                }
                None if state.cutting == 0 => break,
                _ => state = self.sleep(state),
            }
        }
        None
    }

    fn hand_in(&self, key: Key, answer: W::Answer, is_last: bool) {
        let mut state = lock(&self.state);
        state.waiting_bytes += W::weight(&answer);
        state.answers.insert(key, (answer, is_last));
        if std::mem::replace(&mut state.is_delivering, true) {
            return;
        }
        loop {
            let due = state.due;
            let Some((answer, is_last)) = state.answers.remove(&due) else { break };
            state.waiting_bytes -= W::weight(&answer);
            state.due = if is_last { (due.0 + 1, 0) } else { (due.0, due.1 + 1) };
            self.wake(state);
            lock(&self.deliver)(answer);
            state = lock(&self.state);
        }
        state.is_delivering = false;
        self.wake(state);
    }

    /// Waits until the piece is due, and delivers a part of its answer. The worker of the piece
    /// that is due never waits here, so the others always get their turn.
    fn deliver_early(&self, key: Key, part: W::Answer) {
        let mut state = lock(&self.state);
        while state.due != key || state.is_delivering {
            if self.work.is_cancelled() {
                return;
            }
            state = self.sleep(state);
        }
        drop(state);
        lock(&self.deliver)(part);
    }

    fn sleep<'a>(&self, mut state: MutexGuard<'a, State<W>>) -> MutexGuard<'a, State<W>> {
        state.sleepers += 1;
        state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }

    /// Releases the state, and has sleeping workers look at it. Waking nobody would cost a system call.
    fn wake(&self, state: MutexGuard<'_, State<W>>) {
        let has_sleepers = state.sleepers > 0;
        drop(state);
        if has_sleepers {
            self.changed.notify_all();
        }
    }
}

/// The others would wait for ever for the piece of a worker that panicked.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            std::process::abort();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Source `n` has `pieces[n]` pieces, and each answer claims a quarter of the bound.
    #[derive(Default)]
    struct Numbers {
        pieces: Vec<usize>,
        early_parts: usize,
        answered: AtomicUsize,
        /// The first piece then ends only when two others have, and cancels the run.
        first_is_hard: bool,
        cancelled: AtomicBool,
    }

    impl Work for Numbers {
        type Task = usize;
        type Piece = Key;
        type Answer = Key;
        type Worker = ();

        fn worker(&self) {}

        fn cut(&self, source: usize, task: Option<usize>, _: &mut ()) -> (Key, Option<usize>) {
            let piece = task.unwrap_or(0);
            ((source, piece), Some(piece + 1).filter(|&next| next < self.pieces[source]))
        }

        fn answer(&self, key: Key, _: &mut (), early: &mut dyn FnMut(Key)) -> Key {
            (0..self.early_parts).for_each(|_| early(key));
            if self.first_is_hard && key == (0, 0) {
                while self.answered.load(SeqCst) < 2 {
                    std::thread::yield_now();
                }
                self.cancelled.store(true, SeqCst);
            }
            self.answered.fetch_add(1, SeqCst);
            key
        }

        fn weight(_: &Key) -> usize {
            MAX_WAITING / 4
        }

        fn is_cancelled(&self) -> bool {
            self.cancelled.load(SeqCst)
        }
    }

    #[test]
    fn answers_come_in_order_and_few_wait() {
        for threads in [1, 2, 5] {
            let work = Numbers { pieces: vec![1, 300, 2, 1, 1, 50, 1], ..Numbers::default() };
            let mut delivered = Vec::new();
            let mut most_ahead = 0;
            run(&work, work.pieces.len(), threads, |key| {
                std::thread::yield_now();
                delivered.push(key);
                most_ahead = most_ahead.max(work.answered.load(SeqCst) - delivered.len());
            });
            let keys =
                |(source, &pieces): (usize, &usize)| (0..pieces).map(move |piece| (source, piece));
            assert_eq!(
                delivered,
                work.pieces.iter().enumerate().flat_map(keys).collect::<Vec<_>>()
            );
            assert!(most_ahead <= 4 + 2 * threads, "{most_ahead} waited on {threads} threads");
        }
    }

    #[test]
    fn early_parts_wait_for_their_turn() {
        let work = Numbers { pieces: vec![1, 40, 1, 1, 9], early_parts: 3, ..Numbers::default() };
        let mut delivered = Vec::new();
        run(&work, work.pieces.len(), 4, |key| delivered.push(key));
        assert!(delivered.is_sorted() && delivered.len() == 52 * 4);
    }

    #[test]
    fn a_cancelled_run_delivers_all_that_was_finished() {
        let work = Numbers { pieces: vec![1; 100], first_is_hard: true, ..Numbers::default() };
        let mut delivered = Vec::new();
        run(&work, 100, 2, |key| delivered.push(key));
        assert_eq!(delivered.len(), work.answered.load(SeqCst));
        assert!(delivered.is_sorted() && (3..100).contains(&delivered.len()));
    }
}
