// https://acmicpc.net/problem/1113
// How much water stays on a map of heights? At each level, flood from outside:
// a cell that is low enough and not reached holds one more unit. O(cells).

use gridcore::solve;

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        output.line(input.digits(size)?.trapped_water());
        Ok(())
    });
}
