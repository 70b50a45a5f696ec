//! Reads and writes the inputs of the built-in problems as lists of numbers, laid out as their `input.spec` says.

use std::io::Read;

use olymp_solve::Error;
use olymp_solve::internal::{Field, Scanner};
use olymp_spec::{CountedLists, List, Spec};

pub struct Format {
    spec: &'static Spec,
    pub sections: Vec<CountedLists<'static>>,
}

/// The upper limits of a problem or a subtask.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// Of the first section's count, and of the last one's.
    pub first: u32,
    pub last: u32,
    /// `None` if values stay below the count.
    pub max_value: Option<u32>,
}

impl Bounds {
    /// The length of the longest list allowed.
    pub fn largest_size(self) -> u32 {
        self.first.max(self.last)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// In input order. The counts are their lengths.
    pub lists: Vec<Vec<u32>>,
}

impl Format {
    /// `spec` is a built-in problem's own, which the tests hold to this shape.
    pub fn of(spec: &str) -> Format {
        let spec = Box::leak(Box::new(Spec::parse(spec).expect("a built-in spec is right")));
        Format { sections: spec.counted_lists().expect("a built-in input is counts and lists"), spec }
    }

    fn field(&self, list: &List<'static>) -> Field {
        Field::list(list.name, self.spec.range(list.name).map_or(0, |range| *range.start() as u32))
    }

    pub fn bounds(&self, spec: &Spec) -> Bounds {
        let most =
            |name: &str| spec.range(name).map_or(1, |range| (*range.end()).clamp(1, i32::MAX.into()) as u32);
        let (first, last) = (&self.sections[0], &self.sections[self.sections.len() - 1]);
        Bounds {
            first: most(first.count),
            last: most(last.count),
            max_value: (!first.lists[0].is_below_count).then(|| most(first.lists[0].name)),
        }
    }

    /// Reads as tolerantly as `solve`, and with its errors.
    pub fn read(&self, input: &mut dyn Read) -> Result<Instance, Error> {
        let (mut scanner, mut lists) = (Scanner::new(input), Vec::new());
        for section in &self.sections {
            let count = scanner.count(Field::count(section.count))?;
            for described in &section.lists {
                let mut list = Vec::new();
                scanner.list(self.field(described), count, |batch| {
                    list.try_reserve(batch.len()).map_err(|_| Error::OutOfMemory)?;
                    list.extend_from_slice(batch);
                    Ok(())
                })?;
                lists.push(list);
            }
        }
        scanner.finish().map(|()| Instance { lists })
    }

    /// Writes in the statement's exact layout.
    pub fn write(&self, instance: &Instance) -> Vec<u8> {
        let (mut text, mut lists) = (Vec::new(), instance.lists.iter());
        for section in &self.sections {
            for (position, (described, list)) in section.lists.iter().zip(&mut lists).enumerate() {
                if position == 0 {
                    write_list(&mut text, &[list.len() as u32], b'\n');
                }
                write_list(&mut text, list, if described.is_on_one_line { b' ' } else { b'\n' });
            }
        }
        text
    }
}

fn write_list(text: &mut Vec<u8>, list: &[u32], separator: u8) {
    let digits = |value: u32| value.checked_ilog10().unwrap_or(0) as usize + 1;
    let mut end = text.len();
    text.resize(end + list.iter().map(|&value| digits(value) + 1).sum::<usize>(), separator);
    for &value in list {
        let (start, mut rest) = (end, value);
        end += digits(value) + 1;
        for digit in text[start..end - 1].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }
    if let Some(last) = text.last_mut() {
        *last = b'\n';
    }
}
