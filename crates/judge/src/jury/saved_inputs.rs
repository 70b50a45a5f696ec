//! Sets aside the counter-examples that were saved earlier, and that the problem's rules now refuse.

use anyhow::Result;
use olymp_base::files::name_of;
use olymp_problem::{Input, Node};

use super::Jury;
use crate::validators::Legality;

impl Jury<'_> {
    /// Such an input would fail a right solution. It is no longer a test, but its file stays.
    pub(super) fn set_aside_illegal_counterexamples(&mut self) {
        // In another judge's package, a test of that name is the setter's own.
        let has_found_group =
            self.problem.root.groups().iter().any(|group| group.is_extra && group.name == "found");
        if self.problem.own_folder.is_none() && !self.problem.is_bare && !has_found_group {
            return;
        }
        let mut illegal = Vec::new();
        for (index, data) in self.problem.data.iter().enumerate() {
            let Input::Stored(content) = &data.input else { continue };
            let (name, path) = (name_of(content.path()), content.path().display());
            if !name.starts_with("counterexample") || !name.ends_with(".in") {
                continue;
            }
            match self.legality_of(index) {
                Ok(Legality::Illegal(reason)) => {
                    self.host
                        .warn(&format!("{path} is set aside, because it is not a legal input: {reason}"));
                    illegal.push(index);
                }
                Ok(_) => {}
                Err(error) => {
                    self.host.warn(&format!("cannot tell whether {path} is still legal: {error:#}"))
                }
            }
        }
        if !illegal.is_empty() {
            let root = &mut self.problem.root;
            root.remove_tests(&illegal);
            root.children.retain(
                |child| !matches!(child, Node::Group(group) if group.is_extra && group.children.is_empty()),
            );
        }
    }

    fn legality_of(&self, data: usize) -> Result<Legality> {
        self.validators().validate(&self.problem.root.rules, &self.sources().input(data)?, &|| false)
    }
}
