//! Drafts a spec from a problem's statement and inputs.
//!
//! The inputs give the shapes that are possible, and the statement picks one and names its fields. Each
//! condition that the statement suggests is then kept only if all the inputs meet it.

mod alphabets;
mod bounds;
mod column;
mod distinct;
mod doubt;
mod graphs;
mod lengths;
mod naming;
mod output;
mod page;
mod pattern;
mod promises;
mod prose;
mod search;
mod shape;
mod sheet;
mod stated;
mod statement;
mod sums;
mod words;

use pattern::pattern;
use shape::Lines;
use sheet::Sheet;
use statement::{Section, Statement};

use olymp_spec::Spec;

pub use doubt::{Doubt, DoubtKind};
pub use output::{OutputRules, output_rules};

/// Inputs up to this many bytes in all shape the first draft. The others join if it rejects them.
const FIRST_BYTES: usize = 20_000;
const FIRST_INPUTS: usize = 12;
/// After this many drafts, all the inputs that were rejected join at once.
const PATIENT_ROUNDS: usize = 4;

/// A spec that was inferred, with comments on what in it is a guess.
pub struct Draft {
    pub text: String,
    pub spec: Spec,
    /// The likeliest to make an input illegal come first.
    pub doubts: Vec<Doubt>,
    /// While there are doubts, a narrower spec that keeps what all the samples have in common.
    pub cautious: Option<Spec>,
    /// The tidied inputs that it was drafted from, which are legal.
    samples: Vec<Vec<u8>>,
    /// How unusual its shape is, and how badly that agrees with the statement.
    cost: f64,
}

impl Draft {
    /// The doubts under which an input that `spec` allows might be illegal, the likeliest first.
    pub fn doubts_about(&self, input: &[u8]) -> Vec<&Doubt> {
        if self.samples.iter().any(|sample| sample.trim_ascii_end() == input.trim_ascii_end()) {
            return Vec::new();
        }
        self.doubts.iter().filter(|doubt| doubt.matters_to(input)).collect()
    }
}

/// Drafts a spec that accepts all of `inputs`, the samples first, once their spacing and blank lines are tidied.
///
/// The statement may be plain text, Markdown, TeX or HTML. Fails if no shape fits the inputs.
pub fn draft(statement: Option<&str>, inputs: &[&[u8]]) -> Result<Draft, String> {
    let texts = inputs.iter().map(|input| text_of(input)).collect::<Result<Vec<_>, _>>()?;
    let texts: Vec<&str> = texts.into_iter().filter(|text| !text.is_empty()).collect();
    let statement = Statement::read(statement.unwrap_or_default());
    let as_given = draft_for_all(&statement, &texts);
    let is_blank = |line: &str| line.trim().is_empty();
    if !texts.iter().any(|text| text.lines().any(is_blank)) {
        return as_given;
    }
    // A blank line is an empty list, or else only sets cases apart.
    let filled = |text: &&str| text.lines().filter(|line| !is_blank(line)).collect::<Vec<_>>().join("\n");
    let dense: Vec<String> = texts.iter().map(filled).collect();
    match draft_for_all(&statement, &dense.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(mut draft) if !as_given.as_ref().is_ok_and(|given| given.cost <= draft.cost + 1.0) => {
            draft.text += "# guess: the blank lines in the samples mean nothing, and are left out\n";
            Ok(draft)
        }
        _ => as_given,
    }
}

fn draft_for_all(statement: &Statement, texts: &[&str]) -> Result<Draft, String> {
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
        let draft =
            draft_from(statement, &chosen.iter().map(|&input| lines(texts[input])).collect::<Vec<_>>())?;
        let mut rejected: Vec<usize> = (0..texts.len())
            .filter(|input| !chosen.contains(input) && !accepts(&draft.spec, texts[*input]))
            .collect();
        if rejected.is_empty() {
            return Ok(draft);
        }
        rejected.sort_by_key(|&input| texts[input].len());
        chosen.extend(rejected.into_iter().take(if round < PATIENT_ROUNDS { 1 } else { usize::MAX }));
    }
    unreachable!("each round adds an input")
}

fn doubts(sheet: &Sheet, spec: &Spec) -> Vec<Doubt> {
    let names: Vec<String> = spec.names().into_iter().map(String::from).collect();
    let doubt = |kind, sentence| Doubt { kind, sentence, guess: None, names: names.clone(), safe: None };
    let mut doubts = Vec::new();
    if sheet.statement.sentences.is_empty() {
        doubts.push(doubt(DoubtKind::NoStatement, None));
    }
    for sentence in not_understood(sheet).lines().filter_map(|line| line.split_once(": ")) {
        doubts.push(doubt(DoubtKind::NotUnderstood, Some(sentence.1.into())));
    }
    for guess in sheet.rows.iter().flat_map(|row| &row.guesses) {
        doubts.push(Doubt { guess: Some(guess.clone()), ..doubt(DoubtKind::GuessedUpperBound, None) });
    }
    doubts
}

