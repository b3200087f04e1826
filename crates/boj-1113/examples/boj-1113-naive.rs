//! Fills each inner cell to the brim, then drains until nothing moves.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let inner: Vec<_> =
        (1..map.len() - 1).flat_map(|r| (1..map[0].len() - 1).map(move |c| (r, c))).collect();
    let mut level = map.clone();
    for &(r, c) in inner.iter() {
        level[r][c] = b'9';
    }
    let mut before = Vec::new();
    while before != level {
        before = level.clone();
        for &(r, c) in &inner {
            let outlet =
                level[r - 1][c].min(level[r + 1][c]).min(level[r][c - 1]).min(level[r][c + 1]);
            level[r][c] = level[r][c].min(outlet).max(map[r][c]);
        }
    }
    println!("{}", inner.iter().map(|&(r, c)| u32::from(level[r][c] - map[r][c])).sum::<u32>());
}
