//! Users' text: decoded, made safe and brief for a terminal, and matched against known names.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The Jaro similarity from which a name is worth suggesting; clap uses the same.
const SIMILAR: f64 = 0.7;

/// The detector is slow, so it sees only this much after the first byte that is not ASCII.
const DETECTED_BYTES: usize = 64 << 10;

/// The one way from bytes to text.
#[derive(Clone, Copy)]
pub struct Decoder {
    encoding: &'static Encoding,
    /// The bytes are not UTF-8 and have no byte order mark, so the encoding may be the wrong one.
    pub is_guess: bool,
}

impl Decoder {
    pub fn for_text(bytes: &[u8]) -> Decoder {
        if is_unicode(bytes) {
            // `decode` follows the mark.
            return Decoder { encoding: UTF_8, is_guess: false };
        }
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        Decoder { encoding: detector.guess(None, Utf8Detection::Allow), is_guess: true }
    }

    /// One name is too short to show its encoding, so all the names from one place are looked at together.
    pub fn for_names<'a>(names: impl IntoIterator<Item = &'a [u8]>) -> Decoder {
        let mut lines = Vec::new();
        for name in names.into_iter().filter(|name| !name.is_ascii()) {
            lines.extend(name);
            lines.push(b'\n');
        }
        Decoder::for_text(&lines)
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.encoding.decode(bytes).0
    }

    /// Decodes a name from a place where some names may be in UTF-8 and others not, such as a disk.
    pub fn decode_unless_utf8(self, name: &[u8]) -> Cow<'_, str> {
        str::from_utf8(name).map_or_else(|_| self.decode(name), Cow::Borrowed)
    }
}

/// The text of a file in any encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Decoder::for_text(bytes).decode(bytes)
}

/// Whether the bytes are UTF-8, or have a byte order mark.
pub fn is_unicode(bytes: &[u8]) -> bool {
    has_byte_order_mark(bytes) || str::from_utf8(bytes).is_ok()
}

pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some()
}

/// The known name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro(&name.to_lowercase(), &word), name));
    let similar = scored.filter(|&(similarity, _)| similarity > SIMILAR);
    similar.min_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, name)| name)
}

/// The end of a message about an unknown `word`, if a known name is close to it.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(word, known).map(|name| format!("; did you mean `{name}`?"))
}

/// Spells out whatever could steer a terminal or reorder a line. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            '\r' => safe.push_str("\\r"),
            '\0'..='\x1f' | '\x7f' => safe += &format!("\\x{:02x}", u32::from(character)),
            '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => {
                safe.extend(character.escape_unicode());
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// `printable`, on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// `printable` for a test's bytes, where all must be seen: it also spells out what is not UTF-8, and the characters
/// that look like a space or like nothing.
pub fn printable_bytes(bytes: &[u8]) -> String {
    let mut seen = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in printable(chunk.valid()).chars() {
            if !character.is_ascii() && (character.is_whitespace() || character.width() == Some(0)) {
                seen.extend(character.escape_unicode());
            } else {
                seen.push(character);
            }
        }
        seen += &chunk.invalid().escape_ascii().to_string();
    }
    seen
}

/// A token in backticks, cut if it is long.
pub fn quote_bytes(bytes: &[u8]) -> String {
    format!("`{}`", cut(&one_line(&printable_bytes(&bytes[..bytes.len().min(256)])), 48))
}

/// At most `width` columns, with `...` at a cut.
pub fn cut(text: &str, width: usize) -> Cow<'_, str> {
    if text.width() <= width {
        return text.into();
    }
    let mut used = "...".len();
    let fits = |character: &char| {
        used += character.width().unwrap_or(1);
        used <= width
    };
    (text.chars().take_while(fits).collect::<String>() + "...").into()
}

/// Breaks each line between words, to fit `width` where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let lines = text.lines().flat_map(|line| textwrap::wrap(line, wrapping(width)));
    lines.map(Cow::into_owned).collect()
}

/// How olymp wraps: only at spaces, so that flags and paths stay whole.
pub fn wrapping<'a>(width: usize) -> textwrap::Options<'a> {
    textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// Left-aligned columns, two spaces apart.
pub fn columns(rows: &[Vec<String>]) -> String {
    aligned_columns(rows, |_| false)
}

/// Columns two spaces apart, some aligned to the right. Styles take no room.
pub fn aligned_columns(rows: &[Vec<String>], is_right: impl Fn(usize) -> bool) -> String {
    let shown = |cell: &String| textwrap::core::display_width(cell);
    let widths: Vec<usize> =
        (0..).map_while(|column| rows.iter().filter_map(|row| row.get(column)).map(shown).max()).collect();
    let pad = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - shown(cell));
        if is_right(column) { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

/// Such as `1 test` or `2 tests`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The end of a list from which `count` things are left out; nothing if none is.
pub fn and_more(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" and {count} more") }
}

/// The word as a POSIX shell needs it.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    // Only a NUL cannot be quoted, and no argument or path has one.
    shlex::try_quote(word).unwrap_or(word.into())
}

/// A sort key that puts `test2` before `test10`.
pub fn natural_order(name: &str) -> impl Ord + use<> {
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let key = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return (run.to_ascii_lowercase(), 0, Vec::new());
        }
        // Numbers stand among words where the digit 0 does. Of two numbers, the one with fewer digits is smaller.
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        (b"0".into(), digits.len(), digits)
    };
    (runs.map(key).collect::<Vec<_>>(), name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cyrillic_can_be_cut_anywhere() {
        let text = "Привет, мир! ".repeat(30);
        for length in 0..text.len() {
            assert!(quote_bytes(&text.as_bytes()[..length]).width() <= 50);
            assert!(cut(&text, length + 3).width() <= length + 3);
        }
    }

    #[test]
    fn nothing_that_steers_a_terminal_gets_through() {
        assert_eq!(
            printable_bytes(b"\x1b[2J\r\xff\xc2\x9b\xe2\x80\xae\n"),
            "\\x1b[2J\\r\\xff\\u{9b}\\u{202e}\n"
        );
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for bytes in ["да".as_bytes(), "\u{feff}да".as_bytes(), b"\xff\xfe4\x040\x04"] {
            assert_eq!(decode(bytes), "да");
        }
        for (text, encoding) in [
            ("Иванов Пётр", encoding_rs::WINDOWS_1251),
            ("Иванов Пётр", encoding_rs::IBM866),
            ("José García", encoding_rs::WINDOWS_1252),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(closest("Cinmea", ["choice", "cinema"]), Some("cinema"));
        assert_eq!(closest("zzz", ["choice", "cinema"]), None);
    }

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["t10", "t2", "T3", "10", "9", "t02b"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["9", "10", "t2", "t02b", "T3", "t10"]);
    }
}
