//! Finds the powers and fractions in text that has lost them, so that `2*105` is `2*10^5` again.

use regex_lite::Captures;

use crate::pattern::pattern;

/// What became of the exponents on the statement's way into its file.
#[derive(Clone, Copy, PartialEq)]
pub enum Exponents {
    /// TeX, HTML and KaTeX keep them all.
    Kept,
    /// It is plain text that has some, so the others are likely to be there too.
    Typed,
    /// Nothing on the page tells.
    Unknown,
    /// Other formulas on the page are flat.
    Lost,
}

/// A formula that can be read in two ways.
#[derive(Clone)]
pub struct Ambiguity {
    /// As it is in the file, such as `105`.
    pub copied: String,
    pub taken: String,
    pub other: String,
    /// The page leaves it open. Otherwise only a sample that contradicts `taken` can change it.
    pub is_open: bool,
}

impl Ambiguity {
    pub fn is_power_of_ten(&self) -> bool {
        self.taken.starts_with("10^")
    }

    fn flipped(self) -> Ambiguity {
        Ambiguity { taken: self.other, other: self.taken, ..self }
    }
}

/// Gives each formula of a plain text its likelier reading, or the other one if it is among `flipped`.
pub fn with_powers(text: &str, mut exponents: Exponents, flipped: &[String]) -> (String, Vec<Ambiguity>) {
    if exponents == Exponents::Kept {
        return (text.to_string(), Vec::new());
    }
    // Nobody writes 210 as `2*105`, or 116 as `109+7`.
    let certain =
        pattern!(r"(\d ?\* ?10)([2-9]|[13-9]\d|20)\b|\b(10)(9 ?\+ ?[79])\b", needs: ["*10", "* 10", "109"]);
    if exponents == Exponents::Unknown && certain.is_match(text) {
        exponents = Exponents::Lost;
    }
    let mut text = certain.replace_all(text, "$1$3^$2$4").into_owned();
    if exponents != Exponents::Typed {
        text = pattern!(r"\b10-([1-9]|1[0-2])\b", needs: ["10-"]).replace_all(&text, "10^{-$1}").into_owned();
    }
    if exponents == Exponents::Lost {
        // Half of `n(n-1)` counts pairs, and such a product is hardly ever squared.
        let pairs =
            pattern!(r"((?:\b\w|\(\w[-+]\d\))\*?\(\w[-+]\d\)|\(\w[-+]\d\)\*?[A-Za-z])2\b", needs: ["("]);
        text = pairs.replace_all(&text, "(($1)/(2))").into_owned();
        text = pattern!(r"\)([23])\b", needs: [")2", ")3"]).replace_all(&text, ")^$1").into_owned();
    }
    let mut ambiguities: Vec<Ambiguity> = Vec::new();
    let candidate = pattern!(r#"(\d\.|\^\{?|_\{|")?\b([A-Za-z][-+]12|\w+)\b"#);
    let restored = candidate.replace_all(&text, |found: &Captures| {
        let copied = &found[2];
        if found.get(1).is_some() {
            return found[0].to_string();
        }
        if let Some(known) = ambiguities.iter().find(|known| known.copied == copied) {
            return known.taken.clone();
        }
        let Some(mut ambiguity) = ambiguity(copied, &text, exponents) else { return copied.to_string() };
        if flipped.contains(&ambiguity.copied) {
            ambiguity = ambiguity.flipped();
        }
        ambiguities.push(ambiguity.clone());
        ambiguity.taken
    });
    (restored.into_owned(), ambiguities)
}

fn ambiguity(copied: &str, text: &str, exponents: Exponents) -> Option<Ambiguity> {
    let either = |taken: &str, other: &str, is_open: bool| {
        Some(Ambiguity { copied: copied.into(), taken: taken.into(), other: other.into(), is_open })
    };
    let follows =
        |sign: &str| text.contains(&format!("{sign}{copied}")) || text.contains(&format!("{sign} {copied}"));
    let is_decreased = || text.contains(&format!("{copied}-1")) || text.contains(&format!("{copied} - 1"));
    if let Some(found) = pattern!(r"^10([2-9]|1[0-8]|[1-9]0{2,6})$").captures(copied) {
        let power = format!("10^{}", &found[1]);
        // 10500 is a round number too, which 105 is not.
        let is_round = found[1].len() > 2;
        return match exponents {
            Exponents::Lost => either(&power, copied, is_round),
            Exponents::Unknown if is_round => either(copied, &power, true),
            Exponents::Unknown => either(&power, copied, true),
            _ => either(copied, &power, !is_round),
        };
    }
    if let Some(found) = pattern!(r"^2([1-5]\d|6[0-4])$").captures(copied) {
        let power = format!("2^{}", &found[1]);
        return match exponents {
            // A sample above such a bound is likelier to be of another value than to show a power.
            _ if matches!(copied, "255" | "256") => None,
            Exponents::Typed => None,
            // Bounds on bits are written as `x < 2^30` or `x <= 2^30 - 1`.
            Exponents::Lost if follows("<") || is_decreased() => either(&power, copied, copied == "250"),
            Exponents::Unknown if is_decreased() => either(&power, copied, false),
            Exponents::Unknown if follows("<") && copied != "250" => either(&power, copied, true),
            Exponents::Lost if copied == "250" => either(copied, &power, true),
            Exponents::Lost => either(&power, copied, true),
            _ => either(copied, &power, false),
        };
    }
    if exponents != Exponents::Lost {
        return None;
    }
    // A long binary number is below a power such as `2^200000`.
    if let Some(found) = pattern!(r"^2([1-9]0{3,6})$").captures(copied).filter(|_| follows("<")) {
        return either(&format!("2^{}", &found[1]), copied, true);
    }
    if let Some(found) = pattern!(r"^2([A-Za-z])$").captures(copied) {
        let power = format!("2^{}", &found[1]);
        return if follows("<") {
            either(&power, copied, true)
        } else {
            either(copied, &power, is_decreased())
        };
    }
    // A name such as `x2` has its subscript by now.
    let found = pattern!(r"^([A-Za-z](?:[-+]1)?)([23])$").captures(copied)?;
    let fraction = format!("(({})/({}))", &found[1], &found[2]);
    let power = format!("{}^{}", &found[1], &found[2]);
    match found[1].len() {
        1 if text.contains(&format!("{copied}+{}", &found[1])) => either(&power, &fraction, true),
        // The samples of a square nearly always go above the half.
        1 if follows("<=") || follows("<") => either(&fraction, &power, true),
        1 => either(&power, &fraction, false),
        _ => either(&fraction, copied, true),
    }
}
