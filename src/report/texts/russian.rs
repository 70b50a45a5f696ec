//! The texts in Russian.

mod crashes;
mod numbers;
mod phrases;
mod reasons;

use numbers::counted;
use olymp_base::locale::Locale;
use olymp_judge::Partial;

use super::table::Texts;

pub static TEXTS: Texts = Texts {
    locale: Locale::Ru,

    decimal_sign: ",",
    seconds: "с",
    milliseconds: "мс",
    bytes: |count| counted(count, ["байт", "байта", "байт"]),
    kibibytes: "КБ",
    mebibytes: "МБ",
    default_limits: "ограничения по умолчанию",
    default_time: "время задано по умолчанию",
    derived_time: "время подобрано по решениям жюри",
    default_memory: "память задана по умолчанию",

    standings: "Результаты",
    rank: "Место",
    pupil: "Ученик",
    total: "Итого",
    notes: "Примечания",
    counts: |pupils, problems, solutions| {
        let pupils = counted(pupils, ["ученик", "ученика", "учеников"]);
        let problems = counted(problems, ["задача", "задачи", "задач"]);
        let solutions = counted(solutions, ["решение", "решения", "решений"]);
        format!("{pupils}, {problems}, {solutions}")
    },
    unchanged: |solutions| format!("без изменений и без повторного запуска: {solutions}"),
    weight: "вес задачи, в баллах он уже учтён",
    no_handin: "не сдано",
    set_by_coach: "Баллы выставил учитель",
    not_judged: "Не проверено, и не по вине ученика",
    source_not_used: "Решение сдано, но не учтено",
    coach_tag: "учитель",
    unused_tag: "не учтено",
    protection_was_off: |names| {
        format!("Защита была отключена: {names}. Решения запускались без полной изоляции.")
    },
    details: "Подробности",
    details_are_secret: "Здесь видны закрытые тесты и все решения; на печать эта часть не выводится. Страницы для \
                         учеников создаёт ключ --feedback.",
    back_to_table: "Назад к таблице",

    usual_mistakes: "Программы с типичными ошибками",
    changed_scores: "Изменения с прошлой проверки",
    suspect_tests: "Тесты, на которых почти все ошибаются одинаково",
    suspect_test: |test, output| {
        let (name, agreeing, ran) = (&test.name, test.agreeing, test.ran);
        format!("тест {name}: у {agreeing} из {ran} вывод {output}; проверьте ответ к тесту")
    },
    alike_sources: "Решения, которые различаются только именами, пробелами и комментариями",
    in_other_version: |path| format!("в версии {path}, которая не идёт в зачёт"),
    in_place_of: |set, judged| format!("{set} (при проверке: {judged})"),
    unused_files: "Файлы, которые не учтены",
    unused_reason: reasons::unused,

    verdict: "Вердикт",
    meaning: reasons::meaning,
    partly: "частично",
    partly_accepted: "частичное решение",
    points: "Баллы",
    passed: "Пройдено",
    subtask: "Подзадача",
    group_name: |name| match name {
        "sample" | "samples" => "примеры",
        "tests" | "secret" => "тесты",
        _ => name,
    },
    needs_group: |name| format!("сначала нужно пройти подзадачу «{name}»"),
    sum_of_subtasks: "Всего",
    weighted: |weight, points, score| {
        format!("Вес этой задачи — {weight}, поэтому в зачёт идёт {points} × {weight} = {score}.")
    },
    judged_result: "Результат автоматической проверки",
    not_your_fault: "Это решение не удалось проверить до конца. Вашей вины в этом нет. Баллы могут быть занижены, \
                     поэтому обратитесь к учителю.",
    hint: reasons::hint,
    compiler_messages: "Сообщения компилятора",
    message: "Сообщение",
    tests: "Тесты",
    test: "Тест",
    partial: |cause, percent| match cause {
        Partial::ByChecker(_) => {
            format!("{percent}% баллов за тест: проверяющая программа засчитала ответ лишь частично.")
        }
        Partial::ByTime(_) => {
            format!("{percent}% баллов за тест: программа работала дольше половины отведённого времени.")
        }
    },
    checker_says: "Её сообщение",
    failed_secret_test: |number, meaning| {
        format!("Программа не проходит тест {number}: {meaning}. Это закрытый тест, поэтому он не показан.")
    },
    no_example: "Небольшого примера, на котором программа ошибается, найти не удалось.",
    more_failures: |count| {
        let tests = counted(count, ["непройденный тест", "непройденных теста", "непройденных тестов"]);
        format!("Есть ещё {tests}. Полный список покажет olymp judge --html.")
    },
    does_not_count: "эта версия не идёт в зачёт",

    shrunk_to: |numbers| format!("Небольшой пример ({})", counted(numbers, ["число", "числа", "чисел"])),
    example_is_no_test: "Этот пример подобран, чтобы показать ошибку. Среди закрытых тестов его нет.",
    undecided: reasons::undecided,
    doubt: reasons::doubt,
    proves_nothing: "Этот пример не доказывает, что решение неверно, и на баллы не влияет.",
    reason: "Причина",
    phrase: phrases::phrase,
    crash: crashes::crash,
    fault: "Ошибка",
    found_by_rerun: "найдена при повторном запуске с --debug",
    place: "Где",
    check: "Проверьте",
    purpose: "Цель теста",
    get_it: "Где взять",
    input: "Входные данные",
    output: "Вывод программы",
    right_answer: "Правильный ответ",
    jury_output: "Ответ жюри",
    standard_error: "Поток ошибок",
    empty: "пусто",
    dialogue: "Диалог",
    jury: "жюри",
    program: "программа",
    nothing_said: "ни одна из сторон ничего не вывела",
    lines_left_out: |count| format!("пропущено строк: {count}"),

    cut: "показана часть",
    from_line: |line| format!("со строки {line}"),
    from_byte: |byte| format!("с байта {byte}"),
    in_all: |size| format!("всего {size}"),
    only_the_start: "показано только начало",
    only_the_end: "показан только конец",
    only_both_ends: "середина пропущена",
};
