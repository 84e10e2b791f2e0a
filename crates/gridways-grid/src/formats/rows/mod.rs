//! Rows of symbols or numbers, in one pass.
//!
//! A survey of the head says how the rows are written. Each line is then read with care, and after
//! a clean one the kernels take as many more as they can. What only the end can tell, such as
//! whether the first line was the size, is settled there.

mod body;
mod dialect;
mod enclosed;
mod ending;
mod fast_path;
mod header;
mod headings;
mod layout;
mod margin;
mod numbering;
mod outline;
mod points;
mod sheet;
mod survey;
mod title;

pub use body::Body;
pub use dialect::{is_answer, is_fence};
pub use fast_path::read_rest;
pub use layout::Layout;
pub use survey::sample;

use gridways_base::Result;

use self::survey::Survey;
use crate::builder::{GridBuilder, Legend};
use crate::job::Job;
use crate::model::Grid;
use crate::source::{Lines, WINDOW};

pub fn read(job: &Job, mut lines: Lines) -> Result<Grid> {
    // Names and labels can only be told with a few lines in view, however long those are.
    let mut sight = WINDOW;
    while sight < 16 * WINDOW && is_short_of_lines(&mut lines, sight)? {
        sight *= 4;
    }
    let (legend, first) = (Legend::of(job), lines.line);
    let is_whole = lines.rest().peek(sight + 1)?.len() <= sight;
    let survey = Survey::of(&sample(&lines.head(sight)?, is_whole), first, job, &legend)?;
    let mut body = Body::new(GridBuilder::new(job, legend), survey.layout);
    body.builder.notes = survey.notes;
    body.named_columns = survey.named_columns;
    body.promised = survey.header.as_ref().filter(|h| !h.could_be_row).map(|h| (h.rows, h.cols));
    lines.skip_to(survey.body)?;
    read_rest(&mut body, &mut lines)?;
    body.finish(survey.header)
}

fn is_short_of_lines(lines: &mut Lines, sight: usize) -> Result<bool> {
    let head = lines.rest().peek(sight)?.get(..sight);
    Ok(head.is_some_and(|head| memchr::memchr2_iter(b'\n', b'\r', head).nth(5).is_none()))
}
