//! Sorting names, and suggesting one.

/// Sorts `sample-2` before `sample-10`.
pub fn natural_key(name: &str) -> (String, usize, String) {
    (name.trim_end_matches(|last: char| last.is_ascii_digit()).into(), name.len(), name.into())
}

/// `; did you mean …?` with the nearest of the names, or nothing if none is near.
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let scored = names
        .into_iter()
        .map(|name| (!name.contains(wrong), strsim::damerau_levenshtein(wrong, name), name));
    match scored.min() {
        Some((is_no_part, distance, name))
            if !is_no_part || distance <= wrong.len().div_ceil(2) =>
        {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}
