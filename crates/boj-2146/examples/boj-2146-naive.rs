//! Tries every pair of cells on different islands.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let side = numbers[0] as usize;
    let land: Vec<_> = (0..side * side).filter(|at| numbers[1 + at] == 1).collect();
    let apart = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let pairs = || land.iter().flat_map(|&a| land.iter().map(move |&b| (a, b)));
    let touching: Vec<_> = pairs().filter(|&(a, b)| apart(a, b) == 1).collect();
    let mut names: Vec<_> = (0..side * side).collect();
    while touching.iter().any(|&(a, b)| names[a] != names[b]) {
        for &(a, b) in &touching {
            names[a] = names[a].min(names[b]);
        }
    }
    match pairs().filter(|&(a, b)| names[a] != names[b]).map(|(a, b)| apart(a, b) - 1).min() {
        Some(bridge) => println!("{bridge}"),
        None => std::process::exit(1),
    }
}
