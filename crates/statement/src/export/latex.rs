//! Writes the tree as the LaTeX of a Kattis package.

use std::collections::HashMap;

use crate::document::{Alignment, Cell, Node, Picture, Sample, Tag, plain_text};
use crate::statement::quoted;
use crate::words::Words;

/// A column with a longer text breaks its lines, or the table would leave the page.
const UNBROKEN_CHARACTERS: usize = 45;

pub struct Writer<'a> {
    /// The path in the package of each picture that LaTeX can show.
    pub pictures: &'a HashMap<String, String>,
    pub words: &'a Words,
}

impl Writer<'_> {
    pub fn latex(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    fn node(&self, node: &Node) -> String {
        match node {
            Node::Text(text) => escaped(text),
            Node::Code(code) => format!("\\texttt{{{}}}", escaped(code)),
            Node::Verbatim(text) => verbatim(text),
            Node::Formula(tex) => format!("${tex}$"),
            Node::DisplayedFormula(tex) => format!("\\[{tex}\\]"),
            Node::Picture(picture) => {
                let size = r"width=0.7\textwidth,height=0.3\textheight,keepaspectratio";
                match self.pictures.get(&picture.reference) {
                    Some(path) => {
                        format!("\\begin{{center}}\n\\includegraphics[{size}]{{{path}}}\n\\end{{center}}\n")
                    }
                    None => name_of(picture),
                }
            }
            Node::LineBreak => "\\newline\n".into(),
            Node::Sample(sample) => self.sample(sample),
            Node::Rule | Node::NextSample | Node::RemainingSamples => String::new(),
            Node::Element(Tag::Table, rows) => self.table(rows),
            Node::Element(tag, children) => self.element(tag, children),
        }
    }

    fn element(&self, tag: &Tag, children: &[Node]) -> String {
        let content = self.latex(children);
        let command = |name: &str| format!("\\{name}{{{content}}}");
        let environment =
            |name: &str| format!("\\begin{{{name}}}\n{}\n\\end{{{name}}}\n\n", content.trim_end());
        match tag {
            Tag::Title => command("problemname") + "\n\n",
            Tag::Section => command("section*") + "\n\n",
            Tag::Subsection => command("subsection*") + "\n\n",
            Tag::Paragraph | Tag::Caption | Tag::SmallPrint | Tag::Aside(_) => content + "\n\n",
            Tag::Emphasis => command("emph"),
            Tag::Strong => command("textbf"),
            Tag::Underline => command("underline"),
            Tag::Struck => command("sout"),
            Tag::Typewriter => command("texttt"),
            Tag::Superscript => command("textsuperscript"),
            Tag::Subscript => command("textsubscript"),
            Tag::Link(address) if address.contains("://") && *address != plain_text(children) => {
                format!("{content} (\\texttt{{{}}})", escaped(address))
            }
            Tag::Quote => environment("quote"),
            Tag::Center => environment("center"),
            Tag::List => environment("itemize"),
            Tag::NumberedList(_) => environment("enumerate"),
            // A bracket would be read as the item's label.
            Tag::Item if content.starts_with('[') => format!("\\item {{}}{content}\n"),
            Tag::Item => format!("\\item {content}\n"),
            Tag::Link(_) | Tag::Table | Tag::Row | Tag::Cell(_) => content,
        }
    }

    /// A sample that the judge does not add itself.
    pub fn sample(&self, sample: &Sample) -> String {
        match sample {
            Sample::Pair { input, output } => format!(
                "\\texttt{{{}}}\n{}\\texttt{{{}}}\n{}",
                self.words.standard_input,
                verbatim(input),
                self.words.standard_output,
                verbatim(output)
            ),
            Sample::Dialogue(dialogue) => verbatim(dialogue),
        }
    }

    fn table(&self, rows: &[Node]) -> String {
        let (mut lines, mut columns) = (String::new(), Vec::<Column>::new());
        for (number, row) in rows.iter().enumerate() {
            let (mut cells, mut place) = (Vec::new(), 0);
            for node in row.children() {
                let Node::Element(Tag::Cell(cell), content) = node else { continue };
                // A cell that reaches down from above leaves an empty one here.
                while columns.get(place).is_some_and(|column| column.free_from > number) {
                    cells.push(String::new());
                    place += 1;
                }
                while columns.len() < place + cell.columns {
                    columns.push(Column { alignment: cell.alignment, breaks_lines: false, free_from: 0 });
                }
                let text = plain_text(content);
                for column in &mut columns[place..place + cell.columns] {
                    column.free_from = number + cell.rows;
                    column.breaks_lines |= text.contains('\n') || text.chars().count() > UNBROKEN_CHARACTERS;
                }
                cells.push(self.cell(cell, content));
                place += cell.columns;
            }
            lines += &format!("{} \\\\ \\hline\n", cells.join(" & "));
        }
        let breaking = columns.iter().filter(|column| column.breaks_lines).count();
        let letter = |column: &Column| match column.alignment {
            _ if column.breaks_lines => format!("p{{{:.2}\\textwidth}}|", 0.55 / breaking as f64),
            Alignment::Left => "l|".into(),
            Alignment::Center => "c|".into(),
            Alignment::Right => "r|".into(),
        };
        let letters: String = columns.iter().map(letter).collect();
        format!(
            "\\begin{{center}}\n\\begin{{tabular}}{{|{letters}}}\n\\hline\n{lines}\\end{{tabular}}\n\\end{{center}}\n\n"
        )
    }

    fn cell(&self, cell: &Cell, content: &[Node]) -> String {
        let mut latex = String::new();
        for node in content {
            latex += &match node {
                // A cell has no room for an environment.
                Node::Picture(picture) => match self.pictures.get(&picture.reference) {
                    Some(path) => format!("\\includegraphics[width=0.2\\textwidth]{{{path}}}"),
                    None => name_of(picture),
                },
                Node::Verbatim(text) => {
                    format!("\\texttt{{{}}}", escaped(text.trim_end()).replace('\n', "\\newline "))
                }
                other => self.node(other),
            };
        }
        let latex = latex.trim_end();
        if cell.columns > 1 {
            format!("\\multicolumn{{{}}}{{|c|}}{{{latex}}}", cell.columns)
        } else {
            latex.into()
        }
    }
}

struct Column {
    alignment: Alignment,
    breaks_lines: bool,
    /// This is the first row that no cell from above reaches into.
    free_from: usize,
}

/// The words that stand in for a picture which LaTeX cannot show.
fn name_of(picture: &Picture) -> String {
    format!("\\texttt{{{}}}", escaped(&quoted(&picture.reference)))
}

fn verbatim(text: &str) -> String {
    // The text must not end the environment, after which LaTeX would run it.
    let text = text.trim_end_matches('\n').replace("\\end{verbatim}", "\\end {verbatim}");
    format!("\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n\n")
}

pub fn escaped(text: &str) -> String {
    let (mut latex, mut is_at_word_start) = (String::new(), true);
    for character in text.chars() {
        match character {
            '"' => latex += if is_at_word_start { "``" } else { "''" },
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '\u{a0}' | '\u{202f}' => latex.push('~'),
            _ => latex.push(character),
        }
        is_at_word_start = character.is_whitespace() || character == '(';
    }
    latex
}
