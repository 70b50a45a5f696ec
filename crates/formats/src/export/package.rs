//! A package while it is being written, with what all writers do alike: tests, programs and solutions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use olymp_problem::{Demand, JurySolution, Problem, Source, Test};
use sha2::{Digest, Sha256};

use super::destination::Destination;
use super::outline::Outline;
use crate::folder::VERDICT_FOLDERS;

/// What a writer needs beyond the model, and that may take running programs.
pub trait Materials {
    /// The input and the answer of a test's data.
    fn test(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)>;

    /// All the files of a program by relative name. For a program of one source, that comes first.
    fn program(&self, source: &Source) -> Result<Vec<(PathBuf, Vec<u8>)>>;
}

pub struct Package<'a> {
    pub problem: &'a Problem,
    pub outline: Rc<Outline<'a>>,
    pub files: Destination,
    materials: &'a dyn Materials,
    /// Of the tests written, by the hash of their files.
    stems: HashMap<[u8; 32], String>,
    /// The hash of each program's file, as several programs may bring one header.
    program_files: HashMap<String, [u8; 32]>,
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, materials: &'a dyn Materials, path: &Path) -> Result<Package<'a>> {
        let (outline, files) = (Rc::new(Outline::of(problem)?), Destination::new(path)?);
        Ok(Package {
            problem,
            outline,
            files,
            materials,
            stems: HashMap::new(),
            program_files: HashMap::new(),
        })
    }

    pub fn title(&self) -> String {
        self.problem.title.clone().unwrap_or_else(|| olymp_base::files::name_of(self.problem.name.as_ref()))
    }

    /// Writes `stem.in` and `stem.ans`. Small tests can coincide, which Kattis tools want to see as links.
    pub fn add_test(&mut self, stem: &str, test: &Test) -> Result<()> {
        let (input, answer) = self.materials.test(test.data)?;
        let answer = answer.unwrap_or_default();
        let hash = Sha256::new().chain_update(Sha256::digest(&input)).chain_update(&answer).finalize();
        let first = self.stems.entry(hash.into()).or_insert_with(|| stem.into());
        if first == stem {
            self.files.add(&format!("{stem}.in"), input)?;
            self.files.add(&format!("{stem}.ans"), answer)
        } else {
            self.files.repeat(&format!("{first}.in"), &format!("{stem}.in"))?;
            self.files.repeat(&format!("{first}.ans"), &format!("{stem}.ans"))
        }
    }

    /// Writes `stem.desc` too, for a test that has a purpose.
    pub fn add_described_test(&mut self, stem: &str, test: &Test) -> Result<()> {
        self.add_test(stem, test)?;
        match &test.purpose {
            Some(purpose) => self.files.add(&format!("{stem}.desc"), format!("{purpose}\n")),
            None => Ok(()),
        }
    }

    /// Writes a program's files into `folder`, which is empty or ends in a slash. Gives the name of the first.
    pub fn add_program(&mut self, folder: &str, source: &Source) -> Result<String> {
        let files = self.materials.program(source)?;
        let name = |file: &PathBuf| file.to_string_lossy().replace('\\', "/");
        for (file, bytes) in &files {
            let (path, hash) = (format!("{folder}{}", name(file)), Sha256::digest(bytes).into());
            match self.program_files.insert(path.clone(), hash) {
                Some(earlier) => ensure!(earlier == hash, "two programs bring different files called {path}"),
                None => self.files.add(&path, bytes)?,
            }
        }
        Ok(files.first().map(|(file, _)| name(file)).unwrap_or_default())
    }

    /// Writes a solution into `folder`: as one file with `comment` as its last line, or as a folder if it has
    /// several. Gives its name there.
    pub fn add_solution(&mut self, folder: &str, source: &Source, comment: Option<String>) -> Result<String> {
        let name = source.content.file_name();
        if let [(_, text)] = &self.materials.program(source)?[..]
            && !source.path().is_dir()
        {
            let mark = if name.ends_with(".py") { "#" } else { "//" };
            let comment = comment.map_or(String::new(), |comment| format!("{mark} {comment}\n"));
            self.files.add(&format!("{folder}/{name}"), [text, comment.as_bytes()].concat())?;
            return Ok(name);
        }
        let name = name.replace('.', "_");
        self.add_program(&format!("{folder}/{name}/"), source).map(|_| name)
    }
}

/// A test's name without that of its group, and with no folder in it.
pub fn short_name(test: &Test) -> String {
    let name = test.name.strip_prefix("secret/").unwrap_or(&test.name);
    match name.split_once('/') {
        Some((group, rest)) if group == "sample" || group.parse::<usize>().is_ok() => rest.replace('/', "-"),
        _ => name.replace('/', "-"),
    }
}

pub fn subtask_folder(number: usize) -> String {
    format!("subtask{number}")
}

/// Kattis's name for the solutions that are declared as this one is.
pub fn verdict_folder(solution: &JurySolution) -> &'static str {
    let declared =
        if solution.is_reference { "accepted".into() } else { solution.declared.replace('-', "_") };
    VERDICT_FOLDERS.iter().map(|(folder, _)| *folder).find(|folder| *folder == declared).unwrap_or("rejected")
}

/// The exact points that a solution is declared to get.
pub fn declared_points(solution: &JurySolution) -> Option<f64> {
    solution.demands.iter().find_map(|demand| match demand {
        Demand::Score { group, low, high } if group.is_empty() && low == high => Some(*low),
        _ => None,
    })
}

/// A number that is written without a point when it is whole.
pub fn number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}
