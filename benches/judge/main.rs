//! What a person waits for, each as a ratio to doing it by hand in the same run.
//!
//! `cargo bench --bench judge` needs Linux, `g++` and `python3`. After `--`, `tests`, `edit`, `stress`, `loop`,
//! `contest` or `afresh` picks one part.

mod afresh;
mod contest;
mod edit;
mod stress;
mod stress_loop;
mod timing;
mod tiny_tests;

use std::path::Path;

use anyhow::{Result, ensure};

type Part = fn(&Path) -> Result<()>;

const PARTS: [(&str, Part); 6] = [
    ("tests", tiny_tests::race),
    ("edit", edit::race),
    ("stress", stress::race),
    ("loop", stress_loop::race),
    ("contest", contest::measure),
    ("afresh", afresh::measure),
];

fn main() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this benchmark needs Linux");
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(tempfile::tempdir()?.path())?;
            println!();
        }
    }
    Ok(())
}
