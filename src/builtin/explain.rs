//! What the explanations share. Each is plain text of 80 columns, whose length does not grow with the input.

use olymp_base::text::{aligned_columns, wrap};

pub(super) const WIDTH: usize = 80;
/// The most rows of a table that could have one for each element.
pub(super) const ROWS: usize = 10;

pub(super) fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

/// Indented, with the first `numeric` columns aligned to the right.
pub(super) fn table(heading: &[&str], rows: impl Iterator<Item = Vec<String>>, numeric: usize) -> String {
    let heading = heading.iter().map(|&title| title.to_owned()).collect();
    let rows: Vec<Vec<String>> = std::iter::once(heading).chain(rows).collect();
    aligned_columns(&rows, |column| column < numeric).lines().map(|line| format!("  {line}\n")).collect()
}

/// Numbers from 1 for the first few of `total` indices, such as `1, 4 and 9 more`.
pub(super) fn listed(indices: &[usize], total: usize) -> String {
    let mut names: Vec<String> = indices.iter().map(|index| (index + 1).to_string()).collect();
    names.extend((total > indices.len()).then(|| format!("{} more", total - indices.len())));
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
