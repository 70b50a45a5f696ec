//! The problems of a contest: where they are, what pupils may call them, and what they are worth.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{entries, folder_of, is_same, name_of};
use olymp_base::locale::Locale;
use olymp_base::text::natural_order;
use olymp_formats::{
    Contest, ContestProblem, HandinEntry, MarkEntry, Placed, Roster as StatedRoster, is_archive,
    is_one_problem,
};
use olymp_judge::{FULL_MARKS, Host, Jury, Purpose};

use super::names::folded;
use super::request::Request;
use super::roster::Roster;
use crate::builtin;
use crate::workflow::open::ProblemRequest;

const FILE: &str = "contest.toml";

/// A contest before its problems are opened.
pub struct ContestSetup {
    pub name: String,
    pub locale: Option<Locale>,
    pub pattern: Option<String>,
    pub roster: Option<Roster>,
    pub handins: Vec<Placed<HandinEntry>>,
    pub marks: Vec<Placed<MarkEntry>>,
    problems: Vec<ContestProblem>,
}

pub struct Task<'a> {
    pub name: String,
    pub letter: String,
    /// Its names and its letter, in lower case.
    pub known_as: Vec<String>,
    pub weight: f64,
    pub jury: Jury<'a>,
}

impl Task<'_> {
    /// The highest score before the weight. It is `None` if the problem sets no bound.
    pub fn most_points(&self) -> Option<f64> {
        let problem = self.jury.problem();
        if problem.is_scored { problem.root.max_score } else { Some(FULL_MARKS) }
    }
}

impl ContestSetup {
    pub fn read(request: &Request) -> Result<ContestSetup> {
        let place = request.problems.argument.as_deref().context("no problems are named")?;
        let (folder, mut contest) = read_settings(place)?;
        let roster = match request.roster.clone().map(StatedRoster::File).or(contest.roster.take()) {
            None => None,
            Some(StatedRoster::Names(names)) => Roster::of_names(names),
            Some(StatedRoster::File(file)) => {
                let is_replaced = request.reports.iter().any(|report| is_same(report, &file));
                ensure!(!is_replaced, "{} is the roster, and will not be overwritten", file.display());
                Some(Roster::read(&file)?)
            }
        };
        let pattern = request.pattern.clone().or(contest.pattern.take());
        contest.locale = request.locale.or(contest.locale);
        Ok(ContestSetup { pattern, roster, ..ContestSetup::new(folder, contest, Some(&request.handins))? })
    }

    /// Reads a contest for its name and its problems alone.
    pub fn of_problems(place: &Path) -> Result<ContestSetup> {
        let (folder, contest) = read_settings(place)?;
        ContestSetup::new(folder, contest, None)
    }

