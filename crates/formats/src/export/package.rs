//! Keeps a package while it is being written, and does what all writers do alike: tests, programs and solutions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use olymp_base::files::name_of;
use olymp_problem::{Check, Demand, JurySolution, Problem, Protocol, Source, Test, Text, Verdict};
use sha2::{Digest, Sha256};

use super::destination::Destination;
use super::judges::{Judges, PartialPoints};
use super::outline::{Outline, Subtask};
use super::program::{Program, extension};
use crate::folder::VERDICT_FOLDERS;
use crate::subtasks::Scoring;

/// A writer asks this for all that is not in the model, since that may need running programs.
pub trait Materials {
    /// Gives the input and the answer of a test's data.
    fn test(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)>;

    /// Gives all the files of a program by relative name. If it has one source, that comes first.
    fn program(&self, source: &Source) -> Result<Vec<(PathBuf, Vec<u8>)>>;

    /// Gives a solution's verdict, and its points in a problem that has them.
    fn judged(&self, source: &Source) -> Result<(Verdict, Option<f64>)>;

    /// Gives the file `run` that a shell `command` makes of these files.
    fn build(&self, files: &[(String, Vec<u8>)], command: &str) -> Result<Vec<u8>>;

    /// Prints a page of HTML as a PDF.
    fn print(&self, html: &str) -> Result<Vec<u8>>;

    /// Says whether the problem's checker gives points to a right output or to one of some wrong ones.
    fn checker_gives_points(&self) -> bool;

    /// Gives what `judge` and an exported checker say about a right output and about some wrong ones.
    fn compare(&self, checker: &ExportedChecker) -> Result<Vec<Compared>>;
}

/// This is a checker as the package has it, and as the format's judge calls it.
pub struct ExportedChecker<'a> {
    pub program: &'a Program,
    pub protocol: Protocol,
    pub arguments: &'a [String],
}

pub struct Compared {
    /// This is the output's name in messages.
    pub output: &'static str,
    pub by_judge: Result<Check>,
    pub by_export: Result<Check>,
}

pub struct Package<'a> {
    pub problem: &'a Problem,
    pub outline: Rc<Outline<'a>>,
    pub judges: Rc<Judges>,
    pub files: Destination,
    /// This is what the package lacks, though no verdict depends on it.
    pub warnings: Vec<String>,
    pub materials: &'a dyn Materials,
    /// It has asked for the files of some test.
    pub has_begun_tests: bool,
    /// The format allows only ASCII letters, digits and `_.-` in a file's name.
    pub has_plain_names: bool,
    /// This has the names of the two files of each written test, by the hash of both.
    tests: HashMap<[u8; 32], [String; 2]>,
    /// This has the same names by the index of their data, so that a repeated test is read once.
    written_data: HashMap<usize, [String; 2]>,
    /// This has the hash of each program's file, as several programs may bring one header.
    program_files: HashMap<String, [u8; 32]>,
}

impl<'a> Package<'a> {
    pub fn new(
        problem: &'a Problem,
        materials: &'a dyn Materials,
        path: &Path,
        partial_points: PartialPoints,
    ) -> Result<Package<'a>> {
        let judges = Rc::new(Judges::of(problem, partial_points, &|source| load(materials, source))?);
        let (outline, files) = (Rc::new(Outline::of(problem, &judges)?), Destination::new(path)?);
        let (warnings, tests, written_data, program_files) = Default::default();
        Ok(Package {
            problem,
            outline,
            judges,
            files,
            warnings,
            materials,
            has_begun_tests: false,
            has_plain_names: false,
            tests,
            written_data,
            program_files,
        })
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Gives a name that every judge takes as the problem's id.
    pub fn short_name(&self) -> String {
        let name = name_of(self.problem.name.as_ref()).to_ascii_lowercase();
        let words = name.trim_end_matches(".zip").split(|letter: char| !letter.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "problem".into() } else { words.join("-") }
    }

    /// Says whether a test of this subtask may earn a part of its points.
    pub fn takes_partial(&self, subtask: &Subtask) -> bool {
        self.judges.give_points && subtask.scoring != Scoring::All
    }

    pub fn counts_partial(&self) -> bool {
        self.outline.subtasks.iter().any(|subtask| self.takes_partial(subtask))
    }

    /// Says whether a part of the points counts, for a format whose checker cannot tell the subtasks apart.
    pub fn takes_partial_everywhere(&self) -> Result<bool> {
        let is_strict = |subtask: &&Subtask| !self.takes_partial(subtask) && subtask.points > 0.0;
        match (self.counts_partial(), self.outline.subtasks.iter().find(is_strict)) {
            (true, Some(Subtask { number, .. })) => bail!(
                "a checker's points count in some subtasks but not in subtask {number}, and this format cannot tell them apart; set `scoring` to `min` or `sum` in all of them, or to `all` in all of them, or export with `--format domjudge`"
            ),
            (counts, _) => Ok(counts),
        }
    }

