//! Sorts the hand-ins by pupil.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use olymp_judge::Host;

use super::classes::{self, PupilFolders};
use super::copies::{Copier, Handin, LostFile, Pupil};
use super::handins::{Content, Item};
use super::kinds;
use super::matching::Index;
use super::names::{composed, is_class_name};
use super::patterns::{self, Owned, Pattern};
use super::problem_names::ProblemNames;
use super::problems::{ContestSetup, Task};
use super::pupils::{self, Claim, Origin, Owner, Register};
use super::roster::{Roster, Spellings};
use super::unused::{Reason, Unused};

#[derive(Default)]
pub struct Class {
    pub pupils: Vec<Pupil>,
    /// The files that belong to no pupil.
    pub unused: Vec<Unused>,
}

/// `placed` has the problems that the coach has named for some files, by the files' paths.
pub fn sort(
    items: Vec<Item>,
    setup: &ContestSetup,
    placed: &HashMap<String, usize>,
    tasks: &[Task],
    host: &Host,
) -> Result<Class> {
    let problems = ProblemNames::new(tasks);
    let known_as: Vec<&[String]> = tasks.iter().map(|task| &task.known_as[..]).collect();
    let pattern = setup.pattern.as_ref().map(|text| Pattern::new(text, &known_as)).transpose()?;
    let read_name = |item: &Item| match &pattern {
        Some(pattern) => pattern.read(&item.parts, item.is_folder),
        None => patterns::by_moodle(&item.parts),
    };
    let mut owned: Vec<Option<Owned>> = items.iter().map(read_name).collect();
    let register = setup
        .roster
        .as_ref()
        .map(|roster| read_roster(roster, &items, &owned, &problems, host))
        .transpose()?;
    if pattern.is_none() {
        let in_folders = items.iter().zip(&owned).filter(|(_, owned)| owned.is_none()).map(|(item, _)| item);
        let index = register.as_ref().map(|register| &register.index);
        let folders = classes::find_pupils(in_folders.collect(), &problems, index, host)?;
        for (item, owned) in items.iter().zip(&mut owned).filter(|(_, owned)| owned.is_none()) {
            *owned = by_folder(item, &folders);
        }
    }

    let mut by_owner: BTreeMap<Owner, Vec<Handin>> = BTreeMap::new();
    let mut strays = Vec::new();
    for (item, owned) in items.into_iter().zip(owned) {
        let Some(owned) = owned else {
            strays.push(item);
            continue;
        };
        let owner = if pattern.is_some() {
            owner_by_pattern(&item, &owned, &problems)
        } else {
            owner_of(&item, &owned)
        };
        let placed_problem = placed.get(&item.shown).copied();
        by_owner.entry(owner).or_default().push(Handin { item, owned, placed_problem });
    }
    if pattern.is_none() && register.is_none() {
        refuse_folders_of_problems(&by_owner, &problems)?;
    }
    let (claims, mut handins): (Vec<Claim>, Vec<Vec<Handin>>) = by_owner.into_iter().map(claim).unzip();
    let has_owned_work = claims.iter().any(|claim| claim.has_work);
    let stray_source =
        strays.iter().find(|item| !item.is_folder && item.is_work()).map(|item| item.shown.clone());

    let mut class = Class::default();
    let copier = Copier { problems: &problems, host };
    for person in pupils::identify(&claims, register.as_ref(), host)? {
        if pattern.is_none() && register.is_none() && problems.given(&person.name).is_some() {
            host.warn(&format!(
                "{} is taken for a pupil; if it is a problem, pass --pattern '{{problem}}/{{pupil}}.{{ext}}'",
                person.name
            ));
        }
        let own = person.claims.iter().flat_map(|&place| std::mem::take(&mut handins[place])).collect();
        class.pupils.push(copier.copy(person.name, own)?);
    }
    class.add_strays(strays, setup, &problems)?;
    if !has_owned_work && let Some(path) = stray_source {
        bail!(
            "no source belongs to a pupil: olymp cannot tell whose {path} is; give each pupil a folder, or pass a \
             --pattern that fits the names, such as '{{pupil}}_{{problem}}.{{ext}}'"
        );
    }
    Ok(class)
}

/// `sum/ann.py` and `sum/bob.py` are not two versions by a pupil who is called `sum`.
fn refuse_folders_of_problems(
    by_owner: &BTreeMap<Owner, Vec<Handin>>,
    problems: &ProblemNames,
) -> Result<()> {
    if by_owner.keys().any(|owner| problems.of_whole_name(&owner.name).is_none()) {
        return Ok(());
    }
    let is_unplaced =
        |handin: &&Handin| handin.item.is_work() && problems.of_path(&handin.owned.rest).is_empty();
    for (owner, handins) in by_owner {
        if let [one, _, ..] = Vec::from_iter(handins.iter().filter(is_unplaced))[..] {
            let file = if one.owned.rest.len() > 1 { "{pupil}/{any}" } else { "{pupil}" };
            bail!(
                "the folder {} may be a pupil or a problem; if it is a problem, pass --pattern \
                 '{{problem}}/{file}.{{ext}}', and otherwise list the pupils in a file and pass it as --roster",
                owner.name
            );
        }
    }
    Ok(())
}

