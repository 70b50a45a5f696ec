//! The colours and the labelled lines of a terminal of 80 columns. Styles are stripped later if the output is not one.

use anstyle::{AnsiColor, Style};
use olymp_base::text::{cut, printable, wrap};
use olymp_problem::Verdict;

const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 9;
pub const TEXT_WIDTH: usize = WIDTH - LABEL_WIDTH - 2;
pub const PREVIEW_LINES: usize = 6;
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn coloured(verdict: Verdict, text: &str) -> String {
    let style = match verdict {
        Verdict::Skipped => DIM,
        Verdict::Accepted => AnsiColor::Green.on_default().bold(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => {
            AnsiColor::Yellow.on_default().bold()
        }
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{text}{style:#}")
}

pub fn code(verdict: Verdict) -> String {
    coloured(verdict, verdict.code())
}

pub fn heading(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|cell| format!("{DIM}{cell}{DIM:#}")).collect()
}

/// Makes the text printable, wraps it, and indents every line but the first.
pub fn paragraph(text: &str) -> String {
    wrap(&printable(text), WIDTH - 2).join("\n  ") + "\n"
}

pub fn prose(label: &str, text: &str) -> String {
    let mut lines = wrap(&printable(text), TEXT_WIDTH);
    // A checker's verdict comes after whatever it logged, so the cut is in the middle.
    if lines.len() > 4 * PREVIEW_LINES {
        lines.splice(2 * PREVIEW_LINES..lines.len() - PREVIEW_LINES, ["...".into()]);
    }
    labelled(label, &lines.iter().map(|line| cut(line, 3 * TEXT_WIDTH).into()).collect::<Vec<_>>())
}

pub fn labelled(label: &str, lines: &[String]) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("  {DIM}{label:LABEL_WIDTH$}{DIM:#}{line}\n")).collect()
}
