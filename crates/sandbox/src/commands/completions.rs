use anyhow::Result;
use clap_complete::Shell;

use crate::output;

/// Print a script that completes this program's arguments in a shell
#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(Arguments { shell }: Arguments, mut program: clap::Command) -> Result<()> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "tetravox", &mut script);
    Ok(output::results(|out| out.write_all(&script))?)
}
