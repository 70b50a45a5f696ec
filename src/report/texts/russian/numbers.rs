//! Numbers in Russian sentences.

/// The forms of the noun are those that follow 1, 2 and 5.
pub fn counted(count: usize, [one, few, many]: [&str; 3]) -> String {
    let noun = match (count % 100, count % 10) {
        (11..=14, _) => many,
        (_, 1) => one,
        (_, 2..=4) => few,
        _ => many,
    };
    format!("{count} {noun}")
}

/// Writes a number with a decimal comma.
pub fn decimal(number: impl ToString) -> String {
    number.to_string().replace('.', ",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_takes_the_form_that_its_number_needs() {
        let all =
            [0, 1, 2, 5, 11, 14, 21, 24, 101, 112].map(|count| counted(count, ["тест", "теста", "тестов"]));
        assert_eq!(
            all.join(", "),
            "0 тестов, 1 тест, 2 теста, 5 тестов, 11 тестов, 14 тестов, 21 тест, 24 теста, 101 тест, 112 тестов"
        );
    }
}
