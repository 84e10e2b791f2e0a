//! The choice between exact, modular and approximate counts.

use super::{SetArgs, parse};
use crate::{Numbers, Of};

#[derive(clap::Args)]
#[command(next_help_heading = "Numbers (exact by default)")]
pub struct NumberArgs {
    /// Count modulo M, from 1 to 2^63-1, such as 1e9+7
    #[arg(long = "mod", value_name = "M", value_parser = parse::modulus, allow_negative_numbers = true)]
    modulus: Option<u64>,

    /// Count to ten significant digits
    #[arg(long, conflicts_with = "modulus")]
    approx: bool,
}

impl NumberArgs {
    /// The kind that was asked for, or else that of the set's problem.
    pub fn numbers(&self, set: &SetArgs) -> Numbers {
        self.or_modulo(set.modulus())
    }

    /// The kind for a table. A share has no remainder, so a problem's modulus doesn't apply to it.
    pub fn numbers_of(&self, of: Of, set: &SetArgs) -> Numbers {
        self.or_modulo(set.modulus().filter(|_| of != Of::Share))
    }

    fn or_modulo(&self, default: Option<u64>) -> Numbers {
        match self.modulus {
            Some(modulus) => Numbers::Modulo(modulus),
            None if self.approx => Numbers::Approx,
            None => default.map_or(Numbers::Exact, Numbers::Modulo),
        }
    }
}
