//! Standard input, when no path is given.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::session;

/// How long a pipe may be silent before the user is told what the run is waiting for.
const SILENCE: Duration = Duration::from_secs(2);

/// Whether standard input is a pipe, a socket or a file, which may hold puzzles.
pub(crate) fn is_fed() -> bool {
    let metadata = same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata());
    #[cfg(unix)]
    let is_pipe = |kind: std::fs::FileType| {
        use std::os::unix::fs::FileTypeExt;
        kind.is_fifo() || kind.is_socket()
    };
    #[cfg(not(unix))]
    let is_pipe = |_| !std::io::IsTerminal::is_terminal(&std::io::stdin());
    metadata.is_ok_and(|metadata| metadata.is_file() || is_pipe(metadata.file_type()))
}

/// Runs `open`, with a note if it takes long. Someone who wants the empty board of `--size` may
/// have inherited a pipe, and only its end can tell that from puzzles that are slow to come.
pub(crate) fn explain_wait<T>(open: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_until_open, opened) = mpsc::channel::<()>();
        scope.spawn(move || {
            if opened.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
                session::say(
                    "note: waiting for puzzles on standard input; for the empty board, add </dev/null",
                );
            }
        });
        open()
    })
}
