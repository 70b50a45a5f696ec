//! The list of commands in `--help`, by who uses them.

use clap::Command;
use clap::builder::Styles;
use olymp_base::text::{columns, wrap};

const GROUPS: [(&str, &[&str]); 5] = [
    ("For a student", &["listen", "judge", "run", "stress", "add", "bundle"]),
    ("For a coach", &["contest"]),
    (
        "For a problem setter",
        &["new", "infer", "gen", "validate", "check", "build", "verify-problem", "export"],
    ),
    ("The built-in problems", &["list", "show", "solve", "explain"]),
    ("Other", &["completions"]),
];
const ABOUT_WIDTH: usize = 80;

pub fn with_groups(olymp: Command) -> Command {
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let rows = |command: &Command| {
            let lines = wrap(&command.get_about().map(ToString::to_string).unwrap_or_default(), ABOUT_WIDTH);
            let names = std::iter::once(command.get_name()).chain(std::iter::repeat(""));
            names
                .zip(lines)
                .map(|(name, line)| vec![format!("  {literal}{name:14}{literal:#}"), line])
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> =
            names.iter().filter_map(|name| olymp.find_subcommand(name)).flat_map(rows).collect();
        template += &format!("\n{header}{title}:{header:#}\n{}", columns(&rows));
    }
    olymp.help_template(template + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}"))
}
