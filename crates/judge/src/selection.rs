//! Chooses tests by name or pattern, as `--test` and `--skip` do.

use anyhow::{Result, bail};
use globset::{GlobBuilder, GlobMatcher};

use olymp_base::text::did_you_mean;
use olymp_problem::Test;

#[derive(Clone, Default)]
pub struct Selection {
    wanted: Vec<GlobMatcher>,
    unwanted: Vec<GlobMatcher>,
}

impl Selection {
    /// A pattern that matches none of `tests` is a mistake.
    pub fn new(wanted: &[String], unwanted: &[String], tests: &[&Test]) -> Result<Selection> {
        let compile = |pattern: &String| {
            let pattern = pattern.trim_end_matches('/');
            // A real name means itself, even if it looks like a glob.
            let is_name = tests.iter().any(|test| parts(&test.name).any(|part| part == pattern));
            let glob = if is_name { globset::escape(pattern) } else { pattern.into() };
            let matcher = GlobBuilder::new(&glob).backslash_escape(false).build()?.compile_matcher();
            if !tests.iter().any(|test| matches(&matcher, &test.name)) {
                let hint = did_you_mean(pattern, tests.iter().map(|test| test.name.as_str()));
                bail!("no test matches `{pattern}`{}", hint.unwrap_or_default());
            }
            Ok(matcher)
        };
        let compile_all = |patterns: &[String]| patterns.iter().map(compile).collect::<Result<Vec<_>>>();
        let selection = Selection { wanted: compile_all(wanted)?, unwanted: compile_all(unwanted)? };
        if !tests.iter().any(|test| selection.includes(test)) {
            bail!("--test and --skip leave no test to run");
        }
        Ok(selection)
    }

    pub fn includes(&self, test: &Test) -> bool {
        let any = |patterns: &[GlobMatcher]| patterns.iter().any(|pattern| matches(pattern, &test.name));
        (self.wanted.is_empty() || any(&self.wanted)) && !any(&self.unwanted)
    }
}

fn matches(pattern: &GlobMatcher, name: &str) -> bool {
    parts(name).any(|part| pattern.is_match(part))
}

/// The groups that a test lies in, the last part of its name, and the whole name.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    let groups = name.match_indices('/').map(|(slash, _)| &name[..slash]);
    groups.chain(name.rsplit('/').next()).chain([name])
}
