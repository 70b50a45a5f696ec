//! Numbers, sizes, limits and messages, as each language writes them.

use olymp_base::units;
use olymp_judge::{Preview, TestResult};
use olymp_problem::{Limits, Origin, Phrase};

use super::table::Texts;

impl Texts {
    /// Puts the language's decimal sign into a text that has only numbers.
    pub fn number(&self, number: impl ToString) -> String {
        number.to_string().replace('.', self.decimal_sign)
    }

    pub fn marks(&self, score: f64) -> String {
        self.number(units::marks(score))
    }

    /// Gives a text such as `40/100`.
    pub fn out_of(&self, earned: f64, most: Option<f64>) -> String {
        match most {
            Some(most) => format!("{}/{}", self.marks(earned), self.marks(most)),
            None => self.marks(earned),
        }
    }

    pub fn time(&self, cpu_ms: u64) -> String {
        format!("{cpu_ms} {}", self.milliseconds)
    }

    pub fn memory(&self, kib: u64) -> String {
        format!("{} {}", self.number(format!("{:.1}", kib as f64 / 1024.0)), self.mebibytes)
    }

    /// Gives a text such as `3 ms, 1.5 MiB`. It is empty for a test that did not run.
    pub fn usage(&self, test: &TestResult) -> String {
        let mut parts = Vec::new();
        parts.extend(test.cpu_ms.map(|cpu_ms| self.time(cpu_ms)));
        parts.extend(test.memory_kib.map(|kib| self.memory(kib)));
        parts.join(", ")
    }

    /// Gives a text such as `2 s, 256 MiB`, with a note on any figure that the problem did not state.
    pub fn limits(&self, limits: &Limits) -> String {
        let time = self.number(units::seconds(limits.time));
        let figures = format!("{time} {}, {} {}", self.seconds, limits.memory_mib, self.mebibytes);
        let origin = match (limits.time_origin, limits.memory_origin) {
            (Origin::Default, Origin::Default) => self.default_limits,
            (Origin::Default, _) => self.default_time,
            (Origin::Derived, _) => self.derived_time,
            (_, Origin::Default) => self.default_memory,
            _ => return figures,
        };
        format!("{figures} ({origin})")
    }

    /// Gives a text such as `from line 28; 1.5 KiB in all`, for a file that is not shown whole.
    pub fn extent(&self, preview: &Preview) -> String {
        let whole = (self.in_all)(&self.size(preview.size));
        let line = (self.from_line)(preview.skipped_lines + 1);
        match (preview.skipped_lines, preview.skipped_columns) {
            (0, 0) => whole,
            (_, 0) => format!("{line}; {whole}"),
            (_, bytes) => format!("{line}, {}; {whole}", (self.from_byte)(bytes + 1)),
        }
    }

    /// Gives a warning, unless the programs had all the protections.
    pub fn missing_protections(&self, names: &[&str]) -> Option<String> {
        (!names.is_empty()).then(|| (self.protection_was_off)(&names.join(", ")))
    }

    fn size(&self, bytes: u64) -> String {
        match bytes {
            0..1024 => (self.bytes)(bytes as usize),
            1024..0x10_0000 => {
                format!("{} {}", self.number(format!("{:.1}", bytes as f64 / 1024.0)), self.kibibytes)
            }
            _ => self.memory(bytes >> 10),
        }
    }

    /// Translates olymp's own phrases in a run's message. The words of a checker or a runtime stay as they are.
    pub fn translate(&self, message: &str, phrases: &[Phrase]) -> String {
        let mut message = message.to_owned();
        for phrase in phrases {
            message = message.replacen(&phrase.to_string(), &(self.phrase)(phrase), 1);
        }
        message
    }
}
