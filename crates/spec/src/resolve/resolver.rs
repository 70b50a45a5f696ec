//! What resolving one phrase keeps track of, and the ways in which it can fail.

use crate::error::Mistake;
use crate::parse::Phrase;
use crate::tree::{BlockId, ColumnId, Spec};

/// This says where a phrase stands: in a block, after `known` variables.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub block: BlockId,
    pub known: usize,
}

pub enum Failure {
    Wrong(Mistake),
    /// The phrase speaks of all rows of a `repeat` from within one. It is wrong only if none is around it.
    NeedsAllRows(Mistake),
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Failure {
        Failure::Wrong(mistake)
    }
}

pub struct Resolver<'a> {
    pub spec: &'a mut Spec,
    pub text: &'a str,
    pub site: Site,
    pub sweep: Sweep,
    /// This says where a single subscript first picks a character of a word that is read in each row.
    pub character_at: Option<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(spec: &'a mut Spec, text: &'a str, site: Site) -> Resolver<'a> {
        Resolver { spec, text, site, sweep: Sweep::default(), character_at: None }
    }

    pub fn written(&self, phrase: &Phrase) -> &str {
        &self.text[phrase.span.clone()]
    }
}

/// This is what has been named so far in one condition, or in the arguments of one total.
#[derive(Default)]
pub struct Sweep {
    pub mentions: Vec<Mention>,
    /// This says where `i` is first used.
    pub index_at: Option<usize>,
    /// This says where `j` is first used as the place in a word.
    pub place_at: Option<usize>,
    pub is_total: bool,
    pub has_pairs: bool,
}

/// This is a column taken at the cursor, as in `a`, `a[i]` and `a[i + 1]`.
pub struct Mention {
    pub column: ColumnId,
    /// This is `None` for a bare name.
    pub offset: Option<i64>,
    pub at: usize,
}
