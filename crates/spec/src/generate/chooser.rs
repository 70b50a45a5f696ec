//! Builds one of the largest inputs from the patterns of the catalogue that a spec has a use for.

use super::amount::Amount;
use super::catalogue::{GRAPHS, GRIDS, LISTS, QUERIES, SINGLES, WORDS};
use super::design::Design;
use super::look::{Context, Look};
use super::mix::Mix;
use super::plan::Role;
use super::scale::Scale;
use super::ties::Echo;
use super::trees::Extra;
use crate::random::Random;
use crate::tree::{Item, Kind, VariableId};

/// This is a design, and the phrases that describe it.
pub struct Extreme {
    pub design: Design,
    pub phrases: Vec<String>,
}

pub struct Chooser<'a> {
    pub context: Context<'a>,
    pub random: Random,
}

impl Extreme {
    /// Changes the looks of `ids`, and says so if there are any.
    pub fn set(&mut self, ids: &[VariableId], phrase: &str, change: &dyn Fn(&mut Look)) {
        for &id in ids {
            change(&mut self.design.looks[id]);
        }
        if !ids.is_empty() && !phrase.is_empty() {
            self.phrases.push(phrase.into());
        }
    }
}

impl Chooser<'_> {
    pub fn start(&mut self) -> Extreme {
        Extreme { design: Design::uniform(self.context, self.random.next_u64()), phrases: Vec::new() }
    }

    pub fn variables_where(&self, is_wanted: &dyn Fn(VariableId) -> bool) -> Vec<VariableId> {
        (0..self.context.spec.variables.len()).filter(|&id| is_wanted(id)).collect()
    }

    /// Says whether the look of a number, and not a structure or the size, decides its values.
    pub fn is_free(&self, id: VariableId) -> bool {
        let rules = &self.context.plan.variables[id];
        rules.role < Role::Count && !rules.has_edges()
    }

    /// Says whether there is one value of `id` in each case.
    pub fn is_single(&self, id: VariableId) -> bool {
        let (spec, variable) = (self.context.spec, &self.context.spec.variables[id]);
        let repeats = spec.outwards(variable.block).filter(|&block| spec.is_repeat(block)).count();
        let has_cases = self.context.plan.variables[0].counts_cases;
        variable.length.is_none() && repeats <= usize::from(has_cases)
    }

    /// Takes entry `turn` of each part of the catalogue that the spec has a use for.
    pub fn patterned(&mut self, turn: usize) -> Extreme {
        let mut extreme = self.start();
        self.set_graphs(&mut extreme, turn);
        self.set_values(&mut extreme, turn);
        self.set_echoes(&mut extreme, turn);
        self.set_singles(&mut extreme, turn);
        self.set_queries(&mut extreme, turn);
        extreme
    }

    fn set_singles(&self, extreme: &mut Extreme, turn: usize) {
        let context = self.context;
        // A case of a few numbers tells little by itself.
        if turn % 2 == 1 && self.variables_where(&|id| !self.is_single(id) || self.is_spelled(id)).is_empty()
        {
            let cases = self.variables_where(&|id| context.plan.variables[id].counts_cases);
            extreme.set(&cases, "the most cases", &|look| look.amount = Amount::Top);
        }
        let (phrase, spread) = SINGLES[turn % SINGLES.len()];
        let is_alone = |id| (self.is_free(id) && !context.is_series(id)) || self.is_beside_series(id);
        let singles = self.variables_where(&|id| is_alone(id) && !self.is_query_end(id));
        extreme.set(&singles, phrase, &|look| *look = Look::spread(spread));
    }

    fn set_graphs(&self, extreme: &mut Extreme, turn: usize) {
        let (context, (phrase, graph_style)) = (self.context, GRAPHS[turn % GRAPHS.len()]);
        extreme.set(&self.variables_where(&|id| context.has_graph_style(id)), "", &|look| {
            look.graph_style = graph_style
        });
        extreme.set(&self.variables_where(&|id| context.plan.variables[id].has_edges()), phrase, &|_| {});
        let edges = self.variables_where(&|id| context.plan.variables[id].vertices.is_some());
        match graph_style.extra {
            Extra::Short if turn.is_multiple_of(4) => {
                extreme.set(&edges, "", &|look| look.amount = Amount::Sparse)
            }
            Extra::Short | Extra::Hub => extreme.set(&edges, "more edges", &|_| {}),
            _ => {}
        }
    }

    fn set_values(&self, extreme: &mut Extreme, turn: usize) {
        let context = self.context;
        let picture = GRIDS.get(turn / 2).filter(|_| turn % 2 == 1);
        let is_pictured = |id| picture.is_some() && context.is_grid(id);
        let (phrase, style) = LISTS[turn % LISTS.len()];
        let is_styled = |id| self.is_free(id) && context.is_series(id) && !is_pictured(id);
        let is_said = |id| is_styled(id) && !self.is_query_end(id) && !self.is_beside_series(id);
        extreme.set(&self.variables_where(&is_styled), "", &|look| look.style = style);
        extreme.set(&self.variables_where(&is_said), phrase, &|_| {});
        let (phrase, spelling) = WORDS[turn % WORDS.len()];
        extreme.set(&self.variables_where(&|id| self.is_spelled(id) && !is_pictured(id)), phrase, &|look| {
            look.spelling = spelling
        });
        if let Some(&(phrase, picture)) = picture {
            let grids =
                self.variables_where(&|id| is_pictured(id) && (self.is_spelled(id) || self.is_free(id)));
            extreme.set(&grids, phrase, &|look| look.picture = Some(picture));
        }
    }

    /// Relates the second list or word of a case to the first.
    fn set_echoes(&self, extreme: &mut Extreme, turn: usize) {
        let context = self.context;
        let is_list = |id: VariableId| {
            self.is_free(id) && context.spec.variables[id].length.is_some() && !context.is_grid(id)
        };
        for ids in [
            self.variables_where(&is_list),
            self.variables_where(&|id| self.is_spelled(id) && self.is_single(id)),
        ] {
            let [first, second, ..] = ids[..] else { continue };
            let (phrase, echo) = match turn % 8 {
                2 => ("the second like the first", Echo::Equal),
                5 => ("the second reversed", Echo::Reversed),
                6 => ("the second shuffled", Echo::Shuffled),
                7 => ("the second nearly the first", Echo::LastChanged),
                0 | 4 if context.length_of(first) != context.length_of(second) => {
                    let length = context.length_of(second);
                    extreme.set(length.as_slice(), "the second half as long", &|look| {
                        look.amount = Amount::Share(128)
                    });
                    continue;
                }
                _ => continue,
            };
            extreme.set(&[second], phrase, &|look| look.echo = Some(echo));
        }
    }

    fn is_spelled(&self, id: VariableId) -> bool {
        let is_word = matches!(self.context.spec.variables[id].kind, Kind::Word | Kind::Text);
        is_word && self.context.plan.variables[id].shape().is_none()
    }

    fn is_query(&self, id: VariableId) -> bool {
        self.context.starts_pair(id) && (!self.is_single(id) || self.context.has_graph())
    }

    fn is_query_end(&self, id: VariableId) -> bool {
        self.is_query(id) || (id > 0 && self.is_query(id - 1))
    }

    /// Says whether `id` is one number in a case that also has a list, as `k` in `n k`.
    fn is_beside_series(&self, id: VariableId) -> bool {
        let has_more = !self.variables_where(&|other| !self.is_single(other)).is_empty();
        self.is_free(id) && self.is_single(id) && has_more
    }

    fn set_queries(&self, extreme: &mut Extreme, turn: usize) {
        let context = self.context;
        let pairs = self.variables_where(&|id| self.is_query(id));
        let ends: Vec<VariableId> = pairs.iter().flat_map(|&id| [id, id + 1]).collect();
        match QUERIES[turn % QUERIES.len()] {
            _ if pairs.is_empty() => {}
            (phrase, Some(span)) => {
                extreme.design.set_span(context, span);
                extreme.phrases.push(phrase.into());
            }
            (phrase, None) => extreme.set(&ends, phrase, &|look| *look = Look::default()),
        }
        let items = context.spec.blocks.iter().flat_map(|block| &block.items);
        let kinds =
            items.filter_map(|item| if let Item::Either(kinds) = item { Some(kinds.len()) } else { None });
        let Some(kinds) = kinds.max() else { return };
        let kind = turn / 3 % kinds;
        let (phrase, mix) = match turn % 3 {
            0 => return,
            1 => ("first", Mix::First(kind, Scale::Part(2))),
            _ => ("in all rows but the last", Mix::First(kind, Scale::AllBut(1))),
        };
        extreme.design.mix = mix;
        extreme.phrases.push(format!("lines of kind {} {phrase}", kind + 1));
    }
}
