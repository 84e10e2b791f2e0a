//! Which separator a text uses: the one that makes most of it into cells.

use crate::builder::Legend;
use crate::formats::separator::{BARS, Separator};
use crate::model::{Content, is_word};

/// Of two that explain as much, the earlier wins. The first three are a spreadsheet's, and the
/// others are symbols too, so they must stand equally often in every row.
pub const MARKS: [&str; 13] =
    [";", "\t", ",", "|", "│", "┃", "║", "&", ":", "/", "，", "、", "\u{3000}"];

const CLIP: usize = 300;

/// The start of a line, which says as much about the layout as all of it.
pub fn clip(line: &str) -> &str {
    &line[..line.floor_char_boundary(CLIP)]
}

/// Whether the field is a number, or a slip of one.
pub fn looks_numeric(field: &str) -> bool {
    let digits = field.bytes().filter(u8::is_ascii_digit).count();
    let is_word = || field.len() > 1 && Content::parse(field, b'.').is_some_and(|t| t.is_numeric());
    digits > 0 && digits * 2 >= field.len() || is_word()
}

/// Whether the line opens or closes a block of text in Markdown or Python.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_ascii().trim_end_matches(['\\', ';']);
    line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphanumeric))
        || ["\"\"\"", "'''"]
            .iter()
            .filter_map(|quotes| line.strip_suffix(quotes))
            .any(|before| before.is_empty() || before.trim_end_matches([' ', 'r']).ends_with('='))
}

/// Whether the line is a common factor as MATLAB prints it: `1.0e+03 *`.
pub fn is_scale(line: &str) -> bool {
    let power = line.trim_ascii().strip_prefix("1.0e").and_then(|rest| rest.strip_suffix(" *"));
    power.is_some_and(|power| power.parse::<i32>().is_ok())
}

/// Whether the line holds nothing but separators.
pub fn is_bare(line: &str) -> bool {
    line.bytes().all(|byte| b",;| \t".contains(&byte))
}

/// Whether the line starts the answer in a judge's example.
pub fn is_answer(line: &str) -> bool {
    let words = clip(line).trim_start_matches(['*', '#', ' ']);
    ["Output", "Sample Output", "Expected Output", "Answer:"].iter().any(|label| {
        words.strip_prefix(label).is_some_and(|rest| {
            !rest.starts_with([',', ';', '\t']) && !rest.starts_with(char::is_alphabetic)
        })
    })
}

/// Whether the line is one that is ruled across a table, such as `|---|:-:|`.
pub fn is_rule(line: &str, legend: &Legend) -> bool {
    let is_stroke = |c: char| "-=+:| ".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(|c| is_stroke(c) && !legend.names(c))
        && line.matches(['-', '=', '─', '━', '═']).count() >= 2
        && line.split(' ').any(|part| part.len() > 1)
        && !legend.names_field("--")
}

/// The separator of `rows`, if they have one.
pub fn separator(rows: &[&str], legend: &Legend) -> Option<Separator> {
    let all = MARKS.map(Separator::Mark).into_iter().chain([Separator::Blanks]);
    let fitting = all.filter_map(|separator| Some((separator, fit(separator, rows, legend)?)));
    fitting.rev().max_by_key(|&(_, fit)| fit).map(|(separator, _)| separator)
}

/// The bytes that `separator` makes into cells, less those that it makes into something else.
/// There is no figure for one that doesn't part these rows.
fn fit(separator: Separator, rows: &[&str], legend: &Legend) -> Option<isize> {
    let holding = match separator {
        Separator::Blanks => {
            rows.iter().filter(|row| row.trim_ascii().contains([' ', '\t'])).count()
        }
        Separator::Mark(mark) if mark.chars().any(|c| legend.names(c)) => 0,
        Separator::Mark(mark) => rows.iter().filter(|row| clip(row).contains(mark)).count(),
    };
    let is_mark = separator != Separator::Blanks;
    if holding == 0 || is_mark && holding * 2 < rows.len() {
        return None;
    }
    let table = Table::new(separator, rows, legend);
    let is_even = table.is_even && holding == rows.len();
    let score = table.score(is_even);
    let has_numbers = || table.fields().any(looks_numeric);
    let parts = match separator {
        Separator::Blanks => {
            // A solid wall is how a maze with digits in it is drawn.
            let is_solid =
                |row: &&str| row.len() > 2 && row.trim_ascii().chars().all(|c| legend.is_wall(c));
            let is_quoted = rows.iter().all(|row| row.contains(['"', '\'']));
            let has_words = table.fields().any(|field| table.is_word(field));
            (score >= 0 || table.is_mostly_numbers())
                && !rows.iter().any(is_solid)
                && !has_spaced_thousands(rows, legend)
                && (has_numbers() || is_even && (is_quoted || has_words))
        }
        // Tabs may also indent rows or trail them.
        Separator::TAB if !table.has_neighbours() => {
            table.fields().all(|f| f.chars().nth(1).is_none())
        }
        Separator::TAB | Separator::COMMA | Separator::SEMICOLON => score >= 0 || is_even,
        Separator::Mark(mark) if mark.starts_with(BARS) => {
            is_even && (!legend.reading.any_symbol || table.is_clean())
                || holding == rows.len() && has_numbers() && table.is_clean()
        }
        Separator::Mark(mark) => is_even && (has_numbers() || !mark.is_ascii()) && table.is_clean(),
    };
    parts.then_some(score)
}

