//! The lines above the rows: titles, fences, ruled lines and the names of the columns.

use gridways_base::Message;

use super::dialect::{clip, is_bare, is_fence, is_rule};
use super::header::Header;
use super::layout::Layout;
use super::sheet::{Sheet, is_subheading};
use super::title::{Heading, Titles};
use crate::builder::Legend;
use crate::job::Job;
use crate::source::Piece;

/// What R and spreadsheets call a first column.
const FIRST_NAMES: [&str; 4] = ["V1", "\"V1\"", "\"x\"", "A"];

/// What was passed on the way to the rows.
#[derive(Debug, Default)]
pub struct Headings {
    /// How many lines that is.
    pub len: usize,
    /// The index of the line that names the columns.
    pub names: Option<usize>,
    /// How many columns have names, where the rows have labels.
    pub named_columns: Option<usize>,
    /// Whether there is one name, for one column.
    pub is_column: bool,
    pub notes: Vec<Message>,
}

impl Headings {
    /// Passes the headings of `lines`, the first of which is number `first`. A line is judged
    /// against the rows below all that look like headings, and the last line is always a row.
    pub fn of(lines: &[&str], first: usize, job: &Job, legend: &Legend) -> Self {
        let is_filled = |at: &usize| !lines[*at].trim_ascii().is_empty();
        let filled: Vec<usize> = (0..lines.len()).filter(is_filled).collect();
        let last_rows: Vec<&str> = filled[filled.len() / 2..].iter().map(|&at| lines[at]).collect();
        let titles = Titles::new(legend, &last_rows, !job.no_header && !job.ragged);
        let is_suspect = |&&at: &&usize| {
            let line = lines[at];
            titles.suspects(line) || is_fence(line) || is_bare(line) || is_rule(line, legend)
        };
        let above = &filled[..filled.len().saturating_sub(1)];
        let suspects = above.iter().take_while(is_suspect).count();
        let is_size = |&at: &usize| !job.no_header && Header::parse(0, lines[at]).is_some();
        let below = |index: usize| {
            let rows = &lines[filled[index]..];
            Below { rows, layout: Layout::of(rows, legend, job.format), titles: &titles, legend }
        };
        let mut headings = Self::default();
        // One name shows that the digits below it are a number a row.
        let is_number = |&at: &usize| lines[at].trim().bytes().all(|byte| byte.is_ascii_digit());
        if let [at, rows @ ..] = &filled[..]
            && FIRST_NAMES.contains(&lines[*at].trim())
            && !rows.is_empty()
            && rows.iter().all(is_number)
            && !legend.reading.any_symbol
        {
            let note = format!("line {} is skipped as column names", first + at);
            return Self {
                len: at + 1,
                names: Some(*at),
                is_column: true,
                notes: vec![note.into()],
                ..headings
            };
        }
        if suspects > 0 {
            let below = below(suspects + usize::from(above.get(suspects).is_some_and(is_size)));
            if !filled[..suspects].iter().all(|&at| headings.pass(&lines[at..], at, first, &below))
            {
                return headings;
            }
        }
        if let Some(&at) = above.get(suspects).filter(|_| headings.names.is_none()) {
            headings.pass(&lines[at..], at, first, &below(suspects + 1));
        }
        headings
    }

    /// Passes the first of `lines` if it is no row. It has the index `at`.
    fn pass(&mut self, lines: &[&str], at: usize, first: usize, below: &Below) -> bool {
        let (line, text) = (first + at, lines[0]);
        let shown = Piece::whole(line, text).shown();
        let is_subheading =
            self.named_columns.is_some() && is_subheading(&below.layout.split(text));
        let heading = if is_subheading { Some(Heading::Rule) } else { below.heading(lines) };
        match heading {
            Some(Heading::Labels(columns)) => {
                (self.names, self.named_columns) = (Some(at), Some(columns));
            }
            Some(Heading::Names) => self.names = Some(at),
            None if is_bare(text) && self.len > 0 || below.is_underlined(lines) => {
                self.notes.push(format!("line {line}, {shown}, is read as a row of cells").into());
            }
            _ => {}
        }
        let Some(heading) = heading else { return false };
        let is_numbers = self.names == Some(at) && !text.contains(char::is_alphabetic);
        let remedy = if is_numbers { ": if they are cells, use `--no-header`" } else { "" };
        let note = |what| format!("line {line}, {shown}, is skipped as {what}{remedy}").into();
        self.notes.extend(heading.description().map(note));
        self.len = at + 1;
        true
    }
}

/// The rows that a line is judged against.
struct Below<'t> {
    rows: &'t [&'t str],
    layout: Layout,
    titles: &'t Titles<'t>,
    legend: &'t Legend,
}

impl<'t> Below<'t> {
    /// What the first of `lines` is, unless it is a row.
    fn heading(&self, lines: &[&'t str]) -> Option<Heading> {
        let (text, is_underlined) = (lines[0], self.is_underlined(lines));
        if is_fence(text) {
            return Some(Heading::Fence);
        } else if is_rule(text, self.legend) || is_bare(text) && is_underlined {
            return self.layout.is_table().then_some(Heading::Rule);
        } else if self.layout.has_numbers && self.titles.is_remark(text) {
            return Some(Heading::Title);
        } else if is_bare(text) {
            // Above a sheet with gaps, an empty row is a gap too.
            let next = lines.iter().find(|line| !is_bare(line));
            let is_margin = next.is_some_and(|next| self.titles.suspects(next)) || !self.has_gaps();
            return (self.layout.has_numbers && is_margin).then_some(Heading::Margin);
        }
        let sheet = Sheet::new(self.layout, &lines[1..], self.legend);
        let names =
            sheet.as_ref().and_then(|sheet| sheet.heading(text, is_underlined, self.titles));
        let is_title = || {
            let width = self.layout.width(self.rows[0]);
            let fits = || self.layout.width(text) == width;
            self.titles.is_title(text, &self.layout, width)
                && !sheet.is_some_and(|sheet| sheet.holds_words() && fits())
        };
        names.or_else(|| (self.titles.suspects(text) && is_title()).then_some(Heading::Title))
    }

    /// Whether the first of `lines` has a rule under it that the next row hasn't.
    fn is_underlined(&self, lines: &[&str]) -> bool {
        let rule = |at: usize| lines.get(at).filter(|line| is_rule(line, self.legend));
        self.layout.is_table()
            && rule(1).is_some_and(|first| first.contains('=') || rule(3).is_none())
    }

    fn has_gaps(&self) -> bool {
        let separator = self.layout.separator();
        let mut filled = self.rows.iter().filter(|row| !is_bare(row));
        filled.any(|row| separator.split(clip(separator.trim_empty(row).0)).any(str::is_empty))
    }
}
