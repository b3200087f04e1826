//! Walks the outside from a margin, and counts each bump into a building.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (width, height) = (numbers[0], numbers[1]);
    let (mut seen, mut todo, mut walls) = (std::collections::HashSet::new(), vec![(0, 0)], 0);
    while let Some((x, y)) = todo.pop() {
        let margin = x.min(y).min(width + 1 - x).min(height + 1 - y);
        if margin > 0 && numbers[(1 + (y - 1) * width + x) as usize] == 1 {
            walls += 1;
        } else if margin >= 0 && seen.insert((x, y)) {
            let slant = if y % 2 == 1 { x + 1 } else { x - 1 };
            todo.extend([
                (x - 1, y),
                (x + 1, y),
                (x, y - 1),
                (x, y + 1),
                (slant, y - 1),
                (slant, y + 1),
            ]);
        }
    }
    println!("{walls}");
}
