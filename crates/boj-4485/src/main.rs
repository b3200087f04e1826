// https://acmicpc.net/problem/4485
// The cheapest way across a cave, where each cell costs its digit. O(cells).

use gridcore::{solve, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let mut case = 0;
        while input.until_zeros(1)? {
            let size = input.square_size()?;
            let cave = input.spaced_digits(size, 0..=9)?;
            let paths = Paths::new(size, Four, [(0, 0)], |_, to| Some(cave[to]));
            let rest = paths.distance_to((size.0 - 1, size.1 - 1)).unwrap();
            case += 1;
            output.line(format!("Problem {case}: {}", cave[(0, 0)] as usize + rest));
        }
        Ok(())
    });
}
