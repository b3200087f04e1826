//! The tokens of one line of a description.

use crate::input::expression::Value;
use anyhow::{Context, Result, bail};
use std::fmt;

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

const SYMBOLS: [&str; 11] = ["..=", "..", ":", "+", "-", "*", "/", "^", "(", ")", ","];
/// It bounds the depth of an expression.
const MAX_TOKENS: usize = 500;

/// Up to a `#` that is not in quotes.
pub fn tokens(line: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    loop {
        let follows_a_blank = rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
            return Ok(tokens);
        };
        if tokens.len() == MAX_TOKENS {
            bail!("a line may have {MAX_TOKENS} tokens at most");
        }
        let token;
        (token, rest) = if first == '"' || first == '\'' {
            let (text, after) = rest[1..].split_once(first).context("a quote is open")?;
            (Token::Text(text.into()), after)
        } else if first.is_alphanumeric() || first == '_' {
            let end = rest.find(|it: char| !it.is_alphanumeric() && it != '_');
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            (if first.is_ascii_digit() { number(word)? } else { Token::Word(word.into()) }, after)
        } else if first == '-' && follows_a_blank && !rest[1..].starts_with(char::is_whitespace) {
            (Token::Sign, &rest[1..])
        } else {
            let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
            let symbol = symbol.with_context(|| format!("{first:?} means nothing here"))?;
            // Both ends belong to a range, however it is written.
            (Token::Symbol(symbol.trim_end_matches('=')), &rest[symbol.len()..])
        };
        tokens.push(token);
    }
}

/// As in `1_000` or `2e5`.
fn number(word: &str) -> Result<Token> {
    let plain = word.replace('_', "");
    let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
    let value = || {
        let scale = Value::checked_pow(10, exponent.parse().ok()?)?;
        digits.parse::<Value>().ok()?.checked_mul(scale)
    };
    value().map(Token::Number).with_context(|| format!("`{word}` is no integer of 64 bits"))
}