fn text_of(input: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(input).ok().map(|text| text.trim_start_matches('\u{feff}').trim_end());
    let is_plain =
        |text: &&str| text.bytes().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    text.filter(is_plain).ok_or_else(|| "an input is not plain ASCII text, which no spec describes".into())
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

/// The input as a validator wants it, with empty lines added up to `length`.
fn tidied(lines: &Lines, length: usize) -> Vec<u8> {
    let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
    (text + &"\n".repeat(length.saturating_sub(lines.len()))).into_bytes()
}

fn accepts(spec: &Spec, text: &str) -> bool {
    matches!(spec.validate(&mut &tidied(&lines(text), 0)[..]), Ok(None))
}

fn draft_from(statement: &Statement, inputs: &[Vec<Vec<&str>>]) -> Result<Draft, String> {
    let inputs: Vec<&Lines> = inputs.iter().map(|lines| &lines[..]).collect();
    let words: usize = inputs.iter().flat_map(|lines| lines.iter()).map(Vec::len).sum();
    // Weighing a shape reads every word, so large inputs allow only the simplest few.
    let shapes = search::shapes(&inputs, &statement.layout).into_iter().take((500_000 / words.max(1)).max(4));
    let weighed = shapes.map(|shape| {
        let (columns, lengths) = column::columns(&shape, &inputs);
        let naming = naming::naming(&shape, &columns, statement);
        let cost = if statement.sentences.is_empty() { shape.cost } else { shape.cost / 2.0 + naming.cost };
        (cost, shape, naming, columns, lengths)
    });
    let mut weighed: Vec<_> = weighed.collect();
    weighed.sort_by(|one, other| one.0.total_cmp(&other.0));
    for (cost, shape, naming, columns, lengths) in weighed.into_iter().take(8) {
        let tidy: Vec<_> = inputs.iter().zip(lengths).map(|(lines, length)| tidied(lines, length)).collect();
        let mut sheet = Sheet::new(&shape.items, naming, columns, statement, &tidy);
        words::add_kinds(&mut sheet);
        if sheet.checked().is_err() {
            continue;
        }
        stated::add_relations(&mut sheet);
        lengths::add_lengths(&mut sheet);
        graphs::add_graphs(&mut sheet);
        promises::add_promises(&mut sheet);
        bounds::close_bounds(&mut sheet);
        let text = page::written(&sheet.rows) + &not_understood(&sheet);
        if let Ok(spec) = Spec::parse(&text) {
            let doubts = doubts(&sheet, &spec);
            return Ok(Draft { text, spec, doubts, cautious: None, samples: tidy.clone(), cost });
        }
    }
    Err("no shape of lines, lists and repeats fits all the inputs".into())
}

/// A comment for each sentence that restricts the input in a way that the draft may lack.
fn not_understood(sheet: &Sheet) -> String {
    let promise = pattern!(
        r"guarantee|it is known|(?:additional|following) constraint|assume|\b(?:distinct|unique|no two|sorted|permutation|prime|leading zero\w*|at least|at most|exceeds?|exactly one|format)\b"
    );
    let harmless = pattern!(
        r"^all (?:\w+ ){1,5}(?:are|is an) integers?(?: \.)?$|standard input|necessarily|not guaranteed|%|-bit|\bbit\b|^(?:the )?input is|following format|guaranteed that :$|(?:assume|consider)\b.*(?:numbered|indexed)|(?:may|can) \w+ leading"
    );
    let beyond_specs =
        pattern!(r"\b(?:is|are) (?:a )?prime|picture \]|(?:regular|balanced|correct) (?:bracket|parenthes)");
    let mut text = String::new();
    for (at, sentence) in sheet.statement.sentences.iter().enumerate() {
        let is_rule = match sentence.section {
            Section::Constraints => true,
            Section::Input => promise.is_match(&sentence.outline),
            Section::Legend => sentence.outline.contains("guaranteed"),
        };
        let is_beyond = sentence.section != Section::Legend && beyond_specs.is_match(&sentence.outline);
        if sheet.lost[at] || is_beyond || is_rule && !sheet.used[at] && !harmless.is_match(&sentence.outline)
        {
            let words: Vec<&str> = sentence
                .text
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|word| !word.is_empty())
                .collect();
            text += &format!("# not understood: {}\n", words.join(" "));
        }
    }
    text
}
