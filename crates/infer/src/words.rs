//! Tells words from numbers, and finds the alphabets of words.

use crate::column::{MOST_EXAMPLES, characters};
use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::stated::is_named;
use crate::statement::Sentence;

const LOWER: u128 = ((1 << 26) - 1) << b'a';
const UPPER: u128 = ((1 << 26) - 1) << b'A';
const DIGITS: u128 = ((1 << 10) - 1) << b'0';
const VISIBLE: u128 = ((1 << 94) - 1) << b'!';
const SPACE: u128 = 1 << b' ';

/// Writes the conditions that set each field's kind, without which no input can be checked.
pub fn add_kinds(sheet: &mut Sheet) {
    for number in 0..sheet.fields.len() {
        sheet.fields[number].is_word |= is_word_of_digits(sheet, &sheet.fields[number]);
        let field = sheet.fields[number].clone();
        let text = if field.is_word {
            keywords(sheet, number).unwrap_or_else(|| alphabet(sheet, number))
        } else if field.column.decimals > 0 {
            let stated = stated_decimals(sheet).filter(|&digits| digits >= field.column.decimals);
            if stated.is_none() {
                sheet.rows[field.row].guesses.push(format!("the digits after the point in {}", field.name));
            }
            format!("decimal({}, {})", field.name, stated.unwrap_or(field.column.decimals))
        } else {
            continue;
        };
        sheet.rows[field.row].conditions.push(Condition::Other(text));
    }
}

fn stated_decimals(sheet: &Sheet) -> Option<usize> {
    sheet.statement.sentences[..sheet.statement.rules_length()].iter().find_map(|sentence| {
        let found = pattern!(r"(\S+) (?:digits after|decimal (?:digits|places)|characters after)")
            .captures(&sentence.outline)?;
        let named = ["one", "two", "three", "four", "five", "six"].iter().position(|word| *word == &found[1]);
        let digits = named
            .map(|place| place + 1)
            .or_else(|| Some(sentence.terms_in(&found[1]).next()?.value? as usize));
        digits.filter(|&digits| digits <= 9)
    })
}

/// Whether the statement shows a field to be a word, though the inputs show only numbers.
fn is_word_of_digits(sheet: &Sheet, field: &Field) -> bool {
    if field.is_count || field.column.decimals > 0 {
        return false;
    }
    let mention = field.mention.clone().unwrap_or_default();
    if let Some(most) = mention.most {
        return most > 9.23e18;
    }
    let is_alone = sheet.rows[field.row].names.len() == 1 && field.length.is_none();
    let says = |pattern: &regex_lite::Regex| {
        field.scope.clone().any(|at| pattern.is_match(&sheet.statement.sentences[at].outline))
    };
    let is_long = field.column.lengths.is_some_and(|lengths| lengths.1 > 1);
    let is_spelled = is_alone && is_long && mention.run.is_some() && field.repeats.is_empty();
    let calls_it_word = |sentence: &Sentence| {
        let called = pattern!(r"string @\d+|@\d+ (?:is an? (?:[a-z-]+ )?string|consists of)|length of @\d+");
        let mut terms =
            called.find_iter(&sentence.outline).flat_map(|found| sentence.terms_in(found.as_str()));
        terms.any(|term| term.name().is_some_and(|name| is_named(field, name)))
    };
    mention.is_called_word
        || field.length.is_none()
            && mention.least.is_none()
            && sheet.statement.sentences.iter().any(calls_it_word)
        || is_spelled
        || is_alone && mention.least.is_none() && says(pattern!(r"string|characters|digits|symbols|binary"))
}

