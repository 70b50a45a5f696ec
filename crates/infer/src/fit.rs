//! Fits a shape to the inputs, and fills it with what the statement says.

use crate::shape::Lines;
use crate::sheet::Sheet;
use crate::statement::Statement;
use crate::{
    alternatives, bounds, column, graphs, lengths, naming, points, promises, qualities, search, stated,
    unnamed, words,
};

/// Inputs up to this many bytes in all shape the first draft. The others join if it rejects them.
const FIRST_BYTES: usize = 20_000;
const FIRST_INPUTS: usize = 12;
/// After this many drafts, all the inputs that were rejected join at once.
const PATIENT_ROUNDS: usize = 4;
/// Weighing a shape reads every word, so large inputs allow only the simplest few shapes.
const MOST_WEIGHED_WORDS: usize = 500_000;
const FEWEST_WEIGHED_SHAPES: usize = 4;
/// How many of the best shapes are tried, in case the kinds of their fields do not fit.
const MOST_FILLED_SHAPES: usize = 8;
/// What a statement says of the shape counts twice as much as how usual the shape is.
const WEIGHT_OF_SHAPE: f64 = 0.5;
/// Blank lines are read as empty lists unless that costs more than one further line would.
const COST_OF_DROPPING_BLANKS: f64 = 1.0;

pub struct Fit<'a> {
    pub sheet: Sheet<'a>,
    pub drops_blank_lines: bool,
    /// How unusual its shape is, and how badly that agrees with the statement.
    cost: f64,
}

pub fn best<'a>(statement: &'a Statement, texts: &[&str]) -> Result<Fit<'a>, String> {
    let as_given = fit_all(statement, texts);
    if !texts.iter().any(|text| text.lines().any(is_blank)) {
        return as_given;
    }
    // A blank line is an empty list, or else only sets cases apart.
    let filled = |text: &&str| text.lines().filter(|line| !is_blank(line)).collect::<Vec<_>>().join("\n");
    let dense: Vec<String> = texts.iter().map(filled).collect();
    match fit_all(statement, &dense.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(fit) if !as_given.as_ref().is_ok_and(|given| given.cost <= fit.cost + COST_OF_DROPPING_BLANKS) => {
            Ok(Fit { drops_blank_lines: true, ..fit })
        }
        _ => as_given,
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn fit_all<'a>(statement: &'a Statement, texts: &[&str]) -> Result<Fit<'a>, String> {
    let smallest = (0..texts.len())
        .min_by_key(|&input| texts[input].len())
        .ok_or("there is no sample input to infer from")?;
    let mut bytes = 0;
    let is_small = |&input: &usize| {
        let fits = bytes + texts[input].len() <= FIRST_BYTES;
        bytes += if fits { texts[input].len() } else { 0 };
        fits || input == smallest
    };
    let mut chosen: Vec<usize> = (0..texts.len()).filter(is_small).take(FIRST_INPUTS).collect();
    for round in 1.. {
        let fit = fit_some(statement, &chosen.iter().map(|&input| lines(texts[input])).collect::<Vec<_>>())?;
        let spec = fit.sheet.page.spec_for(&[]);
        let accepts = |input: usize| spec.as_ref().is_some_and(|spec| spec.allows(&tidy(texts[input])));
        let mut rejected: Vec<usize> =
            (0..texts.len()).filter(|&input| !chosen.contains(&input) && !accepts(input)).collect();
        if rejected.is_empty() {
            return Ok(fit);
        }
        rejected.sort_by_key(|&input| texts[input].len());
        chosen.extend(rejected.into_iter().take(if round < PATIENT_ROUNDS { 1 } else { usize::MAX }));
    }
    unreachable!("each round adds an input")
}

pub fn text_of(input: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(input).ok().map(|text| text.trim_start_matches('\u{feff}').trim_end());
    let is_plain =
        |text: &&str| text.bytes().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    text.filter(is_plain).ok_or_else(|| "an input is not plain ASCII text, which no spec describes".into())
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

/// The input as a validator wants it.
pub fn tidy(text: &str) -> Vec<u8> {
    padded(&lines(text), 0)
}

/// The input as a validator wants it, with empty lines added up to `length`.
fn padded(lines: &Lines, length: usize) -> Vec<u8> {
    let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
    (text + &"\n".repeat(length.saturating_sub(lines.len()))).into_bytes()
}

fn fit_some<'a>(statement: &'a Statement, inputs: &[Vec<Vec<&str>>]) -> Result<Fit<'a>, String> {
    let inputs: Vec<&Lines> = inputs.iter().map(|lines| &lines[..]).collect();
    let words: usize = inputs.iter().flat_map(|lines| lines.iter()).map(Vec::len).sum();
    let most_shapes = (MOST_WEIGHED_WORDS / words.max(1)).max(FEWEST_WEIGHED_SHAPES);
    let mut weighed = Vec::new();
    for shape in search::shapes(&inputs, &statement.layout).into_iter().take(most_shapes) {
        let (columns, lengths) = column::columns(&shape, &inputs);
        let naming = naming::naming(&shape, &columns, statement);
        let cost = if statement.sentences.is_empty() {
            shape.cost
        } else {
            shape.cost * WEIGHT_OF_SHAPE + naming.cost
        };
        weighed.push((cost, shape, naming, columns, lengths));
    }
    weighed.sort_by(|one, other| one.0.total_cmp(&other.0));
    for (cost, shape, naming, columns, lengths) in weighed.into_iter().take(MOST_FILLED_SHAPES) {
        let tidy = inputs.iter().zip(lengths).map(|(lines, length)| padded(lines, length)).collect();
        let mut sheet = Sheet::new(&shape.items, naming, columns, statement, tidy);
        words::add_kinds(&mut sheet);
        if sheet.page.spec_for(&sheet.inputs).is_none() {
            continue;
        }
        qualities::add_parts_of_words(&mut sheet);
        alternatives::add_alternatives(&mut sheet);
        unnamed::add_relations(&mut sheet);
        points::add_points(&mut sheet);
        stated::add_relations(&mut sheet);
        lengths::add_lengths(&mut sheet);
        graphs::add_graphs(&mut sheet);
        promises::add_promises(&mut sheet);
        qualities::add_qualities(&mut sheet);
        bounds::close_bounds(&mut sheet);
        return Ok(Fit { sheet, drops_blank_lines: false, cost });
    }
    Err("no shape of lines, lists and repeats fits all the inputs".into())
}
