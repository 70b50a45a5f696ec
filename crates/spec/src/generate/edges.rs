//! Deals the edges of a graph to the variables of their ends.

use super::generator::{Dealt, DrawResult, Generator, Stop};
use super::given::EdgesWanted;
use super::graphs::{self, EdgeOptions};
use super::plan::order_after;
use super::trees::{Reordering, Tree};
use crate::expr::{Expr, Relation};
use crate::tree::{Graph, VariableId};

impl<'a> Generator<'a> {
    pub fn deal_edges(
        &mut self,
        graph: &Graph,
        ends: [VariableId; 2],
        length: i64,
        text: &'a str,
    ) -> DrawResult<'a> {
        let options = self.edge_options(ends);
        let vertices = self.values.number(&graph.vertices, [0, 0]).map_err(|_| Stop::Unmet(text))?;
        self.work += length as u64;
        let given = self.given_edges(graph, ends, vertices, length as usize, options);
        let edges =
            given.or_else(|| graphs::edges(&mut self.random, graph, vertices, length as usize, options));
        let edges = edges.ok_or(Stop::Unmet(text))?;
        for (side, id) in ends.into_iter().enumerate() {
            self.deal(id, edges.iter().map(|edge| edge[side]).collect(), Dealt::Firmly);
        }
        Ok(())
    }

    fn edge_options(&mut self, ends: [VariableId; 2]) -> EdgeOptions {
        let [earlier, later] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        let order = order_after(self.spec, later, earlier);
        let tests = || ends.iter().flat_map(|&id| &self.plan.variables[id].tests);
        let is_unusual = tests().any(|test| !matches!(test.expr, Expr::Compare(Relation::Unequal, ..)));
        // Subtasks fix the shape by saying what an end is: `u = 1`, or `v = u + 1`.
        let fixed = |id: VariableId| {
            let mut bounds = self.spec.variables[id].bounds.iter();
            bounds.find(|bound| bound.relation == Relation::Equal).map(|bound| &bound.limit)
        };
        let is_fixed = ends.iter().any(|&id| fixed(id).is_some());
        let is_plain = is_fixed || (is_unusual && self.random.one_in(2));
        let mut graph_style = self.series[earlier].look.graph_style;
        if is_plain {
            (graph_style.labels, graph_style.rows) = (Reordering::Kept, Reordering::Kept);
        }
        if fixed(later).is_some_and(|limit| limit.mentions(earlier)) || (is_unusual && self.random.one_in(2))
        {
            graph_style.tree = Tree::Path;
        }
        let is_turned = matches!(fixed(ends[1]), Some(Expr::Number(_))).then_some(false);
        EdgeOptions {
            has_loops: tests().next().is_none()
                && order.is_none_or(|order| order.gap == 0)
                && graph_style.is_broken
                && self.random.below(4) > 0,
            graph_style,
            rises: order.map(|order| order.rises == (earlier == ends[0])).or(is_turned),
        }
    }

    /// Returns the first number that is neither end of an edge, but is in its row or in the next list.
    fn weight_of(&self, ends: [VariableId; 2]) -> Option<VariableId> {
        let first = &self.spec.variables[ends[0]];
        (ends[0].min(ends[1])..self.spec.variables.len()).find(|id| {
            let other = &self.spec.variables[*id];
            let is_beside = other.block == first.block && other.length == first.length;
            is_beside && !ends.contains(id) && !other.kind.is_word()
        })
    }

    fn given_edges(
        &mut self,
        graph: &Graph,
        ends: [VariableId; 2],
        vertices: i128,
        count: usize,
        options: EdgeOptions,
    ) -> Option<Vec<[i64; 2]>> {
        let give = self.recipe.given.edges.as_ref().filter(|_| self.failures == 0)?;
        let weight = self.weight_of(ends);
        let weights = weight.map(|id| self.range_of_series(id, ends[0].min(ends[1])).to_values());
        let heaviest = weights.as_ref().map_or(0, |weights| *weights.end());
        let vertices = u32::try_from(vertices).ok()? as usize;
        let mut given = give(&EdgesWanted { vertices, edges: count, weights })?;
        given.truncate(count);
        let first = given.iter().map(|edge| edge.ends).collect();
        let edges = graphs::completed(&mut self.random, graph, first, vertices, count, options)?;
        if let Some(id) = weight {
            let mut weights: Vec<i64> = given.iter().map(|edge| edge.weight).collect();
            weights.resize(count, heaviest);
            self.series[id].given = Some(weights);
        }
        Some(edges)
    }
}
