//! `olymp bundle`: the file builds alone, on old and new compilers.

use std::process::Command;

use crate::support::*;

fn assert_builds_and_solves(rustc: &str, edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (source, program) = (folder.path().join("main.rs"), folder.path().join("main.exe"));
    for problem in PROBLEMS {
        let bundle = olymp(&["bundle", problem]).exits(0).stdout;
        // A judge may count a line end as two bytes.
        assert!(bundle.len() + bundle.lines().count() < 64 << 10, "{problem}: {}", bundle.len());
        assert!(!bundle.contains("#[test]") && !bundle.contains("mod tests") && !bundle.contains("avx512"));
        std::fs::write(&source, bundle).unwrap();
        let built =
            run(Command::new(rustc).args(["-O", "--edition", edition, "-o"]).args([&program, &source]), b"");
        assert_eq!(built.exits(0).stderr, "");
        for (path, answer) in samples(problem) {
            assert_eq!(
                run(&mut Command::new(&program), &std::fs::read(path).unwrap()).exits(0).stdout,
                answer
            );
        }
    }
}

#[test]
fn builds_without_a_warning_in_2021() {
    assert_builds_and_solves("rustc", "2021");
}

#[test]
fn builds_without_a_warning_in_2024() {
    assert_builds_and_solves("rustc", "2024");
}

#[test]
fn builds_without_a_warning_on_the_oldest_rust() {
    let rustc = std::env::var("OLYMP_OLDEST_RUSTC");
    if have("Rust 1.75 (set OLYMP_OLDEST_RUSTC)", rustc.is_ok()) {
        assert_builds_and_solves(&rustc.unwrap(), "2021");
    }
}
