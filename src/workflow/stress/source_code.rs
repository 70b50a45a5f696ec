//! Reads the numbers and strings of programs in any language. They only steer a search, so a misreading does no harm.

mod numbers;
mod tokens;

use std::collections::HashSet;
use std::hash::Hash;

use numbers::{Constant, Usage};
use olymp_base::files;
use olymp_problem::{Content, Source};
use olymp_run::Languages;
use olymp_spec::Dictionary;
use tokens::Token;

const MOST_NUMBERS: usize = 48;
const MOST_WORDS: usize = 24;
const LONGEST_WORD: usize = 100;
/// Only the start of a longer file is read.
const MOST_BYTES: usize = 200_000;
/// A statement with one of these names prints its strings, so they say little about the input.
const PRINTING: [&str; 9] =
    ["cout", "cerr", "print", "printf", "println", "Println", "puts", "write", "writeln"];

/// The code of some programs, without the comments.
#[derive(Default)]
pub struct SourceCode {
    tokens: Vec<Token>,
    constants: Vec<Constant>,
    pub has_python: bool,
}

impl SourceCode {
    /// A file that cannot be read is skipped, because building it will report that.
    pub fn read<'a>(sources: impl IntoIterator<Item = &'a Source>) -> SourceCode {
        let mut code = SourceCode::default();
        for file in sources.into_iter().flat_map(files_of) {
            let Ok(bytes) = file.read() else { continue };
            let start = &bytes[..bytes.len().min(MOST_BYTES)];
            let is_executable = start.contains(&0);
            if !is_executable {
                let tokens = tokens::of(&String::from_utf8_lossy(start), file.path());
                code.constants.extend(numbers::constants(&tokens));
                code.tokens.extend(tokens);
                code.has_python |= file.path().extension().is_some_and(|extension| extension == "py");
            }
        }
        code
    }

    pub fn followed_by(mut self, other: SourceCode) -> SourceCode {
        self.tokens.extend(other.tokens);
        self.constants.extend(other.constants);
        self.has_python |= other.has_python;
        self
    }

    /// Lists the numbers and words of the code, with the most useful first. Earlier sources win a tie.
    pub fn dictionary(&self) -> Dictionary {
        // Every search tries the numbers around zero anyway.
        let useful = self.constants.iter().filter(|constant| !(-1..=2).contains(&constant.value));
        let numbers = useful.map(|constant| (constant.usage, constant.value)).collect();
        Dictionary {
            numbers: best(numbers, MOST_NUMBERS).into(),
            words: best(self.words(), MOST_WORDS).into(),
        }
    }

    /// Whether some name or sign contains one of these, which are in lower case.
    pub fn mentions(&self, parts: &[&str]) -> bool {
        let mut spellings = self.tokens.iter().map(|token| token.spelling().to_lowercase());
        spellings.any(|spelling| parts.iter().any(|part| spelling.contains(part)))
    }

    /// Gives the constants for which a container is told to make room.
    pub fn reserved_sizes(&self) -> impl Iterator<Item = usize> {
        let reserved = self.constants.iter().filter(|constant| constant.usage == Usage::Reserved);
        reserved.filter_map(|constant| constant.value.try_into().ok())
    }

    /// Counts the tokens before the first use of a name.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.tokens.iter().position(|token| token.is(name))
    }

    /// Gives the fraction in the first call such as `function(0.25)`.
    pub fn argument_of(&self, function: &str) -> Option<f64> {
        let argument = self.tokens.get(self.place_of(function)? + 2)?;
        argument.spelling().trim_end_matches('f').parse().ok()
    }

    /// Lists each string, after a flag that says whether the program prints it.
    fn words(&self) -> Vec<(bool, Vec<u8>)> {
        let (mut words, mut is_printed) = (Vec::new(), false);
        for token in &self.tokens {
            match token {
                Token::Name(name) if PRINTING.contains(&name.as_str()) => is_printed = true,
                Token::Text(text) if could_be_input(text) => {
                    words.push((is_printed, text.clone().into_bytes()));
                }
                Token::LineEnd => is_printed = false,
                _ if token.is(";") => is_printed = false,
                _ => {}
            }
        }
        words
    }
}

