//! The choice between exact, modular and approximate counts.

use super::parse;
use crate::Numbers;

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
    pub fn numbers(&self) -> Numbers {
        match self.modulus {
            Some(modulus) => Numbers::Modulo(modulus),
            None if self.approx => Numbers::Approx,
            None => Numbers::Exact,
        }
    }
}
