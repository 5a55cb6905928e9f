//! No output is lost: not to a typo, a link, a signal, or a recipe in the manual.

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};

use crate::faults::{run_limited, stop, wait_until};
use crate::support::{BINARY, ENDLESS, HARDEST, Ran, SOLUTION, Scratch};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)).unwrap()
}

#[test]
fn if_no_puzzle_is_read_the_output_is_left_alone() {
    let here = Scratch::with(&[("bad.txt", "1 2 3"), ("keep.txt", "old"), ("out/bad.txt", "old")]);
    let before = here.files("");
    for arguments in [
        "solve typo.txt -o keep.txt",
        "rate bad.txt typo.txt -o keep.txt",
        "solve - -o keep.txt",
        "solve typo.txt -o new.json",
        "solve bad.txt -o out",
    ] {
        here.run(arguments).exits(2).says("is left alone");
        assert_eq!(here.files(""), before);
        assert_eq!([here.read("keep.txt"), here.read("out/bad.txt")], ["old"; 2]);
    }
    here.write("good.txt", HARDEST);
    here.run("solve typo.txt good.txt -f line -o keep.txt").exits(2);
    assert_eq!(here.read("keep.txt"), format!("error\n{SOLUTION}\n"));
}

#[test]
fn ctrl_c_while_a_pdf_is_drawn_keeps_the_old_one() {
    // The note on the last line is given just before the drawing starts.
    let lines = format!("{HARDEST}\n").repeat(15_000) + &"1".repeat(81);
    let here = Scratch::with(&[("a.txt", &lines), ("keep.pdf", "old")]);
    let mut child = here.command("solve a.txt -o keep.pdf").spawn().unwrap();
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    stop(child, Signal::INT).exits(130);
    assert!(fs::read(here.path("keep.pdf")).unwrap() == b"old");
    assert_eq!(here.files(""), ["a.txt", "keep.pdf"]);
}

#[test]
fn a_link_is_written_through() {
    let here = Scratch::with(&[("a.txt", HARDEST), ("real/old.txt", "old"), ("out/.keep", "")]);
    for (link, target, output, file) in [
        ("link.txt", "real/old.txt", "link.txt", "real/old.txt"),
        ("dangling.txt", "real/new.txt", "dangling.txt", "real/new.txt"),
        ("latest", "link.txt", "latest", "real/old.txt"),
        ("out/a.txt", "../real/mirrored.txt", "out", "real/mirrored.txt"),
    ] {
        here.write("real/old.txt", "old");
        symlink(target, here.path(link)).unwrap();
        here.run(&format!("solve a.txt -f line -o {output}")).exits(0);
        assert!(here.path(link).is_symlink());
        assert_eq!(here.read(file), format!("{SOLUTION}\n"));
    }
    symlink("circle.txt", here.path("circle.txt")).unwrap();
    here.run("solve a.txt -o circle.txt").exits(2).says("circle");
    symlink("a.txt", here.path("input.txt")).unwrap();
    here.run("solve a.txt -o input.txt").exits(2).says("is an input");
}

#[test]
fn an_inherited_file_is_written_in_place() {
    let here = Scratch::with(&[("a.txt", HARDEST)]);
    for output in ["/dev/stdout >>log", "/dev/fd/1 >>log", "/dev/fd/3 3>>log"] {
        here.write("log", "before\n");
        run_limited(&here, ":", &format!("solve a.txt -f line -o {output}")).exits(0);
        assert_eq!(here.read("log"), format!("before\n{SOLUTION}\n"));
    }
    run_limited(&here, ":", "solve a.txt -o /dev/stdout >>a.txt").exits(2).says("is an input");
}

#[test]
fn a_folder_that_looks_like_a_file_gets_a_note() {
    let here = Scratch::with(&[("a.txt", HARDEST)]);
    here.run("solve a.txt -o out.docx").exits(0).says("out.docx is made as a folder");
    assert_eq!(here.files("out.docx"), ["a.txt"]);
    for output in ["out.docx", "other.d/", "plain"] {
        assert!(!here.run(&format!("solve a.txt -o {output}")).stderr.contains("note"));
    }
}