fn files_of(source: &Source) -> Vec<Content> {
    if !source.path().is_dir() {
        return vec![source.content.clone()];
    }
    let files = files::files_under(source.path()).unwrap_or_default();
    files.into_iter().filter(|file| Languages::is_source(file)).map(Content::File).collect()
}

fn could_be_input(text: &str) -> bool {
    let is_format = text.len() > 1 && (text.contains(['%', '\\']) || text.contains("{}"));
    let is_printable = text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    is_printable && !is_format && !text.trim().is_empty() && text.len() <= LONGEST_WORD && text != "__main__"
}

/// Keeps the values with the lowest ranks, and no value twice.
fn best<Rank: Ord + Copy, T: Clone + Eq + Hash>(mut ranked: Vec<(Rank, T)>, most: usize) -> Vec<T> {
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut seen = HashSet::new();
    ranked.into_iter().map(|(_, value)| value).filter(|value| seen.insert(value.clone())).take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str, text: &str) -> Dictionary {
        let bytes = text.as_bytes().to_vec().into();
        SourceCode::read([&Source::new(Content::Memory { name: name.into(), bytes })]).dictionary()
    }

    #[test]
    fn a_constant_is_worked_out_however_it_is_written() {
        for (name, text, value) in [
            ("a.cpp", "const int M = 1e9+7;", 1_000_000_007),
            ("a.cpp", "int a[100'005];", 100_005),
            ("a.cpp", "x = 0x3f3f3f3f;", 0x3f3f_3f3f),
            ("a.cpp", "x = (1LL<<61) - 1;", (1 << 61) - 1),
            ("a.cpp", "int a[2*100000+5];", 200_005),
            ("a.cpp", "x = (int)2.5e5 + 1;", 250_001),
            ("a.cpp", "x = -4e18;", -4_000_000_000_000_000_000),
            ("a.cpp", "x = y * 700 + 2;", 700),
            ("a.cpp", "x = 700 + 2 * y;", 700),
            ("a.c", "#define N 500\nif (x == N * 4 + 1) {}", 2001),
            ("a.py", "M = 10**9+7 # 55 > 3", 1_000_000_007),
            ("a.py", "M = pow(10, 9) + 9", 1_000_000_009),
            ("a.py", "x = y // 1_000", 1000),
            ("a.rs", "fn f<'a>(x: &'a u8) { 998_244_353u64 }", 998_244_353),
            ("a.pas", "{ x < 77 } const n = 1 shl 20;", 1 << 20),
        ] {
            assert_eq!(read(name, text).numbers.first(), Some(&value), "{text}");
        }
    }

    #[test]
    fn what_is_compared_comes_first_and_comments_and_formats_are_left_out() {
        let text = "#include \"lib.h\"\n// 11 isn't \"it\"\nint a[300]; /* 12 */ f(40, 1e-9, 0.5);\n\
            scanf(\"%d\", &n); puts(\"YES\"); if (n == 4242 || s == \"magic\" || c == '#') {}";
        let found = read("a.cpp", text);
        assert_eq!(*found.numbers, [4242, 300, 40]);
        assert_eq!(*found.words, [&b"magic"[..], b"#", b"YES"]);
    }

    #[test]
    fn odd_sources_give_a_bounded_dictionary() {
        let table: String = (0..5000).map(|number| format!("{number}, 'w{number}', ")).collect();
        let found = read("a.py", &table);
        assert_eq!((found.numbers.len(), found.words.len()), (MOST_NUMBERS, MOST_WORDS));
        for text in ["(".repeat(20_000), "2**".repeat(9000), "1<<999; 1/0; 1e999; \"é".into()] {
            assert!(read("a.py", &text).words.is_empty());
        }
    }
}
