//! Objectives. Each narrows a graph to its best paths: it finds the distances, keeps the edges that
//! are tight (or within a bottleneck's bound), and trims to what leads to a best end. Every question
//! then runs on what is left.
//!
//! Where every edge costs something, or a sweep suits, the ties are counted along with the distances
//! instead: see `fused`. On open ground they may need no distances at all: see `direct`.

mod direct;
mod distances;
mod far;
mod fused;
mod goal;
mod guide;
mod kind;
mod narrow;
mod pricing;
mod stencil;
mod swept;
mod toll;
mod tropical;
mod weights;

pub use direct::end_lies_ahead;
pub use goal::{Goal, Optimum, Settled};
pub use kind::Objective;
pub use narrow::goals;
