#![doc = include_str!("../README.md")]

pub mod choice;
pub mod cinema;
mod error;
mod field;
mod inspect;
pub mod prison;
mod scan;
#[allow(unsafe_code)]
mod simd;
#[cfg(test)]
mod testing;

pub use error::{Error, InputError, InputErrorKind};

#[doc(hidden)]
pub mod internal;
