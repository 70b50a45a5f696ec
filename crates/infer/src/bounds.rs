//! Finds the bounds that the comparisons left open: in the prose, in the legend, or by guessing.

use crate::page::{Condition, written};
use crate::pattern::pattern;
use crate::prose::{Limit, is_about_length, is_about_total, limits};
use crate::sheet::{Field, Sheet};
use crate::stated::spelled;
use crate::statement::{Part, Section, Term};
use olymp_spec::Spec;

pub fn close_bounds(sheet: &mut Sheet) {
    let sides = || (0..sheet.fields.len()).flat_map(|field| [(field, false), (field, true)]);
    let sides: Vec<_> = sides().collect();
    // All that is stated comes first, since a bound on one name may close another's.
    for &(field, is_upper) in &sides {
        if is_open(sheet, field, is_upper) {
            let _ = from_prose(sheet, field, is_upper)
                || from_legend(sheet, field, is_upper)
                || from_adjective(sheet, field, is_upper);
        }
    }
    for &(field, is_upper) in &sides {
        if !is_upper && is_open(sheet, field, true) && !from_chain(sheet, field) {
            guess_permutation(sheet, field);
        }
        if is_open(sheet, field, is_upper) {
            guess(sheet, field, is_upper);
        }
    }
}

/// What a bound on the field bounds.
fn subject(sheet: &Sheet, field: usize) -> String {
    let field = &sheet.fields[field];
    if field.is_word { format!("|{}|", field.name) } else { field.name.clone() }
}

fn is_open(sheet: &Sheet, number: usize, is_upper: bool) -> bool {
    let (field, subject) = (&sheet.fields[number], subject(sheet, number));
    let size = format!("abs({subject})");
    let is_written = sheet.rows[field.row].conditions.iter().any(|condition| match condition {
        Condition::Compare(left, "=", right) => *left == subject || *right == subject,
        Condition::Compare(left, "<" | "<=", right) => {
            *left == size || *(if is_upper { left } else { right }) == subject
        }
        Condition::Compare(..) => false,
        Condition::Other(text) => text.starts_with(&format!("{} in {{", field.name)),
    });
    let is_permutation = |condition: &Condition| matches!(condition, Condition::Other(text) if text.starts_with("permutation"));
    if field.length.is_some() && sheet.rows[field.row].conditions.iter().any(is_permutation) {
        return false;
    }
    if field.is_word {
        return !is_written;
    }
    let range = Spec::parse(&written(&sheet.rows)).ok().and_then(|spec| spec.range(&field.name));
    match range {
        _ if field.column.decimals > 0 => !is_written,
        Some(range) if is_upper => {
            *range.end() > i64::MAX / 2 && !(is_written && *range.end() < i64::MAX - 9)
        }
        Some(range) => *range.start() < -i64::MAX / 2 && !(is_written && *range.start() > 9 - i64::MAX),
        None => !is_written,
    }
}

fn add_limit(sheet: &mut Sheet, field: usize, limit: &Limit, subject: String) -> bool {
    let Field { row, is_word, .. } = sheet.fields[field];
    // Such a bound is on the number that the word spells.
    if is_word && limit.term.value.is_some_and(|length| !(0.0..=1e7).contains(&length)) {
        return false;
    }
    let Some(bound) = spelled(sheet, row, limit.term).filter(|bound| *bound != subject) else { return false };
    let (left, right) = if limit.is_upper { (subject, bound) } else { (bound, subject) };
    sheet.add(row, Condition::Compare(left, limit.sign(), right))
}

fn from_prose(sheet: &mut Sheet, field: usize, is_upper: bool) -> bool {
    let (statement, [own, rules, legend]) = (sheet.statement, sheet.circles(field));
    let is_word = sheet.fields[field].is_word;
    for at in own.clone().chain(rules).chain(legend) {
        let sentence = &statement.sentences[at];
        let names_it = sentence.terms().filter_map(Term::name).any(|name| sheet.fields[field].is_named(name));
        let is_general = pattern!(r"\b(all|each|every|both)\b").is_match(&sentence.outline) || is_word;
        let is_relevant = match sentence.section {
            Section::Legend => false,
            _ => own.contains(&at) || names_it || is_general,
        };
        let is_of_size = pattern!("absolute|magnitude").is_match(&sentence.outline) && !is_word;
        let is_sum = is_about_total(sentence) && !is_upper;
        if !is_relevant || is_sum || is_word && !own.contains(&at) && !is_about_length(sentence) {
            continue;
        }
        for limit in limits(sentence).iter().filter(|limit| limit.is_upper == is_upper || is_of_size) {
            let is_signed = is_of_size && limit.is_upper;
            if is_signed && !is_upper && from_adjective(sheet, field, false) {
                return true;
            }
            let subject = subject(sheet, field);
            if add_limit(sheet, field, limit, if is_signed { format!("abs({subject})") } else { subject }) {
                sheet.used[at] = true;
                return true;
            }
        }
    }
    false
}

