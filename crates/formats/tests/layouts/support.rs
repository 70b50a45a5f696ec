//! Writes a small package, opens it, and puts the parts of its model in words.

use std::path::PathBuf;

use olymp_base::files;
use olymp_formats::{Opening, open};
use olymp_problem::{Checker, Comparison, Demand, Group, Input, Problem};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub struct Package(tempfile::TempDir);

impl Package {
    pub fn of(files: Files) -> Package {
        Package(tempfile::tempdir().unwrap()).with(files)
    }

    /// A name may be several, with spaces between.
    pub fn with(self, files: Files) -> Package {
        for (names, text) in files {
            names.split(' ').for_each(|name| self.write(name, text.as_bytes()));
        }
        self
    }

    pub fn without(self, names: &str) -> Package {
        names.split(' ').for_each(|name| std::fs::remove_file(self.root().join(name)).unwrap());
        self
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        files::write_scratch(&self.root().join(name), bytes).unwrap();
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("tests/q1-sum")
    }

    pub fn open(&self) -> Result<Problem, String> {
        let temporary_folder = &|| unreachable!();
        let opening = Opening { layout: None, allowed_links: &[], builtins: &[], temporary_folder };
        open(&self.root(), &opening).map_err(|error| format!("{error:#}"))
    }

    pub fn problem(&self) -> Problem {
        self.open().unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        let message = self.open().err().expect("it was read").replace('\\', "/");
        assert!(message.contains(cause), "no {cause:?} in {message}");
    }
}

/// Such as `1-small Min 30: 01 02`.
pub fn groups(problem: &Problem) -> Vec<String> {
    let describe = |group: &&Group| {
        let tests: Vec<&str> = group.tests().iter().map(|test| &test.name[group.name.len() + 1..]).collect();
        format!("{} {:?} {}: {}", group.name, group.aggregate, group.max_score.unwrap(), tests.join(" "))
    };
    problem.root.groups()[1..].iter().map(describe).collect()
}

pub fn worths(problem: &Problem) -> Vec<f64> {
    problem.root.tests().iter().map(|test| test.worth).collect()
}

pub fn comparison(problem: &Problem) -> Comparison {
    match (&problem.checker, &problem.missing_checker) {
        (Checker::Tokens(comparison), None) => comparison.clone(),
        (_, missing) => panic!("tokens are not compared: {missing:?}"),
    }
}

pub fn inputs(problem: &Problem) -> Vec<String> {
    problem.data.iter().map(|data| input(&data.input)).collect()
}

fn input(made: &Input) -> String {
    match made {
        Input::Stored(content) => content.file_name(),
        Input::Command { generator, arguments, files } => {
            format!("{}({}){}", generator.content.file_name(), arguments.join(","), files.concat())
        }
        Input::Joined(parts) => parts.iter().map(input).collect::<Vec<_>>().join("+"),
        Input::Family { .. } => unreachable!(),
    }
}

/// Such as `cpp: grader.cpp sum.h`.
pub fn additions(problem: &Problem) -> Vec<String> {
    let describe = |addition: &olymp_problem::Addition| {
        let names: Vec<String> = addition.files.iter().map(|(_, file)| file.file_name()).collect();
        format!("{}: {}", addition.language.as_deref().unwrap_or("all"), names.join(" "))
    };
    problem.additions.iter().map(describe).collect()
}

/// Each solution with the scores and the failures that are demanded of it.
pub fn jury(problem: &Problem) -> Vec<String> {
    let demand = |demand: &Demand| match demand {
        Demand::Score { group, low, high } if low == high => format!(" {group}={low}"),
        Demand::Score { group, high, .. } => format!(" {group}<{}", high.round()),
        Demand::Required(scope, verdicts) => {
            format!(
                " {} in {}",
                verdicts[0],
                scope.0.as_ref().map_or(problem.data.len(), |tests| tests.len())
            )
        }
        _ => String::new(),
    };
    let solutions = problem.solutions.iter();
    solutions
        .map(|solution| solution.name.clone() + &solution.demands.iter().map(demand).collect::<String>())
        .collect()
}

/// In milliseconds and MiB.
pub fn limits(problem: &Problem) -> (u128, u64) {
    (problem.limits.time.as_millis(), problem.limits.memory_mib)
}
