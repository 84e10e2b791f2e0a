//! The forms that results are written in.

mod file;
mod npy;
mod stress;
mod table;

use std::io::{self, Write};

pub use file::OutputFile;
pub use stress::{StressReport, save_anew};
pub use table::TableForm;

use crate::Cell;

/// A path as a line such as `1,1 1,2`.
pub fn write_path(out: &mut dyn Write, path: &[Cell]) -> io::Result<()> {
    for (index, (row, col)) in path.iter().enumerate() {
        write!(out, "{}{},{}", if index > 0 { " " } else { "" }, row + 1, col + 1)?;
    }
    writeln!(out)
}

pub fn path_json(path: &[Cell]) -> serde_json::Value {
    path.iter().map(|(row, col)| [row + 1, col + 1]).collect()
}
