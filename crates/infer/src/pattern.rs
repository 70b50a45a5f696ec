//! Regular expressions that are compiled once, and only if they are used.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Regex, Replacer};

/// `pattern!(source)` is a `Regex`. `pattern!(source, needs: ["a", "b"])` is a [`Guarded`] one, whose every match
/// contains `a` or `b`.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::pattern::compile($source));
        &*PATTERN
    }};
    ($source:expr, needs: $needs:expr) => {{
        static PATTERN: $crate::pattern::Guarded = $crate::pattern::Guarded {
            regex: std::sync::LazyLock::new(|| $crate::pattern::compile($source)),
            needs: &$needs,
        };
        &PATTERN
    }};
}
pub(crate) use pattern;

pub fn compile(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern is valid")
}

/// A pattern that runs only on a text with one of the pieces that it needs. Looking for a fixed piece of text is
/// far quicker than running a pattern.
pub struct Guarded {
    pub regex: LazyLock<Regex>,
    pub needs: &'static [&'static str],
}

impl Guarded {
    pub fn is_match(&self, text: &str) -> bool {
        self.may_match(text) && self.regex.is_match(text)
    }

    pub fn replace_all<'t>(&self, text: &'t str, replacer: impl Replacer) -> Cow<'t, str> {
        if self.may_match(text) { self.regex.replace_all(text, replacer) } else { Cow::Borrowed(text) }
    }

    fn may_match(&self, text: &str) -> bool {
        let has_piece = self.needs.iter().any(|piece| text.contains(piece));
        // In this way, every statement in the tests checks the lists of pieces.
        debug_assert!(
            has_piece || !self.regex.is_match(text),
            "{} needs more than {:?}",
            *self.regex,
            self.needs
        );
        has_piece
    }
}
