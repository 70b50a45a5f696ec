//! What the user or the problem asks of a build beyond its language's table, such as `-D` and `--debug`.

use std::str::FromStr;

use anyhow::{Result, ensure};

pub(crate) const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

#[derive(Clone, Debug, Default, Hash)]
pub struct BuildOptions {
    pub debug: Debugging,
    pub defines: Vec<Define>,
    /// The table's `ONLINE_JUDGE` and `-Mdelphi` are left out for a judge that does not have them.
    pub omits_online_judge: bool,
    pub omits_delphi_mode: bool,
    /// The program is built to write a trace of its run, which only a search reads.
    pub is_traced: bool,
}

/// When a solution is built with its language's checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Debugging {
    /// The checks are only for a second run that explains a crash. The first build is a normal one.
    #[default]
    AfterCrash,
    Always,
    Never,
}

/// A define is written as `NAME` or `NAME=VALUE`. The value is 1 unless it is given, as for a C compiler.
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

    /// A language's flags or command, without what these options omit.
    pub(crate) fn without_omitted(&self, words: &[String]) -> Vec<String> {
        let mut kept = Vec::new();
        for word in words {
            let name = word.split('=').next().unwrap_or_default();
            match name.strip_suffix(ONLINE_JUDGE).filter(|_| self.omits_online_judge) {
                // The name is a word of its own after its flag, as in `--cfg ONLINE_JUDGE`.
                Some("") => drop(kept.pop()),
                Some("-D" | "-d" | "-define:") => {}
                _ if self.omits_delphi_mode && word.eq_ignore_ascii_case("-Mdelphi") => {}
                _ => kept.push(word.clone()),
            }
        }
        kept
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_an_omitted_flag_is_left_out() {
        let flags = "-O2 -DONLINE_JUDGE --cfg ONLINE_JUDGE -DONLINE_JUDGE=true -dONLINE_JUDGE -DMY_ONLINE_JUDGE -Mdelphi";
        let words: Vec<String> = flags.split(' ').map(Into::into).collect();
        let kept = |options: BuildOptions| options.without_omitted(&words).join(" ");
        assert_eq!(kept(BuildOptions::default()), flags);
        let without_name = BuildOptions { omits_online_judge: true, ..BuildOptions::default() };
        assert_eq!(kept(without_name.clone()), "-O2 -DMY_ONLINE_JUDGE -Mdelphi");
        assert_eq!(kept(BuildOptions { omits_delphi_mode: true, ..without_name }), "-O2 -DMY_ONLINE_JUDGE");
    }
}
