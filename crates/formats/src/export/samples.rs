//! Finds the samples in a statement's Markdown. Judges add the samples themselves, so only what explains them stays.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

const HEADINGS: [&str; 6] = ["Samples", "Sample", "Examples", "Example", "Примеры", "Пример"];
/// A paragraph of no more words is a label, such as `Input:`.
const LABEL_WORDS: usize = 2;

/// In a section of samples: the code blocks, tables and labels, and the headings under which nothing else stands.
pub fn spans(markdown: &str) -> Vec<Range<usize>> {
    let (mut spans, mut is_in_samples, mut end) = (Vec::new(), false, 0);
    let mut open_headings: Vec<(HeadingLevel, Range<usize>)> = Vec::new();
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        let Event::Start(tag) = event else { continue };
        if span.start < end {
            continue;
        }
        end = span.end;
        let block = &markdown[span.clone()];
        match tag {
            Tag::Heading { level, .. } => {
                if level <= HeadingLevel::H2 {
                    is_in_samples = HEADINGS.contains(&block.trim_start_matches('#').trim());
                    open_headings.clear();
                }
                open_headings.retain(|(open, _)| *open < level);
                open_headings.push((level, span.clone()));
            }
            Tag::CodeBlock(_) | Tag::Table(_) => {}
            _ if block.split_whitespace().count() <= LABEL_WORDS => {}
            _ => {
                spans.retain(|span| open_headings.iter().all(|(_, heading)| heading != span));
                continue;
            }
        }
        spans.extend(is_in_samples.then_some(span));
    }
    spans
}
