//! Why a run failed, in Russian.

use olymp_base::units::points;
use olymp_problem::{Phrase, TokenPlace};

use super::numbers::decimal;

pub fn phrase(phrase: &Phrase) -> String {
    match phrase {
        Phrase::WrongToken { place, from_byte, found, expected } => {
            let skipped = from_byte.map_or(String::new(), |byte| format!(", с байта {byte}"));
            format!("{}{skipped}: выведено {found}, а ожидалось {expected}", at(place))
        }
        Phrase::WrongSpacing { place, found, expected } => {
            format!("{}: разделитель {found}, а ожидался {expected}", at(place))
        }
        Phrase::ExtraToken { place, found } => {
            format!("{}: выведено {found}, а вывод уже должен был закончиться", at(place))
        }
        Phrase::EmptyOutput { expected } => format!("программа ничего не вывела, а ожидалось {expected}"),
        Phrase::OutputEnds { after, expected } => {
            format!("{}: здесь вывод заканчивается, а дальше ожидалось {expected}", at(after))
        }
        Phrase::WrongSortedToken { found, expected } => {
            format!("если упорядочить вывод и ответ, то выведено {found}, а ожидалось {expected}")
        }
        Phrase::WrongTokenCount { found, expected } => {
            format!("выведено значений: {found}, а ожидалось {expected}")
        }
        Phrase::FlagWouldAccept { flag } => format!("если условие это допускает, нужна проверка с {flag}"),
        Phrase::NoOutputFile { name } => {
            format!("программа не создала файл {}", name.as_deref().unwrap_or("с ответом"))
        }
        Phrase::NoOutputHandedIn => "ответ к этому тесту не сдан".into(),
        Phrase::RejectedBy { .. } => "проверяющая программа не приняла ответ".into(),
        Phrase::AllPointsNeeded { percent } => {
            format!("набрано только {}% баллов, а нужны все", decimal(points(*percent)))
        }
        Phrase::FewerPointsThanAnswer { got, best } => {
            format!("вывод оценён в {}, а ответ жюри — в {}", decimal(got), decimal(best))
        }
        Phrase::MemoryReached { reached, limit } => {
            format!("программа заняла {reached} МБ при ограничении {limit} МБ")
        }
        Phrase::OutOfMemory { marker, limit } => {
            format!("программе не хватило памяти ({marker}) при ограничении {limit} МБ")
        }
        Phrase::TooMuchOutput { limit } => format!("программа вывела больше {limit} МБ"),
        Phrase::StoppedForTime { cpu, limit } => {
            format!("программа остановлена через {} при ограничении {} с", seconds(*cpu), decimal(limit))
        }
        Phrase::TookTooLong { cpu, limit } => {
            format!("программа работала {} при ограничении {} с", seconds(*cpu), decimal(limit))
        }
        Phrase::Idle { wall, cpu } => format!(
            "программа простаивает или чего-то ждёт: она остановлена через {}, а работала из них только {}",
            seconds(*wall),
            seconds(*cpu)
        ),
        Phrase::MayNeedFlush => "Сбрасывает ли она буфер вывода (flush) после каждой строки?".into(),
        Phrase::Exited { code } => format!("программа завершилась с кодом {code}"),
        Phrase::Killed { signal } => format!("программа аварийно завершилась по сигналу {signal}"),
        Phrase::TooManyThreads => "программа запустила слишком много потоков или процессов".into(),
        Phrase::BadIndex => "неверный индекс или указатель".into(),
        Phrase::Aborted => "не выполнился assert или не перехвачено исключение".into(),
        Phrase::DivisionByZero => "деление на ноль".into(),
        Phrase::NoReturnValue => "часто так бывает, когда функция не возвращает значение".into(),
        Phrase::Step(number) | Phrase::Pass(number) => format!("запуск {number}"),
        Phrase::MadeAFile { name } => format!("Она ничего не вывела, но создала файл {name}"),
        Phrase::LooksForAFile => "Она ищет файл".into(),
        Phrase::FlagsForFiles { flags } => {
            format!("для решения, которое работает с файлами, нужна проверка с {flags}")
        }
    }
}

fn at(place: &TokenPlace) -> String {
    format!("строка {}, значение {}", place.line, place.token)
}

fn seconds(seconds: f64) -> String {
    format!("{} с", decimal(format!("{seconds:.2}")))
}
