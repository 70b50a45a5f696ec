//! Drops what a page has around a statement: menus, buttons and the names of the input and output files.

use crate::phrases::{self, Meaning};

/// A longer line is prose.
const LONGEST_SITE_LINE: usize = 120;

pub fn without_site_text(text: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    let mut is_above_sections = true;
    for line in text.lines().map(without_button) {
        let (title, value) = line.split_once(':').unwrap_or(("", line));
        if is_above_sections && means(line, Meaning::Menu) {
            kept.clear();
        } else if means(value, Meaning::Stream) && is_heading(title) || means(line, Meaning::StreamLine) {
            continue;
        } else if means(line, Meaning::Stream)
            && let Some(last) = kept.iter().rposition(|line| !line.trim().is_empty())
            && is_heading(kept[last])
        {
            // "Input" above "standard input" opens no section.
            kept.truncate(last);
        } else {
            is_above_sections = is_above_sections && !is_heading(line);
            kept.push(line);
        }
    }
    kept.join("\n")
}

/// A site's own words may be in another language than the statement's.
fn means(line: &str, meaning: Meaning) -> bool {
    let line = line.trim();
    (1..=LONGEST_SITE_LINE).contains(&line.len())
        && phrases::tables_for(line).any(|table| table.means(line, meaning))
}

fn is_heading(line: &str) -> bool {
    means(line, Meaning::InputHeading) || means(line, Meaning::OutputHeading)
}

/// A button is copied onto the end of the heading beside it, as in "inputCopy".
fn without_button(line: &str) -> &str {
    match line.rfind(char::is_uppercase) {
        Some(start) if means(&line[start..], Meaning::Button) => &line[..start],
        _ => line,
    }
}
