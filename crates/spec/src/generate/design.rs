//! A recipe worked out for one spec. Nothing in it depends on the size.

use super::amount::Amount;
use super::look::{Context, Lasting, Look, Theme};
use super::mix::Mix;
use super::plan::Role;
use super::spelling::Letters;
use super::spread::Spread;
use super::style::Style;
use super::tally::Sharing;
use super::ties::{Link, Tie};
use crate::random::Random;
use crate::tree::VariableId;

#[derive(Clone, PartialEq)]
pub struct Design {
    /// This seed decides all that the other fields leave open.
    pub seed: u64,
    pub theme: Theme,
    pub looks: Vec<Look>,
    pub mix: Mix,
    pub sharing: Sharing,
    /// This says whether its amounts were chosen on purpose, and so hold at the largest size too.
    pub has_firm_amounts: bool,
}

/// This says how the two ends of a range, or two places, lie in each row.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    Widest,
    /// The ranges are wide, but hardly ever the same twice.
    Wide,
    Narrowest,
    /// Each range is within the one before it, if the first ends rise.
    Centred,
}

const SPANS: [Span; 4] = [Span::Widest, Span::Wide, Span::Narrowest, Span::Centred];
const SHARINGS: [Sharing; 3] = [Sharing::Even, Sharing::Uneven, Sharing::Greedy];

impl Design {
    /// Returns uniform values, in cases that are as large as can be.
    pub fn uniform(context: Context, seed: u64) -> Design {
        let look = |id: VariableId| {
            let rules = &context.plan.variables[id];
            let amount = match rules.role {
                Role::Rival if rules.counts_cases => Amount::Filling,
                Role::Rival => Amount::Balanced,
                _ => Amount::Top,
            };
            Look { amount, ..Look::default() }
        };
        Design {
            seed,
            theme: Theme { is_rare: false, common_spread: None, letters: Letters::ALL },
            looks: (0..context.spec.variables.len()).map(look).collect(),
            mix: Mix::Even,
            sharing: Sharing::Even,
            has_firm_amounts: true,
        }
    }

    pub fn random(context: Context, seed: u64) -> Design {
        let random = &mut Random(seed);
        let (is_rare, count) = (random.below(5) < 2, context.spec.variables.len());
        let common_spread = match random.below(6) {
            0 if is_rare && count > 0 => {
                let range = context.plan.variables[random.below(count)].range;
                Some(Spread::rare(random, context.dictionary, range))
            }
            0 | 1 => Some(Spread::plain(random)),
            _ => None,
        };
        let theme = Theme { is_rare, common_spread, letters: Letters::any(random) };
        let look = |id| {
            let everything = if is_rare { Lasting::Everything } else { Lasting::Spread };
            let lasting = random.pick(&[everything, everything, Lasting::Spread, Lasting::Nothing]);
            let look = context.look(random, theme, id);
            Look { lasting: if look.picture.is_some() { Lasting::Everything } else { lasting }, ..look }
        };
        let looks = (0..count).map(look).collect();
        let mix = if is_rare { Mix::rare(random, context.dictionary) } else { Mix::plain(random) };
        let sharing = random.pick(&SHARINGS);
        let mut design =
            Design { seed: random.next_u64(), theme, looks, mix, sharing, has_firm_amounts: false };
        if is_rare && random.one_in(3) {
            design.set_span(context, random.pick(&SPANS));
        }
        if is_rare && random.one_in(10) {
            design.make_neighbours(context);
        }
        design
    }

    pub fn set_span(&mut self, context: Context, span: Span) {
        for id in (0..self.looks.len()).filter(|&id| context.starts_pair(id)) {
            let spread = Look::spread;
            let tied =
                |link| Look { tie: Some(Tie { partner: id, link, offset: 0 }), ..spread(Spread::Low(0)) };
            let own = Style { spread: Spread::FirstPart(2), ..self.looks[id].style };
            [self.looks[id], self.looks[id + 1]] = match span {
                Span::Widest => [spread(Spread::Low(0)), spread(Spread::High(0))],
                Span::Wide => [spread(Spread::FirstPart(16)), spread(Spread::LastPart(16))],
                Span::Narrowest => [self.looks[id], tied(Link::Same)],
                Span::Centred => [Look { style: own, ..Look::default() }, tied(Link::Opposite)],
            };
        }
    }

    /// Makes each single number nearly equal to the one before it.
    fn make_neighbours(&mut self, context: Context) {
        let is_single = |id: VariableId| {
            context.spec.variables[id].length.is_none() && context.plan.variables[id].role < Role::Count
        };
        for id in (1..self.looks.len()).filter(|&id| is_single(id - 1) && is_single(id)) {
            let tie = Some(Tie { partner: id - 1, link: Link::Near, offset: 0 });
            let style = Style { spread: self.looks[id - 1].style.spread, ..Style::default() };
            self.looks[id] = Look { tie, style, ..Look::default() };
        }
    }

    /// Changes one choice that matters to this spec.
    pub fn vary(&mut self, context: Context, seed: u64) {
        let (random, before) = (&mut Random(seed), self.clone());
        let has_either = context.spec.blocks.iter().any(|block| block.tag().is_some());
        // Most tries draw what is there already, or a choice that the variable does not have.
        for _ in 0..200 {
            match random.below(12) {
                0 if has_either => self.mix = Mix::rare(random, context.dictionary),
                1 if context.plan.blocks.iter().any(|block| block.has_budget) && random.one_in(3) => {
                    self.sharing = random.pick(&SHARINGS);
                }
                2 => self.set_span(context, random.pick(&SPANS)),
                _ if self.looks.is_empty() => return,
                _ => {
                    let id = random.below(self.looks.len());
                    self.vary_look(context, random, id);
                }
            }
            if *self != before {
                return;
            }
        }
    }

    fn vary_look(&mut self, context: Context, random: &mut Random, id: VariableId) {
        let theme = Theme { is_rare: true, common_spread: None, letters: Letters::any(random) };
        let other = context.look(random, theme, id);
        let (look, rules) = (&mut self.looks[id], &context.plan.variables[id]);
        let (is_word, is_count) = (context.spec.variables[id].kind.is_word(), rules.role >= Role::Count);
        let before = *look;
        match random.below(12) {
            0 if is_count => look.amount = random.pick(&[Amount::Top, other.amount]),
            1 => look.echo = other.echo,
            2 => look.picture = other.picture,
            choice if context.has_graph_style(id) => match choice {
                3..=7 => {
                    (look.graph_style.tree, look.graph_style.extra) =
                        (other.graph_style.tree, other.graph_style.extra)
                }
                8 | 9 => look.graph_style.labels = other.graph_style.labels,
                10 => look.graph_style.rows = other.graph_style.rows,
                _ => look.graph_style.is_broken = other.graph_style.is_broken,
            },
            3 | 4 if is_word => look.spelling.letters = other.spelling.letters,
            _ if is_word => look.spelling.form.vary(random, other.spelling.form),
            _ if is_count || rules.is_later_end => {}
            3 => look.tie = other.tie,
            _ if context.is_series(id) => look.style.vary(random, other.style),
            _ => look.style.spread = other.style.spread,
        }
        if *look != before {
            look.lasting = Lasting::Everything;
        }
    }
}
