//! How a judge rounds points.

use serde::{Deserialize, Serialize};

/// A product such as 0.29 * 100 is this close to the whole number that it stands for.
const SLACK: f64 = 1e-9;

/// Each step adds up the rounded points of the step before it. `None` leaves the points as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rounding {
    /// This is for the share from 0 to 1 that a checker gives, before it becomes points.
    pub share: Option<Round>,
    pub test: Option<Round>,
    /// This is for every group but the root.
    pub group: Option<Round>,
    pub total: Option<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub direction: Direction,
    /// How many digits are kept after the decimal point.
    #[serde(default)]
    pub digits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Down,
    /// As in JavaScript, 0.29 * 100 is just below 29, and so becomes 28.
    DownInBinary,
    Up,
    /// A half goes away from zero.
    Nearest,
    /// A half goes to the even digit, exactly as in Python's `round`.
    NearestEven,
}

impl Round {
    /// Rounds to a whole number.
    pub fn whole(direction: Direction) -> Round {
        Round { direction, digits: 0 }
    }

    pub fn apply(self, points: f64) -> f64 {
        let scale = 10f64.powi(self.digits.into());
        let scaled = points * scale;
        let rounded = match self.direction {
            Direction::Down => (scaled + SLACK).floor() / scale,
            Direction::DownInBinary => scaled.floor() / scale,
            Direction::Up => (scaled - SLACK).ceil() / scale,
            Direction::Nearest => (scaled + SLACK.copysign(scaled)).round() / scale,
            // Printing rounds the exact binary value, which scaling would change.
            Direction::NearestEven => format!("{points:.*}", self.digits.into()).parse().unwrap_or(points),
        };
        // Adding zero turns -0 into 0.
        rounded + 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    #[test]
    fn each_direction_rounds_as_named() {
        let rounded = |points| [Down, Up, Nearest, NearestEven].map(|to| Round::whole(to).apply(points));
        assert_eq!(rounded(12.5), [12.0, 13.0, 13.0, 12.0]);
        assert_eq!(rounded(13.5), [13.0, 14.0, 14.0, 14.0]);
        assert_eq!(rounded(0.29 * 100.0), [29.0; 4]);
        assert_eq!(rounded(0.07 * 100.0), [7.0; 4]);
        assert_eq!(rounded(0.0).map(|zero| zero.to_string()), ["0"; 4]);
    }

    #[test]
    fn digits_are_kept_as_python_keeps_them() {
        let round = Round { direction: NearestEven, digits: 2 };
        assert_eq!([2.675, 0.125, 200.0 / 3.0].map(|points| round.apply(points)), [2.67, 0.12, 66.67]);
        assert_eq!(Round { direction: Down, digits: 1 }.apply(200.0 / 3.0), 66.6);
    }
}
