use crate::{each_size, naive, random_grid, KINDS};
use gridcore::{Components, Grid};

#[test]
fn labels_sizes_and_borders() {
    each_size(300, |rng, size| {
        let (kind, by_colour) = (KINDS[rng.usize(..3)], rng.bool());
        let grid = random_grid(rng, size, 3);
        let found = match by_colour {
            true => Components::of_equal(&grid, kind, |&cell| cell > 0),
            false => Components::new(&grid, kind, |&cell| cell > 0),
        };
        let joins = |a, b| grid[a] > 0 && grid[b] > 0 && (!by_colour || grid[a] == grid[b]);
        let own = Grid::from_fn(size, |cell| cell);
        let first =
            naive::relax(kind, own, |best, from, to| if joins(from, to) { best } else { to });
        let (mut labels, mut sizes, mut on_border) =
            (Grid::new(size, Components::NONE), vec![], vec![]);
        for cell in naive::cells(size).into_iter().filter(|&cell| grid[cell] > 0) {
            if first[cell] == cell {
                labels[cell] = sizes.len() as u32;
                sizes.push(0);
                on_border.push(false);
            }
            labels[cell] = labels[first[cell]];
            sizes[labels[cell] as usize] += 1;
            on_border[labels[cell] as usize] |= naive::is_border(size, cell);
        }
        assert_eq!(found.labels(), labels);
        assert_eq!(
            Grid::from_fn(size, |at| found.label(at).map_or(Components::NONE, |it| it as u32)),
            labels
        );
        assert_eq!(
            found.outside(),
            labels.map(|&label| on_border.get(label as usize) == Some(&true))
        );
        assert_eq!(
            (found.count(), found.sizes(), found.on_border()),
            (sizes.len(), sizes, on_border)
        );
    });
}
