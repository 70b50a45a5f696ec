//! The texts in Russian.

use super::table::Texts;

pub static TEXTS: Texts = Texts {
    standings: "Результаты",
    rank: "Место",
    pupil: "Ученик",
    total: "Итого",
    notes: "Примечания",
    problem: "Задача",
    points: "Баллы",
    reason: "Причина",
    set_by_coach: "Баллы выставил учитель",
    not_judged: "Не проверено, и не по вине ученика",
    source_not_used: "Решение сдано, но не учтено",
};
