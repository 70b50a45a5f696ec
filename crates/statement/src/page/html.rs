//! Writes the tree as HTML. Every text of the statement is escaped here.

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pulldown_latex::config::DisplayMode;

use super::formula::mathml;
use crate::document::{Alignment, Node, Picture, Sample, Tag, Width};
use crate::statement::{Statement, picture_left_out, quoted};

/// A sample with a longer line gets the whole width of the page for its input, and then for its output.
const HALF_LINE_CHARACTERS: usize = 42;
/// A sample with more lines may be split between two sheets.
const UNSPLIT_LINES: usize = 25;

pub struct Writer<'a> {
    statement: &'a Statement<'a>,
    pub warnings: Vec<String>,
}

impl<'a> Writer<'a> {
    pub fn new(statement: &'a Statement<'a>) -> Writer<'a> {
        Writer { statement, warnings: Vec::new() }
    }

    pub fn html(&mut self, nodes: &[Node]) -> String {
        let (mut html, mut written) = (String::new(), 0);
        for (place, node) in nodes.iter().enumerate() {
            // A browser may break a line on either side of a formula, even between it and a bracket or a comma.
            let (opening, closing) = (opening_bracket(nodes, place), closing_punctuation(nodes, place));
            match node {
                Node::Formula(_) if !opening.is_empty() || !closing.is_empty() => {
                    html.truncate(html.strip_suffix(opening).map_or(html.len(), str::len));
                    html += &format!("<span class=\"whole\">{opening}{}{closing}</span>", self.node(node));
                }
                Node::Text(text) => html += &escaped(&text[written..]),
                Node::Sample(sample) => {
                    let before = match place.checked_sub(1).map(|before| &nodes[before]) {
                        Some(Node::Sample(before)) => Some(before),
                        _ => None,
                    };
                    html += &self.sample(sample, before);
                }
                _ => html += &self.node(node),
            }
            written = closing.len();
        }
        html
    }

    fn node(&mut self, node: &Node) -> String {
        match node {
            Node::Code(code) => format!("<code>{}</code>", escaped(code)),
            Node::Verbatim(text) => format!("<pre>\n{}</pre>\n", escaped(text)),
            Node::Formula(tex) => self.formula(tex, DisplayMode::Inline),
            Node::DisplayedFormula(tex) => self.formula(tex, DisplayMode::Block),
            Node::Picture(picture) => self.picture(picture).unwrap_or_else(|cause| {
                self.warnings.push(picture_left_out(&picture.reference, &cause));
                let words = [picture.description.as_str(), &quoted(&picture.reference)].join(" ");
                format!("<code class=\"missing\">{}</code>", escaped(words.trim()))
            }),
            Node::LineBreak => "<br>".into(),
            Node::Rule => "<hr>\n".into(),
            Node::Element(tag, children) => {
                let (name, attributes) = element(tag);
                let end = if tag.is_inline() { "" } else { "\n" };
                format!("<{name}{attributes}>{}</{name}>{end}", self.html(children))
            }
            Node::Text(_) | Node::Sample(_) | Node::NextSample | Node::RemainingSamples => String::new(),
        }
    }

    fn formula(&mut self, tex: &str, mode: DisplayMode) -> String {
        mathml(tex, mode).unwrap_or_else(|cause| {
            self.warnings.push(format!("the formula ${}$ is printed as plain text: {cause}", quoted(tex)));
            format!("<code>{}</code>", escaped(tex))
        })
    }

    /// A browser runs no script of an SVG that is shown by `<img>`.
    fn picture(&self, picture: &Picture) -> Result<String> {
        let files = self.statement.folder.pictures(&picture.reference)?;
        let shown = files.iter().find_map(|file| Some((media_type(&file.bytes)?, &file.bytes)));
        let (media_type, bytes) = shown
            .context("a browser cannot show it. Put a PNG or an SVG with the same name in the same folder")?;
        let style = match picture.width {
            Some(Width::ShareOfLine(share)) => format!(" style=\"width: {:.1}%\"", 100.0 * share),
            Some(Width::Points(points)) => format!(" style=\"width: {points:.1}pt\""),
            None => String::new(),
        };
        let description = escaped(&picture.description);
        Ok(format!(
            "<img alt=\"{description}\"{style} src=\"data:image/{media_type};base64,{}\">",
            STANDARD.encode(bytes)
        ))
    }

    /// A sample that follows another one of the same shape continues its table.
    fn sample(&self, sample: &Sample, before: Option<&Sample>) -> String {
        let (kind, words) = (&self.statement.problem.kind, self.statement.words());
        let heading = |name: Option<&str>, usual| format!("<th>{}</th>", escaped(name.unwrap_or(usual)));
        let input_heading = heading(kind.input_file(), words.standard_input);
        let output_heading = heading(kind.output_file(), words.standard_output);
        let is_narrow_pair = |sample: &Sample| matches!(sample, Sample::Pair { .. }) && !is_wide(sample);
        let continues = is_narrow_pair(sample) && before.is_some_and(is_narrow_pair);
        let mut rows = Vec::from_iter((!continues).then(|| format!("{input_heading}{output_heading}")));
        match sample {
            Sample::Pair { input, output } if is_wide(sample) => {
                rows = vec![input_heading, cell(input), output_heading, cell(output)];
            }
            Sample::Pair { input, output } => rows.push(cell(input) + &cell(output)),
            Sample::Dialogue(dialogue) => rows.extend(dialogue_rows(dialogue)),
        }
        let rows: String = rows.iter().map(|row| format!("<tr>{row}</tr>\n")).collect();
        let mut classes = vec!["sample"];
        if continues {
            classes.push("continued");
        }
        if matches!(sample, Sample::Dialogue(_)) {
            classes.push("dialogue");
        }
        if rows.lines().count() > UNSPLIT_LINES {
            classes.push("long");
        }
        format!("<table class=\"{}\">\n{rows}</table>\n", classes.join(" "))
    }
}

