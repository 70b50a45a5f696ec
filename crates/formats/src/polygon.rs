//! Reads Polygon packages, full and standard.

mod descriptor;
mod keys;
mod self_tests;
mod tags;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use descriptor::locale;
use descriptor::{Descriptor, Program, TestEntry};
use olymp_base::files::read_text;
use olymp_problem::{
    Addition, Answer, Checker, Content, Input, Kind, Limits, Problem, Protocol, Source, TestData, Text,
    TextKind, Unsettled, Validator,
};
use regex_lite::Regex;

use crate::listed::OUTPUT_MIB;
use crate::parts;

/// These are resources for statements, which no program needs.
const TYPESETTING: [&str; 4] = ["sty", "tex", "ftl", "cls"];

/// An archive for PCMS keeps Polygon's own descriptor under another name.
pub fn descriptor_path(root: &Path) -> PathBuf {
    let renamed = root.join("problem.xml.polygon");
    if renamed.is_file() { renamed } else { root.join("problem.xml") }
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = descriptor_path(root);
    let text = read_text(&path)?.unwrap_or_default();
    let in_file = || path.display().to_string();
    let document = descriptor::document(&text).with_context(in_file)?;
    let descriptor = Descriptor::of(document.root_element()).with_context(in_file)?;
    let warnings = keys::KEYS.check_xml(document.root_element(), &path)?;
    let mut problem = Package { root, descriptor }.problem().with_context(in_file)?;
    problem.warnings.extend(warnings);
    // Other tools write these carelessly, and judging does not need them.
    match self_tests::read(root, document.root_element()) {
        Ok(self_tests) => problem.self_tests = self_tests,
        Err(error) => problem.warnings.push(format!("problem.xml's self-tests are not read: {error:#}")),
    }
    Ok(problem)
}

struct Package<'a> {
    root: &'a Path,
    descriptor: Descriptor,
}

