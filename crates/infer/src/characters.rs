//! A set of ASCII characters.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Characters(u128);

pub const NONE: Characters = Characters(0);
pub const LOWER: Characters = Characters::between(b'a', b'z');
pub const UPPER: Characters = Characters::between(b'A', b'Z');
pub const DIGITS: Characters = Characters::between(b'0', b'9');
pub const VISIBLE: Characters = Characters::between(b'!', b'~');
pub const SPACE: Characters = Characters::between(b' ', b' ');

impl Characters {
    pub fn of(text: &str) -> Characters {
        Characters(text.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte))
    }

    pub const fn between(first: u8, last: u8) -> Characters {
        if first > last || last > b'~' { NONE } else { Characters((1 << (last + 1)) - (1 << first)) }
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn without(self, other: Characters) -> Characters {
        Characters(self.0 & !other.0)
    }

    pub fn has_all(self, other: Characters) -> bool {
        other.without(self) == NONE
    }

    pub fn has_any(self, other: Characters) -> bool {
        self & other != NONE
    }

    /// These characters, and the whole of each class that some of them are from.
    pub fn with_their_classes(self) -> Characters {
        [LOWER, UPPER, DIGITS].into_iter().filter(|&class| self.has_any(class)).fold(self, BitOr::bitor)
    }
}

impl BitOr for Characters {
    type Output = Characters;

    fn bitor(self, other: Characters) -> Characters {
        Characters(self.0 | other.0)
    }
}

impl BitOrAssign for Characters {
    fn bitor_assign(&mut self, other: Characters) {
        self.0 |= other.0;
    }
}

impl BitAnd for Characters {
    type Output = Characters;

    fn bitand(self, other: Characters) -> Characters {
        Characters(self.0 & other.0)
    }
}

/// Writes the inside of a spec's alphabet, such as `0-9a-z`.
impl fmt::Display for Characters {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let escaped =
            |byte: u8| format!("{}{}", if b"-]\\,".contains(&byte) { "\\" } else { "" }, byte as char);
        let mut byte = b' ';
        while byte <= b'~' {
            let goes_on = |&next: &u8| {
                let is_alike = byte <= b'!' || next.is_ascii_alphanumeric() == byte.is_ascii_alphanumeric();
                self.0 >> next & 1 == 1 && is_alike
            };
            let run = (byte..=b'~').take_while(goes_on).count() as u8;
            if run > 3 {
                write!(out, "{}-{}", escaped(byte), escaped(byte + run - 1))?;
            } else {
                for member in byte..byte + run {
                    out.write_str(&escaped(member))?;
                }
            }
            byte += run.max(1);
        }
        Ok(())
    }
}
