//! The pieces of a line of a description.

use crate::input::expression::Value;
use std::fmt;

pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, PartialEq)]
pub enum Token {
    Number(Value),
    Word(String),
    /// In quotes.
    Text(String),
    Symbol(&'static str),
    /// A `-` that starts a number, as in `0..5 -1..1`: a blank is before it, and none after.
    Sign,
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "`{number}`"),
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
            Self::Sign => write!(f, "`-`"),
            Self::End => write!(f, "the end of the line"),
        }
    }
}

pub fn is_in_word(letter: char) -> bool {
    (letter.is_alphanumeric() || letter == '_') && !SUPERSCRIPTS.contains(letter)
}
