//! Lists the lines of a shape without its nesting.

use crate::shape::{Count, Item, Line};

/// A line of the shape, with the count of the `repeat` right around it.
pub struct Place<'a> {
    pub line: &'a Line,
    pub rows: Option<Count>,
    pub tag: Option<&'a str>,
}

/// Adds each line to `places`, and the count of each `repeat` to `repeats`.
pub fn flatten<'a>(
    items: &'a [Item],
    rows: Option<Count>,
    places: &mut Vec<Place<'a>>,
    repeats: &mut Vec<Count>,
) {
    for item in items {
        match item {
            Item::Line(line) => places.push(Place { line, rows, tag: None }),
            Item::Either(forms) => {
                places.extend(forms.iter().map(|(tag, line)| Place { line, rows, tag: Some(tag) }))
            }
            Item::Repeat(count, body) => {
                repeats.push(*count);
                flatten(body, Some(*count), places, repeats);
            }
        }
    }
}
