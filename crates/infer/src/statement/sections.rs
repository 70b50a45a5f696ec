//! Cuts a plain statement into sentences, and tells which section each is in.

use crate::pattern::pattern;

const MOST_SENTENCES: usize = 150;
const LONGEST_SENTENCE: usize = 1500;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Input,
    Constraints,
    Legend,
}

/// The sentences of the input section come first, then the constraints, then the legend.
pub fn sentences(text: &str) -> Vec<(Section, String)> {
    let mut texts = [String::new(), String::new(), String::new()];
    let mut current = Some(Section::Legend);
    for line in text.lines() {
        let heading = pattern!(
            r"(?i)^[#=*\s-]*(?:(input)|(constraints?|limits|restrictions)|(description|problem statement|statement)|output|notes?|examples?|samples?|scoring|partial (?:scores?|points)|subtasks?|explanation|sample (?:input|output))(?: format| specification| data| section)?(?: ?\d+)?[#=*\s-]*(?::(.*))?$"
        );
        let mut line = line;
        if let Some(found) = heading.captures(line) {
            let named = [Section::Input, Section::Constraints, Section::Legend].into_iter().zip(1..);
            current = named.into_iter().find(|&(_, group)| found.get(group).is_some()).map(|pair| pair.0);
            // A second input section repeats the first, or heads a sample.
            if current == Some(Section::Input) && !texts[0].trim().is_empty() {
                current = None;
            }
            line = found.get(4).map_or("", |rest| rest.as_str());
        }
        if let Some(section) = current {
            append(&mut texts[section as usize], line.trim());
        }
    }
    if texts[0].trim().is_empty() {
        let start = pattern!(r"(?i)(the )?(first|only|single) line|the input").find(&texts[2]);
        texts[0] = texts[2].split_off(start.map_or(0, |found| found.start()));
    }
    let sections = [Section::Input, Section::Constraints, Section::Legend].into_iter().zip(&texts);
    sections.flat_map(|(section, text)| split(text).into_iter().map(move |part| (section, part))).collect()
}

/// Joins lines of wrapped prose, and keeps those of lists and format boxes apart.
fn append(text: &mut String, line: &str) {
    let bullet = pattern!(r"^[-*•] +").find(line);
    let has_words = |line: &str| pattern!(r"(?:^| )[a-z]{3,}(?:[ .,]|$)").is_match(line);
    let previous = text.rsplit('\n').next().unwrap_or("");
    let is_wrapped =
        bullet.is_none() && (51..LONGEST_SENTENCE).contains(&previous.len()) && has_words(previous);
    text.push(if is_wrapped && has_words(line) { ' ' } else { '\n' });
    text.push_str(&line[bullet.map_or(0, |found| found.end())..]);
}

fn split(text: &str) -> Vec<String> {
    let text = pattern!(r"([^.][.!?]) +([A-Z])").replace_all(text, "$1\n$2");
    let parts = text.lines().map(str::trim).filter(|part| !part.is_empty()).take(MOST_SENTENCES);
    parts.map(|part| part.chars().take(LONGEST_SENTENCE).collect()).collect()
}
