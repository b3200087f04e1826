// https://acmicpc.net/problem/16236
// A shark eats the nearest smaller fish, the first in reading order, again and again.
// O(cells²).

use gridcore::{solve, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let mut sea = input.numbers(size, 0..=9)?;
        let mut shark = sea.find(|&cell| cell == 9).ok_or_else(|| input.reject("a shark"))?;
        let (mut weight, mut eaten, mut time) = (2, 0, 0);
        loop {
            sea[shark] = 0;
            let paths = Paths::new(size, Four, [shark], |_, to| sea[to] <= weight);
            let Some((fish, steps)) = paths.nearest(|cell| (1..weight).contains(&sea[cell])) else {
                break;
            };
            (shark, eaten, time) = (fish, eaten + 1, time + steps);
            if eaten == weight {
                (weight, eaten) = (weight + 1, 0);
            }
        }
        output.line(time);
        Ok(())
    });
}
