//! What a hand-in's path says: whose it is, and for which problem.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::{Regex, escape};

/// `Full Name_12345_assignsubmission_file`, perhaps with the file's own name after it.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.+?)_([0-9]+)_assignsubmission_[a-z]+(?:_(.*))?$").expect("a test uses it")
});

/// A path, read as far as the pupil.
#[derive(Debug, PartialEq)]
pub struct Owned {
    pub pupil: String,
    /// Moodle's number, which tells namesakes apart.
    pub number: Option<String>,
    /// The path among the pupil's own files.
    pub rest: Vec<String>,
    /// What a pattern took for the problem.
    pub problem: Option<String>,
}

pub fn by_moodle(parts: &[String]) -> Option<Owned> {
    let (place, groups) =
        parts.iter().enumerate().find_map(|(place, part)| Some((place, MOODLE.captures(part)?)))?;
    let own_name = groups.get(3).map(|name| name.as_str().to_owned()).filter(|name| !name.is_empty());
    let rest = own_name.into_iter().chain(parts[place + 1..].iter().cloned()).collect();
    Some(Owned { pupil: groups[1].into(), number: Some(groups[2].into()), rest, problem: None })
}

pub fn by_folder(parts: &[String], is_folder: bool) -> Option<Owned> {
    let (pupil, rest) = parts.split_first().filter(|(_, rest)| is_folder || !rest.is_empty())?;
    Some(Owned { pupil: pupil.clone(), number: None, rest: rest.into(), problem: None })
}

/// Such as `{pupil}-{problem}.{ext}`. It is matched against the end of a path.
pub struct Pattern {
    /// With the contest's own problems, so that a name may hold the separator; and then with any word in their place.
    regexes: [Regex; 2],
}

impl Pattern {
    /// `problems` are all the names of all the problems.
    pub fn new(text: &str, problems: &[&String]) -> Result<Pattern> {
        for needed in ["{pupil}", "{problem}"] {
            ensure!(
                text.matches(needed).count() == 1,
                "the pattern `{text}` must have {needed} once, as in {{pupil}}-{{problem}}.{{ext}}"
            );
        }
        let spellings = |name: &&String| name.chars().map(in_any_case).collect::<String>();
        let known = problems.iter().map(spellings).collect::<Vec<_>>().join("|");
        let regex = |problem: &str| {
            let mut pieces = text.split('{');
            let mut regex = format!("(?:^|/){}", escape(pieces.next().unwrap_or_default()));
            for piece in pieces {
                let (name, after) = piece.split_once('}').unwrap_or(("", piece));
                regex += &match name {
                    "pupil" => "(?<pupil>[^/]+)".into(),
                    "problem" => format!("(?<problem>{problem})"),
                    "ext" => "[^/.]+".into(),
                    "any" | "time" => "[^/]*?".into(),
                    _ => bail!(
                        "the pattern `{text}` has `{{{name}}}`; there are {{pupil}}, {{problem}}, {{ext}}, {{time}} and {{any}}"
                    ),
                };
                regex += &escape(after);
            }
            Ok(Regex::new(&(regex + "$"))?)
        };
        Ok(Pattern { regexes: [regex(&known)?, regex("[^/]+?")?] })
    }

    pub fn read(&self, parts: &[String]) -> Option<Owned> {
        let path = parts.join("/");
        let groups = self.regexes.iter().find_map(|regex| regex.captures(&path))?;
        let rest = vec![parts.last()?.clone()];
        Some(Owned {
            pupil: groups["pupil"].into(),
            number: None,
            rest,
            problem: Some(groups["problem"].into()),
        })
    }
}

fn in_any_case(letter: char) -> String {
    let [lower, upper] = [letter.to_string(), letter.to_uppercase().to_string()].map(|text| escape(&text));
    format!("(?:{lower}|{upper})")
}

/// The index of the problem that one of a pupil's paths is for. A folder says more than a file's own name, and a whole
/// name more than its start, as in `sum_v2.cpp` or `sum (1).cpp`.
pub fn problem_of(rest: &[String], known_as: &[&[String]]) -> Option<usize> {
    let (file, folders) = rest.split_last()?;
    let stem = file.rsplit_once('.').map_or(&file[..], |(stem, _)| stem).to_lowercase();
    let starts_with = |name: &&String| {
        let after = stem.strip_prefix(name.as_str()).and_then(|after| after.chars().next());
        after.is_some_and(|next| {
            !next.is_alphanumeric() || (next.is_numeric() && !name.ends_with(char::is_numeric))
        })
    };
    let longest_start = || {
        let starts = known_as
            .iter()
            .enumerate()
            .flat_map(|(index, names)| names.iter().filter(starts_with).map(move |name| (name.len(), index)));
        starts.max().map(|(_, index)| index)
    };
    folders
        .iter()
        .find_map(|folder| named(folder, known_as))
        .or(named(&stem, known_as))
        .or_else(longest_start)
}

pub fn named(name: &str, known_as: &[&[String]]) -> Option<usize> {
    known_as.iter().position(|names| names.contains(&name.trim().to_lowercase()))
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
        let pattern = Pattern::new("{pupil}-{problem}.{ext}", &names.iter().collect::<Vec<_>>()).unwrap();
        let read = |path| told(pattern.read(&parts(path)));
        assert_eq!(read("day/p-1-MAX-sum.cpp"), "p-1|MAX-sum|p-1-MAX-sum.cpp");
        assert_eq!(read("p2-СУММА.py"), "p2|СУММА|p2-СУММА.py");
        assert_eq!([read("p3-other.py"), read("notes.txt")], ["p3|other|p3-other.py", "-"]);
        assert!(
            Pattern::new("{pupil}.{ext}", &[]).is_err() && Pattern::new("{pupil}{problem}{x}", &[]).is_err()
        );
    }

    #[test]
    fn a_file_is_for_the_problem_that_its_folder_or_its_name_says() {
        let known_as = [parts("sum/a"), parts("sum2/b"), parts("1/c")];
        let of = |path| problem_of(&parts(path), &known_as.each_ref().map(Vec::as_slice));
        for (path, problem) in [
            ("SUM.cpp", 0),
            ("sum2.py", 1),
            ("B/a.cpp", 1),
            ("sum2_v3.c", 1),
            ("a (1).py", 0),
            ("x/a2.py", 0),
        ] {
            assert_eq!(of(path), Some(problem), "{path}");
        }
        assert_eq!([of("summer.cpp"), of("main.cpp"), of("12.py")], [None; 3]);
    }
}