/// A constant bound in the legend, or one on a name without a field in the field's own sentences.
fn from_legend(sheet: &mut Sheet, field: usize, is_upper: bool) -> bool {
    let statement = sheet.statement;
    statement.relations.iter().filter(|relation| relation.sign.starts_with('<')).any(|relation| {
        let (this, term) =
            if is_upper { (&relation.left, &relation.right) } else { (&relation.right, &relation.left) };
        let own = &sheet.fields[field];
        let name = match (&this.parts[..], own.is_word) {
            ([Part::Name(name)], false) | ([Part::Size(name)], true) => name,
            ([Part::Name(name)], true) if own.mention.is_none() => name,
            _ => return false,
        };
        let is_spare = own.mention.is_none()
            && !matches!(&name.key()[..], "i" | "j")
            && (own.scope.contains(&relation.sentence)
                || statement.sentences[relation.sentence].section == Section::Constraints)
            && !sheet.fields.iter().any(|field| field.is_named(name));
        let limit = Limit { is_upper, is_strict: relation.sign == "<", term };
        (is_spare || own.is_named(name) && term.value.is_some())
            && add_limit(sheet, field, &limit, subject(sheet, field))
    })
}

fn from_adjective(sheet: &mut Sheet, field: usize, is_upper: bool) -> bool {
    let (statement, row, subject) = (sheet.statement, sheet.fields[field].row, subject(sheet, field));
    let adjective = pattern!(r"\b(?:(non-? ?negative)|positive|natural|non-? ?empty)\b");
    !is_upper
        && sheet.fields[field]
            .scope
            .clone()
            .filter_map(|at| adjective.captures(&statement.sentences[at].outline))
            .any(|found| {
                let least = if found.get(1).is_some() && !subject.starts_with('|') { "0" } else { "1" };
                sheet.add(row, Condition::Compare(least.into(), "<=", subject.clone()))
            })
}

/// `n <= 2 * k <= 100` bounds `n`, though the ranges of a spec do not show it.
fn from_chain(sheet: &mut Sheet, field: usize) -> bool {
    let (row, subject) = (sheet.fields[field].row, subject(sheet, field));
    let above = |term: &str| {
        sheet.rows[row].conditions.iter().find_map(|condition| match condition {
            Condition::Compare(left, "<" | "<=", right) if left == term => Some(right.clone()),
            _ => None,
        })
    };
    let bound = above(&subject).and_then(|term| above(&term)).filter(|bound| bound.parse::<f64>().is_ok());
    bound.is_some_and(|bound| sheet.add(row, Condition::Compare(subject, "<=", bound)))
}

/// An unbounded list that is a permutation in every input is most likely always one.
fn guess_permutation(sheet: &mut Sheet, field: usize) {
    let field = sheet.fields[field].clone();
    let text = format!("permutation({})", field.name);
    let holds =
        field.length.is_some() && field.column.examples.len() > 2 && sheet.add_text(field.row, text.clone());
    if holds {
        sheet.rows[field.row].guesses.push(text);
    }
}

fn guess(sheet: &mut Sheet, number: usize, is_upper: bool) {
    let (field, subject) = (sheet.fields[number].clone(), subject(sheet, number));
    let (least, most) = match field.column.lengths {
        _ if field.is_text => (1.0, field.column.widest as f64),
        Some((_, longest)) if field.is_word => (1.0, longest as f64),
        _ => field.column.range.unwrap_or((1.0, 1.0)),
    };
    let size = most.max(-least);
    let zeros = (1..=18).find(|&zeros| size <= 10f64.powi(zeros));
    let round =
        |zeros: i32| if zeros < 4 { 10i64.pow(zeros as u32).to_string() } else { format!("1e{zeros}") };
    // Floating point rounds, so a value just above a power of ten needs the next one.
    for bound in
        zeros.into_iter().flat_map(|zeros| [round(zeros), round(zeros + 1)]).chain([i64::MAX.to_string()])
    {
        let holds = match least {
            0.0 if is_upper && most == 1.0 && field.length.is_some() => {
                sheet.guess(field.row, &subject, "<=", "1")
            }
            _ if is_upper => sheet.guess(field.row, &subject, "<=", &bound),
            _ if field.is_word && !field.is_text => {
                sheet.add(field.row, Condition::Compare("1".into(), "<=", subject.clone()))
            }
            1.0.. => sheet.guess(field.row, "1", "<=", &subject),
            0.0.. => sheet.guess(field.row, "0", "<=", &subject),
            // Among larger values, -1 is a marker.
            -1.0 if most > 1.0 && field.length.is_some() => sheet.guess(field.row, "-1", "<=", &subject),
            _ => sheet.guess(field.row, &format!("-{bound}"), "<=", &subject),
        };
        if holds {
            return;
        }
    }
}
