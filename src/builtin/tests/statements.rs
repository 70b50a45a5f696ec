//! The statements say what `problem.toml`, `input.spec` and the samples say.

use olymp_problem::{Answer, Input, Problem, TextKind};

use crate::builtin::{NATIVES, find};

const HEADINGS: [(&str, [&str; 6]); 2] = [
    ("en", ["Input", "Output", "Limits", "Samples", "Notes", "Source"]),
    ("ru", ["Входные данные", "Выходные данные", "Ограничения", "Примеры", "Примечания", "Источник"]),
];

/// Each problem in each locale, with the texts of its sections.
fn statements() -> impl Iterator<Item = (Problem, Vec<String>)> {
    NATIVES.into_iter().flat_map(|native| {
        HEADINGS.map(|(locale, headings)| {
            let problem = find(native.name).unwrap().unwrap();
            let statement = problem
                .texts
                .iter()
                .find(|text| text.kind == TextKind::Statement && text.locale.as_deref() == Some(locale));
            let text = statement.unwrap().content.text().unwrap();
            let (found, sections): (Vec<&str>, Vec<&str>) =
                text.split("\n## ").skip(1).map(|section| section.split_once('\n').unwrap()).unzip();
            assert_eq!(found, headings);
            (problem, sections.into_iter().map(String::from).collect())
        })
    })
}

/// The numbers of a line, whose thousands may be set apart.
fn numbers(line: &str) -> Vec<i64> {
    let line = line.replace(",0", "0").replace(" 000", "000").replace("\u{a0}000", "000");
    line.split(|character: char| !character.is_ascii_digit())
        .filter_map(|number| number.parse().ok())
        .collect()
}

#[test]
fn limits_are_those_that_the_judge_uses() {
    for (problem, sections) in statements() {
        let spec = problem.root.rules.spec.as_ref().unwrap();
        let items: Vec<&str> = sections[2].lines().filter_map(|line| line.strip_prefix("- ")).collect();
        assert_eq!(
            [numbers(items[0]), numbers(items[1])],
            [[problem.limits.time.as_secs() as i64], [problem.limits.memory_mib as i64]]
        );
        for name in spec.names() {
            let mentions = |item: &&&str| item.split([' ', ',', '_']).any(|word| word == name);
            let (item, range) = (items[2..].iter().find(mentions).unwrap(), spec.range(name).unwrap());
            let expected =
                if item.ends_with("< n") { vec![*range.start()] } else { vec![*range.start(), *range.end()] };
            assert_eq!(numbers(item), expected, "{item}");
        }
    }
}

#[test]
fn subtasks_are_those_that_the_judge_uses() {
    for (problem, sections) in statements() {
        let rows: Vec<Vec<i64>> =
            sections[2].lines().filter(|line| line.starts_with('|')).skip(2).map(numbers).collect();
        let row = |subtask: &olymp_problem::Group| -> Vec<i64> {
            let most =
                ["N", "Q", "A"].map(|name| *subtask.rules.spec.as_ref().unwrap().range(name).unwrap().end());
            [
                numbers(&subtask.name),
                vec![subtask.max_score.unwrap() as i64],
                most.into(),
                numbers(&subtask.needs.join("+")),
            ]
            .concat()
        };
        assert_eq!(rows, problem.subtasks().into_iter().map(row).collect::<Vec<_>>());
    }
}

#[test]
fn samples_are_the_folder_s_with_the_solver_s_answers() {
    for (problem, sections) in statements() {
        let mut expected = Vec::new();
        for data in &problem.data {
            if let (Input::Stored(input), Answer::Stored(answer)) = (&data.input, &data.answer) {
                let mut solved = Vec::new();
                problem.builtin.unwrap().solve(&mut &input.read().unwrap()[..], &mut solved).unwrap();
                assert_eq!(*answer.read().unwrap(), *solved);
                expected.extend([input.text().unwrap(), answer.text().unwrap()]);
            }
        }
        let blocks = sections[3].split("```text\n").skip(1);
        assert_eq!(blocks.map(|block| block.split_once("```").unwrap().0).collect::<Vec<_>>(), expected);
    }
}
