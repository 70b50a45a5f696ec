//! Parses TOML files, with errors that name their line and column.

use anyhow::{Result, ensure};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::parsed::{Item, Node, Parsed, error_at};

const FORMAT: i64 = 1;

pub fn parse(text: &str) -> Result<Parsed> {
    let table = DeTable::parse(text).map_err(|error| {
        error_at(text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    })?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    Ok(Parsed { root: node(&root, text)?, text: text.into() })
}

/// Parses one of olymp's own files. A later format may have keys that this one lacks, so its version is checked first.
pub fn parse_own(text: &str) -> Result<Parsed> {
    let parsed = parse(text)?;
    if let Some(&Item::Integer(format)) = parsed.get("format") {
        ensure!(
            format <= FORMAT,
            "this is format {format}, and this olymp reads format {FORMAT}; upgrade olymp"
        );
        ensure!(format == FORMAT, "there is no format {format}; write `format = {FORMAT}`");
    }
    Ok(parsed)
}

fn node(value: &Spanned<DeValue>, text: &str) -> Result<Node> {
    let offset = value.span().start;
    let too_large = || error_at(text, offset, "the number is too large");
    let item = match value.get_ref() {
        DeValue::Boolean(is_on) => Item::Bool(*is_on),
        DeValue::Integer(number) => {
            Item::Integer(i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?)
        }
        DeValue::Float(number) => Item::Float(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::String(string) => Item::Text(string.to_string()),
        DeValue::Datetime(date) => Item::Text(date.to_string()),
        DeValue::Array(array) => {
            let mut items = Vec::new();
            for item in array.iter() {
                items.push(node(item, text)?);
            }
            Item::List(items)
        }
        DeValue::Table(table) => {
            let mut pairs = Vec::new();
            for (key, value) in table {
                let item = Item::Text(key.get_ref().to_string());
                pairs.push((Node { offset: key.span().start, item, spelling: None }, node(value, text)?));
            }
            Item::Map(pairs)
        }
    };
    Ok(Node { offset, item, spelling: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_those_that_the_library_reads() {
        let text = "a = [1_000, 0xfF, 0o17, +5, -7, 0b11]\n\
            b = [1e3, -2.5, 1_0.5, -inf]\nc.'d e' = \"\\u0434\\n\"\n[[f]]\ng = true\n[[f]]\nh = {i = []}\n";
        assert_eq!(parse(text).unwrap().to::<toml::Table>().unwrap(), text.parse().unwrap());
    }

    #[test]
    fn an_error_names_the_innermost_place() {
        let error = |text| {
            let read =
                parse(text).and_then(|file| file.to::<std::collections::HashMap<String, Vec<String>>>());
            read.unwrap_err().to_string()
        };
        assert_eq!(
            error("a = []\nb = ['я', 5]"),
            "line 2, column 11: invalid type: integer `5`, expected a string"
        );
        assert_eq!(error("a = 9223372036854775808"), "line 1, column 5: the number is too large");
        assert!(error("a = []\na = []").starts_with("line 2, column 1: duplicate key"));
    }
}
