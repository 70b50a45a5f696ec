//! Joins the folders with the roster, and gives each pupil a name that no other pupil has.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use olymp_base::text::and_more;
use olymp_judge::Host;

use super::matching::Index;
use super::names::{class_key, folded, is_class_name, words};
use super::roster::{Listed, Roster};
use super::slips::Absentees;

/// Whoever a group of files belongs to, as far as their paths say.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The folders above the pupil's own.
    pub above: Vec<String>,
    pub origin: Origin,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Folder,
    Pattern,
    Moodle { number: String },
}

pub struct Claim {
    pub owner: Owner,
    pub has_work: bool,
    pub has_guessed_name: bool,
}

/// One row of the standings.
pub struct Person {
    pub name: String,
    /// The places of the claims whose files are this pupil's. An absent pupil has none.
    pub claims: Vec<usize>,
    /// The class that the roster gives.
    class: Option<String>,
}

pub struct Register<'a> {
    pub roster: &'a Roster,
    pub pupils: Vec<Listed>,
    pub index: Index,
}

impl Owner {
    fn path(&self) -> String {
        let path = [&self.above[..], std::slice::from_ref(&self.name)].concat().join("/");
        match &self.origin {
            Origin::Moodle { number } => format!("{path}_{number}"),
            _ => path,
        }
    }

    /// Moodle's number, or the name of a class, proves that two namesakes are different people.
    fn proof(&self) -> Option<&String> {
        match &self.origin {
            Origin::Moodle { number } => Some(number),
            _ => self.above.iter().rfind(|folder| is_class_name(folder)),
        }
    }

    fn is_in_class_of(&self, pupil: &Listed) -> bool {
        let in_name = |name: &str| Vec::from_iter(words(name).into_iter().filter(|word| is_class_name(word)));
        let listed: Vec<String> =
            in_name(&pupil.name).iter().chain(&pupil.class).map(|class| class_key(class)).collect();
        self.above.iter().chain(&in_name(&self.name)).any(|class| listed.contains(&class_key(class)))
    }
}

impl Claim {
    fn is_name_guessed(&self) -> bool {
        self.has_guessed_name && !self.owner.name.is_ascii()
    }
}

pub fn identify(claims: &[Claim], register: Option<&Register>, host: &Host) -> Result<Vec<Person>> {
    let mut people = match register {
        Some(register) => register.join(claims, host)?,
        None => {
            if let Some(claim) = claims.iter().find(|claim| claim.is_name_guessed()) {
                host.warn(&format!(
                    "olymp had to guess the encoding of names such as {}; if they look wrong, unpack the archive yourself",
                    claim.owner.name
                ));
            }
            unlisted(claims, 0..claims.len())?
        }
    };
    tell_namesakes_apart(&mut people, claims);
    Ok(people)
}

/// Gives a person for each of these claims. With a pattern, the letter case of a name does not matter.
fn unlisted(claims: &[Claim], places: impl IntoIterator<Item = usize>) -> Result<Vec<Person>> {
    let mut by_owner: BTreeMap<Owner, Vec<usize>> = BTreeMap::new();
    for place in places {
        let owner = &claims[place].owner;
        by_owner.entry(Owner { name: folded(&owner.name), ..owner.clone() }).or_default().push(place);
    }
    let mut people = Vec::new();
    for (owner, places) in by_owner {
        if let [one, other, ..] = places[..] {
            ensure!(
                owner.origin != Origin::Folder,
                "the folders {} and {} may be one pupil or two; put the files into one folder, or rename one",
                claims[one].owner.path(),
                claims[other].owner.path()
            );
        }
        people.push(Person { name: claims[places[0]].owner.name.clone(), claims: places, class: None });
    }
    Ok(people)
}

