//! What a function keeps in any edition: its arithmetic, its constants and the symbols that it uses.
//!
//! An edition changes how `panic!` is spelled, what a closure captures and when a temporary is
//! dropped. So an outline leaves out the paths that panic or unwind, moves through memory, and order.

use super::body::{Body, Token};
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

const ARITHMETIC: [&str; 22] = [
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
    "icmp", "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "fcmp", "sext",
];
/// Their numbers are sizes and offsets.
const LAYOUT: [&str; 4] = ["alloca", "getelementptr", "load", "extractvalue"];
const MEMORY_CALLS: [&str; 3] = ["@llvm.mem", "@llvm.lifetime", "@llvm.assume"];

/// The instructions that run unless the function panics, by their indices.
pub fn usual_instructions(body: &Body) -> Vec<usize> {
    let is_label = |at: &usize| {
        matches!(body.instructions[*at].tokens[..], [Token::Local(_), Token::Word(":")])
    };
    let mut starts: Vec<_> = (1..body.instructions.len()).filter(is_label).collect();
    starts.push(body.instructions.len());
    let blocks: Vec<_> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
    let label = |block: &Range<usize>| body.instructions[block.start].tokens[0];
    let tokens = |block: &Range<usize>| {
        body.instructions[block.clone()].iter().flat_map(|it| it.tokens.iter().copied())
    };

    let next_blocks = |block: &Range<usize>| -> Vec<usize> {
        let tokens: Vec<_> = tokens(block).collect();
        let jumps =
            tokens.windows(3).filter(|it| it[1].word() == "label" && it[0].word() != "unwind");
        jumps.filter_map(|jump| blocks.iter().position(|block| label(block) == jump[2])).collect()
    };
    let next: Vec<_> = blocks.iter().map(next_blocks).collect();
    let is_panic = |symbol: &str| symbol.contains("9panicking") || symbol.contains("panic_cold_");
    let is_dead_end =
        |at: usize| body.instructions[blocks[at].end - 1].tokens == [Token::Word("unreachable")];
    let ends_in_panic = |at: usize| {
        let never_returns = is_dead_end(at) || matches!(next[at][..], [only] if is_dead_end(only));
        never_returns && tokens(&blocks[at]).filter_map(Token::symbol).any(is_panic)
    };
    let mut panics: Vec<_> = (0..blocks.len()).map(ends_in_panic).collect();
    while let Some(block) = (0..blocks.len())
        .find(|&at| !panics[at] && !next[at].is_empty() && next[at].iter().all(|&to| panics[to]))
    {
        panics[block] = true;
    }

    let (mut usual, mut pending) = (BTreeSet::new(), Vec::from_iter(0..blocks.len().min(1)));
    while let Some(block) = pending.pop() {
        if !panics[block] && usual.insert(block) {
            pending.extend(&next[block]);
        }
    }
    usual.into_iter().flat_map(|block| blocks[block].clone()).collect()
}

/// Each piece of arithmetic and each number among these instructions, with the first that has it.
/// Arithmetic is described together with the arithmetic that it rests on.
pub fn facts(body: &Body, instructions: &[usize]) -> HashMap<u64, usize> {
    let (mut facts, mut results) = (HashMap::new(), HashMap::new());
    for &at in instructions {
        let (result, tokens) = match &body.instructions[at].tokens[..] {
            [Token::Local(result), Token::Word("="), rest @ ..] => (Some(*result), rest),
            all => (None, all),
        };
        let operation = tokens.first().map_or("", |token| token.word());
        let moves_memory = |symbol: &str| MEMORY_CALLS.iter().any(|it| symbol.starts_with(it));
        if ARITHMETIC.contains(&operation) {
            let describe = |token: &Token<'_>| match token {
                Token::Local(operand) => results.get(operand).copied().unwrap_or(0),
                other => hashed(other.word()),
            };
            let fact = hashed(Vec::from_iter(tokens.iter().map(describe)));
            results.extend(result.map(|result| (result, fact)));
            facts.entry(fact).or_insert(at);
        } else if !LAYOUT.contains(&operation)
            && !tokens.iter().filter_map(|it| it.symbol()).any(moves_memory)
        {
            for pair in tokens.windows(2).map(|pair| [pair[0].word(), pair[1].word()]) {
                if is_number(pair) {
                    facts.entry(hashed(pair)).or_insert(at);
                }
            }
        }
    }
    facts
}

/// As in `i64 5`. A byte of 0 or 1 may only be a flag that says whether to drop.
fn is_number([kind, value]: [&str; 2]) -> bool {
    let is_integer = kind.strip_prefix('i').is_some_and(|bits| bits.parse::<u8>().is_ok());
    (is_integer || kind == "float" || kind == "double")
        && value.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
        && !matches!([kind, value], ["i8", "0" | "1"])
}

pub fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
