//! For erosion: how many neighbours of each cell are gone, and which cells are listed for a look.
//!
//! A cell's state is one byte. Its neighbours in one row lie side by side, so a single addition to
//! a word of those bytes tells all three of a loss.

use crate::bitmask::{ones, packed};
use crate::{Grid, Neighbours};

/// The neighbours that are gone.
const COUNT: u8 = 15;
/// These three are the cell's *place*, which says where its neighbours are.
const LEFT_EDGE: u8 = 16;
const RIGHT_EDGE: u8 = 32;
const ODD_ROW: u8 = 64;
/// Marks a cell that is listed already, or gone.
const LISTED: u8 = 128;

pub struct Exposure {
    cols: usize,
    /// With a margin at each end, which is marked as listed.
    states: Vec<u8>,
    /// For each place, and the row above, its own and the one below: a byte of 1 for each of the
    /// three columns that has a neighbour.
    neighbours: [[u32; 3]; 8],
}

impl Exposure {
    pub fn new<T: Copy + PartialEq>(grid: &Grid<T>, neighbours: Neighbours, gone: T) -> Self {
        let (cols, sides) = (grid.cols, neighbours.steps(0).len() as u8);
        let kept = grid.count_neighbours(neighbours, |&value| value != gone);
        let own = |(&value, kept): (&T, &u8)| (sides - kept) | (u8::from(value == gone) * LISTED);
        let mut states = Vec::with_capacity(grid.values.len() + 2 * cols + 3);
        states.resize(cols + 1, LISTED);
        states.extend(grid.values.iter().zip(&kept.values).map(own));
        for (row, states) in states[cols + 1..].chunks_exact_mut(cols).enumerate() {
            states[0] |= LEFT_EDGE;
            states[cols - 1] |= RIGHT_EDGE;
            if neighbours == Neighbours::Hex && row % 2 == 1 {
                states.iter_mut().for_each(|state| *state |= ODD_ROW);
            }
        }
        states.resize(states.len() + cols + 2, LISTED);
        let neighbours = std::array::from_fn(|place| windows(neighbours, place as u8 * LEFT_EDGE));
        Self { cols, states, neighbours }
    }

    /// Lists the cells for which `is_due(value, gone neighbours)` holds.
    pub fn list_all<T: Copy>(
        &mut self,
        values: &[T],
        is_due: impl Fn(T, usize) -> bool,
    ) -> Vec<u32> {
        let (mut due, mut first) = (Vec::new(), 0);
        for (values, states) in values.chunks(64).zip(self.states[self.cols + 1..].chunks_mut(64)) {
            let cells = values.iter().zip(states.iter());
            for bit in
                ones(packed(cells.map(|(&value, state)| is_due(value, (state & COUNT).into()))))
            {
                states[bit as usize] |= LISTED;
                due.push(first + bit);
            }
            first += values.len() as u32;
        }
        due
    }

    #[inline(always)]
    pub fn gone_neighbours(&self, at: u32) -> usize {
        usize::from(self.states[self.cols + 1 + at as usize] & COUNT)
    }

    #[inline(always)]
    pub fn set_listed(&mut self, at: u32, is_listed: bool) {
        let state = &mut self.states[self.cols + 1 + at as usize];
        *state = *state & !LISTED | (u8::from(is_listed) * LISTED);
    }

    /// Tells the neighbours of the `lost` cells, and adds those that were not listed to `due`.
    pub fn lose(&mut self, lost: &[u32], due: &mut Vec<u32>) {
        let cols = self.cols;
        for &at in lost {
            let around = &mut self.states[at as usize..][..2 * cols + 4];
            let place = (around[cols + 1] & !LISTED) / LEFT_EDGE;
            // Bit `8 * column + row` is set for each neighbour that is new to the list.
            let mut newly_listed = 0;
            for (row, &window) in self.neighbours[usize::from(place)].iter().enumerate() {
                let bytes = &mut around[row * cols..][..4];
                let word = u32::from_le_bytes(bytes.try_into().unwrap());
                let marks = window * u32::from(LISTED);
                bytes.copy_from_slice(&((word + window) | marks).to_le_bytes());
                newly_listed |= (marks & !word) >> (7 - row);
            }
            for bit in ones(newly_listed.into()) {
                let (row, col) = (bit as usize % 8, bit as usize / 8);
                due.push((at as usize + row * cols + col - (cols + 1)) as u32);
            }
        }
    }
}

fn windows(neighbours: Neighbours, place: u8) -> [u32; 3] {
    let mut windows = [0; 3];
    for &(down, right) in neighbours.steps(usize::from(place & ODD_ROW != 0)) {
        let is_beyond = right < 0 && place & LEFT_EDGE != 0 || right > 0 && place & RIGHT_EDGE != 0;
        windows[(down + 1) as usize] |= u32::from(!is_beyond) << (8 * (right + 1));
    }
    windows
}
