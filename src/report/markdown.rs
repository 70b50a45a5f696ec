//! Markdown for a terminal of 80 columns. It stays readable with its styles stripped.

use std::mem::take;

use anstyle::{AnsiColor, Style};
use olymp_base::text::{aligned_columns, printable, wrapping};
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

use super::style::BOLD;

const WIDTH: usize = 80;
const CODE: Style = AnsiColor::Cyan.on_default();
const ITALIC: Style = Style::new().italic();
/// This stands for a space at which a line must not break.
const GLUE: &str = "\u{a0}";

pub fn render(markdown: &str) -> String {
    let mut page = Page::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => page.open(tag),
            Event::End(tag) => page.close(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                page.pending += &printable(&text)
            }
            Event::Code(code) => {
                page.pending += &format!("{CODE}{}{CODE:#}", printable(&code).replace(' ', GLUE))
            }
            Event::SoftBreak | Event::HardBreak => page.pending.push(' '),
            _ => {}
        }
    }
    page.done.trim_end().replace(GLUE, " ") + "\n"
}

#[derive(Default)]
struct Page {
    done: String,
    /// This is the text of the current block or cell.
    pending: String,
    /// This has an item for each open list: its next number, if the list is numbered.
    lists: Vec<Option<u64>>,
    alignments: Vec<Alignment>,
    rows: Vec<Vec<String>>,
}

impl Page {
    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.pending += &BOLD.to_string(),
            Tag::Emphasis => self.pending += &ITALIC.to_string(),
            Tag::List(first_number) => {
                self.end_item();
                self.lists.push(first_number);
            }
            Tag::Table(alignments) => self.alignments = alignments,
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        let block = match tag {
            TagEnd::Strong | TagEnd::Emphasis => return self.pending += &anstyle::Reset.to_string(),
            TagEnd::TableCell => return self.end_cell(),
            TagEnd::Item => return self.end_item(),
            TagEnd::Heading(level) => heading(&take(&mut self.pending), level),
            TagEnd::Paragraph if !self.lists.is_empty() => return self.pending.push(' '),
            TagEnd::Paragraph | TagEnd::HtmlBlock => fill("", &take(&mut self.pending)),
            TagEnd::CodeBlock => take(&mut self.pending).lines().map(code_line).collect(),
            TagEnd::List(_) => {
                self.lists.pop();
                if !self.lists.is_empty() {
                    return;
                }
                String::new()
            }
            TagEnd::Table => aligned_columns(&take(&mut self.rows), |column| {
                self.alignments.get(column) == Some(&Alignment::Right)
            }),
            _ => return,
        };
        self.done.extend([&block, "\n"]);
    }

    fn end_cell(&mut self) {
        let style = if self.rows.len() == 1 { BOLD } else { Style::new() };
        if let Some(row) = self.rows.last_mut() {
            row.push(format!("{style}{}{style:#}", take(&mut self.pending)));
        }
    }

    fn end_item(&mut self) {
        let indent = "  ".repeat(self.lists.len().saturating_sub(1));
        let Some(next_number) = self.lists.last_mut() else { return };
        if self.pending.is_empty() {
            return;
        }
        let marker = next_number.map_or(format!("{indent}- "), |number| format!("{indent}{number}. "));
        *next_number = next_number.map(|number| number + 1);
        self.done += &fill(&marker, &take(&mut self.pending));
    }
}

fn heading(title: &str, level: HeadingLevel) -> String {
    let underline = match level {
        HeadingLevel::H1 => "=".repeat(display_width(title)) + "\n",
        HeadingLevel::H2 => "-".repeat(display_width(title)) + "\n",
        _ => String::new(),
    };
    format!("{BOLD}{title}{BOLD:#}\n{underline}")
}

fn code_line(line: &str) -> String {
    if line.is_empty() { "\n".into() } else { format!("    {CODE}{line}{CODE:#}\n") }
}

/// Wraps styled text under a hanging `marker`. An operator keeps both its operands on its line.
fn fill(marker: &str, text: &str) -> String {
    let glue = |text: String, sign| text.replace(&format!(" {sign} "), &format!("{GLUE}{sign}{GLUE}"));
    let text = "+−·=≠≤…".chars().fold(text.to_owned(), glue);
    let indent = " ".repeat(marker.len());
    textwrap::fill(text.trim_end(), wrapping(WIDTH).initial_indent(marker).subsequent_indent(&indent)) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(markdown: &str) -> String {
        anstream::adapter::strip_str(&render(markdown)).to_string()
    }

    #[test]
    fn blocks_keep_their_shape_without_styles() {
        let markdown = "# Да\n\n2. *a*\n3. `b`\n\n| n | name |\n|--:|---|\n| 10 | x |\n\n```\n1\n\n2\n```\n";
        assert_eq!(plain(markdown), "Да\n==\n\n2. a\n3. b\n\n n  name\n10  x\n\n    1\n\n    2\n");
    }

    #[test]
    fn a_user_s_lists_and_markup_lose_nothing_and_steer_no_terminal() {
        assert_eq!(plain("- a\n\n  b\n  - c\n\n- d <e> &#27;[2J"), "- a b\n  - c\n- d <e> \\x1b[2J\n");
    }

    #[test]
    fn styles_take_no_room_and_formulas_stay_whole() {
        let word = "ж".repeat(76);
        assert_eq!(plain(&format!("- **{word}** x y")), format!("- {word} x\n  y\n"));
        assert_eq!(plain(&format!("{word} B − 1")), format!("{word}\nB − 1\n"));
    }
}
