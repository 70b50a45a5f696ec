//! Verdicts, hints, doubts and the reasons for unused files, in Russian.

use olymp_base::units::marks;
use olymp_judge::{Doubt, Hint};
use olymp_problem::Verdict;

use super::numbers::{counted, decimal};
use crate::workflow::contest::Reason;

pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Skipped => "не запускалось",
        Verdict::Accepted => "верно",
        Verdict::WrongAnswer => "неправильный ответ",
        Verdict::OutputLimit => "превышен размер вывода",
        Verdict::TimeLimit => "превышено время работы",
        Verdict::MemoryLimit => "превышено ограничение по памяти",
        Verdict::RuntimeError => "ошибка во время выполнения",
        Verdict::CompileError => "ошибка компиляции",
        Verdict::JudgeError => "сбой проверки",
    }
}

pub fn hint(hint: Hint) -> &'static str {
    match hint {
        Hint::PascalAbc => {
            "Программа написана для PascalABC.NET, а проверяется в Free Pascal. Объявите все переменные до `begin` \
             и используйте `read` и `writeln`."
        }
        Hint::VisualStudioHeader => {
            "Файлы `stdafx.h` и `pch.h` есть только в Visual Studio. Уберите эту строку с `#include` и подключите \
             нужные стандартные заголовки."
        }
        Hint::VisualStudioFunction => {
            "`scanf_s` и другие функции с окончанием `_s` есть только в Visual Studio. Используйте стандартные, \
             например `scanf`."
        }
        Hint::NewerCsharp => {
            "Программе нужен более новый C#, чем знает компилятор Mono. Поместите код в класс с `static void \
             Main()`, выпишите все строки `using` и не используйте синтаксис новее C# 6."
        }
        Hint::InputPrompt => {
            "Текст из `input(\"...\")` выводится на экран и становится частью ответа. Пишите `input()` с пустыми \
             скобками."
        }
        Hint::OutputHidden => {
            "Вывод программы здесь не показан: на этом языке она могла бы вывести исходный код грейдера."
        }
    }
}

pub fn undecided(doubt: &Doubt) -> String {
    let summary = match doubt {
        Doubt::Draft(_) | Doubt::SavedDraft(_) | Doubt::Unvalidated(_) => {
            "данные могут не подходить под условие"
        }
        Doubt::Reference(_) => "решению жюри на этих данных доверять нельзя",
        Doubt::RightSolutionsDiffer(_) => "два верных решения дают разные ответы",
        Doubt::SeveralAnswers(_) | Doubt::CloseNumbers { .. } | Doubt::LetterCase(_) => {
            "возможно, верны оба ответа"
        }
    };
    format!("под вопросом: {summary}")
}

pub fn doubt(doubt: &Doubt) -> String {
    let question = match doubt {
        Doubt::Draft(_) | Doubt::SavedDraft(_) | Doubt::Unvalidated(_) => {
            "Подходят ли эти данные под условие задачи?"
        }
        Doubt::Reference(_) | Doubt::RightSolutionsDiffer(_) => "Верен ли ответ жюри?",
        Doubt::SeveralAnswers(_) => "Допускает ли условие несколько ответов?",
        Doubt::CloseNumbers { .. } => "Допускает ли условие такую погрешность?",
        Doubt::LetterCase(_) => "Важен ли по условию регистр букв?",
    };
    match doubt.quote() {
        Some(quote) => format!("{question} В условии сказано: {quote}"),
        None => question.into(),
    }
}

pub fn unused(reason: &Reason) -> String {
    match reason {
        Reason::NoPupil => "файл лежит вне папок учеников; чей он, можно указать через --pattern".into(),
        Reason::OutsidePattern(pattern) => format!("это не решение с именем вида {pattern}"),
        Reason::NoProblem => "по имени файла не понять, к какой он задаче".into(),
        Reason::SeveralProblems(names) => format!("имя подходит к нескольким задачам: {}", names.join(", ")),
        Reason::NotSource => "это не исходный код на известном языке".into(),
        Reason::WrongEnding => "после расширения исходного кода в имени стоит ещё одно".into(),
        Reason::Compiled => "это скомпилированная программа, а проверяется только исходный код".into(),
        Reason::Generated => "это создала среда разработки или система сборки".into(),
        Reason::Link => "это ссылка".into(),
        Reason::NotFile => "это не файл".into(),
        Reason::TooDeep => "файл вложен в слишком много папок или архивов".into(),
        Reason::TooLarge { most_mib } => format!("файл больше {most_mib} МБ"),
        Reason::TooManyFiles { most } => {
            format!("сдано больше {}", counted(*most, ["файла", "файлов", "файлов"]))
        }
        Reason::TooManyVersions { most } => {
            format!("сдано больше {}", counted(*most, ["версии", "версий", "версий"]))
        }
        Reason::WorseVersion { verdict, score } => {
            format!(
                "в зачёт идёт лучшая версия, а эта ({verdict}, {}) не лучше другой",
                decimal(marks(*score))
            )
        }
        Reason::Damaged => "файл повреждён, и распаковать его нельзя".into(),
        Reason::Encrypted => "файл защищён паролем".into(),
        Reason::BadName => "имя файла слишком длинное или ведёт за пределы архива".into(),
        Reason::Duplicate => "в архиве есть другой файл с таким же именем".into(),
        Reason::CannotUnpack => "olymp не умеет распаковывать такой архив; распакуйте его вручную".into(),
        Reason::CannotRun(language) => format!("olymp не может запускать программы на {language}"),
        Reason::CannotRead(message) => format!("файл не удалось прочитать: {message}"),
    }
}
