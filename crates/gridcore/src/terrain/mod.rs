//! What happens on heights: water stays in hollows, and cells wear away.

mod erosion;
mod water;

pub use erosion::Erosion;
