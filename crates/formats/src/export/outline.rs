//! A problem's tests in the shape that every writer needs: samples, and then secret tests or a list of subtasks.
//! A problem with more structure than that is refused by name.

use anyhow::{Result, bail, ensure};
use olymp_problem::{
    Aggregate, Checker, Comparison, Group, InputRules, Node, Problem, Scale, Spacing, Stop, Test,
};

pub struct Outline<'a> {
    pub samples: Vec<&'a Test>,
    /// Empty if there are subtasks.
    pub secret: Vec<&'a Test>,
    pub subtasks: Vec<Subtask<'a>>,
    /// How tokens are compared, where no program does it.
    pub comparison: Option<Comparison>,
}

pub struct Subtask<'a> {
    pub number: usize,
    pub points: f64,
    /// As in `problem.toml`: `all`, `min` or `sum`.
    pub scoring: &'static str,
    /// By number, with 0 for the samples, and with all that they need in turn.
    pub needs: Vec<usize>,
    pub rules: &'a InputRules,
    pub tests: Vec<&'a Test>,
}

impl<'a> Outline<'a> {
    pub fn of(problem: &'a Problem) -> Result<Outline<'a>> {
        refuse_extras(problem)?;
        let groups = problem.root.groups();
        let samples = problem.samples();
        let mut outline =
            Outline { samples, secret: Vec::new(), subtasks: Vec::new(), comparison: comparison(problem)? };
        if !problem.is_scored {
            outline.secret = problem.root.tests().into_iter().filter(|test| !test.is_sample).collect();
            return Ok(outline);
        }
        let mut extras = groups.iter().filter(|group| group.is_extra).flat_map(|group| group.tests());
        if let Some(test) = extras.find(|test| !test.is_sample) {
            bail!("test {} is in no subtask; add it to the `tests` of one, or remove it", test.name);
        }
        for group in groups.iter().filter(|group| group.has_subgroups() || group.name.is_empty()) {
            let holds_tests = group.children.iter().any(|child| matches!(child, Node::Test(_)));
            let adds_up =
                group.aggregate == Aggregate::Sum && group.grader.is_none() && group.needs.is_empty();
            let goes_on = group.stop == Stop::Never || group.children.len() == 1;
            ensure!(adds_up && goes_on && !holds_tests, "its points are not a plain sum of subtasks");
        }
        let subtasks = problem.subtasks();
        for (group, number) in subtasks.iter().zip(1..) {
            let (points, scoring) = scoring(group)?;
            let needs = needs(group, &subtasks)?;
            outline.subtasks.push(Subtask {
                number,
                points,
                scoring,
                needs,
                rules: &group.rules,
                tests: group.tests(),
            });
        }
        Ok(outline)
    }

    pub fn total_points(&self) -> f64 {
        self.subtasks.iter().map(|subtask| subtask.points).sum()
    }
}

fn refuse_extras(problem: &Problem) -> Result<()> {
    ensure!(
        problem.additions.is_empty(),
        "files that are added to solutions, such as graders, are not exported yet"
    );
    ensure!(problem.defines.is_empty(), "what is defined in solutions is not exported yet");
    ensure!(problem.language_limits.is_empty(), "a language's own limits are not exported yet");
    let has_checker = !matches!(problem.checker, Checker::Tokens(_)) || problem.kind.is_interactive();
    for data in &problem.data {
        ensure!(
            data.arguments.is_empty() && data.files.is_empty(),
            "a test's own arguments and files are not exported yet"
        );
        ensure!(
            data.time_limit.is_none() && data.memory_mib.is_none(),
            "a test's own limits are not exported yet"
        );
        ensure!(
            data.checker_arguments.iter().all(Vec::is_empty),
            "a checker's arguments are not exported yet"
        );
        let gives_scores = has_checker && matches!(data.scale, Scale::Absolute { .. });
        let has_two_scales = has_checker && data.scale == Scale::ShareOrPercent;
        ensure!(!has_two_scales, "a checker whose points may be a share or a percentage is not exported yet");
        ensure!(!gives_scores, "a checker that gives each test's score is not exported yet");
    }
    Ok(())
}

fn comparison(problem: &Problem) -> Result<Option<Comparison>> {
    let Checker::Tokens(usual) = &problem.checker else { return Ok(None) };
    let mut all = problem.data.iter().map(|data| data.comparison.as_ref().unwrap_or(usual));
    let first = all.next().unwrap_or(usual);
    ensure!(
        all.all(|other| other == first),
        "tests that are compared in different ways are not exported yet"
    );
    ensure!(
        matches!(first.spacing, Spacing::Any | Spacing::Exact),
        "comparing line by line is not exported yet"
    );
    Ok(Some(first.clone()))
}

fn scoring(group: &Group) -> Result<(f64, &'static str)> {
    let tests = group.tests();
    let (worth, total) =
        (tests.first().map_or(0.0, |test| test.worth), tests.iter().map(|test| test.worth).sum());
    let is_even = tests.iter().all(|test| test.worth == worth && test.consolation == 0.0);
    Ok(match group.aggregate {
        _ if group.grader.is_some() => {
            bail!("group {} has a grader of its own, which is not exported yet", group.name)
        }
        Aggregate::AllOrNothing(points) => (points, "all"),
        Aggregate::SumIfAll => (total, "all"),
        Aggregate::Min if is_even => (worth, "min"),
        Aggregate::Sum if is_even && group.stop == Stop::Never => (group.max_score.unwrap_or(total), "sum"),
        _ => bail!("the way in which group {} is scored is not exported yet", group.name),
    })
}

fn needs(group: &Group, subtasks: &[&Group]) -> Result<Vec<usize>> {
    let (mut numbers, mut waiting) = (Vec::new(), Vec::from_iter(&group.needs));
    while let Some(name) = waiting.pop() {
        let number = match subtasks.iter().position(|subtask| subtask.name == *name) {
            Some(index) => index + 1,
            None if name == "sample" => 0,
            None => bail!("group {} needs {name}, which is no subtask", group.name),
        };
        if !numbers.contains(&number) {
            numbers.push(number);
            waiting.extend(subtasks[..number].last().into_iter().flat_map(|subtask| &subtask.needs));
        }
    }
    numbers.sort_unstable();
    Ok(numbers)
}
