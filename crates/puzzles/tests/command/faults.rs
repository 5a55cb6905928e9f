//! Files that are not what they seem, signals, a full disk, and input past the limits.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::support::{BINARY, ENDLESS, HARDEST, Ran, SOLUTION, Scratch};

fn make_pipe(here: &Scratch, name: &str) {
    assert!(here.program("mkfifo").arg(name).status().unwrap().success());
}

/// Runs the command after some shell commands that limit it.
pub(crate) fn run_limited(here: &Scratch, limits: &str, arguments: &str) -> Ran {
    let script = format!("{limits}; exec \"$0\" {arguments}");
    here.program("sh").args(["-c", &script, BINARY]).stdin(Stdio::null()).output().unwrap().into()
}

pub(crate) fn stop(child: Child, signal: Signal) -> Ran {
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..6000).inspect(|_| pause()).any(|_| condition()), "waited a minute in vain");
}

#[test]
fn each_odd_file_gets_its_record_or_note_and_the_rest_are_solved() {
    let here = Scratch::with(&[("set/a-empty.txt", ""), ("set/z.txt", HARDEST)]);
    here.write("set/b-binary.txt", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0\xff");
    symlink("nowhere.txt", here.path("set/c-dangling.txt")).unwrap();
    symlink("d-itself.txt", here.path("set/d-itself.txt")).unwrap();
    make_pipe(&here, "set/e-pipe.txt");
    symlink(".", here.path("set/loop")).unwrap();
    let ran = here.run("solve set -f json").exits(2).says("set/loop: not followed");
    assert_eq!(
        ran.column("status"),
        json!(["error", "error", "error", "error", "error", "solved"])
    );
    let reasons = ["empty", "binary", "no such file", "symbolic links", "named pipe"];
    for (record, reason) in ran.records().iter().zip(reasons) {
        assert!(record["message"].as_str().unwrap().contains(reason), "{record}");
    }
}

#[test]
fn an_unreadable_file_is_an_error() {
    let here = Scratch::with(&[("set/a.txt", HARDEST), ("set/b.txt", HARDEST)]);
    let path = here.path("set/a.txt");
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o000)).unwrap();
    if File::open(&path).is_ok() {
        // The superuser can read anything but a file that is made for writing only.
        fs::remove_file(&path).unwrap();
        symlink("/proc/self/clear_refs", &path).unwrap();
    }
    let ran = here.run("solve set -f json").exits(2).says("a.txt: cannot be read");
    assert_eq!(ran.column("status"), json!(["error", "solved"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_solved_and_mirrored() {
    let here = Scratch::with(&[("set/z.txt", HARDEST)]);
    let name = OsStr::from_bytes(b"caf\xe9.txt");
    fs::write(here.path("set").join(name), HARDEST).unwrap();
    assert_eq!(here.run("solve set -f json").exits(0).column("source")[0], "set/caf\\xe9.txt");
    here.run("solve set -o out").exits(0);
    assert!(here.path("out").join(name).is_file());
}

#[test]
fn a_file_that_vanishes_during_the_run_is_an_error() {
    let here = Scratch::with(&[("set/a.txt", HARDEST), ("set/b.txt", HARDEST)]);
    make_pipe(&here, "first");
    let child = here.command("solve first set -j 1 -f line").spawn().unwrap();
    // This opens when the command opens the other end, which is after it has listed the folder.
    let mut first = File::options().write(true).open(here.path("first")).unwrap();
    fs::remove_file(here.path("set/a.txt")).unwrap();
    writeln!(first, "{HARDEST}").unwrap();
    drop(first);
    let ran = Ran::from(child.wait_with_output().unwrap()).exits(2);
    assert_eq!(ran.stdout, format!("{SOLUTION}\nerror\n{SOLUTION}\n"));
}

#[test]
fn ctrl_c_prints_what_is_finished_and_a_summary() {
    let here = Scratch::with(&[("set/a.txt", HARDEST), ("set/b.toml", ENDLESS)]);
    // The first waits in a search, the second on a pipe that stays open.
    for arguments in ["count set -f line --timeout 0", "count set/a.txt - -f line"] {
        let mut child = here.command(arguments).spawn().unwrap();
        let _open_pipe = child.stdin.take();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut text = String::new();
        stdout.read_line(&mut text).unwrap();
        stop(child, Signal::INT).exits(130).says("Interrupted after ");
        stdout.read_to_string(&mut text).unwrap();
        assert_eq!(text, "1\n");
    }
}

#[test]
fn after_a_signal_each_output_is_whole_or_absent() {
    let unfinished = format!("[[puzzle]]\ngrid = '{HARDEST}'\n[[puzzle]]\n{ENDLESS}");
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::USR1, Signal::KILL] {
        let here = Scratch::with(&[("set/a.txt", HARDEST), ("set/b.toml", &unfinished)]);
        let child = here.command("count set -o out -f line -j 1 --timeout 0").spawn().unwrap();
        wait_until(|| here.path("out/a.txt").exists() && here.files("out").len() == 2);
        assert_ne!(stop(child, signal).code, Some(0));
        let mut files = here.files("out");
        // Nothing can tidy up after a kill, which leaves a hidden file.
        files.retain(|name| signal != Signal::KILL || !name.starts_with('.'));
        assert_eq!(files, ["a.txt"]);
        assert_eq!(here.read("out/a.txt"), "1\n");
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_output() {
    let here =
        Scratch::with(&[("a.txt", &format!("{SOLUTION}\n").repeat(1000)), ("out/a.txt", "old")]);
    for output in ["-o out/a.txt", "-o out", "> stdout.txt"] {
        run_limited(&here, "trap '' XFSZ; ulimit -f 8", &format!("solve a.txt {output}"))
            .exits(2)
            .says("cannot write");
        assert_eq!(
            (here.files("out"), here.read("out/a.txt")),
            (vec!["a.txt".into()], "old".into())
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn every_limit_is_refused_by_name_under_a_cap_on_memory() {
    let here = Scratch::with(&[
        ("long.txt", &format!("{HARDEST}\n{}\n{HARDEST}\n", "1".repeat(3 << 20))),
        ("deep.json", &"[".repeat(100_000)),
        ("huge.toml", "kind = 'magic-square'\nsize = 4000000000"),
        ("wide.txt", &(". ".repeat(200) + "\n").repeat(200)),
    ]);
    File::create(here.path("vast.toml")).unwrap().set_len(300 << 20).unwrap();
    let refuses =
        |arguments, limit| run_limited(&here, "ulimit -v 200000", arguments).exits(2).says(limit);
    refuses("solve --size 81", "64");
    refuses("solve wide.txt", "64");
    refuses("generate sudoku --size 100000", "64");
    refuses("solve wide.txt --kind numbrix", "10,000");
    refuses("count --kind hidato --size 99999999999x99999999999", "10,000");
    refuses("solve --kind magic-square --size 4097", "4,096");
    refuses("solve huge.toml", "4,096");
    refuses("generate sudoku --count 30000 --timeout 0 -o many.pdf", "too much to draw");
    refuses("generate magic-square --size 1500 --timeout 0 -o large.svg", "too much to draw");
    refuses("generate magic-square --size 2001 --timeout 0", "order 2000");
    refuses("solve vast.toml", "256 MiB");
    refuses("solve deep.json", "64");
    assert_eq!(
        refuses("solve long.txt", "1 MiB").stdout,
        format!("{SOLUTION}\nerror\n{SOLUTION}\n")
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes a minute"]
fn one_search_stays_under_512_mb() {
    use wait4::Wait4;

    for board in ["hidato -s 100", "numbrix -s 100", "hidato -s 12"] {
        let mut command = Scratch::with(&[]).command(&format!("count -k {board} --timeout 20"));
        let ended = command.current_dir("/").stdin(Stdio::null()).stdout(Stdio::null());
        let ended = ended.spawn().unwrap().wait4().unwrap();
        assert_eq!(ended.status.code(), Some(3));
        assert!(ended.rusage.maxrss < 512_000_000, "{board}: {}", ended.rusage.maxrss);
    }
}
