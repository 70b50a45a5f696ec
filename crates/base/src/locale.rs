//! The languages in which olymp writes pages and sheets for a class.

use std::str::FromStr;

use anyhow::{Error, Result, bail};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    En,
    Ru,
}

impl Locale {
    /// The code that flags, settings and a page's `lang` attribute use.
    pub fn code(self) -> &'static str {
        match self {
            Locale::En => "en",
            Locale::Ru => "ru",
        }
    }
}

impl FromStr for Locale {
    type Err = Error;

    fn from_str(code: &str) -> Result<Locale> {
        match code.to_lowercase().as_str() {
            "en" => Ok(Locale::En),
            "ru" => Ok(Locale::Ru),
            _ => bail!("olymp has no texts in `{code}`; the locale is `en` or `ru`"),
        }
    }
}
