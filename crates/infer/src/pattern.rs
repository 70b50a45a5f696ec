//! Regular expressions that are compiled once.

macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("a fixed pattern is valid"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
