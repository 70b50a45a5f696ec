//! Reads the groups of `valuer.cfg`, which ejudge's `gvaluer` reads.

use anyhow::{Context, Result, bail, ensure};
use olymp_problem::{Group, Stop, Test};

use crate::sorting::sort_by_number;
use crate::subtasks::{Scoring, subtask};

/// These say only what contestants see, and when.
const NO_EFFECT: &str =
    "offline sets_marked sets_marked_if_passed skip_if_not_rejudge stat_to_judges stat_to_users user_status";

pub fn groups(text: &str, tests: &[Test]) -> Result<Vec<Group>> {
    let text: Vec<&str> = text.lines().map(|line| line.split('#').next().unwrap_or_default()).collect();
    let (text, mut groups) = (text.join(" "), Vec::new());
    for block in text.trim().split_inclusive('}') {
        let (head, body) = block.split_once('{').context("expected `group NAME {`")?;
        let body = body.strip_suffix('}').with_context(|| format!("`{}` lacks its `}}`", head.trim()))?;
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            ["global"] => {}
            ["group", name] => {
                groups.push(group(name, body, tests).with_context(|| format!("group {name}"))?)
            }
            _ => bail!("expected `group NAME`, not `{}`", head.trim()),
        }
    }
    sort_by_number(&mut groups, |group| group.tests().first().map_or(0, |test| test.data as u64));
    let mut counts = vec![0; tests.len()];
    for test in groups.iter().flat_map(Group::tests) {
        counts[test.data] += 1;
    }
    for (test, count) in tests.iter().zip(counts) {
        ensure!(count == 1, "test {} is in {count} groups, and must be in one", test.name);
    }
    Ok(groups)
}

fn group(name: &str, body: &str, all: &[Test]) -> Result<Group> {
    let number = |word: &str| word.parse::<u32>().with_context(|| format!("`{word}` is no whole number"));
    let (mut range, mut score, mut test_score, mut needs) = (None, 0, None, Vec::new());
    let (mut runs_all, mut takes_lowest) = (false, false);
    for statement in body.split(';') {
        let words = statement.split(|letter: char| letter.is_whitespace() || ",-".contains(letter));
        match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            [] => {}
            ["tests", only] => range = Some((number(only)?, number(only)?)),
            ["tests", first, last] => range = Some((number(first)?, number(last)?)),
            ["score", points] => score = number(points)?,
            ["test_score", points] => test_score = Some(f64::from(number(points)?)),
            ["requires", ref names @ ..] => needs.extend(names.iter().map(|&name| name.to_owned())),
            ["test_all"] => runs_all = true,
            ["use_lowest_test_score"] => takes_lowest = true,
            [word, ..] if NO_EFFECT.split(' ').any(|known| known == word) => {}
            _ => bail!("olymp does not read `{}`", statement.trim()),
        }
    }
    let (first, last) = range.context("it has no `tests`")?;
    let tests = first.checked_sub(1).and_then(|start| all.get(start as usize..last as usize));
    let tests = tests.with_context(|| format!("it has tests {first}-{last}, and there are {}", all.len()))?;
    let (points, scoring) = match test_score {
        None => (score.into(), Scoring::All),
        Some(lowest) if takes_lowest => (lowest, Scoring::Min),
        Some(each) => (each * tests.len() as f64, Scoring::Sum),
    };
    let group = subtask(name, tests.to_vec(), points, scoring);
    Ok(Group {
        needs,
        is_extra: points == 0.0,
        stop: if runs_all { Stop::Never } else { group.stop },
        ..group
    })
}
