//! Tells inputs from answers by their paths, and pairs them.
//!
//! A path says its role by an ending (`1.in`, `x.out.5`), else by a word (`input4.txt`), else by a
//! folder (`in/7.txt`). Files pair up if their paths are equal without that ending, and failing
//! that, equal in lower case without any of the three.

use std::collections::{BTreeMap, BTreeSet};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["out", "ans", "output", "outputs", "answer", "answers", "expected"];
/// Endings that say nothing of a role.
const PLAIN_ENDINGS: [&str; 2] = ["txt", "dat"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// Each input with its answers. Paths are relative, with `/` between their parts.
pub fn pair(paths: &BTreeSet<String>) -> BTreeMap<&str, Vec<&str>> {
    let with_role =
        |role| paths.iter().map(String::as_str).filter(move |it| role_of(it) == Some(role));
    let mut pairs: BTreeMap<_, Vec<_>> = with_role(Role::Input).map(|it| (it, vec![])).collect();
    let mut answers: Vec<_> = with_role(Role::Answer).collect();
    for key_of in [without_ending, without_roles] {
        let mut waiting: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (&input, _) in pairs.iter().filter(|(_, answers)| answers.is_empty()) {
            waiting.entry(key_of(input)).or_default().push(input);
        }
        answers.retain(|&answer| {
            let Some(&[input]) = waiting.get(&key_of(answer)).map(Vec::as_slice) else {
                return true;
            };
            pairs.entry(input).or_default().push(answer);
            false
        });
    }
    // Polygon's input has no ending: `01` beside `01.a`.
    for answer in answers {
        if let Some(input) = paths.get(&without_ending(answer))
            && role_of(input) != Some(Role::Answer)
        {
            pairs.entry(input).or_default().push(answer);
        }
    }
    // A lone `input.txt` is someone's scratch file, where a lone `input4.txt` lacks its answer.
    pairs.retain(|input, answers| {
        !answers.is_empty()
            || ending_of(input).is_some()
            || split(input).1.contains(char::is_numeric)
    });
    pairs
}

/// `secret/6` for `secret/6.in`.
pub fn name_of(input: &str) -> &str {
    match input.rsplit_once('.') {
        Some((name, ending)) if role_of_word(ending).is_some() || is_plain(ending) => name,
        _ => input,
    }
}

fn role_of_word(word: &str) -> Option<Role> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    match (is_among(&INPUT_WORDS), is_among(&ANSWER_WORDS)) {
        (true, _) => Some(Role::Input),
        (_, true) => Some(Role::Answer),
        _ => None,
    }
}

fn is_plain(ending: &str) -> bool {
    PLAIN_ENDINGS.iter().any(|plain| plain.eq_ignore_ascii_case(ending))
}

/// The folders and the file's name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Whether the parts after a name's dots leave it a text, unlike `.zip` or `.py`.
fn are_neutral<'a>(mut endings: impl Iterator<Item = &'a str>) -> bool {
    endings.all(|it| is_plain(it) || it.starts_with(|first: char| first.is_ascii_digit()))
}

/// The role that an ending gives, and the path without that ending.
fn ending_of(path: &str) -> Option<(Role, String)> {
    let name = split(path).1;
    let mut parts: Vec<_> = name.split('.').collect();
    let last = parts.len() - 1;
    let (at, role) = (1..=last).rev().find_map(|at| match parts[at] {
        "a" | "A" if at == last => Some((at, Role::Answer)),
        part => Some((at, role_of_word(part)?)),
    })?;
    if !are_neutral(parts[at + 1..].iter().copied()) {
        return None;
    }
    if at < last && is_plain(parts[last]) {
        parts.pop();
    }
    parts.remove(at);
    Some((role, format!("{}{}", &path[..path.len() - name.len()], parts.join("."))))
}

fn role_of(path: &str) -> Option<Role> {
    if let Some((role, _)) = ending_of(path) {
        return Some(role);
    }
    let (folders, name) = split(path);
    let by_word = name.split(|it: char| !it.is_alphabetic()).find_map(role_of_word);
    let by_folder = folders.rsplit('/').find_map(role_of_word);
    by_word.or(by_folder).filter(|_| are_neutral(name.split('.').skip(1)))
}

fn without_ending(path: &str) -> String {
    ending_of(path).map_or(path.into(), |(_, rest)| rest)
}

fn without_roles(path: &str) -> String {
    let path = without_ending(path).to_lowercase();
    let characters: Vec<_> = path.chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
    let words =
        runs.map(String::from_iter).filter(|it| role_of_word(it).is_none() && !is_plain(it));
    let kept: String = words.collect();
    let parts = kept.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ")
}
