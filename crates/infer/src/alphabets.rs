//! Finds the characters that a word may have.

use crate::column::characters;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::statement::Sentence;

const LOWER: u128 = ((1 << 26) - 1) << b'a';
const UPPER: u128 = ((1 << 26) - 1) << b'A';
const DIGITS: u128 = ((1 << 10) - 1) << b'0';
const VISIBLE: u128 = ((1 << 94) - 1) << b'!';
const SPACE: u128 = 1 << b' ';

fn written(field: &Field, set: u128) -> String {
    format!("{} in [{}]", field.name, members(set & VISIBLE | if field.is_text { SPACE } else { 0 }))
}

/// From the nearest sentences that account for all the characters of the inputs.
pub fn stated_alphabet(sheet: &mut Sheet, number: usize) -> Option<String> {
    let (field, sentences) = (sheet.fields[number].clone(), &sheet.statement.sentences);
    let seen = field.column.characters;
    let is_number = field.mention.as_ref().is_some_and(|mention| mention.most.is_some());
    if is_number && seen & !DIGITS == 0 {
        return Some(written(&field, DIGITS));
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
            return Some(written(&field, set));
        }
    }
    None
}

pub fn guessed_alphabet(sheet: &Sheet, field: &Field) -> String {
    let seen = field.column.characters;
    let named = sheet.statement.sentences[field.scope.clone()]
        .iter()
        .fold(0, |set, one| set | named_classes(one) | quoted_characters(one));
    let is_varied = |class: &u128| (seen & class).count_ones() > if *class == DIGITS { 2 } else { 4 };
    let set =
        [LOWER, UPPER, DIGITS].into_iter().filter(is_varied).fold(seen | named, |set, class| set | class);
    written(field, if set & VISIBLE == 0 { LOWER } else { set })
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
    // "The characters "ACGT"", and "digits (1-9)".
    for found in pattern!(r#"(?:characters|letters|symbols) "([^" ]{2,})""#).captures_iter(&sentence.text) {
        set |= characters(&found[1]);
    }
    for found in pattern!(r"\b(?:\d-\d|a-[b-z]|A-[B-Z])\b").find_iter(&sentence.text) {
        let ends = found.as_str().as_bytes();
        set |= (ends[0]..=ends[2]).fold(0, |set, byte| set | 1 << byte);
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
