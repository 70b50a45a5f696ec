//! Puts the three lists of a test together, keeping each film's two languages different.

use crate::builtin::generate::{Rng, Shape};

/// Makes the lists legal: a subtitle language that equals the audio gives way to the next one.
pub fn lists(shape: Shape, spoken: Vec<u32>, audio: Vec<u32>, subtitles: Vec<u32>) -> Vec<Vec<u32>> {
    let differing =
        |(&audio, subtitles)| if audio == subtitles { audio % shape.max_value + 1 } else { subtitles };
    let subtitles = audio.iter().zip(subtitles).map(differing).collect();
    vec![spoken, audio, subtitles]
}

pub fn with_films_in(rng: &mut Rng, shape: Shape, spoken: Vec<u32>, languages: &[u32]) -> Vec<Vec<u32>> {
    lists(shape, spoken, rng.picks(shape.last, languages), rng.picks(shape.last, languages))
}
