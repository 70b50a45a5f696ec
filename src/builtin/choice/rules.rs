//! The first good group is the only right answer to a rhyme.

use std::cmp::Ordering;

use crate::builtin::check::{Rules, refute_index};
use crate::builtin::format::Instance;

const NO_GROUP: i64 = -1;

pub struct Choice;

impl Rules for Choice {
    fn questions(&self, instance: &Instance) -> usize {
        instance.lists[1].len()
    }

    fn expected(&self, rhyme: usize) -> String {
        format!("a group's number or -1 for rhyme {}", rhyme + 1)
    }

    fn refute(&self, instance: &Instance, rhyme: usize, group: i64) -> Option<String> {
        if group == NO_GROUP {
            return None;
        }
        let (friends, words) = (&instance.lists[0], instance.lists[1][rhyme]);
        let reason = refute_index("group", group, friends.len()).or_else(|| {
            let circle = friends[group as usize - 1] + 1;
            (words - 1)
                .is_multiple_of(circle)
                .then(|| format!("in group {group}'s circle of {circle} the organiser gets the last word"))
        })?;
        Some(about(instance, rhyme, &reason))
    }

    fn weigh(&self, instance: &Instance, rhyme: usize, given: i64, jury: i64) -> (Ordering, String) {
        let rank = |group| (group == NO_GROUP, group);
        let order = rank(given).cmp(&rank(jury));
        let (better, worse) = if order.is_lt() { (given, jury) } else { (jury, given) };
        let reason = match worse {
            NO_GROUP => format!("the output is -1, but group {better} is good"),
            _ => format!("group {worse} is good, but so is the earlier group {better}"),
        };
        (order, about(instance, rhyme, &reason))
    }

    #[cfg(test)]
    fn brute_force(&self, instance: &Instance, rhyme: usize) -> Vec<i64> {
        let words = instance.lists[1][rhyme];
        let good = instance.lists[0].iter().position(|friends| !(words - 1).is_multiple_of(friends + 1));
        vec![good.map_or(NO_GROUP, |index| index as i64 + 1)]
    }
}

fn about(instance: &Instance, rhyme: usize, reason: &str) -> String {
    format!("rhyme {} (B = {}): {reason}", rhyme + 1, instance.lists[1][rhyme])
}
