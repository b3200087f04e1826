//! Distances by arithmetic, as nothing is in the fire's way.

pub struct Forest(Vec<u32>);

impl Forest {
    pub fn parse(text: &str) -> Self {
        Self(text.split_whitespace().map(|word| word.parse().unwrap()).collect())
    }

    pub fn trees(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        (1..=self.0[0]).flat_map(|row| (1..=self.0[1]).map(move |col| (row, col)))
    }

    pub fn distance(&self, (row, col): (u32, u32)) -> u32 {
        self.0[3..]
            .chunks(2)
            .map(|fire| fire[0].abs_diff(row) + fire[1].abs_diff(col))
            .min()
            .unwrap()
    }

    pub fn farthest(&self) -> (u32, u32) {
        self.trees().max_by_key(|&tree| self.distance(tree)).unwrap()
    }
}
