//! Measures a test's input without reading it.

use olymp_judge::Jury;

/// Gives `None` if the input cannot be made. The validation of the tests reports that.
pub fn input_length(jury: &Jury, data: usize) -> Option<u64> {
    let file = jury.sources().input(data).ok()?;
    Some(file.metadata().ok()?.len())
}
