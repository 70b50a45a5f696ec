//! Writes a checker that compares tokens as a problem does, for a judge that has no such comparator.

use olymp_problem::Comparison;

/// The source is C++, and follows testlib's protocol.
pub fn comparer_source(comparison: &Comparison) -> String {
    let Comparison {
        ignores_case,
        spacing,
        absolute_tolerance,
        relative_tolerance,
        is_bytewise,
        skips_utf8_mark,
        blanks,
        numbers,
        pairing,
    } = *comparison;
    include_str!("compare.cpp")
        .replace("@SPACING@", &format!("{spacing:?}"))
        .replace("@BLANKS@", &format!("{blanks:?}"))
        .replace("@NUMBERS@", &format!("{numbers:?}"))
        .replace("@PAIRING@", &format!("{pairing:?}"))
        .replace("@IGNORES_CASE@", &ignores_case.to_string())
        .replace("@SKIPS_MARK@", &(skips_utf8_mark || !is_bytewise).to_string())
        .replace("@ABSOLUTE@", &format!("{:e}", absolute_tolerance.unwrap_or(-1.0)))
        .replace("@RELATIVE@", &format!("{:e}", relative_tolerance.unwrap_or(-1.0)))
}
