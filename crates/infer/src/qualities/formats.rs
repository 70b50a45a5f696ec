//! Finds the words that have a format: a time, a date, bounded numbers as in `a+b`, or a sum such as `1+2+3`.

use super::claims::{claims, kind_of_word, replace, text_of, whole_numbers};
use super::layouts::{Part, SEPARATORS, UNITS, Unit, date, format, layouts};
use crate::condition::Condition;
use crate::field::Field;
use crate::ledger::Mark;
use crate::phrases::{Meaning, Table};
use crate::quality::Quality;
use crate::sheet::Sheet;
use crate::statement::{Relation, Sign, Term};

pub fn add_formats(sheet: &mut Sheet) {
    let Some(table) = sheet.statement.table else { return };
    for (number, word) in sheet.fields.clone().iter().enumerate().filter(|(_, field)| field.is_word) {
        add_format(sheet, table, number, word);
    }
}

/// Adds the format from the nearest sentence that has one which the inputs meet.
fn add_format(sheet: &mut Sheet, table: &Table, number: usize, word: &Field) {
    let [own, rules, _] = sheet.sentences_near(number);
    for at in own.clone().chain(rules) {
        for parts in layouts(&sheet.statement.sentences[at], table) {
            if add_layout(sheet, number, parts) {
                return;
            }
        }
        if own.contains(&at) && add_joined_numbers(sheet, word, at) {
            return;
        }
    }
}

fn add_layout(sheet: &mut Sheet, number: usize, mut parts: Vec<Part>) -> bool {
    let (statement, word) = (sheet.statement, sheet.fields[number].clone());
    let mut used = read_bounds(sheet, &mut parts);
    let year = parts.iter().position(|part| part.unit == Some(Unit::Year));
    let is_guess = parts.iter().any(|part| match part.unit {
        Some(Unit::Hour) => !part.is_bounded() && !statement.says(Meaning::FullDay),
        Some(Unit::Year) => !part.is_bounded(),
        _ => false,
    });
    if let Some(year) = year {
        let seen =
            || word.column.examples.iter().filter_map(|date| date.split(SEPARATORS).nth(year)?.parse().ok());
        (parts[year].least, parts[year].most) =
            (parts[year].least.or(seen().min()), parts[year].most.or(seen().max()));
    }
    // A day that is only said to be from 1 to 31 need not exist.
    let has_free_day = parts.iter().any(|part| part.unit == Some(Unit::Day) && part.is_bounded());
    let date = date(&parts).filter(|_| !has_free_day || statement.says(Meaning::ValidTime));
    let is_valid = date.is_some() || (!is_guess && parts.iter().all(|part| part.unit != Some(Unit::Day)));
    let Some((old, quality)) = kind_of_word(sheet, &word).zip(date.or_else(|| format(&parts))) else {
        return false;
    };
    let condition = Condition::Is(word.name.clone(), quality);
    if !replace(sheet, word.row, &old, condition.clone()) {
        return false;
    }
    sheet.fields[number].is_listed = true;
    if is_guess {
        sheet.mark_as_guess(number, condition);
    }
    let mut meanings = vec![Meaning::InFormat, Meaning::FullDay];
    meanings.extend(is_valid.then_some(Meaning::ValidTime));
    meanings.extend(parts.iter().all(|part| part.width() > 1).then_some(Meaning::Padded));
    let is_of_layout = |text: &str| {
        let mut runs = text.split(SEPARATORS).map(str::trim);
        runs.all(|run| run.is_empty() || parts.iter().any(|part| part.is(run)))
    };
    for (at, sentence) in statement.rules() {
        let is_named = |&place: &usize| {
            sentence.term_at(place).is_none() && is_of_layout(&text_of(&sentence.pieces[place]))
        };
        let has_layout = parts.iter().all(|part| sentence.text.contains(&part.letters));
        if word.scope.contains(&at) || has_layout {
            used.extend((0..sentence.pieces.len()).filter(is_named).map(|place| (at, place)));
            for &meaning in &meanings {
                sheet.understand(at, meaning);
            }
        }
        let units = sentence.find(Meaning::TimeUnit).iter();
        let own = units.filter(|unit| parts.iter().any(|part| part.unit == UNITS.get(unit.line).copied()));
        used.extend(own.map(|unit| (at, unit.start)));
    }
    for (at, place) in used {
        sheet.ledger.mark(at, [place], Mark::Understood);
    }
    true
}

