//! Floods the outside air anew each hour, on a board with a margin.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (rows, cols) = (numbers[0] + 2, numbers[1] + 2);
    let mut cheese = vec![vec![false; cols]; rows];
    for (at, &cell) in numbers[2..].iter().enumerate() {
        cheese[at / (cols - 2) + 1][at % (cols - 2) + 1] = cell == 1;
    }
    let mut hours = 0;
    while cheese.concat().contains(&true) {
        let mut seen = vec![vec![false; cols]; rows];
        let mut sides = vec![vec![0; cols]; rows];
        let mut todo = vec![(0_usize, 0_usize)];
        while let Some((r, c)) = todo.pop() {
            if r >= rows || c >= cols || seen[r][c] {
                continue;
            }
            if cheese[r][c] {
                sides[r][c] += 1;
            } else {
                seen[r][c] = true;
                todo.extend([
                    (r + 1, c),
                    (r, c + 1),
                    (r.wrapping_sub(1), c),
                    (r, c.wrapping_sub(1)),
                ]);
            }
        }
        for (cell, sides) in cheese.iter_mut().flatten().zip(sides.concat()) {
            *cell &= sides < 2;
        }
        hours += 1;
    }
    println!("{hours}");
}
