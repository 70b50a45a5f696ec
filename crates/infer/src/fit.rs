//! Fits a shape to the inputs, and fills it with what the statement says.

use crate::column::{self, Column};
use crate::inputs::{is_blank, padded, tidy, without_blank_lines};
use crate::search::{self, Clues};
use crate::shape::{self, Lines, Shape};
use crate::sheet::Sheet;
use crate::statement::Statement;
use crate::{
    alternatives, bounds, graphs, lengths, naming, points, promises, qualities, stated, unnamed, words,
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

/// Fits statements to one set of inputs.
///
/// The search for shapes takes most of the time, and the readings of one statement nearly always need the same
/// search. So its results are kept.
pub struct Fitter<'t> {
    texts: &'t [&'t str],
    searches: Vec<Searched>,
}

struct Searched {
    inputs: Vec<String>,
    clues: Clues,
    candidates: Vec<Candidate>,
}

/// A shape that fits the inputs, with what it reads from them.
struct Candidate {
    shape: Shape,
    columns: Vec<Column>,
    /// The number of lines that it reads from each input.
    lengths: Vec<usize>,
}

impl<'t> Fitter<'t> {
    pub fn new(texts: &'t [&'t str]) -> Fitter<'t> {
        Fitter { texts, searches: Vec::new() }
    }

    pub fn best<'a>(&mut self, statement: &'a Statement) -> Result<Fit<'a>, String> {
        let as_given = self.fit_all(statement, self.texts);
        if !self.texts.iter().any(|text| text.lines().any(is_blank)) {
            return as_given;
        }
        // A blank line is an empty list, or else only sets cases apart.
        let dense: Vec<String> = self.texts.iter().map(|text| without_blank_lines(text)).collect();
        let dense: Vec<&str> = dense.iter().map(String::as_str).collect();
        match (as_given, self.fit_all(statement, &dense)) {
            (Ok(given), Ok(fit)) if given.cost <= fit.cost + COST_OF_DROPPING_BLANKS => Ok(given),
            (_, Ok(fit)) => Ok(Fit { drops_blank_lines: true, ..fit }),
            (as_given, Err(_)) => as_given,
        }
    }

    /// Fits a few small inputs, and then adds those that the draft rejects, until it accepts them all.
    fn fit_all<'a>(&mut self, statement: &'a Statement, texts: &[&str]) -> Result<Fit<'a>, String> {
        if texts.is_empty() {
            return Err("all the sample inputs are empty".into());
        }
        let mut chosen = first_inputs(texts);
        for round in 1.. {
            let chosen_texts: Vec<&str> = chosen.iter().map(|&input| texts[input]).collect();
            let fit = self.fit_some(statement, &chosen_texts)?;
            let mut rejected: Vec<usize> = (0..texts.len()).filter(|input| !chosen.contains(input)).collect();
            if !rejected.is_empty()
                && let Some(spec) = fit.sheet.outline.spec_for(&[])
            {
                rejected.retain(|&input| !spec.allows(&tidy(texts[input])));
            }
            let Some(&shortest) = rejected.iter().min_by_key(|&&input| texts[input].len()) else {
                return Ok(fit);
            };
            if round < PATIENT_ROUNDS {
                chosen.push(shortest);
            } else {
                rejected.sort_by_key(|&input| texts[input].len());
                chosen.extend(rejected);
            }
        }
        unreachable!("each round adds an input")
    }

    fn fit_some<'a>(&mut self, statement: &'a Statement, texts: &[&str]) -> Result<Fit<'a>, String> {
        let mut weighed = Vec::new();
        for candidate in self.candidates(texts, Clues::of(&statement.layout)) {
            let naming = naming::naming(&candidate.shape, &candidate.columns, statement);
            let cost = if statement.sentences.is_empty() {
                candidate.shape.cost
            } else {
                candidate.shape.cost * WEIGHT_OF_SHAPE + naming.cost
            };
            weighed.push((cost, candidate, naming));
        }
        weighed.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (cost, Candidate { shape, columns, lengths }, naming) in
            weighed.into_iter().take(MOST_FILLED_SHAPES)
        {
            let inputs = texts.iter().zip(lengths).map(|(text, &length)| padded(text, length)).collect();
            let mut sheet = Sheet::new(&shape.items, naming, columns.clone(), statement, inputs);
            words::add_kinds(&mut sheet);
            if sheet.outline.spec_for(&sheet.inputs).is_some() {
                add_conditions(&mut sheet);
                return Ok(Fit { sheet, drops_blank_lines: false, cost });
            }
        }
        Err("olymp found no format that fits all the inputs".into())
    }

    fn candidates(&mut self, texts: &[&str], clues: Clues) -> &[Candidate] {
        let known = self.searches.iter().position(|known| known.clues == clues && known.inputs == texts);
        if known.is_none() {
            let candidates = find_candidates(texts, &clues);
            let inputs = texts.iter().map(ToString::to_string).collect();
            self.searches.push(Searched { inputs, clues, candidates });
        }
        &self.searches[known.unwrap_or(self.searches.len() - 1)].candidates
    }
}

/// The numbers of the inputs that shape the first draft. The smallest input is among them, however large it is.
fn first_inputs(texts: &[&str]) -> Vec<usize> {
    let smallest = (0..texts.len()).min_by_key(|&input| texts[input].len());
    let (mut chosen, mut bytes) = (Vec::new(), 0);
    for (input, text) in texts.iter().enumerate() {
        if bytes + text.len() <= FIRST_BYTES {
            bytes += text.len();
            chosen.push(input);
        } else if Some(input) == smallest {
            chosen.push(input);
        }
    }
    chosen.truncate(FIRST_INPUTS);
    chosen
}

fn find_candidates(texts: &[&str], clues: &Clues) -> Vec<Candidate> {
    let inputs: Vec<_> = texts.iter().map(|text| shape::lines(text)).collect();
    let inputs: Vec<&Lines> = inputs.iter().map(Vec::as_slice).collect();
    let words: usize = inputs.iter().flat_map(|lines| lines.iter()).map(Vec::len).sum();
    let most_shapes = (MOST_WEIGHED_WORDS / words.max(1)).max(FEWEST_WEIGHED_SHAPES);
    let mut candidates = Vec::new();
    for shape in search::shapes(&inputs, clues).into_iter().take(most_shapes) {
        let (columns, lengths) = column::columns(&shape, &inputs);
        candidates.push(Candidate { shape, columns, lengths });
    }
    candidates
}

/// The order matters: each stage builds on the conditions of those before it, and the guesses come last.
fn add_conditions(sheet: &mut Sheet) {
    qualities::add_parts_of_words(sheet);
    alternatives::add_alternatives(sheet);
    unnamed::add_relations(sheet);
    points::add_points(sheet);
    stated::add_relations(sheet);
    lengths::add_lengths(sheet);
    graphs::add_graphs(sheet);
    promises::add_promises(sheet);
    qualities::add_qualities(sheet);
    bounds::close_bounds(sheet);
}
