//! `check INPUT ACTUAL EXPECTED`: accepts any tree that is as far from the fires as the farthest.

mod forest;

fn main() {
    let read =
        |at| std::fs::read_to_string(std::env::args_os().nth(at).unwrap()).unwrap_or_default();
    let forest = forest::Forest::parse(&read(1));
    let numbers: Vec<_> = read(2).split_whitespace().map(str::parse).collect();
    let most = forest.distance(forest.farthest());
    let reason = match numbers[..] {
        [Ok(row), Ok(col)] if forest.trees().any(|tree| tree == (row, col)) => {
            match forest.distance((row, col)) {
                distance if distance == most => return,
                distance => format!("it burns after {distance} minutes, and another after {most}"),
            }
        }
        _ => "expected the row and column of a tree".into(),
    };
    eprintln!("{reason}");
    std::process::exit(1);
}
