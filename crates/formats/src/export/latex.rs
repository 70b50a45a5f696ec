//! A statement's Markdown as the LaTeX of a Kattis package.

use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::samples;

/// Any other HTML is shown as it is written, since it may be `a<b and b>a`.
const TAGS: [(&str, &str); 5] = [
    ("<sup>", r"\textsuperscript{"),
    ("<sub>", r"\textsubscript{"),
    ("</sup>", "}"),
    ("</sub>", "}"),
    ("<br>", r"\newline "),
];
const OPERATORS: [(&str, &str); 10] = [
    ("≤", r"\le"),
    ("≥", r"\ge"),
    ("≠", r"\ne"),
    ("…", r"\ldots"),
    ("·", r"\cdot"),
    ("−", "-"),
    ("+", "+"),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
];

/// `names` are set as variables.
pub fn statement(markdown: &str, names: &[&str]) -> String {
    // Without an index, `a` is the article.
    let variables: Vec<&str> =
        names.iter().copied().filter(|name| !name.eq_ignore_ascii_case("a")).chain(["i", "j"]).collect();
    let (mut latex, mut text) = (String::new(), String::new());
    let (samples, mut state) = (samples::spans(markdown), State::default());
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter();
    for (event, _) in events.filter(|(_, span)| !samples.iter().any(|sample| sample.contains(&span.start))) {
        match event {
            // Gathered first, since the parser may cut a formula in pieces.
            Event::Text(piece) => text += &piece,
            Event::SoftBreak => text.push('\n'),
            // The words that stand in for a picture.
            Event::End(TagEnd::Image) => text.clear(),
            Event::End(TagEnd::CodeBlock) => latex += &(std::mem::take(&mut text) + "\\end{verbatim}\n\n"),
            _ => {
                latex += &prose(&std::mem::take(&mut text), &variables);
                latex += &markup(&event, &mut state);
            }
        }
    }
    format!("{}\n", latex.trim_end())
}

#[derive(Default)]
struct State {
    column: usize,
    has_heading: bool,
    /// The address of the link that is open, unless it is the link's text too.
    address: Option<String>,
}

fn markup(event: &Event, State { column, has_heading, address }: &mut State) -> String {
    let is_first_heading =
        matches!(event, Event::Start(Tag::Heading { .. })) && !std::mem::replace(has_heading, true);
    let fixed = match event {
        Event::Html(html) | Event::InlineHtml(html) if html.starts_with("<!--") => "",
        Event::Html(html) | Event::InlineHtml(html) => match TAGS.iter().find(|(tag, _)| *tag == &**html) {
            Some((_, latex)) => latex,
            None => return escaped(html),
        },
        Event::Start(Tag::Link { link_type, dest_url, .. }) => {
            *address =
                (*link_type != LinkType::Autolink && dest_url.contains("://")).then(|| escaped(dest_url));
            ""
        }
        Event::End(TagEnd::Link) => {
            return address.take().map_or(String::new(), |address| format!(" (\\texttt{{{address}}})"));
        }
        Event::Code(code) => return format!("\\texttt{{{}}}", escaped(code)),
        Event::InlineMath(formula) => return format!("${formula}$"),
        Event::DisplayMath(formula) => return format!("\\[{formula}\\]"),
        Event::Start(Tag::Image { dest_url: path, .. }) if path.contains("://") => {
            return format!("\\texttt{{{}}}", escaped(path));
        }
        Event::Start(Tag::Image { dest_url: path, .. }) => {
            let size = r"width=0.7\textwidth,height=0.3\textheight,keepaspectratio";
            return format!("\\begin{{center}}\n\\includegraphics[{size}]{{{path}}}\n\\end{{center}}\n");
        }
        Event::Start(Tag::Table(alignments)) => {
            let letter = |alignment: &Alignment| match alignment {
                Alignment::Right => "r|",
                Alignment::Center => "c|",
                Alignment::Left | Alignment::None => "l|",
            };
            let columns: String = alignments.iter().map(letter).collect();
            return format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
        }
        Event::Start(Tag::TableCell) => {
            *column += 1;
            if *column > 1 { " & " } else { "" }
        }
        Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
            *column = 0;
            " \\\\ \\hline\n"
        }
        Event::End(TagEnd::Table) => "\\end{tabular}\n\\end{center}\n\n",
        Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if is_first_heading => "\\problemname{",
        Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. }) => "\\section*{",
        Event::Start(Tag::Heading { .. }) => "\\subsection*{",
        Event::End(TagEnd::Heading(_)) => "}\n\n",
        Event::End(TagEnd::Paragraph) => "\n\n",
        Event::Start(Tag::Emphasis) => "\\emph{",
        Event::Start(Tag::Strong) => "\\textbf{",
        Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
        Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
        Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
        Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
        Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
        Event::Start(Tag::Item) => "\\item ",
        Event::End(TagEnd::Item) => "\n",
        Event::Start(Tag::CodeBlock(_)) => "\\begin{verbatim}\n",
        Event::HardBreak => "\\\\\n",
        _ => "",
    };
    fixed.into()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Variable,
    Operator,
    Number,
    Plain,
}

