//! What a caller of the library can ask of an error. A bundle only prints one, and leaves this file out.

use crate::error::{Error, InputError, InputErrorKind};

impl InputError {
    /// Which kind of fault this is.
    pub fn kind(&self) -> InputErrorKind {
        self.kind
    }

    /// The line and the column in characters, both from 1; `None` for a fault in a slice.
    pub fn line_and_column(&self) -> Option<(u64, u64)> {
        self.place
    }

    /// The statement's name for the value, such as `B_17`; for something left over, the last value.
    pub fn field(&self) -> &str {
        &self.field
    }
}

impl std::error::Error for InputError {}
impl std::error::Error for Error {}
