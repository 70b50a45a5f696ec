//! Tells from the conditions on a name's own line whether it is a whole number, a decimal or a word.

use super::phrase::{Form, Phrase};
use super::tokens::MOST_DECIMALS;
use crate::expr::Relation;
use crate::tree::Kind;

pub fn kind_of(name: &str, conditions: &[Phrase]) -> Kind {
    let is_named = |phrase: &Phrase| phrase.name() == Some(name);
    let is_quoted = |phrase: &Phrase| matches!(phrase.form, Form::Quoted(_));
    let is_in_bars = |phrase: &Phrase| matches!(&phrase.form, Form::Bars(inner) if is_named(inner));
    let (mut is_listed, mut has_length, mut is_bounded) = (false, false, false);
    for part in conditions.iter().flat_map(Phrase::parts) {
        match &part.form {
            Form::InAlphabet(word, alphabet) if is_named(word) => {
                return if alphabet.contains(b' ') { Kind::Text } else { Kind::Word };
            }
            Form::Call(function, arguments) if function == "decimal" => {
                if let Some((names, decimals)) = decimal_arguments(arguments)
                    && names.iter().any(is_named)
                {
                    return Kind::Decimal(decimals);
                }
            }
            Form::Compare(relation, left, right) => {
                for (relation, this, other) in [(*relation, left, right), (relation.mirrored(), right, left)]
                {
                    is_listed |= is_named(this) && is_quoted(other);
                    is_bounded |= is_named(this) && !matches!(relation, Relation::Equal | Relation::Unequal);
                    // Statements write `|x| <= 9` of numbers, but give a word's length a lower bound too.
                    has_length |= is_in_bars(this)
                        && matches!(relation, Relation::Equal | Relation::AtLeast | Relation::Greater);
                }
            }
            _ => {}
        }
    }
    if is_listed {
        Kind::Keyword
    } else if has_length && !is_bounded {
        Kind::Word
    } else {
        Kind::Whole
    }
}

/// The names and the number of digits in `decimal(x, y, 6)`.
pub fn decimal_arguments(arguments: &[Phrase]) -> Option<(&[Phrase], u32)> {
    let (last, names) = arguments.split_last()?;
    match last.form {
        Form::Number(decimals, 0) if !names.is_empty() && (1..=MOST_DECIMALS.into()).contains(&decimals) => {
            Some((names, decimals as u32))
        }
        _ => None,
    }
}
