//! Problems in which the judge calls a function, as LeetCode does.
//!
//! A case is one JSON value a line. A harness turns the function into a program, which runs like
//! any other.

pub mod harness;
pub mod page;
pub mod values;
