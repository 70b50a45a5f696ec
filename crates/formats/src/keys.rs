//! Checks every key of a package's settings against the lists of its reader, so that no key is ignored by accident.

use std::path::Path;

use anyhow::{Result, bail};
use olymp_base::text::{did_you_mean, one_line};
use roxmltree::Node;
use serde_json::{Map, Value};

/// This says what a reader understands of one file.
///
/// Each list has paths with spaces between, such as `title limits/time|memory subtask_end_*`. A `/` leads into a map,
/// and into each map of a list. Within one step, `|` separates alternatives, and `*` stands for any characters. An XML
/// attribute is written `@name`. A path covers all that is under it, unless a longer path leads there.
pub struct Keys {
    /// The reader acts on these.
    pub followed: &'static str,
    /// These change no verdict and no score.
    pub harmless: &'static str,
    /// These change nothing while they are empty, 0, `false`, `off` or `no`. With any other value they are refused.
    pub harmless_if_off: &'static str,
    pub others: Others,
}

/// This says what happens to a key that is in no list.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    Refused,
    /// It gets a warning. This is right only if the judge skips keys that it does not know, and the lists have every
    /// key that it does know.
    SkippedByJudge,
}

/// This says how the lists speak of one key. A later case wins over an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Absent,
    Understood,
    HasListedKeys,
    MustBeOff,
}

impl Keys {
    /// Checks what a YAML, JSON or TOML file holds. It gives warnings, and both they and its error name the file.
    pub fn check(&self, settings: &Value, file: &Path) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        self.check_under(&[], settings, file, &mut warnings)?;
        Ok(warnings)
    }

    /// Checks a file that has only keys with values, such as an INI file.
    pub fn check_pairs<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
        file: &Path,
    ) -> Result<Vec<String>> {
        let mut settings = Map::new();
        for (key, value) in pairs {
            settings.insert(key.into(), value.into());
        }
        self.check(&Value::Object(settings), file)
    }

    /// Checks the attributes of `root` and the elements inside it. The paths leave out its own name.
    pub fn check_xml(&self, root: Node, file: &Path) -> Result<Vec<String>> {
        self.check(&xml_as_value(root, MAX_XML_DEPTH), file)
    }

    fn check_under(
        &self,
        path: &[&str],
        value: &Value,
        file: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        if let Value::Array(items) = value {
            return items.iter().try_for_each(|item| self.check_under(path, item, file, warnings));
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            let own_path = [path, &[key.as_str()]].concat();
            let (file_name, name) = (file.display(), one_line(&own_path.join("/")));
            match self.status(&own_path) {
                Status::Understood => {}
                Status::HasListedKeys => self.check_under(&own_path, inner, file, warnings)?,
                Status::MustBeOff if is_off(inner) => {}
                Status::MustBeOff => {
                    bail!(
                        "{file_name}: olymp does not follow `{name}`, which can change a verdict or a score"
                    )
                }
                Status::Absent => {
                    let hint = did_you_mean(key, self.names_under(path)).unwrap_or_default();
                    if self.others == Others::Refused {
                        bail!(
                            "{file_name}: olymp does not follow `{name}`. If it changes no verdict and no score, \
                             remove it{hint}"
                        );
                    }
                    let warning = format!("{file_name}: the key `{name}` is unknown and has no effect{hint}");
                    if !warnings.contains(&warning) {
                        warnings.push(warning);
                    }
                }
            }
        }
        Ok(())
    }

    fn status(&self, path: &[&str]) -> Status {
        let lists = [
            (self.followed, Status::Understood),
            (self.harmless, Status::Understood),
            (self.harmless_if_off, Status::MustBeOff),
        ];
        let mut status = Status::Absent;
        for (list, meaning) in lists {
            for rest in list.split_whitespace().filter_map(|listed| steps_after(listed, path)) {
                status = status.max(if rest.is_empty() { meaning } else { Status::HasListedKeys });
            }
        }
        status
    }

    /// Gives the keys that are understood in the map at this path.
    fn names_under(&self, path: &[&str]) -> Vec<&'static str> {
        let listed = self.followed.split_whitespace().chain(self.harmless.split_whitespace());
        let steps = listed.filter_map(|listed| steps_after(listed, path)?.first().copied());
        steps.flat_map(|step| step.split('|')).filter(|name| !name.contains('*')).collect()
    }
}