/// Whether tabs part the rows, and spaces only the thousands of their numbers.
fn has_spaced_thousands(rows: &[&str], legend: &Legend) -> bool {
    let table = Table::new(Separator::TAB, rows, legend);
    let is_group = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let mut later_groups = table.fields().flat_map(|field| field.split(' ').skip(1)).peekable();
    table.is_even
        && table.has_neighbours()
        && later_groups.peek().is_some()
        && later_groups.all(is_group)
}

/// The start of each row, split at a separator that may be the wrong one.
struct Table<'t> {
    separator: Separator,
    rows: Vec<Vec<&'t str>>,
    /// Whether the rows that are whole have equally many fields.
    is_even: bool,
    legend: &'t Legend,
}

impl<'t> Table<'t> {
    fn new(separator: Separator, lines: &[&'t str], legend: &'t Legend) -> Self {
        let (mut rows, mut widths) = (Vec::new(), Vec::new());
        for line in lines {
            let mut fields: Vec<&str> = separator.split(clip(line)).collect();
            if line.len() <= CLIP {
                widths.push(fields.len());
            } else if fields.len() > 1 {
                fields.pop();
            }
            fields.retain(|field| !field.is_empty());
            rows.push(fields);
        }
        Self { separator, rows, is_even: widths.windows(2).all(|two| two[0] == two[1]), legend }
    }

    fn fields(&self) -> impl Iterator<Item = &'t str> {
        self.rows.iter().flatten().copied()
    }

    fn has_neighbours(&self) -> bool {
        self.rows.iter().any(|row| row.len() > 1)
    }

    fn is_cell(&self, field: &str) -> bool {
        let has_comma =
            self.separator != Separator::Blanks && field.trim_matches(',').contains(',');
        let is_mark = MARKS.contains(&field) && !self.legend.names_field(field);
        !is_mark && self.legend.token(field, if has_comma { b',' } else { b'.' }).is_some()
    }

    /// Whether it is a word rather than a run of symbols.
    fn is_word(&self, field: &str) -> bool {
        let is_foreign = |c: char| c.is_alphabetic() && !self.legend.knows(c);
        is_word(field)
            && (field.contains(is_foreign) || field.len() > 2 && self.legend.names_field(field))
    }

    fn is_clean(&self) -> bool {
        self.has_neighbours() && self.fields().all(|field| self.is_cell(field))
    }

    fn is_mostly_numbers(&self) -> bool {
        let is_numbers = |row: &&Vec<&str>| row.len() > 1 && row.iter().all(|f| looks_numeric(f));
        self.rows.iter().filter(is_numbers).count() * 2 > self.rows.len()
    }

    fn score(&self, takes_words: bool) -> isize {
        let score = |row: &[&str], at: usize| match row[at] {
            field if self.is_cell(field) || takes_words && is_word(field) => field.len() as isize,
            // The first of several fields may be a label.
            field if looks_numeric(field) || at == 0 && row.len() > 1 => 0,
            field => -(field.len() as isize),
        };
        self.rows.iter().flat_map(|row| (0..row.len()).map(move |at| score(row, at))).sum()
    }
}

/// Whether rows without separators are one cell each, since their characters can't explain them.
pub fn is_column(rows: &[&str], legend: &Legend) -> bool {
    let rows = || rows.iter().map(|row| clip(row).trim_ascii());
    let is_named =
        |row: &str| row.matches(char::is_lowercase).count() > 2 && legend.names_field(row);
    if rows().all(is_word) && rows().any(is_named) {
        return true;
    }
    let is_number = |row: &str| match legend.token(row, b'.') {
        Some(Content::Number(_)) => !row.ends_with('.') && !row.starts_with('.'),
        Some(Content::Symbol(symbol)) => legend.is_wall(symbol),
        None => false,
    };
    let is_sign = |c: char| matches!(c, '.' | '-' | '+' | 'a'..='z') && !legend.is_wall(c);
    let has_sign = |row: &str| row.contains(is_sign);
    // Among rows of one length, a stray point is a slip in a grid of digits.
    let is_even = rows().all(|row| Some(row.len()) == rows().next().map(str::len));
    rows().all(is_number) && rows().any(has_sign) && (!is_even || rows().all(has_sign))
}
