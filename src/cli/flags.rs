//! The flags that several commands share: for opening a problem, for comparing outputs, and for running solutions.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use olymp_base::units::{parse_duration, parse_file_name, parse_mebibytes, parse_tolerance};
use olymp_judge::Flags;
use olymp_problem::{Overrides, Protocol, Scale, Source};
use olymp_run::{BuildOptions, Debugging, Define};

use crate::builtin;
use crate::workflow::open::ProblemRequest;

/// A problem and the flags for opening it.
#[derive(Args)]
pub struct ProblemArgument {
    /// A problem folder, a package from another judge, or a built-in problem: choice, prison or cinema
    #[arg(value_parser = ProblemParser, hide_possible_values = true)]
    problem: PathBuf,
    #[command(flatten)]
    opening: OpeningFlags,
}

#[derive(Args)]
pub struct OpeningFlags {
    /// Read the problem in this format. `folder` finds plain test files in any folder
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(olymp_formats::readable_layouts()), help_heading = OPENING)]
    layout: Option<String>,
    /// Allow a package's symbolic links to point into this folder
    #[arg(long, value_name = "DIR", help_heading = OPENING)]
    allow_links: Vec<PathBuf>,
    /// Turn off the sandbox. Programs can then read, change or delete any of your files
    #[arg(long, help_heading = OPENING)]
    no_sandbox: bool,
}

#[derive(Args)]
pub struct ComparingFlags {
    /// Accept a number if its absolute or relative error is at most E
    #[arg(long, value_name = "E", value_parser = parse_tolerance, help_heading = COMPARING)]
    float_tolerance: Option<f64>,
    /// Accept both capital and small letters, such as `YES` and `yes`
    #[arg(long, help_heading = COMPARING)]
    ignore_case: bool,
    /// Let this program decide if an output is right
    #[arg(long, value_name = "FILE", conflicts_with_all = ["float_tolerance", "ignore_case"], help_heading = COMPARING)]
    checker: Option<PathBuf>,
    /// How olymp runs the checker and reads its result: testlib, kattis, cms, sinol, tcframe or ejudge [default: testlib]
    #[arg(long, value_name = "NAME", help_heading = COMPARING)]
    checker_protocol: Option<Protocol>,
    /// How the checker gives points: as a `share` from 0 to 1, or in `percent` [default: share]
    #[arg(long, value_name = "SCALE", help_heading = COMPARING)]
    checker_points: Option<Scale>,
}

#[derive(Args)]
pub struct BuildFlags {
    /// Compile with checks that find the line of a bad index or an overflow. The program gets more time and memory
    #[arg(long, help_heading = BUILDING)]
    debug: bool,
    /// Never use the checks of --debug, not even to explain a crash or to look for undefined behaviour
    #[arg(long, conflicts_with = "debug", help_heading = BUILDING)]
    no_debug: bool,
    /// Define this name in the solution. For example, `-D LOCAL` turns on `#ifdef LOCAL`
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", help_heading = BUILDING)]
    defines: Vec<Define>,
}

/// The flags for running one program.
#[derive(Args)]
pub struct ProgramFlags {
    /// The CPU time for one test, such as `2`, `2s` or `500ms`
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = RUNNING)]
    time_limit: Option<Duration>,
    /// The memory for one test, such as `256` or `256MB`. Both mean 256 MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_mebibytes, help_heading = RUNNING)]
    memory_limit: Option<u64>,
    /// Use this language, such as `pypy`, and do not guess it from the file's name
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    pub language: Option<String>,
    /// The solution reads its input from this file, for example with `freopen`
    #[arg(long, value_name = "NAME", value_parser = parse_file_name, help_heading = RUNNING)]
    input_file: Option<String>,
    /// The solution writes its output to this file
    #[arg(long, value_name = "NAME", value_parser = parse_file_name, help_heading = RUNNING)]
    output_file: Option<String>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    opening: OpeningFlags,
}

#[derive(Args)]
pub struct JobsFlag {
    /// How many programs run at the same time [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = RUNNING)]
    jobs: Option<u16>,
}

/// The flags for running solutions and checking their outputs.
#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub program: ProgramFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    comparing: ComparingFlags,
    /// Let this program reply to the solution in an interactive problem
    #[arg(long, value_name = "FILE", conflicts_with_all = ["float_tolerance", "ignore_case"], help_heading = COMPARING)]
    interactor: Option<PathBuf>,
}

const OPENING: &str = "Opening the problem";
const COMPARING: &str = "Checking outputs (these replace the problem's own settings)";
const BUILDING: &str = "Compiling the solution";
const RUNNING: &str = "Running";

impl ProblemArgument {
    pub fn request(&self) -> ProblemRequest {
        self.opening.request(Some(self.problem.clone()))
    }
}

impl OpeningFlags {
    pub fn request(&self, argument: Option<PathBuf>) -> ProblemRequest {
        let (layout, allowed_links) = (self.layout.clone(), self.allow_links.clone());
        ProblemRequest {
            argument,
            layout,
            allowed_links,
            no_sandbox: self.no_sandbox,
            ..ProblemRequest::default()
        }
    }
}

impl ComparingFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            float_tolerance: self.float_tolerance,
            ignore_case: self.ignore_case,
            checker: self.checker.as_ref().map(Source::at),
            checker_protocol: self.checker_protocol,
            checker_points: self.checker_points,
            ..Overrides::default()
        }
    }
}

impl BuildFlags {
    pub fn options(&self) -> BuildOptions {
        let debug = if self.debug {
            Debugging::Always
        } else if self.no_debug {
            Debugging::Never
        } else {
            Debugging::AfterCrash
        };
        BuildOptions { debug, defines: self.defines.clone(), ..BuildOptions::default() }
    }
}

impl ProgramFlags {
    pub fn request(&self, problem: Option<PathBuf>) -> ProblemRequest {
        self.request_with(problem, Overrides::default())
    }

    fn request_with(&self, problem: Option<PathBuf>, others: Overrides) -> ProblemRequest {
        let overrides = Overrides {
            time_limit: self.time_limit,
            memory_mib: self.memory_limit,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..others
        };
        let flags = Flags { overrides, build: self.build.options(), ..Flags::default() };
        ProblemRequest { flags, ..self.opening.request(problem) }
    }
}

impl JobsFlag {
    pub fn count(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }
}

impl RunFlags {
    pub fn request(&self, problem: Option<PathBuf>) -> ProblemRequest {
        let (jobs, interactor) = (self.jobs.count(), self.interactor.as_ref().map(Source::at));
        self.program.request_with(problem, Overrides { jobs, interactor, ..self.comparing.overrides() })
    }
}

/// Takes any path, and offers the built-in names to shell completion.
#[derive(Clone)]
struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(builtin::NATIVES.iter().map(|native| PossibleValue::new(native.name))))
    }
}
