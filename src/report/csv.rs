//! A marks sheet that Excel opens as it is.

use anyhow::Result;
use olymp_base::locale::Locale;
use olymp_base::text::one_line;
use olymp_base::units::points;
use olymp_judge::Report;

use super::cells::{group_names, leaf_groups};
use super::sheet::{self, Entry};
use crate::workflow::contest::Standings;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let mut sheet = new_sheet();
    let fixed =
        ["solution", "language", "verdict", "score", "max_score", "passed", "tests", "cpu_ms", "memory_kib"];
    let groups = group_names(report).into_iter().map(|name| format!("group {}", one_line(name)));
    sheet.write_record(fixed.map(String::from).into_iter().chain(groups).chain(["message".into()]))?;
    for solution in &report.solutions {
        let tally = solution.tally();
        let named = [&solution.path, &solution.language, solution.verdict.code()].map(text);
        let scores = [solution.score, solution.max_score].map(|score| score.map(points).unwrap_or_default());
        let counts = [Some(tally.passed as u64), Some(tally.total as u64), tally.cpu_ms, tally.memory_kib];
        let counts = counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default());
        let groups = leaf_groups(solution)
            .into_iter()
            .map(|group| group.score.map_or(group.verdict.to_string(), points));
        let narrowed = if report.narrowed { "(only some tests ran) " } else { "" };
        let message = text(&format!("{narrowed}{}", solution.gist().unwrap_or_default()));
        sheet.write_record(named.into_iter().chain(scores).chain(counts).chain(groups).chain([message]))?;
    }
    Ok(sheet.into_inner()?)
}

/// Programs read this sheet, so it is in English whatever the contest's locale is.
pub fn standings(standings: &Standings) -> Result<Vec<u8>> {
    let notes = sheet::notes(standings, Locale::En);
    let mut headings = vec!["rank".into(), "name".into()];
    headings.extend(standings.columns.iter().map(|column| text(&column.name)));
    headings.push("total".into());
    headings.extend(notes.as_ref().map(|_| "notes".into()));

    let mut sheet = new_sheet();
    sheet.write_record(headings)?;
    for (index, row) in standings.rows.iter().enumerate() {
        let mut record = vec![row.rank.to_string(), text(&row.name)];
        for cell in &row.cells {
            record.push(match Entry::of(cell) {
                Entry::Empty => String::new(),
                Entry::Judged(score) | Entry::SetByCoach(score) => points(score),
                Entry::NotJudged(text) => text,
            });
        }
        record.push(points(row.total));
        record.extend(notes.as_ref().map(|notes| text(&notes[index])));
        sheet.write_record(record)?;
    }
    Ok(sheet.into_inner()?)
}

fn new_sheet() -> csv::Writer<Vec<u8>> {
    // Without the mark, Excel reads UTF-8 as the local code page.
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"))
}

/// No cell may start as a formula, also where the locale splits cells at semicolons.
fn text(cell: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    one_line(cell).split(';').map(guard).collect::<Vec<_>>().join(";")
}
