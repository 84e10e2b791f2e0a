//! The `gridways` command.

fn main() -> std::process::ExitCode {
    gridways::cli::run(std::env::args_os()).into()
}
