//! Keeps the best sum of the walks of each length, until one is at the exit. It answers even where
//! an end is blocked or both are one cell, so that more generated inputs are compared.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut rest = &numbers[1..];
    for case in 1..=numbers[0] {
        let [rows, cols, r1, c1, r2, c2] = [0, 1, 2, 3, 4, 5].map(|at| rest[at] as usize);
        let (maze, later) = rest[6..].split_at(rows * cols);
        let mut sums = vec![None; maze.len()];
        sums[r1 * cols + c1] = Some(maze[r1 * cols + c1]).filter(|&power| power >= 0);
        for _ in 0..maze.len() {
            if sums[r2 * cols + c2].is_some() {
                break;
            }
            let best = |at: usize| {
                let around = [at.wrapping_sub(cols), at.wrapping_sub(1), at + 1, at + cols];
                let around = around
                    .into_iter()
                    .filter(|it| it / cols == at / cols || it % cols == at % cols);
                Some(around.filter_map(|it| *sums.get(it)?).max()? + maze[at])
                    .filter(|_| maze[at] >= 0)
            };
            sums = (0..maze.len()).map(best).collect();
        }
        match sums[r2 * cols + c2] {
            Some(sum) => println!("Case #{case}: {sum}"),
            None => println!("Case #{case}: Mission Impossible."),
        }
        rest = later;
    }
}
