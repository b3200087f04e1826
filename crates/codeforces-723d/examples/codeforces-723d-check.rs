//! `check INPUT ACTUAL EXPECTED`: accepts any map with k lakes that fills as few cells as the answer.

mod lakes;

fn main() {
    let read =
        |at| std::fs::read_to_string(std::env::args_os().nth(at).unwrap()).unwrap_or_default();
    let (keep, before) = lakes::parse(&read(1));
    let least = read(3).split_whitespace().next().unwrap().parse().unwrap();
    if let Err((code, reason)) = check(keep, &before, &read(2), least) {
        eprintln!("{reason}");
        std::process::exit(code);
    }
}

fn check(
    keep: usize,
    before: &lakes::Map,
    actual: &str,
    least: usize,
) -> Result<(), (i32, String)> {
    let mut words = actual.split_whitespace();
    let claimed: usize =
        words.next().and_then(|word| word.parse().ok()).ok_or((2, "no count".to_string()))?;
    let after: lakes::Map = words.map(Vec::from).collect();
    if !after.iter().map(Vec::len).eq(before.iter().map(Vec::len)) {
        return Err((2, "the map has another size".into()));
    }
    let changes: Vec<_> =
        before.concat().into_iter().zip(after.concat()).filter(|(old, new)| old != new).collect();
    let (filled, left) = (changes.len(), lakes::find(&after).len());
    if changes.iter().any(|&(_, new)| new != b'*') {
        Err((1, "a cell became something other than land".into()))
    } else if filled != claimed {
        Err((1, format!("{filled} cells were filled, not {claimed}")))
    } else if left != keep {
        Err((1, format!("{left} lakes are left, not {keep}")))
    } else if filled != least {
        Err((
            if filled > least { 1 } else { 3 },
            format!("{filled} cells were filled, but the answer has {least}"),
        ))
    } else {
        Ok(())
    }
}
