//! The grammar of values: arithmetic, names, elements and calls.

use super::parser::Parser;
use super::phrase::{Form, Phrase};
use super::tokens::Symbol;
use crate::error::Mistake;
use crate::expr::Operator;

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];

impl Parser {
    pub fn sum(&mut self) -> Result<Phrase, Mistake> {
        let mut left = self.product()?;
        while let Some((_, operator)) = SUMS.into_iter().find(|(sign, _)| self.take(sign)) {
            left = arithmetic(operator, left, self.product()?);
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Phrase, Mistake> {
        let mut left = self.power()?;
        while let Some((_, operator)) = PRODUCTS.into_iter().find(|(sign, _)| self.take(sign)) {
            left = arithmetic(operator, left, self.power()?);
        }
        Ok(left)
    }

    fn power(&mut self) -> Result<Phrase, Mistake> {
        let start = self.at();
        if self.take("-") {
            let zero = self.since(start, Form::Number(0, 0));
            return Ok(arithmetic(Operator::Subtract, zero, self.nested(Parser::power)?));
        }
        let base = self.atom()?;
        // `2n` is a product.
        let touches_name = matches!(self.peek(0), Symbol::Name(_)) && self.at() == base.span.end;
        if touches_name && matches!(base.form, Form::Number(..)) {
            return Ok(arithmetic(Operator::Multiply, base, self.nested(Parser::power)?));
        }
        if self.take("^") {
            return Ok(arithmetic(Operator::Power, base, self.nested(Parser::power)?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<Phrase, Mistake> {
        let (start, symbol) = (self.at(), self.peek(0).clone());
        self.advance();
        let form = match symbol {
            Symbol::Number(value, decimals) => Form::Number(value, decimals),
            Symbol::Quoted(word) => Form::Quoted(word),
            Symbol::Name(name) => self.named(start, name)?,
            Symbol::Sign("(") => self.enclosed(Parser::disjunction, ")")?.form,
            Symbol::Sign("{") => self.enclosed(Parser::sum, "}")?.form,
            Symbol::Sign("|") => Form::Bars(Box::new(self.enclosed(Parser::sum, "|")?)),
            _ => {
                let fix = "a condition looks like `1 <= n <= 2e5`";
                return Err(Mistake::new(start, "expected a name or a number", fix));
            }
        };
        Ok(self.since(start, form))
    }

    fn enclosed(
        &mut self,
        parse: fn(&mut Parser) -> Result<Phrase, Mistake>,
        closer: &'static str,
    ) -> Result<Phrase, Mistake> {
        let inner = self.nested(parse)?;
        self.close(closer)?;
        Ok(inner)
    }

    fn named(&mut self, start: usize, name: String) -> Result<Form, Mistake> {
        if self.take("(") {
            return Ok(Form::Call(name, self.list(Parser::disjunction, ")")?));
        }
        if self.take("[") {
            let element = Form::Subscript(name, Box::new(self.enclosed(Parser::sum, "]")?));
            if *self.peek(0) != Symbol::Sign("[") {
                return Ok(element);
            }
            let word = self.since(start, element);
            self.advance();
            return Ok(Form::Character(Box::new(word), Box::new(self.enclosed(Parser::sum, "]")?)));
        }
        if let ("exactly", &Symbol::Number(digits, 0)) = (name.as_str(), self.peek(0)) {
            self.advance();
            return Ok(Form::Exactly(digits));
        }
        if let ("from", &Symbol::Number(first @ (0 | 1), 0)) = (name.as_str(), self.peek(0)) {
            self.advance();
            return Ok(Form::From(first));
        }
        if self.names_with_underscore.contains(&name) {
            return Ok(Form::Name(name));
        }
        let Some((list, index)) = name.rsplit_once('_') else { return Ok(Form::Name(name)) };
        let index = if index.is_empty() {
            self.nested(Parser::atom)?
        } else if let Ok(place) = index.parse::<u32>() {
            self.since(start + list.len() + 1, Form::Number(place.into(), 0))
        } else {
            self.since(start + list.len() + 1, Form::Name(index.into()))
        };
        Ok(Form::Subscript(list.into(), Box::new(index)))
    }
}

fn arithmetic(operator: Operator, left: Phrase, right: Phrase) -> Phrase {
    let span = left.span.start..right.span.end;
    Phrase { form: Form::Arithmetic(operator, Box::new(left), Box::new(right)), span }
}
