//! Takes each blob out of a set of cells.

use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut ice = BTreeSet::new();
    for (r, row) in (0..).zip(text.split_whitespace().skip(1)) {
        ice.extend((0..).zip(row.chars()).filter(|it| it.1 == '#').map(|(c, _)| (r, c)));
    }
    let (mut left, mut best) = (ice.clone(), None);
    while let Some(first) = left.pop_first() {
        let (mut todo, mut area, mut perimeter) = (vec![first], 0, 0);
        while let Some((r, c)) = todo.pop() {
            area += 1;
            for next in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
                perimeter += i32::from(!ice.contains(&next));
                todo.extend(left.take(&next));
            }
        }
        best = best.max(Some((area, -perimeter)));
    }
    let Some((area, perimeter)) = best else { std::process::exit(1) };
    println!("{area} {}", -perimeter);
}
