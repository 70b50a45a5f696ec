//! Reads and writes YAML. No other file uses the YAML library.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use olymp_base::files::read_text;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
pub use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use crate::keys::Keys;
use crate::parsed::{Item, Node, Parsed};

/// Reads a file, checks its keys, and fills a struct from it. It also gives the warnings about the keys.
pub fn read_settings<T: DeserializeOwned>(path: &Path, keys: &Keys) -> Result<(T, Vec<String>)> {
    let (file, in_file) = (read(path)?, || path.display().to_string());
    let warnings = keys.check(&file.to().with_context(in_file)?, path)?;
    Ok((file.to().with_context(in_file)?, warnings))
}

/// A file that is absent, empty or all comments has no keys.
pub fn read(path: &Path) -> Result<Parsed> {
    parse(&read_text(path)?.unwrap_or_default(), path)
}

/// The `path` is only for errors.
pub fn parse(text: &str, path: &Path) -> Result<Parsed> {
    let root: Spanned<Shape> = serde_saphyr::from_str(text)
        .map_err(|error| anyhow!("{}: {}", path.display(), error.without_snippet()))?;
    let file = Parsed { root: node(root, text), text: text.into() };
    match file.root.item {
        Item::Map(_) | Item::Null => Ok(file),
        _ => Err(anyhow!("{}: expected keys with values, such as `name: Sum`", path.display())),
    }
}

pub fn write(value: &Value) -> Result<String> {
    Ok(serde_saphyr::to_string(value)?)
}

/// Gives every scalar as the text that was written, so that `n`, `007` and `1e9` reach a program unchanged.
pub fn verbatim(file: &Parsed) -> Map<String, Value> {
    match verbatim_value(&file.root) {
        Value::Object(keys) => keys,
        _ => Map::new(),
    }
}

fn verbatim_value(node: &Node) -> Value {
    match &node.item {
        Item::List(items) => items.iter().map(verbatim_value).collect(),
        Item::Map(pairs) => {
            let mut keys = Map::new();
            for (key, value) in pairs {
                keys.insert(key.as_text().unwrap_or("null").into(), verbatim_value(value));
            }
            keys.into()
        }
        _ => node.as_text().into(),
    }
}

/// Gives a scalar as it would be written.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Reads a list, or one string of words.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        scalar => text(scalar).split_whitespace().map(Into::into).collect(),
    }
}

/// This is what the library reads. It becomes a `Node` with the help of the file's text.
enum Shape {
    Scalar(Item),
    List(Vec<Spanned<Shape>>),
    Map(Vec<(Spanned<Shape>, Spanned<Shape>)>),
}

fn node(shape: Spanned<Shape>, text: &str) -> Node {
    // For an alias, this is the place of the value that it stands for.
    let span = shape.defined.span();
    let offset = span.byte_offset().unwrap_or(0) as usize;
    let item = match shape.value {
        Shape::Scalar(item) => item,
        Shape::List(items) => Item::List(items.into_iter().map(|item| node(item, text)).collect()),
        Shape::Map(pairs) => {
            Item::Map(pairs.into_iter().map(|(key, value)| (node(key, text), node(value, text))).collect())
        }
    };
    let mut spelling = None;
    if matches!(item, Item::Bool(_) | Item::Integer(_) | Item::Float(_)) {
        spelling = text.get(offset..offset + span.byte_len().unwrap_or(0) as usize).map(String::from);
    }
    Node { offset, item, spelling }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Shape, D::Error> {
        yaml.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Scalar(Item::Null))
    }

    fn visit_bool<E>(self, is_on: bool) -> Result<Shape, E> {
        Ok(Shape::Scalar(Item::Bool(is_on)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape, E> {
        Ok(Shape::Scalar(Item::Integer(number)))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape, E> {
        Ok(Shape::Scalar(i64::try_from(number).map_or(Item::Float(number as f64), Item::Integer)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Shape, E> {
        Ok(Shape::Scalar(Item::Float(number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Scalar(Item::Text(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry()? {
            pairs.push(pair);
        }
        Ok(Shape::Map(pairs))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fmt::Debug;

    use serde_json::json;

    use super::*;

    const VALUES: &str = "5|-5|+5|007|0x1F|0o17|1_000|1.0|1.50|1e3|.5|yes|No|true|on|n|abc|'5'|\"1.5\"|'no'|~|null||''|\
        2025-09|2020-01-01|1 2|4294967296|я 5|!!str 5|&x 010|5 # note|[]|[1, 02]|[no, 1e9, 'a']|{}|{1: 2, 010: 3}|{n: 1}|\
        {'1': 2}|\n  - 1\n  - 2|\n  1: 2\n  3: 4|>\n  folded\n  text\n";

    fn parsed(text: &str) -> Parsed {
        parse(text, Path::new("a.yml")).unwrap()
    }

    /// Whatever the library reads as this type, the tree must read alike.
    fn assert_read_as_by_the_library<T: DeserializeOwned + PartialEq + Debug>() {
        let mut compared = 0;
        for value in VALUES.split('|') {
            let text = format!("# я\nkey: {value}");
            if let Ok(expected) = serde_saphyr::from_str::<BTreeMap<String, T>>(&text) {
                assert_eq!(parsed(&text).to::<BTreeMap<String, T>>().ok(), Some(expected), "{value}");
                compared += 1;
            }
        }
        assert!(compared > 0);
    }

    #[test]
    fn every_type_is_read_as_by_the_library() {
        assert_read_as_by_the_library::<Value>();
        assert_read_as_by_the_library::<Option<String>>();
        assert_read_as_by_the_library::<Option<f64>>();
        assert_read_as_by_the_library::<u32>();
        assert_read_as_by_the_library::<bool>();
        assert_read_as_by_the_library::<Vec<String>>();
        assert_read_as_by_the_library::<BTreeMap<u32, u32>>();
        assert_read_as_by_the_library::<BTreeMap<String, f64>>();
    }

    #[test]
    fn a_scalar_keeps_its_spelling_through_aliases_and_merges() {
        let keys = verbatim(&parsed("я: &x {n: 007}\r\nb: {<<: *x, 1e9: [no, ~]}\r\nc: &y 1.50\r\nd: *y"));
        let expected =
            json!({"я": {"n": "007"}, "b": {"n": "007", "1e9": ["no", null]}, "c": "1.50", "d": "1.50"});
        assert_eq!(Value::Object(keys), expected);
        assert!(verbatim(&parsed("")).is_empty() && verbatim(&parsed("---\n# nothing\n")).is_empty());
    }

    #[test]
    fn an_error_names_its_place() {
        let error = parsed("я: [1]\nb:\n  - 2\n  - two").to::<BTreeMap<String, Vec<u8>>>().unwrap_err();
        assert_eq!(error.to_string(), "line 4, column 5: invalid type: string \"two\", expected u8");
        let twice = parse("a: 1\na: 2", Path::new("a.yml")).err().unwrap().to_string();
        assert!(twice.starts_with("a.yml: ") && twice.contains("line 2"), "{twice}");
    }
}
