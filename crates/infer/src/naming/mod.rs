//! Gives the statement's names to the fields of a shape, and measures how well the two agree.

mod alignment;
mod places;

use alignment::{UNNAMED, align};
use places::{Place, flatten};

use crate::column::Column;
use crate::shape::{Count, Shape, Tail};
use crate::statement::{Mention, Statement, normalised_count};

// The unit of these costs is `UNNAMED`.
/// Statements leave a count out about as often as a name.
const UNSTATED_COUNT: f64 = 1.0;
/// This reward outweighs what a list or a `repeat` adds to the cost of a shape.
const STATED_COUNT: f64 = -2.0;
/// This only breaks a tie between counts that are equal in the samples.
const COUNTS_OUT_OF_ORDER: f64 = 0.3;
/// These two cancel the reward for a count that is used in the wrong place.
const CASES_COUNTED_TWICE: f64 = 3.0;
const LINE_AFTER_CASES: f64 = 2.0;
const RESERVED: [&str; 9] = ["in", "and", "or", "not", "repeat", "either", "require", "until", "from"];

pub struct Naming<'a> {
    pub names: Vec<String>,
    pub mentions: Vec<Option<&'a Mention>>,
    /// How badly the shape and the statement disagree.
    pub cost: f64,
}

pub fn naming<'a>(shape: &Shape, columns: &[Column], statement: &'a Statement) -> Naming<'a> {
    let (mut places, mut repeats) = (Vec::new(), Vec::new());
    flatten(&shape.items, None, &mut places, &mut repeats);
    let mut mentions = vec![None; shape.fields];
    let mut open = Vec::new();
    for place in &places {
        let is_its = |(tag, values): &&(String, Vec<_>)| {
            Some(tag.as_str()) == place.tag && values.len() == place.line.singles
        };
        match statement.query_mentions.iter().find(is_its) {
            Some((_, values)) => {
                for (field, mention) in place.line.fields().zip(values) {
                    mentions[field] = Some(mention);
                }
            }
            None => open.extend(place.line.fields().map(|field| (field, place))),
        }
    }
    // A name from a form of query may also be that of an earlier field, which keeps it.
    let in_query =
        |mention: &Mention| mentions.iter().flatten().any(|known: &&Mention| known.key == mention.key);
    let free: Vec<_> = statement.mentions.iter().map(|mention| (mention, in_query(mention))).collect();
    let mut cost = align(&open, &free, columns, &mut mentions);
    let names = names(&places, &repeats, columns, &mentions);
    if !statement.sentences.is_empty() {
        // The fixed words of a phrase such as "move to x" need no names.
        let phrases =
            places.iter().filter(|place| place.line.singles > 1).flat_map(|place| place.line.fields());
        let is_fixed = |&field: &usize| {
            mentions[field].is_none()
                && columns[field].has_words
                && statement.uses_all(&columns[field].examples)
        };
        cost -= UNNAMED * phrases.filter(is_fixed).count() as f64;
        cost += line_cost(&places, &mentions) + count_cost(&places, &repeats, &names, &mentions, statement);
    }
    Naming { names, mentions, cost }
}

/// Names that the statement puts on one line should be on one line.
fn line_cost(places: &[Place], mentions: &[Option<&Mention>]) -> f64 {
    let fields = places.iter().filter(|place| place.tag.is_none()).flat_map(|place| {
        place.line.fields().filter_map(|field| Some((place.line.first, mentions[field]?.line)))
    });
    let lines: Vec<_> = fields.collect();
    lines.windows(2).filter(|pair| (pair[0].0 == pair[1].0) != (pair[0].1 == pair[1].1)).count() as f64
}

#[derive(PartialEq)]
enum Counted {
    Rows,
    Values,
}

