//! `themekeep user`

use std::io::{IsTerminal, stdin};

use anyhow::{Result, ensure};

use super::rights::Rights;
use super::settings::DataSettings;
use crate::accounts::{Accounts, ChangeUser, CreateUser, random_secret};
use crate::client::terminal::print_line;
use crate::model::{Actor, User};
use crate::settings::Settings;
use crate::store::Store;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Create a user. The password is asked for, or read from standard input.
    /// With passwords off, it prints a sign-in link
    Create {
        name: String,
        #[command(flatten)]
        rights: Rights,
        #[command(flatten)]
        settings: DataSettings,
    },
    /// Set a user's password, and sign them out. It is asked for, or read from standard input
    ResetPassword {
        name: String,
        #[command(flatten)]
        settings: DataSettings,
    },
    /// Print a link that signs a user in once, within an hour, with no password and no provider
    SignInLink {
        name: String,
        #[command(flatten)]
        settings: DataSettings,
    },
}

pub async fn run(command: Command) -> Result<()> {
    match command {
        Command::Create { name, rights, settings } => {
            let ((accounts, settings), (role, grants)) =
                (open(settings).await?, rights.into_parts());
            let password =
                if settings.password_sign_in { read_password()? } else { random_secret() };
            let user = accounts
                .users
                .create(CreateUser { name, role, grants, password }, &Actor::command_line(), None)
                .await?;
            let grants = (!user.grants.is_empty()).then(|| format!(" and {}", user.grants));
            let grants = grants.unwrap_or_default();
            print_line(format!("Created {}, with the {} role{grants}.", user.name, user.role));
            if !settings.password_sign_in {
                let link = sign_in_link(&accounts, &user, &settings).await?;
                print_line(format!("Passwords are off. Sign in within an hour at {link}"));
            }
        }
        Command::ResetPassword { name, settings } => {
            let (accounts, settings) = open(settings).await?;
            let user = accounts.users.named(&name).await?;
            let change = ChangeUser { password: Some(read_password()?), ..ChangeUser::default() };
            accounts.users.change(user.id, change, &Actor::command_line(), None).await?;
            print_line(format!("Set the password of {}.", user.name));
            if !settings.password_sign_in {
                print_line("Passwords are off, so it signs nobody in. Use `user sign-in-link`.");
            }
        }
        Command::SignInLink { name, settings } => {
            let (accounts, settings) = open(settings).await?;
            let user = accounts.users.named(&name).await?;
            print_line(sign_in_link(&accounts, &user, &settings).await?);
        }
    }
    Ok(())
}

async fn open(settings: DataSettings) -> Result<(Accounts, Settings)> {
    let settings = settings.load()?;
    Ok((Accounts::new(Store::open(&settings).await?, &settings), settings))
}

async fn sign_in_link(accounts: &Accounts, user: &User, settings: &Settings) -> Result<String> {
    let secret = accounts.sign_ins.new_link(user, &Actor::command_line()).await?;
    let public = settings.public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let origin = public.unwrap_or_else(|| format!("http://{}", settings.listen));
    Ok(format!("{origin}/sign-in#{secret}"))
}

/// Never from a flag, which would show in the shell's history and the process list.
fn read_password() -> Result<String> {
    if !stdin().is_terminal() {
        return Ok(stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let password = rpassword::prompt_password("Password: ")?;
    ensure!(password == rpassword::prompt_password("Again: ")?, "the passwords differ");
    Ok(password)
}
