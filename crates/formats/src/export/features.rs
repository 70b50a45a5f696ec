//! This module has the parts of the model that only some formats have. A problem that uses one which its target lacks
//! is refused.

use anyhow::{Result, ensure};
use olymp_problem::{Aggregate, Checker, Kind, Pipes, Problem, Protocol, Round};

use crate::cms::{self, ScoreMode};

#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    NamedFiles,
    LooseFiles,
    FilesOrStreams,
    Manager,
    CheckerAfterManager,
    ReversedPipes,
    TwoSteps,
    Passes,
    LastPassInBatch,
    OutputOnly,
    Defines,
    LanguageLimits,
    TestLimits,
    TestArguments,
    SeveralCheckers,
    IgnoredExitCode,
    StackLimit,
    NeedsFullPoints,
    ChangedSolution,
    CphChecker,
    RoundedPoints,
    RoundedAsOnCms,
    SlowTests,
    Standards,
    IncludedSources,
}

/// CMS defines it in every solution, whether the task cares or not.
pub const CMS_DEFINE: &str = "EVAL";

/// Each row has a feature, its name in a refusal, and a test of whether a problem uses it.
type Use = (Feature, &'static str, fn(&Problem) -> bool);
const USES: &[Use] = &[
    (Feature::IgnoredExitCode, "ignoring a solution's exit code", |problem| {
        problem.judge_rules.ignores_exit_code
    }),
    (Feature::StackLimit, "a stack that is smaller than the memory limit", |problem| {
        problem.judge_rules.stack_mib.is_some_and(|mib| mib < problem.limits.memory_mib)
    }),
    (Feature::NeedsFullPoints, "a subtask that needs all the points of another", |problem| {
        let groups = problem.root.groups();
        let mut needed =
            groups.iter().filter(|group| groups.iter().any(|other| other.needs.contains(&group.name)));
        problem.judge_rules.needs_full_points
            && has_deciding_program(problem)
            && needed.any(|group| group.tests().iter().any(|test| test.takes_partial))
    }),
    (Feature::ChangedSolution, "code that is put before a solution's own", |problem| {
        problem.additions.iter().any(|addition| !addition.solution_prefix.is_empty())
    }),
    (Feature::CphChecker, "a checker that follows cph's protocol", |problem| {
        matches!(problem.checker, Checker::Programs(_, Protocol::Cph))
    }),
    (Feature::NamedFiles, "named input and output files", has_named_files),
    (Feature::LooseFiles, "named files that a solution may spell otherwise or not use", |problem| {
        has_named_files(problem) && (problem.ignores_file_case || problem.takes_printed_output)
    }),
    (Feature::Manager, "a manager", |problem| matches!(problem.kind, Kind::Managed { .. })),
    (Feature::CheckerAfterManager, "a checker that reads a manager's output", |problem| {
        matches!((&problem.kind, &problem.checker), (Kind::Managed { .. }, Checker::Programs(..)))
    }),
    (Feature::ReversedPipes, "a manager with the pipes of old versions of CMS", |problem| {
        matches!(problem.kind, Kind::Managed { pipes: Pipes::Reversed, .. })
    }),
    (Feature::FilesOrStreams, "a choice between named files and the standard streams", |problem| {
        !problem.also_named.is_empty()
    }),
    (Feature::TwoSteps, "two steps", |problem| problem.kind == Kind::TwoSteps),
    (Feature::Passes, "several passes", |problem| matches!(problem.kind, Kind::Passes { .. })),
    (Feature::LastPassInBatch, "a last pass without the interactor", |problem| {
        matches!(problem.kind, Kind::Passes { ends_in_batch: true, .. })
    }),
    (Feature::OutputOnly, "handing in outputs only", |problem| problem.kind == Kind::OutputOnly),
    (Feature::Defines, "names that are defined in solutions", |problem| {
        let own = &problem.compilers.defines;
        problem.defines.iter().any(|name| name != CMS_DEFINE)
            || (own.values().flatten().any(|name| name != "ONLINE_JUDGE") && *own != cms::compilers().defines)
    }),
    (Feature::LanguageLimits, "a language's own limits", |problem| !problem.language_limits.is_empty()),
    (Feature::TestLimits, "a test's own limits", |problem| {
        problem.data.iter().any(|data| {
            data.time_limit.is_some_and(|time| time != problem.limits.time)
                || data.memory_mib.is_some_and(|mib| mib != problem.limits.memory_mib)
        })
    }),
    (Feature::TestArguments, "a test's own arguments and files", |problem| {
        problem.data.iter().any(|data| !data.arguments.is_empty() || !data.files.is_empty())
    }),
    (
        Feature::SeveralCheckers,
        "several checkers",
        |problem| matches!(&problem.checker, Checker::Programs(checkers, _) if checkers.len() > 1),
    ),
    (Feature::RoundedPoints, "rounding the points of tests or subtasks", |problem| {
        rounding_can_change_points(problem) && !rounds_subtasks_as_cms(problem)
    }),
    (Feature::RoundedAsOnCms, "rounding the points of subtasks", |problem| {
        rounding_can_change_points(problem) && rounds_subtasks_as_cms(problem)
    }),
    (Feature::SlowTests, "fewer points on a slow test", |problem| problem.slow_tests_lose_points),
    (Feature::Standards, "the version of a language", |problem| !problem.compilers.standards.is_empty()),
    (Feature::IncludedSources, "a source that solutions include", |problem| {
        problem.additions.iter().any(|addition| !addition.only_included.is_empty())
    }),
];

/// Says whether CMS's score mode `max_subtask` rounds as the problem does. There each test of a sum would be a subtask.
pub fn rounds_subtasks_as_cms(problem: &Problem) -> bool {
    let has_sum = problem.subtasks().iter().any(|subtask| subtask.aggregate == Aggregate::Sum);
    let as_cms = problem.rounding.total.map(|total| cms::rounding(total.digits, ScoreMode::MaxSubtask));
    as_cms == Some(problem.rounding) && !has_sum
}

/// This does not look at the total, nor at rounding to hundredths. If a format lacks those, it gets only a warning.
fn rounding_can_change_points(problem: &Problem) -> bool {
    let mut rounds = [problem.rounding.test, problem.rounding.group].into_iter().flatten();
    rounds.any(|round| round.digits < 2 && can_change_points(problem, round))
}

/// Says whether some solution could get points that this rounding would change.
pub fn can_change_points(problem: &Problem, round: Round) -> bool {
    let mut points: Vec<f64> = problem.root.tests().iter().map(|test| test.worth).collect();
    for group in problem.root.groups() {
        if let Aggregate::AllOrNothing(all) = group.aggregate {
            points.push(all);
        }
    }
    may_give_part_of_points(problem) || points.iter().any(|&points| round.apply(points) != points)
}

pub fn may_give_part_of_points(problem: &Problem) -> bool {
    has_deciding_program(problem) && problem.root.tests().iter().any(|test| test.takes_partial)
}

fn has_deciding_program(problem: &Problem) -> bool {
    matches!(problem.checker, Checker::Programs(..)) || problem.kind.partner().is_some()
}

fn has_named_files(problem: &Problem) -> bool {
    problem.kind.input_file().or(problem.kind.output_file()).is_some()
}

impl Feature {
    /// This edit makes a problem do without it.
    fn edit(self) -> &'static str {
        match self {
            Feature::NamedFiles => "remove `input_file` and `output_file`, so that solutions use the streams",
            Feature::LooseFiles | Feature::FilesOrStreams => {
                "copy the tests into a problem folder, and state `input_file` and `output_file` or neither"
            }
            Feature::Manager => "rewrite the manager as an interactor",
            Feature::CheckerAfterManager => "let the manager give the verdict, and remove the checker",
            Feature::ReversedPipes => "make the manager open its pipes as today's CMS does",
            Feature::TwoSteps | Feature::Passes | Feature::OutputOnly => "change the problem's `kind`",
            Feature::LastPassInBatch => "run the interactor in every pass",
            Feature::Defines => "remove `defines`",
            Feature::LanguageLimits => "remove the limits of languages, such as `[languages]`",
            Feature::TestLimits => "give all tests and subtasks the same limits",
            Feature::TestArguments => "move each test's arguments and files into its input",
            Feature::SeveralCheckers => "join the checkers into one",
            Feature::IgnoredExitCode => "remove `ignore_exit_code`",
            Feature::StackLimit => "remove `max_stack_size` or `stack_limit`",
            Feature::NeedsFullPoints => "remove that dependency, or the extra tests",
            Feature::ChangedSolution => "copy the tests and the `signature_grader` into a problem folder",
            Feature::CphChecker => {
                "copy the tests into a problem folder, with a checker that follows testlib"
            }
            Feature::RoundedAsOnCms => "set `score_precision` to 2",
            Feature::SlowTests => "remove `sinol_contest_type` or `slow_tests_lose_points`",
            Feature::Standards => "remove the `-std` flag or `compilers.standards`",
            Feature::IncludedSources => "give that source the extension of a header",
            Feature::RoundedPoints => {
                "remove `rounding` from that folder's problem.toml, and export the folder"
            }
        }
    }
}

