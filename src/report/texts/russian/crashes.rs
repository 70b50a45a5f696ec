//! The explanations of crashes, in Russian. The English ones are data, in `faults.toml` of the crate `olymp-run`.

/// Each English sentence with its translation. Both have the same values at `$1` and `$2`. The first that fits is used.
#[rustfmt::skip]
const SENTENCES: &[(&str, &str)] = &[
    ("index $1 is outside a container of size $2", "индекс $1 выходит за границы контейнера размера $2"),
    ("index $1 is outside an array of type $2", "индекс $1 выходит за границы массива типа $2"),
    ("an index is outside the string", "индекс выходит за границы строки"),
    ("an index is outside an array of size $1", "индекс выходит за границы массива размера $1"),
    ("an index is outside the container", "индекс выходит за границы контейнера"),
    ("an index or a value is outside its range", "индекс или значение выходит за границы своего диапазона"),
    ("it takes an element from an empty container", "обращение к элементу пустого контейнера"),
    ("it reads through an iterator that is at end()", "чтение по итератору, который равен end()"),
    ("it erases end(), which is no element", "удаление по итератору end(), за которым нет элемента"),
    ("it uses an iterator that is not valid: its element was erased, its container has grown, or it was never set",
     "недействительный итератор: элемент удалён, контейнер вырос или итератору не задали значение"),
    ("it moves an iterator outside its container", "итератор выходит за границы контейнера"),
    ("the comparison says that an element is less than itself; use < and not <=",
     "по функции сравнения элемент меньше самого себя; используйте <, а не <="),
    ("the range is not sorted, and this algorithm needs it to be", "этому алгоритму нужны отсортированные данные"),
    ("the standard library is misused: it requires $1", "нарушено требование стандартной библиотеки: $1"),
    ("the standard library is misused: $1", "неверное использование стандартной библиотеки: $1"),
    ("the assertion `$1` failed", "не выполнилось условие `$1` в assert"),
    ("the assertion failed", "не выполнилось условие в assert"),
    ("$1: left is $2, and right is $3", "$1: слева $2, а справа $3"),
    ("the negation of $1 overflows the type $2", "число $1 с обратным знаком не помещается в тип $2"),
    ("$1 overflows the type $2", "переполнение: $1 не помещается в тип $2"),
    ("a number overflows in an attempt to $1", "переполнение в операции $1"),
    ("a number overflows its type", "переполнение: число не помещается в свой тип"),
    ("it divides by zero", "деление на ноль"),
    ("an operation on real numbers has no result", "недопустимая операция с вещественными числами"),
    ("it uses a null pointer", "обращение по нулевому указателю"),
    ("it uses a nil pointer", "обращение по указателю nil"),
    ("it uses a null reference", "обращение по ссылке null"),
    ("this function ends without returning a value", "функция завершается, не вернув значение"),
    ("it goes outside an array", "выход за границы массива"),
    ("it writes outside an array", "запись за границами массива"),
    ("it reads outside an array", "чтение за границами массива"),
    ("it asks for a size that is negative or far too large", "запрошен отрицательный или слишком большой размер"),
    ("it asks for more memory than there is", "запрошено больше памяти, чем есть"),
    ("nothing catches the exception $1: $2", "не перехвачено исключение $1: $2"),
    ("nothing catches the exception $1", "не перехвачено исключение $1"),
    ("nothing catches an exception of type $1", "не перехвачено исключение типа $1"),
    ("the stack overflows: the recursion is endless or too deep, or a local array is too large",
     "переполнение стека: рекурсия бесконечная или слишком глубокая, либо локальный массив слишком велик"),
    ("the stack overflows: the recursion is endless or too deep",
     "переполнение стека: рекурсия бесконечная или слишком глубокая"),
    ("the recursion is endless, or deeper than sys.setrecursionlimit allows",
     "рекурсия бесконечная или глубже, чем разрешает sys.setrecursionlimit"),
    ("it uses memory that was freed, perhaps by a reference into a container that has changed",
     "обращение к освобождённой памяти, возможно по ссылке на элемент изменившегося контейнера"),
    ("it uses a local variable that no longer exists", "обращение к локальной переменной, которой уже нет"),
    ("it frees the same memory twice", "одна и та же память освобождается дважды"),
    ("it frees memory that was not allocated", "освобождается память, которую не выделяли"),
    ("it uses memory that is not its own, by a bad index or pointer",
     "обращение к чужой памяти из-за неверного индекса или указателя"),
    ("it misuses memory ($1)", "ошибка при работе с памятью ($1)"),
    ("it stops at this line", "программа останавливается на этой строке"),
    ("it aborts", "аварийное завершение (abort)"),
    ("it reaches an illegal instruction", "недопустимая инструкция процессора"),
    ("a collection was changed while a loop went over it", "коллекция изменилась, пока по ней шёл цикл"),
    ("it parses a text that is not one number", "в число преобразуется строка, в которой не одно число"),
    ("it reads a number where the input has none", "программа читает число там, где во входных данных его нет"),
    ("it stops with runtime error $1", "ошибка времени выполнения с кодом $1"),
];

/// A cause that is in the runtime's own words, such as Python's `KeyError: 3`, stays as it is.
pub fn crash(cause: &str) -> String {
    for (english, russian) in SENTENCES {
        let any_value = regex_lite::escape(english).replace("\\$1", "(.+?)").replace("\\$2", "(.+?)");
        let pattern = format!("^{}$", any_value.replace("\\$3", "(.+?)"));
        if let Some(values) = regex_lite::Regex::new(&pattern).ok().and_then(|regex| regex.captures(cause)) {
            let mut sentence = String::new();
            values.expand(russian, &mut sentence);
            return sentence;
        }
    }
    cause.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_explanation_of_a_crash_is_translated_with_its_values() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/run/src/faults.toml");
        let table = std::fs::read_to_string(path).unwrap();
        let sentences: Vec<&str> = table
            .lines()
            .filter_map(|line| Some(line.strip_suffix("\"],")?.rsplit_once(", \"")?.1))
            .collect();
        assert!(sentences.len() > 50);
        for sentence in sentences.into_iter().filter(|sentence| *sentence != "$1") {
            let english = sentence.replace("$1", "111").replace("$2", "222").replace("$3", "333");
            let russian = crash(&english);
            assert!(
                russian.contains(|letter| ('а'..='я').contains(&letter)),
                "no translation of: {sentence}"
            );
            for value in ["111", "222", "333"] {
                assert_eq!(english.contains(value), russian.contains(value), "{russian}");
            }
        }
        assert_eq!(crash("KeyError: 3"), "KeyError: 3");
    }
}
