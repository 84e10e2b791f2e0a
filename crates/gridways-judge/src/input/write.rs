//! Writes cases as a judge would.

use std::fmt::{self, Write};

use super::Case;
use crate::Problem;
use crate::problem::{Body, Field};

impl Problem {
    pub(crate) fn write(&self, cases: &[Case]) -> String {
        let mut text =
            self.cases.as_ref().map(|_| format!("{}\n", cases.len())).unwrap_or_default();
        let written = cases.iter().try_for_each(|case| self.write_case(case, &mut text));
        written.expect("a string takes any text");
        text
    }

    fn write_case(&self, case: &Case, text: &mut String) -> fmt::Result {
        let header = self.header.iter().map(|field| match field {
            Field::Side | Field::Rows => case.rows,
            Field::Cols => case.cols,
            Field::Walls(..) => case.walls.len(),
            Field::Via | Field::Turns(_) => case.k,
        });
        write_spaced(header, text)?;
        for &(row, col) in &case.walls {
            write_spaced([row + 1, col + 1], text)?;
        }
        for row in case.cells.chunks(case.cols) {
            let Body::Map { open, wall, is_spaced } = self.body else {
                write_spaced(row, text)?;
                continue;
            };
            let symbols = row.iter().map(|&cell| if cell == 0 { open } else { wall });
            match is_spaced {
                true => write_spaced(symbols, text)?,
                false => text.extend(symbols.chain(['\n'])),
            }
        }
        Ok(())
    }
}

fn write_spaced(items: impl IntoIterator<Item: fmt::Display>, text: &mut String) -> fmt::Result {
    items.into_iter().try_for_each(|item| write!(text, "{item} "))?;
    text.pop();
    writeln!(text)
}
