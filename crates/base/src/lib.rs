//! Small tools that every other crate of olymp uses. Internal: it has no stable API.

pub mod files;
pub mod interrupt;
pub mod locale;
pub mod save;
pub mod source_text;
pub mod text;
pub mod units;
