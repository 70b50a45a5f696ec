//! Finds the bounds that the comparisons left open: in the prose, in the legend, or by guessing.

use std::ops::RangeInclusive;

use olymp_spec::Spec;

use crate::condition::{Condition, First, Operand};
use crate::field::Field;
use crate::guesses::{guess_bound, guess_permutation};
use crate::implied::add_implied;
use crate::operands::operand_of;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Part, Section, Sentence, Side, Sign, Term, limits};
use crate::subjects::{adjective_for, may_be_about, refers_back_to};

/// A larger bound on a word is on the number that it spells, since no input has a longer word.
const LONGEST_WORD: f64 = 1e7;

/// The draft as a spec, which tells the range of each number. It is parsed again only when a condition was added.
#[derive(Default)]
struct Ranges {
    conditions: Option<usize>,
    spec: Option<Spec>,
}

impl Ranges {
    fn of(&mut self, sheet: &Sheet, field: &Field) -> Option<RangeInclusive<i64>> {
        let conditions = Some(sheet.outline.conditions().count());
        if self.conditions != conditions {
            *self = Ranges { conditions, spec: sheet.outline.spec_for(&[]) };
        }
        self.spec.as_ref()?.range(&field.name)
    }
}

pub fn close_bounds(sheet: &mut Sheet) {
    let sides = (0..sheet.fields.len()).flat_map(|field| [(field, Side::Lower), (field, Side::Upper)]);
    let (sides, ranges): (Vec<_>, _) = (sides.collect(), &mut Ranges::default());
    // All that is stated comes first, since a bound on one name may close another's.
    for &(field, side) in &sides {
        if is_open(sheet, ranges, field, side) {
            add_stated_bound(sheet, field, side);
        }
    }
    add_repeated_limits(sheet);
    for &(field, side) in &sides {
        if is_open(sheet, ranges, field, side) {
            add_implied(sheet, field, side);
        }
    }
    for &(field, side) in &sides {
        if side == Side::Lower && is_open(sheet, ranges, field, Side::Upper) {
            guess_permutation(sheet, field);
        }
        if is_open(sheet, ranges, field, side) {
            guess_bound(sheet, field, side);
        }
    }
}

/// Adds the first bound that the statement gives and the inputs meet.
fn add_stated_bound(sheet: &mut Sheet, field: usize, side: Side) {
    for add_bound in [from_prose, from_legend, from_digit_count, from_digits] {
        if add_bound(sheet, field, side) {
            return;
        }
    }
    if side == Side::Lower {
        from_adjective(sheet, field);
    }
}

/// Whether the field has no bound on this side yet.
fn is_open(sheet: &Sheet, ranges: &mut Ranges, number: usize, side: Side) -> bool {
    let field = &sheet.fields[number];
    let (measure, conditions) = (field.measure(), &sheet.outline.rows[field.row].conditions);
    let is_written = conditions.iter().any(|condition| match condition {
        Condition::Compare(left, Sign::Equal, right) => *left == measure || *right == measure,
        Condition::Compare(left, Sign::Less | Sign::AtMost, right) => {
            let bounded = if side == Side::Upper { left } else { right };
            *left == Operand::Magnitude(field.name.clone()) || *bounded == measure
        }
        Condition::Is(name, _) => field.is_listed && *name == field.name,
        Condition::OneOfNumbers { name, .. } | Condition::OneOfWords { name, .. } => *name == field.name,
        _ => false,
    });
    if conditions.iter().any(|known| matches!(known, Condition::Permutation(name, _) if *name == field.name))
    {
        return false;
    }
    if field.is_word || field.column.decimals > 0 {
        return !is_written;
    }
    // A side that nothing limits is at the end of 64 bits, or has moved a little by way of `a < b`.
    match ranges.of(sheet, field) {
        Some(range) if side == Side::Upper => {
            *range.end() > i64::MAX / 2 && !(is_written && *range.end() < i64::MAX - 9)
        }
        Some(range) => *range.start() < -i64::MAX / 2 && !(is_written && *range.start() > 9 - i64::MAX),
        None => !is_written,
    }
}

