use crate::{each_size, naive, random_grid, KINDS};
use gridcore::Grid;

#[test]
fn each_downhill_path_is_folded_once() {
    each_size(39, |rng, size| {
        let (heights, kind) = (random_grid(rng, size, 6), KINDS[rng.usize(..3)]);
        let (mut counts, mut best) = (Grid::new(size, 0), Grid::new(size, 0));
        let worth = |(row, col): (usize, usize)| (row * 7 + col) % 5;
        let mut paths: Vec<_> = heights.cells().map(|cell| (cell, worth(cell))).collect();
        while let Some((end, sum)) = paths.pop() {
            counts[end] += 1;
            best[end] = sum.max(best[end]);
            let lower =
                naive::around(kind, size, end).into_iter().filter(|&it| heights[it] < heights[end]);
            paths.extend(lower.map(|cell| (cell, sum + worth(cell))));
        }
        assert_eq!(heights.fold_downhill(kind, 1, |ways, _| ways, |a, b| a + b), counts);
        assert_eq!(heights.fold_downhill(kind, 0, |sum, cell| sum + worth(cell), usize::max), best);
    });
}
