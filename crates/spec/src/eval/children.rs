//! Checks that the children of all vertices make one tree.

use super::Values;
use crate::expr::Fault;
use crate::tree::{Children, Rows};

impl Values<'_> {
    /// Says why the rows are not such a tree, if they are not.
    pub(super) fn children_flaw(&self, tree: &Children, rows: Rows) -> Result<Option<String>, Fault> {
        let mut children: Vec<Vec<i128>> = Vec::new();
        if let Some(counts) = tree.count_column() {
            let mut all = self.numbers(&tree.slots[0], rows)?.into_iter();
            for &count in self.columns[counts].numbers.values() {
                children.push(all.by_ref().take(count as usize).collect());
            }
        } else {
            for index in self.indices(rows)? {
                let row = tree.slots.iter().map(|slot| self.number(slot, [index, 0]));
                children.push(row.filter(|child| *child != Ok(tree.none)).collect::<Result<_, _>>()?);
            }
        }
        let root = tree.root.as_ref().map(|root| self.number(root, [0, 0])).transpose()?;
        Ok(flaw(&children, tree.first, root))
    }
}

fn flaw(children: &[Vec<i128>], first: i128, root: Option<i128>) -> Option<String> {
    let last = first + children.len() as i128 - 1;
    let mut parents = vec![None; children.len()];
    for (own, vertex) in children.iter().zip(first..) {
        for &child in own {
            if child < first || child > last {
                return Some(format!(
                    "vertex {vertex} has the child {child}, but the vertices are {first} to {last}"
                ));
            }
            if Some(child) == root {
                return Some(format!("the root {child} is a child of {vertex}"));
            }
            if let Some(other) = parents[(child - first) as usize].replace(vertex) {
                return Some(format!("vertex {child} is a child of {other}, and again of {vertex}"));
            }
        }
    }
    if children.is_empty() {
        return None;
    }
    let orphan = parents.iter().position(Option::is_none).map(|place| first + place as i128);
    let Some(root) = root.or(orphan) else {
        return Some("every vertex is a child, so none is the root".into());
    };
    if root < first || root > last {
        return Some(format!("the root is {root}, but the vertices are {first} to {last}"));
    }
    // No vertex has two parents and the root has none, so this walk meets no vertex twice.
    let (mut is_reached, mut waiting) = (vec![false; children.len()], vec![root]);
    while let Some(vertex) = waiting.pop() {
        is_reached[(vertex - first) as usize] = true;
        waiting.extend(&children[(vertex - first) as usize]);
    }
    let lost = is_reached.iter().position(|&is_reached| !is_reached)?;
    Some(format!("vertex {} is not under the root {root}", first + lost as i128))
}
