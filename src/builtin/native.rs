//! The parts of one built-in problem that are written in Rust, as the model sees them.

use std::io::{Read, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use olymp_problem::{Builtin, Check};
use olymp_solve::Error;
use olymp_spec::Spec;

use super::check::{Rules, check};
use super::format::{Format, Instance};
use super::generate::Family;

pub struct Native {
    pub name: &'static str,
    pub format: LazyLock<Format>,
    pub solve: fn(&mut dyn Read, &mut dyn Write) -> Result<(), Error>,
    pub rules: &'static dyn Rules,
    /// The same rules, for the checker of an exported package.
    pub rules_in_cpp: &'static str,
    pub families: &'static [Family],
    /// The answer with its reasons. It takes whatever `solve` takes, in O(n log n) time.
    pub explain: fn(Instance) -> Result<String, Error>,
}

impl Builtin for Native {
    fn name(&self) -> &'static str {
        self.name
    }

    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
        Ok((self.solve)(input, output)?)
    }

    fn check(&self, mut input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Check> {
        let mut solved = Vec::new();
        if answer.is_none() {
            (self.solve)(&mut &input[..], &mut solved).context("the input")?;
        }
        let instance = self.format.read(&mut input).context("the input")?;
        check(self.rules, &instance, output, answer.unwrap_or(&solved))
    }

    fn checker_source(&self, for_kattis: bool) -> String {
        let main = if for_kattis {
            include_str!("checker/kattis_main.cpp")
        } else {
            include_str!("checker/testlib_main.cpp")
        };
        let lists: Vec<String> =
            self.format.sections.iter().map(|section| section.lists.len().to_string()).collect();
        include_str!("checker/check.cpp")
            .replace("@TITLE@", self.name)
            .replace("@LISTS_PER_COUNT@", &format!("{{{}}}", lists.join(", ")))
            .replace("@RULES@\n", self.rules_in_cpp)
            .replace("@MAIN@\n", main)
    }

    fn families(&self) -> Vec<olymp_problem::Family> {
        self.families.iter().map(|family| family.about).collect()
    }

    fn largest_size(&self, spec: &Spec) -> u32 {
        self.format.bounds(spec).largest_size()
    }

    fn generate(&self, family: usize, seed: u64, size: u32, spec: &Spec) -> Vec<u8> {
        self.format.write(&self.families[family].generate(seed, size, self.format.bounds(spec)))
    }
}
