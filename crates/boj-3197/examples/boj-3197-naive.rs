//! Each day, lets one swan swim as far as it can, then melts the ice beside water.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let (rows, cols) = (map.len(), map[0].len());
    let around = |(r, c): (usize, usize)| {
        let all = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
        all.into_iter().filter(move |&(r, c)| r < rows && c < cols)
    };
    let cells: Vec<_> = (0..rows * cols).map(|at| (at / cols, at % cols)).collect();
    let swans: Vec<_> = cells.iter().copied().filter(|&(r, c)| map[r][c] == b'L').collect();
    for day in 0.. {
        let (mut unseen, mut todo) = (map.clone(), vec![swans[0]]);
        while let Some((r, c)) = todo.pop() {
            if (r, c) == swans[1] {
                return println!("{day}");
            }
            if std::mem::replace(&mut unseen[r][c], b'X') != b'X' {
                todo.extend(around((r, c)));
            }
        }
        let old = map.clone();
        for &(r, c) in cells.iter().filter(|&&cell| around(cell).any(|(r, c)| old[r][c] != b'X')) {
            map[r][c] = b'.';
        }
    }
}
