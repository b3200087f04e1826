//! A colour each for a few values, a ramp in order for many numbers, and else none.

use crate::scale::Kind;
use crate::scene::{BLUE, Colour, Look, PALE, Scene, YELLOW};
use std::collections::{BTreeSet, HashMap};

const NAVY: Colour = Colour([0, 70, 140]);
const FEW: [Colour; 6] = [PALE, YELLOW, BLUE, NAVY, Colour([150, 150, 150]), Colour([30, 30, 30])];
/// Above the kinds that are colours.
const FIRST_WORD: Kind = 1 << 24;

/// Each value's colour and kind. It adds their keys to the legend.
pub fn assign<'a>(
    values: &BTreeSet<&'a str>,
    scene: &mut Scene,
) -> HashMap<&'a str, (Colour, Kind)> {
    let mut key = |colour, value: &str| scene.legend.push((Look::new(colour, ""), value.into()));
    let mut colours = HashMap::new();
    if values.len() <= FEW.len() {
        let mut ranked: Vec<_> = values.iter().copied().collect();
        ranked.sort_by_key(|&value| !matches!(value, "0" | "." | " " | "false"));
        for (value, colour) in ranked.into_iter().zip(FEW) {
            key(colour, value);
            colours.insert(value, (colour, colour.as_number()));
        }
        return colours;
    }
    // A lone -1 is a wall, or a cell that was not reached.
    let has_negatives = values.iter().any(|value| value.starts_with('-') && *value != "-1");
    let number = |value: &str| {
        value.parse::<f64>().ok().filter(|&it| it.is_finite() && (it != -1.0 || has_negatives))
    };
    let mut numbers: Vec<_> = values.iter().filter_map(|&it| Some((number(it)?, it))).collect();
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (rank, &(_, value)) in numbers.iter().enumerate() {
        let colour = PALE.toward(NAVY, rank as f64 / numbers.len().max(2) as f64);
        if rank == 0 || rank + 1 == numbers.len() {
            key(colour, value);
        }
        colours.insert(value, (colour, colour.as_number()));
    }
    let of_words = if numbers.is_empty() { PALE } else { YELLOW };
    for (&value, kind) in values.iter().zip(FIRST_WORD..) {
        colours.entry(value).or_insert((of_words, kind));
    }
    colours
}
