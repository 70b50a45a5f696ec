//! Reads the names of a zip that does not state their encoding. Explorer writes them in the DOS code page of its
//! machine, and the detector of encodings knows no such page for Latin letters.

use oem_cp::code_table::{DECODING_TABLE_CP850, DECODING_TABLE_CP852, DECODING_TABLE_CP866};
use oem_cp::decode_string_complete_table;
use olymp_base::text::Decoder;

/// The Latin letters with accents end here, and other alphabets come after them.
const LAST_LATIN: char = '\u{24f}';

#[derive(Clone, Copy)]
pub enum Reading {
    Detected(Decoder),
    /// The table has the characters for the bytes from 128 on.
    Dos(&'static [char; 128]),
}

impl Reading {
    /// Chooses the reading in which the names look most like words. Of equal ones, the first is chosen.
    pub fn for_names(names: &[&[u8]]) -> Reading {
        let detected = Reading::Detected(Decoder::for_names(names.iter().copied()));
        if !detected.is_guess() {
            return detected;
        }
        // CP850 has the accents of CP437 in the same places. A few Russian letters are too few for the detector.
        let readings = [
            Reading::Dos(&DECODING_TABLE_CP850),
            Reading::Dos(&DECODING_TABLE_CP852),
            detected,
            Reading::Dos(&DECODING_TABLE_CP866),
        ];
        let oddities = |reading: &Reading| -> usize {
            names.iter().map(|name| count_oddities(&reading.decode(name))).sum()
        };
        readings.into_iter().min_by_key(oddities).unwrap_or(detected)
    }

    pub fn is_guess(self) -> bool {
        match self {
            Reading::Detected(decoder) => decoder.is_guess,
            Reading::Dos(_) => true,
        }
    }

    pub fn decode(self, name: &[u8]) -> String {
        match self {
            Reading::Detected(decoder) => decoder.decode(name).into_owned(),
            Reading::Dos(table) => decode_string_complete_table(name, table),
        }
    }
}

/// Counts the characters that a person would hardly type at their place.
fn count_oddities(name: &str) -> usize {
    let characters: Vec<char> = format!(" {name} ").chars().collect();
    characters.windows(3).filter(|three| is_odd(three[0], three[1], three[2])).count()
}

fn is_odd(before: char, character: char, after: char) -> bool {
    if character.is_ascii() || character == '№' {
        return false;
    }
    let is_among_small = before.is_lowercase() || (before.is_alphabetic() && after.is_lowercase());
    if !character.is_alphabetic() || (character.is_uppercase() && is_among_small) {
        return true;
    }
    // A letter with an accent stands among plain Latin letters, and a letter of another alphabet does not.
    let is_in_latin_word = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
    is_in_latin_word != (character <= LAST_LATIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_they_were_typed() {
        for (bytes, typed) in [
            (&b"M\x81ller J\x81rgen/a.py"[..], "Müller Jürgen/a.py"),
            (b"Wei\xe1", "Weiß"),
            (b"Mu\xa4oz Jos\x82", "Muñoz José"),
            (b"S\x9bren", "Søren"),
            (b"D\xa5browski Pawe\x88", "Dąbrowski Paweł"),
            (b"\x80.py", "А.py"),
            (b"\xfc1.py", "№1.py"),
            (b"\x88\xa2\xa0\xad\xae\xa2/sum.py", "Иванов/sum.py"),
            // These are in Windows-1251, in Windows-1252 and in UTF-8.
            (b"\xc8\xe2\xe0\xed\xee\xe2 \xcf\xb8\xf2\xf0", "Иванов Пётр"),
            (b"Jos\xe9 Garc\xeda", "José García"),
            ("Zoë — 1".as_bytes(), "Zoë — 1"),
        ] {
            assert_eq!(Reading::for_names(&[bytes]).decode(bytes), typed);
        }
    }
}
