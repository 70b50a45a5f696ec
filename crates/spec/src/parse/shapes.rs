//! Reads the quoted arguments of `balanced`, `format` and `date`.

use super::tokens::alphabet;
use crate::error::Mistake;
use crate::shape::{Brackets, Calendar, Format, Piece, digits};

/// A number with more digits may not fit in 64 bits.
const MOST_DIGITS: usize = 18;

/// Reads `()[]`, which starts at the byte `at` of the description.
pub fn brackets(text: &str, at: usize) -> Result<Brackets, Mistake> {
    let (kinds, rest) = text.as_bytes().as_chunks::<2>();
    let has_copy = text.char_indices().any(|(place, character)| text[..place].contains(character));
    if kinds.is_empty() || !rest.is_empty() || has_copy || text.contains(' ') {
        let fix = "give the opening and the closing character of each kind, as in \"()[]\"";
        return Err(Mistake::new(at, "these are not pairs of different characters", fix));
    }
    Ok(Brackets { kinds: kinds.to_vec() })
}

/// Reads `{00..23}:{00..59}` or `{1..9}[+*]...`.
pub fn format(text: &str, at: usize) -> Result<Format, Mistake> {
    let item = text.strip_suffix("...").filter(|item| !item.ends_with('\\'));
    let (repeats, item) = (item.is_some(), item.unwrap_or(text));
    let (mut pieces, mut place) = (Vec::new(), 0);
    while place < item.len() {
        let (piece, length) = piece(&item[place..], at + place)?;
        pieces.push(piece);
        place += length;
    }
    if pieces.is_empty() {
        return Err(Mistake::new(at, "this format is empty", "write it like \"{00..23}:{00..59}\""));
    }
    if repeats && !matches!(pieces[..], [_, .., Piece::OneOf(_)]) {
        let cause = "`...` needs an item, and then a character that separates the items";
        return Err(Mistake::new(at + item.len(), cause, "write it like \"{1..9}+...\""));
    }
    unambiguous(Format { pieces, repeats, calendar: None }, at)
}

/// Returns the piece with which `rest` starts, and how many bytes describe it.
fn piece(rest: &str, at: usize) -> Result<(Piece, usize), Mistake> {
    match rest.as_bytes() {
        [b'{', ..] => number(rest).ok_or_else(|| {
            let cause = format!("expected a range of numbers with no sign and at most {MOST_DIGITS} digits");
            Mistake::new(at, cause, "write `{1..12}`, or `{01..12}` for leading zeros, or `\\{` for a brace")
        }),
        [b'[', ..] => {
            let (set, length) = alphabet(rest, at)?;
            Ok((Piece::OneOf(set.members().into_bytes()), length))
        }
        [b'\\', character, ..] => Ok((Piece::OneOf(vec![*character]), 2)),
        bytes => Ok((Piece::OneOf(bytes[..1].to_vec()), 1)),
    }
}

fn number(rest: &str) -> Option<(Piece, usize)> {
    let (range, _) = rest[1..].split_once('}')?;
    let (first, last) = range.split_once("..")?;
    let is_numeral = |end: &str| end.len() <= MOST_DIGITS && end.bytes().all(|byte| byte.is_ascii_digit());
    let (low, high): (i64, i64) = (first.parse().ok()?, last.parse().ok()?);
    let is_padded = first.len() > digits(low);
    if !is_numeral(first) || !is_numeral(last) || low > high || (is_padded && first.len() != last.len()) {
        return None;
    }
    let has_one_width = is_padded || digits(low) == digits(high);
    Some((Piece::Number { low, high, width: has_one_width.then_some(first.len()) }, range.len() + 2))
}

/// Reads `dd.mm.yyyy`. A single `d` or `m` has no leading zero.
pub fn date(text: &str, at: usize, [first_year, last_year]: [i64; 2]) -> Result<Format, Mistake> {
    let mistake = || {
        let fix = "write it like \"dd.mm.yyyy\" or \"m/d/yyyy\"";
        Mistake::new(at, "a date needs one day, one month and one year", fix)
    };
    let (mut pieces, mut places) = (Vec::new(), [None; 3]);
    for run in text.as_bytes().chunk_by(|one, next| one == next && one.is_ascii_alphabetic()) {
        let width = (run.len() > 1).then_some(run.len());
        let (field, low, high) = match &run.to_ascii_lowercase()[..] {
            b"d" | b"dd" => (0, 1, 31),
            b"m" | b"mm" => (1, 1, 12),
            b"yyyy" => (2, first_year, last_year),
            [character] if !character.is_ascii_alphabetic() => {
                pieces.push(Piece::OneOf(run.to_vec()));
                continue;
            }
            _ => return Err(mistake()),
        };
        if places[field].replace(pieces.len()).is_some() {
            return Err(mistake());
        }
        pieces.push(Piece::Number { low, high, width });
    }
    let [Some(day), Some(month), Some(year)] = places else { return Err(mistake()) };
    unambiguous(Format { pieces, repeats: false, calendar: Some(Calendar { day, month, year }) }, at)
}

/// A number without a width takes all the digits that there are, so no digit may follow it.
fn unambiguous(format: Format, at: usize) -> Result<Format, Mistake> {
    for neighbours in format.pieces.windows(2) {
        let may_be_digit = match &neighbours[1] {
            Piece::OneOf(choices) => choices.iter().any(u8::is_ascii_digit),
            Piece::Number { .. } => true,
        };
        if may_be_digit && matches!(neighbours[0], Piece::Number { width: None, .. }) {
            let fix = "put another character after the number, or give it a fixed width, as in `{01..12}`";
            return Err(Mistake::new(
                at,
                "a digit may come right after a number here, so it is not clear where the number ends",
                fix,
            ));
        }
    }
    Ok(format)
}
