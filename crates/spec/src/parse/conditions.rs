//! The grammar of conditions: comparison chains, `in`, `not`, `and` and `or`.

use super::parser::Parser;
use super::phrase::{Form, Phrase};
use super::tokens::Symbol;
use crate::error::Mistake;
use crate::expr::Relation;

const RELATIONS: [(&str, Relation); 6] = [
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    (">=", Relation::AtLeast),
    (">", Relation::Greater),
];

impl Parser {
    /// Returns the conditions from here to the end of the line.
    pub fn conditions(&mut self) -> Result<Vec<Phrase>, Mistake> {
        let mut conditions = Vec::new();
        while *self.peek(0) != Symbol::End {
            conditions.push(self.disjunction()?);
            if !self.take(";") && !self.take(",") {
                self.end("put `;` between conditions, and no spaces inside a number")?;
            }
        }
        Ok(conditions)
    }

    pub fn disjunction(&mut self) -> Result<Phrase, Mistake> {
        let (start, mut options) = (self.at(), vec![self.conjunction()?]);
        while self.take("or") {
            options.push(self.conjunction()?);
        }
        Ok(self.joined(start, options, Form::Any))
    }

    fn conjunction(&mut self) -> Result<Phrase, Mistake> {
        let (start, mut tests) = (self.at(), vec![self.comparison()?]);
        while self.take("and") {
            tests.push(self.comparison()?);
        }
        Ok(self.joined(start, tests, Form::All))
    }

    fn comparison(&mut self) -> Result<Phrase, Mistake> {
        let start = self.at();
        if self.take("not") {
            let inner = self.nested(Parser::comparison)?;
            return Ok(self.since(start, Form::Not(Box::new(inner))));
        }
        let mut lefts = self.terms()?;
        if self.take("in") {
            return self.membership(start, lefts);
        }
        let mut links = Vec::new();
        while let Some((_, relation)) = RELATIONS.into_iter().find(|(sign, _)| self.take(sign)) {
            let rights = self.terms()?;
            for left in &lefts {
                for right in &rights {
                    links.push(self.link(relation, left, right)?);
                }
            }
            lefts = rights;
        }
        Ok(self.joined(start, if links.is_empty() { lefts } else { links }, Form::All))
    }

    fn link(&mut self, relation: Relation, left: &Phrase, right: &Phrase) -> Result<Phrase, Mistake> {
        let Some(copies_left) = self.copies_left.checked_sub(left.parts().len() + right.parts().len()) else {
            return Err(Mistake::new(
                left.span.start,
                "this line compares too many things",
                "move some conditions to a `require` line",
            ));
        };
        self.copies_left = copies_left;
        let form = Form::Compare(relation, Box::new(left.clone()), Box::new(right.clone()));
        Ok(Phrase { form, span: left.span.start..right.span.end })
    }

    /// Returns the `n, m` of `1 <= n, m <= 9`. A comma beside a number ends the condition instead, as it does in `1 <=
    /// n <= 9, 1 <= m <= 9`, and within brackets it separates arguments.
    fn terms(&mut self) -> Result<Vec<Phrase>, Mistake> {
        let mut terms = vec![self.sum()?];
        while self.nesting == 0
            && !terms.last().is_some_and(Phrase::is_constant)
            && matches!(self.peek(1), Symbol::Name(_) | Symbol::Sign("|"))
            && self.take(",")
        {
            terms.push(self.sum()?);
        }
        Ok(terms)
    }

    fn membership(&mut self, start: usize, members: Vec<Phrase>) -> Result<Phrase, Mistake> {
        let mut tests = Vec::new();
        if let Symbol::Alphabet(alphabet) = *self.peek(0) {
            self.advance();
            for member in members {
                tests.push(self.since(start, Form::InAlphabet(Box::new(member), alphabet)));
            }
        } else if self.take("{") {
            let options = self.list(Parser::sum, "}")?;
            for member in &members {
                let equalities = options.iter().map(|option| self.link(Relation::Equal, member, option));
                let equalities = equalities.collect::<Result<_, _>>()?;
                tests.push(self.since(start, Form::Any(equalities)));
            }
        } else {
            let fix = "write `s in [a-z]` or `x in {1, 5, 10}`";
            return Err(Mistake::new(self.at(), "expected an alphabet or a set", fix));
        }
        Ok(self.joined(start, tests, Form::All))
    }
}