    fn new(folder: &Path, contest: Contest, handins: Option<&Path>) -> Result<ContestSetup> {
        let mut problems = contest.problems;
        for problem in &mut problems {
            let is_builtin = builtin::find(&problem.path.to_string_lossy())?.is_some();
            if !is_builtin {
                problem.path = folder.join(&problem.path);
            }
        }
        if problems.is_empty() {
            for path in problem_paths_in(folder, handins)? {
                problems.push(ContestProblem { path, ..ContestProblem::default() });
            }
        }
        ensure!(
            !problems.is_empty(),
            "{} holds no problem; each is a folder or an archive in it",
            folder.display()
        );
        Ok(ContestSetup {
            name: contest.name.unwrap_or_else(|| name_of(&folder.canonicalize().unwrap_or(folder.into()))),
            locale: contest.locale,
            pattern: None,
            roster: None,
            handins: contest.handins,
            marks: contest.marks,
            problems,
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.problems.iter().map(|problem| problem.path.clone())
    }

    /// Each problem's letter and path.
    pub fn lettered_paths(&self) -> Vec<(String, PathBuf)> {
        let names: Vec<String> = self.problems.iter().map(name_of_problem).collect();
        let lettered = self.problems.iter().zip(letters(&names));
        lettered
            .map(|(problem, letter)| (problem.letter.clone().unwrap_or(letter), problem.path.clone()))
            .collect()
    }

    /// Opens the problems. `flags` apply to each of them.
    pub fn open<'a>(&self, flags: &ProblemRequest, host: &'a Host<'a>) -> Result<Vec<Task<'a>>> {
        let mut tasks = Vec::new();
        for (problem, (letter, path)) in self.problems.iter().zip(self.lettered_paths()) {
            let name = name_of_problem(problem);
            let request = ProblemRequest { argument: Some(path), ..flags.clone() };
            let in_problem = || format!("problem {name}");
            let found = request.read(host).with_context(in_problem)?;
            let mut all_names = vec![name.clone(), letter.clone()];
            all_names.extend(split_letter(&name).map(|(_, rest)| rest.into()));
            all_names.extend(found.aliases.clone());
            all_names.retain(|name| !name.is_empty());
            let known_as: Vec<String> = all_names.iter().map(|name| folded(name)).collect();
            let mut file_stems = known_as.clone();
            file_stems.push(name.clone());
            let purpose = Purpose::Marking { file_stems };
            let jury = Jury::open(found, &request.flags, purpose, host).with_context(in_problem)?;
            tasks.push(Task { name, letter, known_as, weight: problem.weight.unwrap_or(1.0), jury });
        }
        refuse_shared_names(&tasks)?;
        Ok(tasks)
    }
}

/// The contest's folder and its settings. `place` is either of them.
fn read_settings(place: &Path) -> Result<(&Path, Contest)> {
    let is_settings = place.is_file() && place.extension().is_some_and(|extension| extension == "toml");
    let (folder, file) =
        if is_settings { (folder_of(place), place.into()) } else { (place, place.join(FILE)) };
    Ok((folder, if file.is_file() { Contest::read(&file)? } else { Contest::default() }))
}

/// Gives the folders and archives in `folder`, or `folder` itself if it is one problem.
fn problem_paths_in(folder: &Path, handins: Option<&Path>) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() || is_one_problem(folder) {
        return Ok(vec![folder.into()]);
    }
    let mut paths = entries(folder)?;
    paths.retain(|path| path.is_dir() || is_archive(path));
    if let Some(handins) = handins.and_then(|handins| handins.canonicalize().ok()) {
        paths.retain(|path| !path.canonicalize().is_ok_and(|path| handins.starts_with(path)));
    }
    if paths.iter().any(|path| name_of(path).to_lowercase().starts_with("subtask")) {
        return Ok(vec![folder.into()]);
    }
    paths.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(paths)
}

fn name_of_problem(ContestProblem { name, path, .. }: &ContestProblem) -> String {
    if let Some(name) = name {
        return name.clone();
    }
    // A path such as `.` has no name until it is resolved.
    let own = match path.canonicalize() {
        Ok(real) if path.file_name().is_none() => name_of(&real),
        _ => name_of(path),
    };
    // Polygon calls an archive `sum-3$linux.zip`.
    if is_archive(path) { own.split(['.', '$']).next().unwrap_or_default().into() } else { own }
}

/// Splits `a-sum` into `A` and `sum`.
fn split_letter(name: &str) -> Option<(char, &str)> {
    let first = name.chars().next().filter(char::is_ascii_alphabetic)?;
    let rest = &name[1..];
    let after = rest.trim_start_matches(['-', '_', '.', ' ']);
    (rest.is_empty() || after != rest).then_some((first.to_ascii_uppercase(), after))
}

/// Gives the letters that the names start with. If they do not all start with different ones, the letters go in order.
/// But then there are none if some name is a letter itself, since that letter could mean two problems.
fn letters(names: &[String]) -> Vec<String> {
    let own: Vec<char> = names.iter().filter_map(|name| Some(split_letter(name)?.0)).collect();
    if own.len() == names.len() && (1..own.len()).all(|place| !own[..place].contains(&own[place])) {
        return own.iter().map(char::to_string).collect();
    }
    let has_letter_for_name = names.iter().any(|name| name.len() == 1 && split_letter(name).is_some());
    let mut by_order = ('A'..='Z').map(String::from).filter(|_| !has_letter_for_name);
    names.iter().map(|_| by_order.next().unwrap_or_default()).collect()
}

fn refuse_shared_names(tasks: &[Task]) -> Result<()> {
    for (place, task) in tasks.iter().enumerate() {
        for other in &tasks[..place] {
            if let Some(shared) = task.known_as.iter().find(|name| other.known_as.contains(name)) {
                let (one, other) = (&other.jury.problem().name, &task.jury.problem().name);
                bail!(
                    "`{shared}` would mean both {one} and {other}; give them a `name` and a `letter` in {FILE}"
                );
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_comes_from_the_name_or_the_order_and_never_means_another_problem() {
        let of = |names: &str| letters(&names.split(' ').map(String::from).collect::<Vec<_>>()).join(",");
        assert_eq!(
            [of("sum max"), of("c-sum e_max f"), of("b sum"), of("k-th k-max")],
            ["A,B", "C,E,F", ",", "A,B"]
        );
    }
}