/// Gives the parts the bounds that the statement has for them, and returns the sentence and place of each piece
/// that says nothing else.
fn read_bounds(sheet: &Sheet, parts: &mut [Part]) -> Vec<(usize, usize)> {
    let (statement, mut used) = (sheet.statement, Vec::new());
    let chains = statement.relations.chunk_by(Relation::is_same_chain);
    for chain in chains.filter(|chain| statement.sentences[chain[0].sentence].is_rule()) {
        let mut are_all_bounds = true;
        for relation in chain {
            are_all_bounds &= take_bound(relation, parts).is_some();
        }
        if are_all_bounds {
            used.extend(chain[0].chain.clone().map(|place| (chain[0].sentence, place)));
        }
    }
    for (at, sentence) in statement.rules() {
        for phrase in sentence.find(Meaning::PartRange) {
            let unit =
                sentence.phrase_at(phrase.start, Meaning::TimeUnit).and_then(|unit| UNITS.get(unit.line));
            let texts: Vec<String> =
                phrase.places.iter().map(|&place| text_of(&sentence.pieces[place])).collect();
            let is_meant = |part: &&mut Part| {
                texts.iter().any(|text| part.is(text)) || (unit.is_some() && part.unit.as_ref() == unit)
            };
            if let (Some(part), &[least, most]) =
                (parts.iter_mut().find(is_meant), &whole_numbers(sentence, phrase)[..])
            {
                let is_strict = texts.iter().any(|text| text == "<");
                (part.least, part.most) = (Some(least), Some(most - i64::from(is_strict)));
                used.extend(phrase.places.iter().map(|&place| (at, place)));
            }
        }
    }
    used
}

fn take_bound(relation: &Relation, parts: &mut [Part]) -> Option<()> {
    let part_named =
        |term: &Term| parts.iter().position(|part| term.name().is_some_and(|name| part.is(&name.base)));
    let whole = |term: &Term| term.value.filter(|value| value.abs() < 1e15).map(|value| value as i64);
    let step = match relation.sign {
        Sign::Less => 1,
        Sign::AtMost => 0,
        Sign::Equal | Sign::Differs => return None,
    };
    match (part_named(&relation.left), part_named(&relation.right)) {
        (Some(part), None) => parts[part].most = Some(whole(&relation.right)? - step),
        (None, Some(part)) => parts[part].least = Some(whole(&relation.left)? + step),
        _ => return None,
    }
    Some(())
}

/// Reads "a sum of the numbers 1, 2 and 3", or "numbers from 0 to 99 that are separated by commas".
fn add_joined_numbers(sheet: &mut Sheet, word: &Field, at: usize) -> bool {
    let sentence = &sheet.statement.sentences[at];
    let Some(&phrase) = claims(sentence, Meaning::JoinedNumbers).first() else { return false };
    let (numbers, Some(old)) = (whole_numbers(sentence, phrase), kind_of_word(sheet, word)) else {
        return false;
    };
    let is_range = phrase.places.iter().any(|&place| sentence.is_in(place, Meaning::Range));
    let (Some(least), Some(most)) = (numbers.first(), numbers.last()) else { return false };
    if !is_range && !numbers.iter().copied().eq(*least..=*most) {
        return false;
    }
    let separator = if phrase.line == 0 { '+' } else { ',' };
    let format = Quality::Format(format!("{{{least}..{most}}}{separator}..."));
    if !replace(sheet, word.row, &old, Condition::Is(word.name.clone(), format)) {
        return false;
    }
    sheet.ledger.understand(at, phrase);
    for at in word.scope.clone() {
        let pieces = &sheet.statement.sentences[at].pieces;
        let separators = (0..pieces.len()).filter(|&place| text_of(&pieces[place]) == separator.to_string());
        sheet.ledger.mark(at, separators, Mark::Understood);
    }
    true
}
