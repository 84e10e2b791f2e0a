//! The measured fast paths of reading.

pub mod huge_pages;