/// Gives the steps that are left of a listed path, if it starts with `path`.
fn steps_after<'a>(listed: &'a str, path: &[&str]) -> Option<Vec<&'a str>> {
    let mut steps = listed.split('/');
    for key in path {
        if !steps.next()?.split('|').any(|pattern| matches_pattern(pattern, key)) {
            return None;
        }
    }
    Some(steps.collect())
}

/// A pattern has at most one `*`.
fn matches_pattern(pattern: &str, key: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => key.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == key,
    }
}

fn is_off(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(is_on) => !is_on,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => ["", "0", "false", "off", "no"].contains(&&*text.trim().to_lowercase()),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
    }
}

/// No listed path is longer, so deeper elements need not be looked at.
const MAX_XML_DEPTH: usize = 12;

/// Turns an element into a map of its attributes and of lists of its children. Its text is left out.
fn xml_as_value(element: Node, depth: usize) -> Value {
    let mut keys = Map::new();
    for attribute in element.attributes() {
        keys.insert(format!("@{}", attribute.name()), attribute.value().into());
    }
    for child in element.children().filter(|child| child.is_element() && depth > 0) {
        let same_name = keys.entry(child.tag_name().name()).or_insert(Value::Array(Vec::new()));
        if let Value::Array(same_name) = same_name {
            same_name.push(xml_as_value(child, depth - 1));
        }
    }
    Value::Object(keys)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const KEYS: Keys = Keys {
        followed: "limits/time|memory end_* tests/@in groups/*/score",
        harmless: "credits",
        harmless_if_off: "token limits/stack",
        others: Others::Refused,
    };

    fn refusal(settings: Value) -> String {
        KEYS.check(&settings, Path::new("a.yml")).unwrap_err().to_string()
    }

    #[test]
    fn listed_keys_pass_with_all_that_is_under_them() {
        let settings = json!({
            "limits": {"time": 1, "stack": 0}, "end_7": 3, "credits": {"any": {"thing": 1}}, "token": "off",
            "groups": {"a/b": [{"score": 1}]},
        });
        assert_eq!(KEYS.check(&settings, Path::new("a.yml")).unwrap(), [""; 0]);
    }

    #[test]
    fn any_other_key_is_refused_with_its_path_and_file() {
        assert!(refusal(json!({"start_7": 1})).starts_with("a.yml: olymp does not follow `start_7`"));
        assert!(refusal(json!({"groups": {"1": [{"score": 1}, {"if": 2}]}})).contains("`groups/1/if`"));
        assert!(refusal(json!({"limits": {"memroy": 1}})).ends_with("did you mean `memory`?"));
        assert!(refusal(json!({"limits": {"stack": 8}})).contains("`limits/stack`, which can change"));
    }

    #[test]
    fn a_key_that_the_judge_skips_is_named_once() {
        let (keys, file) = (Keys { others: Others::SkippedByJudge, ..KEYS }, Path::new("a.yml"));
        let warnings = keys.check(&json!({"tests": [{"note": 1}, {"note": 2}]}), file).unwrap();
        assert_eq!(warnings, ["a.yml: the key `tests/note` is unknown and has no effect"]);
        assert!(keys.check_pairs([("token", "secret")], file).is_err());
    }

    #[test]
    fn elements_and_attributes_are_keys() {
        let check = |xml| {
            let document = roxmltree::Document::parse(xml).unwrap();
            KEYS.check_xml(document.root_element(), Path::new("a.xml")).map_err(|error| error.to_string())
        };
        assert_eq!(check("<p><tests in='1'/><limits><time>2</time></limits></p>"), Ok(Vec::new()));
        assert!(check("<p><tests in='1'/><tests out='2'/></p>").unwrap_err().contains("`tests/@out`"));
        assert!(check("<p><limits><disk/></limits></p>").unwrap_err().contains("`limits/disk`"));
    }
}
