//! Lets a plain `cargo build --workspace` link on macOS, where only maturin would pass the flags.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
