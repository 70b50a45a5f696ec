//! Removes vertices from a tree that is given by children, so that the rest is still such a tree.

use super::input::{Axis, Cell, ChildTree, Input, Role, Root};

/// Returns the children of each vertex and the root, counted from 0. There is none if the cells make no tree, which a
/// condition under `or` allows.
fn shape(tree: &ChildTree, cells: &[Cell]) -> Option<(Vec<Vec<usize>>, Vec<usize>)> {
    let (mut children, mut has_parent) = (Vec::new(), vec![false; tree.slots.len()]);
    for slots in &tree.slots {
        let own: Vec<usize> = slots.iter().filter_map(|&cell| tree.vertex(cells[cell])).collect();
        for &child in &own {
            if std::mem::replace(has_parent.get_mut(child)?, true) {
                return None;
            }
        }
        children.push(own);
    }
    let (mut downwards, mut next) = (vec![has_parent.iter().position(|&it| !it)?], 0);
    while let Some(&vertex) = downwards.get(next) {
        downwards.extend(&children[vertex]);
        next += 1;
    }
    (downwards.len() == children.len()).then_some((children, downwards))
}

/// Returns for each vertex the one that stands in its place afterwards. A removed vertex has room for only one of its
/// subtrees, so it passes its place to the largest.
fn heirs(children: &[Vec<usize>], downwards: &[usize], gone: &[bool]) -> Vec<Option<usize>> {
    let (mut heirs, mut sizes) = (vec![None; children.len()], vec![0; children.len()]);
    for &vertex in downwards.iter().rev() {
        if !gone[vertex] {
            heirs[vertex] = Some(vertex);
            sizes[vertex] = 1 + children[vertex].iter().map(|&child| sizes[child]).sum::<usize>();
        } else if let Some(&largest) = children[vertex].iter().max_by_key(|&&child| sizes[child]) {
            (heirs[vertex], sizes[vertex]) = (heirs[largest], sizes[largest]);
        }
    }
    heirs
}

/// Adds to `gone` the subtrees for which no place is left.
pub fn add_lost_subtrees(input: &Input, tree: &ChildTree, gone: &mut [bool]) {
    let Some((children, downwards)) = shape(tree, &input.cells) else { return };
    if tree.root == Root::Named {
        gone[downwards[0]] = false;
    }
    let heirs = heirs(&children, &downwards, gone);
    let mut waiting: Vec<usize> = heirs[downwards[0]].into_iter().collect();
    gone.fill(true);
    while let Some(vertex) = waiting.pop() {
        gone[vertex] = false;
        waiting.extend(children[vertex].iter().filter_map(|&child| heirs[child]));
    }
}

/// Gives the vertices that stay their new children. In `cells`, the rows of the others are already removed.
pub fn relink(input: &Input, cells: &mut [Cell], axis: &Axis, tree: &ChildTree, gone: &[bool]) {
    let Some((children, downwards)) = shape(tree, &input.cells) else { return };
    let heirs = heirs(&children, &downwards, gone);
    let mut order: Vec<usize> = (0..gone.len()).collect();
    if let (Root::First, Some(root)) = (tree.root, heirs[downwards[0]]) {
        order[..=root].rotate_right(1);
    }
    let mut numbers = vec![0; gone.len()];
    for (&vertex, number) in order.iter().filter(|&&vertex| !gone[vertex]).zip(tree.first..) {
        numbers[vertex] = number;
    }
    for (vertex, slots) in tree.slots.iter().enumerate() {
        for &cell in slots {
            let Some(child) = tree.vertex(input.cells[cell]) else { continue };
            match (heirs[child], tree.counts.get(vertex)) {
                (Some(heir), _) => cells[cell].value = numbers[heir],
                (None, None) => cells[cell].value = tree.none,
                (None, Some(&count)) => {
                    cells[cell].role = Role::Gone;
                    cells[count].value -= 1;
                }
            }
        }
    }
    if !order.is_sorted() {
        let sequences: Vec<usize> = axis.sequences.iter().map(|&(id, _)| id).collect();
        input.arrange(cells, &sequences, &order);
    }
}
