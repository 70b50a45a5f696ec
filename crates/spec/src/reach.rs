//! How far inputs go towards the bounds of their spec, and which bounds none of them reaches.

mod bounds;

use std::cell::Cell;

use bounds::Site;

use crate::eval::Values;
use crate::expr::{Expr, unscaled};
use crate::ranges::Interval;
use crate::tree::{Condition, Spec, VariableId};

/// This is the least and the greatest value of all that is bounded, over some inputs. It goes by names such as
/// `sum(n)`, so that inputs of different subtasks can be joined.
#[derive(Clone, Debug, Default)]
pub struct Reach(Vec<(String, Interval)>);

#[derive(Debug, PartialEq)]
pub struct Unreached {
    /// No input has this, which is for example `n = 100` or `k = n`.
    pub bound: String,
    /// This is the value nearest to a bound that is a number.
    pub nearest: Option<String>,
}

impl Reach {
    pub fn join(&mut self, other: &Reach) {
        for (name, seen) in &other.0 {
            self.add(name, *seen);
        }
    }

    fn add(&mut self, name: &str, seen: Interval) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = known.hull(seen),
            None => self.0.push((name.into(), seen)),
        }
    }

    /// Returns only the bounds that are stated, that no tighter one hides, and that the other bounds leave within
    /// reach.
    pub fn unreached(&self, spec: &Spec) -> Vec<Unreached> {
        let mut unreached = Vec::new();
        for bound in bounds::reachable(spec) {
            let seen = self.0.iter().find(|(name, _)| *name == bound.name);
            let nearest = seen.map(|(_, seen)| if bound.is_upper { seen.high } else { seen.low });
            let falls_short =
                |nearest| if bound.is_upper { nearest < bound.value } else { nearest > bound.value };
            let missed = Unreached {
                bound: bound.equation(),
                nearest: nearest
                    .filter(|_| bound.between.is_none())
                    .map(|value| unscaled(value, bound.decimals)),
            };
            if nearest.is_none_or(falls_short)
                && unreached.iter().all(|known: &Unreached| known.bound != missed.bound)
            {
                unreached.push(missed);
            }
        }
        unreached
    }
}

/// Takes the [`Reach`] of one input while it is validated.
pub struct Gauges<'a> {
    of_variables: Vec<Vec<Gauge>>,
    of_conditions: Vec<(&'a Condition, Gauge)>,
}

struct Gauge {
    subject: Expr,
    name: String,
    seen: Cell<Option<Interval>>,
}

impl Gauge {
    fn new(subject: Expr, name: String) -> Gauge {
        Gauge { subject, name, seen: Cell::new(None) }
    }

    #[inline]
    fn read(&self, values: &Values) {
        if let Ok(value) = values.number(&self.subject, [0, 0]).map(Interval::point) {
            self.seen.set(Some(self.seen.get().map_or(value, |seen| seen.hull(value))));
        }
    }
}

impl<'a> Gauges<'a> {
    pub fn new(spec: &'a Spec) -> Gauges<'a> {
        let mut gauges = Gauges { of_variables: Vec::new(), of_conditions: Vec::new() };
        // Another subtask may bound what this one does not.
        for (id, variable) in spec.variables.iter().enumerate() {
            let own = (!variable.kind.is_word()).then(|| Gauge::new(Expr::Value(id), variable.name.clone()));
            gauges.of_variables.push(Vec::from_iter(own));
        }
        for bound in bounds::stated(spec) {
            let gauge = Gauge::new(bound.subject, bound.name);
            match bound.site {
                Site::Variable(id)
                    if gauges.of_variables[id].iter().any(|known| known.name == gauge.name) => {}
                Site::Variable(id) => gauges.of_variables[id].push(gauge),
                Site::Condition(condition) => gauges.of_conditions.push((condition, gauge)),
            }
        }
        gauges
    }

    #[inline]
    pub fn after_value(&self, variable: VariableId, values: &Values) {
        for gauge in &self.of_variables[variable] {
            gauge.read(values);
        }
    }

    pub fn after_check(&self, condition: &Condition, values: &Values) {
        for (site, gauge) in &self.of_conditions {
            if std::ptr::eq(*site, condition) {
                gauge.read(values);
            }
        }
    }

    pub fn reach(&self) -> Reach {
        let mut reach = Reach::default();
        for gauge in
            self.of_variables.iter().flatten().chain(self.of_conditions.iter().map(|(_, gauge)| gauge))
        {
            if let Some(seen) = gauge.seen.get() {
                reach.add(&gauge.name, seen);
            }
        }
        reach
    }
}
