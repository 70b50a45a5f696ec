//! Seeded damage to specs and inputs, none of which may cause a panic.

use olymp_spec::{Reaction, Spec, cpp_validator};

use crate::examples::EXAMPLES;
use crate::random::Random;
use crate::{parsed, verdict};

const INPUT_PIECES: &[&str] =
    &[" ", "\n", "\r", "-", ".", "0", "S", "a", "é", "9223372036854775807", "99999999999999999999"];
const SPEC_PIECES: &[&str] = &[
    " ", "\n", "\n  ", "(", ")", "[", "]", "|", ",", ";", ":", "\"", "_", "-", "^", "*", "/", "≤", "é", "\\",
    "i", "n", "a", "0", "1e18", "2^126", "0.5", "[i+1]", "[n]", " in ", " or ", "sum(a)", "repeat ",
    "either",
];

impl Random {
    fn damaged(&mut self, text: &str, pieces: &[&str]) -> String {
        let mut characters: Vec<char> = text.chars().collect();
        let start = self.below(characters.len() + 1);
        let end = (start + self.below(3)).min(characters.len());
        let piece = if self.below(4) == 0 { "" } else { pieces[self.below(pieces.len())] };
        characters.splice(start..end, piece.chars());
        characters.into_iter().collect()
    }

    /// Mostly changes a digit, which keeps the layout and so reaches the conditions.
    pub fn damaged_input(&mut self, input: &str) -> String {
        let digits: Vec<usize> =
            input.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        if self.below(3) == 0 {
            return self.damaged(input, INPUT_PIECES);
        }
        let at = digits[self.below(digits.len())];
        format!("{}{}{}", &input[..at], self.below(6), &input[at + 1..])
    }
}

#[test]
fn damaged_inputs_never_panic() {
    let mut random = Random(1);
    for example in EXAMPLES {
        let spec = parsed(example.spec);
        for _ in 0..300 {
            verdict(&spec, random.damaged_input(example.legal));
        }
    }
}

#[test]
fn damaged_specs_never_panic() {
    let mut random = Random(2);
    for example in EXAMPLES {
        for _ in 0..400 {
            let text = random.damaged(example.spec, SPEC_PIECES);
            let narrowed = Spec::parse(&text).and_then(|spec| match spec.conditions().pop() {
                Some(last) if random.below(2) == 0 => spec.requiring(&random.damaged(&last, SPEC_PIECES)),
                _ => Ok(spec),
            });
            match narrowed {
                Ok(spec) => {
                    verdict(&spec, example.legal);
                    verdict(&spec, random.damaged_input(example.legal));
                    cpp_validator(&spec, &[], 0, 1);
                }
                Err(error) => assert!(error.to_string().starts_with("line ")),
            }
        }
    }
}

#[test]
fn a_damaged_spec_generates_and_shrinks_only_what_it_accepts() {
    let (mut random, mut steps) = (Random(4), 0);
    for example in EXAMPLES {
        for seed in 0..40 {
            let text = random.damaged(example.spec, SPEC_PIECES);
            let Ok(spec) = Spec::parse(&text) else { continue };
            let Ok(input) = spec.generate(seed, 5) else { continue };
            assert_eq!(verdict(&spec, &input), "legal", "{text}");
            // Damage can make even the least legal input huge.
            let last_step = steps + if input.len() < 1000 { 100 } else { 1 };
            spec.shrink(&input, &mut |candidate| {
                assert_eq!(verdict(&spec, candidate), "legal", "{text}");
                steps += 1;
                match random.below(3) {
                    _ if steps == last_step => Reaction::OutOfTime,
                    0 => Reaction::Fails,
                    _ => Reaction::Passes,
                }
            });
        }
    }
    assert!(steps > 1000, "only {steps} steps were checked");
}
