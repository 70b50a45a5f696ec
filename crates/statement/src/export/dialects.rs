//! Converts between the LaTeX of Kattis and that of Polygon. Any other LaTeX stays as it is.

use std::collections::HashMap;

use olymp_base::units::seconds;
use olymp_problem::Problem;
use regex_lite::{Captures, NoExpand};

use super::latex::{Writer, escaped};
use crate::document::Sample;
use crate::statement::{Statement, title_of};
use crate::tex::{Scanner, example_text};
use crate::words::Words;

/// A statement in the LaTeX of Kattis. It has a `\problemname`.
pub struct KattisLatex {
    pub latex: String,
    pub locale: String,
}

impl KattisLatex {
    /// This stands in for the statement of a problem that has none.
    pub fn of_title(title: &str) -> KattisLatex {
        KattisLatex { latex: format!("\\problemname{{{}}}\n", escaped(title)), locale: "en".into() }
    }

    pub(super) fn of_written(statement: &Statement, written: &str, stored: &[Sample]) -> KattisLatex {
        let title = escaped(&title_of(statement.problem, statement.text));
        let mut latex =
            regex!(r"\\problemyamlname\b(\{\})?").replace_all(written, NoExpand(&title)).into_owned();
        if let Some((before, rest)) = latex.split_once(r"\begin{problem}") {
            let mut scanner = Scanner::new(rest);
            let title = scanner.argument();
            scanner.skip_arguments(4);
            let body = from_polygon(&scanner.rest(), statement, stored);
            latex = format!("{before}\\problemname{{{title}}}{}\n", body.trim_end());
        }
        if !latex.contains(r"\problemname") {
            latex = format!("\\problemname{{{title}}}\n\n{latex}");
        }
        KattisLatex { latex, locale: statement.locale.into() }
    }

    /// `examples` are the files of the samples' inputs, each of which has its output in `NAME.a`.
    pub fn for_polygon(&self, problem: &Problem, examples: &[String]) -> String {
        let header = [
            escaped(problem.kind.input_file().unwrap_or("standard input")),
            escaped(problem.kind.output_file().unwrap_or("standard output")),
            format!("{} s", seconds(problem.limits.time)),
            format!("{} megabytes", problem.limits.memory_mib),
        ];
        let name = regex!(r"(?m)^([^%\n]*)\\problemname\s*(\{(?:[^{}]|\{[^{}]*\})*\})");
        let opening = |found: &Captures| {
            format!("{}\\begin{{problem}}{}{{{}}}", &found[1], &found[2], header.join("}{"))
        };
        let mut latex = name.replace(&self.latex, opening).into_owned();
        for (command, heading) in Words::of(&self.locale).polygon_sections() {
            let own = command.trim_end_matches("File");
            latex = latex.replace(&format!("\\section*{{{heading}}}"), &format!("\\{command}"));
            latex = latex.replace(&format!("\\begin{{{own}}}"), &format!("\\{command}"));
            latex = latex.replace(&format!("\\end{{{own}}}"), "");
        }
        latex = regex!(r"\\(nextsample|remainingsamples)\b").replace_all(&latex, "").into();
        latex = replace_command(&latex, r"\illustration", |scanner| {
            let (share, path, caption) = (scanner.argument(), scanner.argument(), scanner.argument());
            format!(
                "\\begin{{center}}\n\\includegraphics[width={share}\\textwidth]{{{path}}}\n\n{caption}\n\\end{{center}}"
            )
        });
        if !examples.is_empty() {
            let files: String =
                examples.iter().map(|name| format!("\\exmpfile{{{name}}}{{{name}.a}}%\n")).collect();
            latex += &format!("\n\\Examples\n\n\\begin{{example}}\n{files}\\end{{example}}\n");
        }
        latex + "\n\\end{problem}\n"
    }
}

/// The examples that are among the `stored` samples are removed, as judges add those themselves.
fn from_polygon(body: &str, statement: &Statement, stored: &[Sample]) -> String {
    let (words, mut keeps_example) = (statement.words(), false);
    let mut latex = replace_command(body, r"\exmp", |scanner| {
        let (input, output) = (example_text(&scanner.argument()), example_text(&scanner.argument()));
        scanner.skip("%\n");
        let sample = Sample::Pair { input, output };
        if sample.is_among(stored) || sample.may_be_secret(statement.problem) {
            return String::new();
        }
        keeps_example = true;
        Writer { pictures: &HashMap::new(), words }.sample(&sample)
    });
    let heading = if keeps_example { format!("\\section*{{{}}}", words.examples) } else { String::new() };
    latex = regex!(r"\\Examples?\b").replace_all(&latex, NoExpand(&heading)).into();
    latex = regex!(r"\\(begin|end)\{example\w*\}\n?|\\end\{problem\}").replace_all(&latex, "").into();
    // Polygon wants a picture's size in pixels, and LuaTeX refuses it.
    latex = regex!(r"\bnat(width|height)\s*=[^,\]]*,?").replace_all(&latex, "").into();
    let respell = |found: &Captures| {
        let name = &found[0][1..];
        match words.polygon_sections().iter().find(|(command, _)| *command == name) {
            Some((_, heading)) => format!("\\section*{{{heading}}}"),
            None if name == "t" => r"\texttt".into(),
            None => found[0].to_owned(),
        }
    };
    regex!(r"\\[a-zA-Z]+|\\.").replace_all(&latex, respell).into()
}

/// `replacement` reads the arguments of each use of the command.
fn replace_command(
    latex: &str,
    command: &str,
    mut replacement: impl FnMut(&mut Scanner) -> String,
) -> String {
    let (mut scanner, mut result) = (Scanner::new(latex), String::new());
    while scanner.peek().is_some() {
        if scanner.starts_with(&format!("{command}{{")) {
            scanner.skip(command);
            result += &replacement(&mut scanner);
        } else if scanner.starts_with("%") {
            result += &scanner.take_while(|next| next != '\n');
        } else if scanner.skip(r"\%") {
            result += r"\%";
        } else {
            result.extend(scanner.take());
        }
    }
    result
}
