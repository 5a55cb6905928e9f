//! Running one job on several threads.

/// Runs `work(0)` to `work(threads - 1)` at once and returns their results in that order.
///
/// Worker 0 runs on the calling thread, and so, after it, does any that the system refuses to
/// start. Workers must therefore never wait for each other to begin.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let start = |index| std::thread::Builder::new().spawn_scoped(scope, move || work(index));
        let others: Vec<_> = (1..threads).map(|index| (index, start(index))).collect();
        let mut results = vec![work(0)];
        results.extend(others.into_iter().map(|(index, started)| match started {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(index),
        }));
        results
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_come_in_worker_order() {
        assert_eq!(super::on_threads(3, |index| index * 10), [0, 10, 20]);
    }
}
