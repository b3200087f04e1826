// https://github.com/google/coding-competitions-archive/tree/main/kickstart/2013/round_b/dragon_maze
// Kick Start 2013, round B. The most power on a shortest path: a step costs a large
// sum less its power, so fewer steps always win. Nearly O(cells).

use gridcore::{solve, Neighbours::Four, Paths};

const STEP: usize = 1 << 36;

fn main() {
    solve(|input, output| {
        for case in 1..=input.number(0..=u32::MAX)? {
            let size = input.size()?;
            let (start, exit) = (input.cell_from_zero(size)?, input.cell_from_zero(size)?);
            let maze = input.values::<i16>(size)?;
            let power = |cell| (maze[cell] >= 0).then_some(maze[cell] as usize);
            let paths = Paths::new(size, Four, [start], |_, to| Some(STEP - power(to)?));
            output.line(match paths.distance_to(exit).zip(power(start)) {
                Some((cost, first)) => {
                    format!("Case #{case}: {}", first + cost.next_multiple_of(STEP) - cost)
                }
                None => format!("Case #{case}: Mission Impossible."),
            });
        }
        Ok(())
    });
}
