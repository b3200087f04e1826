//! The monsters, a step at a time.

pub type Maze = Vec<Vec<u8>>;

pub fn parse(text: &str) -> (Maze, (usize, usize)) {
    let maze: Maze = text.split_whitespace().skip(2).map(Vec::from).collect();
    let start = maze.concat().iter().position(|&cell| cell == b'A').unwrap();
    let cols = maze[0].len();
    (maze, (start / cols, start % cols))
}

pub fn step(maze: &Maze, (r, c): (usize, usize), letter: char) -> Option<(usize, usize)> {
    let (r, c) = match letter {
        'U' => (r.checked_sub(1)?, c),
        'D' => (r + 1, c),
        'L' => (r, c.checked_sub(1)?),
        'R' => (r, c + 1),
        _ => return None,
    };
    (*maze.get(r)?.get(c)? != b'#').then_some((r, c))
}

pub fn is_border(maze: &Maze, (r, c): (usize, usize)) -> bool {
    r == 0 || c == 0 || r + 1 == maze.len() || c + 1 == maze[0].len()
}

pub fn monsters(maze: &Maze) -> Vec<(usize, usize)> {
    let cells = (0..maze.len()).flat_map(|r| (0..maze[0].len()).map(move |c| (r, c)));
    cells.filter(|&(r, c)| maze[r][c] == b'M').collect()
}

/// Marks where the newest monsters can go, and gives those cells.
pub fn spread(maze: &mut Maze, newest: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut taken = Vec::new();
    for (&from, letter) in newest.iter().flat_map(|from| "UDLR".chars().map(move |it| (from, it))) {
        if let Some((r, c)) = step(maze, from, letter).filter(|&(r, c)| maze[r][c] != b'M') {
            maze[r][c] = b'M';
            taken.push((r, c));
        }
    }
    taken
}
