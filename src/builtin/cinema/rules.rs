//! A film is right if no other has more listeners, or as many and more readers.

use std::cmp::Ordering;

use olymp_base::text::counted;

use crate::builtin::check::{Rules, refute_index};
use crate::builtin::format::Instance;

/// The listeners and readers of a film, which counts from 1.
fn audience(instance: &Instance, film: i64) -> (usize, usize) {
    let speakers = |languages: &[u32]| {
        let language = languages[film as usize - 1];
        instance.lists[0].iter().filter(|&&spoken| spoken == language).count()
    };
    (speakers(&instance.lists[1]), speakers(&instance.lists[2]))
}

pub struct Cinema;

impl Rules for Cinema {
    fn expected(&self, _: usize) -> String {
        "a film's number".into()
    }

    fn refute(&self, instance: &Instance, _: usize, film: i64) -> Option<String> {
        refute_index("film", film, instance.lists[1].len())
    }

    fn weigh(&self, instance: &Instance, _: usize, given: i64, jury: i64) -> (Ordering, String) {
        let (ours, theirs) = (audience(instance, given), audience(instance, jury));
        let (listeners, readers) = (counted(ours.0, "listener"), counted(ours.1, "reader"));
        let reason = format!(
            "film {given} has {listeners} and {readers}; film {jury} has {} and {}",
            theirs.0, theirs.1
        );
        (theirs.cmp(&ours), reason)
    }

    #[cfg(test)]
    fn brute_force(&self, instance: &Instance, _: usize) -> Vec<i64> {
        let films = 1..=instance.lists[1].len() as i64;
        let best = films.clone().map(|film| audience(instance, film)).max();
        films.filter(|&film| Some(audience(instance, film)) == best).collect()
    }
}
