//! `olymp show` on the built-in problems.

use crate::support::*;

#[test]
fn every_text_fits_80_columns_without_markup() {
    for problem in PROBLEMS {
        for locale in ["en", "ru"] {
            for extra in [&[][..], &["--editorial"]] {
                let text = olymp(&[&["show", problem, "--locale", locale], extra].concat()).exits(0).stdout;
                assert_eq!(text.lines().next().unwrap().is_ascii(), locale == "en");
                for line in text.lines() {
                    assert!(line.chars().count() <= 80, "{line}");
                    assert!(!line.contains(['`', '#', '|', '\x1b']), "{line}");
                }
            }
        }
    }
}

#[test]
fn the_statement_comes_in_english_and_gives_nothing_away() {
    let statement = olymp(&["show", "choice"]).exits(0).says("Subtasks").says("    1 2 5\n");
    assert!(!statement.stdout.contains("LCM"));
    olymp(&["show", "choice", "--editorial"]).exits(0).says("LCM").says("Usual mistakes");
    olymp(&["show", "670c", "--locale", "RU"]).exits(0).says("Поход в кино").says("Codeforces");
    olymp(&["show", "choice", "--locale", "de"]).exits(2).complains("possible values: en, ru");
}
