//! The parts of a test's files that a person needs to see.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use olymp_base::files;
use olymp_run::Fault;
use serde::{Deserialize, Serialize};

use crate::hint::Hint;
use crate::transcript::Transcript;

const PREVIEW_BYTES: u64 = 1024;
/// A place within this many lines and columns of the start is seen without skipping to it.
const SEEN_LINES: usize = 6;
const SEEN_COLUMNS: u64 = 60;
const LINES_BEFORE: usize = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub input: Option<Preview>,
    pub output: Option<Preview>,
    pub answer: Option<Preview>,
    /// Where the previews of the two differ: the line and the token in it, both from 0.
    pub differing: Vec<(usize, usize)>,
    pub dialogue: Option<Transcript>,
    /// The end of standard error.
    pub errors: String,
    /// A command that prints the input.
    pub recipe: Option<String>,
    pub fault: Option<Fault>,
    pub hint: Option<Hint>,
}

impl Evidence {
    /// A fault with a line takes the place of the report that it was read from.
    pub(crate) fn set_fault(&mut self, fault: Option<Fault>) {
        if let Some(fault) = fault.as_ref().filter(|fault| fault.place.is_some()) {
            self.errors.clone_from(&fault.earlier_errors);
        }
        self.fault = fault;
    }

    /// Leaves only what the program cannot have written: the test, and the line of its own source at which it stopped.
    pub(crate) fn without_what_it_printed(&self) -> Evidence {
        let fault = self.fault.clone().filter(|fault| fault.place.is_some());
        Evidence {
            input: self.input.clone(),
            answer: self.answer.clone(),
            fault: fault.map(|fault| Fault {
                cause: "it stops at this line".into(),
                earlier_errors: String::new(),
                ..fault
            }),
            ..Evidence::default()
        }
    }
}

/// A stretch of a file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Preview {
    pub bytes: Vec<u8>,
    /// This is the size of the whole file.
    pub size: u64,
    /// The lines before the stretch, and the bytes before it on its first line.
    pub skipped_lines: usize,
    pub skipped_columns: u64,
    /// The place in `bytes` at which the output and the answer first differ.
    pub difference: Option<usize>,
}

impl Preview {
    /// The start of the file, or a later stretch if that is needed to show the byte at `difference`.
    pub(crate) fn of(path: &Path, difference: Option<u64>) -> Option<Preview> {
        let place = difference.unwrap_or(0);
        let mut file = BufReader::new(files::open(path).ok()?);
        let size = file.get_ref().metadata().ok()?.len();
        // The starts of the last few lines up to the place.
        let (mut starts, mut line) = (vec![0], 0);
        while let Ok(length @ 1..) = file.skip_until(b'\n') {
            let next = starts[starts.len() - 1] + length as u64;
            if next > place || next == size {
                break;
            }
            starts.push(next);
            starts.drain(..starts.len().saturating_sub(LINES_BEFORE + 1));
            line += 1;
        }
        let column = place.min(size) - starts[starts.len() - 1];
        let (start, skipped_lines, skipped_columns) = if column > SEEN_COLUMNS {
            (place.min(size) - SEEN_COLUMNS / 2, line, column - SEEN_COLUMNS / 2)
        } else if line < SEEN_LINES && place < PREVIEW_BYTES / 2 {
            (0, 0, 0)
        } else if place - starts[0] < PREVIEW_BYTES / 2 {
            (starts[0], line + 1 - starts.len(), 0)
        } else {
            (starts[starts.len() - 1], line, 0)
        };
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.take(PREVIEW_BYTES).read_to_end(&mut bytes))
            .ok()?;
        // The stretch may begin inside a character.
        let split = if start == 0 {
            0
        } else {
            bytes.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count()
        };
        let difference = difference.map(|place| ((place.min(size) - start) as usize).saturating_sub(split));
        Some(Preview { bytes: bytes.split_off(split), size, skipped_lines, skipped_columns, difference })
    }

    /// Gives the bytes without a last character that the cut has split.
    pub fn whole_characters(&self) -> &[u8] {
        let split = self.bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        if self.is_whole() { &self.bytes } else { &self.bytes[..self.bytes.len() - split] }
    }

    pub fn is_whole(&self) -> bool {
        self.size == self.bytes.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, place: usize) -> (String, usize, u64) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let preview = Preview::of(file.path(), Some(place as u64)).unwrap();
        (String::from_utf8(preview.bytes).unwrap(), preview.skipped_lines, preview.skipped_columns)
    }

    #[test]
    fn a_preview_starts_just_before_a_late_place() {
        let lines: String = (1..=9).map(|number| format!("{number}\n")).collect();
        assert_eq!(shown(&lines, 2), (lines.clone(), 0, 0));
        assert_eq!(shown(&lines, 14), ("6\n7\n8\n9\n".into(), 5, 0));
        assert_eq!(shown(&lines, 18), ("7\n8\n9\n".into(), 6, 0));
        assert_eq!(shown(&format!("1\n{}!", "x".repeat(100)), 102), (format!("{}!", "x".repeat(30)), 1, 70));
        assert_eq!(shown("", 0), (String::new(), 0, 0));
    }
}
