//! Which sentences and guesses are doubts, and which inputs each doubt matters to.

use olymp_infer::{DoubtKind, Draft};

const LIST: &str = "The first line has n (1 <= n <= 9). The second line has n integers a_i (1 <= a_i <= 9).";

fn draft(statement: &str, samples: &[&str]) -> Draft {
    let samples: Vec<&[u8]> = samples.iter().map(|sample| sample.as_bytes()).collect();
    olymp_infer::draft(Some(statement), &samples).unwrap()
}

fn kinds_about(draft: &Draft, input: &str) -> Vec<DoubtKind> {
    assert_eq!(draft.spec.validate(&mut input.as_bytes()).unwrap(), None, "{input}\n{}", draft.text);
    draft.doubts_about(input.as_bytes()).iter().map(|doubt| doubt.kind).collect()
}

#[test]
fn harmless_and_understood_sentences_are_no_doubt() {
    let sentences = [
        "---",
        "N is an integer.",
        "The numbers in a line are separated by single spaces.",
        "Here a_i is the height of the i-th giraffe in the queue for ice cream.",
        "The giraffes are numbered from 1 to n.",
        "The heights may coincide.",
        "It is not guaranteed that the heights are distinct.",
        "Please do not use the %lld specifier to read 64-bit integers.",
        "It is guaranteed that all a_i are distinct.",
        "The heights are given in increasing order, that is, each giraffe is taller than the last.",
        "It is guaranteed that n is odd.",
        "The sum of a_i does not exceed 20.",
    ];
    for sentence in sentences {
        let draft = draft(&format!("Input\n{LIST}\n\n{sentence}"), &["3\n1 4 6\n"]);
        assert!(draft.doubts.is_empty() && draft.cautious.is_none(), "{:?}", draft.doubts);
    }
}

#[test]
fn a_sentence_with_a_word_that_is_not_accounted_for_is_a_doubt() {
    let sentences = [
        "Such a pair can always be found.",
        "Neighbours differ in parity.",
        "Remember that the heights form a palindrome or a prime.",
        "If n is odd, then the last height is even.",
        "A height cannot be repeated more than twice.",
        "You may assume that the giraffes stand in a zigzag.",
        "Some giraffe outgrows the rest.",
        "The first number is 1.",
        "The heights may coincide, but neighbours never do.",
        "The sorted heights may coincide.",
        "If some giraffe is tall, its neighbour is short.",
        "Tall giraffes stand apart (see the samples).",
        "It is guaranteed that the answer exists.",
        "It is guaranteed that n is in the list.",
        "All a_i are distinct, and their product fits in a byte.",
        "Here a_i is the height of the i-th giraffe, which is never a square.",
        "The product of the heights does not exceed 500.",
    ];
    for sentence in sentences {
        let draft = draft(&format!("Input\n{LIST}\n\n{sentence}"), &["3\n1 4 6\n"]);
        let said: Vec<String> = draft.doubts_about(b"2\n1 2\n").iter().map(ToString::to_string).collect();
        assert_eq!(said, [format!("the statement says: {sentence}")]);
        assert_eq!(kinds_about(&draft, "3\n1 4 6\n"), [], "a sample is legal");
    }
}

#[test]
fn promises_in_the_legend_and_the_output_section_count() {
    let statements = [
        format!("It is guaranteed that some giraffe can see the sea.\nInput\n{LIST}"),
        format!("You are given a rooted tree.\nInput\n{LIST}"),
        format!("Input\n{LIST}\nOutput\nPrint the pair. You may assume that there is one."),
    ];
    for statement in statements {
        assert_eq!(
            kinds_about(&draft(&statement, &["3\n1 4 6\n"]), "1\n1\n"),
            [DoubtKind::NotUnderstood],
            "{statement}"
        );
    }
}

#[test]
fn a_hint_matters_only_to_inputs_that_break_its_strictest_reading() {
    let statement = format!("Ann has a permutation.\nInput\n{LIST}");
    let hinted = draft(&statement, &["3\n2 3 1\n"]);
    assert_eq!(kinds_about(&hinted, "2\n2 1\n"), []);
    assert_eq!(kinds_about(&hinted, "2\n2 2\n"), [DoubtKind::NotUnderstood]);
    assert!(draft(&statement, &["3\n2 2 1\n"]).doubts.is_empty(), "the sample shows that it is another list");

    let lucky =
        draft("Input\nThe line has a lucky number p and a number k (2 <= p, k <= 99).", &["7 3\n", "13 4\n"]);
    assert_eq!(kinds_about(&lucky, "13 90\n"), []);
    assert_eq!(kinds_about(&lucky, "9 3\n"), [DoubtKind::NotUnderstood]);
}

