//! What the user asks of a solution's build beyond its language's table: `-D` and `--debug`.

use std::str::FromStr;

use anyhow::{Result, ensure};

#[derive(Clone, Debug, Default, Hash)]
pub struct BuildOptions {
    pub debug: Debugging,
    pub defines: Vec<Define>,
    /// The program is built to write a trace of its run, which only a search reads.
    pub is_traced: bool,
}

/// When a solution is built with its language's checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Debugging {
    /// Only for a second run that explains a crash. The build itself is a normal one.
    #[default]
    AfterCrash,
    Always,
    Never,
}

/// `NAME` or `NAME=VALUE`. The value is 1 unless it is given, as for a C compiler.
#[derive(Clone, Debug, Hash)]
pub struct Define {
    pub name: String,
    pub value: String,
}

impl FromStr for Define {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Define> {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        ensure!(
            name.starts_with(|first: char| !first.is_ascii_digit())
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_'),
            "expected NAME or NAME=VALUE, where the name has letters, digits and `_`, and starts with no digit"
        );
        ensure!(!value.contains(['\n', '\r']), "a value is one line");
        Ok(Define { name: name.into(), value: value.into() })
    }
}

impl BuildOptions {
    pub fn is_debug(&self) -> bool {
        self.debug == Debugging::Always
    }

    /// A language's `words` for one define, filled in for each.
    pub(crate) fn define_with(&self, words: &[String]) -> Vec<String> {
        let fill = |Define { name, value }: &Define, word: &String| {
            let word = word.replace("{name}", name);
            match word.split_once("{quoted_value}") {
                Some((before, after)) => format!("{before}{value:?}{after}"),
                None => word.replace("{value}", value),
            }
        };
        self.defines.iter().flat_map(|define| words.iter().map(|word| fill(define, word))).collect()
    }
}
