//! `completions`.

use clap::{Args, Command};
use clap_complete::Shell;
use serde_json::json;

use crate::cli::{Terminal, TerminalCommand};
use crate::engine::{Reply, Success};
use crate::error::Result;
use crate::grammar::{self, Common};

const PROGRAM: &str = "wb-mcp";

#[derive(Args)]
pub(super) struct Completions {
    /// The shell to write it for
    #[arg(value_enum)]
    shell: Shell,
}

impl TerminalCommand for Completions {
    fn run(&self, _: &Terminal) -> Result<Option<Success>> {
        // clap_complete's bash script loses the subcommands of a program with `-` in its name.
        let name = if self.shell == Shell::Bash { "wb_mcp" } else { PROGRAM };
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut tree(&[]).name(name), name, &mut script);
        let script = String::from_utf8_lossy(&script).replace(" wb_mcp\n", " wb-mcp\n");
        Ok(Some(Reply::new(json!({ "script": script })).for_people(script).into()))
    }
}

/// The grammar keeps each command by itself; a shell wants them nested under their first `words`.
fn tree(words: &[&'static str]) -> Command {
    let own = grammar::find(&words.join(" ")).map_or_else(Command::default, |spec| spec.command());
    let mut command = Common::add_to(own.clone())
        .about(own.get_about().cloned().unwrap_or_default())
        .name(*words.last().unwrap_or(&PROGRAM))
        .disable_help_flag(true)
        .disable_help_subcommand(true);
    for spec in grammar::specs() {
        let name: Vec<_> = spec.name.split(' ').collect();
        if let Some([next, ..]) = name.strip_prefix(words)
            && command.find_subcommand(next).is_none()
        {
            command = command.subcommand(tree(&name[..=words.len()]));
        }
    }
    command
}
