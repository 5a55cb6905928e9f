//! The signals that end a run, and ending the process as their senders expect.
//!
//! Each of them raises the cancel flag, so that unfinished files are removed first. A program that
//! sent `SIGINT` or `SIGTERM` then sees exit code 130. After Ctrl-C at a terminal, and after any
//! other signal, the process dies of that signal: only then does a shell stop the loop around it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

const INTERRUPTED: i32 = 130;

/// The signal to die of, or 0.
static FATAL: AtomicI32 = AtomicI32::new(0);

/// Has the signals raise `flag`. One that cannot be caught keeps its usual effect.
pub(super) fn catch(flag: &Arc<AtomicBool>) {
    #[cfg(unix)]
    unix::catch(flag);
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
}

/// Ends a process whose flag has been raised.
pub(super) fn exit() -> ! {
    match FATAL.load(Ordering::SeqCst) {
        0 => {}
        signal => drop(signal_hook::low_level::emulate_default_handler(signal)),
    }
    std::process::exit(INTERRUPTED)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells who sent a signal, or whether it is ignored")]
mod unix {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use libc::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, c_int, siginfo_t};

    use super::FATAL;

    /// Catches the signals that the process may have to die of.
    pub(super) fn catch(flag: &Arc<AtomicBool>) {
        let signals = [SIGINT, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
        for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
            let flag = flag.clone();
            let action = move |info: &siginfo_t| {
                if signal != SIGINT || is_from_terminal(info) {
                    FATAL.store(signal, Ordering::SeqCst);
                }
                flag.store(true, Ordering::SeqCst);
            };
            // SAFETY: the action only stores to atomics, which a signal handler may do.
            let _ = unsafe { signal_hook_registry::register_sigaction(signal, action) };
        }
    }

    /// Whether the parent has asked for this signal to be ignored, as `nohup` does.
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }

    #[cfg(any(target_os = "linux", target_os = "android"))]
    fn is_from_terminal(info: &siginfo_t) -> bool {
        info.si_code == libc::SI_KERNEL
    }

    /// Here a signal that no process sent has no process id.
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    fn is_from_terminal(info: &siginfo_t) -> bool {
        // SAFETY: the field is part of the information on every `SIGINT`.
        unsafe { info.si_pid() == 0 }
    }
}
