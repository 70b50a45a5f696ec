//! `olymp export`: where it writes, and what.

#[cfg(target_os = "linux")]
mod cms;
#[cfg(target_os = "linux")]
mod converting;
#[cfg(target_os = "linux")]
mod extras;
#[cfg(target_os = "linux")]
mod importers;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
mod programs;
#[cfg(target_os = "linux")]
mod replies;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use tempfile::tempdir;

use crate::support::{Run, olymp};

const FORMATS: [&str; 3] = ["kattis-legacy", "kattis-2025-09", "folder"];

fn export(problem: &str, path: &Path, format: &str) -> Run {
    olymp(&["export", problem, path.to_str().unwrap(), "--format", format])
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

fn count_files(path: &Path) -> usize {
    if path.is_dir() { names_in(path).iter().map(|name| count_files(&path.join(name))).sum() } else { 1 }
}

#[test]
fn the_same_export_gives_the_same_bytes() {
    let parent = tempdir().unwrap();
    for format in FORMATS {
        let [first, second] = ["a", "b"].map(|name| {
            let path = parent.path().join(format!("{format}-{name}.zip"));
            export("prison", &path, format).exits(0).says("146 tests");
            fs::read(path).unwrap()
        });
        assert!(first == second, "{format}");
    }
}

#[test]
fn a_legacy_subtask_repeats_what_it_needs_as_links_or_in_an_archive_as_copies() {
    let parent = tempdir().unwrap();
    let (folder, zip) = (parent.path().join("choice"), parent.path().join("choice.zip"));
    for path in [&folder, &zip] {
        assert_eq!(export("choice", path, "kattis-legacy").exits(0).stderr, "");
    }
    let fourth = folder.join("data/secret/subtask4");
    let mut origins: Vec<char> = names_in(&fourth)
        .iter()
        .filter(|name| name.ends_with(".in"))
        .flat_map(|name| name.chars().next())
        .collect();
    origins.dedup();
    assert_eq!(origins, ['0', '1', '2', '4']);
    assert_eq!(fourth.join("0-01-sample.in").is_symlink(), cfg!(unix));
    assert_eq!(fs::read_to_string(folder.join(".timelimit")).unwrap(), "1\n");

    let mut archive = zip::ZipArchive::new(File::open(zip).unwrap()).unwrap();
    assert_eq!(archive.len(), count_files(&folder));
    for index in 0..archive.len() {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        let path = folder.join(entry.enclosed_name().unwrap());
        assert!(!entry.is_symlink() && bytes == fs::read(&path).unwrap(), "{path:?}");
    }
}

#[test]
fn adversarial_tests_say_what_they_are_after() {
    let parent = tempdir().unwrap();
    let places = [("data/secret", ".desc"), ("data/secret", ".yaml"), ("tests/secret", ".desc")];
    for (format, (tests, extension)) in FORMATS.into_iter().zip(places) {
        let path = parent.path().join(format);
        let run = export("prison", &path, format).exits(0);
        assert_eq!(run.stderr.contains("only a-z and 0-9"), format != "folder");
        let described: Vec<String> =
            names_in(&path.join(tests)).into_iter().filter(|name| name.ends_with(extension)).collect();
        assert_eq!(described.len(), 6, "{format}");
        for name in described {
            let aim = if name.contains("thue-morse") { "2^64" } else { "a base B" };
            assert!(fs::read_to_string(path.join(tests).join(name)).unwrap().contains(aim));
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let parent = tempdir().unwrap();
    let path = |name| parent.path().join(name);
    fs::create_dir(path("empty")).unwrap();
    fs::write(path("mine"), "mine").unwrap();
    fs::write(path("mine.zip"), "mine").unwrap();
    for name in ["empty", "mine", "mine/", "mine.zip", "."] {
        export("prison", &path(name), "folder").exits(2).complains("never overwrites");
    }
    export("prison", &path("absent/prison"), "folder").exits(2).complains("there is no folder");
    assert_eq!(names_in(parent.path()), ["empty", "mine", "mine.zip"]);
    assert_eq!(count_files(&path("empty")), 0);
    assert_eq!(fs::read(path("mine.zip")).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing() {
    let parent = tempdir().unwrap();
    // This problem has no checker, whose build would fail before the package is written.
    let noise: String = (0..200_000u64).map(|number| format!("{} ", number.pow(3) % 1_000_000_007)).collect();
    let workdir = crate::workdir::Workdir::with(&[(&noise, "")]);
    for name in ["copy", "copy.zip"] {
        // A limit on the size of files stands in for a full disk.
        let script = r#"trap '' XFSZ; ulimit -f 200; exec "$0" export "$2" "$1" --format folder"#;
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_olymp"), name])
            .arg(workdir.path("tests"))
            .current_dir(parent.path());
        let run = crate::support::run(&mut shell, b"").exits(2).complains("cannot write tests/");
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert_eq!(count_files(parent.path()) + names_in(parent.path()).len(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_export_leaves_nothing() {
    use rustix::process::{Pid, Signal, kill_process};
    for name in ["copy", "copy.zip"] {
        // Its second test takes minutes to generate, so the export is half done when the signal comes.
        let workdir = crate::workdir::Workdir::with(&[("1", "1")]);
        workdir.write("tests/problem.toml", "generate = ['gen']").write("out/kept", "");
        workdir.script("tests/check", "true");
        workdir.script("tests/gen", ": >begun; sleep 100");
        let mut child = workdir
            .olymp_command(&["export", "tests", &format!("out/{name}"), "--format", "folder"])
            .spawn()
            .unwrap();
        crate::workdir::wait_until("the generator runs", || {
            workdir.running().iter().any(|folder| folder.join("begun").exists())
        });
        assert_eq!(names_in(&workdir.path("out")).len(), 2);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(names_in(&workdir.path("out")), ["kept"]);
        workdir.assert_nothing_is_left();
    }
}
