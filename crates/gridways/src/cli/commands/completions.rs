use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::console::{Console, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(gridways completions bash)
  gridways completions fish > ~/.config/fish/completions/gridways.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridways", &mut script);
        console.print(|out| out.write_all(&script))
    }
}
