//! A statement as a tree, whatever markup it was written in.

/// The readers nest no deeper, so that no statement can overflow the stack.
pub const MAX_DEPTH: usize = 48;
/// A cell of a table covers at most this many rows and columns.
pub const MAX_SPAN: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    /// This is typewriter text within a line.
    Code(String),
    /// These are whole lines of typewriter text.
    Verbatim(String),
    /// Both kinds of formula hold TeX.
    Formula(String),
    DisplayedFormula(String),
    Picture(Picture),
    LineBreak,
    Rule,
    Sample(Sample),
    /// These two mark the places where a Kattis statement wants its samples.
    NextSample,
    RemainingSamples,
    Element(Tag, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tag {
    Title,
    Section,
    Subsection,
    Paragraph,
    Emphasis,
    Strong,
    Underline,
    Struck,
    Typewriter,
    Superscript,
    Subscript,
    Link(String),
    Quote,
    Center,
    Caption,
    /// It holds what is no part of the task, such as where the problem is from.
    SmallPrint,
    /// The text flows around it. It takes this share of the line.
    Aside(f64),
    List,
    /// It has the number of its first item.
    NumberedList(u64),
    Item,
    Table,
    Row,
    Cell(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub is_header: bool,
    pub alignment: Alignment,
    pub columns: usize,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// This is the path or address as the statement spells it.
    pub reference: String,
    pub description: String,
    pub width: Option<Width>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    ShareOfLine(f64),
    Points(f64),
}

/// What a contestant is shown of one test.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    Pair {
        input: String,
        output: String,
    },
    /// It is in Kattis's form: `<` starts a line that the solution reads, and `>` a line that it writes.
    Dialogue(String),
}

impl Cell {
    pub fn aligned(alignment: Alignment) -> Cell {
        Cell { is_header: false, alignment, columns: 1, rows: 1 }
    }
}

impl Tag {
    pub fn is_inline(&self) -> bool {
        use Tag::*;
        matches!(
            self,
            Emphasis | Strong | Underline | Struck | Typewriter | Superscript | Subscript | Link(_)
        )
    }
}

impl Node {
    pub fn text(text: &str) -> Node {
        Node::Text(text.into())
    }

    /// An element that holds only this text.
    pub fn of_text(tag: Tag, text: &str) -> Node {
        Node::Element(tag, vec![Node::text(text)])
    }

    /// An empty paragraph only ends the one before it. `paragraphs` removes it.
    pub fn paragraph_break() -> Node {
        Node::Element(Tag::Paragraph, Vec::new())
    }

    pub fn is_heading(&self) -> bool {
        matches!(self, Node::Element(Tag::Title | Tag::Section | Tag::Subsection, _))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Node::Text(text) if text.trim().is_empty())
    }

    pub fn is_block(&self) -> bool {
        match self {
            Node::Verbatim(_) | Node::Rule | Node::Sample(_) | Node::NextSample | Node::RemainingSamples => {
                true
            }
            Node::Element(tag, children) => !tag.is_inline() || children.iter().any(Node::is_block),
            _ => false,
        }
    }

    pub fn children(&self) -> &[Node] {
        match self {
            Node::Element(_, children) => children,
            _ => &[],
        }
    }

    pub fn plain_text(&self) -> String {
        match self {
            Node::Text(text) | Node::Code(text) | Node::Verbatim(text) => text.clone(),
            Node::Formula(tex) | Node::DisplayedFormula(tex) => format!("${tex}$"),
            Node::LineBreak => "\n".into(),
            Node::Element(tag, children) if tag.is_inline() => plain_text(children),
            Node::Element(_, children) => plain_text(children) + "\n",
            _ => String::new(),
        }
    }
}

pub fn plain_text(nodes: &[Node]) -> String {
    nodes.iter().map(Node::plain_text).collect()
}

/// Every node at any depth, in the order of reading.
pub fn descendants(nodes: &[Node]) -> Vec<&Node> {
    let mut all = Vec::new();
    for node in nodes {
        all.push(node);
        all.extend(descendants(node.children()));
    }
    all
}

/// Adds a node, and joins it to the last one if both are text.
pub fn push(nodes: &mut Vec<Node>, node: Node) {
    match (nodes.last_mut(), node) {
        (Some(Node::Text(last)), Node::Text(text)) => *last += &text,
        (_, node) => nodes.push(node),
    }
}

/// Puts whatever stands between blocks into paragraphs.
pub fn paragraphs(nodes: Vec<Node>) -> Vec<Node> {
    let (mut blocks, mut line) = (Vec::new(), Vec::new());
    for node in nodes.into_iter().chain([Node::paragraph_break()]) {
        if !node.is_block() {
            push(&mut line, node);
            continue;
        }
        let content = trimmed(std::mem::take(&mut line));
        if !content.is_empty() {
            blocks.push(Node::Element(Tag::Paragraph, content));
        }
        if node != Node::paragraph_break() {
            blocks.push(node);
        }
    }
    blocks
}

/// Removes the spaces and line breaks at both ends.
pub fn trimmed(mut nodes: Vec<Node>) -> Vec<Node> {
    let is_content =
        |node: &Node| !node.is_blank() && *node != Node::LineBreak && *node != Node::paragraph_break();
    nodes.truncate(nodes.iter().rposition(is_content).map_or(0, |last| last + 1));
    nodes.drain(..nodes.iter().position(is_content).unwrap_or(0));
    if let Some(Node::Text(first)) = nodes.first_mut() {
        *first = first.trim_ascii_start().into();
    }
    if let Some(Node::Text(last)) = nodes.last_mut() {
        *last = last.trim_ascii_end().into();
    }
    nodes
}
