//! Splits a sentence into words, names, numbers and signs.

use crate::pattern::pattern;

/// A name as the statement writes it: `a_i` has the base `a` and the subscript `i`.
#[derive(Clone, PartialEq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

impl Name {
    /// Whether it stands for any element, as `a_i` and `a_{i,j}` do.
    pub fn is_indexed(&self) -> bool {
        pattern!(r"^(?:[ijk]|[ij],?[ijk])$").is_match(&self.subscript)
    }

    /// The name in a spec: `a` for `a_i`, `x1` for `x_1` and for `x_{i,1}`.
    pub fn key(&self) -> String {
        if self.is_indexed() {
            return self.base.clone();
        }
        let subscript = pattern!(r"^i,?(\d)$|^(\d),?i$").replace(&self.subscript, "$1$2");
        self.base.chars().chain(subscript.chars().filter(char::is_ascii_alphanumeric)).collect()
    }
}

#[derive(Clone, PartialEq)]
pub enum Symbol {
    Word(String),
    Name(Name),
    Number(String),
    Quoted(String),
    Sign(String),
}

pub struct Token {
    pub symbol: Symbol,
    pub follows_space: bool,
}

/// The words of several letters that `text` uses as names, which shows in their having bounds.
pub fn long_names(text: &str) -> Vec<String> {
    let bounded = pattern!(r"<=? *\|?([A-Za-z][\w{}]*(?: *, *[A-Za-z][\w{}]*)*)\|? *<");
    // A product such as `nm` may also end a chain or start one, and `op = 1 or op = 2` has no chain.
    let product = pattern!(
        r"(?m)<=? *([A-Za-z]{2}) *(?:[),;.]|$)|(?:[(;,]|^) *([A-Za-z]{2}) *<|\b([A-Za-z]+) *= *\d+ or\b"
    );
    let products =
        product.captures_iter(text).take(200).filter_map(|found| found.iter().skip(1).flatten().next());
    let lists = bounded.captures_iter(text).take(200).filter_map(|found| found.get(1));
    lists
        .chain(products)
        .flat_map(|list| list.as_str().split(','))
        .map(|name| name.trim().to_string())
        .collect()
}

pub fn tokens(text: &str, long_names: &[String]) -> Vec<Token> {
    let token = pattern!(
        r#""([^" ]{1,20}| )"|\B'([^' ]{1,20})'\B|(\d+(?:\.\d+)?(?:e\d+)?)|([A-Za-z]+(?:-?th\b|-[a-z]{3,}|'[a-z]+\b)|[A-Za-z]+\d*)(?:_(\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9]+))?|<=|>=|!=|\.\.\.?|\S"#
    );
    let read = |found: regex_lite::Captures| {
        let whole = found.get(0)?;
        let symbol = if let Some(quoted) = found.get(1).or(found.get(2)) {
            Symbol::Quoted(quoted.as_str().into())
        } else if let Some(number) = found.get(3) {
            Symbol::Number(number.as_str().into())
        } else if let Some(word) = found.get(4).map(|word| word.as_str()) {
            let subscript = found.get(5).map_or("", |part| part.as_str()).replace(['{', '}', ' '], "");
            let is_long = word.len() > 1 && long_names.iter().any(|name| name == word);
            let is_short =
                pattern!(r"^[A-Za-z]\d*$").is_match(word) && !is_article(word, &text[whole.end()..]);
            if (is_long || is_short || !subscript.is_empty()) && !word.contains(['-', '\'']) {
                Symbol::Name(Name { base: word.into(), subscript })
            } else {
                Symbol::Word(word.into())
            }
        } else {
            Symbol::Sign(if whole.as_str() == ".." { "..." } else { whole.as_str() }.into())
        };
        Some(Token { symbol, follows_space: text[..whole.start()].ends_with(' ') })
    };
    token.captures_iter(text).filter_map(read).collect()
}

fn is_article(word: &str, rest: &str) -> bool {
    let follows_name = pattern!(
        r"^ +(?:and|or|is|are|of|to|in|on|has|does|will|with|that|which|separated|consist\w*|contain\w*|denot\w*|represent\w*)\b"
    );
    matches!(word, "a" | "A" | "I")
        && pattern!(r#"^ +(?:[A-Za-z]{2}|["'\d])"#).is_match(rest)
        && !follows_name.is_match(rest)
}
