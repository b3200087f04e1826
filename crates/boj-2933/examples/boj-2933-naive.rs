//! Lowers what is afloat one row at a time. Rejects a cave that starts with some afloat, and a
//! throw that frees two clusters.

use std::collections::BTreeSet;

/// Each a height from 1, and a column.
type Cells = BTreeSet<(i32, i32)>;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<_> = text.split_whitespace().collect();
    let [rows, cols]: [i32; 2] = [0, 1].map(|at| words[at].parse().unwrap());
    let all = (1..=rows).flat_map(|height| (0..cols).map(move |col| (height, col)));
    let mut cave: Cells = all
        .filter(|&(h, c)| words[(2 + rows - h) as usize].as_bytes()[c as usize] == b'x')
        .collect();
    let afloat = |cave: &Cells| {
        cave - &attached(cave, cave.iter().copied().filter(|cell| cell.0 == 1).collect())
    };
    reject_if(!afloat(&cave).is_empty());
    for (throw, height) in words[3 + rows as usize..].iter().enumerate() {
        let row = cave.iter().copied().filter(|cell| cell.0 == height.parse().unwrap());
        let Some(hit) = (if throw % 2 == 0 { row.min() } else { row.max() }) else { continue };
        cave.remove(&hit);
        let mut loose = afloat(&cave);
        reject_if(attached(&loose, loose.iter().copied().take(1).collect()) != loose);
        cave = &cave - &loose;
        while !loose.is_empty() && loose.iter().all(|&(h, c)| h > 1 && !cave.contains(&(h - 1, c)))
        {
            loose = loose.iter().map(|&(h, c)| (h - 1, c)).collect();
        }
        cave.extend(loose);
    }
    for height in (1..=rows).rev() {
        let row = (0..cols).map(|col| if cave.contains(&(height, col)) { 'x' } else { '.' });
        println!("{}", row.collect::<String>());
    }
}

fn attached(cave: &Cells, mut todo: Vec<(i32, i32)>) -> Cells {
    let mut found = Cells::new();
    while let Some((h, c)) = todo.pop() {
        if cave.contains(&(h, c)) && found.insert((h, c)) {
            todo.extend([(h + 1, c), (h - 1, c), (h, c + 1), (h, c - 1)]);
        }
    }
    found
}

fn reject_if(is_invalid: bool) {
    if is_invalid {
        std::process::exit(1);
    }
}
