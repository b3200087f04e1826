// https://acmicpc.net/problem/4485
// The cheapest way across a cave, where each cell costs its digit. O(cells).

use gridcore::{solve, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let mut case = 0;
        while input.until_zeros(1)? {
            let size = input.square_size()?;
            let cave = input.numbers(size, 0..=9_u8)?;
            let paths = Paths::new(size, Four, [(0, 0)], |_, to| cave[to]);
            let rest = paths.distance_to((size.0 - 1, size.1 - 1)).unwrap();
            case += 1;
            output.line(format!("Problem {case}: {}", usize::from(cave[(0, 0)]) + rest));
        }
        Ok(())
    });
}
