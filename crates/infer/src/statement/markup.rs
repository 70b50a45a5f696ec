//! Turns HTML, TeX and Markdown into plain text, with one spelling for each sign.

use regex_lite::Captures;

use super::glyphs;
use crate::pattern::pattern;

/// Some mirrors of judges turn the `$` beside a digit into the Japanese for "dollar".
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("&lt;", "<"), ("&gt;", ">"), ("&le;", "<="), ("&ge;", ">="), ("&leq;", "<="), ("&ne;", "!="), ("&nbsp;", " "),
    ("&thinsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&times;", "*"), ("&middot;", "*"), ("&minus;", "-"),
    ("&mdash;", "—"), ("&ndash;", "-"), ("&hellip;", "..."), ("&amp;", "&"),
    ("≤", "<="), ("⩽", "<="), ("≦", "<="), ("≥", ">="), ("⩾", ">="), ("≧", ">="), ("≠", "!="),
    ("**", ""), ("·", "*"), ("⋅", "*"), ("×", "*"), ("−", "-"), ("–", "-"), ("…", "..."), ("⋯", "..."), ("⋮", "..."),
    ("“", "\""), ("”", "\""), ("«", "\""), ("»", "\""), ("‘", "'"), ("’", "'"), ("∑", " sum of "), ("∈", " in "),
    ("\\(", ""), ("\\)", ""), ("\\,", ""), ("{,}", ""), ("\\!", ""), ("\\;", " "), ("\\ ", " "), ("\\\\", "\n"),
    ("\\_", "_"), ("\\#", "#"), ("\\%", "%"), ("\\{", "{"), ("\\}", "}"), ("```", "\n"), ("`", "\""), ("$", ""),
    ("ドル", ""), ("\u{200b}", ""), ("i.e.", "that is"), ("i. e.", "that is"), ("e.g.", "for example"),
    ("⌊", ""), ("⌋", ""), ("∣", "|"), ("∗", "*"), ("′", "'"), ("^{'}", "'"), ("\\not=", "!="),
    ("= \\pm 1", "in {-1, 1}"), ("=\\pm 1", " in {-1, 1}"), ("=±1", " in {-1, 1}"), ("\\not =", "!="),
    ("\u{2061}", ""), ("&#8201;", "\u{2009}"), ("\u{feff}", ""),
    ("\"---", "—"), ("~---", " —"),
];

