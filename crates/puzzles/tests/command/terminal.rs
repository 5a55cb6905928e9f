//! The command on a real pseudo-terminal.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::support::{ENDLESS, HARDEST, Scratch};

const PROMPT: &str = "file or folder: ";

/// A command with all three streams on a terminal, seen from the user's side.
struct Terminal {
    keyboard_and_screen: File,
    child: Child,
}

impl Terminal {
    fn start(mut command: Command) -> Self {
        let user = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&user, FdFlags::CLOEXEC).unwrap();
        grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
        let name = ptsname(&user, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let open = || {
            rustix::fs::open(OsStr::from_bytes(name.as_bytes()), flags, rustix::fs::Mode::empty())
                .unwrap()
        };
        command.env("TERM", "xterm").stdin(open()).stdout(open()).stderr(open());
        Self { keyboard_and_screen: user.into(), child: command.spawn().unwrap() }
    }

    /// Reads the screen up to `words`, and returns all that it showed.
    #[track_caller]
    fn expect(&mut self, words: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(words.as_bytes()) {
            let mut byte = [0];
            let ended = self.keyboard_and_screen.read_exact(&mut byte).is_err();
            assert!(!ended, "no {words:?} in\n{}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap()
    }

    fn type_in(&mut self, keys: &str) {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
    }

    fn exit_code(&mut self) -> Option<i32> {
        let _ = self.keyboard_and_screen.read_to_end(&mut Vec::new());
        self.child.wait().unwrap().code()
    }
}

#[test]
fn with_no_file_it_greets_and_asks_until_one_opens() {
    let here = Scratch::with(&[("my puzzle.txt", HARDEST)]);
    for arguments in ["", "solve"] {
        let mut terminal = Terminal::start(here.command(arguments));
        assert!(terminal.expect(PROMPT).starts_with("Welcome"));
        terminal.type_in("missing.txt\n");
        assert!(terminal.expect(PROMPT).contains("Cannot open missing.txt"));
        terminal.type_in("'my puzzle.txt' \n");
        assert!(terminal.expect("the only solution").contains("\u{1b}[1m8"), "givens are bold");
        assert_eq!(terminal.exit_code(), Some(0));
    }
}

#[test]
fn a_puzzle_may_be_pasted_at_the_prompt() {
    let here = Scratch::with(&[]);
    let mut terminal = Terminal::start(here.command(""));
    terminal.expect(PROMPT);
    terminal.type_in(&format!("{HARDEST}\n"));
    terminal.expect("the only solution");
    assert_eq!(terminal.exit_code(), Some(0));
}

#[test]
fn the_end_of_input_ends_the_greeting() {
    let here = Scratch::with(&[]);
    let mut terminal = Terminal::start(here.command(""));
    terminal.expect(PROMPT);
    terminal.type_in("\u{4}");
    assert_eq!(terminal.exit_code(), Some(2));
}

#[test]
fn no_color_is_honoured() {
    let here = Scratch::with(&[("a.txt", HARDEST)]);
    let mut command = here.command("solve a.txt -q");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::start(command);
    let shown = terminal.expect("the only solution");
    assert!(shown.contains("[8]") && !shown.contains('\u{1b}'));
    assert_eq!(terminal.exit_code(), Some(0));
}

#[test]
fn a_long_run_shows_its_rate_and_the_time_left() {
    let here = Scratch::with(&[("set/a.txt", HARDEST), ("set/b.toml", ENDLESS)]);
    let mut terminal = Terminal::start(here.command("count set"));
    assert!(terminal.expect(" left").contains("/s, "));
    kill_process(Pid::from_child(&terminal.child), Signal::INT).unwrap();
    terminal.expect("Interrupted after 1 puzzle");
    assert_eq!(terminal.exit_code(), Some(130));
}

#[test]
fn what_is_no_use_on_a_terminal_points_to_a_file() {
    let here = Scratch::with(&[]);
    let mut terminal = Terminal::start(here.command("solve --kind magic-square --size 101"));
    assert!(terminal.expect("magic sum is 515201").contains("-o FILE"));
    assert_eq!(terminal.exit_code(), Some(0));
    let mut terminal = Terminal::start(here.command("generate sudoku --format pdf"));
    terminal.expect("-o booklet.pdf");
    assert_eq!(terminal.exit_code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_at_the_keyboard_kills_the_process_so_that_a_shell_loop_stops() {
    use std::os::unix::process::ExitStatusExt;

    let here = Scratch::with(&[("a.toml", ENDLESS)]);
    // The keyboard's signals go to a session that has the terminal as its own.
    let mut command = here.program("setsid");
    command.args([
        "--ctty",
        "env",
        "--default-signal=INT",
        crate::support::BINARY,
        "count",
        "a.toml",
    ]);
    let mut terminal = Terminal::start(command);
    terminal.expect("searching");
    terminal.type_in("\u{3}");
    terminal.expect("Interrupted after");
    assert_eq!(terminal.exit_code(), None);
    assert_eq!(terminal.child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}
