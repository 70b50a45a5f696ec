//! Builds a tree that is given by the children of each vertex, and deals it to their variables.

use super::generator::{Dealt, DrawResult, Generator, Stop};
use super::plan::ChildTree;
use super::trees::{GraphStyle, Tree};
use crate::expr::Expr;
use crate::random::Random;
use crate::tree::VariableId;

/// Returns the parent of each vertex but 0, which is the root. A parent is less than its children, and has at most
/// `most` of them.
fn parents(random: &mut Random, tree: Tree, vertices: usize, most: usize) -> Vec<usize> {
    let mut parents: Vec<usize> = tree.edges(random, vertices).iter().map(|edge| edge[0]).collect();
    let (mut counts, mut with_room) = (vec![0; vertices], vec![0]);
    for (parent, child) in parents.iter_mut().zip(1..) {
        while counts[*parent] >= most {
            let place = random.below(with_room.len());
            *parent = with_room[place];
            if counts[*parent] >= most {
                with_room.swap_remove(place);
            }
        }
        counts[*parent] += 1;
        with_room.push(child);
    }
    parents
}

/// Does the same as [`parents`], but gives each vertex `each` children or none, if their number allows that.
fn full_parents(random: &mut Random, vertices: usize, each: usize) -> Vec<usize> {
    let (mut parents, mut leaves) = (Vec::new(), vec![0]);
    // Growing only the newest leaves makes the tree deep.
    let reach = random.pick(&[1, each, vertices]);
    while parents.len() + 1 < vertices {
        let leaf = leaves.swap_remove(leaves.len() - 1 - random.below(reach.min(leaves.len())));
        for _ in 0..each.min(vertices - 1 - parents.len()) {
            parents.push(leaf);
            leaves.push(parents.len());
        }
    }
    parents
}

impl<'a> Generator<'a> {
    pub fn deal_children(
        &mut self,
        first: VariableId,
        tree: &'a ChildTree,
        vertices: usize,
    ) -> DrawResult<'a> {
        self.work += vertices as u64;
        let graph_style = self.series[first].look.graph_style;
        let mut children =
            if vertices == 0 { Vec::new() } else { self.children(tree, graph_style, vertices)? };
        let Some(count) = tree.count else {
            self.deal_slots(tree, children);
            return Ok(());
        };
        let list = tree.slots[0];
        for own in &mut children {
            match self.plan.variables[list].order {
                Some(order) => {
                    own.sort_unstable();
                    if !order.rises {
                        own.reverse();
                    }
                }
                None => self.random.shuffle(own),
            }
        }
        self.deal(count, children.iter().map(|own| own.len() as i64).collect(), Dealt::Exactly);
        self.series[list].all_rows = children.concat();
        Ok(())
    }

    /// Returns the children of each vertex, as the input numbers them.
    fn children(
        &mut self,
        tree: &'a ChildTree,
        graph_style: GraphStyle,
        vertices: usize,
    ) -> DrawResult<'a, Vec<Vec<i64>>> {
        let most = match tree.count {
            Some(count) => self.range_of_series(count, count).high.clamp(1, vertices as i128) as usize,
            None => tree.slots.len(),
        };
        let tests = || tree.slots.iter().flat_map(|&id| &self.plan.variables[id].tests);
        // A condition such as `l = 0 or l > i` puts the children after their parent.
        let names_row =
            tests().any(|test| test.expr.has_part(|part| matches!(part, Expr::Row(_) | Expr::Index(_))));
        let is_full = tree.count.is_none()
            && (graph_style.tree == Tree::Random || tests().next().is_some())
            && self.random.one_in(2);
        let parents = if is_full {
            full_parents(&mut self.random, vertices, most)
        } else {
            parents(&mut self.random, graph_style.tree, vertices, most)
        };
        let mut labels: Vec<usize> = (0..vertices).collect();
        if !names_row {
            graph_style.labels.apply(&mut self.random, &mut labels);
        }
        if let Some(root) = &tree.shape.root {
            let root = self.values.number(root, [0, 0]).map_err(|_| Stop::Unmet(&tree.text))?;
            let place = labels.iter().position(|&label| tree.shape.first + label as i128 == root);
            labels.swap(0, place.ok_or(Stop::Unmet(&tree.text))?);
        }
        let mut children = vec![Vec::new(); vertices];
        for (parent, child) in parents.into_iter().zip(1..) {
            children[labels[parent]].push(tree.shape.first as i64 + labels[child] as i64);
        }
        Ok(children)
    }

    /// Puts the children of every vertex to the left, or to the right, or to each side in turn, or anywhere.
    fn deal_slots(&mut self, tree: &ChildTree, mut children: Vec<Vec<i64>>) {
        let placing = self.random.below(6);
        for (vertex, own) in children.iter_mut().enumerate() {
            own.resize(tree.slots.len(), tree.shape.none as i64);
            match placing {
                0 => {}
                1 => own.reverse(),
                2 => own.rotate_right(vertex % 2),
                _ => self.random.shuffle(own),
            }
        }
        for (slot, &id) in tree.slots.iter().enumerate() {
            self.deal(id, children.iter().map(|own| own[slot]).collect(), Dealt::Exactly);
        }
    }
}