#[test]
fn a_guessed_bound_does_not_matter_within_the_samples_values() {
    let draft = draft(
        "Input\nThe first line has n (1 <= n <= 9). The second line has n integers.",
        &["3\n20 5 70\n"],
    );
    assert_eq!(kinds_about(&draft, "2\n5 70\n"), []);
    assert_eq!(kinds_about(&draft, "1\n71\n"), [DoubtKind::GuessedUpperBound]);
    assert_eq!(kinds_about(&draft, "1\n4\n"), [DoubtKind::GuessedLowerBound]);
    assert_eq!(draft.doubts.iter().filter(|doubt| doubt.keeps_inputs_small()).count(), 1);
    assert_eq!(draft.cautious.unwrap().range("a"), Some(5..=70));
}

#[test]
fn a_guessed_alphabet_is_safe_only_for_plain_words_of_the_samples_letters() {
    let plain = draft("Input\nThe line has a word s (1 <= |s| <= 9).", &["abcdef\n"]);
    assert_eq!(kinds_about(&plain, "fad\n"), []);
    assert_eq!(kinds_about(&plain, "zap\n"), [DoubtKind::GuessedAlphabet]);
    let formula = draft("Input\nThe line has a word s (1 <= |s| <= 9).", &["1+2\n"]);
    assert_eq!(kinds_about(&formula, "++1\n"), [DoubtKind::GuessedAlphabet]);
}

#[test]
fn the_cautious_spec_keeps_what_the_samples_have_in_common() {
    let draft = draft(&format!("Input\n{LIST} The list is nice."), &["3\n2 4 8\n", "2\n4 6\n"]);
    let cautious = draft.cautious.unwrap();
    let allows = |input: &str| cautious.validate(&mut input.as_bytes()).unwrap().is_none();
    assert!(allows("2\n2 8\n"));
    for unlike in ["2\n8 2\n", "2\n4 4\n", "2\n2 5\n", "1\n2\n"] {
        assert!(!allows(unlike), "{unlike}");
    }
}

#[test]
fn no_statement_and_an_unknown_language_leave_only_the_samples_certain() {
    let spanish =
        "Entrada\nLa primera línea contiene un entero n (1 <= n <= 9), que siempre resulta ser impar.";
    assert_eq!(kinds_about(&draft(spanish, &["3\n"]), "2\n"), [DoubtKind::LanguageNotRead]);
    let bare = olymp_infer::draft(None, &[b"3\n", b"7\n"]).unwrap();
    assert_eq!(kinds_about(&bare, "5\n"), [DoubtKind::NoStatement]);
    assert_eq!(kinds_about(&bare, "7\n"), []);
}

#[test]
fn guessed_hours_do_not_matter_within_those_of_the_samples() {
    let time = draft("Input\nThe line has the time in the format hh:mm.", &["09:30\n", "11:00\n"]);
    assert_eq!(kinds_about(&time, "11:59\n"), []);
    assert_eq!(kinds_about(&time, "23:00\n"), [DoubtKind::GuessedShape]);
}

#[test]
fn a_promise_of_one_of_two_values_matters_only_where_a_value_is_missing() {
    let statement = "Input\nThe line has a string s (1 <= |s| <= 9), in which \"x\" denotes a wet cell and \"o\" a dry one.\n\
        It is guaranteed that there is at least one wet cell.";
    let draft = draft(statement, &["oxo\n"]);
    assert_eq!(kinds_about(&draft, "xxxxo\n"), []);
    assert_eq!(kinds_about(&draft, "ooo\n"), [DoubtKind::NotUnderstood]);
}

#[test]
fn a_rule_about_rows_that_the_draft_may_have_misread_is_a_doubt() {
    let rows = |rest: &str| {
        let statement = format!(
            "Input\nThe first line has n (3 <= n <= 9). Each of the next n lines has a_i and b_i (1 <= a_i, b_i <= n){rest}"
        );
        draft(&statement, &["3\n1 2\n2 3\n3 1\n"])
    };
    assert!(rows(". All pairs are distinct.").doubts.is_empty());
    for rest in [
        ". All scores are distinct.",
        ". All the numbers in the input are integers, the fields do not touch.",
        ", the cities that a road connects.",
    ] {
        assert!(rows(rest).doubts.iter().any(|doubt| doubt.blocks_proof()), "{rest}");
    }
}

#[test]
fn every_column_that_is_named_as_sorted_is_sorted() {
    let statement = "Input\nThe first line has n (1 <= n <= 9). Each of the next n lines has a_i and b_i \
                     (1 <= a_i, b_i <= 9). Both a_i and b_i are given in increasing order.";
    let draft = draft(statement, &["2\n1 2\n3 4\n"]);
    assert!(draft.text.contains("increasing(a)") && draft.text.contains("increasing(b)"), "{}", draft.text);
}
