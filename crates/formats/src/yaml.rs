//! Reads and writes YAML. It is the one place that knows the YAML library.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
pub use serde_json::{Map, Value};

use olymp_base::files::read_text;

/// A file that is absent, empty or all comments gives the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    parse(&read_text(path)?.unwrap_or_default(), path)
}

pub fn parse<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T> {
    let parsed = serde_saphyr::from_str::<Option<T>>(text).map(Option::unwrap_or_default);
    parsed.map_err(|error| anyhow!("{}: {}", path.display(), error.without_snippet()))
}

pub fn write(value: &Value) -> Result<String> {
    Ok(serde_saphyr::to_string(value)?)
}

/// With every scalar as the text that was written, so that `n`, `007` and `1e9` reach a program unchanged.
pub fn parse_verbatim(text: &str, path: &Path) -> Result<Map<String, Value>> {
    let shape = Value::Object(parse(text, path)?);
    if shape == Value::Object(Map::new()) {
        return Ok(Map::new());
    }
    match serde_saphyr::with_deserializer_from_str(text, |yaml| Verbatim(&shape).deserialize(yaml)) {
        Ok(Value::Object(keys)) => Ok(keys),
        Ok(_) => Ok(Map::new()),
        Err(error) => Err(anyhow!("{}: {}", path.display(), error.without_snippet())),
    }
}

/// Reads again what is known to have this shape.
struct Verbatim<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for Verbatim<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Null => Value::deserialize(yaml),
            Value::Array(_) => yaml.deserialize_seq(self),
            Value::Object(_) => yaml.deserialize_map(self),
            _ => String::deserialize(yaml).map(Value::String),
        }
    }
}

impl<'de> Visitor<'de> for Verbatim<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Verbatim(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut keys = Map::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = map.next_value_seed(Verbatim(&self.0[&key]))?;
            keys.insert(key, value);
        }
        Ok(keys.into())
    }
}

/// A scalar as it would be written.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// A list, or one string of words.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        scalar => text(scalar).split_whitespace().map(Into::into).collect(),
    }
}
