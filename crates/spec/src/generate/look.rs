//! All the choices about the values of one variable, and how they are drawn.

use super::amount::Amount;
use super::dictionary::Dictionary;
use super::picture::Picture;
use super::plan::{Plan, Role, Rules};
use super::spelling::{Form, Letters, Spelling};
use super::spread::Spread;
use super::style::Style;
use super::ties::{Echo, Tie};
use super::trees::GraphStyle;
use crate::expr::Expr;
use crate::random::Random;
use crate::shape::Shape;
use crate::tree::{Spec, VariableId};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub lasting: Lasting,
    /// This says how large a count or the length of a word is.
    pub amount: Amount,
    pub style: Style,
    pub tie: Option<Tie>,
    pub echo: Option<Echo>,
    pub picture: Option<Picture>,
    pub spelling: Spelling,
    /// This is for the tree or the graph that starts with this variable.
    pub graph_style: GraphStyle,
}

impl Look {
    pub fn spread(spread: Spread) -> Look {
        Look { style: Style { spread, ..Style::default() }, ..Look::default() }
    }
}

/// This is what later cases and rows keep of the look of the first.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Lasting {
    #[default]
    Everything,
    Spread,
    Nothing,
}

/// This is what the looks of one input have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Theme {
    /// This says whether it aims at rare values and patterns. Most inputs do not, since plain ones find most bugs.
    pub is_rare: bool,
    /// This is a spread for most variables, since some bugs need all values small or all large.
    pub common_spread: Option<Spread>,
    pub letters: Letters,
}

/// This is what looks are drawn from.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub spec: &'a Spec,
    pub plan: &'a Plan,
    pub dictionary: &'a Dictionary,
}