/// `op in {"add", "del"}`, if the input section quotes every value.
fn keywords(sheet: &Sheet, number: usize) -> Option<String> {
    let field = &sheet.fields[number];
    let examples = &field.column.examples;
    if field.is_text || examples.len() >= MOST_EXAMPLES || field.column.lengths?.1 < 2 {
        return None;
    }
    let sentences = &sheet.statement.sentences[field.scope.clone()];
    let mut quoted: Vec<&str> = sentences.iter().flat_map(Sentence::quotations).collect();
    quoted.retain(|word| word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"'));
    quoted.sort();
    quoted.dedup();
    let is_listed =
        (2..=30).contains(&quoted.len()) && examples.iter().all(|word| quoted.contains(&word.as_str()));
    is_listed.then(|| format!("{} in {{\"{}\"}}", field.name, quoted.join("\", \"")))
}

fn alphabet(sheet: &mut Sheet, number: usize) -> String {
    let (field, sentences) = (sheet.fields[number].clone(), &sheet.statement.sentences);
    let seen = field.column.characters;
    let space = if field.is_text { SPACE } else { 0 };
    let is_number = field.mention.as_ref().is_some_and(|mention| mention.most.is_some());
    let written = |set: u128| format!("{} in [{}]", field.name, members(set & VISIBLE | space));
    if is_number && seen & !DIGITS == 0 {
        return written(DIGITS);
    }
    for circle in sheet.circles(number) {
        let union = |find: fn(&Sentence) -> u128| {
            sentences[circle.clone()].iter().fold(0, |set, one| set | find(one))
        };
        let (quoted, classes) = (union(quoted_characters), union(named_classes));
        // Classes of which the inputs show nothing may belong to another word.
        let has_others = sheet.fields.iter().any(|other| {
            other.is_word && other.row != field.row && other.column.characters & classes & !spanned(seen) != 0
        });
        let classes = if has_others { classes & spanned(seen) } else { classes };
        let is_listed = quoted.count_ones() > 1
            && !(classes & LOWER == LOWER
                && seen & LOWER != 0
                && circle == field.scope
                && quoted.count_ones() < 3);
        let sets = [
            if is_listed { quoted } else { 0 },
            if circle == field.scope { 0 } else { classes },
            quoted | classes,
        ];
        if let Some(set) = sets.into_iter().find(|set| set & VISIBLE != 0 && seen & !set == 0) {
            for at in circle
                .filter(|&at| (quoted_characters(&sentences[at]) | named_classes(&sentences[at])) & set != 0)
            {
                sheet.used[at] |=
                    !pattern!("at least|exactly one|at most one").is_match(&sentences[at].outline);
            }
            return written(set);
        }
    }
    let named = sentences[field.scope.clone()]
        .iter()
        .fold(0, |set, one| set | named_classes(one) | quoted_characters(one));
    let is_varied = |class: &u128| (seen & class).count_ones() > if *class == DIGITS { 2 } else { 4 };
    let set =
        [LOWER, UPPER, DIGITS].into_iter().filter(is_varied).fold(seen | named, |set, class| set | class);
    let text = written(if set & VISIBLE == 0 { LOWER } else { set });
    sheet.rows[field.row].guesses.push(text.clone());
    text
}

/// The classes that these characters are from.
fn spanned(seen: u128) -> u128 {
    [LOWER, UPPER, DIGITS].into_iter().filter(|class| seen & class != 0).fold(seen, |set, class| set | class)
}

fn quoted_characters(sentence: &Sentence) -> u128 {
    let mut set =
        sentence.quotations().filter(|text| text.len() == 1).fold(0, |set, text| set | characters(text));
    for found in pattern!(r#"["'](\w)["'] *(?:-|to|\.\.\.?) *["'](\w)["']"#).captures_iter(&sentence.text) {
        set |= (found[1].as_bytes()[0]..=found[2].as_bytes()[0]).fold(0, |set, byte| set | 1 << byte);
    }
    let listed =
        pattern!(r"(?:characters?|letters?|digits?|symbols?|either|only) (\w(?:(?:, |,? and |,? or )\w\b)+)");
    for found in listed.captures_iter(&sentence.text) {
        set |= found[1]
            .split([' ', ','])
            .filter(|word| word.len() == 1)
            .fold(0, |set, word| set | characters(word));
    }
    if pattern!(r"binary|zero(?:e?s)? (?:and|or) ones?").is_match(&sentence.outline) {
        set |= characters("01");
    }
    set
}

fn named_classes(sentence: &Sentence) -> u128 {
    let says = |pattern: &regex_lite::Regex| pattern.is_match(&sentence.outline);
    let has_letters = says(pattern!(r"letter|latin|english|alphabet|case char"));
    let lower = has_letters && says(pattern!(r"\blower|\bsmall"));
    let upper = has_letters && says(pattern!(r"\bupper|capital|\bbig\b|\blarge\b"));
    let any_case = says(pattern!(r"(?:latin|english) (?:letters|alphabet)")) && !lower && !upper;
    let classes = [
        (lower || any_case, LOWER),
        (upper || any_case, UPPER),
        (says(pattern!(r"\bdigits?\b")), DIGITS),
        (says(pattern!(r"\bascii\b.*(?:codes?|from|between)|codes? .*ascii")), VISIBLE),
        (says(pattern!(r"\b(?:dots?|periods?|full stops?)\b")), characters(".")),
        (says(pattern!(r"\bcommas?\b")), characters(",")),
        (says(pattern!(r"underscore")), characters("_")),
        (says(pattern!(r"question mark")), characters("?")),
        (says(pattern!(r"asterisk")), characters("*")),
        (says(pattern!(r"bracket sequence|parenthes")), characters("()")),
    ];
    classes.iter().filter(|class| class.0).fold(0, |set, class| set | class.1)
}

fn members(set: u128) -> String {
    let (mut text, mut byte) = (String::new(), b' ');
    let escaped = |byte: u8| format!("{}{}", if b"-]\\,".contains(&byte) { "\\" } else { "" }, byte as char);
    while byte <= b'~' {
        let run = (byte..=b'~')
            .take_while(|&next| {
                set >> next & 1 == 1
                    && (byte <= b'!' || next.is_ascii_alphanumeric() == byte.is_ascii_alphanumeric())
            })
            .count() as u8;
        if run > 3 {
            text += &format!("{}-{}", escaped(byte), escaped(byte + run - 1));
        } else {
            text.extend((byte..byte + run).map(escaped));
        }
        byte += run.max(1);
    }
    text
}
