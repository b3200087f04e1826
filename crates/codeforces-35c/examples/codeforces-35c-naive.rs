//! Measures each tree against each fire.

mod forest;

fn main() {
    let forest = forest::Forest::parse(&std::fs::read_to_string("input.txt").unwrap());
    let (row, col) = forest.farthest();
    std::fs::write("output.txt", format!("{row} {col}\n")).unwrap();
}
