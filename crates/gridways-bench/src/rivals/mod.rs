//! What a strong programmer would write for each job without gridways.

mod bordered;
#[cfg(feature = "gmp")]
mod gmp;
pub mod graph_search;
mod heights;
mod scalar;
mod searches;
mod tables;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Result;
use bordered::Bordered;

pub const MODULUS: u32 = 1_000_000_007;

fn add(a: u32, b: u32) -> u32 {
    (a + b).min((a + b).wrapping_sub(MODULUS))
}

/// Prints one rival's answer for a file in its judge's layout.
pub fn play(name: &str, path: &Path) -> Result {
    let mut file = File::open(path)?;
    if name == "read" {
        let mut block = vec![0; 1 << 16];
        while file.read(&mut block)? > 0 {}
        return Ok(());
    }
    // SAFETY: the benchmark wrote the file, and nothing changes it while a rival runs. Mapping it
    // is the quickest way in for a rival, which would otherwise be made to look slow.
    #[allow(unsafe_code)]
    let text = unsafe { memmap2::MmapOptions::new().populate().map(&file)? };
    let (header, body) =
        text.split_at(1 + text.iter().position(|&byte| byte == b'\n').ok_or("no header")?);
    let cols = str::from_utf8(header)?.split_whitespace().last().ok_or("no size")?.parse()?;
    let (numbers, digits) =
        (|| Bordered::numbers(body, cols), |raise| Bordered::digits(body, cols, raise));
    let answer = match name {
        "scalar-walls" => scalar::walls(body, cols).to_string(),
        "scalar-pipe" => scalar::pipe(body, cols).to_string(),
        #[cfg(feature = "gmp")]
        "gmp-walls" => gmp::walls(body, cols).to_string(),
        #[cfg(feature = "gmp")]
        "gmp-pipe" => gmp::pipe(body, cols).to_string(),
        "sort" => numbers().by_sorting().to_string(),
        "memoised" => numbers().by_search()?.to_string(),
        "turns" => tables::turns(&digits(0), 20).to_string(),
        "steps" => tables::steps(&digits(0), 2000).to_string(),
        "remainders" => tables::remainders(&numbers(), 50).to_string(),
        "least-sum" => tables::least_sum(&numbers()),
        "short-runs" => searches::short_runs(&numbers()).to_string(),
        "dial" => {
            let (sum, ties, path) = searches::least_sum(&numbers());
            format!("min-sum: {sum}\nties: {ties}\npath: {path}")
        }
        "breadth-first" => {
            let (cells, ties, path) = searches::least_sum(&digits(0));
            format!("shortest: {}\nties: {ties}\npath: {path}", cells - 1)
        }
        "breaking" => searches::breaking(&digits(1), 10).ok_or("no path")?.to_string(),
        "climbing" => searches::climbing(&numbers()).to_string(),
        _ => return Err(format!("this build has no rival {name}; run `cargo benchmark`").into()),
    };
    println!("{answer}");
    Ok(())
}