fn read_roster<'a>(
    roster: &'a Roster,
    items: &[Item],
    owned: &[Option<Owned>],
    problems: &ProblemNames,
    host: &Host,
) -> Result<Register<'a>> {
    // The folder around the whole class may be called as the roster's title is.
    let around = folders_around_class(items, problems);
    let mut names: Vec<&str> = Vec::new();
    for (item, owned) in items.iter().zip(owned) {
        match owned {
            Some(owned) => names.push(&owned.pupil),
            None => names.extend(item.folders()[around..].iter().map(String::as_str)),
        }
    }
    let pupils = roster.pupils(&Spellings::new(names), host)?;
    let index = Index::new(pupils.iter().map(|pupil| pupil.name.as_str()));
    Ok(Register { roster, pupils, index })
}

/// Counts the folders that hold all the hand-ins. It is 0 if they may be those of a single pupil.
fn folders_around_class(items: &[Item], problems: &ProblemNames) -> usize {
    let mut depth = 0;
    loop {
        let names: HashSet<Option<&String>> = items.iter().map(|item| item.folders().get(depth)).collect();
        if names.len() != 1 || names.contains(&None) {
            let pupils = names.into_iter().flatten().filter(|name| problems.of_folder(name).is_empty());
            return if pupils.count() > 1 { depth } else { 0 };
        }
        depth += 1;
    }
}

fn by_folder(item: &Item, folders: &PupilFolders) -> Option<Owned> {
    let length = (1..=item.folders().len()).find(|&length| folders.contains(&item.parts[..length]))?;
    Some(Owned {
        pupil: item.parts[length - 1].clone(),
        number: None,
        rest: item.parts[length..].into(),
        problem: None,
    })
}

fn owner_of(item: &Item, owned: &Owned) -> Owner {
    let name = composed(&owned.pupil);
    match owned.number.clone() {
        None => {
            let above = item.parts[..item.parts.len() - owned.rest.len() - 1].to_vec();
            Owner { name, above, origin: Origin::Folder }
        }
        Some(number) => {
            let above = item.parts.iter().take_while(|part| is_class_name(part)).cloned().collect();
            Owner { name, above, origin: Origin::Moodle { number } }
        }
    }
}

/// Of the folders above a file, only those of classes keep namesakes apart.
fn owner_by_pattern(item: &Item, owned: &Owned, problems: &ProblemNames) -> Owner {
    let mut above = item.parts[..item.parts.len() - owned.rest.len()].to_vec();
    above
        .retain(|folder| is_class_name(folder) && problems.given(folder).is_none() && *folder != owned.pupil);
    Owner { name: composed(&owned.pupil), above, origin: Origin::Pattern }
}

fn claim((owner, handins): (Owner, Vec<Handin>)) -> (Claim, Vec<Handin>) {
    let has_work = handins.iter().any(|handin| handin.item.is_work());
    let has_guessed_name = handins.iter().any(|handin| handin.item.has_guessed_name);
    (Claim { owner, has_work, has_guessed_name }, handins)
}

impl Class {
    /// Adds the files that are in no pupil's folder. One with a pupil's name in its path is shown in that pupil's row.
    fn add_strays(&mut self, strays: Vec<Item>, setup: &ContestSetup, problems: &ProblemNames) -> Result<()> {
        if strays.is_empty() {
            return Ok(());
        }
        let index = Index::new(self.pupils.iter().map(|pupil| pupil.name.as_str()));
        for item in strays {
            let mut names = item.parts.iter().rev().map(|part| kinds::stem(part));
            let pupil = names.find_map(|name| index.find_in_words(name)).filter(|_| item.is_work());
            let (is_work, fit) = (item.is_work(), problems.of_path(&item.parts));
            let reason = match (item.content, &setup.pattern) {
                (Content::EmptyFolder, _) => continue,
                (Content::Lost(reason), _) => reason,
                (Content::File(_), Some(pattern)) => Reason::OutsidePattern(pattern.clone()),
                (Content::File(_), None) => Reason::NoPupil,
            };
            // A class may have lost whole pupils here, and no cell could show that.
            let is_lost_class = item.is_folder && setup.pattern.is_none();
            match pupil {
                Some(pupil) => {
                    self.pupils[pupil].lost.push(LostFile { shown: item.shown, reason, fit, is_work })
                }
                None => {
                    ensure!(
                        !is_work || !(reason.is_fault() || is_lost_class),
                        "{} may hold hand-ins, but {reason}",
                        item.shown
                    );
                    self.unused.push(Unused { pupil: None, path: item.shown, reason, problems: Vec::new() });
                }
            }
        }
        Ok(())
    }
}
