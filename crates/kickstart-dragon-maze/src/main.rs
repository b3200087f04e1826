// https://github.com/google/coding-competitions-archive/tree/main/kickstart/2013/round_b/dragon_maze
// Kick Start 2013, round B. Of all shortest paths to the exit, take the one that
// gathers the most power. O(cells · log cells).

use gridcore::{solve, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        for case in 1..=input.number(0..=u32::MAX)? {
            let size = input.size()?;
            let (start, exit) = (input.cell_from_zero(size)?, input.cell_from_zero(size)?);
            let power = input.numbers(size, -1..=10_000)?;
            let is_safe = |cell| power[cell] != -1;
            let entrance = is_safe(start).then_some(start);
            let paths = Paths::new(size, Four, entrance, |_, to| is_safe(to));
            match paths.all_shortest(|cell| cell == exit) {
                Some(shortest) => {
                    let most = shortest.fold(0, |sum, cell| sum + power[cell], i64::max);
                    output.line(format!("Case #{case}: {most}"));
                }
                None => output.line(format!("Case #{case}: Mission Impossible.")),
            }
        }
        Ok(())
    });
}
