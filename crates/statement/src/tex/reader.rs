//! Turns LaTeX into the tree.

mod environments;

use std::collections::HashMap;

use super::macros::Macros;
use super::scanner::{Scanner, example_text};
use super::{commands, symbols};
use crate::document::{MAX_DEPTH, Node, Picture, Sample, Tag, Width, paragraphs, push, trimmed};
use crate::words::Words;

/// Longer spellings come first.
const LIGATURES: [(&str, &str); 9] = [
    ("\"---", "—"),
    ("---", "—"),
    ("--", "–"),
    ("``", "“"),
    ("''", "”"),
    ("`", "‘"),
    ("'", "’"),
    ("<<", "«"),
    (">>", "»"),
];
/// An illustration takes this share of the line unless it names its own.
const USUAL_SHARE: f64 = 0.35;

pub struct Reader<'a> {
    pub title: &'a str,
    pub words: &'static Words,
    pub macros: Macros,
    /// The number of the figure that each label names.
    pub labels: HashMap<String, usize>,
    pub figures: usize,
    pub depth: usize,
    /// Typewriter text has no ligatures.
    pub is_in_typewriter: bool,
    pub warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(title: &'a str, words: &'static Words) -> Reader<'a> {
        Reader {
            title,
            words,
            macros: Macros::default(),
            labels: HashMap::new(),
            figures: 0,
            depth: 0,
            is_in_typewriter: false,
            warnings: Vec::new(),
        }
    }

    pub fn read(&mut self, latex: &str) -> Vec<Node> {
        if self.depth >= MAX_DEPTH {
            self.warnings.push(format!(
                "LaTeX that is nested more than {MAX_DEPTH} levels deep is printed as plain text"
            ));
            return vec![Node::text(latex)];
        }
        self.depth += 1;
        let (mut scanner, mut nodes) = (Scanner::new(latex), Vec::new());
        while scanner.peek().is_some() {
            for node in self.next(&mut scanner) {
                push(&mut nodes, node);
            }
        }
        self.depth -= 1;
        nodes
    }

    fn next(&mut self, scanner: &mut Scanner) -> Vec<Node> {
        for (spelling, character) in LIGATURES {
            if !self.is_in_typewriter && scanner.skip(spelling) {
                return vec![Node::text(character)];
            }
        }
        let node = match scanner.take() {
            Some('\\') => return self.command(&scanner.command_name(), scanner),
            Some('{') => return self.read(&scanner.until("}")),
            Some('}') | None => return Vec::new(),
            Some('$') if scanner.skip("$") => {
                Node::DisplayedFormula(self.macros.expanded(&scanner.until("$$")))
            }
            Some('$') => Node::Formula(self.macros.expanded(&scanner.until("$"))),
            Some('~') => Node::text("\u{a0}"),
            Some('\n') if scanner.take_while(|next| next.is_ascii_whitespace()).contains('\n') => {
                Node::paragraph_break()
            }
            Some(other) => Node::Text(other.into()),
        };
        vec![node]
    }

    fn element(&mut self, tag: Tag, latex: &str) -> Node {
        let was_in_typewriter = self.is_in_typewriter;
        self.is_in_typewriter |= tag == Tag::Typewriter;
        let mut children = self.read(latex);
        self.is_in_typewriter = was_in_typewriter;
        if !tag.is_inline() {
            children = trimmed(children);
        }
        if children.contains(&Node::paragraph_break()) {
            children = paragraphs(children);
        }
        Node::Element(tag, children)
    }

    fn command(&mut self, name: &str, scanner: &mut Scanner) -> Vec<Node> {
        if self.macros.define(name, scanner) || self.macros.expand(name, scanner) {
            return Vec::new();
        }
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            scanner.skip("*");
        }
        if let Some(tag) = commands::element(name) {
            scanner.option();
            return vec![self.element(tag, &scanner.argument())];
        }
        if let Some(tag) = commands::declaration(name) {
            scanner.skip_spaces();
            return vec![self.element(tag, &scanner.rest())];
        }
        if let Some(heading) = commands::heading(name, self.words) {
            return vec![Node::of_text(Tag::Section, heading)];
        }
        if let Some(symbol) = symbols::symbol(name) {
            if symbol.chars().all(char::is_alphabetic) {
                scanner.skip_spaces();
            }
            return vec![Node::text(symbol)];
        }
        if let Some(mark) = symbols::accent(name) {
            let letter = self.read(&scanner.argument());
            let mark = if letter.is_empty() { name.into() } else { mark.to_string() };
            return [letter, vec![Node::Text(mark)]].concat();
        }
        if let Some(count) = symbols::layout_arguments(name) {
            scanner.skip_arguments(count);
            return Vec::new();
        }
        if let Some(count) = symbols::box_arguments(name) {
            scanner.skip_arguments(count);
            while scanner.option().is_some() {}
            return self.read(&scanner.argument());
        }
        self.special_command(name, scanner)
    }

    fn special_command(&mut self, name: &str, scanner: &mut Scanner) -> Vec<Node> {
        let node = match name {
            "begin" => return self.environment(&scanner.argument(), scanner),
            "\\" | "newline" | "linebreak" => {
                scanner.option();
                Node::LineBreak
            }
            "par" => Node::paragraph_break(),
            "hrule" => Node::Rule,
            "(" => Node::Formula(self.macros.expanded(&scanner.until(r"\)"))),
            "[" => Node::DisplayedFormula(self.macros.expanded(&scanner.until(r"\]"))),
            "ensuremath" => Node::Formula(self.macros.expanded(&scanner.argument())),
            "verb" => Node::Code(example_text(&scanner.argument())),
            "verbatim" => Node::Verbatim(format!(
                "{}\n",
                example_text(&scanner.argument()).trim_matches('\n').trim_end()
            )),
            "url" => {
                let address = scanner.argument();
                Node::Element(Tag::Link(address.clone()), vec![Node::Code(address)])
            }
            "href" => self.element(Tag::Link(scanner.argument()), &scanner.argument()),
            "footnote" => return self.read(&format!(" ({})", scanner.argument().trim())),
            "epigraph" => {
                self.element(Tag::Quote, &format!("{}\n\n{}", scanner.argument(), scanner.argument()))
            }
            "problemyamlname" => Node::text(self.title),
            "nextsample" => Node::NextSample,
            "remainingsamples" => Node::RemainingSamples,
            "exmp" => {
                let (input, output) = (example_text(&scanner.argument()), example_text(&scanner.argument()));
                Node::Sample(Sample::Pair { input, output })
            }
            "includegraphics" => {
                let width = scanner.option().and_then(|options| commands::picture_width(&options));
                self.picture(&scanner.argument(), width)
            }
            "illustration" => {
                let share = scanner.argument().trim().parse().unwrap_or(USUAL_SHARE);
                let picture = self.picture(&scanner.argument(), Some(Width::ShareOfLine(1.0)));
                Node::Element(
                    Tag::Aside(share),
                    vec![picture, self.element(Tag::Caption, &scanner.argument())],
                )
            }
            "caption" => {
                self.figures += 1;
                scanner.option();
                let caption = format!("{} {}: {}", self.words.figure, self.figures, scanner.argument());
                self.element(Tag::Caption, &caption)
            }
            "label" => {
                self.labels.insert(scanner.argument(), self.figures);
                return Vec::new();
            }
            "ref" => {
                let label = scanner.argument();
                let Some(number) = self.labels.get(&label).filter(|&&number| number > 0) else {
                    scanner.put_back(&format!("{{{label}}}"));
                    return self.unknown_command(name, scanner);
                };
                Node::Text(number.to_string())
            }
            _ => return self.unknown_command(name, scanner),
        };
        vec![node]
    }

    fn unknown_command(&mut self, name: &str, scanner: &mut Scanner) -> Vec<Node> {
        self.warnings.push(format!("the command \\{name} is printed as plain text"));
        let mut nodes = vec![Node::Code(format!("\\{name}"))];
        while scanner.skip("{") {
            nodes.push(Node::text("{"));
            nodes.extend(self.read(&scanner.until("}")));
            nodes.push(Node::text("}"));
        }
        nodes
    }

    fn picture(&mut self, path: &str, width: Option<Width>) -> Node {
        let reference = self.macros.expanded(path).trim().replace(['"', '{', '}'], "");
        Node::Picture(Picture { reference, description: String::new(), width })
    }
}
