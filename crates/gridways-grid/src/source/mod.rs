//! From a file, a pipe or memory to bytes and lines, whatever the packing and the encoding.

mod encoding;
mod input;
mod lines;

pub use encoding::{decode_text, plain_spaces, to_utf8, unpack};
pub use input::{Extent, Input, io_error};
pub use lines::{Lines, Piece, WINDOW, first_line};
