//! Reads the text of a description into phrases, knowing nothing of what its names mean.

mod arithmetic;
mod conditions;
mod kinds;
mod lines;
mod parser;
mod phrase;
pub mod shapes;
mod tokens;

pub use kinds::{Occurs, decimal_arguments, kind_of};
pub use lines::{SourceLine, lines, without_comments};
pub use parser::Parser;
pub use phrase::{Form, Phrase};
pub use tokens::{MOST_DECIMALS, Symbol};
