//! Moves the monsters and then every runner, who splits at each fork.

mod chase;

fn main() {
    let (mut maze, start) = chase::parse(&std::io::read_to_string(std::io::stdin()).unwrap());
    let (mut monsters, mut runners) = (chase::monsters(&maze), vec![(start, String::new())]);
    while !runners.is_empty() {
        if let Some((_, way)) = runners.iter().find(|runner| chase::is_border(&maze, runner.0)) {
            return println!("YES\n{}\n{way}", way.len());
        }
        monsters = chase::spread(&mut maze, &monsters);
        for (from, way) in std::mem::take(&mut runners) {
            for letter in "UDLR".chars() {
                if let Some((r, c)) =
                    chase::step(&maze, from, letter).filter(|&(r, c)| maze[r][c] == b'.')
                {
                    maze[r][c] = b'A';
                    runners.push(((r, c), format!("{way}{letter}")));
                }
            }
        }
    }
    println!("NO");
}
