//! Reads the pupil from a path that is not sorted by folders: one from Moodle, or one that fits the coach's pattern.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::{Regex, escape};
use unicode_normalization::UnicodeNormalization;

use super::kinds::Kind;

/// This matches `Full Name_12345_assignsubmission_file`, perhaps with the file's own name after it.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.+?)_([0-9]+)_assignsubmission_[a-z]+(?:_(.*))?$").expect("a test uses it")
});

/// A path, read as far as the pupil.
#[derive(Debug, PartialEq)]
pub struct Owned {
    pub pupil: String,
    /// Moodle's number tells namesakes apart.
    pub number: Option<String>,
    /// The path among the pupil's own files.
    pub rest: Vec<String>,
    /// The text that a pattern took for the problem.
    pub problem: Option<String>,
}

pub fn by_moodle(parts: &[String]) -> Option<Owned> {
    let place = parts.iter().position(|part| part.contains("_assignsubmission_"))?;
    let groups = MOODLE.captures(&parts[place])?;
    let own_name = groups.get(3).map(|name| name.as_str().to_owned()).filter(|name| !name.is_empty());
    let rest = own_name.into_iter().chain(parts[place + 1..].iter().cloned()).collect();
    Some(Owned { pupil: groups[1].into(), number: Some(groups[2].into()), rest, problem: None })
}

/// A pattern such as `{pupil}-{problem}.{ext}`. It is matched against the end of a path.
pub struct Pattern {
    /// These know the problems' names, so a name may hold the separator. The second allows a version after the name.
    known: [Regex; 2],
    /// This takes any word for the problem.
    loose: Regex,
}

impl Pattern {
    /// `known_as` has the folded names of each problem.
    pub fn new(text: &str, known_as: &[&[String]]) -> Result<Pattern> {
        for (needed, fewest) in [("{pupil}", 1), ("{problem}", usize::from(known_as.len() > 1))] {
            ensure!(
                (fewest..=1).contains(&text.matches(needed).count()),
                "the pattern `{text}` must have {needed} once, as in {{pupil}}-{{problem}}.{{ext}}"
            );
        }
        let spellings = |name: &String| name.chars().map(in_any_case).collect::<String>();
        let names = known_as.concat().iter().map(spellings).collect::<Vec<_>>().join("|");
        let known = [compile(text, &names, "")?, compile(text, &names, "[-_ (][^/]*?")?];
        Ok(Pattern { known, loose: compile(text, "[^/]+?", "")? })
    }

    pub fn read(&self, parts: &[String], is_folder: bool) -> Option<Owned> {
        // A folder or an archive on the way may be named as a source would be.
        let read = |regex: &Regex, end: usize| {
            let ending = if is_folder || end < parts.len() { ".zip" } else { "" };
            let path: String = (parts[..end].join("/") + ending).nfc().collect();
            let groups = regex.captures(&path)?;
            let problem = groups.name("problem").map(|name| name.as_str().to_owned());
            let rest = parts[end - 1..].into();
            Some(Owned { pupil: groups["pupil"].into(), number: None, rest, problem })
        };
        for end in (1..=parts.len()).rev() {
            for regex in &self.known {
                if let Some(owned) = read(regex, end).filter(|owned| owned.problem.is_some()) {
                    return Some(owned);
                }
            }
        }
        // A stray file must not pass for a pupil.
        read(&self.loose, parts.len()).filter(|_| Kind::of(parts.last().map_or("", |name| name)).is_work())
    }
}

fn compile(pattern: &str, problem: &str, version: &str) -> Result<Regex> {
    let mut pieces = pattern.split('{');
    let mut regex = format!("(?:^|/){}", escape(pieces.next().unwrap_or_default()));
    for piece in pieces {
        let (name, after) = piece.split_once('}').unwrap_or(("", piece));
        regex += &match name {
            "pupil" => "(?<pupil>[^/]+)".into(),
            "problem" => format!("(?<problem>{problem}){version}"),
            "ext" => r"[^/.]+(?:\.txt)?".into(),
            "any" | "time" => "[^/]*?".into(),
            _ => bail!(
                "the pattern `{pattern}` has `{{{name}}}`; there are {{pupil}}, {{problem}}, {{ext}}, {{time}} and {{any}}"
            ),
        };
        regex += &escape(after);
    }
    Ok(Regex::new(&(regex + "$"))?)
}

fn in_any_case(letter: char) -> String {
    let [lower, upper] = [letter.to_string(), letter.to_uppercase().to_string()].map(|text| escape(&text));
    format!("(?:{lower}|{upper})")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(path: &str) -> Vec<String> {
        path.split('/').map(Into::into).collect()
    }

    fn told(owned: Option<Owned>) -> String {
        owned.map_or("-".into(), |own| {
            format!("{}|{}|{}", own.pupil, own.problem.unwrap_or_default(), own.rest.join("/"))
        })
    }

    #[test]
    fn each_of_moodle_s_forms_names_the_pupil() {
        for path in [
            "_assignsubmission_file/a_1.cpp",
            "_assignsubmission_file_/a_1.cpp",
            "_assignsubmission_file_a_1.cpp",
        ] {
            assert_eq!(told(by_moodle(&parts(&format!("course/Pupil One_12{path}")))), "Pupil One||a_1.cpp");
        }
    }

    #[test]
    fn a_pattern_lets_a_name_hold_its_separator() {
        let names = parts("max-sum/сумма");
        let pattern = Pattern::new("{pupil}-{problem}.{ext}", &[&names]).unwrap();
        let read = |path| told(pattern.read(&parts(path), false));
        assert_eq!(read("day/p-1-MAX-sum.cpp"), "p-1|MAX-sum|p-1-MAX-sum.cpp");
        assert_eq!(read("p2-СУММА.py"), "p2|СУММА|p2-СУММА.py");
        assert_eq!([read("p3-other.py"), read("notes.txt")], ["p3|other|p3-other.py", "-"]);
        assert_eq!(read("p4-сумма-v2.py"), "p4|сумма|p4-сумма-v2.py");
        assert_eq!(read("p5-max-sum/main.c"), "p5|max-sum|p5-max-sum/main.c");
        assert_eq!(read("p6-сумма.py.txt"), "p6|сумма|p6-сумма.py.txt");
        let is_taken = |text, problems| Pattern::new(text, &vec![&names[..]; problems]).is_ok();
        assert!(
            is_taken("{pupil}.{ext}", 1)
                && !is_taken("{pupil}.{ext}", 2)
                && !is_taken("{pupil}{problem}{x}", 1)
        );
    }
}
