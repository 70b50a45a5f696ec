//! The named values of an input, and their ranges.

use crate::error::{Error, InputError, InputErrorKind};

/// The longest list.
pub const MAX_COUNT: u32 = 100_000_000;
/// The largest value.
pub const MAX_VALUE: u32 = i32::MAX as u32;

/// A count, or the values of a list, under the statement's name.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    name: &'static str,
    min: u32,
    is_count: bool,
}

impl Field {
    /// The length of a list.
    pub const fn count(name: &'static str) -> Field {
        Field { name, min: 1, is_count: true }
    }

    /// A list whose values are at least `min`.
    pub const fn list(name: &'static str, min: u32) -> Field {
        Field { name, min, is_count: false }
    }

    fn max(self) -> u32 {
        if self.is_count { MAX_COUNT } else { MAX_VALUE }
    }

    /// The index of the first value out of range.
    #[inline(always)]
    pub(crate) fn first_outside(self, values: &[u32]) -> Option<usize> {
        let outside = |value: u32| value.wrapping_sub(self.min) > self.max() - self.min;
        // A fold has no early exit, so it is vectorised.
        let any = values.iter().fold(0, |most, &value| value.wrapping_sub(self.min).max(most))
            > self.max() - self.min;
        if any { values.iter().position(|&value| outside(value)) } else { None }
    }

    /// The fault of having `found` at `index`, which counts from 0.
    pub(crate) fn fault(self, index: usize, kind: InputErrorKind, found: &str) -> InputError {
        let field = if self.is_count { self.name.into() } else { format!("{}_{}", self.name, index + 1) };
        let expected = match kind {
            InputErrorKind::LeftOver => "the end of the input".into(),
            _ => format!("a whole number from {} to {}", self.min, self.max()),
        };
        InputError { kind, place: None, field, detail: format!("found {found}, expected {expected}") }
    }

    /// Holds a slice to the limits of this list and of its `count`.
    pub(crate) fn check(self, count: Field, values: &[u32]) -> Result<(), Error> {
        let (field, index, found) = if values.is_empty() || values.len() > MAX_COUNT as usize {
            (count, 0, values.len())
        } else if let Some(index) = self.first_outside(values) {
            (self, index, values[index] as usize)
        } else {
            return Ok(());
        };
        Err(Error::Input(field.fault(index, InputErrorKind::OutOfRange, &format!("`{found}`"))))
    }
}
