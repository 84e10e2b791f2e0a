//! Tables as text, CSV and JSON. No entry holds a character that would need quoting.

use std::io::{self, Write};

use super::npy;
use crate::{Entry, Result, Summary, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableForm {
    Text,
    Csv,
    Json,
    Npy,
}

impl TableForm {
    /// Refuses a table that this form can't hold.
    pub fn check(self, table: &Table, listed: bool) -> Result<()> {
        if self == Self::Npy { npy::check(table, listed) } else { Ok(()) }
    }

    /// Writes the table as a grid or, if only some cells are `listed`, as one entry after another.
    pub fn write(self, table: &Table, listed: bool, out: &mut dyn Write) -> io::Result<()> {
        match (self, listed) {
            (Self::Npy, _) => npy::write(table, listed, out),
            (Self::Json, true) => json(table, ["{\"entries\":[", ",", "]}"], out),
            (Self::Json, false) => json(table, ["{\"table\":[[", "],[", "]]}"], out),
            (_, true) => table.iter().try_for_each(|(_, entry)| writeln!(out, "{entry}")),
            (Self::Csv, false) => table.iter().try_for_each(|((_, col), entry)| {
                write!(out, "{entry}{}", if col + 1 == table.cols() { "\n" } else { "," })
            }),
            (Self::Text, false) => aligned(table, out),
        }
    }
}

/// A summary as five lines, or as JSON.
pub fn write_summary(summary: &Summary, as_json: bool, out: &mut dyn Write) -> io::Result<()> {
    let lines = [
        ("reached", Some(summary.reached.to_string())),
        ("unreached", Some(summary.unreached.to_string())),
        ("least", summary.least.as_ref().map(Entry::to_string)),
        ("greatest", summary.greatest.as_ref().map(Entry::to_string)),
        ("total", Some(summary.total.to_string())),
    ];
    if as_json {
        return writeln!(out, "{}", serde_json::Value::from_iter(lines));
    }
    lines.iter().try_for_each(|(name, value)| {
        writeln!(out, "{name}: {}", value.as_deref().unwrap_or("none"))
    })
}

fn json(
    table: &Table,
    [opening, between_rows, closing]: [&str; 3],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{opening}")?;
    for (index, ((_, col), entry)) in table.iter().enumerate() {
        let before = if index == 0 {
            ""
        } else if col == 0 {
            between_rows
        } else {
            ","
        };
        match entry {
            Entry::Wall | Entry::Unreached => write!(out, "{before}null")?,
            _ => write!(out, "{before}\"{entry}\"")?,
        }
    }
    writeln!(out, "{closing}")
}

fn aligned(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let spell = |entry: Entry, text: &mut Vec<u8>| {
        text.clear();
        match entry {
            Entry::Wall => write!(text, "#"),
            Entry::Unreached => write!(text, "-"),
            _ => write!(text, "{entry}"),
        }
    };
    let (mut widths, mut text, mut field) = (vec![0; table.cols()], Vec::new(), Vec::new());
    for ((_, col), entry) in table.iter() {
        spell(entry, &mut text)?;
        widths[col] = text.len().max(widths[col]);
    }
    table.iter().try_for_each(|((_, col), entry)| {
        spell(entry, &mut text)?;
        field.clear();
        field.resize(widths[col] - text.len(), b' ');
        field.extend(&text);
        field.push(if col + 1 == table.cols() { b'\n' } else { b' ' });
        out.write_all(&field)
    })
}
