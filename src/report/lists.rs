//! The lists of `olymp list`, `olymp gen --list` and `olymp listen`.

use olymp_base::text::{columns, counted, one_line, wrap, wrapping};
use olymp_base::units::{points, seconds};
use olymp_problem::{Group, Problem};

use crate::workflow::listen::Received;

const WIDTH: usize = 80;

pub fn problems(problems: &[Problem]) -> String {
    problems.iter().map(describe).collect::<Vec<_>>().join("\n")
}

fn describe(problem: &Problem) -> String {
    let aliases: String = problem.aliases.iter().map(|alias| format!(" (or {alias})")).collect();
    let conditions: Vec<String> = problem.root.rules.spec.iter().flat_map(|spec| spec.conditions()).collect();
    let mut rows = vec![
        vec!["  source".into(), problem.credit.clone().unwrap_or_default()],
        vec![
            "  limits".into(),
            format!("{} s, {} MiB", seconds(problem.limits.time), problem.limits.memory_mib),
        ],
    ];
    for (index, line) in wrap_between_conditions(&conditions).into_iter().enumerate() {
        let label = if index == 0 { "  input" } else { "" };
        rows.push(vec![label.into(), line]);
    }
    rows.extend(problem.subtasks().into_iter().map(subtask_row));
    format!("{}{aliases}: {}\n{}", problem.name, problem.title.as_deref().unwrap_or_default(), columns(&rows))
}

/// No line breaks inside a condition, because its spaces are no-break spaces while the text is wrapped.
fn wrap_between_conditions(conditions: &[String]) -> Vec<String> {
    let unbreakable: Vec<String> = conditions.iter().map(|text| text.replace(' ', "\u{a0}")).collect();
    let lines = wrap(&unbreakable.join("; "), WIDTH - 12);
    lines.iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

fn subtask_row(subtask: &Group) -> Vec<String> {
    let needs: Vec<&str> =
        subtask.needs.iter().map(String::as_str).filter(|&need| need != "sample").collect();
    let needs = if needs.is_empty() { String::new() } else { format!("; needs {}", needs.join(",")) };
    let require = subtask.rules.require.as_deref().unwrap_or("no further limits");
    vec![
        format!("  {}: {} p", subtask.name, points(subtask.max_score.unwrap_or(0.0))),
        format!("{require}{needs}"),
    ]
}

/// Lists each family's name, and beside it what the family is for.
pub fn families(families: &[(&str, String)]) -> String {
    let indent = " ".repeat(families.iter().map(|(name, _)| name.len() + 2).max().unwrap_or(0));
    let entry = |(name, purpose): &(&str, String)| {
        let label = format!("{name:0$}", indent.len());
        textwrap::fill(&one_line(purpose), wrapping(WIDTH).initial_indent(&label).subsequent_indent(&indent))
            + "\n"
    };
    families.iter().map(entry).collect()
}

/// Gives the line for a problem that `listen` has stored.
pub fn received(Received { task, folder, kept }: &Received) -> String {
    let folder = folder.strip_prefix(".").unwrap_or(folder).display();
    let mut line = format!("{folder}: {}, {}", task.name.trim(), counted(task.tests.len(), "sample"));
    if task.is_interactive() {
        line += ", interactive";
    }
    if !kept.is_empty() {
        let names: Vec<_> = kept.iter().map(|name| name.to_string_lossy()).collect();
        line += &format!("; kept your {}", names.join(", "));
    }
    one_line(&line) + "\n"
}