impl Register<'_> {
    fn join(&self, claims: &[Claim], host: &Host) -> Result<Vec<Person>> {
        let mut by_pupil = vec![Vec::new(); self.pupils.len()];
        let mut strangers = Vec::new();
        for (place, claim) in claims.iter().enumerate() {
            match self.find(&claim.owner, host)? {
                Some(pupil) => by_pupil[pupil].push(place),
                None => strangers.push(place),
            }
        }
        let mut people = Vec::new();
        let mut absent = Vec::new();
        for (pupil, places) in self.pupils.iter().zip(by_pupil) {
            let person = |claims| Person { name: pupil.name.clone(), claims, class: pupil.class.clone() };
            if places.is_empty() {
                absent.push(pupil.name.as_str());
                people.push(person(places));
            } else {
                people.extend(self.split(pupil, places, claims)?.into_iter().map(person));
            }
        }
        let with_work = strangers.iter().map(|&place| &claims[place]).filter(|claim| claim.has_work);
        self.refuse_misspellings(&Vec::from_iter(with_work), &absent)?;
        let hint = match absent[..] {
            [] => String::new(),
            _ => format!("; no files were found for {}", some_of(&absent)),
        };
        for person in unlisted(claims, strangers)? {
            host.warn(&format!("{} is not on the roster, so olymp adds this pupil{hint}", person.name));
            people.push(person);
        }
        Ok(people)
    }

    fn find(&self, owner: &Owner, host: &Host) -> Result<Option<usize>> {
        let Some(found) = self.index.find(&owner.name) else { return Ok(None) };
        let mut places = found.places.clone();
        if places.len() > 1 {
            places.retain(|&place| owner.is_in_class_of(&self.pupils[place]));
        }
        let [place] = places[..] else {
            let described =
                |&place: &usize| with_suffix(&self.pupils[place].name, self.pupils[place].class.as_ref());
            bail!(
                "{} fits several pupils of {}: {}; give it the full name, or put it into a folder that is named after the class",
                owner.path(),
                self.roster.label,
                some_of(&Vec::from_iter(found.places.iter().map(described)))
            );
        };
        // A surname and a first name leave no doubt, whether or not a patronymic or a class follows.
        let is_full = has_two_names(&owner.name) && has_two_names(&self.pupils[place].name);
        if !found.is_whole && !is_full {
            host.warn(&format!(
                "{} is taken for {}, the only name on the roster that fits",
                owner.path(),
                self.pupils[place].name
            ));
        }
        Ok(Some(place))
    }

    /// Splits the claims that fit one line of the roster into those of different people.
    fn split(&self, pupil: &Listed, places: Vec<usize>, claims: &[Claim]) -> Result<Vec<Vec<usize>>> {
        // With a pattern, each file spells the name anew.
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for place in places {
            let owner = &claims[place].owner;
            groups
                .entry((&owner.above, (owner.origin != Origin::Pattern).then_some(place)))
                .or_default()
                .push(place);
        }
        let owners: Vec<&Owner> = groups.values().map(|group| &claims[group[0]].owner).collect();
        let (label, name) = (&self.roster.label, &pupil.name);
        ensure!(
            owners.len() >= pupil.times,
            "{label} has {name} {} times, and olymp cannot tell which of them {} is; remove a line, or add a column with the class",
            pupil.times,
            owners[0].path()
        );
        if let [one, other, ..] = owners[..] {
            let proofs: HashSet<String> =
                owners.iter().filter_map(|owner| owner.proof()).map(|proof| class_key(proof)).collect();
            let folders: HashSet<_> = owners.iter().map(|owner| &owner.above).collect();
            ensure!(
                proofs.len() == owners.len()
                    || (owners.len() == pupil.times && folders.len() == owners.len()),
                "both {} and {} fit {name} of {label}; if they are one pupil, put the files into one folder or pass \
                 --pattern; if they are two, list both",
                one.path(),
                other.path()
            );
        }
        Ok(groups.into_values().collect())
    }

    /// A stranger may be an absent pupil under another spelling, and then that pupil must not get 0.
    fn refuse_misspellings(&self, strangers: &[&Claim], absent: &[&str]) -> Result<()> {
        let label = &self.roster.label;
        if strangers.is_empty() || absent.is_empty() {
            return Ok(());
        }
        let paths = Vec::from_iter(strangers.iter().map(|claim| claim.owner.path()));
        let mismatch =
            format!("{label} lacks {}, and there are no files for {}", some_of(&paths), some_of(absent));
        let mut guesses = Vec::new();
        if strangers.iter().any(|claim| claim.is_name_guessed()) {
            guesses.push(
                "olymp had to guess the encoding of the folders' names; if they look wrong, unpack the archive yourself",
            );
        }
        if self.roster.is_guessed && absent.iter().any(|name| !name.is_ascii()) {
            guesses.push(
                "olymp had to guess the roster's encoding; if its names look wrong, save it as \"CSV UTF-8\"",
            );
        }
        ensure!(
            guesses.is_empty(),
            "{mismatch}. {}. If all the names look right, correct the spelling or add the pupils to the roster",
            guesses.join(". ")
        );
        ensure!(
            absent.len() < self.pupils.len(),
            "no name matches: {mismatch}; spell the names in the same way, or pass --pattern if the pupils have no folders"
        );
        let absentees = Absentees::new(absent);
        for (claim, path) in strangers.iter().zip(&paths) {
            if let Some(name) = absentees.find(&claim.owner.name) {
                bail!(
                    "{path} is not on {label}, but may be {name}; correct the spelling, or add it to the roster"
                );
            }
        }
        Ok(())
    }
}

fn has_two_names(name: &str) -> bool {
    let is_name = |word: &&String| word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
    words(name).iter().filter(is_name).count() > 1
}

fn tell_namesakes_apart(people: &mut [Person], claims: &[Claim]) {
    let mut by_name: HashMap<String, Vec<&mut Person>> = HashMap::new();
    for person in people {
        by_name.entry(person.name.clone()).or_default().push(person);
    }
    for namesakes in by_name.into_values().filter(|namesakes| namesakes.len() > 1) {
        let owner = |person: &Person| person.claims.first().map(|&place| &claims[place].owner);
        let short = |person: &Person| {
            let own = owner(person).and_then(|owner| owner.proof().or(owner.above.last()));
            own.or(person.class.as_ref()).cloned()
        };
        let suffixes: HashSet<_> = namesakes.iter().map(|person| short(person)).collect();
        let is_short_enough = suffixes.len() == namesakes.len();
        for person in namesakes {
            let long = owner(person).filter(|_| !is_short_enough).map(Owner::path);
            person.name = with_suffix(&person.name, long.or(short(person)).as_ref());
        }
    }
}

fn with_suffix(name: &str, suffix: Option<&String>) -> String {
    suffix.map_or(name.into(), |suffix| format!("{name} ({suffix})"))
}

fn some_of(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<&str> = names.iter().take(3).map(AsRef::as_ref).collect();
    shown.join(", ") + &and_more(names.len() - shown.len())
}
