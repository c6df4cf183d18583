//! Tells the user and their scripts what was found.

mod deny;
mod json;
pub(crate) mod print;
mod wording;

pub(crate) use self::deny::Denial;
