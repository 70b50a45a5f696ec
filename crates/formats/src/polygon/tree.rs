//! Turns Polygon's tests, groups and points into a tree of groups.

use std::sync::Arc;

use olymp_problem::{Aggregate, Group, InputRules, Node, Scale, Stop, Test};

use super::descriptor::{Descriptor, TestEntry};

/// A problem without points is one run of tests, whatever groups it names. It has no `max_score`.
pub fn of(descriptor: &Descriptor) -> Group {
    let is_scored = descriptor.tests.iter().any(|test| test.points > 0.0)
        || descriptor.groups.iter().any(|group| group.points > 0.0);
    let mut root = Group { stop: if is_scored { Stop::Never } else { Stop::AtFailure }, ..Group::default() };
    for (data, entry) in descriptor.tests.iter().enumerate() {
        let number = entry.input.file_name().unwrap_or_default().to_string_lossy();
        let arguments = vec![descriptor.group_flags(entry); descriptor.validators.len()];
        let test = Test {
            name: number.into(),
            data,
            takes_partial: is_scored,
            rules: Arc::new(InputRules { arguments, ..InputRules::default() }),
            worth: entry.points,
            is_sample: entry.is_sample,
            purpose: entry.description.clone(),
            ..Test::default()
        };
        let (Some(name), true) = (&entry.group, is_scored) else {
            root.children.push(Node::Test(test));
            continue;
        };
        let test = Test { name: format!("{name}/{}", test.name), ..test };
        match root
            .children
            .iter_mut()
            .rfind(|child| matches!(child, Node::Group(group) if group.name == *name))
        {
            Some(Node::Group(group)) => group.children.push(Node::Test(test)),
            _ => root.children.push(Node::Group(Group::of_tests(name, [test]))),
        }
    }
    let mut total = 0.0;
    for child in &mut root.children {
        total += match child {
            Node::Test(test) => test.worth,
            Node::Group(group) => set_scoring(group, descriptor),
        };
    }
    root.max_score = is_scored.then_some(total);
    root.take_rules_from_last_tests();
    root
}

/// Says what the checker's points mean on a test.
pub fn scale(descriptor: &Descriptor, root: &Group, test: &TestEntry) -> Scale {
    let gives_points = |group: &&Group| {
        Some(&group.name) == test.group.as_ref() && group.stop != Stop::Never && group.max_score != Some(0.0)
    };
    match root.max_score {
        _ if descriptor.points_are_percent => Scale::Percent,
        None => Scale::Share,
        Some(_) if test.points > 0.0 => Scale::Absolute { most: Some(test.points), is_required: false },
        // Where a group has all its points on one test, the others still have to earn some.
        Some(_) if root.groups().iter().any(gives_points) => Scale::Positive,
        Some(_) => Scale::Ignored,
    }
}

/// Sets how a group is scored, and gives what it is worth.
fn set_scoring(group: &mut Group, descriptor: &Descriptor) -> f64 {
    let entry = descriptor.groups.iter().find(|entry| entry.name == group.name);
    let of_tests: f64 = group.tests().iter().map(|test| test.worth).sum();
    // A complete group's points are its tests' points again, and count only if those are missing.
    let (aggregate, worth) = match entry.filter(|entry| entry.is_complete) {
        Some(_) if of_tests > 0.0 => (Aggregate::SumIfAll, of_tests),
        Some(entry) => (Aggregate::AllOrNothing(entry.points), entry.points),
        None => (Aggregate::Sum, of_tests),
    };
    let is_empty = |name: &String| {
        descriptor.groups.iter().any(|entry| entry.name == *name)
            && descriptor.tests.iter().all(|test| test.group.as_ref() != Some(name))
    };
    group.needs =
        entry.iter().flat_map(|entry| &entry.needs).filter(|need| !is_empty(need)).cloned().collect();
    group.stop = if aggregate == Aggregate::Sum { Stop::Never } else { Stop::AtFailure };
    (group.aggregate, group.max_score) = (aggregate, Some(worth));
    worth
}