fn add_limit(
    sheet: &mut Sheet,
    field: usize,
    subject: Operand,
    (side, sign, term): (Side, Sign, &Term),
) -> bool {
    let (row, is_word) = (sheet.fields[field].row, sheet.fields[field].is_word);
    if is_word && term.value.is_some_and(|length| !(0.0..=LONGEST_WORD).contains(&length)) {
        return false;
    }
    let Some(bound) = operand_of(sheet, row, term).filter(|bound| *bound != subject) else { return false };
    let (left, right) = side.in_order(subject, bound);
    sheet.add(row, Condition::Compare(left, sign, right))
}

/// Adds a bound that is given in words, such as "does not exceed 100".
fn from_prose(sheet: &mut Sheet, number: usize, side: Side) -> bool {
    let (statement, [own, rules, _]) = (sheet.statement, sheet.sentences_near(number));
    let field = sheet.fields[number].clone();
    for at in own.clone().chain(rules) {
        let sentence = &statement.sentences[at];
        let names_it = sentence.terms().filter_map(Term::name).any(|name| field.is_named(name));
        let is_relevant = own.contains(&at)
            || refers_back_to(sheet, at, &field)
            || if field.is_word {
                sentence.says(Meaning::AboutLength)
            } else {
                names_it || sentence.says(Meaning::Every) && !sentence.says(Meaning::DescribesLine)
            };
        let is_of_total = sentence.says(Meaning::Total);
        // The sum of `n` says nothing of the values on the line that it happens to follow.
        let is_of_others = !field.is_word
            && !field.is_named_in(sentence.terms())
            && sheet.fields.iter().any(|other| other.is_count && is_summed(sentence, other));
        if !is_relevant
            || is_of_others
            || is_of_total && (side == Side::Lower || !names_it && !field.is_word && !own.contains(&at))
            || sentence.says(Meaning::Advice)
        {
            continue;
        }
        let is_of_magnitude = sentence.says(Meaning::Magnitude) && !field.is_word && !field.is_count;
        for limit in limits(sentence).iter().filter(|limit| limit.side == side || is_of_magnitude) {
            if sentence.is_in(limit.place, Meaning::Decimals) || !may_be_about(sheet, sentence, limit, &field)
            {
                continue;
            }
            let is_signed = is_of_magnitude && limit.side == Side::Upper;
            if is_signed && side == Side::Lower && from_adjective(sheet, number) {
                return true;
            }
            let subject = if is_signed { Operand::Magnitude(field.name.clone()) } else { field.measure() };
            if add_limit(sheet, number, subject, (limit.side, limit.sign, &limit.term)) {
                // A limit on a total holds for each value too, but says more.
                if !is_of_total {
                    sheet.ledger.understand(at, limit.phrase);
                }
                return true;
            }
        }
    }
    false
}

fn is_summed(sentence: &Sentence, field: &Field) -> bool {
    sentence.find(Meaning::Total).iter().any(|total| field.is_named_in(sentence.term_at(total.end)))
}

/// A limit in words is understood if the line that it describes has that very bound from a formula.
fn add_repeated_limits(sheet: &mut Sheet) {
    for (at, sentence) in
        sheet.statement.sentences.iter().enumerate().filter(|(_, one)| one.section.has_rules())
    {
        let limits = limits(sentence);
        let is_known = |side: Side, term: &Term| {
            sheet.fields.iter().filter(|field| field.scope.contains(&at)).any(|field| {
                let Some(bound) = operand_of(sheet, field.row, term) else { return false };
                let (left, right) = side.in_order(field.measure(), bound);
                let conditions = &sheet.outline.rows[field.row].conditions;
                let is_permutation =
                    conditions.contains(&Condition::Permutation(field.name.clone(), First::One));
                let length = field.length.map(|count| count.written(&sheet.outline.names));
                let is_its_end = left.to_string() == "1" || Some(right.to_string()) == length;
                is_permutation && is_its_end || conditions.contains(&Condition::at_most(left, right))
            })
        };
        if !sentence.says(Meaning::Total) && limits.iter().all(|limit| is_known(limit.side, &limit.term)) {
            for limit in &limits {
                sheet.ledger.understand(at, limit.phrase);
            }
        }
    }
}

