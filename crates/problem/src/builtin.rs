//! The parts that a built-in problem has in Rust instead of in source files.

use std::io::{Read, Write};

use anyhow::Result;
use olymp_spec::Spec;

use crate::check::Check;

pub trait Builtin: Sync {
    /// What `builtin` in `problem.toml` calls it.
    fn name(&self) -> &'static str;

    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<()>;

    /// Without an `answer` it solves the input itself. An error is the jury's fault.
    fn check(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Check>;

    /// The same checker as one C++ file, by Kattis's protocol or else testlib's.
    fn checker_source(&self, for_kattis: bool) -> String;

    fn families(&self) -> Vec<Family>;

    /// The length of the longest list that `spec` allows.
    fn largest_size(&self, spec: &Spec) -> u32;

    /// An input that `spec` allows, with no list longer than `size`. `family` is an index into `families`.
    fn generate(&self, family: usize, seed: u64, size: u32, spec: &Spec) -> Vec<u8>;
}

/// A kind of input that can be made at any size.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    /// What to tell a student who fails on it.
    pub catches: &'static str,
    /// It is aimed at one library or technique, so a solution with a sound idea can fail on it.
    pub is_adversarial: bool,
}

impl Family {
    /// What a report says about a failure on it. Only an adversarial family needs explaining.
    pub fn purpose(&self) -> Option<String> {
        self.is_adversarial.then(|| self.catches.into())
    }
}