    /// This is for a format in which a subtask repeats the tests that it needs. A needed test only has to pass, but a
    /// repeated one is scored like the others.
    pub fn require_needs_can_be_repeated(&self) -> Result<()> {
        let subtasks = &self.outline.subtasks;
        for subtask in subtasks.iter().filter(|subtask| !subtask.needs.is_empty()) {
            let mut involved = subtasks
                .iter()
                .filter(|own| own.number == subtask.number || subtask.needs.contains(&own.number));
            ensure!(
                !involved.any(|own| self.takes_partial(own)),
                "subtask {} needs others while a checker's points count, and this format has no dependencies; remove its `needs`, or set `scoring = \"all\"` in it and in those that it needs",
                subtask.number
            );
        }
        Ok(())
    }

    /// Gives a test's name without that of its group, and with no folder in it.
    pub fn test_name(&self, test: &Test) -> String {
        let name = test.name.strip_prefix("secret/").unwrap_or(&test.name);
        let own = match name.split_once('/') {
            Some((group, rest)) if group == "sample" || group.parse::<usize>().is_ok() => rest,
            _ => name,
        };
        self.file_name(&own.replace('/', "-"))
    }

    /// Spells a name as the format allows.
    pub fn file_name(&self, name: &str) -> String {
        let mut spelled = String::new();
        for letter in name.chars() {
            if !self.has_plain_names || letter.is_ascii_alphanumeric() || ".-".contains(letter) {
                spelled.push(letter);
            } else if letter.is_ascii() {
                spelled.push('_');
            } else {
                spelled += &format!("u{:04x}", u32::from(letter));
            }
        }
        spelled
    }

    /// A legacy Kattis package often has its title only in its statement.
    pub fn title(&self) -> String {
        let title = self.problem.title.clone().or_else(|| self.problem.statement()?.heading());
        title.unwrap_or_else(|| name_of(self.problem.name.as_ref()))
    }

    /// Gives the title in the language of this statement.
    pub fn title_of(&self, statement: &Text) -> String {
        self.problem.title_of(statement).unwrap_or_else(|| self.title())
    }

    pub fn add_test(&mut self, stem: &str, test: &Test) -> Result<()> {
        self.add_test_as(&format!("{stem}.in"), &format!("{stem}.ans"), test)
    }

    /// Gives a test's input and its answer, which is empty if it has none.
    pub fn test_bytes(&mut self, test: &Test) -> Result<(Vec<u8>, Vec<u8>)> {
        self.has_begun_tests = true;
        let (input, answer) = self.materials.test(test.data)?;
        Ok((input, answer.unwrap_or_default()))
    }

    /// Small tests can coincide, which Kattis tools want to see as links.
    pub fn add_test_as(&mut self, input_name: &str, answer_name: &str, test: &Test) -> Result<()> {
        if let Some([input, answer]) = self.written_data.get(&test.data) {
            self.files.repeat(input, input_name)?;
            return self.files.repeat(answer, answer_name);
        }
        let (input, answer) = self.test_bytes(test)?;
        let hash = Sha256::new().chain_update(Sha256::digest(&input)).chain_update(&answer).finalize();
        let first = self.tests.entry(hash.into()).or_insert_with(|| [input_name.into(), answer_name.into()]);
        self.written_data.insert(test.data, first.clone());
        if first[0] == input_name {
            self.files.add(input_name, input)?;
            self.files.add(answer_name, answer)
        } else {
            self.files.repeat(&first[0], input_name)?;
            self.files.repeat(&first[1], answer_name)
        }
    }

    /// Writes `stem.desc` too, for a test that has a purpose.
    pub fn add_described_test(&mut self, stem: &str, test: &Test) -> Result<()> {
        self.add_test(stem, test)?;
        self.add_description(stem, test)
    }

    pub fn add_description(&mut self, stem: &str, test: &Test) -> Result<()> {
        match &test.purpose {
            Some(purpose) => self.files.add(&format!("{stem}.desc"), format!("{purpose}\n")),
            None => Ok(()),
        }
    }

    pub fn program(&self, source: &Source) -> Result<Program> {
        load(self.materials, source)
    }

    /// `folder` is empty or ends in a slash.
    pub fn add_files(&mut self, folder: &str, files: &[(String, Vec<u8>)]) -> Result<()> {
        for (name, bytes) in files {
            let (path, hash) = (format!("{folder}{name}"), Sha256::digest(bytes).into());
            match self.program_files.insert(path.clone(), hash) {
                Some(earlier) => ensure!(
                    earlier == hash,
                    "two programs bring different files called {path}; rename one of them"
                ),
                None => self.files.add(&path, bytes)?,
            }
        }
        Ok(())
    }

