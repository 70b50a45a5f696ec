//! The best presses, their sequences, and the first place where they differ.

use olymp_solve::Error;

use super::ranking::{Ranker, Tie};
use super::rules::left_by;
use crate::builtin::explain::{ROWS, WIDTH, listed, paragraph, table};
use crate::builtin::format::Instance;
use olymp_base::text::{counted, cut};

/// How many sequences a disk gets if they cannot all be shown.
const FEW: usize = 5;
/// Numbers shown on each side of a difference. Five numbers of ten digits fit a line.
const CONTEXT: usize = 2;

pub fn explain(instance: Instance) -> Result<String, Error> {
    let disk = &instance.lists[0];
    if disk.len() == 1 {
        return Ok("The disk has one segment, and pressing it leaves nothing.\nAnswer: 1\n".into());
    }
    let ranker = Ranker::new(disk)?;
    let leaders = ranker.leaders(if disk.len() <= ROWS { ROWS } else { FEW });
    let (winners, best) = (&leaders[0], leaders[0].presses[0]);
    let ranked: usize = leaders.iter().map(|tie| tie.count).sum();
    let scope =
        if ranked == disk.len() { "the presses".into() } else { format!("the best {ranked} presses") };
    let mut blocks = vec![
        paragraph(&format!("The disk has {} segments. What {scope} leave, smallest first:", disk.len())),
        sequences(disk, &ranker, &leaders),
    ];
    blocks.extend(turn(disk, best));
    blocks.extend(leaders.get(1).and_then(|tie| duel(&ranker, disk.len() - 1, best, tie.presses[0])));
    let mut conclusion = String::new();
    if winners.count > 1 {
        let names = listed(&winners.presses, winners.count);
        conclusion = format!("Segments {names} leave the same, so any of them is right.\n");
    }
    blocks.push(paragraph(&format!("{conclusion}Answer: {}", best + 1)));
    Ok(blocks.join("\n"))
}

/// As many as fit `width`, with the one at `marked` in brackets.
fn spelled(numbers: impl Iterator<Item = u32>, marked: Option<usize>, width: usize) -> String {
    let word =
        |(place, number)| if marked == Some(place) { format!("[{number}]") } else { format!("{number}") };
    let line = numbers.take(width).enumerate().map(word).collect::<Vec<_>>().join(" ");
    if line.len() <= width {
        return line;
    }
    // Half a number would read as another number.
    cut(&line, width).rsplit_once(' ').map_or("...".into(), |(whole, _)| format!("{whole} ..."))
}

fn sequences(disk: &[u32], ranker: &Ranker, leaders: &[Tie]) -> String {
    let names = |tie: &Tie| {
        listed(&tie.presses[..if tie.count > tie.presses.len() { 1 } else { tie.count }], tie.count)
    };
    let heading = ["segment", "loses at place", "leaves"];
    let widest = leaders.iter().map(|tie| names(tie).len()).fold(heading[0].len(), usize::max);
    let room = WIDTH - widest - heading[1].len() - 2 * heading.len();
    let rows = leaders.iter().map(|tie| {
        let place = ranker.first_difference(leaders[0].presses[0], tie.presses[0]);
        let loss = place.map_or("-".into(), |place| (place + 1).to_string());
        vec![names(tie), loss, spelled(left_by(disk, tie.presses[0]), place, room)]
    });
    table(&heading, rows, 2)
}

fn turn(disk: &[u32], press: usize) -> [String; 2] {
    let start = disk[press] as usize % disk.len();
    let gap = (press + disk.len() - start) % disk.len();
    let lead = format!(
        "Segment {} bears {}. Pressing it shifts the disk left by {}, and it drops out at place {}:",
        press + 1,
        disk[press],
        counted(start, "place"),
        gap + 1
    );
    let turned = disk[start..].iter().chain(&disk[..start]).copied();
    [paragraph(&lead), format!("  {}\n", spelled(turned, Some(gap), WIDTH - 2))]
}

/// The two sequences around their first difference.
fn duel(ranker: &Ranker, length: usize, best: usize, rival: usize) -> Option<String> {
    let place = ranker.first_difference(best, rival)?;
    let lead = format!(
        "It first differs from the runner-up, segment {}, at place {}, where {} < {}:",
        rival + 1,
        place + 1,
        ranker.number(best, place),
        ranker.number(rival, place)
    );
    let places = place.saturating_sub(CONTEXT)..length.min(place + CONTEXT + 1);
    let titles: Vec<String> = places.clone().map(|place| (place + 1).to_string()).collect();
    let heading: Vec<&str> = ["place"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let rows = [best, rival].into_iter().map(|press| {
        let numbers = places.clone().map(|place| ranker.number(press, place).to_string());
        [format!("segment {}", press + 1)].into_iter().chain(numbers).collect()
    });
    Some(format!("{}\n{}", paragraph(&lead), table(&heading, rows, heading.len())))
}
