//! The built-in functions: those of single values, and the totals, which sum up whole columns.

use olymp_base::text::closest;

use super::place::keep_columns;
use super::resolver::{Failure, Resolver, Sweep};
use super::types::{Type, Typed, as_typed, combine};
use crate::error::Mistake;
use crate::expr::{Cursor, Expr, Operator, Relation};
use crate::parse::{Form, Phrase, decimal_arguments};
use crate::tree::{Graph, Kind, Summary, Total};

/// Each function comes with an example of its use.
const FUNCTIONS: [(&str, &str); 24] = [
    ("abs", "abs(x - y)"),
    ("balanced", "balanced(s)` or `balanced(s, \"()[]\")"),
    ("children", "children(l, r)`, `children(c)` or `children(l, r, none = -1, root = any, from 0)"),
    ("count", "count(a)`, `count(a, 0)` or `count(a > 0)"),
    ("date", "date(d, \"dd.mm.yyyy\")` or `date(d, \"dd.mm.yyyy\", 1900, 2100)"),
    ("decimal", "x y : decimal(x, y, 6)` or `x : decimal(x, exactly 2)"),
    ("decreasing", "decreasing(a)"),
    ("distinct", "distinct(a)"),
    ("even", "even(n)"),
    ("format", "format(t, \"{00..23}:{00..59}\")"),
    ("gcd", "gcd(a, b)"),
    ("graph", "graph(n, u, v, simple, connected)"),
    ("increasing", "increasing(a)"),
    ("max", "max(a, b)"),
    ("min", "min(a, b)"),
    ("odd", "odd(n)"),
    ("pairs", "pairs(a[i] + a[j] != 0)"),
    ("permutation", "permutation(p)"),
    ("prime", "prime(p)"),
    ("seen", "seen(x)` or `seen(x, y)"),
    ("some", "some(a = 0)"),
    ("sorted", "sorted(a)"),
    ("sum", "sum(n)"),
    ("tree", "tree(n, u, v)` or `tree(n, parent)"),
];
const PROPERTIES: [&str; 4] = ["simple", "connected", "directed", "acyclic"];

fn misused(function: &str, at: usize) -> Failure {
    let names = FUNCTIONS.map(|(name, _)| name);
    let Some((_, example)) = FUNCTIONS.into_iter().find(|&(name, _)| name == function) else {
        let fix = match closest(function, names) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("to multiply, write `*`; the functions are {}", names.join(", ")),
        };
        return Mistake::new(at, format!("unknown function `{function}`"), fix).into();
    };
    let cause = format!("`{function}` cannot take these arguments");
    Mistake::new(at, cause, format!("write it like `{example}`")).into()
}

/// Returns the arguments without a final `from 0`, and the number from which things are counted.
fn without_first(arguments: &[Phrase]) -> (&[Phrase], i128) {
    match arguments {
        [others @ .., Phrase { form: Form::From(first), .. }] => (others, *first),
        _ => (arguments, 1),
    }
}

