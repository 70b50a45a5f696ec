//! Makes the tree from opening and closing tags. Markdown's always match, and those of HTML may not.

use crate::document::{MAX_DEPTH, Node, Picture, Tag, paragraphs, plain_text, push, trimmed};

/// What an open element becomes when it is closed.
pub enum Shape {
    Element(Tag),
    Verbatim,
    Picture(String),
    /// Only its content is kept, within the line.
    Inline,
    /// Only its content is kept, as paragraphs.
    Block,
}

impl Shape {
    fn is_inline(&self) -> bool {
        match self {
            Shape::Element(tag) => tag.is_inline(),
            other => matches!(other, Shape::Inline),
        }
    }
}

struct Open {
    shape: Shape,
    /// It is `None` for Markdown's own.
    html: Option<HtmlTag>,
    children: Vec<Node>,
}

struct HtmlTag {
    name: String,
    written: String,
}

#[derive(Default)]
pub struct Builder {
    done: Vec<Node>,
    open: Vec<Open>,
    /// The number of Markdown's open elements that are too deep to be kept.
    skipped: usize,
    has_heading: bool,
}

impl Builder {
    pub fn add(&mut self, node: Node) {
        push(self.open.last_mut().map_or(&mut self.done, |open| &mut open.children), node);
    }

    fn add_all(&mut self, nodes: Vec<Node>) {
        for node in nodes {
            self.add(node);
        }
    }

    pub fn open_markdown(&mut self, tag: Tag) {
        self.open_shape(Shape::Element(tag));
    }

    pub fn open_code(&mut self) {
        self.open_shape(Shape::Verbatim);
    }

    pub fn open_picture(&mut self, reference: &str) {
        self.open_shape(Shape::Picture(reference.into()));
    }

    fn open_shape(&mut self, shape: Shape) {
        if self.open.len() >= MAX_DEPTH || self.skipped > 0 {
            self.skipped += 1;
        } else {
            self.open.push(Open { shape, html: None, children: Vec::new() });
        }
    }

    /// An HTML tag that is still open was probably no tag, as in `print <i> and <s>`. It becomes text again.
    pub fn close_markdown(&mut self) {
        if self.skipped > 0 {
            self.skipped -= 1;
            return;
        }
        while let Some(open) = self.open.pop() {
            let Some(HtmlTag { written, .. }) = open.html else { return self.close(open) };
            self.add(Node::Text(written));
            self.add_all(open.children);
        }
    }

    pub fn open_html(&mut self, name: &str, written: &str, shape: Shape) {
        // HTML lets these tags end the ones before them.
        let ended: &[&str] = match name {
            "li" => &["p", "li"],
            "td" | "th" => &["p", "td", "th"],
            "tr" => &["p", "td", "th", "tr"],
            _ if shape.is_inline() => &[],
            _ => &["p"],
        };
        while let Some(open) = self.open.pop_if(|open| open.is_html(ended)) {
            self.close(open);
        }
        if self.open.len() < MAX_DEPTH {
            let html = Some(HtmlTag { name: name.into(), written: written.into() });
            self.open.push(Open { shape, html, children: Vec::new() });
        }
    }

    pub fn close_html(&mut self, name: &str) {
        let mut inner = self.open.iter().rev().take_while(|open| open.html.is_some());
        if let Some(place) = inner.position(|open| open.is_html(&[name])) {
            self.close_until(self.open.len() - place - 1);
        }
    }

    pub fn finish(mut self) -> Vec<Node> {
        self.close_until(0);
        paragraphs(self.done)
    }

    fn close_until(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(open) = self.open.pop()
        {
            self.close(open);
        }
    }

    fn close(&mut self, Open { shape, children, .. }: Open) {
        match shape {
            Shape::Element(tag) => self.add_element(tag, children),
            Shape::Verbatim => {
                let text = plain_text(&children);
                self.add(Node::Verbatim(format!("{}\n", text.trim_matches('\n'))));
            }
            Shape::Picture(reference) => {
                self.add(Node::Picture(Picture {
                    reference,
                    description: plain_text(&children),
                    width: None,
                }));
            }
            Shape::Inline => self.add_all(children),
            Shape::Block => self.add_all(paragraphs(children)),
        }
    }

    fn add_element(&mut self, mut tag: Tag, mut children: Vec<Node>) {
        match tag {
            Tag::Title | Tag::Section | Tag::Subsection => {
                // Only the first heading can be the title.
                if tag == Tag::Title && self.has_heading {
                    tag = Tag::Section;
                }
                self.has_heading = true;
            }
            Tag::Table | Tag::Row | Tag::List | Tag::NumberedList(_) => {
                children.retain(|child| !child.is_blank())
            }
            Tag::Paragraph if children == [Node::text("{{nextsample}}")] => {
                return self.add(Node::NextSample);
            }
            Tag::Paragraph if children == [Node::text("{{remainingsamples}}")] => {
                return self.add(Node::RemainingSamples);
            }
            Tag::Paragraph => {
                return self.add_all(paragraphs(children));
            }
            _ => {}
        }
        if tag == Tag::Table {
            // A caption, or text outside the cells, goes before the table.
            let (rows, others) =
                children.into_iter().partition(|child| matches!(child, Node::Element(Tag::Row, _)));
            self.add_all(paragraphs(others));
            children = rows;
        }
        let children = if tag.is_inline() { children } else { trimmed(children) };
        self.add(Node::Element(tag, children));
    }
}

impl Open {
    fn is_html(&self, names: &[&str]) -> bool {
        self.html.as_ref().is_some_and(|tag| names.contains(&tag.name.as_str()))
    }
}
