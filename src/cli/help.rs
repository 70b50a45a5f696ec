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
    ("For the built-in problems", &["list", "show", "solve", "explain"]),
    ("Other", &["completions"]),
];
const ABOUT_WIDTH: usize = 80;

pub fn with_groups(olymp: Command) -> Command {
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let mut rows = Vec::new();
        for command in names.iter().filter_map(|name| olymp.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            for (index, line) in wrap(&about, ABOUT_WIDTH).into_iter().enumerate() {
                let name = if index == 0 { command.get_name() } else { "" };
                rows.push(vec![format!("  {literal}{name:14}{literal:#}"), line]);
            }
        }
        template += &format!("\n{header}{title}:{header:#}\n{}", columns(&rows));
    }
    olymp.help_template(template + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}"))
}
