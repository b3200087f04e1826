// https://codeforces.com/problemset/problem/35/C
// The tree that burns last is any cell of the last wave. O(cells).

use gridcore::{solve_on_files, BitGrid, Result, Waves};

fn main() {
    solve_on_files("input.txt", "output.txt", |input, output| {
        let size = input.size()?;
        let count = input.number(1..=size.0 * size.1)?;
        let fires = (0..count).map(|_| input.cell_from_one(size)).collect::<Result<Vec<_>>>()?;
        let fires = BitGrid::from_cells(size, fires);
        let mut waves = Waves::new(&!&fires, &fires);
        while waves.next().is_some() {}
        let (row, col) = waves.front().next().unwrap();
        output.line(format!("{} {}", row + 1, col + 1));
        Ok(())
    });
}
