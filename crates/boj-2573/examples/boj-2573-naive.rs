//! Melts every cell each year, and sinks one piece to see if another is left.
//! Rejects ice that starts in several pieces, or has over 10,000 cells.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (cols, mut ice) = (numbers[1], numbers[2..].to_vec());
    if is_split(&ice, cols) || ice.iter().filter(|&&height| height > 0).count() > 10_000 {
        std::process::exit(1);
    }
    let mut year = 0;
    while !is_split(&ice, cols) && ice.iter().any(|&height| height > 0) {
        let old = ice.clone();
        for at in (0..old.len()).filter(|&at| old[at] > 0) {
            let water = [at - 1, at + 1, at - cols, at + cols]
                .iter()
                .filter(|&&next| old[next] == 0)
                .count();
            ice[at] -= water.min(old[at]);
        }
        year += 1;
    }
    println!("{}", if is_split(&ice, cols) { year } else { 0 });
}

fn is_split(ice: &[usize], cols: usize) -> bool {
    let mut left = ice.to_vec();
    let mut todo = Vec::from_iter(ice.iter().position(|&height| height > 0));
    while let Some(at) = todo.pop() {
        if std::mem::take(&mut left[at]) > 0 {
            todo.extend([at - 1, at + 1, at - cols, at + cols]);
        }
    }
    left.iter().any(|&height| height > 0)
}
