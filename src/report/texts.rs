//! Everything that olymp itself says on a page or in a marks sheet. Each language fills in the same [`Texts`], so a
//! missing text does not compile.

mod english;
mod russian;
mod table;
mod values;

use olymp_base::locale::Locale;
pub use table::Texts;

pub fn texts(locale: Locale) -> &'static Texts {
    match locale {
        Locale::En => &english::TEXTS,
        Locale::Ru => &russian::TEXTS,
    }
}
