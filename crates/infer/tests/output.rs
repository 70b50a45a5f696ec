//! What a statement says about which outputs are right.

use olymp_infer::{OutputRules, output_rules};

fn rules(output: &str) -> OutputRules {
    output_rules(&format!("You may choose any box.\n\nInput\nThe only line has n.\n\nOutput\n{output}"))
}

#[test]
fn several_answers_are_recognised_however_they_are_allowed() {
    let outputs = [
        "If there are several answers, print any.",
        "Print the boxes in any order.",
        "Any of them will be accepted.",
        "You don't have to minimise the number of moves.",
        "The order of the boxes does not matter.",
        "Print such a permutation.",
        "Print two numbers x and y such that x + y = n.",
        "Print n integers b_i (1 <= b_i <= 100).",
        "Print the indices of the chosen boxes.",
        "Print n integers, or print -1 if that is impossible.",
    ];
    for output in outputs {
        assert_eq!(rules(output).several_answers.as_deref(), Some(output));
    }
}

#[test]
fn an_output_that_a_rule_makes_unique_has_one_answer() {
    let outputs = [
        "Print the number of pairs such that both boxes are red.",
        "Print \"YES\" if there is a box such that it fits. You may print each letter in any case.",
        "If there are several answers, print the smallest one.",
        "Print such a permutation. It must be lexicographically smallest.",
    ];
    for output in outputs {
        assert_eq!(rules(output).several_answers, None);
    }
}

#[test]
fn tolerance_and_letter_case_come_with_their_sentences() {
    for output in [
        "The absolute error must not exceed $10^{-6}$.",
        "The error may be 1e-6.",
        "Print at least 6 digits after the point.",
    ] {
        assert_eq!(rules(output).tolerance.map(|found| found.0), Some(1e-6), "{output}");
    }
    let rules = rules("Print YES or NO. You may use any case.");
    assert_eq!((rules.any_case.as_deref(), rules.tolerance), (Some("You may use any case."), None));
}

#[test]
fn the_outputs_for_no_answer_are_listed() {
    let outputs: [(&str, &[&str]); 5] = [
        ("If there is no path, print -1.", &["-1"]),
        ("Print \"YES\" if it fits, and \"NO\" otherwise.", &["NO"]),
        ("Print x, or \"No solution\" if it does not exist.", &["No solution"]),
        ("If it is impossible, print 0 0.", &["0 0"]),
        ("Print 2 integers.", &[]),
    ];
    for (output, markers) in outputs {
        assert_eq!(rules(output).no_answer, markers, "{output}");
    }
}

#[test]
fn a_language_without_a_table_is_unread() {
    assert!(output_rules("Si existen varias respuestas correctas, imprima cualquiera de ellas.").is_unread);
    assert!(!rules("Print n.").is_unread);
}

#[test]
fn a_free_choice_in_the_story_leaves_a_best_value_unique() {
    let story = "You don't have to minimise the number of moves.\n\nInput\nThe only line has n.\n\nOutput\n";
    let several = |output: &str| output_rules(&format!("{story}{output}")).several_answers.is_some();
    assert!(!several("Print the minimum cost after placing the boxes in any order."));
    assert!(several("Print the minimum cost and the moves."));
    assert!(several("Print the number of moves k. The next k lines must describe them."));
}

#[test]
fn the_bounds_of_an_input_or_an_index_are_no_choice() {
    let headless = "The first line contains an integer n (1 <= n <= 9). Print the square of n.";
    assert_eq!(output_rules(headless).several_answers, None);
    assert_eq!(rules("Print n integers, the j-th (1 <= j <= n) being a sum.").several_answers, None);
    let rows = "In the next k lines, print a box and the number of its balls b (0 <= b <= 9).";
    assert_eq!(rules(rows).several_answers.as_deref(), Some(rows));
}

#[test]
fn words_of_the_story_give_no_tolerance_and_no_letter_case() {
    for output in [
        "Print the number of runners who finish within 0.01 seconds.",
        "Print the product, which has up to 100 digits.",
        "In any case, print the length first.",
        "Print a word of uppercase or lowercase letters.",
        "Print the names, sorted case-insensitively.",
    ] {
        assert_eq!((rules(output).tolerance, rules(output).any_case), (None, None), "{output}");
    }
    let story = "The scales have an error of 0.001 grams.\n\nInput\nThe only line has n.\n\nOutput\nPrint n.";
    assert_eq!(output_rules(story).tolerance, None);
}

#[test]
fn a_marker_of_numbers_is_found_away_from_the_verb() {
    assert_eq!(rules("Print such a number, or -1 if it does not exist.").no_answer, ["-1"]);
    assert_eq!(rules("If there is no such pair, print \"-1 -1\".").no_answer, ["-1 -1"]);
    assert!(rules("Print the shift, which is 1 or -1.").no_answer.is_empty());
}

fn russian_rules(output: &str) -> OutputRules {
    output_rules(&format!("Входные данные\nВ первой строке дано число n.\n\nВыходные данные\n{output}"))
}

#[test]
fn russian_tells_several_answers_from_one() {
    for output in [
        "Если ответов несколько, выведите любой из них.",
        "Номера можно выводить в произвольном порядке.",
        "Выведите одно из кратчайших решений.",
        "Выведите такие числа x и y, что x + y = n.",
        "Минимизировать число ходов не требуется.",
    ] {
        assert_eq!(russian_rules(output).several_answers.as_deref(), Some(output));
    }
    for output in [
        "Выведите количество способов.",
        "Если ответов несколько, выведите наименьший.",
        "Выведите одно из двух слов: YES или NO.",
        "Буквы можно выводить в любом регистре.",
    ] {
        assert_eq!(russian_rules(output).several_answers, None);
    }
}

#[test]
fn russian_gives_tolerance_letter_case_and_no_answer() {
    for output in [
        "Абсолютная погрешность не должна превышать 10^{-3}.",
        "Выведите ответ с точностью до 0,001.",
        "Выведите ответ с точностью не менее трёх знаков после запятой.",
    ] {
        assert_eq!(russian_rules(output).tolerance.map(|found| found.0), Some(1e-3), "{output}");
    }
    assert!(russian_rules("Буквы можно выводить в любом регистре.").any_case.is_some());
    assert_eq!(russian_rules("Если пути не существует, выведите −1.").no_answer, ["-1"]);
    assert_eq!(russian_rules("Если решения нет, выведите «NO».").no_answer, ["NO"]);
}

#[test]
fn a_best_value_is_unique_in_russian_too() {
    let story = "Минимизировать число ходов не нужно.\n\nВходные данные\nДано число n.\n\nВыходные данные\n";
    let several = |output: &str| output_rules(&format!("{story}{output}")).several_answers.is_some();
    assert!(!several("Выведите минимальную стоимость."));
    assert!(several("Выведите минимальную стоимость и ходы."));
    assert!(several("Выведите количество ходов, за которым следуют их номера."));
}
