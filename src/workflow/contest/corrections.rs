//! Checks the `[[handin]]` and `[[mark]]` entries of `contest.toml` against the problems, the files and the pupils.
//! All of this happens before any solution is judged.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::text::did_you_mean;
use olymp_base::units::{marks, round_points};
use olymp_formats::{HandinEntry, MarkEntry, Placed};
use olymp_judge::Host;

use super::cell::CoachMark;
use super::handins::Item;
use super::matching::Index;
use super::names::{key, words};
use super::problem_names::ProblemNames;
use super::problems::Task;
use super::sorting::Class;
use super::unused::{Reason, Unused};

/// The coach's marks, by the indexes of their pupil and their problem.
pub type CoachMarks = BTreeMap<(usize, usize), CoachMark>;

/// The files that the `[[handin]]` entries name, by their own paths or by their folders.
#[derive(Default)]
pub struct PlacedFiles {
    /// The problem of each file, by the file's path.
    pub problems: HashMap<String, usize>,
    /// The place of each file's entry, by the file's path.
    places: BTreeMap<String, String>,
}

impl PlacedFiles {
    pub fn find(entries: &[Placed<HandinEntry>], items: &[Item], tasks: &[Task]) -> Result<PlacedFiles> {
        let mut placed = PlacedFiles::default();
        let problems = ProblemNames::new(tasks);
        for Placed { entry, place, .. } in entries {
            let in_entry = || format!("{place}: [[handin]]");
            let problem = find_problem(&entry.problem, &problems, tasks).with_context(in_entry)?;
            for file in find_files(&entry.path, items).with_context(in_entry)? {
                let earlier = placed.places.insert(file.into(), place.clone());
                if let Some(earlier) = earlier.filter(|earlier| earlier != place) {
                    bail!("{}: {file} has an entry already, at {earlier}; keep one of them", in_entry());
                }
                placed.problems.insert(file.into(), problem);
            }
        }
        Ok(placed)
    }

    /// An entry says only the problem, so it can do nothing for a file whose pupil is unknown.
    pub fn require_pupils<'a>(&self, unused: impl Iterator<Item = &'a Unused>) -> Result<()> {
        for file in unused.filter(|file| matches!(file.reason, Reason::NoPupil | Reason::OutsidePattern(_))) {
            if let Some(place) = self.places.get(&file.path) {
                bail!("{place}: [[handin]]: {} belongs to no pupil: {}", file.path, file.reason);
            }
        }
        Ok(())
    }
}

pub fn coach_marks(
    entries: &[Placed<MarkEntry>],
    class: &Class,
    tasks: &[Task],
    host: &Host,
) -> Result<CoachMarks> {
    if entries.is_empty() {
        return Ok(CoachMarks::new());
    }
    let problems = ProblemNames::new(tasks);
    let pupils: Vec<&str> = class.pupils.iter().map(|pupil| pupil.name.as_str()).collect();
    let index = Index::new(pupils.iter().copied());
    let mut all = CoachMarks::new();
    let mut places = BTreeMap::new();
    for Placed { entry, place, .. } in entries {
        let in_entry = || format!("{place}: [[mark]]");
        let pupil = find_pupil(&entry.pupil, &pupils, &index, host).with_context(in_entry)?;
        let problem = find_problem(&entry.problem, &problems, tasks).with_context(in_entry)?;
        if let Some(earlier) = places.insert((pupil, problem), place) {
            let (pupil, problem) = (pupils[pupil], &tasks[problem].name);
            bail!("{}: {pupil} has a mark for {problem} already, at {earlier}; keep one of them", in_entry());
        }
        all.insert((pupil, problem), coach_mark(entry, &tasks[problem]).with_context(in_entry)?);
    }
    Ok(all)
}

fn coach_mark(entry: &MarkEntry, task: &Task) -> Result<CoachMark> {
    if let Some(most) = task.most_points() {
        let before_weight = if task.weight == 1.0 { "" } else { ", before its weight" };
        ensure!(
            entry.points <= round_points(most),
            "{} points are too many: {} gives from 0 to {}{before_weight}",
            entry.points,
            task.name,
            marks(most)
        );
    }
    let score = round_points(entry.points * task.weight);
    Ok(CoachMark { points: entry.points, score, reason: entry.reason.clone() })
}

fn find_problem(name: &str, problems: &ProblemNames, tasks: &[Task]) -> Result<usize> {
    problems.of_whole_name(name).with_context(|| {
        let all: Vec<&str> = tasks.iter().map(|task| task.name.as_str()).collect();
        format!("there is no problem `{name}`; the problems are {}", all.join(", "))
    })
}

/// Finds a pupil in the way that a folder's name is found in the roster.
fn find_pupil(name: &str, pupils: &[&str], index: &Index, host: &Host) -> Result<usize> {
    let unknown = || {
        let hint = did_you_mean(name, pupils.iter().copied());
        format!(
            "there is no pupil `{name}`{}",
            hint.unwrap_or("; write the name as the table shows it".into())
        )
    };
    let found = index.find(name).with_context(unknown)?;
    let [place] = found.places[..] else {
        let names: Vec<&str> = found.places.iter().map(|&place| pupils[place]).collect();
        bail!("`{name}` could be {}; write one of these names", names.join(" or "));
    };
    if !found.is_whole {
        // A name with more words than the pupil's may be that of someone else.
        ensure!(words(name).len() <= words(pupils[place]).len(), unknown());
        host.warn(&format!("the mark for `{name}` goes to {}, the only name that fits", pupils[place]));
    }
    Ok(place)
}

/// Gives the paths of the files that `written` names. Its spelling matters only if it could mean several paths.
fn find_files<'a>(written: &str, items: &'a [Item]) -> Result<Vec<&'a str>> {
    ensure!(
        !written.contains(char::is_control),
        "the path {written:?} has a `\\` in double quotes, which TOML reads as a special character; write `/`"
    );
    let wanted: Vec<&str> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    ensure!(!wanted.is_empty(), "the path names no file");
    let keys: Vec<String> = wanted.iter().map(|part| key(part)).collect();

    // The files, by their own spelling of the part of the path that was written.
    let mut by_spelling: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for item in items {
        let start: Vec<&str> = item.shown.split('/').take(wanted.len()).collect();
        if start.len() == keys.len() && start.iter().zip(&keys).all(|(part, wanted)| key(part) == *wanted) {
            by_spelling.entry(start.join("/")).or_default().push(&item.shown);
        }
    }
    if let Some(files) = by_spelling.remove(&wanted.join("/")) {
        return Ok(files);
    }
    let mut spellings = by_spelling.into_iter();
    match (spellings.next(), spellings.next()) {
        (Some((_, files)), None) => Ok(files),
        (Some((one, _)), Some((other, _))) => {
            bail!("`{written}` could be {one} or {other}; write one of these")
        }
        (None, _) => {
            let hint = did_you_mean(written, items.iter().map(|item| item.shown.as_str()));
            let hint = hint.unwrap_or("; write the path as in the list of files that were not used".into());
            bail!("there is no `{written}` among the hand-ins{hint}")
        }
    }
}
