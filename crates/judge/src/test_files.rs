//! The files of one test, as programs get them.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct TestFiles {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub(crate) pass: Option<Pass>,
}

/// One of several runs on a test, as the jury's programs need to know it.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    /// They run in it, so what they leave there lasts to the next pass.
    pub folder: PathBuf,
    pub checker_input: PathBuf,
    pub is_last: bool,
    pub is_checked: bool,
}

impl Pass {
    /// These are names in the folder: Kattis's name for the next input, and the file that a testlib interactor writes.
    pub const NEXT_INPUT: &str = "nextpass.in";
    pub const WRITTEN: &str = "output";
}

impl TestFiles {
    pub fn new(input: PathBuf, answer: Option<PathBuf>) -> TestFiles {
        TestFiles { input, answer, pass: None }
    }
}
