//! Which reading a flattened formula gets, and which inputs its doubt matters to.

use olymp_infer::{DoubtKind, Draft};

fn draft(input_section: &str, sample: &str) -> Draft {
    olymp_infer::draft(Some(&format!("Input\n{input_section}")), &[sample.as_bytes()]).unwrap()
}

fn most(draft: &Draft, name: &str) -> i64 {
    *draft.spec.range(name).unwrap().end()
}

fn kinds_about(draft: &Draft, input: &str) -> Vec<DoubtKind> {
    draft.doubts_about(input.as_bytes()).iter().map(|doubt| doubt.kind).collect()
}

#[test]
fn a_lone_105_is_a_power_in_doubt_only_above_105() {
    let draft = draft("The line has an integer n (1 ≤ n ≤ 105).", "7\n");
    assert_eq!(most(&draft, "n"), 100_000);
    assert_eq!(kinds_about(&draft, "105\n"), []);
    assert_eq!(kinds_about(&draft, "106\n"), [DoubtKind::GuessedPower]);
    assert_eq!(draft.cautious.unwrap().range("n"), Some(1..=105));
}

#[test]
fn a_sample_or_a_neighbour_leaves_no_doubt() {
    let settled = [
        ("The line has an integer n (1 ≤ n ≤ 105).", "106\n"),
        ("The line has integers n and k (1 ≤ n ≤ 105, 1 ≤ k ≤ 2·105).", "7 3\n"),
        ("The line has integers n and k (1 ≤ n ≤ 105, 1 ≤ k ≤ 109).", "7 300\n"),
        ("The first line has n (1 ≤ n ≤ 105). The second line has n integers (1 ≤ ai ≤ 9).", "2\n4 4\n"),
        ("The line has an integer n\n (1≤n≤105\n).", "7\n"),
        ("The line has an integer n\n (1≤n≤105\n).\nOutput\nPrint $n$ with its dollar signs.", "7\n"),
        ("The line has integers n and k (1 ≤ n ≤ 105, 1 ≤ k ≤ 10^9).", "200 3\n"),
    ];
    for (statement, sample) in settled {
        let draft = draft(statement, sample);
        assert_eq!(most(&draft, "n"), 100_000, "{statement}");
        assert!(draft.doubts.is_empty(), "{statement}\n{:?}", draft.doubts);
    }
}

#[test]
fn markup_means_what_it_says() {
    let statements = [
        "The line has an integer $n$ ($1 \\le n \\le 105$).",
        "The line has an integer $n$ ($1 ≤ n ≤ 105$).",
        "<p>The line has an integer n (1 &le; n &le; 105).</p>",
    ];
    for statement in statements {
        let draft = draft(statement, "7\n");
        assert_eq!((most(&draft, "n"), draft.doubts.len()), (105, 0), "{statement}");
    }
}

#[test]
fn the_smaller_reading_leaves_every_input_legal_and_says_that_larger_ones_may_be() {
    let statements = [
        ("The line has integers n and k (1 ≤ n ≤ 105, 1 ≤ k ≤ 10^9).", 105),
        ("The line has integers n\n and k\n (1≤n≤250\n, 1≤k≤9\n).", 250),
    ];
    for (statement, bound) in statements {
        let draft = draft(statement, "7 3\n");
        assert_eq!(most(&draft, "n"), bound);
        assert_eq!(kinds_about(&draft, &format!("{bound} 1\n")), []);
        assert!(matches!(&draft.doubts[..], [doubt] if doubt.keeps_inputs_small()), "{:?}", draft.doubts);
    }
}

#[test]
fn a_sample_tells_a_power_of_two_from_a_product() {
    let statement = "The line has integers k\n and x\n (1≤k≤9\n, 0≤x≤2k\n).";
    assert!(draft(statement, "4 8\n").text.contains("x <= 2 * k"));
    assert!(draft(statement, "4 9\n").text.contains("x <= 2^k"));
}

#[test]
fn a_paste_survives_the_editor_that_saves_it() {
    let paste = "The first line has n (1≤n≤2⋅10 \n5\n ). The second line has n integers a \ni\n\u{200b}\n  \
                 (1≤a \ni\n\u{200b}\n ≤10 \n9\n ).";
    for saved in [paste.to_string(), paste.replace('\n', "\r\n"), paste.replace(" \n", "\n")] {
        let draft = draft(&saved, "2\n4 4\n");
        assert_eq!((most(&draft, "n"), most(&draft, "a")), (200_000, 1_000_000_000), "{}", draft.text);
    }
}

#[test]
fn a_list_of_numbers_is_not_one_number_in_groups() {
    let draft = draft("The line has integers a and b (1 <= a <= 10,100 <= b <= 200).", "7 150\n");
    assert_eq!((draft.spec.range("a"), draft.spec.range("b")), (Some(1..=10), Some(100..=200)));
}

#[test]
fn a_flat_tolerance_is_a_power() {
    let rules = olymp_infer::output_rules(
        "Input\nThe line has n\n (1≤n≤105\n).\nOutput\nThe absolute or relative error must not exceed 10−6\n.",
    );
    assert_eq!(rules.tolerance.map(|tolerance| tolerance.0), Some(1e-6));
}

#[test]
fn characters_that_have_lost_their_font_are_still_characters() {
    let rules =
        [("consisting of # and . characters", "#..", "[#.]"), ("of letters r, y or g", "ggy", "[gry]")];
    for (rule, sample, alphabet) in rules {
        let statement =
            format!("The first line has n\n (1≤n≤9\n).\nThe second line has a string of length n\n {rule}.");
        let draft = draft(&statement, &format!("3\n{sample}\n"));
        assert!(
            draft.text.contains(&format!("s in {alphabet}")) && draft.doubts.is_empty(),
            "{}",
            draft.text
        );
    }
}
