//! Gives the statement's names to the fields of a shape, and measures how well the two agree.

use crate::column::Column;
use crate::shape::{Count, Item, Line, Shape, Tail};
use crate::statement::{Mention, Statement, squeezed};

// The costs are in one unit: a field for which the statement has no name. Only their order and rough ratios matter.
const UNNAMED: f64 = 1.0;
/// A name that is introduced and bounded is nearly sure to be in the input.
const SKIPPED_SURE_NAME: f64 = 3.0;
/// A name that is only bounded may be an index or a total.
const SKIPPED_BOUNDED_NAME: f64 = 1.5;
/// A name that is only introduced often belongs to the story, so skipping it is cheaper than an unnamed field.
const SKIPPED_DECLARED_NAME: f64 = 0.75;
/// A sample never breaks a bound, so this costs more than skipping the name and leaving the field unnamed.
const OUTSIDE_BOUNDS: f64 = 4.5;
/// A word under the name of a number is at least as impossible.
const WORD_FOR_NUMBER: f64 = 5.0;
/// A word may well consist of digits.
const NUMBER_FOR_WORD: f64 = 0.5;
/// `a_i` is hardly ever a single value.
const SINGLE_FOR_ELEMENT: f64 = 2.5;
/// A list is sometimes named without an index.
const LIST_FOR_SINGLE: f64 = 1.0;
/// This only breaks a tie in favour of the name that the prose introduces.
const NOT_DECLARED: f64 = 0.25;
/// `i` names a field only if it is introduced and bounded like one. Otherwise no name is better.
const INDEX_AS_SURE_NAME: f64 = 0.75;
const INDEX_AS_NAME: f64 = 1.25;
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

/// A line of the shape, with the count of the `repeat` right around it.
struct Place<'a> {
    line: &'a Line,
    rows: Option<Count>,
    tag: Option<&'a str>,
}

fn flatten<'a>(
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

/// Matches fields and mentions in order, at the least cost, as a diff does.
fn align<'a>(
    fields: &[(usize, &Place)],
    free: &[(&'a Mention, bool)],
    columns: &[Column],
    chosen: &mut [Option<&'a Mention>],
) -> f64 {
    let mut table = vec![vec![(0.0, 0, 0); free.len() + 1]; fields.len() + 1];
    for f in (0..=fields.len()).rev() {
        for m in (0..=free.len()).rev() {
            let moves = [
                fields.get(f).zip(free.get(m)).map(|(&(field, place), (mention, _))| {
                    (match_cost(field, place, &columns[field], mention), 1, 1)
                }),
                free.get(m)
                    .map(|&(mention, in_query)| (if in_query { 0.0 } else { skip_cost(mention) }, 0, 1)),
                fields.get(f).map(|_| (UNNAMED, 1, 0)),
            ];
            let totals =
                moves.into_iter().flatten().map(|(cost, df, dm)| (cost + table[f + df][m + dm].0, df, dm));
            table[f][m] = totals.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
        }
    }
    let (mut f, mut m) = (0, 0);
    while f < fields.len() {
        let (_, df, dm) = table[f][m];
        if df == dm {
            chosen[fields[f].0] = Some(free[m].0);
        }
        (f, m) = (f + df, m + dm);
    }
    table[0][0].0
}

fn is_index(mention: &Mention) -> bool {
    matches!(mention.key.as_str(), "i" | "j")
}

fn skip_cost(mention: &Mention) -> f64 {
    match (mention.is_declared, mention.is_bounded) {
        _ if is_index(mention) => 0.0,
        (true, true) => SKIPPED_SURE_NAME,
        (false, true) => SKIPPED_BOUNDED_NAME,
        (true, false) => SKIPPED_DECLARED_NAME,
        (false, false) => 0.0,
    }
}

fn match_cost(field: usize, place: &Place, column: &Column, mention: &Mention) -> f64 {
    let is_list = matches!(place.line.tail, Tail::List(_)) && field == place.line.first + place.line.singles;
    let is_outside = column.range.is_some_and(|(least, most)| {
        mention.least.is_some_and(|bound| least < bound) || mention.most.is_some_and(|bound| most > bound)
    });
    let is_number = mention.most.map_or(mention.least.is_some(), |most| most < 9e18);
    let is_spelled_out =
        (mention.run.is_some() || mention.is_called_word) && place.line.singles == 1 && !is_number;
    let faults = [
        (is_outside, OUTSIDE_BOUNDS),
        (column.has_words && is_number, WORD_FOR_NUMBER),
        (mention.is_called_word && !column.has_words, NUMBER_FOR_WORD),
        (mention.is_indexed && !is_list && place.rows.is_none() && !is_spelled_out, SINGLE_FOR_ELEMENT),
        (!mention.is_indexed && is_list, LIST_FOR_SINGLE),
        (!mention.is_declared, NOT_DECLARED),
        (
            is_index(mention),
            if mention.is_bounded && mention.is_declared && !is_list {
                INDEX_AS_SURE_NAME
            } else {
                INDEX_AS_NAME
            },
        ),
    ];
    faults.iter().filter(|fault| fault.0).map(|fault| fault.1).sum()
}

/// Names that the statement puts on one line should be on one line.
fn line_cost(places: &[Place], mentions: &[Option<&Mention>]) -> f64 {
    let fields = places.iter().filter(|place| place.tag.is_none()).flat_map(|place| {
        place.line.fields().filter_map(|field| Some((place.line.first, mentions[field]?.line)))
    });
    let lines: Vec<_> = fields.collect();
    lines.windows(2).filter(|pair| (pair[0].0 == pair[1].0) != (pair[0].1 == pair[1].1)).count() as f64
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
    let spelled = |count: Count| squeezed(&count.written(names));
    let runs_to = |field: usize, count: &str| {
        mentions[field].and_then(|mention| mention.run.as_ref()).is_some_and(|run| squeezed(&run.1) == count)
    };
    let (mut cost, mut used) = (0.0, Vec::new());
    let mut charge = |key: (bool, String), is_stated: bool| {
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
            let count = spelled(count);
            let is_stated = layout.values.contains(&count) || runs_to(place.line.fields().end - 1, &count);
            // "Three integers" are more often three names.
            if count.parse::<usize>().is_err() || !is_stated {
                charge((false, count), is_stated);
            }
        }
    }
    for &rows in repeats {
        let count = spelled(rows);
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
            charge((true, count), is_stated);
        }
    }
    // Where the samples cannot tell two counts apart, they come in the statement's order.
    for (is_rows, stated) in [(true, &layout.rows), (false, &layout.values)] {
        let counts = used.iter().filter(|key| key.0 == is_rows);
        cost += if counts.filter_map(|key| stated.iter().position(|count| *count == key.1)).is_sorted() {
            0.0
        } else {
            COUNTS_OUT_OF_ORDER
        };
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
            let letters = match () {
                _ if holds_cases => "t",
                _ if counts.contains(&field) => "nmkq",
                _ if columns[field].has_words => "stw",
                _ if field == place.line.first + place.line.singles => "abcd",
                _ => "xyzuvw",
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