/// Adds a constant bound from the legend, or one on a name without a field in the field's own sentences.
fn from_legend(sheet: &mut Sheet, number: usize, side: Side) -> bool {
    let (statement, field) = (sheet.statement, sheet.fields[number].clone());
    for relation in statement.relations.iter().filter(|relation| relation.sign.is_order()) {
        let (this, term) = match side {
            Side::Upper => (&relation.left, &relation.right),
            Side::Lower => (&relation.right, &relation.left),
        };
        if statement.sentences[relation.sentence].section == Section::Subtasks && !relation.is_rule {
            continue;
        }
        let name = match (&this.parts[..], field.is_word) {
            ([Part::Name(name)], false) | ([Part::Size(name)], true) => name,
            ([Part::Name(name)], true) if field.mention.is_none() => name,
            _ => continue,
        };
        let is_spare = field.mention.is_none()
            && !name.is_index()
            && (field.scope.contains(&relation.sentence)
                || statement.sentences[relation.sentence].section == Section::Constraints)
            && !sheet.fields.iter().any(|field| field.is_named(name));
        if (is_spare || field.is_named(name) && term.value.is_some())
            && add_limit(sheet, number, field.measure(), (side, relation.sign, term))
        {
            return true;
        }
    }
    false
}

/// The values of a list of "n digits" are from 0 to 9, and those of "zeros and ones" from 0 to 1.
fn from_digits(sheet: &mut Sheet, number: usize, side: Side) -> bool {
    let field = sheet.fields[number].clone();
    let Some(first) = sheet.description(&field).first() else { return false };
    let counts_digits =
        first.find(Meaning::Digits).iter().any(|word| first.is_in(word.start, Meaning::Length));
    let is_called_digit =
        first.find(Meaning::CalledDigit).iter().any(|found| field.is_named_in(first.terms_in(found)));
    let most = match field.length {
        Some(_) if first.says(Meaning::Binary) => 1,
        Some(_) if counts_digits => 9,
        _ if is_called_digit => 9,
        _ => return false,
    };
    let digit = Term::whole(if side == Side::Upper { most } else { 0 });
    !field.is_word && add_limit(sheet, number, field.measure(), (side, Sign::AtMost, &digit))
}

/// A "three-digit number" is from 100 to 999.
fn from_digit_count(sheet: &mut Sheet, number: usize, side: Side) -> bool {
    let (at, field) = (sheet.fields[number].scope.start, sheet.fields[number].clone());
    let Some(sentence) = sheet.description(&field).first() else { return false };
    let [phrase] = sentence.find(Meaning::DigitCount) else { return false };
    let least = 10usize.pow(phrase.line as u32);
    let bound = Term::whole(if side == Side::Upper { 10 * least - 1 } else { least });
    // Only samples that have so many digits show which values are meant.
    let fits =
        field.column.lengths == Some((phrase.line + 1, phrase.line + 1)) && !field.is_word && !field.is_count;
    let is_added = fits && add_limit(sheet, number, field.measure(), (side, Sign::AtMost, &bound));
    if is_added {
        sheet.ledger.understand(at, phrase);
    }
    is_added
}

/// Adds the lower bound that a word such as "positive" gives.
fn from_adjective(sheet: &mut Sheet, number: usize) -> bool {
    let (statement, field) = (sheet.statement, sheet.fields[number].clone());
    let mut sentences: Vec<&Sentence> = sheet.description(&field).iter().collect();
    for (at, sentence) in statement.sentences[..statement.rules_length()].iter().enumerate() {
        let mut nouns = sentence.find(Meaning::AllThings).iter();
        let is_of_all_values = nouns.any(|all| sentence.is_in(all.end - 1, Meaning::Values))
            && !field.is_word
            && !sentence.says(Meaning::DescribesLine);
        if is_of_all_values || refers_back_to(sheet, at, &field) {
            sentences.push(sentence);
        }
    }
    for sentence in sentences {
        let Some(adjective) = adjective_for(sheet, sentence, &field) else { continue };
        let least = if adjective == Meaning::NonNegative && !field.is_word { 0 } else { 1 };
        if sheet.add(field.row, Condition::at_most(Operand::constant(least), field.measure())) {
            return true;
        }
    }
    false
}
