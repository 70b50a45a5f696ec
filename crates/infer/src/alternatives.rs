//! Reads comparisons of which only one need hold, such as `1 <= a_i <= 9 or a_i = -1`.

use crate::condition::{Condition, Operand};
use crate::operands::operand_of;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Piece, Sentence, Sign};

pub fn add_alternatives(sheet: &mut Sheet) {
    for (at, sentence) in sheet.statement.rules() {
        for phrase in sentence.find(Meaning::Alternatives) {
            if is_claimed(sentence, phrase) && add(sheet, sentence, phrase).is_some() {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}

/// It must be promised or stand in brackets by itself, with no "if" around it and no further alternative after it.
fn is_claimed(sentence: &Sentence, phrase: &Found) -> bool {
    let is_sign = |piece: Option<&Piece>, signs: &[&str]| {
        piece.is_some_and(|piece| signs.iter().any(|sign| piece.is_sign(sign)))
    };
    let (before, after) = (sentence.pieces[..phrase.start].last(), sentence.pieces.get(phrase.end));
    let is_closed = after.is_none() || is_sign(after, &[")", ";", "."]);
    let is_promised = sentence.promises() && !sentence.says(Meaning::Premise) && !is_sign(before, &[","]);
    is_closed && (is_promised || is_sign(before, &["(", ";"]))
}

fn add(sheet: &mut Sheet, sentence: &Sentence, phrase: &Found) -> Option<()> {
    let row = sheet.named_in(sentence, phrase).last()?.row;
    let pieces = &sentence.pieces[phrase.start..phrase.end];
    let mut sides = Vec::new();
    for chain in pieces.split(|piece| matches!(piece, Piece::Word(_))).filter(|chain| !chain.is_empty()) {
        sides.push(comparisons(sheet, row, chain)?);
    }
    let [one, other] = <[_; 2]>::try_from(sides).ok()?;
    // A choice between two values is better written as a set.
    let is_equation = |side: &[Condition]| matches!(side, [Condition::Compare(_, Sign::Equal, _)]);
    let outer = outer_bounds(&one, &other).or_else(|| outer_bounds(&other, &one));
    if is_equation(&one) && is_equation(&other) || !sheet.add(row, Condition::Either(one, other)) {
        return None;
    }
    for bound in outer.into_iter().flatten() {
        sheet.add(row, bound);
    }
    Some(())
}

fn comparisons(sheet: &Sheet, row: usize, chain: &[Piece]) -> Option<Vec<Condition>> {
    let mut comparisons = Vec::new();
    for link in chain.windows(3).step_by(2) {
        let [Piece::Term(left), Piece::Sign(sign), Piece::Term(right)] = link else { return None };
        let (left, right) = (operand_of(sheet, row, left)?, operand_of(sheet, row, right)?);
        let (left, sign, right) = Sign::read(left, sign, right)?;
        comparisons.push(Condition::Compare(left, sign, right));
    }
    Some(comparisons)
}

/// The bounds that hold on both sides, where one side is a range and the other a marker below it.
fn outer_bounds(range: &[Condition], marker: &[Condition]) -> Option<[Condition; 2]> {
    let [Condition::Compare(least, _, value), upper] = range else { return None };
    let [Condition::Compare(marked, Sign::Equal, marker)] = marker else { return None };
    let number = |operand: &Operand| operand.to_string().parse::<f64>().ok();
    let is_below = marked == value && number(marker)? < number(least)?;
    is_below.then(|| [Condition::at_most(marker.clone(), value.clone()), upper.clone()])
}
