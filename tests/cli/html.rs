//! `olymp judge --html`.

use std::fs;

use crate::support::*;

/// The page for these Rust solutions, none of them right, on `cinema`.
fn page(solutions: &[(&str, &str)], flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut judge = command(&[&["judge", "cinema", "--html", "page.html", "--no-shrink"], flags].concat());
    for (name, source) in solutions {
        fs::write(folder.path().join(name), source).unwrap();
        judge.arg(name);
    }
    run(judge.current_dir(&folder), b"").exits(1);
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}

const NOISY: &str = r#"fn main() { println!("<u>out\x1b[2J"); eprintln!("<u>err"); }"#;

#[test]
fn file_names_output_and_compiler_messages_stay_text() {
    let page = page(&[("<u>name.rs", NOISY), ("broken.rs", r#"compile_error!("<u>compiler");"#)], &[]);
    for text in ["name.rs", "out\\x1b[2J", "err", "compiler"] {
        assert!(page.contains(&format!("&#60;u&#62;{text}")), "no {text} in\n{page}");
    }
    for unwanted in ["<u>", "\x1b", "<script", "<link", "url(", "Not every test ran"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    assert_eq!(page.matches("<svg").count(), 2, "what did not compile has no plots");
}

#[test]
fn a_narrowed_or_unprotected_run_says_so() {
    let page = page(&[("noisy.rs", NOISY)], &["--test", "sample", "--no-sandbox"]);
    assert!(page.contains("Not every test ran") && page.contains("Protection was off"));
}
