// By testlib's convention. The input is `ROWS COLS`, then the maze.

fn reject(why: &str) -> ! {
    eprintln!("wrong answer {why}");
    std::process::exit(1)
}

/// Relaxes every cell until nothing changes.
fn shortest(maze: &[&[u8]]) -> i64 {
    let (rows, cols) = (maze.len(), maze[0].len());
    let mut steps = vec![vec![i64::MAX - 1; cols + 2]; rows + 2];
    steps[1][1] = 0;
    loop {
        let before = steps.clone();
        for (r, c) in (1..=rows).flat_map(|r| (1..=cols).map(move |c| (r, c))) {
            let near = steps[r - 1][c].min(steps[r + 1][c]).min(steps[r][c - 1]).min(steps[r][c + 1]);
            if maze[r - 1][c - 1] == b'.' {
                steps[r][c] = steps[r][c].min(near + 1);
            }
        }
        if steps == before {
            return if steps[rows][cols] == i64::MAX - 1 { -1 } else { steps[rows][cols] };
        }
    }
}

fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let maze: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
    println!("{} {}", maze.len(), maze[0].len());
    let mut asked = std::collections::HashSet::new();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let numbers: Vec<i64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        match numbers[..] {
            [row, col] if asked.insert((row, col)) => {
                println!("{}", char::from(maze[row as usize][col as usize]));
            }
            [steps] if steps == shortest(&maze) => return,
            [_] => reject("that is not the shortest way"),
            _ => reject("that is no new question"),
        }
    }
    reject("no answer came");
}
