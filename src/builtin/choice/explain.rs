//! The groups that matter, and where each rhyme ends.

use olymp_solve::Error;

use crate::builtin::explain::{ROWS, WIDTH, paragraph, table};
use crate::builtin::format::Instance;
use olymp_base::text::counted;

/// A group whose circle raises the LCM of those before it.
struct Raise {
    group: usize,
    circle: u64,
    lcm: u64,
}

pub fn explain(instance: Instance) -> Result<String, Error> {
    let (friends, words) = (&instance.lists[0], &instance.lists[1]);
    let longest = words.iter().copied().max().unwrap_or(1);
    let raises = raises(friends, longest);
    Ok([groups(&raises, friends.len(), words, longest), rhymes(&raises, friends, words)].concat().join("\n"))
}

fn raises(friends: &[u32], longest: u32) -> Vec<Raise> {
    let (mut raises, mut lcm) = (Vec::new(), 1u64);
    for (&friends, group) in friends.iter().zip(1..) {
        let circle = u64::from(friends) + 1;
        if lcm <= u64::from(longest) && !lcm.is_multiple_of(circle) {
            lcm *= circle / gcd(lcm, circle);
            raises.push(Raise { group, circle, lcm });
        }
    }
    raises
}

fn gcd(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { gcd(right, left % right) }
}

/// The index of the first raise that is good for a rhyme.
fn first_good(raises: &[Raise], words: u32) -> Option<usize> {
    raises.iter().position(|raise| !u64::from(words - 1).is_multiple_of(raise.circle))
}

fn groups(raises: &[Raise], total: usize, words: &[u32], longest: u32) -> Vec<String> {
    let mut answered = vec![0; raises.len()];
    words.iter().filter_map(|&words| first_good(raises, words)).for_each(|raise| answered[raise] += 1);
    let rows = raises.iter().zip(&answered).map(|(raise, count)| {
        let cells = [raise.group as u64, raise.circle - 1, raise.circle, raise.lcm, *count as u64];
        cells.map(|cell| cell.to_string()).into()
    });
    let rule = format!(
        "A rhyme of B words ends on the organiser if the size of the circle divides B-1. So only a group that \
         raises the LCM of the circles before it can be the first good one. That leaves {} of {}:",
        raises.len(),
        counted(total, "group")
    );
    let mut rest = String::new();
    if let Some(last) = raises.last().filter(|last| last.lcm > u64::from(longest) && last.group < total) {
        rest += &format!("After group {} the LCM is above every B, so no later group matters. ", last.group);
    }
    let unanswered = words.len() - answered.iter().sum::<usize>();
    rest += &match unanswered {
        0 => "Every rhyme has a good group.".into(),
        _ => format!("No group is good for {unanswered} of {}.", counted(words.len(), "rhyme")),
    };
    let heading = ["group", "friends", "circle", "LCM", "rhymes answered"];
    vec![paragraph(&rule), table(&heading, rows, heading.len()), paragraph(&rest)]
}

fn rhymes(raises: &[Raise], friends: &[u32], words: &[u32]) -> Vec<String> {
    let shown = &words[..words.len().min(ROWS)];
    let (lead, rows) = match grid(raises, friends, shown) {
        Some(grid) => {
            ("Who gets the last word: 0 is the organiser, k the kth friend, and [ ] marks the answer.", grid)
        }
        None => ("Who gets the last word in the first good group:", endings(raises, shown)),
    };
    let mut blocks = vec![paragraph(lead), rows];
    if words.len() > shown.len() {
        let total = words.len();
        blocks.push(paragraph(&format!(
            "These are the first {ROWS} of {total} rhymes; `olymp solve` answers all."
        )));
    }
    blocks
}

/// A row for each rhyme: its number, words and answer, and then the `details`.
fn rhyme_rows(
    raises: &[Raise],
    words: &[u32],
    details: impl Fn(u64, Option<&Raise>) -> Vec<String>,
) -> impl Iterator<Item = Vec<String>> {
    words.iter().zip(1..).map(move |(&words, rhyme): (_, usize)| {
        let good = first_good(raises, words).map(|raise| &raises[raise]);
        let answer = good.map_or("-1".into(), |raise| raise.group.to_string());
        [vec![rhyme.to_string(), words.to_string(), answer], details(u64::from(words - 1), good)].concat()
    })
}

/// Every rhyme against every group, if that fits.
fn grid(raises: &[Raise], friends: &[u32], words: &[u32]) -> Option<String> {
    if friends.len() > ROWS {
        return None;
    }
    let titles: Vec<String> = (1..=friends.len()).map(|group| format!("group {group}")).collect();
    let heading: Vec<&str> =
        ["rhyme", "B", "answer"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let rows = rhyme_rows(raises, words, |steps, good| {
        let cell = |(&friends, group): (&u32, usize)| {
            let person = steps % (u64::from(friends) + 1);
            if good.is_some_and(|good| good.group == group) {
                format!("[{person}]")
            } else {
                format!("{person} ")
            }
        };
        friends.iter().zip(1..).map(cell).collect()
    });
    Some(table(&heading, rows, heading.len())).filter(|grid| grid.lines().all(|line| line.len() <= WIDTH))
}

fn endings(raises: &[Raise], words: &[u32]) -> String {
    let rows = rhyme_rows(raises, words, |steps, good| {
        vec![good.map_or("the organiser, in every group".into(), |Raise { circle, .. }| {
            format!("friend {} = {steps} mod {circle}", steps % circle)
        })]
    });
    table(&["rhyme", "B", "answer", "last word"], rows, 3)
}