pub fn plain(statement: &str) -> String {
    let text = pattern!(r"(\d)\*\*(\d)", needs: ["**"]).replace_all(statement, "$1^$2");
    let text = pattern!(r"\\(?:sub)*section\*?\{([^{}]*)\}", needs: ["section"]).replace_all(&text, "\n$1\n");
    let text = pattern!(r"\\(?:texttt|tt|t|mathtt)\{([^{}]*)\}", needs: ["t{"]).replace_all(&text, "\"$1\"");
    let text = pattern!(r"\$[^$\n]+\$", needs: ["$"])
        .replace_all(&text, |found: &Captures| with_close_factors(&found[0]));
    // Russian TeX writes its quotation marks so.
    let text = pattern!(r"<<([^<>\s](?:[^<>\n]*[^<>\s])?)>>", needs: ["<<"]).replace_all(&text, "\"$1\"");
    let mut text = without_tags(&text);
    for (spelling, sign) in SPELLINGS {
        if text.contains(spelling) {
            text = text.replace(spelling, sign);
        }
    }
    let text = pattern!(r"\\sum(?:\\limits)?(?:_\{[^{}]*\})?(?:\^\{[^{}]*\}|\^\w)?", needs: [r"\sum"])
        .replace_all(&text, " sum of ");
    let text = pattern!(r"\\(?:math|text|operator|bold)[a-z]*\{([^{}]*)\}", needs: [r"\math", r"\text", r"\operator", r"\bold"]).replace_all(&text, "$1");
    let text =
        pattern!(r"\\(?:text)?color\{\w+\}(?:\{([^{}]*)\})?", needs: ["color{"]).replace_all(&text, "$1");
    let text =
        pattern!(r"\\(?:[hv]space\*?|begin|end)\{[^{}]*\}", needs: ["space{", "space*{", r"\begin", r"\end"])
            .replace_all(&text, " ");
    let text = pattern!(r"(\\[dt]?frac\s*\{[^{}]*\})\s*(\d)", needs: ["frac"]).replace_all(&text, "$1{$2}");
    let text = pattern!(r"(frac\{[^{}]*\})(\d)", needs: ["frac{"]).replace_all(&text, "$1{$2}");
    let text = pattern!(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", needs: ["frac"])
        .replace_all(&text, "(($1)/($2))");
    let text = pattern!(r"(\\min|\\max)\{(\([^{}]*\))\}", needs: ["{("]).replace_all(&text, "$1$2");
    let text =
        pattern!(r"\\([A-Za-z]+)", needs: ["\\"]).replace_all(&text, |found: &Captures| command(&found[1]));
    let text = glyphs::without_digit_groups(&glyphs::with_marked_scripts(&text));
    let text = pattern!(r"(\b[A-Za-z]|\}) _ ([\w{])", needs: [" _ "]).replace_all(&text, "${1}_$2");
    let text = pattern!(r"\b([A-Za-z])\[([\w +-]{1,9})\]\[([\w +-]{1,9})\]", needs: ["]["])
        .replace_all(&text, "${1}_{$2,$3}");
    let text = pattern!(r"\b([A-Za-z])\[([\w +-]{1,9})\]", needs: ["["]).replace_all(&text, "${1}_{$2}");
    let text =
        pattern!(r"(_)\{(\w)\}\B|(\^)\{(\d+|\w)\}\B", needs: ["_{", "^{"]).replace_all(&text, "$1$2$3$4");
    // Typewriter text has become quoted, and was often in quotes already.
    let text = pattern!(r#"["']"([^"\n]+)"["']|"'([^'"\n]+)'""#, needs: ["\"\"", "'\"", "\"'"])
        .replace_all(&text, "\"$1$2\"");
    without_placeholders(&text)
}

/// TeX ignores spaces, so `2 n` and `n (n - 1)` are products.
fn with_close_factors(formula: &str) -> String {
    let formula =
        pattern!(r"([ {$(][A-Za-z]|\)) \((\w ?[-+] ?\d\))", needs: [" ("]).replace_all(formula, "$1($2");
    pattern!(r"\b([2-9]) ([A-Za-z] ?[-+$])").replace_all(&formula, "$1$2").into_owned()
}

/// In a format box, `case_1` to `case_T` are no values: they say that there are `T` test cases.
fn without_placeholders(text: &str) -> String {
    let placeholder = pattern!(r"(?im)^ *\{? *(?:(query|event|operation)|(?:test ?)?case|test) *\}?_\{?(\w+)\}? *$", needs: ["_"]);
    let spelled = placeholder.replace_all(text, |found: &Captures| match (&found[2], found.get(1)) {
        (place, _) if place == "i" || place.parse::<u32>().is_ok() => String::new(),
        (count, Some(_)) => format!("Then {count} queries"),
        (count, None) => format!("Then {count} test cases"),
    });
    spelled.into_owned()
}

fn command(name: &str) -> String {
    match name {
        "le" | "leq" | "leqq" | "leqslant" => "<=",
        "ge" | "geq" | "geqq" | "geqslant" => ">=",
        "ne" | "neq" => "!=",
        "lt" => "<",
        "gt" => ">",
        "cdot" | "times" => "*",
        "dots" | "ldots" | "cdots" | "vdots" | "dotsc" => " ... ",
        "lvert" | "rvert" | "vert" | "mid" => "|",
        "ell" => "l",
        "in" => " in ",
        "InputFile" => "\nInput\n",
        "OutputFile" => "\nOutput\n",
        "item" => "\n- ",
        "left" | "right" | "displaystyle" | "limits" | "bf" | "it" | "rm" | "lfloor" | "rfloor" => "",
        "quad" | "qquad" => " ",
        other => other,
    }
    .to_string()
}

/// Only known tags are removed, because plain text has `a<b and c>d`.
fn without_tags(text: &str) -> String {
    let tags = pattern!(
        r#"<(/?)(span|div|p|i|b|u|em|strong|var|su[bp]|br|hr|ul|ol|li|pre|code|tt|h[1-6]|img|a|center|section|table|tbody|t[rdh])((?:\s+[\w-]+=(?:"[^"]*"|'[^']*'))*)\s*/?>"#, needs: [">"]
    );
    let mut spans = Vec::new();
    let replaced = tags.replace_all(text, |tag: &Captures| match (&tag[2], tag[1].is_empty()) {
        ("span", true) => {
            spans.push(if tag[3].contains("style-tt") { "\"" } else { "" });
            spans[spans.len() - 1]
        }
        ("span", false) => spans.pop().unwrap_or(""),
        ("sub", true) => "_{",
        ("sup", true) => "^{",
        ("sub" | "sup", false) => "}",
        ("code" | "tt", _) => "\"",
        ("img", _) => " [picture] ",
        ("div", true) if tag[3].contains("input-specification") => "\n\nInput\n\n",
        ("div", true) if tag[3].contains("output-specification") => "\n\nOutput\n\n",
        ("i" | "b" | "u" | "em" | "strong" | "var" | "a", _) => "",
        ("td" | "th", _) => " ",
        _ => "\n\n",
    });
    replaced.into_owned()
}
