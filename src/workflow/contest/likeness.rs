//! What hand-ins have in common that is worth a look: one wrong output, or one program.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use olymp_base::text::natural_order;
use olymp_base::units::marks;
use olymp_judge::{Preview, SolutionResult, TestResult};
use olymp_problem::Verdict;
use regex_lite::Regex;

use super::cell::Cell;
use super::names::is_among;

/// Fewer who agree could be chance or copying.
const FEWEST_WITNESSES: usize = 3;
/// Nobody renames these, and putting one for another makes another program.
const FIXED_WORDS: &str = "if else for while do return break continue and or not in int long short char double float bool \
    unsigned min max sum abs sorted reversed sort reverse len set map list dict range true false True False div mod xor \
    integer longint int64 to downto";

/// A test whose own answer may be wrong.
pub struct SuspectTest {
    pub name: String,
    /// Of the solutions that ran it, how many printed this.
    pub agreeing: usize,
    pub ran: usize,
    pub output: Preview,
}

/// One pupil's source in a set of sources that are alike.
pub struct AlikeSource {
    pub pupil: String,
    pub path: String,
    /// It is the version that gives the pupil's points.
    pub counts: bool,
}

/// Finds the tests on which three quarters of the solutions that ran them print the same wrong output.
pub fn suspect_tests(results: &[&SolutionResult]) -> Vec<SuspectTest> {
    let count = results.iter().map(|result| result.tests.len()).max().unwrap_or(0);
    let mut suspects = Vec::new();
    for index in 0..count {
        let tests = results.iter().filter_map(|result| result.tests.get(index));
        let ran: Vec<&TestResult> = tests.filter(|test| test.verdict != Verdict::Skipped).collect();
        let same = commonest_wrong_outputs(&ran);
        if same.len() >= FEWEST_WITNESSES && 4 * same.len() >= 3 * ran.len() {
            suspects.push(SuspectTest {
                name: ran[0].name.clone(),
                agreeing: same.len(),
                ran: ran.len(),
                output: same[0].clone(),
            });
        }
    }
    suspects
}

/// Gives the largest set of wrong outputs that have the same tokens.
fn commonest_wrong_outputs<'a>(runs: &[&'a TestResult]) -> Vec<&'a Preview> {
    let mut by_tokens: BTreeMap<_, Vec<&Preview>> = BTreeMap::new();
    for run in runs.iter().filter(|run| run.verdict == Verdict::WrongAnswer) {
        let output = run.evidence.as_ref().and_then(|evidence| evidence.output.as_ref());
        let Some(output) = output.filter(|output| output.size > 0) else { continue };
        let mut tokens: Vec<&[u8]> =
            output.bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
        // Of a long output only the part at the first mistake is known, and spaces shift where that part ends.
        if !output.is_whole() {
            tokens.truncate(50);
        }
        by_tokens.entry((output.skipped_lines, tokens)).or_default().push(output);
    }
    by_tokens.into_values().max_by_key(Vec::len).unwrap_or_default()
}

/// Takes each pupil's name and cell, and gives the sets of pupils who handed in the same program in any version.
pub fn alike(cells: &[(&str, &Cell)]) -> Vec<Vec<AlikeSource>> {
    let mut by_program: BTreeMap<_, Vec<AlikeSource>> = BTreeMap::new();
    for &(pupil, cell) in cells {
        for (place, version) in cell.versions().enumerate() {
            let result = &version.result;
            let shapes = version.source.iter().map(|file| shape(&result.language, &file.text));
            let shape: String = shapes.collect();
            if shape.is_empty() {
                continue;
            }
            // A shape cannot tell `gcd` from `lcm`, and a result can.
            let set = by_program.entry((shape, result.verdict, marks(version.score))).or_default();
            if set.last().is_none_or(|last| last.pupil != pupil) {
                set.push(AlikeSource { pupil: pupil.into(), path: result.path.clone(), counts: place == 0 });
            }
        }
    }
    let mut sets: Vec<_> = by_program.into_values().filter(|set| set.len() > 1).collect();
    for set in &mut sets {
        set.sort_by_cached_key(|source| natural_order(&source.pupil));
    }
    sets.sort_by_cached_key(|set| natural_order(&set[0].pupil));
    sets
}

/// The tokens of a source without its comments, and with each name as the number of its first appearance.
fn shape(language: &str, source: &str) -> String {
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| tokens_with(r#"#.*|(?s:""".*?""")"#));
    static PASCAL: LazyLock<Regex> = LazyLock::new(|| tokens_with(r"//.*|(?s:\{.*?\}|\(\*.*?\*\))"));
    static LIKE_C: LazyLock<Regex> = LazyLock::new(|| tokens_with(r"//.*|(?s:/\*.*?\*/)"));
    let (tokens, source) = match language {
        "python" | "pypy" => (&PYTHON, source.to_owned()),
        "pascal" => (&PASCAL, source.to_lowercase()),
        _ => (&LIKE_C, source.to_owned()),
    };
    let mut numbers = HashMap::new();
    let mut shape = String::new();
    for token in tokens.captures_iter(&source).filter(|token| token.name("comment").is_none()) {
        match token.name("name").map(|name| name.as_str()) {
            Some(name) if !is_among(name, FIXED_WORDS) => {
                let next = numbers.len();
                shape += &format!("${}", numbers.entry(name).or_insert(next));
            }
            _ => shape += &token[0],
        }
        shape.push(' ');
    }
    shape
}

/// Matches one token of a language with these comments.
fn tokens_with(comment: &str) -> Regex {
    let quoted = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let number = r"[0-9]\w*";
    // regex-lite knows no Unicode classes, so a letter is anything but an ASCII sign, space or digit.
    let (letter, letter_or_digit) = (r"[^\x00-@\[-^`{-\x7f]", r"[^\x00-/:-@\[-^`{-\x7f]");
    let token = format!(r"(?<comment>{comment})|{quoted}|{number}|(?<name>\.?{letter}{letter_or_digit}*)|\S");
    Regex::new(&token).expect("a test uses it")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_spaces_and_comments_do_not_tell_programs_apart() {
        for (language, one, other, is_same) in [
            ("cpp", "int a=1; // mine\nf(a,\"//\");", "/* 2 */ int число = 1;\r\nf( число, \"//\" );", true),
            ("python", "\"\"\"Mine.\n\"\"\"\nn = 7 // 2 # half", "count=7//2", true),
            ("pascal", "VAR a: integer; { x }", "var Total:Integer;", true),
            ("python", "n = 7 // 2", "n = 7 // 3", false),
            ("cpp", "f(a, b, a);", "f(a, b, b);", false),
            ("cpp", "max(a, b)", "min(a, b)", false),
            ("cpp", "puts(\"YES\")", "puts(\"NO\")", false),
        ] {
            assert_eq!(shape(language, one) == shape(language, other), is_same, "{one}");
        }
    }
}
