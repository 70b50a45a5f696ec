//! A YAML or TOML file after parsing, and the code that fills a struct from it.
//!
//! The libraries can fill a struct themselves, but the compiler then copies much of the library for each struct. That
//! was a quarter of this crate's size and build time. So each library builds only this tree.

use std::fmt::{self, Display};
use std::slice;

use anyhow::anyhow;
use olymp_base::text::did_you_mean;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

pub struct Parsed {
    pub text: String,
    pub root: Node,
}

pub struct Node {
    /// The node starts at this byte of the text.
    pub offset: usize,
    pub item: Item,
    /// YAML needs no quotes, so `007` or `no` may be meant as text. Such a node keeps its spelling here.
    pub spelling: Option<String>,
}

pub enum Item {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Parsed {
    /// Fills a struct or a map. An error names its line and column.
    pub fn to<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        T::deserialize(&self.root)
            .map_err(|error| error_at(&self.text, error.offset.unwrap_or(self.root.offset), &error.message))
    }

    /// Gives the value of a key at the top of the file.
    pub fn get(&self, key: &str) -> Option<&Item> {
        let Item::Map(pairs) = &self.root.item else { return None };
        pairs.iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| &value.item)
    }
}

pub fn error_at(text: &str, offset: usize, message: &str) -> anyhow::Error {
    let (line, column) = line_and_column(text, offset);
    anyhow!("line {line}, column {column}: {message}")
}

pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or_default();
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (1 + before.matches('\n').count(), 1 + last_line.chars().count())
}

impl Node {
    pub fn as_text(&self) -> Option<&str> {
        match &self.item {
            Item::Text(text) => Some(text),
            _ => self.spelling.as_deref(),
        }
    }

    fn is_not(&self, expected: &dyn Expected) -> Error {
        let found = match &self.item {
            Item::Null => Unexpected::Other("no value"),
            Item::Bool(is_on) => Unexpected::Bool(*is_on),
            Item::Integer(number) => Unexpected::Signed(*number),
            Item::Float(number) => Unexpected::Float(*number),
            Item::Text(text) => Unexpected::Str(text),
            Item::List(_) => Unexpected::Seq,
            Item::Map(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, expected)
    }

    /// An error gets the place of the innermost node that it came from.
    fn read<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| Error { offset: error.offset.or(Some(self.offset)), ..error })
    }
}

impl<'de> de::Deserializer<'de> for &Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.item {
            Item::Null => visitor.visit_unit(),
            Item::Bool(is_on) => visitor.visit_bool(*is_on),
            Item::Integer(number) => visitor.visit_i64(*number),
            Item::Float(number) => visitor.visit_f64(*number),
            Item::Text(text) => visitor.visit_str(text),
            Item::List(_) => self.deserialize_seq(visitor),
            Item::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.item {
            Item::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.as_text().ok_or_else(|| self.is_not(&visitor))?;
        visitor.visit_str(text)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    /// No case of an enum in these files has data, so its name is all there is.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        let name = self.as_text().ok_or_else(|| self.is_not(&"a word"))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    /// A YAML key without a value counts as an empty list.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match &self.item {
            Item::List(items) => &items[..],
            Item::Null => &[],
            _ => return Err(self.is_not(&visitor)),
        };
        visitor.visit_seq(Items(items.iter()))
    }

    /// A YAML key without a value counts as an empty map.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let pairs = match &self.item {
            Item::Map(pairs) => &pairs[..],
            Item::Null => &[],
            _ => return Err(self.is_not(&"keys with values")),
        };
        visitor.visit_map(Pairs { rest: pairs.iter(), value: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
    }
}

struct Items<'a>(slice::Iter<'a, Node>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.0.next() {
            Some(item) => item.read(seed).map(Some),
            None => Ok(None),
        }
    }
}

struct Pairs<'a> {
    rest: slice::Iter<'a, (Node, Node)>,
    /// This is the value of the key that was read last.
    value: Option<&'a Node>,
}

impl<'de> de::MapAccess<'de> for Pairs<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        key.read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value.expect("serde reads a key before its value").read(seed)
    }
}

#[derive(Debug)]
pub struct Error {
    message: String,
    offset: Option<usize>,
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error { message: message.to_string(), offset: None }
    }

    fn missing_field(key: &'static str) -> Error {
        Error::custom(format!("missing key `{key}`"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Error {
        Error::custom(format!("unknown key `{key}`{}", advice(key, known)))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Error {
        Error::custom(format!("unknown value `{word}`{}", advice(word, known)))
    }
}

/// Names the closest known word, or else all of them.
fn advice(word: &str, known: &[&str]) -> String {
    did_you_mean(word, known.iter().copied())
        .unwrap_or_else(|| format!(", expected one of `{}`", known.join("`, `")))
}