#[test]
fn a_hangup_ends_the_run_unless_it_is_ignored() {
    let unfinished = format!("[[puzzle]]\ngrid = '{HARDEST}'\n[[puzzle]]\n{ENDLESS}");
    for (setting, ending) in [(":", (None, Some(1))), ("trap '' HUP", (Some(130), None))] {
        let here = Scratch::with(&[("a.toml", &unfinished)]);
        let script = format!("{setting}; exec \"$0\" count a.toml -j 1 --timeout 0 -o out.txt");
        let mut child = here.program("sh").args(["-c", &script, BINARY]).spawn().unwrap();
        wait_until(|| here.files("").len() == 2);
        for signal in [Signal::HUP, Signal::TERM] {
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), ending);
        assert_eq!(here.files(""), ["a.toml"]);
    }
}

#[test]
fn a_socket_on_standard_input_is_read() {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    writeln!(ours, "{HARDEST}").unwrap();
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    let here = Scratch::with(&[]);
    let output = here.command("solve --size 9 -f line").stdin(OwnedFd::from(theirs)).output();
    assert_eq!(Ran::from(output.unwrap()).exits(0).stdout, format!("{SOLUTION}\n"));
}

#[test]
fn every_record_keeps_its_title_and_counts_its_clues() {
    let here = Scratch::with(&[("a.toml", &format!("title = 'Friday'\ngrid = '{HARDEST}'"))]);
    here.write("lines.txt", format!("{HARDEST}\n{SOLUTION}\n{HARDEST}\n"));
    for verb in ["solve", "count", "check", "show", "hint"] {
        let record = &here.run(&format!("{verb} a.toml -f json")).records()[0];
        assert!(record["title"] == "Friday" && record["clues"] == 21, "{record}");
        let csv = here.run(&format!("{verb} a.toml -f csv")).stdout;
        assert!(csv.contains(",Friday,") && csv.ends_with(",21\n") && csv.contains(",clues\n"));
        let clues = here.run(&format!("{verb} lines.txt -f json")).column("clues");
        assert_eq!(clues, serde_json::json!([21, 81, 21]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_slurm_recipe_commits_only_whole_slices() {
    let page = page("batches.md");
    let recipe = page.split("```").find(|block| block.contains("#SBATCH")).unwrap();
    let lines = format!("{HARDEST}\n{SOLUTION}\n{HARDEST}\n");
    let here = Scratch::with(&[("millions.txt", &lines), ("task", &recipe[3..])]);
    here.write("cut-short/split", format!("#!/bin/sh\necho {HARDEST}\nkill -KILL $$"));
    let permissions = fs::Permissions::from_mode(0o755);
    File::open(here.path("cut-short/split")).unwrap().set_permissions(permissions).unwrap();
    let programs = Path::new(BINARY).parent().unwrap().display();
    let run = |task: usize, first: &str| {
        let path = format!("{first}:{programs}:{}", std::env::var("PATH").unwrap());
        let mut command = here.program("bash");
        command.arg("task").env("PATH", path).env("SLURM_CPUS_PER_TASK", "1");
        command.env("SLURM_ARRAY_TASK_ID", task.to_string()).output().unwrap().status.success()
    };
    assert!(!run(1, "cut-short") && here.files("parts").is_empty());
    assert!((1..=100).all(|task| run(task, "nowhere")));
    let parts = here.files("parts");
    let whole: String = parts.iter().map(|part| here.read(&format!("parts/{part}"))).collect();
    assert_eq!((parts.len(), whole), (100, format!("{SOLUTION}\n").repeat(3)));
}

#[test]
fn the_powershell_script_gets_a_file_of_its_own() {
    let script = Scratch::with(&[]).run("completions powershell").stdout;
    assert!(script.trim_start().starts_with("using "), "which must come first in its file");
    let page = page("installing.md");
    let line = page.lines().find(|line| line.contains("completions powershell")).unwrap();
    assert!(line.contains("powershell > ~/puzzles.ps1") && line.contains("'. ~/puzzles.ps1'"));
}