impl Package<'_> {
    fn problem(&self) -> Result<Problem> {
        let descriptor = &self.descriptor;
        let checker = self.helper(&descriptor.checker);
        ensure!(checker.path().is_file(), "the checker {} is not there", descriptor.checker.path.display());
        let root = tree::of(descriptor);
        let wants_group = can_ask_for_group(&checker)?;
        let mut data = Vec::new();
        for (entry, number) in descriptor.tests.iter().zip(1..) {
            let answer = parts::stored(self.root.join(&entry.answer));
            data.push(TestData {
                input: self.input(entry, number)?,
                answer: answer.map_or(Answer::FromReference, Answer::Stored),
                checker_arguments: if wants_group { vec![descriptor.group_flags(entry)] } else { Vec::new() },
                scale: tree::scale(descriptor, &root, entry),
                ..TestData::default()
            });
        }
        let limits = Limits { output_mib: OUTPUT_MIB, ..Limits::default() };
        let mut texts = Vec::new();
        for (locale, path) in &descriptor.statements {
            if let Some(content) = parts::stored(self.root.join(path)) {
                texts.push(Text { kind: TextKind::Statement, locale: Some(locale.clone()), content });
            }
        }
        Ok(Problem {
            title: descriptor.title.clone(),
            texts,
            kind: self.kind(),
            limits: limits.stating(Some(descriptor.time_limit), Some(descriptor.memory_mib)),
            checker: Checker::Programs(vec![checker], Protocol::Testlib),
            additions: self.additions(),
            is_scored: root.max_score.is_some(),
            unsettled: Unsettled {
                whether_points_add_up: root.max_score.is_none()
                    && descriptor.states_points
                    && !descriptor.points_are_percent,
                whether_checker_takes_arguments: wants_group,
                ..Unsettled::default()
            },
            validators: descriptor
                .validators
                .iter()
                .map(|program| Validator { source: self.helper(program), legal_codes: &[0] })
                .collect(),
            solutions: tags::solutions(self.root, descriptor, &root)?,
            root,
            data,
            ..Problem::default()
        })
    }

    fn kind(&self) -> Kind {
        let Descriptor { interactor, input_file, output_file, passes, interactor_runs, .. } =
            &self.descriptor;
        let kind = match interactor {
            Some(interactor) => {
                Kind::Interactive { interactor: self.helper(interactor), protocol: Protocol::Testlib }
            }
            None => Kind::Batch { input_file: input_file.clone(), output_file: output_file.clone() },
        };
        let ends_in_batch = interactor.is_some() && *interactor_runs < 2;
        if *passes > 1 { Kind::Passes { most: *passes, each: Box::new(kind), ends_in_batch } } else { kind }
    }

    /// A full package stores every test, and a standard one only those that no command makes.
    fn input(&self, entry: &TestEntry, number: usize) -> Result<Input> {
        let stored = self.root.join(&entry.input);
        let command = match &entry.command {
            Some(command) if !stored.is_file() => command,
            _ => return Ok(Input::Stored(Content::File(stored))),
        };
        let words = words(command);
        let (name, arguments) = words.split_first().context("a test has an empty command")?;
        let generator = self
            .descriptor
            .executables
            .iter()
            .find(|program| program.path.file_stem() == Some(name.as_ref()));
        let generator =
            generator.with_context(|| format!("`{command}`: the package has no generator `{name}`"))?;
        let mut files = Vec::new();
        if let Some(file) = &entry.from_file {
            if !file.contains('/') {
                files.push(file.clone());
            }
            files.extend((1..=3).map(|width| format!("{number:0width$}")));
        }
        Ok(Input::Command { generator: self.helper(generator), arguments: arguments.into(), files })
    }

    /// Gives one of the jury's programs, with the resources that are beside it when Polygon compiles it.
    fn helper(&self, program: &Program) -> Source {
        let is_needed = |resource: &&Program| {
            let is_typesetting =
                resource.path.extension().is_some_and(|own| TYPESETTING.iter().any(|other| own == *other));
            !is_typesetting && self.root.join(&resource.path).is_file()
        };
        let resources =
            self.descriptor.resources.iter().filter(is_needed).map(|resource| self.by_file_name(resource));
        Source { resources: resources.collect(), ..program.source(self.root) }
    }

    /// Sorts the graders by language.
    fn additions(&self) -> Vec<Addition> {
        let mut additions: Vec<Addition> = Vec::new();
        for Program { language, .. } in &self.descriptor.graders {
            if additions.iter().any(|addition| addition.language == *language) {
                continue;
            }
            let graders = self.descriptor.graders.iter().filter(|grader| grader.language == *language);
            let files: Vec<_> = graders.map(|grader| self.by_file_name(grader)).collect();
            // A Python grader is the program, and imports the solution.
            let entry =
                files.iter().map(|(name, _)| name.clone()).find(|name| name == Path::new("grader.py"));
            let solution_stem = entry.as_ref().map(|_| "solution".into());
            additions.push(Addition {
                language: language.clone(),
                entry,
                solution_stem,
                ..Addition::of_files(files)
            });
        }
        additions
    }

    fn by_file_name(&self, file: &Program) -> (PathBuf, Content) {
        (file.path.file_name().unwrap_or_default().into(), Content::File(self.root.join(&file.path)))
    }
}

/// Polygon gives every checker `--testset` and `--group`. They are left out only for a checker that has none of the
/// names by which they can be read, in its own source or in any resource but testlib. It then need not be tried with
/// them, and can be exported to a judge that has no such arguments.
fn can_ask_for_group(checker: &Source) -> Result<bool> {
    let mut code = checker.content.text()?;
    for (_, resource) in checker.resources.iter().filter(|(name, _)| name != Path::new("testlib.h")) {
        code += &resource.text().unwrap_or_default();
    }
    let has = |pattern| Regex::new(pattern).map(|pattern| pattern.is_match(&code));
    let has_method = has(r"\bchecker\b")? && has(r"\b(group|testset)\b")?;
    Ok(has_method || has("--group|--testset|getGroup|getTestset|__testlib_group|__testlib_testset")?)
}

/// Splits at spaces, except between double quotes. Polygon is no shell: it has no other quotes and no escapes.
fn words(command: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = command.split(|character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace() && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}
