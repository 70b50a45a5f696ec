//! The tests that a build has made so far, and the problem as it would be read with them in its folder.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use olymp_formats::{Listing, built, read_own};
use olymp_judge::{Host, Jury, Purpose, hash_of_plain};
use olymp_problem::{Content, Group, Problem};

use super::plan::Kind;
use crate::builtin;
use crate::workflow::open::ProblemRequest;

/// The reference may take this many time limits on one input.
const BRUTE_FORCE_PATIENCE: u32 = 2;
const PATIENCE: u32 = 5;

/// A subtask's number, or `None` for a problem that has no subtasks.
pub type Part = Option<usize>;

pub struct Suite<'a> {
    request: &'a ProblemRequest,
    host: &'a Host<'a>,
    /// These are the problem's files, without those that this build replaces.
    rest: Listing,
    /// These are the hashes of the tests that the user gave each part.
    own: BTreeMap<Part, HashSet<String>>,
    /// This is the length of the longest of those inputs, for each part that has any.
    longest_own: BTreeMap<Part, u64>,
    tests: Vec<Placed>,
}

/// A test that the build has made. Its files are temporary.
pub struct NewTest {
    pub kind: Kind,
    pub hash: String,
    /// This is the length of the input.
    pub bytes: u64,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub purpose: Option<String>,
}

struct Placed {
    test: NewTest,
    stem: String,
    parts: BTreeSet<Part>,
}

/// How many tests of each origin a part has.
pub struct Tally {
    pub subtask: Part,
    pub own: usize,
    pub edges: usize,
    pub random: usize,
    pub largest: usize,
    pub attacks: usize,
    pub found: usize,
}

/// Lists the groups that get tests: the subtasks, or else the whole problem.
pub fn parts(problem: &Problem) -> Vec<(Part, &Group)> {
    match problem.subtasks() {
        none if none.is_empty() => vec![(None, &problem.root)],
        subtasks => (1..).map(Some).zip(subtasks).collect(),
    }
}

/// Says how long the reference may take on one input.
pub fn patience(jury: &Jury) -> Duration {
    jury.problem().limits.time * if jury.reference().is_slow() { BRUTE_FORCE_PATIENCE } else { PATIENCE }
}

impl<'a> Suite<'a> {
    pub fn new(request: &'a ProblemRequest, host: &'a Host<'a>, rest: Listing) -> Suite<'a> {
        Suite { request, host, rest, own: BTreeMap::new(), longest_own: BTreeMap::new(), tests: Vec::new() }
    }

    /// The folder's own reader places the tests, so solutions are judged here just as they will be later.
    pub fn open(&self) -> Result<Jury<'a>> {
        let mut listing = self.rest.clone();
        let files = self.files().into_iter().chain([(built::RECORD.into(), Content::default())]);
        listing.files.extend(files.map(|(name, content)| (format!("{}/{name}", built::FOLDER), content)));
        let problem = read_own(&listing, &builtin::builtins())?;
        Jury::open(problem, &self.request.flags, Purpose::Searching, self.host)
    }

    /// Remembers the user's own tests, so that no part gets the same input again.
    pub fn note_own_tests(&mut self, jury: &Jury) -> Result<()> {
        for (part, group) in parts(jury.problem()) {
            let hashes = self.own.entry(part).or_default();
            for test in group.tests() {
                let input =
                    jury.sources().input_bytes(test.data).with_context(|| format!("test {}", test.name))?;
                hashes.insert(hash_of_plain(&input));
                let longest = self.longest_own.entry(part).or_default();
                *longest = (*longest).max(input.len() as u64);
            }
        }
        Ok(())
    }

    pub fn longest_own(&self, part: Part) -> Option<u64> {
        self.longest_own.get(&part).copied()
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    pub fn has(&self, part: Part, hash: &str) -> bool {
        self.own.get(&part).is_some_and(|own| own.contains(hash))
            || self.tests.iter().any(|placed| placed.test.hash == hash && placed.parts.contains(&part))
    }

    pub fn has_no_test(&self, part: Part) -> bool {
        self.own[&part].is_empty() && self.tests.iter().all(|placed| !placed.parts.contains(&part))
    }

    /// Adds the test to those parts that do not have its input yet, and returns its name. Gives `None` if all have it.
    /// A test that is in another part already keeps its name. A new one is called `stem`, perhaps with a number.
    pub fn add(&mut self, test: NewTest, stem: &str, parts: &[Part]) -> Option<String> {
        let lacking = parts.iter().copied().filter(|part| !self.own[part].contains(&test.hash));
        let parts: BTreeSet<Part> = lacking.collect();
        if parts.is_empty() {
            return None;
        }
        if let Some(same) = self.tests.iter_mut().find(|placed| placed.test.hash == test.hash) {
            same.parts.extend(parts);
            return Some(same.stem.clone());
        }
        let others = (2..).map(|number| format!("{stem}-{number}"));
        let stem = std::iter::once(stem.to_owned()).chain(others).find(|stem| !self.is_taken(stem))?;
        self.tests.push(Placed { test, stem: stem.clone(), parts });
        Some(stem)
    }

    fn is_taken(&self, stem: &str) -> bool {
        let (folder, file) = (format!("{}/", built::FOLDER), format!("/{stem}."));
        self.tests.iter().any(|placed| placed.stem == stem)
            || self
                .rest
                .files
                .keys()
                .any(|name| name.starts_with(&folder) && name.to_lowercase().contains(&file))
    }

    /// Lists the files of the tests, by their names within the built folder.
    pub fn files(&self) -> BTreeMap<String, Content> {
        let mut files = BTreeMap::new();
        for Placed { test, stem, parts } in &self.tests {
            let path = built::path(parts.iter().flatten().copied(), stem);
            files.insert(format!("{path}.in"), Content::File(test.input.clone()));
            files.extend(test.answer.clone().map(|answer| (format!("{path}.ans"), Content::File(answer))));
            if let Some(purpose) = &test.purpose {
                let (name, bytes) = (format!("{path}.desc"), format!("{purpose}\n").into_bytes().into());
                files.insert(name.clone(), Content::Memory { name: name.into(), bytes });
            }
        }
        files
    }

    pub fn tallies(&self) -> Vec<Tally> {
        let tally = |(&subtask, own): (&Part, &HashSet<String>)| {
            let count = |kind: Kind| {
                let of_kind = self.tests.iter().filter(|placed| placed.test.kind == kind);
                of_kind.filter(|placed| placed.parts.contains(&subtask)).count()
            };
            Tally {
                subtask,
                own: own.len(),
                edges: count(Kind::Edge),
                random: count(Kind::Random) + count(Kind::Packed),
                largest: count(Kind::Largest),
                attacks: count(Kind::Attack),
                found: count(Kind::Found),
            }
        };
        self.own.iter().map(tally).collect()
    }
}
