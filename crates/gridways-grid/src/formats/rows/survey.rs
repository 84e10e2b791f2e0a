//! A look at the head of a text: what stands above the rows, and how they are written.

use gridways_base::{Error, Message, Result};

use super::dialect::{clip, is_answer, is_bare, is_fence, is_scale};
use super::header::Header;
use super::headings::Headings;
use super::layout::{Cells, Layout};
use super::sheet::Sheet;
use super::{margin, points};
use crate::builder::Legend;
use crate::format::Format;
use crate::formats::separator::Separator;
use crate::job::Job;
use crate::source::{Piece, first_line};

/// The most lines with cells that are looked at.
const SAMPLE: usize = 48;

#[derive(Debug)]
pub struct Survey {
    pub layout: Layout,
    /// A line that may be the size. Only the end of the text tells.
    pub header: Option<Header>,
    /// The number of the line that the rows start on.
    pub body: usize,
    /// How many columns have names, where the rows have labels.
    pub named_columns: Option<usize>,
    pub notes: Vec<Message>,
}

impl Survey {
    /// Surveys `lines`, the first of which is number `first`.
    ///
    /// # Errors
    /// If they are a table of another kind.
    pub fn of(lines: &[&str], first: usize, job: &Job, legend: &Legend) -> Result<Self> {
        if let Some(at) = lines.iter().position(|line| is_scale(line)) {
            let piece = Piece::whole(first + at, lines[at]);
            return Err(Error::input(
                "MATLAB has printed the numbers below divided by this factor",
            )
            .with_remedy("print them with `format long g`, or save them with writematrix")
            .at(piece.place_of(piece.text.trim())));
        }
        if let Some(error) = margin::refusal(lines, first, legend).filter(|_| job.format.is_none())
        {
            return Err(error);
        }
        let Headings { len: top, names, named_columns, is_column, notes } =
            Headings::of(lines, first, job, legend);
        let format = job.format.or(is_column.then_some(Format::Numbers));
        let layout_from = |at: usize| Layout::of(&lines[at..], legend, format);
        let mut survey =
            Self { layout: Layout::PACKED, header: None, body: first + top, named_columns, notes };
        let mut filled = (top..lines.len()).filter(|&at| !lines[at].trim_ascii().is_empty());
        // What follows a sheet's column names is a row.
        let is_in_sheet = |at: usize| names.is_some() && lines[at].contains([',', ';', '\t']);
        let may_be_size = !job.no_header && !is_column && named_columns.is_none();
        let candidate = filled.next().filter(|&at| may_be_size && !is_in_sheet(at));
        let header = candidate.and_then(|at| Header::parse(first + at, lines[at]));
        let below: Vec<&str> = filled.take(2).map(|at| lines[at]).collect();
        survey.layout = match header {
            Some(header) if !below.is_empty() => {
                let rows = &lines[header.line - first + 1..];
                let mut layout = Layout::of(rows, legend, job.format);
                // The size also tells a narrow drawn maze from symbols with spaces between.
                let is_spaced = layout.cells == Cells::Spaced && !layout.has_numbers;
                let width = layout.width(clip(below[0]));
                if is_spaced && header.cols + 1 == 2 * width && header.rows != width {
                    layout = Layout::of(rows, legend, Some(Format::Symbols));
                }
                let weighed = survey.weigh(header, layout, &below, job, legend);
                weighed.unwrap_or_else(|| layout_from(top))
            }
            Some(header) if header.text.trim().contains([' ', '\t']) || header.rows < 100 => {
                survey.notes.push(header.note_as_row());
                layout_from(top)
            }
            _ => layout_from(top),
        };
        if survey.header.is_none()
            && let Some(sheet) = Sheet::new(survey.layout, &lines[top..], legend)
        {
            let words = names.map(|at| sheet.split(lines[at])).unwrap_or_default();
            let points = points::refusal(&sheet, &words, named_columns.is_some());
            if let Some(error) = points.filter(|_| job.format.is_none()) {
                let piece = Piece::whole(first + names.unwrap_or(top), lines[names.unwrap_or(top)]);
                return Err(error.at(piece.place_of(piece.text.trim())));
            }
            survey.find_labels(&sheet, names.is_some(), job, legend);
        }
        if survey.layout.indent > 0 && !survey.layout.has_numbers && !survey.layout.is_framed {
            let note = "the blanks before every row are read as an indent, not as cells";
            survey.notes.push(note.into());
        }
        Ok(survey)
    }

