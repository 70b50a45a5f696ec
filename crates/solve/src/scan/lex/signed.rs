//! Negative numbers, which only answers have. A bundle leaves this file out.

impl super::Token {
    /// Its value, saturated, if it has only digits after an optional minus.
    pub fn signed(&self) -> Option<i64> {
        let magnitude = i64::try_from(self.magnitude).unwrap_or(i64::MAX);
        let has_digits = self.length > usize::from(self.is_negative);
        (!self.has_junk && has_digits).then_some(if self.is_negative { -magnitude } else { magnitude })
    }
}