impl Context<'_> {
    pub fn look(&self, random: &mut Random, theme: Theme, id: VariableId) -> Look {
        let (dictionary, variable, rules) =
            (self.dictionary, &self.spec.variables[id], &self.plan.variables[id]);
        let seldom = |random: &mut Random, times: usize| theme.is_rare && random.one_in(times);
        let spread = match theme.common_spread {
            Some(common_spread) if !random.one_in(5) => common_spread,
            _ if seldom(random, 2) => Spread::rare(random, dictionary, rules.range),
            _ => Spread::plain(random),
        };
        let mut look = Look {
            style: Style::any(random, dictionary, spread, if theme.is_rare { 2 } else { 7 }),
            ..Look::default()
        };
        if rules.role >= Role::Count {
            look.amount = self.amount(random, theme, id);
        }
        if variable.kind.is_word() {
            look.spelling = self.spelling(random, theme);
        } else if seldom(random, if variable.length.is_some() { 8 } else { 3 }) {
            let partner = self.partner(random, id);
            look.tie = Some(Tie::any(random, dictionary, partner));
        }
        if random.one_in(if theme.is_rare { 3 } else { 10 }) && self.may_echo(id) {
            look.echo = Some(Echo::any(random));
        }
        if seldom(random, 4) && self.is_grid(id) {
            look.picture = Some(Picture::any(random));
        }
        if self.has_graph_style(id) {
            look.graph_style = GraphStyle::any(random, dictionary);
        }
        look
    }

    pub fn amount(&self, random: &mut Random, theme: Theme, id: VariableId) -> Amount {
        let rules = &self.plan.variables[id];
        if theme.is_rare && random.one_in(4) {
            Amount::rare(random, self.dictionary)
        } else if rules.vertices.is_some() && random.one_in(8) {
            Amount::Sparse
        } else {
            Amount::plain(random, rules.role)
        }
    }

    pub fn spelling(&self, random: &mut Random, theme: Theme) -> Spelling {
        let letters = if random.one_in(8) { Letters::any(random) } else { theme.letters };
        let draw = if theme.is_rare { Form::rare } else { Form::plain };
        Spelling { letters, form: draw(random, self.dictionary) }
    }

    /// Mostly picks the number just before `id`, and otherwise any up to `id` itself.
    fn partner(&self, random: &mut Random, id: VariableId) -> VariableId {
        let any = random.below(id + 1);
        let partner = if id > 0 && random.one_in(2) { id - 1 } else { any };
        if self.spec.variables[partner].kind.is_word() { id } else { partner }
    }

    pub fn is_series(&self, id: VariableId) -> bool {
        let variable = &self.spec.variables[id];
        variable.length.is_some() || self.spec.innermost_repeat(variable.block).is_some()
    }

    /// Says whether each row of a `repeat` has a word or a list whose length was settled before the `repeat`.
    pub fn is_grid(&self, id: VariableId) -> bool {
        let variable = &self.spec.variables[id];
        let Some(repeat) = self.spec.innermost_repeat(variable.block) else { return false };
        let mut lengths = variable.length.iter().map(|length| &length.value);
        let length = lengths.next().or(self.plan.variables[id].exact_length.as_ref());
        let is_settled =
            |length: &Expr| *length != Expr::Number(1) && self.spec.innermost_block(length) < repeat;
        variable.block == repeat && length.is_some_and(is_settled)
    }

    /// Returns the count that says how long a word or a list is. A word may be its own.
    pub fn length_of(&self, id: VariableId) -> Option<VariableId> {
        let list = self.spec.variables[id].length.as_ref().map(|length| &length.value);
        match self.plan.variables[id].exact_length.as_ref().or(list) {
            Some(length) => self.spec.last_variable(length),
            None => self.spec.variables[id].kind.is_word().then_some(id),
        }
    }

    pub fn has_graph(&self) -> bool {
        self.plan.variables.iter().any(Rules::has_edges)
    }

    pub fn has_graph_style(&self, id: VariableId) -> bool {
        let rules = &self.plan.variables[id];
        (rules.has_edges() && !rules.is_later_end) || matches!(rules.shape(), Some(Shape::Brackets(_)))
    }

    /// Returns the series that the numbers of `id` may repeat: the last one that is complete when theirs starts.
    pub fn echoed(&self, id: VariableId) -> Option<VariableId> {
        let variable = &self.spec.variables[id];
        let start = match self.spec.innermost_repeat(variable.block) {
            Some(repeat) if variable.length.is_none() => self.plan.blocks[repeat].first_variable,
            _ => id,
        };
        let is_list = |&other: &VariableId| {
            let earlier = &self.spec.variables[other];
            !earlier.kind.is_word()
                && (earlier.length.is_some() || !self.spec.encloses(earlier.block, variable.block))
        };
        (0..start).rev().find(is_list).or(self.is_grid(id).then_some(id))
    }

    pub fn may_echo(&self, id: VariableId) -> bool {
        if self.spec.variables[id].kind.is_word() {
            return self.is_series(id) || self.spec.variables[..id].iter().any(|other| other.kind.is_word());
        }
        self.is_series(id) && self.echoed(id).is_some()
    }

    /// Says whether `id` and the next variable are the ends of a range, or two places in something, in each row. Beside
    /// a graph they may also come once, as the ends of a route do.
    pub fn starts_pair(&self, id: VariableId) -> bool {
        let [first, second, ..] = &self.spec.variables[id..] else { return false };
        let is_plain = |id: VariableId| {
            let (variable, rules) = (&self.spec.variables[id], &self.plan.variables[id]);
            variable.length.is_none() && rules.role == Role::Value && !rules.has_edges()
        };
        let follows = |id: VariableId, is_wanted: &dyn Fn(VariableId) -> bool| {
            let bounds = self.spec.variables[id].bounds.iter();
            bounds.filter_map(|bound| self.spec.last_variable(&bound.limit)).any(is_wanted)
        };
        let is_place = |id| follows(id, &|limit| self.plan.variables[limit].role >= Role::Count);
        let is_pair = follows(id + 1, &|limit| limit == id) || (is_place(id) && is_place(id + 1));
        first.block == second.block
            && (self.is_series(id) || self.has_graph())
            && is_plain(id)
            && is_plain(id + 1)
            && is_pair
    }
}
