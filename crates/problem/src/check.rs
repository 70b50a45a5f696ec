//! What a checker says about one output, and what its points mean.

use std::str::FromStr;

use anyhow::{Error, Result, bail};
use serde::{Deserialize, Serialize};

use crate::phrase::Phrase;

/// This leaves room for the rounding of a checker's printed numbers.
const SLACK: f64 = 1e-9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Check {
    pub is_accepted: bool,
    /// The output was rejected for its form, such as too few tokens or a word for a number.
    pub is_malformed: bool,
    pub message: String,
    /// The parts of `message` that are olymp's own words.
    pub phrases: Vec<Phrase>,
    /// All that the checker wrote, where `message` is only a part of it.
    pub whole_message: Option<String>,
    pub points: Points,
    /// The number of testlib's `partially correct`, which only some judges give a meaning.
    pub partly: Option<f64>,
}

/// What an accepted output earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Points {
    /// The test's whole worth.
    #[default]
    Full,
    Share(f64),
    Absolute(f64),
}

/// What a number of points from a checker means on a test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scale {
    /// The number is from 0 to 1.
    #[default]
    Share,
    Percent,
    /// A share up to 1, and a percentage above that.
    ShareOrPercent,
    /// The test's score itself. With `is_required`, an accepted output must get one.
    Absolute {
        most: Option<f64>,
        is_required: bool,
    },
    /// Any points above 0 pass the test.
    Positive,
    /// Any points pass the test, even 0.
    Ignored,
    /// Any points fail the test.
    Failing,
    /// The checker must give none.
    Forbidden,
}

impl Check {
    pub fn accepted() -> Check {
        Check { is_accepted: true, ..Check::default() }
    }

    pub fn rejected(message: impl Into<String>) -> Check {
        Check { message: message.into(), ..Check::default() }
    }

    pub fn rejected_for(phrase: Phrase) -> Check {
        Check { message: phrase.to_string(), phrases: vec![phrase], ..Check::default() }
    }
}

impl Scale {
    /// Puts a checker's points on this scale. Points outside it are the jury's fault.
    pub fn apply(self, check: Check) -> Result<Check> {
        if let (Scale::ShareOrPercent, Some(points)) = (self, check.partly) {
            let (is_accepted, points) = (points > 0.0, Points::Absolute(points));
            return self.apply(Check { is_accepted, points, partly: None, ..check });
        }
        let within = |points: f64, most: f64| (0.0..=most + SLACK).contains(&points);
        let points = match (self, check.points) {
            (Scale::Absolute { is_required: true, .. }, Points::Full) if check.is_accepted => {
                bail!("accepted without giving the score that this test needs")
            }
            (_, Points::Full) | (Scale::Positive, _) => Points::Full,
            (Scale::Ignored, _) => return Ok(Check { is_accepted: true, points: Points::Full, ..check }),
            (Scale::Failing, _) => return Ok(Check { is_accepted: false, points: Points::Full, ..check }),
            (Scale::Forbidden, _) => bail!("gave a score, which this test does not allow"),
            (Scale::Absolute { most: None, is_required: true }, Points::Share(_)) => {
                bail!("gave a share of a test that has no worth")
            }
            (_, Points::Share(share)) if within(share, 1.0) => Points::Share(share),
            (_, Points::Share(share)) => bail!("gave a share of {share}, which is not from 0 to 1"),
            (Scale::ShareOrPercent, Points::Absolute(points)) => {
                return if points > 1.0 { Scale::Percent } else { Scale::Share }.apply(check);
            }
            (Scale::Share, Points::Absolute(share)) if within(share, 1.0) => Points::Share(share),
            (Scale::Share, Points::Absolute(points)) => {
                bail!(
                    "gave {points} points, which is not from 0 to 1; for 0 to 100, pass --checker-points percent"
                )
            }
            (Scale::Percent, Points::Absolute(percent)) if within(percent, 100.0) => {
                Points::Share(percent / 100.0)
            }
            (Scale::Percent, Points::Absolute(percent)) => {
                bail!("gave {percent} points, which is not from 0 to 100")
            }
            (Scale::Absolute { most: Some(most), .. }, Points::Absolute(points)) if !within(points, most) => {
                bail!("gave {points} points on a test that is worth {most}")
            }
            (Scale::Absolute { .. }, Points::Absolute(points)) => Points::Absolute(points),
        };
        Ok(Check { points, ..check })
    }
}

/// The scales that a user can name.
impl FromStr for Scale {
    type Err = Error;

    fn from_str(name: &str) -> Result<Scale> {
        match name {
            "share" => Ok(Scale::Share),
            "percent" => Ok(Scale::Percent),
            _ => bail!("expected `share` or `percent`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(scale: Scale, points: f64) -> Option<Points> {
        scale
            .apply(Check { points: Points::Absolute(points), ..Check::accepted() })
            .ok()
            .map(|check| check.points)
    }

    #[test]
    fn partially_correct_counts_only_on_hydro_s_scale() {
        let on = |scale: Scale| scale.apply(Check { partly: Some(50.0), ..Check::rejected("") }).unwrap();
        assert_eq!(on(Scale::ShareOrPercent), Check { points: Points::Share(0.5), ..Check::accepted() });
        assert!(!on(Scale::Percent).is_accepted);
    }

    #[test]
    fn points_are_put_on_the_scale_or_refused() {
        let up_to_50 = Scale::Absolute { most: Some(50.0), is_required: false };
        assert_eq!(scaled(Scale::Share, 0.4), Some(Points::Share(0.4)));
        assert_eq!(scaled(Scale::Percent, 40.0), Some(Points::Share(0.4)));
        assert_eq!(
            [0.4, 40.0].map(|points| scaled(Scale::ShareOrPercent, points)),
            [Some(Points::Share(0.4)); 2]
        );
        assert_eq!(scaled(up_to_50, 50.0), Some(Points::Absolute(50.0)));
        for (scale, points) in
            [(Scale::Share, 2.0), (Scale::Percent, 101.0), (up_to_50, 51.0), (up_to_50, -1.0)]
        {
            assert_eq!(scaled(scale, points), None, "{scale:?} {points}");
        }
    }
}
