//! The HTML that a statement may use. Any other tag stays text, since it may be a script or `a<b and b>a`.

use pulldown_cmark::{Event, Parser};
use regex_lite::Captures;

use super::builder::{Builder, Shape};
use crate::document::{Alignment, Cell, MAX_SPAN, Node, Picture, Tag, Width};

/// One of these is surely meant as HTML, so the user is told that it stays text.
const ACTIVE_TAGS: [&str; 14] = [
    "script", "style", "iframe", "object", "embed", "svg", "math", "form", "button", "video", "audio",
    "link", "meta", "base",
];
const POINTS_IN_PIXEL: f64 = 0.75;

pub fn add(builder: &mut Builder, html: &str, warnings: &mut Vec<String>) {
    let piece = regex!(concat!(
        r#"(?s)<!--.*?-->|(?<script>(?i:<script\b.*?</script>))"#,
        r#"|<(?<slash>/?)(?<name>[a-zA-Z][a-zA-Z0-9]*)(?<attributes>(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*)\s*/?>"#,
        r"|\$\$(?<displayed>[^$]+)\$\$|\$(?<inline>[^\s$](?:[^$\n]*[^\s$])?)\$"
    ));
    let mut done = 0;
    for found in piece.captures_iter(html) {
        let Some(whole) = found.get(0) else { continue };
        builder.add(Node::Text(unescaped(&html[done..whole.start()])));
        done = whole.end();
        if let Some(tex) = found.name("displayed") {
            builder.add(Node::DisplayedFormula(unescaped(tex.as_str())));
        } else if let Some(tex) = found.name("inline") {
            builder.add(Node::Formula(unescaped(tex.as_str())));
        } else if found.name("script").is_some() {
            warnings.push("the HTML tag <script> is printed as plain text".into());
            builder.add(Node::text(whole.as_str()));
        } else if found.name("name").is_some() {
            add_tag(builder, &found, warnings);
        }
    }
    builder.add(Node::Text(unescaped(&html[done..])));
}

fn add_tag(builder: &mut Builder, found: &Captures, warnings: &mut Vec<String>) {
    let (written, name) = (&found[0], found["name"].to_lowercase());
    let attributes = Attributes::of(&found["attributes"]);
    if ACTIVE_TAGS.contains(&name.as_str()) || attributes.0.iter().any(|(key, _)| key.starts_with("on")) {
        warnings.push(format!("the HTML tag <{name}> is printed as plain text"));
        return builder.add(Node::text(written));
    }
    match (name.as_str(), shape(&name, &attributes)) {
        ("br", _) => builder.add(Node::LineBreak),
        ("hr", _) => builder.add(Node::Rule),
        ("img", _) if attributes.get("src").is_some() => builder.add(Node::Picture(attributes.picture())),
        (_, None) => builder.add(Node::text(written)),
        (_, Some(_)) if &found["slash"] == "/" => builder.close_html(&name),
        (_, Some(shape)) => builder.open_html(&name, written, shape),
    }
}

fn shape(name: &str, attributes: &Attributes) -> Option<Shape> {
    Some(Shape::Element(match name {
        "p" | "div" if attributes.alignment() == Alignment::Center => Tag::Center,
        "p" | "div" | "section" | "article" | "main" => return Some(Shape::Block),
        "span" | "font" | "small" | "big" | "thead" | "tbody" | "tfoot" | "nobr" => {
            return Some(Shape::Inline);
        }
        "pre" => return Some(Shape::Verbatim),
        "h1" => Tag::Title,
        "h2" => Tag::Section,
        "h3" | "h4" | "h5" | "h6" => Tag::Subsection,
        "i" | "em" | "var" => Tag::Emphasis,
        "b" | "strong" => Tag::Strong,
        "u" | "ins" => Tag::Underline,
        "s" | "del" | "strike" => Tag::Struck,
        "code" | "tt" | "kbd" | "samp" => Tag::Typewriter,
        "sup" => Tag::Superscript,
        "sub" => Tag::Subscript,
        "a" => Tag::Link(attributes.get("href").unwrap_or_default().into()),
        "blockquote" => Tag::Quote,
        "center" | "figure" => Tag::Center,
        "caption" | "figcaption" => Tag::Caption,
        "ul" => Tag::List,
        "ol" => Tag::NumberedList(attributes.get("start").and_then(|start| start.parse().ok()).unwrap_or(1)),
        "li" => Tag::Item,
        "table" => Tag::Table,
        "tr" => Tag::Row,
        "td" | "th" => Tag::Cell(Cell {
            is_header: name == "th",
            alignment: attributes.alignment(),
            columns: attributes.span("colspan"),
            rows: attributes.span("rowspan"),
        }),
        _ => return None,
    }))
}

struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(written: &str) -> Attributes {
        let pairs = regex!(r#"([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)"#).captures_iter(written);
        Attributes(
            pairs
                .map(|pair| (pair[1].to_lowercase(), unescaped(pair[2].trim_matches(['"', '\'']))))
                .collect(),
        )
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn span(&self, name: &str) -> usize {
        self.get(name).and_then(|span| span.parse().ok()).unwrap_or(1).clamp(1, MAX_SPAN)
    }

    fn alignment(&self) -> Alignment {
        match self.get("align") {
            Some("center") => Alignment::Center,
            Some("right") => Alignment::Right,
            _ => Alignment::Left,
        }
    }

    fn picture(&self) -> Picture {
        let width = self.get("width").unwrap_or_default();
        let number = width.trim_end_matches(['%', 'p', 'x']).parse::<u16>().ok().map(f64::from);
        Picture {
            reference: self.get("src").unwrap_or_default().into(),
            description: self.get("alt").unwrap_or_default().into(),
            width: number.map(|number| {
                if width.ends_with('%') {
                    Width::ShareOfLine(number / 100.0)
                } else {
                    Width::Points(number * POINTS_IN_PIXEL)
                }
            }),
        }
    }
}

/// The parser of Markdown knows all of HTML's names for characters, such as `&le;`.
fn unescaped(text: &str) -> String {
    let character = |entity: &Captures| {
        let texts = Parser::new(&entity[0]).filter_map(|event| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        texts.collect::<String>()
    };
    regex!(r"&#?\w+;").replace_all(text, character).into()
}
