//! Guesses at the structure of an input: which numbers count what. A validator weeds out the wrong guesses.

use std::ops::Range;

pub type Span = Range<usize>;

/// Counts are looked for on this many lines at the start, and then where the lines change their width.
const EARLY_LINES: usize = 64;
const SHORT: usize = 24;
const MAX_HEADERS: usize = 256;
/// What a count counts starts within this many changes of width.
const REACH: usize = 4;

/// Lists of one length, whose elements go together, and the number that states that length.
#[derive(PartialEq)]
pub struct Collection {
    pub count: Option<Span>,
    pub lists: Vec<Vec<Span>>,
}

impl Collection {
    pub fn len(&self) -> usize {
        self.lists[0].len()
    }
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut start = 0;
    text.split(u8::is_ascii_whitespace).filter_map(move |token| {
        let span = start..start + token.len();
        start = span.end + 1;
        (!span.is_empty()).then_some(span)
    })
}

pub fn number(text: &[u8], span: &Span) -> Option<i64> {
    str::from_utf8(&text[span.clone()]).ok()?.parse().ok()
}

struct Layout<'a> {
    text: &'a [u8],
    tokens: Vec<Span>,
    /// The tokens of each line that has any, by index.
    lines: Vec<Range<usize>>,
    /// The lines whose width differs from that of the line before, and the end.
    changes: Vec<usize>,
}

/// The longest first.
pub fn collections(text: &[u8]) -> Vec<Collection> {
    let layout = Layout::of(text);
    let mut headers: Vec<usize> = (0..EARLY_LINES)
        .chain(layout.changes.iter().copied())
        .filter(|&line| line < layout.lines.len())
        .collect();
    headers.sort_unstable();
    headers.dedup();
    let mut found: Vec<Collection> = Vec::new();
    for &line in headers.iter().take(MAX_HEADERS) {
        let width = layout.lines[line].len();
        for count in layout.line(line).iter().take(if width <= 8 { width } else { 1 }) {
            let length = number(text, count)
                .and_then(|length| usize::try_from(length).ok())
                .filter(|&length| length > 0);
            for lists in length.into_iter().flat_map(|length| layout.counted_by(line, count, length)) {
                let guess = Collection { count: Some(count.clone()), lists };
                if !found.iter().rev().take(64).any(|known| *known == guess) {
                    found.push(guess);
                }
            }
        }
    }
    // Where the first line counts nothing, there may be no counts at all.
    let first_line_end = layout.lines.first().map_or(0, |line| layout.tokens[line.end - 1].end);
    if !found.iter().any(|guess| guess.count.as_ref().is_some_and(|count| count.end <= first_line_end)) {
        let early = (0..layout.lines.len().min(EARLY_LINES))
            .flat_map(|line| [layout.line(line).to_vec(), layout.letters(line)]);
        let lists = early.chain([layout.records(0..layout.lines.len(), 1)]).filter(|list| list.len() > 1);
        found.extend(lists.map(|list| Collection { count: None, lists: vec![list] }));
    }
    found.sort_by_key(|collection| std::cmp::Reverse(collection.len()));
    found
}

impl<'a> Layout<'a> {
    fn of(text: &'a [u8]) -> Layout<'a> {
        let tokens: Vec<Span> = tokens(text).collect();
        let mut next = 0;
        let lines =
            tokens.chunk_by(|left, right| !text[left.end..right.start].contains(&b'\n')).map(|line| {
                next += line.len();
                next - line.len()..next
            });
        let lines: Vec<Range<usize>> = lines.collect();
        let changes = (1..lines.len())
            .filter(|&line| lines[line].len() != lines[line - 1].len())
            .chain([lines.len()])
            .collect();
        Layout { text, tokens, lines, changes }
    }

    fn line(&self, line: usize) -> &[Span] {
        &self.tokens[self.lines[line].clone()]
    }

    /// The characters of a line that is one word. A short run of digits is a number.
    fn letters(&self, line: usize) -> Vec<Span> {
        match self.line(line) {
            [word] if self.text[word.clone()].is_ascii() && self.is_word(word) => {
                word.clone().map(|at| at..at + 1).collect()
            }
            _ => Vec::new(),
        }
    }

    fn is_word(&self, word: &Span) -> bool {
        number(self.text, word).is_none()
            || (word.len() > 1 && self.text[word.clone()].iter().all(|digit| b"01".contains(digit)))
    }

    /// These lines as elements, `height` lines to each.
    fn records(&self, lines: Range<usize>, height: usize) -> Vec<Span> {
        let span = |record: &[Range<usize>]| {
            self.tokens[record[0].start].start..self.tokens[record[record.len() - 1].end - 1].end
        };
        self.lines[lines].chunks(height).map(span).collect()
    }

    /// The lists that `count`, on line `header`, may count.
    fn counted_by(&self, header: usize, count: &Span, length: usize) -> Vec<Vec<Vec<Span>>> {
        let (mut guesses, total) = (Vec::new(), self.lines.len());
        if let [first, rest @ ..] = self.line(header)
            && first == count
            && rest.len() == length
        {
            guesses.push(vec![rest.to_vec()]);
        }
        let later_changes = &self.changes[self.changes.partition_point(|&line| line <= header + 1)..];
        // In a short input, lines are often equally wide by chance.
        let is_short = total <= SHORT;
        let mut starts: Vec<usize> = (header + 1..total).take(if is_short { REACH } else { 1 }).collect();
        starts.extend(later_changes.iter().take(REACH).filter(|&&start| start < total));
        starts.sort_unstable();
        starts.dedup();
        let row = |line: usize| match self.line(line) {
            [word] if length > 1 && word.len() == length => {
                Some(self.letters(line)).filter(|letters| !letters.is_empty())
            }
            tokens => (tokens.len() == length).then(|| tokens.to_vec()),
        };
        let mut all_rows = Vec::new();
        if length == 1 && !is_short {
            starts.clear();
        }
        for start in starts {
            let rows: Vec<Vec<Span>> = (start..total).map_while(row).collect();
            // Neighbouring rows may belong to different counts of equal value.
            if rows.len() == 2 || is_short {
                guesses.extend(rows.iter().take(2).map(|row| vec![row.clone()]));
            }
            all_rows.extend(rows.iter().cloned());
            guesses.extend(Some(rows).filter(|rows| !rows.is_empty()));
            // One line each, or one fewer, as the edges of a tree.
            for lines in [length, length - 1].into_iter().filter(|&lines| lines > 0 && lines <= total - start)
            {
                if self.changes.binary_search(&(start + lines)).is_ok()
                    || (header == 0 && start == 1 && lines == length)
                {
                    guesses.push(vec![self.records(start..start + lines, 1)]);
                }
            }
        }
        all_rows.sort_by_key(|row| row[0].start);
        all_rows.dedup();
        if all_rows.len() > 1 {
            guesses.push(all_rows);
        }
        // Several cases, each of the same number of lines.
        if header == 0 && total - 1 > length && (total - 1) % length == 0 {
            guesses.push(vec![self.records(1..total, (total - 1) / length)]);
        }
        guesses
    }
}
