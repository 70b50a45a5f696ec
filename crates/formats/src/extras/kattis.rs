//! Reads the credits and the titles in Kattis's `problem.yaml`, of any version.

use std::path::Path;

use anyhow::Result;

use olymp_problem::Problem;

use crate::yaml::{self, Value};

pub fn read(root: &Path, problem: &mut Problem) -> Result<()> {
    let keys = Value::Object(yaml::verbatim(&yaml::read(&root.join("problem.yaml"))?));
    let extras = &mut problem.extras;
    extras.licence = text(&keys["license"]).filter(|licence| licence != "unknown");
    extras.rights_owner = text(&keys["rights_owner"]);
    extras.embargo = text(&keys["embargo_until"]);
    extras.keywords = yaml::words(&keys["keywords"]);
    for (locale, title) in keys["name"].as_object().into_iter().flatten() {
        extras.titles.extend(text(title).map(|title| (locale.clone(), title)));
    }

    // The legacy format has all the authors in one line.
    for line in people(&keys["author"]) {
        let names = line.split(',').map(str::trim).filter(|name| !name.is_empty());
        extras.authors.extend(names.map(String::from));
    }
    let credits = &keys["credits"];
    extras.authors.extend(people(if credits.is_object() { &credits["authors"] } else { credits }));
    for role in ["contributors", "testers", "packagers", "acknowledgements"] {
        extras.helpers.insert(role.into(), people(&credits[role]));
    }
    for (locale, translators) in credits["translators"].as_object().into_iter().flatten() {
        extras.helpers.insert(format!("translators/{locale}"), people(translators));
    }
    extras.helpers.retain(|_, people| !people.is_empty());

    let sources = items(&keys["source"]);
    let names: Vec<String> = sources.iter().filter_map(name).collect();
    problem.credit = (!names.is_empty()).then(|| names.join("; "));
    let mut urls = sources.iter().filter_map(|source| text(&source["url"])).chain(text(&keys["source_url"]));
    problem.url = urls.next();
    extras.unread.extend(urls.map(|url| format!("the further address {url}")));
    Ok(())
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(String::from)
}

/// The format allows one item in place of a list.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A person or a source is a name, or a map that has one.
fn name(value: &Value) -> Option<String> {
    text(value).or_else(|| text(&value["name"]))
}

fn people(value: &Value) -> Vec<String> {
    let person = |person: &Value| match text(&person["email"]) {
        Some(email) => Some(format!("{} <{email}>", name(person)?)),
        None => name(person),
    };
    items(value).iter().filter_map(person).collect()
}
