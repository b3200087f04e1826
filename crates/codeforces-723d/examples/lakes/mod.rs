//! What the reference and the checker share.

pub type Map = Vec<Vec<u8>>;

/// The number of lakes to keep, and the map.
pub fn parse(input: &str) -> (usize, Map) {
    let mut words = input.split_whitespace().skip(2);
    (words.next().unwrap().parse().unwrap(), words.map(Vec::from).collect())
}

/// The cells of each body of water that does not run off the map.
pub fn find(map: &Map) -> Vec<Vec<(usize, usize)>> {
    let (mut unseen, mut lakes, cols) = (map.clone(), Vec::new(), map[0].len());
    for at in 0..map.len() * cols {
        let (mut body, mut is_sea, mut todo) = (Vec::new(), false, vec![(at / cols, at % cols)]);
        while let Some((r, c)) = todo.pop() {
            if r >= map.len() || c >= cols {
                is_sea = true;
            } else if std::mem::replace(&mut unseen[r][c], b'*') == b'.' {
                body.push((r, c));
                todo.extend([
                    (r, c + 1),
                    (r + 1, c),
                    (r, c.wrapping_sub(1)),
                    (r.wrapping_sub(1), c),
                ]);
            }
        }
        if !is_sea && !body.is_empty() {
            lakes.push(body);
        }
    }
    lakes
}
