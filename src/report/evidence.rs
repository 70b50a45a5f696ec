//! What a terminal shows of one run: its input, its output beside the answer, its dialogue and its standard error.

use anstyle::{AnsiColor, Style};
use olymp_base::locale::Locale;
use olymp_base::text::{counted, cut, one_line, printable, printable_bytes, wrap};
use olymp_judge::{Counterexample, Evidence, Line, Preview, Speaker, Transcript};
use olymp_problem::Verdict;

use super::fault;
use super::style::{DIM, PREVIEW_LINES, TEXT_WIDTH, labelled};
use super::texts::texts;

const WRONG: Style = AnsiColor::Red.on_default().bold();
const RIGHT: Style = AnsiColor::Green.on_default().bold();

pub fn counterexample(example: &Counterexample) -> String {
    fault::reason(&example.message, example.evidence.fault.as_ref()) + &files_of(example)
}

pub fn files_of(example: &Counterexample) -> String {
    render(example.verdict, &example.evidence, example.numbers <= 100)
}

/// More lines are shown where they are what the reader came for.
pub fn render(verdict: Verdict, evidence: &Evidence, is_the_point: bool) -> String {
    let most = if is_the_point { 3 * PREVIEW_LINES } else { PREVIEW_LINES };
    let file = |label, file: &Option<Preview>, style, differing| {
        file.as_ref().map_or(String::new(), |file| labelled(label, &preview(file, most, style, differing)))
    };
    let mut text = file("input", &evidence.input, Style::new(), &[]);
    if matches!(verdict, Verdict::WrongAnswer | Verdict::Skipped) {
        text += &file("output", &evidence.output, WRONG, &evidence.differing);
        text += &file("answer", &evidence.answer, RIGHT, &evidence.differing);
    }
    text.extend(evidence.dialogue.as_ref().map(dialogue));
    text + &errors(&evidence.errors, most)
}

/// The last lines of standard error.
pub fn errors(errors: &str, most: usize) -> String {
    let errors = printable(errors).replace('\t', "    ");
    let lines = errors.lines().flat_map(|line| wrap(line, TEXT_WIDTH));
    let mut lines: Vec<String> = lines.map(|line| cut(&line, TEXT_WIDTH).into()).collect();
    if lines.len() > most {
        lines.splice(..lines.len() - most, ["...".into()]);
    }
    labelled("stderr", &lines)
}

fn preview(file: &Preview, most: usize, style: Style, differing: &[(usize, usize)]) -> Vec<String> {
    let lead = if file.skipped_columns > 0 { "..." } else { "" };
    let text =
        lead.to_owned() + &printable_bytes(file.whole_characters()).replace("\\r\n", "\n").replace('\t', " ");
    let plain: Vec<String> = text.lines().take(most).map(|line| cut(line, TEXT_WIDTH).into()).collect();
    let marked = |(row, line): (usize, &String)| {
        let mut column = 0..;
        let mark = |token: &str| match token {
            "" => String::new(),
            _ if column.next().is_some_and(|column| differing.contains(&(row, column))) => {
                format!("{style}{token}{style:#}")
            }
            _ => token.into(),
        };
        line.split(' ').map(mark).collect::<Vec<_>>().join(" ")
    };
    let mut lines: Vec<String> = plain.iter().enumerate().map(marked).collect();
    if file.size == 0 {
        lines.push(format!("{DIM}(empty){DIM:#}"));
    } else if !file.is_whole() || text.lines().ne(&plain) {
        lines.push(format!("{DIM}({}){DIM:#}", texts(Locale::En).extent(file)));
    }
    lines
}

fn dialogue(Transcript { first, left_out, last }: &Transcript) -> String {
    let line = |line: &Line| {
        let (name, style) = match line.speaker {
            Speaker::Jury => ("jury", AnsiColor::Cyan.on_default()),
            Speaker::Solution => ("you", Style::new()),
        };
        let said = one_line(&printable_bytes(line.bytes.trim_ascii_end()));
        format!("{style}{name:4}  {}{style:#}", cut(&said, TEXT_WIDTH - 6))
    };
    let gap = match (first.len(), *left_out) {
        (0, _) => Some("neither side said anything".into()),
        (_, 0) => None,
        (_, lines) => Some(format!("{} left out", counted(lines, "line"))),
    };
    let gap = gap.map(|gap: String| format!("{DIM}({gap}){DIM:#}"));
    labelled("dialogue", &first.iter().map(line).chain(gap).chain(last.iter().map(line)).collect::<Vec<_>>())
}
