//! Reads the jury's solutions of a problem folder: `solutions/VERDICT/NAME`, and what each folder's name declares.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use olymp_base::text::{did_you_mean, natural_order};
use olymp_problem::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use olymp_problem::{Demand, JurySolution, Source};

use super::listing::Listing;
use super::programs::program_stem;
use super::settings;

const FAILURES: &[Verdict] = &[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError];

/// These are Kattis's names, each with the verdicts that a solution's first failed test may have.
pub const VERDICT_FOLDERS: [(&str, &[Verdict]); 7] = [
    ("accepted", &[Accepted]),
    ("partially_accepted", &[Accepted, WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError]),
    ("wrong_answer", &[WrongAnswer]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("run_time_error", &[RuntimeError, MemoryLimit, OutputLimit]),
    ("brute_force", &[TimeLimit, MemoryLimit, RuntimeError]),
    ("rejected", FAILURES),
];

pub fn is_in_verdict_folder(path: &str) -> bool {
    VERDICT_FOLDERS.iter().any(|(folder, _)| path.starts_with(&format!("solutions/{folder}/")))
}

/// Gives the solutions in the order of the table, and warnings about those that are in no folder of it.
pub fn find(
    listing: &Listing,
    declared: &BTreeMap<String, settings::Solution>,
    max_score: Option<f64>,
) -> Result<(Vec<JurySolution>, Vec<String>)> {
    let mut by_folder: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (path, content) in &listing.files {
        if let ["solutions", folder, name, ..] = path.split('/').collect::<Vec<_>>()[..]
            && program_stem(name).is_some()
            && !content.is_compiled()
        {
            by_folder.entry(folder).or_default().push(name);
        }
    }
    let mut solutions = Vec::new();
    for (folder, verdicts) in VERDICT_FOLDERS {
        let mut files = by_folder.remove(folder).unwrap_or_default();
        files.sort_by_cached_key(|file| natural_order(file));
        // A solution that is a folder was listed once for each of its files.
        files.dedup();
        for name in files.into_iter().map(|file| format!("{folder}/{file}")) {
            let (language, points) =
                declared.get(&name).map_or((None, None), |own| (own.language.clone(), own.points));
            let scores = match (points, max_score, folder) {
                (Some(points), ..) => Some((points, points)),
                (None, Some(most), "accepted") => Some((most, most)),
                (None, Some(most), "partially_accepted") => Some((1e-5, most - 1e-5)),
                _ => None,
            };
            let score = scores.map(|(low, high)| Demand::Score { group: String::new(), low, high });
            let verdicts =
                if folder == "partially_accepted" && max_score.is_none() { FAILURES } else { verdicts };
            solutions.push(JurySolution {
                source: Source { language, ..Source::new(listing.named(&format!("solutions/{name}"))?) },
                name,
                declared: folder.into(),
                is_reference: folder == "accepted",
                demands: [Demand::First(verdicts.into())].into_iter().chain(score).collect(),
                ..JurySolution::default()
            });
        }
    }
    if let Some(name) = declared.keys().find(|name| solutions.iter().all(|solution| solution.name != **name))
    {
        let hint = did_you_mean(name, solutions.iter().map(|solution| solution.name.as_str()));
        bail!("solutions: there is no `solutions/{name}`{}", hint.unwrap_or_default());
    }
    let warn = |folder: &str| {
        let hint = did_you_mean(folder, VERDICT_FOLDERS.map(|(name, _)| name)).unwrap_or_default();
        format!("solutions/{folder} is named for no verdict, so its solutions are not used{hint}")
    };
    let mut warnings: Vec<String> = by_folder.into_keys().map(warn).collect();
    let is_loose = |name: &&str| !name.contains('/') && program_stem(name).is_some();
    let mut inside = listing.files.keys().filter_map(|path| path.strip_prefix("solutions/"));
    // In a bare folder, `solutions` is as likely to hold a class's work.
    if let Some(name) = inside.find(is_loose)
        && listing.files.contains_key("problem.toml")
    {
        warnings.push(format!("solutions/{name} is not used; put it in a folder such as solutions/accepted"));
    }
    Ok((solutions, warnings))
}