/// Says whether a format has all that the problem uses.
pub fn fit(problem: &Problem, has: &[Feature]) -> bool {
    USES.iter().all(|(feature, _, is_used)| has.contains(feature) || !is_used(problem))
}

/// Names all that the problem uses and the format does not have. The `fitting` formats have it all.
pub fn require(problem: &Problem, format: &str, has: &[Feature], fitting: &[&str]) -> Result<()> {
    let (mut names, mut edits) = (Vec::new(), Vec::new());
    for (feature, name, is_used) in USES {
        if !has.contains(feature) && is_used(problem) {
            names.push(*name);
            edits.push(feature.edit());
        }
    }
    let mut advice = edits.join(", and ");
    if !fitting.is_empty() {
        advice = format!("export with `--format {}`, or {advice}", fitting.join("` or `--format "));
    }
    ensure!(names.is_empty(), "`{format}` has no place for {}; {advice}", names.join(", or for "));
    Ok(())
}

/// Refuses a problem whose own code asks whether it runs on CMS, for a format in which it would not.
pub fn require_no_cms_define(problem: &Problem) -> Result<()> {
    if problem.defines.is_empty() {
        return Ok(());
    }
    let added = problem.additions.iter().flat_map(|addition| &addition.files).map(|(_, file)| file);
    for file in added.chain(problem.solutions.iter().map(|solution| &solution.source.content)) {
        ensure!(
            !file.text().is_ok_and(|code| code.contains(CMS_DEFINE)),
            "{} relies on {CMS_DEFINE} being defined, and this format defines no names in solutions; define it in that file, or export with `--format cms`",
            file.file_name()
        );
    }
    Ok(())
}
