//! Gives written phrases their meaning: looks names up, checks types, and attaches each condition to the
//! place where it can first be checked.
//!
//! A *sweep* notes which lists a phrase names. The phrase then runs over those lists, index by index.

mod children;
mod functions;
mod names;
mod place;
mod resolver;
mod sweep;
mod types;
mod words;

pub use place::pass_bounds_back;
pub use resolver::Site;
use resolver::{Failure, Resolver};

use crate::error::Mistake;
use crate::parse::{Form, Phrase};
use crate::tree::{Condition, Count, ROOT, Spec};

/// Resolves the length of a list or the count of a `repeat`.
pub fn count(spec: &mut Spec, text: &str, phrase: &Phrase, site: Site) -> Result<Count, Mistake> {
    let mut resolver = Resolver::new(spec, text, site);
    match resolver.single_number(phrase) {
        Ok(value) => {
            place::keep_columns(spec, &value);
            Ok(Count { value, text: text[phrase.span.clone()].into() })
        }
        Err(Failure::Wrong(mistake) | Failure::NeedsAllRows(mistake)) => Err(mistake),
    }
}

/// Adds a condition that was written at `site`.
pub fn add_at(spec: &mut Spec, text: &str, condition: &Phrase, site: Site) -> Result<(), Mistake> {
    condition.conjuncts().into_iter().try_for_each(|part| add_part(spec, text, condition, part, site))
}

/// Adds a subtask's condition, each part of it as if written on the line of its last name.
pub fn add_earliest(spec: &mut Spec, text: &str, condition: &Phrase) -> Result<(), Mistake> {
    for part in condition.conjuncts() {
        for site in earliest_sites(spec, part) {
            add_part(spec, text, condition, part, site)?;
        }
    }
    Ok(())
}

/// Returns one site for each declaration of the last of a phrase's names to be read.
fn earliest_sites(spec: &Spec, phrase: &Phrase) -> Vec<Site> {
    let parts = phrase.parts();
    let mut names: Vec<&str> = parts.iter().filter_map(|part| part.name()).collect();
    // In `a[i]`, `i` is the index even if a later line declares that name.
    if parts.iter().any(|part| matches!(part.form, Form::Subscript(..))) {
        names.retain(|&name| name != "i" && name != "j");
    }
    let first_declaration = |name| spec.variables.iter().position(|variable| variable.name == name);
    let Some(last) = names.iter().filter_map(|&name| first_declaration(name)).max() else {
        return vec![Site { block: ROOT, known: spec.variables.len() }];
    };
    let mut sites = Vec::new();
    for (id, variable) in spec.variables.iter().enumerate() {
        if variable.name != spec.variables[last].name {
            continue;
        }
        // Alternatives may declare the same names in another order.
        let is_needed = |&other: &usize| {
            let other = &spec.variables[other];
            other.block == variable.block && names.contains(&other.name.as_str())
        };
        let known = (id..spec.variables.len()).rfind(is_needed).unwrap_or(id) + 1;
        sites.push(Site { block: variable.block, known });
    }
    sites
}

/// Resolves a part of a condition, moving it out of as many blocks as it needs all the rows of.
fn add_part(
    spec: &mut Spec,
    text: &str,
    whole: &Phrase,
    part: &Phrase,
    mut site: Site,
) -> Result<(), Mistake> {
    loop {
        let (columns, totals) = (spec.columns.len(), spec.totals.len());
        let mut resolver = Resolver::new(spec, text, site);
        match resolver.condition(part) {
            Ok((test, rows)) => {
                let condition = Condition { test, rows, text: text[whole.span.clone()].into() };
                return place::place(spec, condition, site.block, part.span.start);
            }
            Err(Failure::Wrong(mistake)) => return Err(mistake),
            Err(Failure::NeedsAllRows(mistake)) => {
                // Outside its `repeat`, the same subscript would pick a row.
                if let Some(at) = resolver.character_at {
                    let cause = "this condition is about several rows, so a single `[...]` chooses a row and not a character";
                    return Err(Mistake::new(at, cause, "name the row first, as in `s[i][1]`"));
                }
                let block = &spec.blocks[site.block];
                site = Site { block: block.parent.ok_or(mistake)?, known: block.variables_by_end };
                spec.columns.truncate(columns);
                spec.totals.truncate(totals);
            }
        }
    }
}
