//! Draws one word that meets its rules, and writes it.

use super::formula::Measure;
use super::generator::{DrawResult, Generator, Stop};
use super::given::{WordWanted, function_for};
use super::look::{Lasting, Look};
use super::spelling::Form;
use super::spread::Spread;
use super::ties::Echo;
use crate::expr::{Expr, Relation};
use crate::random::Random;
use crate::ranges::Interval;
use crate::tree::{Kind, VariableId};

/// Returns the words that `test` lets a variable be, if it lists them.
fn options(test: &Expr, id: VariableId) -> Option<Vec<&Expr>> {
    match test {
        Expr::Compare(Relation::Equal, left, right) => {
            let sides = [(&**left, &**right), (right, left)];
            let other =
                sides.into_iter().find(|(side, other)| **side == Expr::Value(id) && !other.mentions(id));
            other.map(|(_, other)| vec![other])
        }
        Expr::Any(tests) => {
            Some(tests.iter().map(|test| options(test, id)).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

impl<'a> Generator<'a> {
    pub fn word(&mut self, id: VariableId, bounded: Interval) -> DrawResult<'a> {
        let mut refused = 0;
        loop {
            let word = match (self.listed_word(id, refused), self.plan.variables[id].shape()) {
                (Some(word), _) => word,
                (None, Some(shape)) => self.shaped_word(id, shape, bounded, refused)?,
                (None, None) => self.spelled_word(id, bounded, refused)?,
            };
            self.work += word.len() as u64 / 4;
            self.values.add_word(id, word.clone());
            let Err(condition) = self.check_value(id) else {
                self.separate();
                self.text.extend_from_slice(&word);
                self.note_count(id, word.len() as i64);
                self.last_word = word;
                return Ok(());
            };
            refused += 1;
            if refused == self.tries(id) || (refused >= 8 && word.len() > 1000) {
                return Err(Stop::Unmet(condition));
            }
        }
    }

    fn listed_word(&mut self, id: VariableId, refused: u32) -> Option<Vec<u8>> {
        let rules = &self.plan.variables[id];
        let listed = rules.tests.iter().find_map(|test| options(&test.expr, id));
        let counted = rules.budgets.iter().find_map(|budget| options(&budget.term.expr, id));
        let mut random = self.query(id, Measure::Size, refused).random;
        // After every second refusal, a word that some condition counts may stand in for a list.
        let choices = if refused % 2 == 1 { listed.or(counted) } else { listed };
        let option = random.pick(&choices?);
        Some(self.values.word(option, [self.series[id].position, 0]).ok()?.to_vec())
    }

    fn spelled_word(&mut self, id: VariableId, bounded: Interval, refused: u32) -> DrawResult<'a, Vec<u8>> {
        let variable = &self.spec.variables[id];
        let shortest = i128::from(variable.kind != Kind::Text).max(self.least_length(id));
        let mut query = self.query(id, Measure::Size, refused);
        let mut alphabet = self.stated_alphabet(id).unwrap_or_else(|| (b'a'..=b'z').collect());
        let mut longest = bounded.high;
        if self.character_order(id).is_some_and(|order| order.gap > 0) {
            longest = longest.min(alphabet.len() as i128).max(bounded.low);
        }
        let lengths = Interval { low: bounded.low.max(shortest), high: longest.max(shortest) };
        let allowed = self.narrowed(id, &mut query, lengths)?;
        let mut length = query.rounded(self.draw_count(id, allowed, refused), allowed);
        if alphabet.is_empty() {
            return Err(Stop::Unmet(
                variable.on_each.first().map_or(&variable.name, |condition| &condition.text),
            ));
        }
        let mut quotas = Vec::new();
        for byte in self.counted_characters(id) {
            let mut query = self.query(id, Measure::Occurrences(byte), refused);
            quotas.push((byte, self.narrowed(id, &mut query, Interval::new(0, allowed.high))?));
        }
        length = length.max(quotas.iter().map(|(_, quota)| quota.low).sum()).min(allowed.high);
        self.check_length(id, length)?;
        if let Some(give) = function_for(&self.recipe.given.words, &variable.name).filter(|_| refused == 0) {
            let series = &self.series[id];
            let wanted = WordWanted {
                place: series.position as usize - 1,
                length: length as usize,
                lengths: allowed.low as usize..=allowed.high as usize,
                alphabet: &alphabet,
            };
            if let Some(word) = give(&wanted).filter(|word| wanted.lengths.contains(&word.len())) {
                return Ok(word);
            }
        }
        // A character that may occur only a few times is put in afterwards.
        let is_rare =
            |byte: &u8| quotas.iter().any(|(other, quota)| other == byte && quota.high < length.max(2));
        if !alphabet.iter().all(is_rare) {
            alphabet.retain(|byte| !is_rare(byte));
        }
        let look = self.look_of_word(id, &mut query.random, refused);
        let lengths = Interval { high: allowed.high.min(self.cap()), ..allowed };
        let mut word = self.spelled(id, &look, &mut query.random, &alphabet, length as usize, lengths);
        self.meet_quotas(&mut word, &quotas, &alphabet, &[]);
        if self.has_character_tests(id) {
            let letters =
                self.stated_alphabet(id).unwrap_or_else(|| (b'a'..=b'~').chain(b'!'..b'a').collect());
            let named = self.meet_character_tests(id, &mut word, &letters);
            self.meet_quotas(&mut word, &quotas, &alphabet, &named);
        }
        Ok(word)
    }

    fn counted_characters(&self, id: VariableId) -> Vec<u8> {
        let rules = &self.plan.variables[id];
        let exprs = rules
            .tests
            .iter()
            .map(|test| &test.expr)
            .chain(rules.budgets.iter().map(|budget| &budget.term.expr));
        let mut bytes = Vec::new();
        for part in exprs.flat_map(Expr::parts) {
            if let Expr::Occurrences(word, byte) = part
                && **word == Expr::Value(id)
                && !bytes.contains(byte)
            {
                bytes.push(*byte);
            }
        }
        bytes
    }

    /// The words of one series have one look if it lasts, and otherwise each has its own.
    pub fn look_of_word(&self, id: VariableId, source: &mut Random, refused: u32) -> Look {
        let series = &self.series[id];
        let is_kept = series.length == 1 || series.look.lasting == Lasting::Everything;
        if is_kept && self.follows_style(id, refused) {
            series.look
        } else if self.follows_style(id, refused) || source.one_in(4) {
            Look { picture: None, ..self.context.look(source, self.design.theme, id) }
        } else {
            Look::default()
        }
    }

    /// Returns a word of `length`, or of another of `lengths` if it repeats a word of that length.
    fn spelled(
        &self,
        id: VariableId,
        look: &Look,
        source: &mut Random,
        alphabet: &[u8],
        mut length: usize,
        lengths: Interval,
    ) -> Vec<u8> {
        if let Some(picture) = look.picture {
            let (row, rows) = self.row_of_grid(id);
            return picture.row(row, rows, length, [alphabet[0], alphabet[1 % alphabet.len()]]);
        }
        let fits = |word: &[u8]| !word.is_empty() && lengths.contains(word.len() as i128);
        if look.spelling.form == Form::KnownWord
            && let Some(word) = self.context.dictionary.word(source, alphabet).filter(|word| fits(word))
        {
            return word.to_vec();
        }
        if look.echo.is_some_and(|echo| echo != Echo::Part) && fits(&self.last_word) {
            length = self.last_word.len();
        }
        let mut word = look.spelling.word(source, self.context.dictionary, alphabet, length);
        if let Some(echo) = look.echo
            && self.last_word.iter().all(|byte| alphabet.contains(byte))
        {
            let other = |byte: u8| alphabet[usize::from(byte == alphabet[0]) % alphabet.len()];
            echo.apply(source, &self.last_word, &mut word, other);
        }
        word
    }

    /// Changes characters at random places until each counted one occurs as often as it may. Those at the
    /// places `kept` stay.
    fn meet_quotas(&mut self, word: &mut [u8], quotas: &[(u8, Interval)], alphabet: &[u8], kept: &[usize]) {
        for (done, &(byte, quota)) in quotas.iter().enumerate() {
            let quota = quota.meet(Interval::new(0, word.len() as i128));
            let found = word.iter().filter(|&&other| other == byte).count();
            if quota.is_empty() || (quota.contains(found as i128) && alphabet.contains(&byte)) {
                continue;
            }
            let wanted = Spread::Mixed.draw(&mut self.random, quota) as usize;
            let is_settled = |other: u8| other == byte || quotas[..done].iter().any(|quota| quota.0 == other);
            let may_change =
                |&place: &usize| if found > wanted { word[place] == byte } else { !is_settled(word[place]) };
            let mut places: Vec<usize> = (0..word.len()).filter(may_change).collect();
            places.retain(|place| !kept.contains(place));
            self.random.shuffle(&mut places);
            let others: Vec<u8> = alphabet.iter().copied().filter(|&other| !is_settled(other)).collect();
            for place in places.into_iter().take(found.abs_diff(wanted)) {
                word[place] =
                    if found < wanted || others.is_empty() { byte } else { self.random.pick(&others) };
            }
        }
    }
}