impl Resolver<'_> {
    pub(super) fn call(
        &mut self,
        function: &str,
        arguments: &[Phrase],
        call: &Phrase,
    ) -> Result<Typed, Failure> {
        let at = call.span.start;
        match (function, arguments) {
            ("abs", [argument]) => {
                let (number, decimals) = self.number(argument)?;
                Ok((Expr::Abs(Box::new(number)), Type::Number(decimals)))
            }
            ("min", [_, _, ..]) => self.reduced(Operator::Min, arguments),
            ("max", [_, _, ..]) => self.reduced(Operator::Max, arguments),
            ("gcd", [_, _, ..]) => self.reduced(Operator::Gcd, arguments),
            ("even" | "odd", [argument]) => {
                let remainder = Expr::arithmetic(Operator::Remainder, self.whole(argument)?, Expr::Number(2));
                let wanted = Expr::Number((function == "odd").into());
                Ok((Expr::compare(Relation::Equal, remainder, wanted), Type::Truth))
            }
            ("prime", [argument]) => Ok((Expr::Prime(Box::new(self.whole(argument)?)), Type::Truth)),
            ("balanced" | "date" | "format", _) => {
                self.shaped(function, arguments)?.ok_or_else(|| misused(function, at))
            }
            // The names' kinds say it all, which leaves nothing to check in the input.
            ("decimal", _) => {
                let (names, kind) = decimal_arguments(arguments).ok_or_else(|| misused(function, at))?;
                for name in names {
                    let ((_, found), _) =
                        self.with_own_sweep(Sweep::default(), |resolver| resolver.typed(name))?;
                    let is_fixed = matches!(kind, Kind::FixedDecimal(_));
                    if found != Type::of(kind) || (is_fixed && self.kind_of(name) != Some(kind)) {
                        return Err(misused(function, at));
                    }
                }
                Ok((Expr::All(Vec::new()), Type::Truth))
            }
            // A total is worked out once, so it could not follow the reading.
            ("seen", [counted, wanted @ ..]) if wanted.len() <= 1 && !self.sweep.is_total => {
                let Form::Name(name) = &counted.form else { return Err(misused(function, at)) };
                self.seen(name, wanted.first(), counted.span.start)
            }
            ("count", [word, Phrase { form: Form::Quoted(wanted), .. }])
                if self.has_characters(word, wanted) =>
            {
                self.occurrences(word, wanted.as_bytes()[0], call)
            }
            _ => {
                let sweep = Sweep { is_total: true, has_pairs: function == "pairs", ..Sweep::default() };
                let ((summary, result), sweep) =
                    self.with_own_sweep(sweep, |resolver| resolver.summary(function, arguments, at))?;
                self.total(summary, result, &sweep, call)
            }
        }
    }

    fn reduced(&mut self, operator: Operator, arguments: &[Phrase]) -> Result<Typed, Failure> {
        let mut result = self.number(&arguments[0])?;
        for argument in &arguments[1..] {
            result = combine(operator, result, self.number(argument)?, argument.span.start)?;
        }
        Ok(as_typed(result))
    }

    /// Says whether `count(word, wanted)` counts characters, and not whole words.
    fn has_characters(&self, word: &Phrase, wanted: &str) -> bool {
        wanted.len() == 1 && matches!(self.kind_of(word), Some(Kind::Word | Kind::Text))
    }

    fn kind_of(&self, name: &Phrase) -> Option<Kind> {
        let mut known = self.spec.variables[..self.site.known].iter();
        known.rfind(|variable| Some(variable.name.as_str()) == name.name()).map(|variable| variable.kind)
    }

    /// Counts in one word if one is meant, as it is within another total, and otherwise in them all.
    fn occurrences(&mut self, word: &Phrase, character: u8, call: &Phrase) -> Result<Typed, Failure> {
        let in_word = |resolver: &mut Self| {
            Ok(Expr::Occurrences(Box::new(resolver.expect(word, Type::Word)?), character))
        };
        if self.sweep.is_total || matches!(word.form, Form::Subscript(..)) {
            return Ok((in_word(self)?, Type::Number(0)));
        }
        let (count, sweep) = self.with_own_sweep(Sweep::default(), in_word)?;
        if sweep.mentions.is_empty() {
            return Ok((count, Type::Number(0)));
        }
        self.total(Summary::Fold(Operator::Add, count), Type::Number(0), &sweep, call)
    }

    fn summary(
        &mut self,
        function: &str,
        arguments: &[Phrase],
        at: usize,
    ) -> Result<(Summary, Type), Failure> {
        let summary = match (function, arguments) {
            ("sum", [term]) => return self.fold(Operator::Add, term),
            ("min", [term]) => return self.fold(Operator::Min, term),
            ("max", [term]) => return self.fold(Operator::Max, term),
            ("gcd", [term]) => return Ok((Summary::Fold(Operator::Gcd, self.whole(term)?), Type::Number(0))),
            ("count", [counted]) => {
                let (test, found) = self.typed(counted)?;
                let term = if found == Type::Truth { test } else { Expr::Number(1) };
                return Ok((Summary::Fold(Operator::Add, term), Type::Number(0)));
            }
            ("count", [counted, wanted]) => {
                let (counted, wanted) = self.comparable(counted, wanted)?;
                let term = Expr::compare(Relation::Equal, counted, wanted);
                return Ok((Summary::Fold(Operator::Add, term), Type::Number(0)));
            }
            ("some", [test]) => Summary::SomeRow(self.truth(test)?),
            ("pairs", [test]) => Summary::EveryPair(self.truth(test)?),
            ("distinct", _) => Summary::Distinct(self.keys(arguments)?),
            ("sorted", _) => Summary::Ordered(Relation::AtMost, self.keys(arguments)?),
            ("increasing", _) => Summary::Ordered(Relation::Less, self.keys(arguments)?),
            ("decreasing", _) => Summary::Ordered(Relation::Greater, self.keys(arguments)?),
            ("permutation", _) => match without_first(arguments) {
                ([value], first) => Summary::Permutation { value: self.whole(value)?, first },
                _ => return Err(misused(function, at)),
            },
            ("children", _) => {
                Summary::Children(self.children(arguments)?.ok_or_else(|| misused(function, at))?)
            }
            ("tree" | "graph", _) => Summary::Graph(self.graph(function, arguments, at)?),
            _ => return Err(misused(function, at)),
        };
        Ok((summary, Type::Truth))
    }

    fn fold(&mut self, operator: Operator, term: &Phrase) -> Result<(Summary, Type), Failure> {
        let (term, decimals) = self.number(term)?;
        Ok((Summary::Fold(operator, term), Type::Number(decimals)))
    }

    fn keys(&mut self, arguments: &[Phrase]) -> Result<Vec<Expr>, Failure> {
        let keys = arguments.iter().map(|argument| match self.typed(argument)? {
            (_, Type::Truth) => Err(self.mismatch(argument, Type::Truth, Type::Number(0))),
            (key, _) => Ok(key),
        });
        keys.collect()
    }

    fn graph(&mut self, function: &str, arguments: &[Phrase], at: usize) -> Result<Graph, Failure> {
        let is_tree = function == "tree";
        let (arguments, first) = without_first(arguments);
        let (vertices, ends, properties) = match arguments {
            [vertices, parent] if is_tree => {
                let child = Expr::arithmetic(Operator::Add, Expr::Index(Cursor::I), Expr::Number(first));
                (vertices, [child, self.whole(parent)?], &[][..])
            }
            [vertices, from, to, properties @ ..] if !is_tree || properties.is_empty() => {
                (vertices, [self.whole(from)?, self.whole(to)?], properties)
            }
            _ => return Err(misused(function, at)),
        };
        for property in properties {
            let written = self.written(property);
            if !PROPERTIES.contains(&written) {
                let fix = match closest(written, PROPERTIES) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!(
                        "a graph may be {}; `from 0` must be the last argument",
                        PROPERTIES.join(", ")
                    ),
                };
                return Err(
                    Mistake::new(property.span.start, format!("unknown property `{written}`"), fix).into()
                );
            }
        }
        let [simple, connected, directed, acyclic] =
            PROPERTIES.map(|name| properties.iter().any(|property| self.written(property) == name));
        let (connected, acyclic) = (connected || is_tree, acyclic || is_tree);
        let vertices = self.single_number(vertices)?;
        Ok(Graph { vertices, first, ends, simple, connected, directed, acyclic })
    }

    fn total(
        &mut self,
        summary: Summary,
        result: Type,
        sweep: &Sweep,
        call: &Phrase,
    ) -> Result<Typed, Failure> {
        let text = self.written(call).to_string();
        let is_repeated = self.spec.innermost_repeat(self.site.block).is_some();
        let rows = match self.rows(sweep)? {
            Some(rows) if self.holds_many(rows.column) || !is_repeated => rows,
            _ => {
                let cause = format!("`{text}` needs a list, or a name that is read in a `repeat`");
                let mistake = Mistake::new(call.span.start, cause, "compare single values, as in `a != b`");
                return Err(Failure::NeedsAllRows(mistake));
            }
        };
        // `count(a)` has no term that names `a`.
        let counted = Expr::Near(rows.column, Cursor::I, 0);
        let (mut block, mut last_variable) = (0, 0);
        for expr in summary.arguments().into_iter().chain([&counted]) {
            keep_columns(self.spec, expr);
            block = block.max(self.spec.innermost_block(expr));
            last_variable = last_variable.max(self.spec.last_variable(expr).unwrap_or(0));
        }
        let decimals = if let Type::Number(decimals) = result { Some(decimals) } else { None };
        let total = Total { summary, rows, block, last_variable, decimals, text };
        let totals = &mut self.spec.totals;
        let id = totals.iter().position(|other| *other == total).unwrap_or_else(|| {
            totals.push(total);
            totals.len() - 1
        });
        Ok((Expr::Total(id), result))
    }
}
