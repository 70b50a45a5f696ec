//! What a single value can be, beyond its bounds and its alphabet, and how a spec writes that.

#[derive(Clone, PartialEq)]
pub enum Quality {
    Prime,
    ExactDecimals(usize),
    /// The opening and the closing character of each kind of bracket.
    Balanced(String),
    /// In the notation of a spec, such as `{00..23}:{00..59}`.
    Format(String),
    Date {
        layout: String,
        years: [i64; 2],
    },
    /// The character at a place, which is in the notation of a spec, is or is not this one.
    Character {
        place: String,
        character: char,
        is_equal: bool,
    },
    NeighboursDiffer,
    Palindrome,
}

impl Quality {
    pub fn written(&self, name: &str) -> String {
        match self {
            Quality::Prime => format!("prime({name})"),
            Quality::ExactDecimals(digits) => format!("decimal({name}, exactly {digits})"),
            Quality::Balanced(pairs) if pairs == "()" => format!("balanced({name})"),
            Quality::Balanced(pairs) => format!("balanced({name}, \"{pairs}\")"),
            Quality::Format(format) => format!("format({name}, \"{format}\")"),
            Quality::Date { layout, years: [first, last] } => {
                format!("date({name}, \"{layout}\", {first}, {last})")
            }
            Quality::Character { place, character, is_equal } => {
                format!("{name}[{place}] {} \"{character}\"", if *is_equal { "=" } else { "!=" })
            }
            Quality::NeighboursDiffer => format!("{name}[j] != {name}[j + 1]"),
            Quality::Palindrome => format!("{name}[j] = {name}[|{name}| + 1 - j]"),
        }
    }
}
