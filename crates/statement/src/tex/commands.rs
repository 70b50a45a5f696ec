//! What the commands and environments of LaTeX, Kattis's `problemset.cls` and Polygon's `olymp.sty` stand for.

use crate::document::{Tag, Width};
use crate::words::Words;

/// The element that a command makes of its argument.
pub fn element(name: &str) -> Option<Tag> {
    Some(match name {
        "problemname" | "title" => Tag::Title,
        "section" => Tag::Section,
        "subsection" | "subsubsection" | "paragraph" => Tag::Subsection,
        "textbf" => Tag::Strong,
        "emph" | "textit" | "textsl" => Tag::Emphasis,
        "underline" | "uline" => Tag::Underline,
        "sout" => Tag::Struck,
        "texttt" | "t" => Tag::Typewriter,
        "textsuperscript" => Tag::Superscript,
        "textsubscript" => Tag::Subscript,
        "centerline" => Tag::Center,
        _ => return None,
    })
}

/// The element that a command makes of the rest of its group.
pub fn declaration(name: &str) -> Option<Tag> {
    Some(match name {
        "bf" | "bfseries" => Tag::Strong,
        "it" | "em" | "sl" | "itshape" | "slshape" => Tag::Emphasis,
        "tt" | "ttfamily" => Tag::Typewriter,
        _ => return None,
    })
}

/// The heading that one of Polygon's commands, or one of Kattis's environments, prints.
pub fn heading(name: &str, words: &Words) -> Option<&'static str> {
    match name {
        "Input" => Some(words.input),
        "Output" => Some(words.output),
        "Example" => Some(words.example),
        "Examples" => Some(words.examples),
        "Explanation" => Some(words.note),
        "Explanations" => Some(words.notes),
        "Subtasks" => Some(words.subtasks),
        _ => {
            words.polygon_sections().iter().find(|(command, _)| *command == name).map(|(_, heading)| *heading)
        }
    }
}

/// For an environment that only changes the layout of its body, the number of its arguments.
pub fn plain_environment(name: &str) -> Option<usize> {
    Some(match name {
        "document" | "example" | "examplewide" | "flushleft" | "flushright" | "samepage" | "small"
        | "footnotesize" | "large" | "Large" => 0,
        "minipage" | "subfigure" | "multicols" | "tutorial" => 1,
        _ => return None,
    })
}

/// The width in the options of `\includegraphics`.
pub fn picture_width(options: &str) -> Option<Width> {
    width(&regex!(r"(?:^|[\s,])width\s*=([^,]*)").captures(options)?[1])
}

pub fn width(length: &str) -> Option<Width> {
    let found = regex!(r"^\s*([\d.]{0,9})\s*\\?([a-z]*)").captures(length)?;
    let number: f64 = if found[1].is_empty() { 1.0 } else { found[1].parse().ok()? };
    let points = match &found[2] {
        "textwidth" | "linewidth" | "columnwidth" | "hsize" => return Some(Width::ShareOfLine(number)),
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 7.2 / 2.54,
        "em" => 11.0,
        "pt" | "bp" | "px" => 1.0,
        _ => return None,
    };
    Some(Width::Points(number * points))
}
