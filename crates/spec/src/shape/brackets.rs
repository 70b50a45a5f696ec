//! Balanced sequences of one or several kinds of brackets.

#[derive(Clone, Debug, PartialEq)]
pub struct Brackets {
    /// These are the opening and the closing character of each kind. All the characters differ.
    pub kinds: Vec<[u8; 2]>,
}

impl Brackets {
    fn closer_of(&self, opener: u8) -> Option<u8> {
        self.kinds.iter().find(|kind| kind[0] == opener).map(|kind| kind[1])
    }

    /// Returns for each character of a word the place of the one that matches it. The error says why the word is not
    /// balanced.
    pub fn partners(&self, word: &[u8]) -> Result<Vec<usize>, String> {
        let (mut partners, mut open) = (vec![0; word.len()], Vec::new());
        for (place, &character) in word.iter().enumerate() {
            if self.closer_of(character).is_some() {
                open.push(place);
            } else if let Some(opener) =
                open.pop_if(|opener| self.closer_of(word[*opener]) == Some(character))
            {
                (partners[opener], partners[place]) = (place, opener);
            } else if self.kinds.as_flattened().contains(&character) {
                return Err(format!("character {} has no opening bracket to match", place + 1));
            } else {
                return Err(format!("character {} is not one of the brackets", place + 1));
            }
        }
        match open.last() {
            Some(place) => Err(format!("character {} is never closed", place + 1)),
            None => Ok(partners),
        }
    }

    /// Makes a word balanced by turning the brackets that do not fit. A word of odd length loses its end.
    pub fn balance(&self, word: &mut Vec<u8>) {
        let length = word.len() - word.len() % 2;
        word.truncate(length);
        let mut awaited = Vec::new();
        for (place, character) in word.iter_mut().enumerate() {
            let kind = self.kinds.iter().find(|kind| kind.contains(character)).unwrap_or(&self.kinds[0]);
            let closes = *character == kind[1] || awaited.len() == length - place;
            match awaited.pop_if(|_| closes) {
                Some(closer) => *character = closer,
                None => {
                    *character = kind[0];
                    awaited.push(kind[1]);
                }
            }
        }
    }
}
