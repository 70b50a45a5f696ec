//! The leading films, with their counts.

use olymp_solve::Error;

use crate::builtin::explain::{ROWS, listed, paragraph, table};
use crate::builtin::format::Instance;
use olymp_base::text::counted;

const NAMED_TIES: usize = 5;

#[derive(Clone, Copy)]
struct Film {
    index: usize,
    /// Listeners and readers.
    audience: (usize, usize),
}

#[derive(Default)]
struct Ranking {
    /// The best first, and the earlier first among equals.
    leaders: Vec<Film>,
    /// How many films are as good as the first, itself included.
    winners: usize,
    /// The best of the other films.
    runner_up: Option<Film>,
}

impl Ranking {
    fn add(&mut self, film: Film) {
        match self.leaders.first().copied() {
            Some(best) if film.audience == best.audience => self.winners += 1,
            Some(best) if film.audience < best.audience => {
                self.runner_up =
                    self.runner_up.filter(|other| other.audience >= film.audience).or(Some(film));
            }
            beaten => (self.winners, self.runner_up) = (1, beaten),
        }
        self.leaders.insert(self.leaders.partition_point(|other| other.audience >= film.audience), film);
        self.leaders.truncate(ROWS);
    }
}

pub fn explain(mut instance: Instance) -> Result<String, Error> {
    instance.lists[0].sort_unstable();
    let (spoken, audio, subtitles) = (&instance.lists[0], &instance.lists[1], &instance.lists[2]);
    let speakers = |language: u32| {
        spoken.partition_point(|&other| other <= language) - spoken.partition_point(|&other| other < language)
    };
    let mut ranking = Ranking::default();
    for index in 0..audio.len() {
        ranking.add(Film { index, audience: (speakers(audio[index]), speakers(subtitles[index])) });
    }
    let scope = if audio.len() > ROWS { format!(" The leading {ROWS}:") } else { String::new() };
    let rule = format!(
        "{}, {}. The film with the most listeners wins; readers only break a tie.{scope}",
        counted(spoken.len(), "scientist"),
        counted(audio.len(), "film")
    );
    let rows = ranking.leaders.iter().map(|&Film { index, audience }| {
        let cells = [index + 1, audio[index] as usize, audience.0, subtitles[index] as usize, audience.1];
        cells.map(|cell| cell.to_string()).into()
    });
    let heading = ["film", "sound", "listeners", "subtitles", "readers"];
    Ok([paragraph(&rule), table(&heading, rows, heading.len()), paragraph(&conclusion(&ranking))].join("\n"))
}

fn conclusion(ranking: &Ranking) -> String {
    let Film { index, audience: (listeners, readers) } = ranking.leaders[0];
    let best = index + 1;
    let mut text = match ranking.runner_up.map(|film| (film.index + 1, film.audience)) {
        Some((rival, (fewer, _))) if fewer < listeners => {
            format!(
                "Film {best} beats the runner-up, film {rival}, on listeners: {listeners} against {fewer}.\n"
            )
        }
        Some((rival, (_, fewer))) => format!(
            "Film {best} and the runner-up, film {rival}, have {} each, so readers decide: {readers} against \
             {fewer}.\n",
            counted(listeners, "listener")
        ),
        None => String::new(),
    };
    if ranking.winners > 1 {
        let named: Vec<usize> =
            ranking.leaders.iter().take(ranking.winners.min(NAMED_TIES)).map(|film| film.index).collect();
        text += &format!("Films {} tie, so any of them is right.\n", listed(&named, ranking.winners));
    }
    text + &format!("Answer: {best}")
}
