//! Writes what contestants see of an interactive problem's samples. A sample's input is only for the interactor, so
//! they get its dialogue instead.

use anyhow::Result;
use olymp_base::files::name_of;
use olymp_problem::Dialogue;

use super::package::Package;

/// Says whether a test's input goes to an interactor or a manager, and not to the solution.
pub fn hides_inputs(package: &Package) -> bool {
    package.problem.kind.partner().is_some()
}

/// Gives the problem's dialogues, each named as the files of its sample are in the package.
pub fn all(package: &Package) -> Vec<Dialogue> {
    let mut dialogues = package.problem.extras.dialogues.clone();
    for dialogue in &mut dialogues {
        let sample = package.outline.samples.iter().find(|test| name_of(test.name.as_ref()) == dialogue.name);
        dialogue.name =
            sample.map_or_else(|| package.file_name(&dialogue.name), |test| package.test_name(test));
    }
    dialogues
}

/// Gives the names of the samples that have a hidden input and no dialogue.
pub fn missing(package: &Package) -> Vec<String> {
    if !hides_inputs(package) {
        return Vec::new();
    }
    let dialogues = all(package);
    let names = package.outline.samples.iter().map(|test| package.test_name(test));
    names.filter(|name| dialogues.iter().all(|dialogue| dialogue.name != *name)).collect()
}

/// Writes each dialogue into a folder as Kattis spells it.
pub fn add(package: &mut Package, folder: &str) -> Result<()> {
    for Dialogue { name, jury, solution, turns } in all(package) {
        match turns {
            Some(turns) => package.files.add(&format!("{folder}/{name}.interaction"), turns)?,
            None => {
                package.files.add(&format!("{folder}/{name}.in.statement"), jury)?;
                package.files.add(&format!("{folder}/{name}.ans.statement"), solution)?;
            }
        }
    }
    Ok(())
}

/// An earlier export may have made attachments of them already.
pub fn add_as_attachments(package: &mut Package, folder: &str) -> Result<()> {
    let is_dialogue = |name: &String| name.ends_with(".interaction") || name.ends_with(".in.statement");
    if package.problem.extras.attachments.iter().any(|(name, _)| is_dialogue(name)) {
        return Ok(());
    }
    add(package, folder)
}

/// Kattis's tools show a sample's input unless it has an `.interaction` file, so each gets one, even if it is empty.
pub fn add_for_legacy(package: &mut Package) -> Result<()> {
    add(package, "data/sample")?;
    let mut empty = missing(package);
    for Dialogue { name, .. } in all(package).into_iter().filter(|dialogue| dialogue.turns.is_none()) {
        package.warn(format!(
            "the dialogue of sample {name} is in two columns, which Kattis does not show; write its lines in their \
             order into data/sample/{name}.interaction"
        ));
        empty.push(name);
    }
    for name in empty {
        package.files.add(&format!("data/sample/{name}.interaction"), "")?;
    }
    Ok(())
}

/// The format of 2025-09 also offers a sample's files for download, unless other files take their place.
pub fn add_for_2025(package: &mut Package) -> Result<()> {
    add(package, "data/sample")?;
    let mut dialogues = all(package);
    for name in missing(package) {
        // BAPCtools takes an empty dialogue for a mistake.
        package.files.add(&format!("data/sample/{name}.in.statement"), "")?;
        package.files.add(&format!("data/sample/{name}.ans.statement"), "")?;
        dialogues.push(Dialogue { name, ..Dialogue::default() });
    }
    for Dialogue { name, jury, solution, .. } in dialogues {
        for (extension, column) in [("in", jury), ("ans", solution)] {
            let lines = column.lines().filter(|line| !line.is_empty()).map(|line| format!("{line}\n"));
            package
                .files
                .add(&format!("data/sample/{name}.{extension}.download"), String::from_iter(lines))?;
        }
    }
    Ok(())
}
