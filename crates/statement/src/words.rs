//! A statement's language, and the headings and labels that olymp adds in it.

use olymp_problem::Text;

/// Each locale, and the name that Polygon and CMS both have for it.
const LANGUAGES: [(&str, &str); 14] = [
    ("en", "english"),
    ("ru", "russian"),
    ("uk", "ukrainian"),
    ("zh", "chinese"),
    ("de", "german"),
    ("es", "spanish"),
    ("fr", "french"),
    ("it", "italian"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("pl", "polish"),
    ("pt", "portuguese"),
    ("sv", "swedish"),
    ("vi", "vietnamese"),
];

pub fn language_name(locale: &str) -> Option<&'static str> {
    LANGUAGES.iter().find(|(own, _)| *own == locale).map(|(_, name)| *name)
}

/// A text that names no locale is taken for Russian if over a quarter of its letters are, and else for English.
pub fn locale_of(text: &Text) -> &str {
    match text.locale.as_deref() {
        Some(own) => LANGUAGES.iter().find(|(_, name)| *name == own).map_or(own, |(locale, _)| locale),
        None if text.content.text().is_ok_and(|written| is_russian(&written)) => "ru",
        None => "en",
    }
}

fn is_russian(written: &str) -> bool {
    // Commands, formulas, code and addresses have Latin letters in any language.
    let prose = regex!(r"\\[a-zA-Z]+|\$[^$]*\$|`[^`]*`|\]\([^)]*\)|<[^<>]*>").replace_all(written, "");
    let count = |is_counted: fn(&char) -> bool| prose.chars().filter(is_counted).count();
    let is_ukrainian = prose.contains(['і', 'ї', 'є']);
    !is_ukrainian && 3 * count(|letter| ('А'..='я').contains(letter)) > count(char::is_ascii_alphabetic)
}

pub struct Words {
    pub problem: &'static str,
    pub editorial: &'static str,
    pub input_file: &'static str,
    pub output_file: &'static str,
    pub standard_input: &'static str,
    pub standard_output: &'static str,
    pub time_limit: &'static str,
    pub memory_limit: &'static str,
    pub seconds: &'static str,
    pub mebibytes: &'static str,
    pub decimal_sign: &'static str,
    pub is_interactive: &'static str,
    pub input: &'static str,
    pub output: &'static str,
    pub interaction: &'static str,
    pub scoring: &'static str,
    pub note: &'static str,
    pub notes: &'static str,
    pub example: &'static str,
    pub examples: &'static str,
    pub figure: &'static str,
    pub subtasks: &'static str,
    pub subtask: &'static str,
    pub points: &'static str,
    pub constraints: &'static str,
    pub needs: &'static str,
    pub page: &'static str,
    pub of: &'static str,
}

const ENGLISH: Words = Words {
    problem: "Problem",
    editorial: "Editorial",
    input_file: "Input file",
    output_file: "Output file",
    standard_input: "standard input",
    standard_output: "standard output",
    time_limit: "Time limit",
    memory_limit: "Memory limit",
    seconds: "s",
    mebibytes: "MiB",
    decimal_sign: ".",
    is_interactive: "This is an interactive problem.",
    input: "Input",
    output: "Output",
    interaction: "Interaction",
    scoring: "Scoring",
    note: "Note",
    notes: "Notes",
    example: "Example",
    examples: "Examples",
    figure: "Figure",
    subtasks: "Subtasks",
    subtask: "Subtask",
    points: "Points",
    constraints: "Further limits",
    needs: "Needs",
    page: "Page",
    of: "of",
};

const RUSSIAN: Words = Words {
    problem: "Задача",
    editorial: "Разбор",
    input_file: "Имя входного файла",
    output_file: "Имя выходного файла",
    standard_input: "стандартный ввод",
    standard_output: "стандартный вывод",
    time_limit: "Ограничение по времени",
    memory_limit: "Ограничение по памяти",
    seconds: "с",
    mebibytes: "МиБ",
    decimal_sign: ",",
    is_interactive: "Это интерактивная задача.",
    input: "Формат входных данных",
    output: "Формат выходных данных",
    interaction: "Протокол взаимодействия",
    scoring: "Система оценки",
    note: "Замечание",
    notes: "Замечания",
    example: "Пример",
    examples: "Примеры",
    figure: "Рис.",
    subtasks: "Подзадачи",
    subtask: "Подзадача",
    points: "Баллы",
    constraints: "Дополнительные ограничения",
    needs: "Необходимые подзадачи",
    page: "Страница",
    of: "из",
};

impl Words {
    pub fn of(locale: &str) -> &'static Words {
        let language = locale.split(['-', '_']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("ru") { &RUSSIAN } else { &ENGLISH }
    }

    /// Polygon's commands for sections, and the headings that they print.
    pub fn polygon_sections(&self) -> [(&'static str, &'static str); 6] {
        [
            ("InputFile", self.input),
            ("OutputFile", self.output),
            ("Interaction", self.interaction),
            ("Scoring", self.scoring),
            ("Note", self.note),
            ("Notes", self.notes),
        ]
    }
}
