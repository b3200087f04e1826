//! Sails the sea from a margin, and counts each bump into land.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let (mut seen, mut todo, mut coast) = (std::collections::HashSet::new(), vec![(-1, -1)], 0);
    let (rows, cols) = (map.len() as i32, map[0].len() as i32);
    while let Some((r, c)) = todo.pop() {
        if map.get(r as usize).and_then(|row| row.get(c as usize)) == Some(&b'1') {
            coast += 1;
        } else if (-1..=rows).contains(&r) && (-1..=cols).contains(&c) && seen.insert((r, c)) {
            todo.extend([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
        }
    }
    println!("{coast}");
}
