//! Tests of comparing tokens.

use olymp_problem::Spacing;

use super::*;

fn difference(comparison: &Comparison, answer: &str, output: &str) -> Option<String> {
    first_difference(comparison, answer.as_bytes(), output.as_bytes())
        .map(|difference| difference.phrase.to_string())
}

#[test]
fn a_flag_is_named_only_if_it_would_accept_the_whole_output() {
    let message = |answer: &str, output: &str| {
        check(&Comparison::default(), answer.as_bytes(), output.as_bytes()).message
    };
    assert!(message("16.0", "16.000000000").ends_with("--float-tolerance 1e-9"));
    assert!(message("YES", "Yes").ends_with("--ignore-case"));
    for (answer, output) in [("YES 1", "Yes 2"), ("1000000007", "1000000008"), ("0.5", "0.6")] {
        assert!(!message(answer, output).contains("--"));
    }
}

#[test]
fn an_error_of_exactly_the_tolerance_passes() {
    for (tolerance, answer, output) in [(0.01, "0.13", "0.12"), (1e-6, "0.100000", "0.100001")] {
        let comparison = Comparison { absolute_tolerance: Some(tolerance), ..Comparison::default() };
        assert_eq!(difference(&comparison, answer, output), None);
    }
}

#[test]
fn every_differing_token_is_marked_but_not_one_within_the_tolerance() {
    let comparison = Comparison { absolute_tolerance: Some(0.1), ..Comparison::default() };
    assert_eq!(differing_places(&comparison, b"1.0 2\nNO\n7\n", b"1.01  3\nNO x"), [(0, 1), (1, 1), (2, 0)]);
}

#[test]
fn an_invisible_character_is_spelled_out() {
    assert!(difference(&Comparison::default(), "1 2", "1\u{a0}2").unwrap().contains("`1\\u{a0}2`"));
}

#[test]
fn says_where_tokens_differ() {
    let plain = Comparison::default();
    assert_eq!(difference(&plain, "1 2\n", " 1\r\n\x0b2"), None);
    assert_eq!(difference(&plain, "1 2", "1\n3").unwrap(), "line 2, token 1: found `3`, expected `2`");
    assert_eq!(
        difference(&plain, "1 2", "1").unwrap(),
        "the output ends after line 1, token 1; expected `2`"
    );
    for (output, place) in [
        ("1 2\r\n\r\n 3\t9 5", "line 3, token 2: found `9`"),
        ("1 2\n3 4\n\n", "the output ends after line 2, token 2;"),
        ("1 2\n3 4 5\n6", "line 3, token 1: found `6`"),
    ] {
        let message = difference(&plain, "1 2\n3 4 5\n", output).unwrap();
        assert!(message.starts_with(place), "{message}");
    }
    assert_eq!(
        difference(&plain, "1", "1 x").unwrap(),
        "line 1, token 2: found `x`, expected the end of the output"
    );
    let long = "a".repeat(100_000);
    assert!(difference(&plain, &format!("{long}b"), &format!("{long}c")).unwrap().contains("aac`, expected"));
}

/// What is left of a text to compare.
fn normal_form(spacing: Spacing, text: &str) -> String {
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<String> = match spacing {
        Spacing::Any => return words(text),
        Spacing::FilledLines => text.lines().map(words).filter(|line| !line.is_empty()).collect(),
        Spacing::Lines => text.lines().map(words).collect(),
        Spacing::TrimmedLines => text.lines().map(|line| line.trim_end().into()).collect(),
        Spacing::StrippedLines => text.trim().lines().map(|line| line.trim().into()).collect(),
        Spacing::NonEmptyLines => {
            return format!(
                "{:?}",
                Vec::from_iter(text.split('\n').filter(|line| !line.is_empty()).map(words))
            );
        }
        Spacing::TrimmedLinesToLastSpace => {
            return format!(
                "{:?}",
                Vec::from_iter(text.trim_end_matches(['\r', '\n']).lines().map(str::trim_end))
            );
        }
        Spacing::AllTrimmedLines => {
            return format!("{:?}", Vec::from_iter(text.split('\n').map(str::trim_end)));
        }
        Spacing::WholeText => return format!("{:?}", Vec::from_iter(text.lines())),
        Spacing::Text => unreachable!("it does not treat the two texts alike"),
        Spacing::Exact => return text.into(),
    };
    lines.join("\n").trim_end_matches('\n').into()
}

#[test]
fn each_spacing_agrees_with_comparing_normal_forms() {
    let longer = |texts: &Vec<String>| {
        Some(texts.iter().flat_map(|text| ["a", " ", "\n", "\r\n"].map(|end| text.clone() + end)).collect())
    };
    let texts: Vec<String> =
        std::iter::successors(Some(vec![String::new()]), longer).take(5).flatten().collect();
    use Spacing::*;
    for spacing in [
        Any,
        FilledLines,
        NonEmptyLines,
        Lines,
        StrippedLines,
        TrimmedLines,
        TrimmedLinesToLastSpace,
        AllTrimmedLines,
        WholeText,
        Exact,
    ] {
        let comparison = Comparison { spacing, ..Comparison::default() };
        let forms: Vec<_> = texts.iter().map(|text| (text, normal_form(spacing, text))).collect();
        for (index, (answer, expected)) in forms.iter().enumerate() {
            for (output, found) in &forms[..index] {
                let is_equal = difference(&comparison, answer, output).is_none();
                assert_eq!(is_equal, expected == found, "{spacing:?} {answer:?} {output:?}");
            }
        }
    }
}

#[test]
fn options_decide_what_is_equal() {
    let absolute = Comparison { absolute_tolerance: Some(0.1), ..Comparison::default() };
    let relative = Comparison { relative_tolerance: Some(0.1), ..Comparison::default() };
    let caseless = Comparison { ignores_case: true, ..Comparison::default() };
    let spaced = Comparison { spacing: Spacing::Exact, ..Comparison::default() };
    for (comparison, answer, output, is_equal) in [
        (&absolute, "100", "1.0005e2", true),
        (&absolute, "100", "101", false),
        (&absolute, "1", "nan", false),
        (&relative, "100", "109", true),
        (&relative, "0", "0.01", false),
        (&caseless, "YES ДА", "yes да", true),
        (&caseless, "1", "1.0", false),
        (&spaced, "a b\n", "a b", false),
        (&spaced, "a", "A", false),
    ] {
        assert_eq!(difference(comparison, answer, output).is_none(), is_equal, "{answer} {output}");
    }
}