    /// Sets the first column apart if it holds labels, and notes numbers that could be labels.
    fn find_labels(&mut self, sheet: &Sheet, has_names: bool, job: &Job, legend: &Legend) {
        if self.named_columns.is_none() && sheet.has_labels_alone() {
            self.named_columns = Some(0);
            self.notes.push("the first column is skipped as the rows' names".into());
        }
        if self.named_columns.is_some() {
            self.layout = self.layout.labelled(&sheet.lines, legend);
            return;
        } else if job.no_header {
            return;
        }
        if !has_names && sheet.may_start_with_numbering() {
            let note = "the first row counts from 0, and is read as cells: if it is the column \
                        names that pandas writes, save with header=False; \
                        `--no-header` drops this note";
            self.notes.push(note.into());
        } else if sheet.may_have_labels(has_names) {
            let note = "the first column counts the rows, and is read as cells: if it holds their \
                        names, save without them; `--no-header` drops this note";
            self.notes.push(note.into());
        } else if !has_names && sheet.may_start_with_size() {
            let note = "the first row starts with the size of those below, and is read as cells: \
                        if it is no row, delete it; `--no-header` drops this note";
            self.notes.push(note.into());
        }
    }

    /// Holds back a line that may be the size of the rows `below`, and returns their layout.
    /// Returns nothing if the line is surely a row.
    fn weigh(
        &mut self,
        mut header: Header,
        mut layout: Layout,
        below: &[&str],
        job: &Job,
        legend: &Legend,
    ) -> Option<Layout> {
        let (short, long) = (header.rows.min(header.cols), header.rows.max(header.cols));
        let is_bits =
            || below.iter().all(|row| row.trim_ascii().bytes().all(|b| b"01".contains(&b)));
        let is_column = short == 1 && (below.len() > 1 || long == 1) || long == 0 && !is_bits();
        let is_one_number = header.text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let is_packed = layout.cells == Cells::Packed;
        let written = header.text.trim().len();
        let width = layout.width(clip(below[0]));
        // Digits as wide as the rows are a row, since only 1 is as large as it is long.
        if is_packed && is_one_number && written == width && written > 1 {
            self.notes.extend((written == 2 && long > 1).then(|| header.note_as_row()));
            return None;
        }
        let is_numeric = |row: &&str| legend.token(row.trim_ascii(), b'.').is_some();
        let is_number_a_row = is_packed && layout.has_numbers && below.iter().all(is_numeric);
        if is_column && is_number_a_row && job.format != Some(Format::Symbols) {
            layout.cells = Cells::Separated(Separator::Blanks);
        }
        let (cells, width) = (layout.split(&header.text), layout.width(clip(below[0])));
        let is_integer = |cell: &&str| cell.bytes().all(|b| b.is_ascii_digit());
        let is_walled = |row: &&str| layout.split(row).concat().chars().all(|c| legend.is_wall(c));
        header.could_be_row = (cells.len() == width || job.ragged && cells.len() < width)
            && cells.iter().all(is_integer)
            && (layout.has_numbers || below.iter().all(is_walled));
        if header.could_be_row && !job.ragged && header.rows != width && header.cols != width {
            self.notes.extend((short > 0).then(|| header.note_as_row()));
            return Some(layout).filter(|_| long == 0);
        }
        self.body = header.line + 1;
        self.header = Some(header);
        Some(layout)
    }
}

/// The first lines of `head`, up to a closing fence or an answer. Unless it `is_whole`, its last
/// is cut short.
pub fn sample(mut head: &str, is_whole: bool) -> Vec<&str> {
    let (mut lines, mut filled) = (Vec::new(), 0);
    while !head.is_empty() && filled < SAMPLE {
        let (len, ending) = first_line(head.as_bytes());
        if filled > 0 && is_answer(&head[..len]) {
            break;
        }
        if is_whole || !ending.is_empty() || filled < 3 {
            lines.push(&head[..len]);
        }
        filled += usize::from(!is_bare(&head[..len]) || lines.len() > 20 * SAMPLE);
        head = &head[len + ending.len()..];
    }
    if let Some(last) = lines.iter().rposition(|line| !line.trim_ascii().is_empty()) {
        lines.truncate(if is_fence(lines[last]) { last } else { lines.len() });
    }
    lines
}
