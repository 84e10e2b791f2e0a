//! Rows in which each cell stands between marks of its own, as in `[.][#]` or `:o: :x:`.

use super::dialect::clip;
use crate::builder::Legend;
use crate::formats::separator::Separator;
use crate::model::is_word;

/// What lies between two such cells: the mark that closes one, and the mark that opens the next.
const JOINTS: [&str; 6] = ["][", "] [", ")(", ") (", "::", ": :"];

/// The joint of `rows`, if most of them are enclosed cells. The others then have a slip to report.
pub fn joint(rows: &[&str], legend: &Legend) -> Option<Separator> {
    let is_cell = |field: &str| {
        let text = field.trim_ascii();
        !field.is_empty()
            && !field.contains(['[', ']', '(', ')', ':'])
            && (text.is_empty() || is_word(text) || legend.token(text, b'.').is_some())
    };
    let is_enclosed = |row: &str, joint: &'static str| {
        inside(row, Separator::Mark(joint)).is_some_and(|cells| {
            let (start, last) = clip(cells).rsplit_once(joint).unwrap_or_default();
            start.split(joint).all(is_cell) && (is_cell(last) || clip(cells) != cells)
        })
    };
    let fits = |joint: &&'static str| {
        let enclosed = rows.iter().filter(|row| is_enclosed(row, joint)).count();
        enclosed * 2 > rows.len() && !joint.trim().chars().any(|mark| legend.names_alone(mark))
    };
    JOINTS.into_iter().find(fits).map(Separator::Mark)
}

/// Whether `mark` may open such a cell.
pub fn opens(mark: char) -> bool {
    JOINTS.iter().any(|joint| joint.ends_with(mark))
}

/// `line` without its first mark and its last, if `separator` is a joint of those.
pub fn inside(line: &str, separator: Separator) -> Option<&str> {
    let joint = JOINTS.into_iter().find(|joint| separator == Separator::Mark(joint))?;
    line.trim_ascii().strip_prefix(&joint[joint.len() - 1..])?.strip_suffix(&joint[..1])
}
