//! Tells from the conditions on a name's own line whether it is a whole number, a decimal or a word.

use super::phrase::{Form, Phrase};
use super::tokens::MOST_DECIMALS;
use crate::expr::Relation;
use crate::tree::Kind;

/// These are the functions that give a word a shape.
const SHAPES: [&str; 3] = ["balanced", "date", "format"];

/// This says how often a name is read, which decides whether a subscript picks one of its values or a character.
#[derive(Clone, Copy)]
pub enum Occurs {
    Once,
    InEachRow,
    InList,
}

pub fn kind_of(name: &str, occurs: Occurs, conditions: &[Phrase]) -> Kind {
    let is_named = |phrase: &Phrase| phrase.name() == Some(name);
    let is_quoted = |phrase: &Phrase| matches!(phrase.form, Form::Quoted(_));
    let is_in_bars = |phrase: &Phrase| matches!(&phrase.form, Form::Bars(inner) if is_named(inner));
    let is_character = |phrase: &Phrase| match (&phrase.form, occurs) {
        (Form::Character(word, _), _) => is_named(word),
        (Form::Subscript(..), Occurs::Once) => is_named(phrase),
        (Form::Subscript(_, place), Occurs::InEachRow) => {
            is_named(phrase) && place.parts().iter().all(|part| part.name() != Some("i"))
        }
        _ => false,
    };
    let mut has_characters = false;
    let (mut is_listed, mut has_length, mut is_bounded) = (false, false, false);
    for part in conditions.iter().flat_map(Phrase::parts) {
        match &part.form {
            Form::InAlphabet(word, _) if is_character(word) => has_characters = true,
            Form::InAlphabet(word, alphabet) if is_named(word) => {
                return if alphabet.contains(b' ') { Kind::Text } else { Kind::Word };
            }
            Form::Call(function, arguments) if function == "decimal" => {
                if let Some((names, kind)) = decimal_arguments(arguments)
                    && names.iter().any(is_named)
                {
                    return kind;
                }
            }
            Form::Call(function, arguments)
                if SHAPES.contains(&function.as_str()) && is_named(&arguments[0]) =>
            {
                let has_space = |it: &Phrase| matches!(&it.form, Form::Quoted(text) if text.contains(' '));
                return if arguments.iter().any(has_space) { Kind::Text } else { Kind::Word };
            }
            Form::Compare(relation, left, right) => {
                for (relation, this, other) in [(*relation, left, right), (relation.mirrored(), right, left)]
                {
                    has_characters |= is_character(this) && is_quoted(other);
                    is_listed |= is_named(this) && is_quoted(other) && !is_character(this);
                    is_bounded |= is_named(this) && relation.is_about_order();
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
    } else if has_characters || (has_length && !is_bounded) {
        Kind::Word
    } else {
        Kind::Whole
    }
}

/// Returns the names in `decimal(x, y, 6)` or `decimal(x, exactly 2)`, and their kind.
pub fn decimal_arguments(arguments: &[Phrase]) -> Option<(&[Phrase], Kind)> {
    let (last, names) = arguments.split_last()?;
    let (decimals, kind) = match last.form {
        Form::Number(decimals, 0) => (decimals, Kind::Decimal(decimals as u32)),
        Form::Exactly(decimals) => (decimals, Kind::FixedDecimal(decimals as u32)),
        _ => return None,
    };
    (!names.is_empty() && (1..=MOST_DECIMALS.into()).contains(&decimals)).then_some((names, kind))
}