    /// Gives the Kattis folder that a solution belongs in. If no folder fits, it is left out with a warning.
    pub fn folder_for(&mut self, solution: &JurySolution) -> Option<&'static str> {
        let folder = verdict_folder(self.problem, solution);
        if folder.is_none() {
            self.warn(format!(
                "the solution {} is left out, as it is declared neither right nor wrong",
                solution.name
            ));
        }
        folder
    }

    /// Writes a solution for a format that has all of them in one folder, each as one source. Gives its path.
    pub fn add_lone_solution(
        &mut self,
        folder: &str,
        solution: &JurySolution,
        program: Program,
        stem: Option<&str>,
    ) -> Result<Option<String>> {
        let mut program = program.inlined();
        if program.files.len() != 1 {
            self.warn(format!("the solution {} is left out, as it has several files", solution.name));
            return Ok(None);
        }
        let own = program.entry().replace('/', "-");
        let mut name = stem.map_or(own.clone(), |stem| format!("{stem}.{}", extension(&own)));
        // These names mean something to CMS or to ejudge.
        let is_reserved = |name: &str| {
            ["solution.", "soluzione.", "grader.", "stub.", "check.", "interactor."]
                .iter()
                .any(|start| name.starts_with(start))
        };
        while (stem.is_none() && is_reserved(&name))
            || self.program_files.contains_key(&format!("{folder}/{name}"))
        {
            name = format!("{}_{name}", verdict_folder(self.problem, solution).unwrap_or("other"));
        }
        program.files[0].0 = format!("{folder}/{name}");
        self.add_files("", &program.files)?;
        Ok(Some(program.entry().into()))
    }

    /// Writes a solution into `folder`: as one file with `comment` as its last line, or as a folder if it has
    /// several. Gives its name there.
    pub fn add_solution(&mut self, folder: &str, source: &Source, comment: Option<String>) -> Result<String> {
        let (name, program) = (self.file_name(&source.content.file_name()), self.program(source)?);
        if let [(_, text)] = &program.files[..]
            && !program.is_folder
        {
            let mark = if name.ends_with(".py") { "#" } else { "//" };
            let line_end = if text.ends_with(b"\n") { "" } else { "\n" };
            let comment = comment.map_or(String::new(), |comment| format!("{line_end}{mark} {comment}\n"));
            self.files.add(&format!("{folder}/{name}"), [text, comment.as_bytes()].concat())?;
            return Ok(name);
        }
        let name = name.replace('.', "_");
        // DOMjudge finds such a solution only by its folder's own entry in the archive.
        self.files.add_folder(&format!("{folder}/{name}/"))?;
        self.add_files(&format!("{folder}/{name}/"), &program.files).map(|()| name)
    }
}

fn load(materials: &dyn Materials, source: &Source) -> Result<Program> {
    let named = |(file, bytes): (PathBuf, _)| (file.to_string_lossy().replace('\\', "/"), bytes);
    let program = Program::new(source, materials.program(source)?.into_iter().map(named).collect());
    ensure!(!program.files.is_empty(), "{} has no files", source.path().display());
    let reaches_out = program.files.iter().any(|(name, _)| name.starts_with("../"));
    Ok(if reaches_out { program.inlined() } else { program })
}

/// Gives Kattis's name for the solutions that are declared as this one is, if it is declared right or wrong at all.
pub fn verdict_folder(problem: &Problem, solution: &JurySolution) -> Option<&'static str> {
    let declared =
        if solution.is_reference { "accepted".into() } else { solution.declared.replace('-', "_") };
    let named = VERDICT_FOLDERS.iter().map(|(folder, _)| *folder).find(|folder| *folder == declared);
    named.or(match solution.points() {
        _ if solution.demands.iter().any(Demand::needs_failure) => Some("rejected"),
        Some((low, _)) if problem.root.max_score.is_some_and(|most| low > most - 1e-6) => Some("accepted"),
        Some((_, high)) => Some(if high > 0.0 { "partially_accepted" } else { "rejected" }),
        None => None,
    })
}

/// Gives the exact points that a solution is declared to get.
pub fn declared_points(solution: &JurySolution) -> Option<f64> {
    solution.points().and_then(|(low, high)| (low == high).then_some(low))
}

/// Makes a number that is written without a decimal point if it is whole.
pub fn number(value: f64) -> serde_json::Value {
    olymp_base::units::whole(value).map_or(value.into(), Into::into)
}
