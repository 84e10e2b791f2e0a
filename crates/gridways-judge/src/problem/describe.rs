//! A problem in words, made from its declaration so that the two can't disagree.

use std::fmt::{self, Display};

use gridways_core::Objective;

use super::{Body, Field, Limit, Meaning, Problem, Promise, Question};

impl Problem {
    /// The statement, as headings with a paragraph each.
    pub fn statement(&self) -> [(&'static str, String); 4] {
        [
            ("Paths", self.story.to_owned()),
            ("Input", self.layout() + "."),
            ("Answer", self.asked() + "."),
            ("Limits", self.limits().join("; ") + "."),
        ]
    }

    /// The first line of a case, such as `R C`.
    pub(crate) fn header_letters(&self) -> String {
        self.header.iter().map(|field| field.letter().to_string()).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn layout(&self) -> String {
        let (rows, cols) = if self.is_square() { ('N', 'N') } else { ('R', 'C') };
        let body = match self.body {
            Body::Nothing => format!("for a grid of {rows} rows and {cols} columns with no walls"),
            Body::Map { open, wall, is_spaced } => format!(
                "then {rows} rows of {cols} {} symbols: '{open}' is open and '{wall}' is a wall",
                if is_spaced { "spaced" } else { "unspaced" }
            ),
            Body::WallList => format!(
                "for {rows} rows and {cols} columns, then {} lines 'r c' with a wall each",
                self.header.last().map_or('N', Field::letter)
            ),
            Body::Values(meaning, _) => format!("then {rows} rows of {cols} spaced {meaning}s"),
        };
        let opening = if self.cases.is_some() { "A line 'T', then T cases: a" } else { "A" };
        format!("{opening} line '{}', {body}", self.header_letters())
    }

    fn asked(&self) -> String {
        let answer = match self.question {
            Question::Count => "The number of paths".to_owned(),
            Question::CountModulo(modulus) => format!("The number of paths, modulo {modulus}"),
            Question::Value(Objective::MaxSum) => {
                "The greatest sum of the values on a path, both ends included".to_owned()
            }
            Question::Value(objective) => format!("The best value by {objective}"),
            Question::CellsOn(objective) => {
                format!("The number of cells on the {objective} path, both ends included")
            }
        };
        if self.cases.is_some() { answer + ", a line per case" } else { answer }
    }

    fn limits(&self) -> Vec<String> {
        let range = |name: &dyn Display, limit: &Limit| {
            format!("{name} from {} to {}", limit.start(), limit.end())
        };
        let mut limits = Vec::from_iter(self.cases.iter().map(|cases| range(&'T', cases)));
        for field in self.header {
            limits.extend(self.limit_of(field).map(|limit| range(&field.letter(), limit)));
        }
        if let Body::Values(meaning, limit) = &self.body {
            limits.push(range(&format_args!("{meaning}s"), limit));
        }
        limits.extend(self.promises.iter().map(Promise::to_string));
        limits
    }

    pub(crate) fn limit_of<'a>(&'a self, field: &'a Field) -> Option<&'a Limit> {
        match field {
            Field::Side | Field::Rows | Field::Cols => Some(&self.sides),
            Field::Walls(_, limit) | Field::Turns(limit) => Some(limit),
            Field::Via => None,
        }
    }
}

impl Field {
    pub fn letter(&self) -> char {
        match self {
            Self::Side => 'N',
            Self::Rows => 'R',
            Self::Cols => 'C',
            Self::Walls(letter, _) => *letter,
            Self::Via | Self::Turns(_) => 'K',
        }
    }
}

impl Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Height => "height",
            Self::Jump => "jump length",
            Self::Score => "value",
        })
    }
}

impl Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CornersOpen => "the first and the last cell are open",
            Self::PipeFits => "the pipe's two starting cells are open",
            Self::LastCellZero => "the last cell holds 0",
            Self::DistinctWalls => "no wall is listed twice",
            Self::SeveralCells => "the grid is not 1x1",
            Self::ViaInside => "K is neither the first nor the last cell",
            Self::PathExists => "there is a path",
            Self::AnswerAtMost(most) => return write!(f, "the answer is at most {most}"),
        })
    }
}
