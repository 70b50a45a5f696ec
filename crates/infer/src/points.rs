//! Reads promises about points in the plane: that they differ, avoid one place, or make a triangle.

use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::operands::operand_of;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Sentence, Sign};

struct Point {
    x: Field,
    y: Field,
}

type Rule = fn(&mut Sheet, &Sentence, &Found) -> Option<()>;

pub fn add_points(sheet: &mut Sheet) {
    let rules: [(Meaning, Rule); 4] = [
        (Meaning::PointsDiffer, named_points_differ),
        (Meaning::PlacesDiffer, all_points_differ),
        (Meaning::ExcludedPoint, avoid_place),
        (Meaning::NotOnOneLine, make_triangle),
    ];
    for (at, sentence) in sheet.statement.sentences.iter().enumerate() {
        if !sentence.is_rule() || sentence.says(Meaning::Question) {
            continue;
        }
        for (meaning, rule) in rules {
            for phrase in sentence.find(meaning) {
                if rule(sheet, sentence, phrase).is_some() {
                    sheet.ledger.understand(at, phrase);
                }
            }
        }
    }
}

/// The neighbouring numbers that the statement calls `x` and `y`, with any subscripts.
fn points(sheet: &Sheet) -> Vec<Point> {
    let is_called = |field: &Field, letter: &str| {
        !field.is_word
            && field.mention.as_ref().is_some_and(|mention| mention.base.eq_ignore_ascii_case(letter))
    };
    let mut points = Vec::new();
    for pair in sheet.fields.windows(2) {
        if is_called(&pair[0], "x") && is_called(&pair[1], "y") && pair[0].row == pair[1].row {
            points.push(Point { x: pair[0].clone(), y: pair[1].clone() });
        }
    }
    points
}

/// The points, if a test case has each of them once.
fn single_points(sheet: &Sheet) -> Option<Vec<Point>> {
    Some(points(sheet)).filter(|points| points.len() > 1 && sheet.repeated_fields().next().is_none())
}

fn differ(sheet: &mut Sheet, row: usize, [x1, y1, x2, y2]: [String; 4]) -> Option<()> {
    sheet.add(row, Condition::PointsDiffer([x1, y1], [x2, y2])).then_some(())
}

/// Reads `(x_1, y_1) != (x_2, y_2)`. With `i` and `j`, both sides are the same names, and no sample meets that.
fn named_points_differ(sheet: &mut Sheet, sentence: &Sentence, phrase: &Found) -> Option<()> {
    let row = sheet.named_in(sentence, phrase).last()?.row;
    let mut coordinates = Vec::new();
    for term in sentence.terms_in(phrase) {
        coordinates.push(operand_of(sheet, row, term)?.to_string());
    }
    differ(sheet, row, coordinates.try_into().ok()?)
}

fn all_points_differ(sheet: &mut Sheet, _: &Sentence, _: &Found) -> Option<()> {
    let points = single_points(sheet)?;
    for (place, one) in points.iter().enumerate() {
        for other in &points[place + 1..] {
            let names = [&one.x, &one.y, &other.x, &other.y].map(|field| field.name.clone());
            differ(sheet, other.y.row, names)?;
        }
    }
    Some(())
}

fn avoid_place(sheet: &mut Sheet, sentence: &Sentence, phrase: &Found) -> Option<()> {
    let [point] = &points(sheet)[..] else { return None };
    let mut place = sentence.terms_in(phrase).map(|term| term.constant());
    differ(sheet, point.y.row, [point.x.name.clone(), point.y.name.clone(), place.next()??, place.next()??])
}

/// The cross product of two sides is not zero.
fn make_triangle(sheet: &mut Sheet, _: &Sentence, _: &Found) -> Option<()> {
    let [a, b, c] = &single_points(sheet)?[..] else { return None };
    let product = |one: &Point, other: &Point| {
        Operand::Formula(format!("({} - {}) * ({} - {})", one.x.name, a.x.name, other.y.name, a.y.name))
    };
    sheet.add(c.y.row, Condition::Compare(product(b, c), Sign::Differs, product(c, b))).then_some(())
}
