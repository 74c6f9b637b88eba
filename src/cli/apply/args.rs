//! The command's flags.

use std::path::PathBuf;
use std::time::Duration;

use crate::client::{Connection, ReleaseTerms};
use crate::model::Slug;

#[derive(clap::Args)]
#[command(mut_group("terms", |terms| terms.requires("publish")))]
pub struct Args {
    /// The theme's folder. Nothing in it is changed
    pub(super) dir: PathBuf,
    /// The template's slug. If no template has it, one is made
    #[arg(long)]
    pub(super) slug: Slug,
    /// The name of a template that is made [default: its slug]
    #[arg(long)]
    pub(super) name: Option<String>,
    /// The collection of a template that is made [default: default]
    #[arg(long)]
    pub(super) collection: Option<String>,
    /// The name of the template's schema [default: the one that it has, or chat-room]
    #[arg(long)]
    pub(super) schema: Option<String>,
    /// Where an operator has changed the same field or file, take the folder's
    #[arg(long)]
    pub(super) force: bool,
    /// Apply a folder that looks like the wrong one, since it would remove the theme
    #[arg(long)]
    pub(super) allow_wipe: bool,
    /// Show the changes and conflicts, and write nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Print the outcome as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// How long to wait for an upload job that makes no progress
    #[arg(long, default_value = "10m", value_parser = humantime::parse_duration)]
    pub(super) wait: Duration,
    /// Publish the revision that results, unless this folder has had a release
    #[arg(long)]
    pub(super) publish: bool,
    /// Publish even if that takes along edits which are neither in Git nor published
    #[arg(long, requires = "publish")]
    pub(super) with_edits: bool,
    #[command(flatten)]
    pub(super) terms: ReleaseTerms,
    #[command(flatten)]
    pub(super) connection: Connection,
}
