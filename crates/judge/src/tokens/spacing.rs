//! Decides whether the spaces and line ends between two tokens of an output agree with those of the answer.

use olymp_problem::Spacing;

/// This stands for a token on either side of a gap.
const TOKEN: u8 = b'x';

/// The blanks at one place in the answer, and at the same place in the output.
#[derive(Clone, Copy, PartialEq)]
pub struct Gaps<'a> {
    pub expected: &'a [u8],
    pub found: &'a [u8],
    pub is_first: bool,
    pub is_last: bool,
}

impl Gaps<'_> {
    pub fn agree(&self, spacing: Spacing) -> bool {
        if spacing == Spacing::Any || self.expected == self.found {
            return true;
        }
        let [mut expected, mut found] = [self.expected, self.found].map(|gap| {
            let before: &[u8] = if self.is_first { &[] } else { &[TOKEN] };
            let after: &[u8] = if self.is_last { &[] } else { &[TOKEN] };
            lines_that_count(spacing, &[before, gap, after].concat())
        });
        if spacing == Spacing::Text && self.is_last {
            // testlib reads no line after the answer's last line end, nor an empty line just before it.
            expected.pop_if(|line| line.is_empty());
            expected.pop_if(|line| line.is_empty());
            found.resize(expected.len(), Vec::new());
        }
        expected == found
    }
}

type Lines = Vec<Vec<u8>>;

/// What is left to compare of a text that has only blanks and `TOKEN`.
fn lines_that_count(spacing: Spacing, text: &[u8]) -> Lines {
    let mut lines: Lines = text.split(|&byte| byte == b'\n').map(Vec::from).collect();
    match spacing {
        Spacing::Any => lines.clear(),
        Spacing::FilledLines => {
            keep_bytes(&mut lines, |byte| byte == TOKEN);
            lines.retain(|line| !line.is_empty());
        }
        Spacing::NonEmptyLines => {
            lines.retain(|line| !line.is_empty());
            keep_bytes(&mut lines, |byte| byte == TOKEN);
        }
        Spacing::Lines => {
            keep_bytes(&mut lines, |byte| byte == TOKEN);
            drop_empty_at_end(&mut lines);
        }
        Spacing::StrippedLines => {
            // The first round trims the end of each line and of the text, and the second trims their starts.
            for _ in 0..2 {
                trim_ends(&mut lines, |byte| byte != TOKEN);
                drop_empty_at_end(&mut lines);
                lines.reverse();
                lines.iter_mut().for_each(|line| line.reverse());
            }
        }
        Spacing::TrimmedLines => {
            trim_ends(&mut lines, |byte| byte != TOKEN);
            drop_empty_at_end(&mut lines);
        }
        Spacing::TrimmedLinesToLastSpace => {
            trim_ends(&mut lines, |byte| byte == b'\r');
            drop_empty_at_end(&mut lines);
            trim_ends(&mut lines, |byte| byte != TOKEN);
        }
        Spacing::AllTrimmedLines => trim_ends(&mut lines, |byte| byte != TOKEN),
        Spacing::Text => keep_bytes(&mut lines, |byte| byte != b'\r'),
        Spacing::WholeText => {
            lines.pop_if(|line| line.is_empty());
            trim_ends(&mut lines, |byte| byte == b'\r');
        }
        Spacing::Exact => {}
    }
    lines
}

fn keep_bytes(lines: &mut Lines, is_kept: fn(u8) -> bool) {
    for line in lines {
        line.retain(|&byte| is_kept(byte));
    }
}

fn trim_ends(lines: &mut Lines, is_trimmed: fn(u8) -> bool) {
    for line in lines {
        while line.pop_if(|byte| is_trimmed(*byte)).is_some() {}
    }
}

fn drop_empty_at_end(lines: &mut Lines) {
    while lines.pop_if(|line| line.is_empty()).is_some() {}
}
