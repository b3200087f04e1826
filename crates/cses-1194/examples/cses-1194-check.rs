//! `check INPUT ACTUAL EXPECTED`: walks the path, with the monsters moving first.

mod chase;

fn main() {
    let read =
        |at| std::fs::read_to_string(std::env::args_os().nth(at).unwrap()).unwrap_or_default();
    if let Err((code, reason)) = check(&read(1), &read(2), &read(3)) {
        eprintln!("{reason}");
        std::process::exit(code);
    }
}

fn check(input: &str, actual: &str, expected: &str) -> Result<(), (i32, &'static str)> {
    let (mut maze, mut at) = chase::parse(input);
    let is_possible = expected.trim_start().starts_with("YES");
    let (length, way) = match actual.split_whitespace().collect::<Vec<_>>()[..] {
        ["NO"] if is_possible => return Err((1, "there is a way out")),
        ["NO"] => return Ok(()),
        ["YES", length] => (length, ""),
        ["YES", length, way] => (length, way),
        _ => return Err((2, "expected NO, or YES with a length and a path")),
    };
    if length != way.len().to_string() || way.len() > maze.len() * maze[0].len() {
        return Err((1, "the length is wrong, or over rows · cols"));
    }
    let mut monsters = chase::monsters(&maze);
    for letter in way.chars() {
        monsters = chase::spread(&mut maze, &monsters);
        at = chase::step(&maze, at, letter).ok_or((1, "a step is not onto the floor"))?;
        if maze[at.0][at.1] == b'M' {
            return Err((1, "a monster can be there as soon"));
        }
    }
    match (chase::is_border(&maze, at), is_possible) {
        (false, _) => Err((1, "the path ends off the border")),
        (true, false) => Err((3, "the path is good, but the answer is NO")),
        (true, true) => Ok(()),
    }
}
