//! Turns text into a [`Spec`]: first its blocks and variables, and then the conditions on them.

use crate::error::Mistake;
use crate::parse::lines;
use crate::tree::Spec;
use crate::{outline, resolve};

pub fn spec(text: &str) -> Result<Spec, Mistake> {
    let (mut spec, conditions) = outline::outline(text, lines(text)?)?;
    for (site, condition) in conditions {
        spec.written_conditions.push(text[condition.span.clone()].into());
        resolve::add_at(&mut spec, text, &condition, site)?;
    }
    resolve::pass_bounds_back(&mut spec);
    Ok(spec)
}

pub fn narrowed(mut spec: Spec, text: &str) -> Result<Spec, Mistake> {
    for mut line in lines(text)? {
        line.parser.learn_names(&spec.variables);
        for condition in line.parser.conditions()? {
            spec.written_conditions.push(text[condition.span.clone()].into());
            resolve::add_earliest(&mut spec, text, &condition)?;
        }
    }
    resolve::pass_bounds_back(&mut spec);
    Ok(spec)
}
