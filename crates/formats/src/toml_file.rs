//! Parses olymp's own TOML files, with errors that name the place of a wrong key.

use anyhow::{Result, anyhow, ensure};
use olymp_base::text::did_you_mean;
use serde::de::DeserializeOwned;
use toml::Value;

const FORMAT: i64 = 1;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    // A later format may have keys that this one lacks, so the version is looked at first.
    let table: toml::Table = toml::from_str(text).map_err(|error| placed(text, &error))?;
    let format = table.get("format").and_then(Value::as_integer).unwrap_or(FORMAT);
    ensure!(format <= FORMAT, "this is format {format}, and this olymp reads format {FORMAT}; upgrade olymp");
    ensure!(format == FORMAT, "there is no format {format}; write `format = {FORMAT}`");
    toml::from_str(text).map_err(|error| placed(text, &error))
}

/// The error with its line and column and, for an unknown word, the closest known one.
fn placed(text: &str, error: &toml::de::Error) -> anyhow::Error {
    let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
    let (line, column) =
        (1 + before.matches('\n').count(), 1 + before.chars().rev().take_while(|&c| c != '\n').count());
    let message =
        error.message().replace("unknown field", "unknown key").replace("missing field", "missing key");
    // Serde quotes the unknown word first, and then each known one.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let hint = quoted.next().and_then(|word| did_you_mean(word, quoted));
    let message = match (message.split_once(", expected"), hint) {
        (Some((cause, _)), Some(hint)) if cause.starts_with("unknown") => format!("{cause}{hint}"),
        _ => message.clone(),
    };
    anyhow!("line {line}, column {column}: {}", message.trim_end())
}
