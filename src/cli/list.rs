//! `themekeep list`

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::terminal::{self, print_line, printable};
use crate::client::{Connection, Server};
use crate::model::{Revision, Timestamp};

/// The name is last, so that no column depends on how wide a terminal draws its characters.
const HEADINGS: [&str; 6] = ["TEMPLATE", "COLLECTION", "REVISION", "LIVE", "WAITING", "NAME"];

#[derive(clap::Args)]
pub struct Args {
    /// Any part of the name, in any letter case
    search: Option<String>,
    /// Only the templates of this collection
    #[arg(long)]
    collection: Option<String>,
    /// Only those that have such a release. A `draft` has none that is live or scheduled
    #[arg(long, value_parser = ["live", "scheduled", "in_review", "draft"])]
    status: Option<String>,
    /// Print one JSON object, with the API's summaries in `items`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Deserialize)]
struct Row {
    id: String,
    slug: Option<String>,
    name: String,
    collection: String,
    revision: Revision,
    live_revision: Option<Revision>,
    scheduled_at: Option<Timestamp>,
    in_review: bool,
}

pub async fn run(args: Args) -> Result<()> {
    let outcome = fetch(&args).await;
    if args.json {
        let items = outcome.as_deref().unwrap_or_default();
        terminal::print_json(&json!({"items": items}), &outcome)?;
    }
    let items = outcome.map_err(|error| terminal::explain(error, ""))?;
    if !args.json {
        print_table(serde_json::from_value(items.into())?);
    }
    Ok(())
}

async fn fetch(Args { search, collection, status, connection, .. }: &Args) -> Result<Vec<Value>> {
    let filters = [("q", search), ("collection", collection), ("status", status)];
    let given = filters.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
    Server::new(connection)?.all(&["templates"], &Vec::from_iter(given)).await
}

fn print_table(rows: Vec<Row>) {
    if rows.is_empty() {
        return print_line("No templates.");
    }
    let rows = rows.into_iter().map(|row| cells(row).map(|cell| printable(&cell)));
    let lines = Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(rows));
    let widths: [usize; HEADINGS.len() - 1] =
        std::array::from_fn(|at| lines.iter().map(|line| line[at].len()).max().unwrap_or(0));
    for [cells @ .., name] in &lines {
        let padded = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        print_line(String::from_iter(padded) + name);
    }
}

fn cells(row: Row) -> [String; HEADINGS.len()] {
    let review = row.in_review.then(|| "review".to_owned());
    let waiting =
        Vec::from_iter(review.into_iter().chain(row.scheduled_at.map(|at| at.to_string())));
    [
        row.slug.unwrap_or(row.id),
        row.collection,
        row.revision.to_string(),
        row.live_revision.map_or("-".to_owned(), |live| live.to_string()),
        if waiting.is_empty() { "-".to_owned() } else { waiting.join(",") },
        row.name,
    ]
}
