//! What each component is like. Every list is by label.

use super::Components;
use crate::bitmask::ones;
use crate::{Cell, Grid};

impl Components {
    /// The number of cells in each component, by label.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// assert_eq!(Components::new(&Grid::new((2, 3), 1), Four, |&n| n == 1).sizes(), [6]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.each_piece(|label, _, piece| sizes[label] += piece.count_ones() as usize);
        sizes
    }

    /// Whether each component has a cell on the border, by label. Of the cells off a shape, the
    /// components that do not are its holes.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let water = Grid::from_fn((3, 3), |cell| cell == (0, 0) || cell == (1, 1));
    /// assert_eq!(Components::new(&water, Four, |&wet| wet).on_border(), [true, false]);
    /// ```
    ///
    /// # Complexity
    /// O(components + the border).
    pub fn on_border(&self) -> Vec<bool> {
        let mut touches = vec![false; self.count];
        let labels = crate::grid::border(self.size).filter_map(|cell| self.label(cell));
        for label in labels {
            touches[label] = true;
        }
        touches
    }

    /// The members that connect to the border. Of the cells off a shape, these are its outside.
    /// With four neighbours, [`BitGrid::outside`](crate::BitGrid::outside) is faster.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Eight};
    /// let water = Grid::from_fn((3, 3), |cell| cell == (0, 0) || cell == (1, 1));
    /// assert!(Components::new(&water, Eight, |&wet| wet).outside()[(1, 1)]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn outside(&self) -> Grid<bool> {
        let touches = self.on_border();
        Grid::from_fn(self.size, |cell| self.label(cell).is_some_and(|label| touches[label]))
    }

    /// The cells of each component, row by row.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let islands = Components::new(&Grid::from_text("#.#\n..#"), Four, |&cell| cell == '#');
    /// assert_eq!(islands.members(), [vec![(0, 0)], vec![(0, 2), (1, 2)]]);
    /// assert_eq!(islands.perimeters(), [4, 6]);
    /// assert_eq!(islands.bounds()[1], ((0, 2), (1, 2)));
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn members(&self) -> Vec<Vec<Cell>> {
        let mut members = vec![Vec::new(); self.count];
        self.each_piece(|label, span, piece| {
            members[label].extend(ones(piece).map(|bit| self.cell_at(span, bit)));
        });
        members
    }

    /// The top left and bottom right corners of the least rectangle around each component.
    ///
    /// # Complexity
    /// O(cells).
    pub fn bounds(&self) -> Vec<(Cell, Cell)> {
        let mut bounds = vec![(self.size, (0, 0)); self.count];
        self.each_piece(|label, span, piece| {
            let (row, first) = self.cell_at(span, piece.trailing_zeros());
            let (_, last) = self.cell_at(span, piece.ilog2());
            let ((top, left), (_, right)) = bounds[label];
            bounds[label] = ((top.min(row), left.min(first)), (row, right.max(last)));
        });
        bounds
    }

    /// For each component, the sides of its square cells that it does not share with itself. Those
    /// of its holes count too.
    ///
    /// # Complexity
    /// O(cells).
    pub fn perimeters(&self) -> Vec<usize> {
        let (mut perimeters, across) = (vec![0; self.count], self.size.1.div_ceil(64));
        self.each_piece(|label, span, piece| {
            // Each top has a bottom to match, and each left a right: so count two sides twice.
            let is_own = |cell| self.label(cell) == Some(label);
            let mut lefts = piece & !(piece << 1);
            if piece & 1 == 1 && span % across > 0 && is_own(self.cell_at(span - 1, 63)) {
                lefts ^= 1;
            }
            let mut tops = piece & !span.checked_sub(across).map_or(0, |up| self.spans[up].members);
            if !self.sides_join {
                for bit in ones(piece ^ tops) {
                    tops |= u64::from(!is_own(self.cell_at(span - across, bit))) << bit;
                }
            }
            perimeters[label] += 2 * (lefts.count_ones() + tops.count_ones()) as usize;
        });
        perimeters
    }

    /// Shows `visit` each stretch of a span whose runs have one label: that, the span and its bits.
    #[inline]
    fn each_piece(&self, mut visit: impl FnMut(usize, usize, u64)) {
        for (at, span) in self.spans.iter().enumerate() {
            let (mut members, mut starts) = (span.members, span.starts);
            let mut run = span.earlier as usize;
            while members != 0 {
                let label = self.labels[run];
                while starts != 0 && self.labels[run + 1] == label {
                    (run, starts) = (run + 1, starts & (starts - 1));
                }
                let piece = members & starts.wrapping_sub(1) & !starts;
                if piece != 0 {
                    visit(label as usize, at, piece);
                }
                (members, run, starts) =
                    (members ^ piece, run + 1, starts & starts.wrapping_sub(1));
            }
        }
    }

    fn cell_at(&self, span: usize, bit: u32) -> Cell {
        let across = self.size.1.div_ceil(64);
        (span / across, span % across * 64 + bit as usize)
    }
}
