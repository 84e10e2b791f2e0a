//! Any text is a choice of cells or an error, and a choice selects no more than every cell does.

#![no_main]

use gridways::{Cells, Grid, Paths, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(cells) = Cells::from_notation(text) else { return };
    for grid in ["S.#\n_.E", "1.5 -2 3\n4 # 6"] {
        let paths = Paths::new(&grid.parse::<Grid>().unwrap(), &Rule::right_down());
        match paths.start(cells.clone()).count() {
            Ok(count) => assert!(count <= paths.start(Cells::any()).count().unwrap()),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
