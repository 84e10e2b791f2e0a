//! Times gridways beside rivals, checks that their answers agree, and prints Markdown tables.
//!
//! `cargo benchmark [SECTION]...` runs it. The program plays the rivals too, as child processes.

mod inputs;
mod report;
mod rivals;
mod timing;

use std::error::Error;
use std::process::Command;

use report::{Bench, SECTIONS};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> Result {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [first, name, file] = &args[..]
        && first == "rival"
    {
        return rivals::play(name, file.as_ref());
    }
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = args.iter().find(|arg| !names.contains(&arg.as_str())) {
        return Err(format!("no section is named {unknown}; there are {}", names.join(", ")).into());
    }
    let cargo = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    if !Command::new(cargo)
        .args(["build", "--release", "--package", "gridways"])
        .status()?
        .success()
    {
        return Err("gridways didn't build".into());
    }
    let bench = Bench::new()?;
    let mut chosen = SECTIONS
        .into_iter()
        .filter(|(name, _)| args.is_empty() || args.iter().any(|arg| arg == name));
    chosen.try_for_each(|(_, section)| section(&bench))
}
