// The maze is hidden: `? ROW COL` asks for a cell. Answer `! STEPS` for the shortest way from the
// first cell to the last, or `! -1`, and ask for no cell twice.

use gridcore::{solve, Grid, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let (rows, cols) = input.size()?;
        let mut known = Grid::from_vec((rows, cols), vec![None; rows * cols]);
        let is_open = |_, (row, col)| {
            *known[(row, col)].get_or_insert_with(|| {
                output.line(format!("? {} {}", row, col));
                output.flush();
                input.read::<char>().unwrap() == '.'
            })
        };
        let search = Paths::new((rows, cols), Four, [(0, 0)], is_open).to_all();
        let steps = search.distance((rows - 1, cols - 1));
        output.line(format!("! {}", steps.map_or(-1, |steps| steps as i64)));
        Ok(())
    });
}
