//! The measured fast paths of reading.

pub mod huge_pages;
pub mod integers;
pub mod parallel;
pub mod two_symbols;
