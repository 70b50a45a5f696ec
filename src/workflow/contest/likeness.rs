//! What hand-ins have in common that is worth a look: one wrong output, or one program.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use olymp_base::text::natural_order;
use olymp_base::units::marks;
use olymp_judge::{Preview, SolutionResult, TestResult};
use olymp_problem::Verdict;
use regex_lite::Regex;

use super::cell::Cell;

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

/// The tests on which three quarters of those who ran them have one wrong output.
pub fn suspect_tests(results: &[&SolutionResult]) -> Vec<SuspectTest> {
    let mut suspects: Vec<SuspectTest> = Vec::new();
    for index in 0..results.first().map_or(0, |result| result.tests.len()) {
        let ran: Vec<&TestResult> = results
            .iter()
            .map(|result| &result.tests[index])
            .filter(|test| test.verdict != Verdict::Skipped)
            .collect();
        let mut by_output: BTreeMap<_, Vec<&Preview>> = BTreeMap::new();
        let wrong = ran.iter().filter(|test| test.verdict == Verdict::WrongAnswer);
        for output in
            wrong.filter_map(|test| test.evidence.as_ref()?.output.as_ref()).filter(|output| output.size > 0)
        {
            let tokens: Vec<&[u8]> =
                output.bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
            // A long output is known only by its stretch at the first mistake, and spaces shift where that ends.
            let known = if output.is_whole() { tokens.len() } else { tokens.len().min(50) };
            by_output.entry((output.skipped_lines, tokens[..known].join(&b' '))).or_default().push(output);
        }
        if let Some(same) = by_output.into_values().max_by_key(Vec::len)
            && same.len() >= FEWEST_WITNESSES
            && 4 * same.len() >= 3 * ran.len()
        {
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

/// The tokens without comments, and with each name as the number of its first appearance.
fn shape(language: &str, source: &str) -> String {
    static TOKENS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [r#"#.*|(?s:""".*?""")"#, r"//.*|(?s:\{.*?\}|\(\*.*?\*\))", r"//.*|(?s:/\*.*?\*/)"].map(|comment| {
            let others = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9]\w*|(\.?[^\x00-@\[-^`{-\x7f][^\x00-/:-@\[-^`{-\x7f]*)|\S"#;
            Regex::new(&format!("({comment})|{others}")).expect("a test uses it")
        })
    });
    let (tokens, source) = match language {
        "python" | "pypy" => (&TOKENS[0], source.into()),
        "pascal" => (&TOKENS[1], source.to_lowercase()),
        _ => (&TOKENS[2], source.to_owned()),
    };
    let (mut names, mut shape) = (HashMap::new(), String::new());
    for token in tokens.captures_iter(&source).filter(|token| token.get(1).is_none()) {
        let name = token
            .get(2)
            .map(|name| name.as_str())
            .filter(|&name| !FIXED_WORDS.split(' ').any(|word| word == name));
        let next = names.len();
        shape += &name
            .map_or(format!("{} ", &token[0]), |name| format!("${} ", names.entry(name).or_insert(next)));
    }
    shape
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
