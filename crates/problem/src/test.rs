//! A test: its data, which several groups may share, and its place in one group.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use olymp_spec::Spec;

use crate::check::Scale;
use crate::checker::Comparison;
use crate::content::Content;
use crate::source::Source;

#[derive(Clone, Debug, Default)]
pub struct Test {
    /// The name is the test's path, such as `1/01-tiny`.
    pub name: String,
    /// An index into the problem's `data`. Tests with the same data run once.
    pub data: usize,
    /// The score when accepted, and when not.
    pub worth: f64,
    pub consolation: f64,
    /// Whether a part of the points counts. If not, anything short of all is a wrong answer.
    pub takes_partial: bool,
    /// Contestants see it, in the statement.
    pub is_sample: bool,
    /// What the test is after, for one who fails it.
    pub purpose: Option<String>,
    pub rules: Arc<InputRules>,
}

/// What an input must keep to at one place in a problem.
#[derive(Clone, Debug, Default)]
pub struct InputRules {
    /// The problem's `input.spec`, narrowed by `require`.
    pub spec: Option<Spec>,
    /// A subtask's own conditions, as they were written.
    pub require: Option<String>,
    /// There is a list for each of the problem's validators.
    pub arguments: Vec<Vec<String>>,
    /// These are the indexes of the validators that are for other places.
    pub skipped_validators: Vec<usize>,
    /// The validators find these in their folder: the name there, and the file.
    pub files: Vec<(PathBuf, PathBuf)>,
}

impl InputRules {
    /// A validator with this argument finds the input in a file of that name too.
    pub const INPUT_FILE: &str = "input-to-validate.txt";
}

/// All that the result of a run depends on, but the solution.
#[derive(Clone, Debug, Default)]
pub struct TestData {
    pub input: Input,
    pub answer: Answer,
    /// These go on the solution's command line.
    pub arguments: Vec<String>,
    /// These are copied into the solution's folder. Each pair is the name there, and the file.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// There is a list for each program of the checker.
    pub checker_arguments: Vec<Vec<String>>,
    /// This takes the place of the problem's comparison, if the problem compares tokens.
    pub comparison: Option<Comparison>,
    pub scale: Scale,
    /// Each takes the place of the problem's.
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Stored(Content),
    /// What a generator prints or, if `files` are named, the first of them that it writes.
    Command {
        generator: Source,
        arguments: Vec<String>,
        files: Vec<String>,
    },
    /// The input is these parts, one after the other.
    Joined(Vec<Input>),
    /// The problem's `builtin` makes it, within the limits of a subtask if one is given by its number.
    Family {
        family: usize,
        seed: u64,
        size: u32,
        subtask: Option<usize>,
    },
}

impl Default for Input {
    fn default() -> Input {
        Input::Stored(Content::default())
    }
}

#[derive(Clone, Debug, Default)]
pub enum Answer {
    Stored(Content),
    /// What the problem's solver or its reference solution prints.
    FromReference,
    /// Only a checker or an interactor can judge such a test.
    #[default]
    Absent,
}
