//! Cuts the body of a `tabular` into rows and cells.

use super::scanner::{Scanner, split};
use crate::document::{Alignment, Cell, MAX_SPAN};

/// Each cell comes with its LaTeX. `columns` is the table's argument, such as `|c|l|`.
pub fn rows(columns: &str, body: &str) -> Vec<Vec<(Cell, String)>> {
    let alignments = alignments(columns);
    let rule = regex!(concat!(
        r"\\(?:hline|toprule|midrule|bottomrule|endhead)\b|\\c(?:line|midrule)(?:\(\w*\))?\{[^{}]*\}",
        r"|^\s*\[[-\d.]+\w\w\]"
    ));
    let mut rows = Vec::new();
    // For each column, the first row that no cell from above reaches into.
    let mut free_from = vec![0; MAX_SPAN];
    for line in split(&body.replace(r"\tabularnewline", r"\\"), r"\\") {
        let line = rule.replace_all(&line, "");
        if line.trim().is_empty() {
            continue;
        }
        let (mut cells, mut column) = (Vec::new(), 0);
        // The space keeps an empty last cell.
        for written in split(&format!("{line} "), "&") {
            let (cell, content) = cell(&written, alignments.get(column).copied().unwrap_or(Alignment::Left));
            let is_covered = free_from.get(column).is_some_and(|&free| free > rows.len());
            if !is_covered || !content.trim().is_empty() {
                for free in free_from.iter_mut().skip(column).take(cell.columns) {
                    *free = rows.len() + cell.rows;
                }
                cells.push((cell, content));
            }
            column += cell.columns;
        }
        rows.push(cells);
    }
    rows
}

fn cell(written: &str, alignment: Alignment) -> (Cell, String) {
    let (mut cell, mut scanner) = (Cell::aligned(alignment), Scanner::new(written.trim()));
    let span = |scanner: &mut Scanner| scanner.argument().trim().parse().unwrap_or(1).clamp(1, MAX_SPAN);
    if scanner.skip(r"\multicolumn") {
        cell.columns = span(&mut scanner);
        cell.alignment = alignments(&scanner.argument()).first().copied().unwrap_or(alignment);
        let content = scanner.argument();
        scanner.put_back(content.trim());
    }
    if scanner.skip(r"\multirow") {
        scanner.option();
        cell.rows = span(&mut scanner);
        scanner.skip_arguments(1);
        scanner.option();
    }
    (cell, scanner.rest())
}

fn alignments(columns: &str) -> Vec<Alignment> {
    let (mut scanner, mut alignments) = (Scanner::new(columns), Vec::new());
    while let Some(letter) = scanner.take() {
        match letter {
            'c' | 'C' => alignments.push(Alignment::Center),
            'r' | 'R' => alignments.push(Alignment::Right),
            'l' | 'L' | 'p' | 'm' | 'b' | 'X' => alignments.push(Alignment::Left),
            '{' => drop(scanner.until("}")),
            '*' => {
                let count = scanner.argument().trim().parse().unwrap_or(1).min(MAX_SPAN);
                let repeated = scanner.argument().replace('*', "").repeat(count);
                scanner.put_back(&repeated);
            }
            _ => {}
        }
    }
    alignments
}
