//! Walks from the start of each query.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<_> = text.split_whitespace().collect();
    let rows: usize = words[0].parse().unwrap();
    for query in words[3 + rows..].chunks(4) {
        let [r1, c1, r2, c2] = [0, 1, 2, 3].map(|at| query[at].parse::<usize>().unwrap() - 1);
        let mut map: Vec<Vec<u8>> = words[2..2 + rows].iter().map(|&row| row.into()).collect();
        let (digit, mut todo) = (map[r1][c1], vec![(r1, c1)]);
        while let Some((r, c)) = todo.pop() {
            if map.get(r).and_then(|row| row.get(c)) == Some(&digit) {
                map[r][c] = 0;
                todo.extend([
                    (r + 1, c),
                    (r, c + 1),
                    (r.wrapping_sub(1), c),
                    (r, c.wrapping_sub(1)),
                ]);
            }
        }
        let kind = if digit == b'0' { "binary" } else { "decimal" };
        println!("{}", if map[r2][c2] == 0 { kind } else { "neither" });
    }
}
