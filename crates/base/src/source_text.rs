//! The encoding of a program's source. A source has too few letters for a detector, and a guess must not decide a
//! verdict. So there is a fixed rule, and a test that shows where the rule was wrong.

use std::borrow::Cow;

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, IBM866, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
};

use crate::text::is_unicode;

/// What editors use if they do not save a source as Unicode.
const OLD_ENCODINGS: [&Encoding; 14] = [
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1252,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
    IBM866,
    KOI8_R,
    GBK,
    BIG5,
    SHIFT_JIS,
    EUC_KR,
];

/// The text of a source. One that is not Unicode is read as Windows-1251, as the manual says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if is_unicode(bytes) { UTF_8 } else { WINDOWS_1251 };
    encoding.decode(bytes).0
}

/// Whether an output has the answer's words, but in the encoding of a source that is not Unicode. The program either
/// printed its source's bytes unchanged, or printed what `decode` made of them.
pub fn is_answer_in_old_encoding(output: &[u8], answer: &[u8]) -> bool {
    let Ok(answer) = str::from_utf8(answer) else { return false };
    if answer.is_ascii() {
        return false;
    }
    let bytes = match str::from_utf8(output) {
        Ok(decoded) => WINDOWS_1251.encode(decoded).0,
        Err(_) => output.into(),
    };
    OLD_ENCODINGS.iter().any(|encoding| {
        let text = encoding.decode_without_bom_handling(&bytes).0;
        text.as_bytes() != output && text.split_whitespace().eq(answer.split_whitespace())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_right_words_in_another_encoding_are_in_doubt() {
        let printed_by_python =
            |word, encoding: &'static Encoding| decode(&encoding.encode(word).0).into_owned();
        assert_eq!(printed_by_python("ДА", WINDOWS_1251), "ДА");
        assert!(is_answer_in_old_encoding(
            printed_by_python("Sí 2", WINDOWS_1252).as_bytes(),
            "Sí\n2".as_bytes()
        ));
        assert!(is_answer_in_old_encoding(&IBM866.encode("ДА").0, "ДА".as_bytes()));
        assert!(!is_answer_in_old_encoding(&IBM866.encode("НЕТ").0, "ДА".as_bytes()));
        assert!(!is_answer_in_old_encoding("НЕТ".as_bytes(), "ДА".as_bytes()));
        // A checker may refuse the answer's own words, and then the encoding is not the cause.
        assert!(!is_answer_in_old_encoding("ДА".as_bytes(), "ДА".as_bytes()));
    }
}
