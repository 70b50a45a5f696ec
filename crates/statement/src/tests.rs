//! Whole statements, from their files to a page or to LaTeX.

mod exports;
mod pages;

use std::fs;
use std::time::Duration;

use olymp_problem::{Content, Limits, Problem, Text, TextKind};
use tempfile::TempDir;

use crate::{Exporter, KattisLatex, Page, Sample, Sheet, Statement};

const PNG: &[u8] = b"\x89PNG one";

/// A problem in `problem/` of a temporary folder, so that a test can put files outside it.
struct Fixture {
    root: TempDir,
    problem: Problem,
    samples: Vec<Sample>,
}

impl Fixture {
    fn new(name: &str, statement: &str) -> Fixture {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("problem");
        let text =
            Text { kind: TextKind::Statement, locale: None, content: Content::File(folder.join(name)) };
        let problem = Problem {
            name: "sum".into(),
            limits: Limits::default().stating(Some(Duration::from_millis(1500)), Some(64)),
            texts: vec![text],
            folder: Some(folder),
            ..Problem::default()
        };
        Fixture { root, problem, samples: Vec::new() }.with(name, statement)
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Fixture {
        let path = self.root.path().join("problem").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn with_sample(mut self, input: &str, output: &str) -> Fixture {
        self.samples.push(Sample::Pair { input: input.into(), output: output.into() });
        self
    }

    fn statement(&self) -> Statement<'_> {
        Statement::read(&self.problem, &self.problem.texts[0]).unwrap()
    }

    /// The page's body, and its warnings.
    fn page(&self) -> (String, String) {
        let statement = &self.statement();
        let sheet = Sheet { statement, letter: "", limits: self.problem.limits, samples: &self.samples };
        let Page { html, warnings } = Page::of_statements(&[sheet]);
        (html.split_once("<body>").unwrap().1.into(), warnings.join("\n"))
    }

    fn latex(&self) -> (KattisLatex, Exporter) {
        let mut exporter = Exporter::default();
        (exporter.as_latex(&self.statement(), &self.samples).unwrap(), exporter)
    }
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} at its place in\n{text}")).1;
    }
}

#[test]
fn no_jumble_of_markup_panics_or_becomes_a_script() {
    let pieces: Vec<&str> = concat!(
        r"$ $ $ $$ { } { } [ ] & \\ \ % # ^ _ ~ я 1 x , ( < > | ` * - \frac \text \left( \right) \not \sqrt \operatorname ",
        r"\item \begin{itemize} \end{itemize} \begin{tabular}{*{3}{c}} \end{tabular} \multicolumn{2} \multirow{2} \verb ",
        r"\begin{cases} \end{cases} \begin{array}{|c} \end{array} \newcommand{\a}[1] \a #1 \def \exmp \begin{problem} ",
        r"\hline \color \kern \limits \big \mathbb \substack \bf \' \includegraphics \input{statement} \Examples ",
        r"<script> </script> <table> <tr> <td> </td> <b> </b> <li> <pre> <p> <img/src=x> ![]( ) &lt; &#0; \( \)"
    )
    .split(' ')
    .chain([" ", "\n", "\n\n", "\n## Samples\n", "\n```\n", "\n|-|-|\n"])
    .collect();
    let mut state = 1_u64;
    let mut draw = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for name in ["statement.md", "statement.tex", "statement.html"] {
        let mut fixture = Fixture::new(name, "").with_sample("1", "2");
        for round in 0..400 {
            let jumble: String = (0..1 + draw(12)).map(|_| pieces[draw(pieces.len())]).collect();
            let text = if round % 2 == 0 { format!("${jumble}$") } else { jumble };
            fixture = fixture.with(name, &text);
            let (html, _) = fixture.page();
            assert!(!html.contains("<script") && !html.contains("<img"), "{text}\n{html}");
            let (latex, _) = fixture.latex();
            assert!(latex.for_polygon(&fixture.problem, &[]).ends_with("\\end{problem}\n"), "{text}");
        }
    }
}

#[test]
fn deep_nesting_and_endless_macros_end() {
    for (name, text) in [
        ("statement.md", ">".repeat(5000) + " deep"),
        ("statement.html", "<b>".repeat(5000) + "deep"),
        ("statement.tex", "\\textbf{".repeat(500) + "deep"),
        ("statement.tex", format!("${}x{}$ deep", "{".repeat(1900), "}".repeat(1900))),
        ("statement.tex", format!("${}x$ deep", r"\sqrt".repeat(790))),
        ("statement.tex", r"\newcommand{\a}[1]{\a{#1#1}}\a{x} $\a{x}$ deep".into()),
        ("statement.tex", r"\input{statement} deep".into()),
    ] {
        assert!(Fixture::new(name, &text).page().0.contains("deep"), "{name}");
    }
}
