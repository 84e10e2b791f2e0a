//! The library against a naive enumerator that shares no code with it.

mod avoiding;
mod compare;
mod describe;
mod dice;
mod direct;
mod known;
mod language;
mod limits;
mod model;
mod naive;
mod random;
mod routes;
mod rules;
mod runs;
mod tiny;
mod tree;
