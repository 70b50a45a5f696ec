//! Reads a compiler's list of the files that it read, which is written as rules for `make`.

use std::fs;
use std::path::{Path, PathBuf};

use olymp_imports::without_dots;

pub const DEPFILE: &str = "olymp.d";

/// The files outside `folder` that a compiler which ran in it has listed.
pub fn outside_files(folder: &Path) -> Vec<PathBuf> {
    let rules = fs::read(folder.join(DEPFILE)).unwrap_or_default();
    let paths = named_in(&String::from_utf8_lossy(&rules)).into_iter().map(|name| folder.join(name));
    paths.filter(|path| !without_dots(path).starts_with(folder)).collect()
}

fn named_in(rules: &str) -> Vec<String> {
    // A zero stands for a space inside a name while the names are split.
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let words = rules.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace);
    let names = words.filter(|word| !word.ends_with(':'));
    names.map(|name| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unescaped_and_targets_are_left_out() {
        let rules = "program: a.c \\\n /my\\ lib/c\\#$$.h\nprogram: b.c\n/x.rs:\n# env-dep:HOME=/a\n";
        assert_eq!(named_in(rules), ["a.c", "/my lib/c#$.h", "b.c"]);
    }
}
