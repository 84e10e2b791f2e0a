//! Any text is a rule or an error with a sound place. A rule survives being written out and read
//! back, and can be asked about a small grid.

#![no_main]

use gridways::{Grid, Paths, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => {
            let again: Rule = rule.as_toml().parse().expect("a rule's own file is a rule");
            assert_eq!(again.states(), rule.states());
            let grid = Grid::from_values(2, 3, [2, 1, 1, 3, 1, 0]).unwrap();
            let count = |rule| Paths::new(&grid, rule).memory_limit(1 << 24).count().ok();
            assert_eq!(count(&rule), count(&again));
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            assert!(error.place().is_none_or(|at| at.excerpt.get(at.span.clone()).is_some()));
        }
    }
});
