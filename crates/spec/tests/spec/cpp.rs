//! Compiles emitted validators, and compares their verdicts with the crate's own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use olymp_spec::{Spec, cpp_validator};

use crate::examples::EXAMPLES;
use crate::random::Random;
use crate::{PRISON, parsed, verdict};

const LEGAL: i32 = 42;
const ILLEGAL: i32 = 43;

/// The program, or `None` where there is no compiler.
fn compiled(name: &str, spec: &Spec, subtasks: &[Spec]) -> Option<PathBuf> {
    if Command::new("g++").arg("--version").output().is_err() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "CI needs g++");
        // Unlike `eprintln!`, this is not captured.
        std::io::stderr().write_all(b"skipped a test of the C++ validator: there is no g++\n").unwrap();
        return None;
    }
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let source = program.with_extension("cpp");
    std::fs::write(&source, cpp_validator(spec, subtasks, LEGAL, ILLEGAL)).unwrap();
    let flags = ["-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"];
    let compiler = Command::new("g++").args(flags).arg(&program).arg(&source).output().unwrap();
    assert!(compiler.status.success(), "{}", String::from_utf8_lossy(&compiler.stderr));
    Some(program)
}

fn run(program: &Path, flags: &[&str], input: &str) -> (i32, String) {
    let path = program.with_extension("in");
    std::fs::write(&path, input).unwrap();
    let stdin = Stdio::from(std::fs::File::open(path).unwrap());
    let output = Command::new(program).args(flags).stdin(stdin).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn agrees_with_the_crate_on_damaged_inputs() {
    // As subtasks, all the examples share one compilation.
    let specs: Vec<Spec> = EXAMPLES.iter().map(|example| parsed(example.spec)).collect();
    let Some(program) = compiled("every_form", &specs[0], &specs) else { return };
    let mut random = Random(3);
    for ((example, spec), number) in EXAMPLES.iter().zip(&specs).zip(1..) {
        let damaged = (0..100).map(|_| random.damaged_input(example.legal));
        let written = example.illegal.iter().map(|(input, _)| *input).chain([example.legal]);
        for input in damaged.chain(written.map(String::from)) {
            let verdict = verdict(spec, &input);
            let (code, message) = run(&program, &["--subtask", &number.to_string()], &input);
            let expected = if verdict == "legal" { LEGAL } else { ILLEGAL };
            assert_eq!(code, expected, "{}\n{input:?}\n{verdict}\n{message}", example.spec);
        }
    }
}

#[test]
fn a_flag_picks_the_subtask() {
    let spec = parsed(PRISON);
    let subtasks = ["n <= 1", "sorted(a)"].map(|conditions| spec.requiring(conditions).unwrap());
    let Some(program) = compiled("subtasks", &spec, &subtasks) else { return };
    assert_eq!(run(&program, &[], "2\n1 0\n"), (LEGAL, String::new()));
    assert_eq!(run(&program, &[], "2\n2 0\n"), (ILLEGAL, "FAIL line 2: a_1 breaks `0 <= a < n`\n".into()));
    assert_eq!(run(&program, &["--subtask", "1"], "2\n0 1\n").0, ILLEGAL);
    assert_eq!(run(&program, &["--subtask", "2"], "2\n0 1\n").0, LEGAL);
    for flags in [&["--subtask", "3"][..], &["--subtask", "0"], &["--subtask"], &["--other", "1"]] {
        let (code, message) = run(&program, flags, "1\n0\n");
        assert!(code == ILLEGAL && message.contains("there are 2 subtasks"), "{message}");
    }
}

#[test]
fn holds_only_the_helpers_that_it_uses() {
    let code = cpp_validator(&parsed(PRISON), &[], LEGAL, ILLEGAL);
    assert!(["is_graph", "read_word", "__int128", "<map>"].iter().all(|unused| !code.contains(unused)));
}
