//! `themekeep publish`

use anyhow::Result;
use serde_json::json;

use super::pull::id_or_slug;
use crate::client::{Connection, Published, ReleaseTerms, Server, publish, terminal};
use crate::model::Revision;

#[derive(clap::Args)]
pub struct Args {
    /// The template's id or slug
    #[arg(value_name = "ID", value_parser = id_or_slug)]
    template: String,
    /// Publish this revision, and not the newest
    #[arg(long, value_parser = clap::value_parser!(Revision).range(1..))]
    revision: Option<Revision>,
    #[command(flatten)]
    terms: ReleaseTerms,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    connection: Connection,
}

pub async fn run(args: Args) -> Result<()> {
    let outcome = request(&args).await;
    match &outcome {
        Ok(published) if args.json => terminal::print_json(published, &outcome)?,
        Ok(published) => terminal::print_line(published),
        Err(_) if args.json => {
            terminal::print_json(
                &json!({"release": null, "is_new": false, "also_scheduled": []}),
                &outcome,
            )?;
        }
        Err(_) => {}
    }
    outcome.map(drop).map_err(|error| terminal::explain(error, ""))
}

async fn request(Args { template, revision, terms, connection, .. }: &Args) -> Result<Published> {
    publish(&Server::new(connection)?, template, *revision, terms).await
}
