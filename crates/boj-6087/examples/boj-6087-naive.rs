//! Lights all that a lit cell can see, once for each mirror.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    let cells: Vec<_> =
        (0..map.len()).flat_map(|r| (0..map[0].len()).map(move |c| (r, c))).collect();
    let ends: Vec<_> = cells.iter().filter(|&&(r, c)| map[r][c] == b'C').collect();
    let sees = |(r, c): (usize, usize), (y, x): (usize, usize)| {
        let is_clear = |row: usize| !map[row][c.min(x)..=c.max(x)].contains(&b'*');
        (r == y || c == x) && (r.min(y)..=r.max(y)).all(is_clear)
    };
    let mut lit = vec![*ends[0]];
    for mirrors in 0.. {
        let seen: Vec<_> =
            cells.iter().copied().filter(|&to| lit.iter().any(|&from| sees(from, to))).collect();
        if seen.contains(ends[1]) {
            return println!("{mirrors}");
        }
        if seen == lit {
            std::process::exit(1);
        }
        lit = seen;
    }
}
