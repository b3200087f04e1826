//! What happens on heights: water stays in hollows, paths run downhill, and cells wear away.

mod erosion;
mod exposure;
mod slopes;
mod water;

pub use erosion::Erosion;
