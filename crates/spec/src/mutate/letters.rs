//! Changes that put a given text into one of the input's words.

use super::edit::{Edit, Hint};
use super::elements::lay_out;
use crate::shrink::input::{Role, Sequence};

pub fn take_from_dictionary(edit: &mut Edit) -> Option<()> {
    let text = edit.one_of(&Vec::from_iter(edit.dictionary.words.iter()))?;
    let word = edit.one_of(&words(edit))?;
    let start = edit.random.below(word.length + 1);
    let rest = word.length - start;
    // The text comes between the letters, over some of them, or in place of the whole word.
    let (start, replaced) = edit.random.pick(&[(start, 0), (start, text.len().min(rest)), (0, word.length)]);
    replace(edit, word, start, replaced, text)
}

/// Where the input has one of the two words that a program compared, it gets the other.
pub fn follow_hint(edit: &mut Edit) -> Option<()> {
    let Some(Hint::Words(left, right)) = edit.hint else { return None };
    let (found, wanted) = edit.random.pick(&[(left, right), (right, left)]);
    let mut places = Vec::new();
    for word in words(edit) {
        let cells = &edit.input.cells[word.cells.clone()];
        let has_it_at = |start: &usize| {
            let mut pairs = cells[*start..].iter().zip(found);
            pairs.all(|(&cell, &letter)| edit.value_read_as(cell, letter.into()) == Some(cell.value))
        };
        let starts = 0..(word.length + 1).saturating_sub(found.len());
        places.extend(starts.filter(has_it_at).map(|start| (word, start)));
    }
    let (word, start) = edit.one_of(&places)?;
    replace(edit, word, start, found.len(), wanted)
}

/// Returns the words that have no format.
fn words<'a>(edit: &Edit<'a>) -> Vec<&'a Sequence> {
    let input = edit.input;
    let is_word = |sequence: &&Sequence| {
        input.cells[sequence.cells.start - 1].role == Role::Word
            && sequence.starts.is_empty()
            && sequence.length > 0
    };
    input.sequences.iter().filter(is_word).collect()
}

/// Puts `text` in place of `count` letters. If that changes the word's length, all that has the same length follows.
fn replace(edit: &mut Edit, word: &Sequence, start: usize, count: usize, text: &[u8]) -> Option<()> {
    let mut marker = word.cells.start - 1;
    if count != text.len() {
        let axis = edit.input.axis_at(word.owner?).filter(|axis| axis.size == word.length)?;
        let new_places = (start..start + text.len()).map(|place| place.min(word.length - 1));
        let order: Vec<usize> = (0..start).chain(new_places).chain(start + count..word.length).collect();
        marker = lay_out(edit, axis, &order).iter().position(|&origin| origin == marker)?;
    }
    for (cell, &letter) in (marker + 1 + start..).zip(text) {
        edit.cells[cell].value = edit.value_read_as(*edit.cells.get(cell)?, letter.into())?;
    }
    Some(())
}
