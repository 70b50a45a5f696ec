use super::*;

/// Each problem is written as its given names with `/` between them, and then `=` and its title.
fn assert_fits(problems: &[&str], cases: &[(&str, &[usize])]) {
    let parts = |text: &str| Vec::from_iter(text.split('/').map(String::from));
    let split: Vec<_> = problems.iter().map(|text| text.split_once('=').unwrap()).collect();
    let given: Vec<_> = split.iter().map(|(given, _)| parts(given)).collect();
    let both = given.iter().zip(&split).map(|(given, (_, title))| (&given[..], Some(*title)));
    let names = ProblemNames::from_names(&Vec::from_iter(both));
    for (path, expected) in cases {
        assert_eq!(Vec::from_iter(names.of_path(&parts(path)).problems), *expected, "{path}");
    }
}

#[test]
fn a_file_is_for_the_problem_that_its_folder_or_its_name_says() {
    assert_fits(
        &["sum/a=", "sum2/b=", "1/c="],
        &[
            ("SUM.cpp", &[0]),
            ("sum2.py", &[1]),
            ("B/a.cpp", &[1]),
            ("sum2_v3.c", &[1]),
            ("sum_2.c", &[0]),
            ("a (1).py", &[0]),
            ("x/a2.py", &[0]),
            ("b.petrov-sum.py", &[0]),
            ("task_c.py", &[2]),
            ("1.py", &[2]),
            ("summer.cpp", &[]),
            ("main.cpp", &[]),
            ("12.py", &[]),
            ("2.py", &[]),
            ("9a.py", &[]),
        ],
    );
}

#[test]
fn a_look_alike_letter_a_number_or_a_title_names_a_problem() {
    assert_fits(
        &["sum/a=A + B", "max-sum/b=Задача B. Ёлки и палки", "max/c=Гири"],
        &[
            ("В.py", &[1]),
            ("задача С.py", &[2]),
            ("цикл с массивом.py", &[]),
            ("задача3.py", &[2]),
            ("Иванов task 2.py", &[1]),
            ("02.py", &[1]),
            ("2 задача — копия.py", &[1]),
            ("Aufgabe3.py", &[2]),
            ("№1.py", &[0]),
            ("2 (1).py", &[1]),
            ("v2.py", &[]),
            ("елки_и_палки.py", &[1]),
            ("a+b.py", &[0]),
            ("MaxSum.py", &[1]),
            ("max_sum.py", &[1]),
            ("Задача 3/main.cpp", &[2]),
            ("гири/1.py", &[2]),
            ("1/max.py", &[2]),
            ("sum.c.txt", &[0]),
            ("Petrov A/b.py", &[1]),
            ("sum/max/max.cpp", &[2]),
        ],
    );
}

#[test]
fn a_name_that_fits_two_problems_decides_nothing() {
    assert_fits(
        &["sum/a=Гири", "max/b=Гири"],
        &[
            ("sum_max.py", &[0, 1]),
            ("a_b.py", &[0, 1]),
            ("b_sum.py", &[0, 1]),
            ("гири.py", &[0, 1]),
            ("task2_sum.py", &[0, 1]),
            ("2/a.py", &[0, 1]),
            ("sum/max/main.cpp", &[0, 1]),
        ],
    );
}

#[test]
fn a_number_is_a_place_in_the_order_only_if_nothing_else_could_be_meant() {
    assert_fits(&["task3/a=", "task4/b="], &[("4.py", &[1]), ("task 3.py", &[0]), ("1.py", &[])]);
    assert_fits(&["c-sum/c=", "e-max/e="], &[("2.py", &[]), ("3.py", &[])]);
}
