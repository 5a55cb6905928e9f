//! What the module asks of its worker. Bytes and numbers cross, so no generated glue is needed.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use puzzle_kit::{Input, Job, Limits, Progress, Verb};

// SAFETY: `page/worker.ts` supplies these with the same signatures, and only reads what it is shown.
#[expect(unsafe_code, reason = "imports can only be declared in this way")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn progress(fraction: f64);
    safe fn reply(json: *const u8, json_length: usize, file: *const u8, file_length: usize);
}

/// Hands a reply and its file to the worker, which copies them.
pub(crate) fn send(json: &serde_json::Value, file: &[u8]) {
    let json = json.to_string();
    reply(json.as_ptr(), json.len(), file.as_ptr(), file.len());
}

/// The time since the worker started.
pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// The browser's clock, and no limit: the page cancels by ending the worker.
pub(crate) fn limits() -> Limits {
    Limits::new().with_clock(now)
}

/// A job on one puzzle, whose searches say how far they are if they know.
pub(crate) fn job(verb: Verb) -> Job {
    let searched = Progress::new();
    let seen = searched.clone();
    let tell = move || {
        if let Some(fraction) = seen.fraction() {
            progress(fraction);
        }
        false
    };
    Job::new(verb).with_limits(limits().with_interrupt(tell)).with_progress(searched)
}

/// A file that says how much of it has been read.
pub(crate) fn input(name: String, bytes: Vec<u8>) -> Input {
    let length = bytes.len() as u64;
    Input::stream(name, Watched(Cursor::new(bytes)), Some(length))
}

struct Watched(Cursor<Vec<u8>>);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        progress(self.0.position() as f64 / self.0.get_ref().len().max(1) as f64);
        self.0.read(buffer)
    }
}