fn is_wide(sample: &Sample) -> bool {
    let Sample::Pair { input, output } = sample else { return false };
    input.lines().chain(output.lines()).any(|line| line.trim_end().chars().count() > HALF_LINE_CHARACTERS)
}

/// A browser drops the first line end in `<pre>`, so one is added to keep a text's own.
fn cell(text: &str) -> String {
    format!("<td><pre>\n{}</pre></td>", escaped(text.trim_end()))
}

/// Each turn has a row, with what the solution reads on the left. A line of `---` starts a new run.
fn dialogue_rows(dialogue: &str) -> Vec<String> {
    let lines: Vec<&str> = dialogue.trim_end().lines().collect();
    let mut rows = Vec::new();
    for turn in lines.chunk_by(|one, next| one.chars().next() == next.chars().next()) {
        let said: Vec<&str> = turn.iter().map(|line| line.strip_prefix(['<', '>']).unwrap_or(line)).collect();
        rows.push(match turn[0].chars().next() {
            Some('<') => cell(&said.join("\n")) + "<td></td>",
            Some('>') => "<td></td>".to_owned() + &cell(&said.join("\n")),
            _ => format!("<th colspan=\"2\">{}</th>", escaped(&said.join("\n"))),
        });
    }
    rows
}

fn opening_bracket(nodes: &[Node], place: usize) -> &str {
    match &nodes[..=place] {
        [.., Node::Text(before), Node::Formula(_)] => {
            &before[before.trim_end_matches(['(', '«', '“']).len()..]
        }
        _ => "",
    }
}

fn closing_punctuation(nodes: &[Node], place: usize) -> &str {
    match &nodes[place..] {
        [Node::Formula(_), Node::Text(after), ..] => {
            &after[..after.len()
                - after.trim_start_matches(['.', ',', ';', ':', ')', '?', '!', '-', '»', '”']).len()]
        }
        _ => "",
    }
}

/// The name and the attributes of a tag.
fn element(tag: &Tag) -> (&'static str, String) {
    let name = match tag {
        Tag::Title | Tag::Section => "h2",
        Tag::Subsection => "h3",
        Tag::Paragraph => "p",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Underline => "u",
        Tag::Struck => "s",
        Tag::Typewriter => "code",
        Tag::Superscript => "sup",
        Tag::Subscript => "sub",
        Tag::Link(address) if regex!("^https?://").is_match(address) => {
            return ("a", format!(" href=\"{}\"", escaped(address)));
        }
        Tag::Link(_) => "span",
        Tag::Quote => "blockquote",
        Tag::Center => "figure",
        Tag::Caption => "figcaption",
        Tag::SmallPrint => "footer",
        Tag::Aside(share) => return ("aside", format!(" style=\"width: {:.1}%\"", 100.0 * share)),
        Tag::List => "ul",
        Tag::NumberedList(first) => return ("ol", format!(" start=\"{first}\"")),
        Tag::Item => "li",
        Tag::Table => "table",
        Tag::Row => "tr",
        Tag::Cell(cell) => {
            let mut attributes = match cell.alignment {
                Alignment::Left => String::new(),
                Alignment::Center => " class=\"center\"".into(),
                Alignment::Right => " class=\"right\"".into(),
            };
            if (cell.columns, cell.rows) != (1, 1) {
                attributes += &format!(" colspan=\"{}\" rowspan=\"{}\"", cell.columns, cell.rows);
            }
            return (if cell.is_header { "th" } else { "td" }, attributes);
        }
    };
    (name, String::new())
}

/// The type is told by the content, so that only a picture can get into the page.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, ..] => Some("jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'B', b'M', ..] => Some("bmp"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        [b'%', ..] => None,
        _ => bytes.windows(4).any(|window| window == b"<svg").then_some("svg+xml"),
    }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\r', "")
}
