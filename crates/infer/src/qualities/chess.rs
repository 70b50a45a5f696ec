//! Finds the words that are squares or moves of chess, such as `e2` and `E2-E4`.

use super::claims::{kind_of_word, replace};
use crate::condition::Condition;
use crate::phrases::Meaning;
use crate::quality::Quality;
use crate::sheet::Sheet;

const FORMATS: [&str; 4] = ["[a-h][1-8]", "[A-H][1-8]", "[a-h][1-8]-[a-h][1-8]", "[A-H][1-8]-[A-H][1-8]"];

pub fn add_squares(sheet: &mut Sheet) {
    // A number in the input may be the size of another board.
    let may_have_size = sheet.fields.iter().any(|field| !field.is_word && !field.is_count);
    if may_have_size || !sheet.statement.says(Meaning::Chess) {
        return;
    }
    for (number, word) in sheet.fields.clone().iter().enumerate() {
        let Some(old) = kind_of_word(sheet, word) else { continue };
        for format in FORMATS {
            let square = Condition::Is(word.name.clone(), Quality::Format(format.into()));
            if replace(sheet, word.row, &old, square) {
                sheet.fields[number].is_listed = true;
                sheet.understand_everywhere(Meaning::Chess);
                break;
            }
        }
    }
}
