//! Looks at the whole castle on each wave.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    for waves in 0.. {
        let old = map.clone();
        for (r, row) in map.iter_mut().enumerate() {
            for (c, cell) in row.iter_mut().enumerate().filter(|(_, cell)| **cell != b'.') {
                let block = old[r - 1..=r + 1].iter().flat_map(|row| &row[c - 1..=c + 1]);
                if block.filter(|&&other| other == b'.').count() >= usize::from(*cell - b'0') {
                    *cell = b'.';
                }
            }
        }
        if map == old {
            return println!("{waves}");
        }
    }
}
