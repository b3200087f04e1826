use crate::{each_size, naive, random_grid, KINDS};
use gridcore::Grid;

#[test]
fn neighbours_their_counts_and_perimeters() {
    each_size(78, |rng, size| {
        let (grid, kind) = (random_grid(rng, size, 2), KINDS[rng.usize(..3)]);
        let (counts, mut edges) = (grid.count_neighbours(kind, |&cell| cell == 1), 0);
        for cell in naive::cells(size) {
            let around = naive::around(kind, size, cell);
            assert_eq!(grid.neighbours(cell, kind).collect::<Vec<_>>(), around);
            assert_eq!(counts[cell], around.iter().map(|&at| grid[at]).sum());
            let is_shape = |(row, col)| {
                around.iter().any(|&at| at == (row as usize, col as usize) && grid[at] == 1)
            };
            let open = naive::touching(kind, cell).into_iter().filter(|&at| !is_shape(at));
            edges += usize::from(grid[cell]) * open.count();
        }
        assert_eq!(grid.perimeter(kind, |&cell| cell == 1), edges);
    });
}

#[test]
fn finding_and_turning() {
    each_size(39, |rng, size| {
        let (grid, all) = (random_grid(rng, size, 9), naive::cells(size));
        let those = |wanted: &dyn Fn(_) -> bool| {
            all.iter().copied().filter(|&at| wanted(at)).collect::<Vec<_>>()
        };
        let threes = those(&|cell| grid[cell] == 3);
        assert_eq!(grid.cells().collect::<Vec<_>>(), all);
        assert_eq!(grid.border().collect::<Vec<_>>(), those(&|cell| naive::is_border(size, cell)));
        assert_eq!(grid.find_all(|&cell| cell == 3).collect::<Vec<_>>(), threes);
        assert_eq!(grid.find(|&cell| cell == 3), threes.first().copied());
        assert_eq!(grid.count(|&cell| cell == 3), threes.len());
        let mirrored = grid.transposed().rows().flat_map(|row| row.iter().rev().copied()).collect();
        assert_eq!(grid.rotated(), Grid::from_vec((size.1, size.0), mirrored));
        assert_eq!(grid.rotated().rotated().rotated().rotated(), grid);
    });
}

#[test]
#[should_panic(expected = "cell (0, 3) is outside the grid")]
fn a_column_too_far_does_not_wrap_to_the_next_row() {
    let _ = Grid::new((2, 3), 0)[(0, 3)];
}
