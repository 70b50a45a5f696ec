//! Reads what stands between `\begin` and `\end`.

use super::{Reader, USUAL_SHARE};
use crate::document::{Node, Tag, Width, paragraphs};
use crate::tex::scanner::{Scanner, split};
use crate::tex::{commands, tables};

impl Reader<'_> {
    pub(super) fn environment(&mut self, name: &str, outer: &mut Scanner) -> Vec<Node> {
        let body = outer.until(&format!("\\end{{{name}}}"));
        let mut scanner = Scanner::new(&body);
        let node = match name.trim_end_matches('*') {
            "comment" => return Vec::new(),
            "math" => Node::Formula(self.macros.expanded(&body)),
            "equation" | "displaymath" => Node::DisplayedFormula(self.macros.expanded(&body)),
            "align" | "eqnarray" | "gather" | "multline" => {
                let rows = self.macros.expanded(&body);
                let inner = if rows.contains('&') { "aligned" } else { "gathered" };
                Node::DisplayedFormula(format!("\\begin{{{inner}}}{rows}\\end{{{inner}}}"))
            }
            "problem" => {
                let title = self.element(Tag::Title, &scanner.argument());
                // The page takes the files and the limits from the package.
                scanner.skip_arguments(4);
                return [vec![title], self.read(&scanner.rest())].concat();
            }
            "center" => self.element(Tag::Center, &body),
            "figure" | "table" => {
                scanner.option();
                self.element(Tag::Center, &scanner.rest())
            }
            "wrapfigure" => {
                scanner.skip_arguments(1);
                let share = match commands::width(&scanner.argument()) {
                    Some(Width::ShareOfLine(share)) => share,
                    _ => USUAL_SHARE,
                };
                self.element(Tag::Aside(share), &scanner.rest())
            }
            "quote" | "quotation" | "verse" => self.element(Tag::Quote, &body),
            "itemize" | "description" | "shortitems" | "compactitem" => self.list(Tag::List, &mut scanner),
            "enumerate" | "shortnums" | "compactenum" => self.list(Tag::NumberedList(1), &mut scanner),
            "tabular" | "longtable" | "tabularx" => {
                scanner.skip_arguments(usize::from(name == "tabularx" || name == "tabular*"));
                self.table(&mut scanner)
            }
            "tikzpicture" | "picture" | "asy" => {
                self.warnings.push(format!(
                    "the drawing in `{name}` is printed as plain text. Save it as a PNG or an SVG"
                ));
                Node::Verbatim(body)
            }
            _ => return self.other_environment(name, &mut scanner),
        };
        vec![node]
    }

    fn other_environment(&mut self, name: &str, scanner: &mut Scanner) -> Vec<Node> {
        let mut nodes = Vec::new();
        if let Some(heading) = commands::heading(name, self.words) {
            nodes.push(Node::of_text(Tag::Section, heading));
        } else if let Some(count) = commands::plain_environment(name) {
            scanner.skip_arguments(count);
        } else {
            self.warnings.push(format!("the environment `{name}` is printed as plain text"));
        }
        nodes.extend(paragraphs(self.read(&scanner.rest())));
        nodes
    }

    fn list(&mut self, tag: Tag, scanner: &mut Scanner) -> Node {
        // Only settings can stand before the first item.
        let before = scanner.until(r"\item");
        let mut items = Vec::new();
        let body = if scanner.peek().is_some() { scanner.rest() } else { before };
        for item in split(&body, r"\item") {
            let mut item = Scanner::new(&item);
            let label = item.option().map_or(String::new(), |label| format!("\\textbf{{{label}}} "));
            items.push(self.element(Tag::Item, &(label + &item.rest())));
        }
        Node::Element(tag, items)
    }

    fn table(&mut self, scanner: &mut Scanner) -> Node {
        scanner.option();
        let mut rows = Vec::new();
        for row in tables::rows(&scanner.argument(), &self.macros.expanded(&scanner.rest())) {
            let cells = row.into_iter().map(|(cell, latex)| self.element(Tag::Cell(cell), &latex));
            rows.push(Node::Element(Tag::Row, cells.collect()));
        }
        Node::Element(Tag::Table, rows)
    }
}
