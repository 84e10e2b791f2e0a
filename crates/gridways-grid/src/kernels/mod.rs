//! The measured fast paths of reading.

#[cfg(test)]
mod agreement;
pub mod decimals;
pub mod huge_pages;
pub mod integers;
pub mod parallel;
pub mod threads;
pub mod two_symbols;