struct Word<'a> {
    kind: Kind,
    core: &'a str,
    /// The punctuation and the space after it.
    tail: &'a str,
}

impl<'a> Word<'a> {
    fn new(text: &'a str, variables: &[&str]) -> Word<'a> {
        let core = text.trim_end().trim_end_matches(['.', ',', ':', ';']);
        let kind = match core.as_bytes() {
            [letter, b'_', index] if letter.is_ascii_alphabetic() && index.is_ascii_alphanumeric() => {
                Kind::Variable
            }
            _ if variables.contains(&core) => Kind::Variable,
            _ if OPERATORS.iter().any(|(sign, _)| *sign == core) => Kind::Operator,
            [b'0'..=b'9', rest @ ..] if rest.iter().all(|byte| matches!(byte, b'0'..=b'9' | b',')) => {
                Kind::Number
            }
            _ => Kind::Plain,
        };
        Word { kind, core, tail: &text[core.len()..] }
    }

    /// Whether both can be in one formula. Of punctuation, only a comma between variables can.
    fn joins(&self, next: &Word) -> bool {
        match (self.kind, self.tail.trim_end(), next.kind) {
            (Kind::Plain, _, _) | (_, _, Kind::Plain) => false,
            (Kind::Operator, "", _) | (_, "", Kind::Operator) => true,
            (Kind::Number, "", Kind::Number) | (Kind::Variable, ",", Kind::Variable) => true,
            _ => false,
        }
    }
}

/// Statements write formulas as plain text, such as `1 ≤ A_i, B_j ≤ 1,000`; this sets them as mathematics.
fn prose(text: &str, variables: &[&str]) -> String {
    let words: Vec<Word> =
        text.split_inclusive(char::is_whitespace).map(|word| Word::new(word, variables)).collect();
    let typeset = |run: &[Word]| {
        if run.iter().any(|word| matches!(word.kind, Kind::Variable | Kind::Operator)) {
            formula(run)
        } else {
            run.iter().map(|word| escaped(word.core) + &escaped(word.tail)).collect()
        }
    };
    words.chunk_by(Word::joins).map(typeset).collect()
}

fn formula(words: &[Word]) -> String {
    let mut formula = String::from("$");
    for (place, word) in words.iter().enumerate() {
        let command = OPERATORS.iter().find(|(sign, _)| *sign == word.core).map(|&(_, command)| command);
        formula += &command.unwrap_or(word.core).replace(',', "{,}");
        formula += &match words.get(place + 1) {
            None => format!("${}", escaped(word.tail)),
            // Russian groups digits with spaces.
            Some(next) if (word.kind, next.kind) == (Kind::Number, Kind::Number) => r"\,".into(),
            Some(_) => format!("{} ", word.tail.trim_end()),
        };
    }
    formula
}

pub fn escaped(text: &str) -> String {
    let escape = |(place, character): (usize, char)| match character {
        '"' => if place == 0 { "``" } else { "''" }.into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '\u{a0}' | '\u{202f}' => "~".into(),
        _ => character.to_string(),
    };
    text.char_indices().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_mathematics() {
        for (text, latex) in [
            ("1 ≤ A_i, B_j ≤ 10,000", r"$1 \le A_i, B_j \le 10{,}000$"),
            ("N ≤ 100 000", r"$N \le 100\,000$"),
            ("has N, a count: A_1 … A_N.", r"has $N$, a count: $A_1 \ldots A_N$."),
            ("the other N − 1\nof 2, 3 and 6", "the other $N - 1$\nof 2, 3 and 6"),
            ("\"50% & more_of it\"", r"``50\% \& more\_of it''"),
        ] {
            assert_eq!(prose(text, &["N"]), latex);
        }
    }

    #[test]
    fn written_formulas_and_pictures_are_kept() {
        let latex = statement("If $a_i \\le 10^9$, pay $5.\n\n$$x^2$$\n\n![A tree](img/tree.png)\n", &[]);
        assert!(latex.starts_with("If $a_i \\le 10^9$, pay \\$5.\n\n\\[x^2\\]\n"), "{latex}");
        assert!(latex.ends_with("]{img/tree.png}\n\\end{center}\n"), "{latex}");
    }

    #[test]
    fn a_statement_loses_only_its_samples() {
        let latex =
            statement("# Sum\n\n## Samples\n\n### One\n\n```\n1\n```\n\n## Notes\n\nAdd n.\n", &["n"]);
        assert_eq!(latex, "\\problemname{Sum}\n\n\\section*{Notes}\n\nAdd $n$.\n");
        let latex = statement("# Example\n\nInput:\n\n    1\n\n### Why\n\nIt is odd.\n\n# Limits\n", &[]);
        assert!(
            latex.ends_with("\\subsection*{Why}\n\nIt is odd.\n\n\\section*{Limits}\n")
                && !latex.contains('1')
        );
    }

    #[test]
    fn html_and_links_lose_no_text() {
        let latex = statement("10<sup>9</sup>, x<y and y>x, [here](http://a.example/b_c)", &[]);
        assert_eq!(latex, "10\\textsuperscript{9}, x<y and y>x, here (\\texttt{http://a.example/b\\_c})\n");
    }
}
