//! `puzzle-kit` for the page: one function that answers a request in JSON, with a file beside it.
//!
//! Nothing is kept between requests. A position travels as its own JSON record, so the page can
//! end a worker at any moment and lose nothing. `page/protocol.ts` has the same types.

#![cfg(feature = "page")]

mod answer;
mod fault;
mod host;
mod moves;
mod position;
mod request;
mod scene;
mod wording;

use std::cell::RefCell;

use fault::Fault;

thread_local! {
    /// Where the worker writes a request, and after it the file.
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request and its file, and says where.
#[expect(unsafe_code, reason = "the worker calls it by this name")]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Answers the request in the first `length` reserved bytes.
#[expect(unsafe_code, reason = "the worker calls it by this name")]
#[unsafe(no_mangle)]
pub extern "C" fn respond(length: usize) {
    let mut file = INBOX.take();
    let request = serde_json::from_slice(&file[..length]).map_err(Fault::from);
    file.drain(..length);
    match request.and_then(|request| request::carry_out(request, file)) {
        Ok((reply, report)) => host::send(&reply, report.bytes()),
        Err(fault) => host::send(&serde_json::json!({ "fault": fault }), &[]),
    }
}
