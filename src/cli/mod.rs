//! The command line, with a file for each command.

mod apply;
mod backup;
mod check;
mod data;
mod list;
mod publish;
mod pull;
mod push;
mod rights;
mod serve;
mod settings;
mod skip_numbers;
mod token;
mod user;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::client::terminal::print_line;
use settings::{DataSettings, ServerSettings};

/// Chat-room themes that many operators edit at once, without losing an update.
///
/// With no command, it serves. `themekeep serve --help` lists every setting.
#[derive(Parser)]
#[command(name = "themekeep", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: DataSettings,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, and serve the API, the admin UI and the upload workers
    Serve(ServerSettings),
    /// Make API tokens
    #[command(subcommand)]
    Token(token::Command),
    /// Create users, reset their passwords, and make sign-in links
    #[command(subcommand)]
    User(user::Command),
    /// Write a template's config and files into a folder
    Pull(pull::Args),
    /// Send what changed in a pulled folder, merged with what others changed since
    Push(push::Args),
    /// Say what a server would refuse in a folder, and what it would advise, with no server
    Check(check::Args),
    /// Publish a template's newest revision, now or later
    Publish(publish::Args),
    /// List the templates, newest first
    List(list::Args),
    /// Make a template from a folder in Git, or bring it up to that folder
    Apply(apply::Args),
    /// Replay every history and hash every file, and name what is wrong
    Verify(verify::Args),
    /// Copy the database and the files into a new folder, while edits go on
    Backup(backup::Args),
    /// Fill an empty deployment from a backup
    Restore(backup::RestoreArgs),
    /// Make revision numbers jump, after the database was taken back in time by other means
    SkipNumbers(DataSettings),
    /// Print the OpenAPI document
    Openapi,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The runtime starts here and not in the binary, which would compile every future that it awaits again.
#[tokio::main]
pub async fn run() -> Result<()> {
    crate::tls::install_provider();
    let cli = Cli::parse();
    match cli.command {
        None => serve::run(cli.settings.load()?).await,
        Some(Command::Serve(settings)) => serve::run(settings.load()?).await,
        Some(Command::Token(command)) => token::run(command).await,
        Some(Command::User(command)) => user::run(command).await,
        Some(Command::Pull(args)) => pull::run(args).await,
        Some(Command::Push(args)) => push::run(args).await,
        Some(Command::Check(args)) => check::run(args).await,
        Some(Command::Publish(args)) => publish::run(args).await,
        Some(Command::List(args)) => list::run(args).await,
        Some(Command::Apply(args)) => apply::run(args).await,
        Some(Command::Verify(args)) => verify::run(args).await,
        Some(Command::Backup(args)) => backup::backup(args).await,
        Some(Command::Restore(args)) => backup::restore(args).await,
        Some(Command::SkipNumbers(settings)) => skip_numbers::run(settings).await,
        Some(Command::Openapi) => {
            print_line(crate::http::openapi_document().to_pretty_json()?);
            Ok(())
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "themekeep", &mut script);
            print_line(String::from_utf8(script)?.trim_end());
            Ok(())
        }
    }
}
