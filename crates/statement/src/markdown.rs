//! Reads Markdown, with the harmless HTML that people put in it.

mod builder;
mod html;

use builder::Builder;
use pulldown_cmark::{self as cmark, Event, HeadingLevel, Options, Parser, TagEnd};
use regex_lite::Captures;

use crate::document::{Alignment, Cell, Node, Tag};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);

pub fn read(markdown: &str, warnings: &mut Vec<String>) -> Vec<Node> {
    let markdown = with_usual_dollars(markdown);
    let (mut builder, mut table, mut html_block) = (Builder::default(), Table::default(), String::new());
    for event in Parser::new_ext(&markdown, OPTIONS) {
        match event {
            Event::Start(cmark::Tag::HtmlBlock) => {}
            Event::Html(line) => html_block += &line,
            Event::End(TagEnd::HtmlBlock) => {
                html::add(&mut builder, &std::mem::take(&mut html_block), warnings)
            }
            Event::InlineHtml(tag) => html::add(&mut builder, &tag, warnings),
            Event::Start(tag) => open(&mut builder, tag, &mut table),
            Event::End(_) => builder.close_markdown(),
            Event::Text(text) => builder.add(Node::text(&text)),
            Event::Code(code) => builder.add(Node::Code(code.into_string())),
            Event::InlineMath(tex) => builder.add(Node::Formula(tex.into_string())),
            Event::DisplayMath(tex) => builder.add(Node::DisplayedFormula(tex.into_string())),
            Event::FootnoteReference(label) => builder.add(Node::of_text(Tag::Superscript, &label)),
            Event::SoftBreak => builder.add(Node::text("\n")),
            Event::HardBreak => builder.add(Node::LineBreak),
            Event::Rule => builder.add(Node::Rule),
            Event::TaskListMarker(_) => {}
        }
    }
    builder.finish()
}

/// Reads a whole page of HTML.
pub fn read_html(page: &str, warnings: &mut Vec<String>) -> Vec<Node> {
    let frame =
        regex!(r"(?is)<head\b.*?</head>|<style\b.*?</style>|<!doctype[^>]*>|</?(html|body|meta)\b[^>]*>");
    let mut builder = Builder::default();
    html::add(&mut builder, &with_usual_dollars(&frame.replace_all(page, "")), warnings);
    builder.finish()
}

/// The place in the table that is being read.
#[derive(Default)]
struct Table {
    alignments: Vec<cmark::Alignment>,
    column: usize,
    is_in_header: bool,
}

fn open(builder: &mut Builder, tag: cmark::Tag, table: &mut Table) {
    let tag = match tag {
        cmark::Tag::CodeBlock(_) => return builder.open_code(),
        cmark::Tag::Image { dest_url, .. } => return builder.open_picture(&dest_url),
        cmark::Tag::FootnoteDefinition(label) => {
            builder.open_markdown(Tag::Quote);
            return builder.add(Node::of_text(Tag::Superscript, &label));
        }
        cmark::Tag::Heading { level: HeadingLevel::H1, .. } => Tag::Title,
        cmark::Tag::Heading { level: HeadingLevel::H2, .. } => Tag::Section,
        cmark::Tag::Heading { .. } => Tag::Subsection,
        cmark::Tag::BlockQuote(_) => Tag::Quote,
        cmark::Tag::List(None) => Tag::List,
        cmark::Tag::List(Some(first)) => Tag::NumberedList(first),
        cmark::Tag::Item => Tag::Item,
        cmark::Tag::Emphasis => Tag::Emphasis,
        cmark::Tag::Strong => Tag::Strong,
        cmark::Tag::Strikethrough => Tag::Struck,
        cmark::Tag::Link { dest_url, .. } => Tag::Link(dest_url.into_string()),
        cmark::Tag::Table(alignments) => {
            table.alignments = alignments;
            Tag::Table
        }
        cmark::Tag::TableHead | cmark::Tag::TableRow => {
            (table.column, table.is_in_header) = (0, tag == cmark::Tag::TableHead);
            Tag::Row
        }
        cmark::Tag::TableCell => {
            let alignment = match table.alignments.get(table.column) {
                Some(cmark::Alignment::Right) => Alignment::Right,
                Some(cmark::Alignment::Center) => Alignment::Center,
                _ => Alignment::Left,
            };
            table.column += 1;
            Tag::Cell(Cell { is_header: table.is_in_header, ..Cell::aligned(alignment) })
        }
        _ => Tag::Paragraph,
    };
    builder.open_markdown(tag);
}

/// The parser knows only `$x$` and `$$x$$`. People also write `$ x $`, `\(x\)`, `\[x\]` and Codeforces's `$$$x$$$`.
fn with_usual_dollars(markdown: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (event, span) in Parser::new(markdown).into_offset_iter() {
        if matches!(event, Event::Code(_) | Event::Start(cmark::Tag::CodeBlock(_))) && span.start >= done {
            result += &respell_formulas(&markdown[done..span.start]);
            result += &markdown[span.clone()];
            done = span.end;
        }
    }
    result + &respell_formulas(&markdown[done..])
}

fn respell_formulas(text: &str) -> String {
    // The alternatives with no name stay as they are: a price before a word, `$$x$$`, and an escaped character.
    let formula = regex!(concat!(
        r"\$\d+[.,;]? +[a-zа-я]{2}|\${6}(?<wide>[^$]+)\${6}|\${3}(?<tripled>[^$]+)\${3}|\$\$[^$]+\$\$",
        r"|\$(?<single>(?:[^${}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\}|\\[{}])+)\$",
        r"|\\\((?<round>[^$]+?)\\\)|\\\[(?<square>[^$]+?)\\\]|\\."
    ));
    let respell = |found: &Captures| {
        // Without a sign of TeX, these may be dollars in the text, or escaped brackets.
        let surely = |name| found.name(name).filter(|tex| regex!(r"[\\^_=]|^ +\w +$").is_match(tex.as_str()));
        if let Some(tex) = found.name("tripled").or(found.name("round")).or(surely("single")) {
            format!("${}$", tex.as_str().trim())
        } else if let Some(tex) = found.name("wide").or(surely("square")) {
            format!("$${}$$", tex.as_str().trim())
        } else {
            found[0].to_owned()
        }
    };
    formula.replace_all(text, respell).into()
}
