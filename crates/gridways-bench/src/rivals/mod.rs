//! What a strong programmer would write for each job without gridways.

#[cfg(feature = "gmp")]
mod gmp;
pub mod graph_search;
mod heights;
mod scalar;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Result;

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
    let answer = match name {
        "scalar-walls" => scalar::walls(body, cols).to_string(),
        "scalar-pipe" => scalar::pipe(body, cols).to_string(),
        #[cfg(feature = "gmp")]
        "gmp-walls" => gmp::walls(body, cols).to_string(),
        #[cfg(feature = "gmp")]
        "gmp-pipe" => gmp::pipe(body, cols).to_string(),
        "sort" => heights::Heights::read(body, cols).by_sorting().to_string(),
        "memoised" => heights::Heights::read(body, cols).by_search()?.to_string(),
        _ => return Err(format!("this build has no rival {name}; run `cargo benchmark`").into()),
    };
    println!("{answer}");
    Ok(())
}