/// Counts that the statement gives should be used, and no others.
fn count_cost(
    places: &[Place],
    repeats: &[Count],
    names: &[String],
    mentions: &[Option<&Mention>],
    statement: &Statement,
) -> f64 {
    let layout = &statement.layout;
    let written = |count: Count| normalised_count(&count.written(names));
    let runs_to = |field: usize, count: &str| {
        mentions[field]
            .and_then(|mention| mention.run.as_ref())
            .is_some_and(|run| normalised_count(&run.last) == count)
    };
    let (mut cost, mut used) = (0.0, Vec::new());
    let mut charge = |key: (Counted, String), is_stated: bool| {
        cost += if !is_stated {
            UNSTATED_COUNT
        } else if used.contains(&key) {
            0.0
        } else {
            STATED_COUNT
        };
        used.push(key);
    };
    for place in places {
        if let Tail::List(count) = place.line.tail {
            let count = written(count);
            let is_stated = layout.values.contains(&count) || runs_to(place.line.fields().end - 1, &count);
            // "Three integers" are more often three names.
            if count.parse::<usize>().is_err() || !is_stated {
                charge((Counted::Values, count), is_stated);
            }
        }
    }
    for &rows in repeats {
        let count = written(rows);
        let mut inside =
            places.iter().filter(|place| place.rows == Some(rows)).flat_map(|place| place.line.fields());
        let is_cases = layout.has_cases && rows == Count::Linear(0, 1, 0);
        let is_stated = is_cases
            || layout.rows.contains(&count)
            || layout.values.contains(&count)
                && inside.clone().count() == 1
                && places.iter().all(|place| !matches!(place.line.tail, Tail::List(_)))
            || inside.any(|field| runs_to(field, &count) && !mentions[field].is_some_and(Mention::is_table));
        // "Two lines" are more often two different things.
        if !matches!(rows, Count::Fixed(..=3)) || !is_stated {
            charge((Counted::Rows, count), is_stated);
        }
    }
    // Where the samples cannot tell two counts apart, they come in the statement's order.
    for (counted, stated) in [(Counted::Rows, &layout.rows), (Counted::Values, &layout.values)] {
        let counts = used.iter().filter(|(own, _)| *own == counted);
        if !counts.filter_map(|(_, own)| stated.iter().position(|count| count == own)).is_sorted() {
            cost += COUNTS_OUT_OF_ORDER;
        }
    }
    // The number of test cases counts nothing else.
    if layout.has_cases && repeats.iter().filter(|rows| rows.fields().contains(&0)).count() > 1 {
        cost += CASES_COUNTED_TWICE;
    }
    // Nothing follows the test cases.
    let is_outside = |place: &&Place| layout.has_cases && place.rows.is_none();
    cost + LINE_AFTER_CASES * places.iter().skip(1).filter(is_outside).count() as f64
}

/// The statement's names, and customary ones for the other fields.
fn names(
    places: &[Place],
    repeats: &[Count],
    columns: &[Column],
    mentions: &[Option<&Mention>],
) -> Vec<String> {
    let lists = places
        .iter()
        .filter_map(|place| if let Tail::List(count) = place.line.tail { Some(count) } else { None });
    let counts: Vec<usize> = lists.chain(repeats.iter().copied()).flat_map(Count::fields).collect();
    let mut names: Vec<String> = Vec::new();
    for place in places {
        for field in place.line.fields() {
            let is_shared = |other: usize| {
                place.tag.is_some()
                    && other < place.line.first
                    && columns[other].has_words == columns[field].has_words
                    && places.iter().any(|place| place.tag.is_some() && place.line.fields().contains(&other))
            };
            let is_free = |name: &String| {
                !RESERVED.contains(&name.as_str())
                    && names.iter().enumerate().all(|(other, known)| known != name || is_shared(other))
            };
            let is_unused = |name: &String| {
                !names.contains(name) && mentions.iter().flatten().all(|mention| mention.key != *name)
            };
            let holds_cases = field == 0
                && counts.contains(&0)
                && counts.len() > 1
                && places[1..].iter().all(|place| place.rows.is_some())
                && place.line.singles == 1
                && counts.iter().any(|&count| count > 0);
            let letters = if holds_cases {
                "t"
            } else if counts.contains(&field) {
                "nmkq"
            } else if columns[field].has_words {
                "stw"
            } else if field == place.line.first + place.line.singles {
                "abcd"
            } else {
                "xyzuvw"
            };
            let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
            let mut customary = letters.chars().map(String::from).chain(numbered).filter(is_unused);
            let stated = mentions[field].map(|mention| mention.key.clone()).filter(is_free);
            let name = stated.or_else(|| customary.next()).unwrap_or_default();
            names.push(name);
        }
    }
    names
}
