//! Reads what a statement says about judging: the limits on time and memory, and whether the problem is interactive.

use std::time::Duration;

use crate::phrases::{self, ANY_WORD, CONSTANT, FORMULA, Matches, Meaning, Slot};

/// The limits are at the top or at the bottom of a page, and a longer text is no statement.
const MOST_WORDS: usize = 20_000;
const TIME_UNITS: [(Meaning, f64); 2] = [(Meaning::Seconds, 1.0), (Meaning::Milliseconds, 0.001)];
const MEMORY_UNITS: [(Meaning, f64); 3] =
    [(Meaning::Kilobytes, 1.0 / 1024.0), (Meaning::Megabytes, 1.0), (Meaning::Gigabytes, 1024.0)];

/// These decide verdicts, so a limit counts only if the statement gives one value for it, with its unit.
#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
    pub is_interactive: bool,
}

pub fn settings(statement: &str) -> Settings {
    let words = words(statement);
    let Some(table) = phrases::table_for(&words.join(" ")) else { return Settings::default() };
    let slot = |word: &&str| {
        table.slot(word, if number(word).is_some() { &[FORMULA, CONSTANT] } else { &[ANY_WORD] })
    };
    let matches = table.matches(&words.iter().map(slot).collect::<Vec<Slot>>());
    let seconds = only_value(&words, &matches, Meaning::TimeLimit, &TIME_UNITS);
    let mebibytes = only_value(&words, &matches, Meaning::MemoryLimit, &MEMORY_UNITS);
    Settings {
        time_limit: seconds.filter(|seconds| (0.05..=600.0).contains(seconds)).map(Duration::from_secs_f64),
        memory_mib: mebibytes.filter(|size| (4.0..=65_536.0).contains(size)).map(|size| size.ceil() as u64),
        is_interactive: !matches.of(Meaning::Interactive).is_empty(),
    }
}

/// A phrase for a limit ends with a number and its unit.
fn only_value(words: &[&str], matches: &Matches, limit: Meaning, units: &[(Meaning, f64)]) -> Option<f64> {
    let mut values = Vec::new();
    for found in matches.of(limit) {
        let is_unit = |(unit, _): &&(Meaning, f64)| matches.of(*unit).iter().any(|own| own.end == found.end);
        let amount = found.places.iter().rev().find_map(|&place| number(words[place]))?;
        values.push(amount * units.iter().find(is_unit)?.1);
    }
    values.first().copied().filter(|first| values.iter().all(|value| value == first))
}

/// The runs of letters and the numbers. Signs, line ends and HTML tags are left out, since pages differ in them.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next().filter(|_| words.len() < MOST_WORDS) {
        let length_of = |is_part: fn(char) -> bool| rest.find(|other| !is_part(other)).unwrap_or(rest.len());
        let length = if first.is_alphabetic() {
            words.push(&rest[..length_of(char::is_alphabetic)]);
            length_of(char::is_alphabetic)
        } else if first.is_ascii_digit() {
            let length = length_of(|other| other.is_ascii_digit() || other == '.' || other == ',');
            words.push(rest[..length].trim_end_matches(['.', ',']));
            length
        } else {
            tag_length(rest).unwrap_or(first.len_utf8())
        };
        rest = &rest[length..];
    }
    words
}

fn tag_length(text: &str) -> Option<usize> {
    let inside = text
        .strip_prefix('<')
        .filter(|rest| rest.starts_with(|c: char| c == '/' || c.is_ascii_lowercase()))?;
    let end = inside.find(['<', '>', '\n']).filter(|&end| inside[end..].starts_with('>'))?;
    Some(end + 2)
}

/// A comma is a decimal point, unless it has three digits after it.
fn number(word: &str) -> Option<f64> {
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let has_groups = word.split(',').skip(1).all(|group| group.len() == 3);
    word.replace(',', if has_groups { "" } else { "." }).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(header: &str) -> (Option<f64>, Option<u64>) {
        let found =
            settings(&format!("{header}\nYou are given a list of the heights of all the towers in a town."));
        (found.time_limit.map(|time| time.as_secs_f64()), found.memory_mib)
    }

    #[test]
    fn limits_are_read_as_pages_show_them() {
        for (header, seconds, mebibytes) in [
            ("time limit per test\n1 second\nmemory limit per test\n256 megabytes", 1.0, 256),
            ("time limit per test2.5 seconds\nmemory limit per test512 megabytes", 2.5, 512),
            ("Time Limit: 2 sec / Memory Limit: 1024 MiB", 2.0, 1024),
            ("<b>Time limit:</b> 1.00 s <b>Memory limit:</b> 1 GB", 1.0, 1024),
            ("**Time Limit**: 1,500ms  **Memory Limit**: 65536K", 1.5, 64),
        ] {
            assert_eq!(limits(header), (Some(seconds), Some(mebibytes)), "{header}");
        }
    }

    #[test]
    fn russian_limits_are_read() {
        for header in [
            "ограничение по времени на тест\n1,5 секунды\nограничение по памяти на тест\n64 мегабайта",
            "(Время: 1.5 сек. Память: 64 Мб Сложность: 20%)",
        ] {
            let found = settings(&format!("{header}\nВ первой строке дано число. Это интерактивная задача."));
            let time_limit = Some(Duration::from_millis(1500));
            assert_eq!(found, Settings { time_limit, memory_mib: Some(64), is_interactive: true });
        }
    }

    #[test]
    fn a_limit_with_two_values_or_no_unit_is_not_taken() {
        for header in [
            "Time limit: 1 s. In Java, the time limit is 3 s.",
            "Time limit: 2",
            "The time limit is T seconds.",
        ] {
            assert_eq!(limits(header), (None, None), "{header}");
        }
    }

    #[test]
    fn only_a_plain_claim_makes_a_problem_interactive() {
        assert!(settings("This is an interactive problem. You have to guess the number.").is_interactive);
        for text in ["This is not an interactive problem.", "Anna has made an interactive map of the town."] {
            assert!(!settings(text).is_interactive, "{text}");
        }
    }
}
